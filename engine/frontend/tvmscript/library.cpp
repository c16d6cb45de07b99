#include "frontend/tvmscript/library.h"

#include <limits>
#include <unordered_map>

#include "frontend/tvmscript/arithmetic.h"
#include "frontend/tvmscript/metadata.h"
#include "ir/make_expr.h"
#include "ir/processor_intrinsics.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

// `T.float32(1)` is a constant, `T.float32(x)` a cast and `T.float32()` a new variable.
Value Construct(DataType dtype, Arguments& arguments) {
  arguments.RemainingKeywords();  // Such as `is_size_var`.
  const List values = arguments.Positional();
  if (values.empty() || dtype.is_handle()) return Declaration{dtype};
  if (const auto* text = values[0].If<std::string>())
    return Cast(dtype, FloatImm(ParseReal(*text), DataType::Float(64)));
  return Cast(dtype, values[0].ToExpr());
}

// The type and the value of a conversion, which different names take in different orders.
std::pair<DataType, PrimExpr> TypeAndValue(Arguments& arguments) {
  const Value* first = arguments.Optional(0, "");
  const bool type_first =
      first != nullptr && (first->If<std::string>() != nullptr || first->If<Symbol>() != nullptr);
  const DataType dtype = arguments.Required(type_first ? 0 : 1, "dtype").ToDataType();
  return {dtype, arguments.Required(type_first ? 1 : 0, "value").ToExpr()};
}

PrimExpr Limit(DataType dtype, bool highest) {
  if (dtype.is_float()) {
    double limit = std::numeric_limits<double>::max();
    if (dtype.bits() == 32) limit = std::numeric_limits<float>::max();
    if (dtype.bits() == 16) limit = dtype == DataType::Float(16) ? 65504 : 0x1.FEp127;
    return FloatImm(highest ? limit : -limit, dtype);
  }
  if (!dtype.is_integer()) throw InputError("{} has no limits", ToString(dtype));
  return IntLimit(dtype, highest);
}

Value Reducer(Arguments& arguments, Evaluator& evaluator) {
  const Value& combiner = arguments.Required(0, "combiner");
  if (combiner.If<const python::Expr*>() == nullptr) combiner.Reject("a lambda");
  const python::Expr& lambda = **combiner.If<const python::Expr*>();
  auto reducer = make_object<CommReducerNode>();
  reducer->dtype = DataType::Handle();
  reducer->identities = arguments.Required(1, "identity").ToExprs();
  List operands;
  for (size_t i = 0; i < 2 * reducer->identities.size() && i < lambda.children.size(); ++i) {
    reducer->params.push_back(MakeVar(lambda.children[i].text,
                                      reducer->identities[i % reducer->identities.size()]->dtype));
    operands.emplace_back(reducer->params.back());
  }
  reducer->results = evaluator.Apply(lambda, operands).ToExprs();
  return reducer;
}

Value Round(Arguments& arguments, Evaluator& evaluator) {
  arguments.Optional("dtype");
  const Value* ties = arguments.Optional("ties");
  const bool away =
      ties != nullptr ? ties->ToText() == "away" : evaluator.dialect() == Dialect::kClassic;
  return Call(away ? Intrinsic::kRoundTiesAway : Intrinsic::kRoundTiesEven,
              {arguments.Required(0, "x").ToExpr()});
}

Value CeilDiv(Arguments& arguments, Evaluator& /*evaluator*/) {
  const PrimExpr a = arguments.Required(0, "a").ToExpr();
  const PrimExpr b = arguments.Required(1, "b").ToExpr();
  return Binary(BinaryOp::kFloorDiv, a + (b - IntImm(1)), b);
}

Value TensorAnnotation(Arguments& arguments, Evaluator& evaluator) {
  arguments.Optional("ndim");
  arguments.Optional(2, "vdevice");
  const Array<PrimExpr> shape = evaluator.Extents(arguments.Required(0, "shape"));
  return TensorType(shape, arguments.Required(1, "dtype").ToDataType());
}

Value TupleAnnotation(Arguments& arguments, Evaluator& /*evaluator*/) {
  Array<GraphType> fields;
  for (const Value& argument : arguments.Positional()) {
    for (const Value& field : argument.ToList()) {
      if (field.IfNode<GraphTypeNode>() == nullptr) field.Reject("a type");
      fields.push_back(GraphType(field.IfNode<GraphTypeNode>()));
    }
  }
  return TupleType(fields);
}

PrimExpr Infinity(DataType dtype) {
  return FloatImm(std::numeric_limits<double>::infinity(), dtype);
}

PrimExpr WideArgument(Arguments& arguments, size_t position, const char* name) {
  arguments.Optional("dtype");
  const PrimExpr value = arguments.Required(position, name).ToExpr();
  return Cast(DataType::Int(64).WithLanes(value->dtype.lanes()), value);
}

// `x` times `y`, times 2 to the `up` and divided by 2 to the `down`, rounded.
PrimExpr FixedPointProduct(Arguments& arguments, const PrimExpr& up, const PrimExpr& down) {
  const PrimExpr one = IntImm(1, DataType::Int(64));
  const PrimExpr product = Binary(BinaryOp::kShiftLeft, WideArgument(arguments, 0, "x"), up) *
                           WideArgument(arguments, 1, "y");
  const PrimExpr rounded =
      Binary(BinaryOp::kShiftRight, product + Binary(BinaryOp::kShiftLeft, one, down - one), down);
  return Cast(DataType::Int(32).WithLanes(rounded->dtype.lanes()), rounded);
}

// `y` has `q` fractional bits, and `s` is a shift to the left.
Value FixedPointMultiply(Arguments& arguments, Evaluator& /*evaluator*/) {
  const PrimExpr zero = IntImm(0, DataType::Int(64));
  const PrimExpr shift = WideArgument(arguments, 3, "s");
  return FixedPointProduct(
      arguments, Binary(BinaryOp::kMax, shift, zero),
      WideArgument(arguments, 2, "q") + Binary(BinaryOp::kMax, zero - shift, zero));
}

Value FixedPointMultiplyPerAxis(Arguments& arguments, Evaluator& /*evaluator*/) {
  arguments.Required(6, "is_rshift_required");  // TVM shifts right whatever it says.
  return FixedPointProduct(
      arguments,
      WideArgument(arguments, 2, "ls") * WideArgument(arguments, 5, "is_lshift_required"),
      WideArgument(arguments, 3, "rs") + WideArgument(arguments, 4, "q"));
}

// Functions that are written in terms of others.
void AddDerived(std::unordered_map<std::string, LibraryFunction>& library) {
  const auto unary = [&](const char* name, PrimExpr (*derive)(const PrimExpr&)) {
    library.emplace(name, [derive](Arguments& a, Evaluator&) -> Value {
      a.Optional("dtype");
      return derive(a.Required(0, "x").ToExpr());
    });
  };
  unary("T.isnan",
        [](const PrimExpr& x) { return Call(Intrinsic::kNot, {Binary(BinaryOp::kEq, x, x)}); });
  unary("T.isinf", [](const PrimExpr& x) {
    return Binary(BinaryOp::kEq, Call(Intrinsic::kAbs, {x}), Infinity(DataType::Float(32)));
  });
  unary("T.isfinite", [](const PrimExpr& x) {
    return Binary(BinaryOp::kLt, Call(Intrinsic::kAbs, {x}), Infinity(DataType::Float(32)));
  });
  unary("T.tvm_thread_invariant", [](const PrimExpr& x) { return x; });
  library.emplace("T.infinity", [](Arguments& a, Evaluator&) -> Value {
    return Infinity(a.Required(0, "dtype").ToDataType());
  });
  library.emplace("T.q_multiply_shift", FixedPointMultiply);
  library.emplace("T.q_multiply_shift_per_axis", FixedPointMultiplyPerAxis);
  library.emplace("T.fma", [](Arguments& a, Evaluator&) -> Value {
    return a.Required(0, "x").ToExpr() * a.Required(1, "y").ToExpr() + a.Required(2, "z").ToExpr();
  });
  library.emplace("T.ldexp", [](Arguments& a, Evaluator&) -> Value {
    const PrimExpr x = a.Required(0, "x1").ToExpr();
    const DataType wide = DataType::Float(64).WithLanes(x->dtype.lanes());
    return Cast(x->dtype, x * Call(Intrinsic::kExp2, {Cast(wide, a.Required(1, "x2").ToExpr())}));
  });
  library.emplace("T.Shuffle", [](Arguments& a, Evaluator&) -> Value {
    return Shuffle(a.Required(0, "vectors").ToExprs(), a.Required(1, "indices").ToExprs());
  });
  library.emplace("T.Var", [](Arguments& a, Evaluator&) -> Value {
    a.Required(0, "name");
    return Declaration{a.Required(1, "dtype").ToDataType()};
  });
  library.emplace("tvm.ir.load_json", [](Arguments& a, Evaluator&) -> Value {
    const std::string json = a.Required(0, "json_str").ToText();
    try {
      return ReadMetadata(json);
    } catch (const Error& error) {
      return NeedsPython{error.message()};
    }
  });
}

std::unordered_map<std::string, LibraryFunction> MakeLibrary() {
  std::unordered_map<std::string, LibraryFunction> library{
      {"T.Cast",
       [](Arguments& a, Evaluator&) -> Value { return std::apply(Cast, TypeAndValue(a)); }},
      {"T.reinterpret",
       [](Arguments& a, Evaluator&) -> Value { return std::apply(Reinterpret, TypeAndValue(a)); }},
      {"T.min_value",
       [](Arguments& a, Evaluator&) -> Value {
         return Limit(a.Required(0, "dtype").ToDataType(), false);
       }},
      {"T.max_value",
       [](Arguments& a, Evaluator&) -> Value {
         return Limit(a.Required(0, "dtype").ToDataType(), true);
       }},
      {"T.var",
       [](Arguments& a, Evaluator&) -> Value {
         return Declaration{a.Required(0, "dtype").ToDataType()};
       }},
      {"T.env_thread",
       [](Arguments& a, Evaluator&) -> Value {
         a.Optional(1, "dtype");  // The launch's extent decides it.
         return Thread{a.Required(0, "thread_tag").ToText()};
       }},
      {"T.meta_var", [](Arguments& a, Evaluator&) { return a.Required(0, "value"); }},
      {"T.comm_reducer", Reducer},
      {"T.round", Round},
      {"T.ceildiv", CeilDiv},
      {"R.Tensor", TensorAnnotation},
      {"R.Tuple", TupleAnnotation},
      {"TypeVar",
       [](Arguments& a, Evaluator&) -> Value {
         a.Required(0, "name");  // A size takes the name that it is assigned to.
         return Declaration{DataType::Int(64)};
       }},
      {"len",
       [](Arguments& a, Evaluator&) -> Value {
         return std::ssize(a.Required(0, "sequence").ToList());
       }},
      {"float",
       [](Arguments& a, Evaluator&) -> Value { return ParseReal(a.Required(0, "text").ToText()); }},
  };
  AddDerived(library);
  library.emplace("T.call_llvm_pure_intrin", [](Arguments& a, Evaluator&) -> Value {
    const DataType result = a.Required(0, "dtype").ToDataType();
    const std::string name = a.Required(1, "name").ToText();
    const List all = a.Positional();
    return CallProcessorIntrinsic(
        result, name,
        Value(List(all.begin() + std::min<int64_t>(2, std::ssize(all)), all.end())).ToExprs());
  });
  for (const BinaryOpInfo& info : BinaryOps()) {
    library.emplace(fmt::format("T.{}", info.name),
                    [op = info.op](Arguments& a, Evaluator&) -> Value {
                      a.Optional("dtype");  // Old scripts repeat the type of the result.
                      return BinaryOfValues(op, a.Required(0, "a"), a.Required(1, "b"));
                    });
  }
  for (const IntrinsicInfo& info : Intrinsics()) {
    library.emplace(fmt::format("T.{}", info.name),
                    [op = info.op](Arguments& a, Evaluator&) -> Value {
                      a.Optional("dtype");
                      return Call(op, Value(a.Positional()).ToExprs());
                    });
  }
  return library;
}

}  // namespace

LibraryFunction FindLibraryFunction(const std::string& name) {
  static const std::unordered_map<std::string, LibraryFunction> kLibrary = MakeLibrary();
  if (const auto found = kLibrary.find(name); found != kLibrary.end()) return found->second;
  const std::optional<DataType> dtype =
      name.starts_with("T.") ? DataType::Parse(name.substr(2)) : std::nullopt;
  if (!dtype) return nullptr;
  return [type = *dtype](Arguments& arguments, Evaluator& /*evaluator*/) {
    return Construct(type, arguments);
  };
}

}  // namespace loopscope::inline frontend::tvmscript
