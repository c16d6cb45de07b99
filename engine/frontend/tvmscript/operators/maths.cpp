// Element-wise operators, products and reductions.

#include "frontend/tvmscript/operators/call.h"
#include "ops/library/common.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using Renamings = std::initializer_list<std::pair<const char*, const char*>>;

void AddUnaryOperators(GraphOperators& table) {
  for (const auto& [relax, onnx] : Renamings{{"abs", "Abs"},      {"acos", "Acos"},
                                             {"acosh", "Acosh"},  {"asin", "Asin"},
                                             {"asinh", "Asinh"},  {"atan", "Atan"},
                                             {"atanh", "Atanh"},  {"bitwise_not", "BitwiseNot"},
                                             {"ceil", "Ceil"},    {"cos", "Cos"},
                                             {"cosh", "Cosh"},    {"erf", "Erf"},
                                             {"exp", "Exp"},      {"floor", "Floor"},
                                             {"isinf", "IsInf"},  {"isnan", "IsNaN"},
                                             {"log", "Log"},      {"negative", "Neg"},
                                             {"round", "Round"},  {"sigmoid", "Sigmoid"},
                                             {"sign", "Sign"},    {"sin", "Sin"},
                                             {"sinh", "Sinh"},    {"sqrt", "Sqrt"},
                                             {"tan", "Tan"},      {"tanh", "Tanh"},
                                             {"nn.gelu", "Gelu"}, {"nn.relu", "Relu"},
                                             {"nn.selu", "Selu"}})
    table[relax] = {[name = onnx](OperatorCall& c) { return ApplyAll(name, {c.First()}); }};

  const auto add = [&](const char* name, PrimExpr (*formula)(const PrimExpr&)) {
    table[name] = {[formula](OperatorCall& c) -> Tensors {
      const Tensor x = c.First();
      return {ops::RoundedOnce(x.dtype(), {x}, [&](const ops::Index& v) { return formula(v[0]); })};
    }};
  };
  using X = const PrimExpr&;
  add("square", [](X x) { return x * x; });
  add("rsqrt", [](X x) { return ops::Apply(Intrinsic::kRsqrt, x); });
  add("trunc", [](X x) { return x->dtype.is_float() ? ops::Apply(Intrinsic::kTrunc, x) : x; });
  // NOLINTNEXTLINE(misc-redundant-expression): NaN for an infinity or a NaN, and otherwise 0.
  add("isfinite", [](X x) { return ops::Equal(x - x, 0); });
  add("logical_not", [](X x) { return Cast(x->dtype, ops::Equal(x, 0)); });
  add("nn.relu6", [](X x) { return ops::Clamp(x, 0, 6); });
  add("nn.silu", [](X x) { return x * ops::Apply(Intrinsic::kSigmoid, x); });
  table["nn.gelu_tanh"] = {[](OperatorCall& c) {
    return ApplyAll("Gelu", {c.First()}, {{"approximate", std::vector<std::string>{"tanh"}}});
  }};
  table["nn.leakyrelu"] = {[](OperatorCall& c) {
    return ApplyAll("LeakyRelu", {c.First()}, {{"alpha", Reals{c.Real(1, "alpha", 0.01)}}});
  }};
  table["clip"] = {[](OperatorCall& c) {
    const Tensor x = c.First();
    return ApplyAll(
        "Clip", {x, c.InputOrNumber(1, "min", x.dtype()), c.InputOrNumber(2, "max", x.dtype())});
  }};
  for (const char* name : {"astype", "wrap_param"}) {
    table[name] = {[](OperatorCall& c) -> Tensors {
      return {ops::Converted(c.First(), c.Type(1, "dtype", DataType::Float(32)))};
    }};
  }
}

void AddBinaryOperators(GraphOperators& table) {
  const auto add = [&](const char* name, const std::function<Tensor(const Tensors&)>& combine) {
    table[name] = {[combine](OperatorCall& c) -> Tensors {
      // Python's operators take a number on either side.
      const Value* first = c.Find(0, "x1");
      const bool starts_with_number = first != nullptr && first->IfNode<GraphExprNode>() == nullptr;
      const DataType dtype = (starts_with_number ? c.Input(1, "x2") : c.First()).dtype();
      return {combine({c.InputOrNumber(0, "x1", dtype), c.InputOrNumber(1, "x2", dtype)})};
    }};
  };
  for (const auto& [relax, onnx] : Renamings{{"add", "Add"},
                                             {"subtract", "Sub"},
                                             {"multiply", "Mul"},
                                             {"divide", "Div"},
                                             {"power", "Pow"},
                                             {"maximum", "Max"},
                                             {"minimum", "Min"},
                                             {"equal", "Equal"},
                                             {"not_equal", "Xor"},
                                             {"less", "Less"},
                                             {"less_equal", "LessOrEqual"},
                                             {"greater", "Greater"},
                                             {"greater_equal", "GreaterOrEqual"},
                                             {"logical_and", "And"},
                                             {"logical_or", "Or"},
                                             {"logical_xor", "Xor"},
                                             {"bitwise_and", "BitwiseAnd"},
                                             {"bitwise_or", "BitwiseOr"},
                                             {"bitwise_xor", "BitwiseXor"}})
    add(relax, [name = onnx](const Tensors& x) { return Apply(name, x); });
  for (const auto& [name, op] : {std::pair("floor_divide", BinaryOp::kFloorDiv),
                                 {"floor_mod", BinaryOp::kFloorMod},
                                 {"mod", BinaryOp::kMod},
                                 {"left_shift", BinaryOp::kShiftLeft},
                                 {"right_shift", BinaryOp::kShiftRight}}) {
    add(name, [which = op](const Tensors& x) {
      return ops::RoundedOnce(CommonType(x[0].dtype(), x[1].dtype()), x,
                              [&](const ops::Index& v) { return Binary(which, v[0], v[1]); });
    });
  }
  table["where"] = {[](OperatorCall& c) {
    return ApplyAll("Where", {c.Input(0, "condition"), c.Input(1, "x1"), c.Input(2, "x2")});
  }};
  table["ewise_fma"] = {[](OperatorCall& c) -> Tensors {
    const Tensor x = c.First();
    return {ops::RoundedOnce(x.dtype(), {x, c.Input(1, "x2"), c.Input(2, "x3")},
                             [](const ops::Index& v) { return v[0] * v[1] + v[2]; })};
  }};
}

void AddProductOperators(GraphOperators& table) {
  const auto product = [](const Tensor& a, const Tensor& b, DataType dtype) {
    return ops::WideMatMul(ops::Converted(a, dtype), ops::Converted(b, dtype));
  };
  table["matmul"] = {[product](OperatorCall& c) -> Tensors {
    const Tensor a = c.First();
    const DataType dtype = c.Type(2, "out_dtype", a.dtype());
    return {ops::Converted(product(a, c.Input(1, "x2"), dtype), dtype)};
  }};
  table["linear"] = {[product](OperatorCall& c) -> Tensors {
    const Tensor x = c.First();
    const DataType dtype = c.Type(3, "out_dtype", x.dtype());
    const Tensor y = product(x, Apply("Transpose", {c.Input(1, "weight")}), dtype);
    if (c.Find(2, "bias") == nullptr) return {ops::Converted(y, dtype)};
    return {ops::RoundedOnce(dtype, {y, c.Input(2, "bias")},
                             [](const ops::Index& v) { return v[0] + v[1]; })};
  }};
  table["einsum"] = {[](OperatorCall& c) {
    return ApplyAll("Einsum", c.Inputs(0, "operands"),
                    {{"equation", std::vector{c.Text(1, "subscripts", "")}}});
  }};
}

// An empty list of axes reduces none, and no list all.
Attributes ReductionAttributes(OperatorCall& c, const Tensor& x) {
  return {{"axes", c.Ints(1, "axis", ops::PlainOrder(x.rank()))},
          {"keepdims", Integers{c.Int(2, "keepdims", 0)}},
          {"noop_with_empty_axes", Integers{1}}};
}

// In the working type.
Tensor Variance(OperatorCall& c) {
  const Tensor x = ops::Widened(c.First());
  Attributes kept = ReductionAttributes(c, x);
  kept["keepdims"] = Integers{1};
  const Tensor off = Apply("Sub", {x, Apply("ReduceMean", {x}, kept)});
  return Apply("ReduceMean", {Apply("Mul", {off, off})}, ReductionAttributes(c, x));
}

// Without an axis, these work on the flattened tensor.
Tensor Flattened(OperatorCall& c) {
  const Tensor x = c.First();
  return c.Find(1, "axis") != nullptr ? x : ops::Reshaped(x, {x.size()});
}

void AddReductionOperators(GraphOperators& table) {
  for (const auto& [relax, onnx] : Renamings{{"sum", "ReduceSum"},
                                             {"mean", "ReduceMean"},
                                             {"max", "ReduceMax"},
                                             {"min", "ReduceMin"},
                                             {"prod", "ReduceProd"}}) {
    table[relax] = {[name = onnx](OperatorCall& c) {
      const Tensor x = c.First();
      return ApplyAll(name, {x}, ReductionAttributes(c, x));
    }};
  }
  table["variance"] = {
      [](OperatorCall& c) -> Tensors { return {ops::Converted(Variance(c), c.First().dtype())}; }};
  table["std"] = {[](OperatorCall& c) -> Tensors {
    return {ops::Converted(Apply("Sqrt", {Variance(c)}), c.First().dtype())};
  }};
  for (const auto& [relax, onnx] : Renamings{{"argmax", "ArgMax"}, {"argmin", "ArgMin"}}) {
    table[relax] = {[name = onnx](OperatorCall& c) -> Tensors {
      const int64_t keeps = c.Int(2, "keepdims", 0);
      const Tensor where =
          Apply(name, {Flattened(c)},
                {{"axis", c.Ints(1, "axis", Integers{0})}, {"keepdims", Integers{keeps}}});
      return {keeps != 0 && c.Find(1, "axis") == nullptr
                  ? ops::Reshaped(where, Shape(c.First().rank(), 1))
                  : where};
    }};
  }
  table["cumsum"] = {[](OperatorCall& c) {
    const Tensor x = Flattened(c);
    return ApplyAll("CumSum",
                    {ops::Converted(x, c.Type(2, "dtype", x.dtype())),
                     ops::KnownIntegers({c.Int(1, "axis", 0)}, {})},
                    {{"exclusive", Integers{c.Int(3, "exclusive", 0)}}});
  }};
}

}  // namespace

void AddMaths(GraphOperators& table) {
  AddUnaryOperators(table);
  AddBinaryOperators(table);
  AddProductOperators(table);
  AddReductionOperators(table);
}

}  // namespace loopscope::inline frontend::tvmscript
