#include "frontend/tvmscript/graph_reader.h"

#include <algorithm>
#include <map>
#include <span>

#include "builder/module_frame.h"
#include "builder/relax.h"
#include "frontend/tvmscript/call_syntax.h"
#include "frontend/tvmscript/kernel_calls.h"
#include "frontend/tvmscript/kernel_reader.h"
#include "frontend/tvmscript/lowered_graph.h"
#include "frontend/tvmscript/omitted_constants.h"
#include "frontend/tvmscript/operators/operator_graph.h"
#include "frontend/tvmscript/operators/syntax.h"
#include "support/text.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

// The name that a branch assigns last, or "" if it ends in any other way.
std::string ResultName(const python::Suite& branch) {
  if (branch.empty()) return "";
  const python::Statement& last = branch.back();
  if (last.kind == python::Statement::Kind::kIf) {
    const std::string name = ResultName(last.body);
    return name == ResultName(last.else_body) ? name : "";
  }
  const bool assigns = last.kind == python::Statement::Kind::kAssign &&
                       last.target.kind == python::Expr::Kind::kName;
  return assigns ? last.target.text : "";
}

class GraphReader {
 public:
  // `callees` are the functions of the module that come before this one.
  GraphReader(Evaluator& evaluator, OperatorGraph& operators, const Array<BaseFunc>& callees)
      : evaluator_(evaluator),
        operators_(operators),
        callees_(callees),
        lowered_(evaluator, callees,
                 {std::bind_front(&GraphReader::Operand, this),
                  std::bind_front(&GraphReader::Bind, this),
                  std::bind_front(&GraphReader::Reshape, this)}) {}

  void Read(const python::Statement& function, const Bindings& bindings,
            GraphFunctionFrameNode& frame) {
    for (const python::Parameter& parameter : function.parameters) {
      operators_.Define(relax::Arg(parameter.name, ReadType(parameter.annotation)), nullptr);
    }
    frame.result_type = ReadType(function.annotation);
    for (const GraphVar& param : frame.params) evaluator_.Define(param->name, param);
    AddOmittedConstants(function, bindings, frame);
    ReadSuite(function.body);
    if (!frame.output)
      relax::Return(
          relax::Emit("result", relax::UnknownExpression("None", "the function returns nothing")));
  }

 private:
  using Kind = python::Statement::Kind;
  using Syntax = python::Expr::Kind;

  Value Evaluate(const python::Expr& expr) {
    return evaluator_.Evaluate(expr, Evaluator::Fallback::kFail);
  }

  GraphVar Emit(const std::string& name, const GraphExpr& value,
                const GraphType& declared = nullptr) {
    GraphVar var = relax::Emit(name, value, declared);
    operators_.Define(var, value);
    return var;
  }

  GraphVar Bind(const std::string& name, const GraphExpr& value) {
    GraphVar var = Emit(name, value);
    evaluator_.Define(name, var);
    return var;
  }

  GraphType ReadType(const python::Expr& annotation) {
    if (!annotation) return nullptr;
    try {
      return KnownType(Evaluate(annotation));
    } catch (const Error&) {
      auto other = make_object<OtherTypeNode>();
      other->text = annotation.source;
      return other;
    }
  }

  static GraphType KnownType(const Value& value) {
    if (value.IfNode<GraphTypeNode>() == nullptr) value.Reject("a type");
    return GraphType(value.IfNode<GraphTypeNode>());
  }

  void ReadSuite(const python::Suite& suite) {
    for (const python::Statement& statement : suite) {
      if (IsInert(statement)) continue;
      const Located here(statement);
      const bool in_body = IRBuilder::Current().Top<SeqExprFrameNode>() != nullptr;
      const std::string result = statement.kind == Kind::kIf ? ResultName(statement.body) : "";
      if (in_body && statement.kind == Kind::kWith &&
          evaluator_.SymbolOf(statement.value) == "R.dataflow") {
        ReadDataflow(statement);
      } else if (in_body && !result.empty() && result == ResultName(statement.else_body)) {
        ReadIf(statement);
      } else {
        ReadSimple(statement);
      }
    }
  }

  void ReadDataflow(const python::Statement& statement) {
    const Ref<DataflowFrameNode> block = relax::Dataflow();
    {
      const Evaluator::Scope scope(evaluator_);
      const With entered(block);
      ReadSuite(statement.body);
    }
    for (const GraphVar& output : block->output_vars) evaluator_.Define(output->name, output);
  }

  void ReadIf(const python::Statement& statement) {
    const Ref<GraphIfFrameNode> frame = relax::If(Operand(statement.value));
    {
      const With entered(frame);
      ReadBranch(relax::Then(), statement.body, statement.body.front().position);
      ReadBranch(relax::Else(), statement.else_body, statement.else_position);
    }
    operators_.Define(frame->var, nullptr);
    evaluator_.Define(frame->var->name, frame->var);
  }

  void ReadBranch(const Ref<SeqExprFrameNode>& frame, const python::Suite& body,
                  SourcePosition position) {
    const Located here(position, body.back().end_line);
    const Evaluator::Scope scope(evaluator_);
    const With entered(frame);
    ReadSuite(body);
    const std::string name = ResultName(body);
    if (frame->open_bindings.empty() || frame->open_bindings.back()->var->name != name) {
      relax::Emit(name, relax::UnknownExpression(
                            name, "a branch must end by assigning a tensor or a tuple"));
    }
  }

  void ReadSimple(const python::Statement& statement) {
    try {
      switch (statement.kind) {
        case Kind::kAssign:
          return Assign(statement.target, statement.annotation, statement.value);
        case Kind::kReturn:
          return relax::Return(statement.value ? Operand(statement.value) : Tuple({}));
        case Kind::kExpr:
          return ReadCallStatement(statement.value);
        case Kind::kIf:
          throw InputError(
              "a conditional must be outside dataflow, and both branches must end by assigning the "
              "same name");
        default:
          throw InputError("'{}' is not supported in an R.function",
                           Abbreviate(statement.head, 40));
      }
    } catch (const Error& error) {
      relax::Emit("_",
                  relax::UnknownExpression(std::string(statement.source), error.message(), true));
      RecordUnknownLoops(statement, evaluator_);
      std::vector<std::string> names = TargetNames(statement.target);
      if (statement.kind == Kind::kDef) names = {statement.name};
      for (const std::string& name : names) evaluator_.Define(name, MakeGraphVar(name, nullptr));
    }
  }

  void ReadCallStatement(const python::Expr& call) {
    const std::string callee = call.kind == Syntax::kCall ? evaluator_.SymbolOf(call) : "";
    if (callee == "R.func_attr") {
      Arguments arguments = evaluator_.EvaluateArguments(call, Evaluator::Fallback::kVerbatim);
      Annotations& attrs = IRBuilder::Current().Innermost<GraphFunctionFrameNode>()->attrs;
      for (const auto& [key, value] : FunctionAttrs(arguments.Required(0, "attrs")).items())
        attrs.Set(key, value);
    } else if (callee == "R.output") {
      Array<GraphVar> outputs;
      for (const Value& output :
           evaluator_.EvaluateArguments(call, Evaluator::Fallback::kFail).Positional()) {
        if (output.IfNode<GraphVarNode>() == nullptr) output.Reject("a variable");
        outputs.push_back(GraphVar(output.IfNode<GraphVarNode>()));
      }
      relax::Output(outputs);
    } else if (!lowered_.Read("_", call)) {
      relax::Emit("_", ValueOf(call));
    }
  }

  void Assign(const python::Expr& target, const python::Expr& annotation,
              const python::Expr& value) {
    if (DefineIfNotGraphValue(target, value)) return;
    if (target.kind == Syntax::kName) {
      if (lowered_.Read(target.text, value)) return;
      const GraphExpr bound = ValueOf(value);
      const bool knows_better = lowered_.is_lowered() && TypeOf(bound);
      return evaluator_.Define(
          target.text, Emit(target.text, bound, knows_better ? nullptr : ReadType(annotation)));
    }
    const std::vector<std::string> names = TargetNames(target);
    const auto is_name = [](const python::Expr& item) { return item.kind == Syntax::kName; };
    if (names.empty() || !std::ranges::all_of(target.children, is_name))
      throw InputError("only names can be assigned in an R.function");
    const GraphExpr tuple = Operand(value);
    for (size_t i = 0; i < names.size(); ++i) {
      evaluator_.Define(names[i], Emit(names[i], TupleGetItem(tuple, static_cast<int64_t>(i))));
    }
  }

  // `cls = Module` and `m, n = T.int64(), T.int64()` give names without binding anything.
  bool DefineIfNotGraphValue(const python::Expr& target, const python::Expr& expr) {
    List values;
    try {
      const Value value = Evaluate(expr);
      values = target.kind == Syntax::kTuple ? value.ToList() : List{value};
    } catch (const Error&) {
      return false;
    }
    const auto is_meta = [](const Value& value) {
      return value.If<Declaration>() != nullptr || value.If<Global>() != nullptr ||
             value.IfNode<GraphTypeNode>() != nullptr;
    };
    const bool forced = evaluator_.SymbolOf(expr) == "T.meta_var";
    const std::vector<std::string> names = TargetNames(target);
    if (names.size() != values.size() || !(forced || std::ranges::all_of(values, is_meta)))
      return false;
    for (size_t i = 0; i < names.size(); ++i) {
      const auto* size = values[i].If<Declaration>();
      evaluator_.Define(
          names[i], size != nullptr ? Value(evaluator_.Size(names[i], size->dtype)) : values[i]);
    }
    return true;
  }

  // Something to bind: it may be a call, or unknown.
  GraphExpr ValueOf(const python::Expr& expr) {
    try {
      return KnownValueOf(expr);
    } catch (const Error& error) {
      const Located here(expr);
      return relax::UnknownExpression(std::string(expr.source), error.message());
    }
  }

  // Something to use in place. A nested call is bound first, which fixes the order of execution.
  GraphExpr Operand(const python::Expr& expr) { return InPlace(ValueOf(expr), expr); }

  GraphExpr InPlace(GraphExpr value, const python::Expr& expr) {
    if (value.As<GraphCallNode>() == nullptr && value.As<UnknownGraphExprNode>() == nullptr &&
        value.As<OperatorCallNode>() == nullptr)
      return value;
    const Located here(expr);
    return Emit("lv", value);
  }

  Array<GraphExpr> Operands(std::span<const python::Expr> exprs) {
    Array<GraphExpr> operands;
    for (const python::Expr& expr : exprs) operands.push_back(Operand(expr));
    return operands;
  }

  GraphExpr KnownValueOf(const python::Expr& expr) {
    if (expr.kind == Syntax::kTuple) return Tuple(Operands(expr.children));
    if (expr.kind == Syntax::kSubscript) {
      if (LacksData(expr, evaluator_)) return InputFor(expr);
      if (expr.source.starts_with("metadata[")) return FromValue(Evaluate(expr));
      const int64_t index = Evaluate(expr.children[1]).ToInteger();
      return TupleGetItem(Operand(expr.children[0]), index);
    }
    if (const std::string name = OperatorName(expr, evaluator_); !name.empty()) {
      if (operators_.keeps_text())
        return OperatorAsWritten(expr, name, operators_.AsWritten(expr), evaluator_);
      return operators_.Apply(expr, name, [&] {
        return OperatorArguments(expr, name, evaluator_, [this](const python::Expr& operand) {
          return InPlace(KnownValueOf(operand), operand);
        });
      });
    }
    if (expr.kind == Syntax::kCall && !evaluator_.SymbolOf(expr).starts_with("T."))
      return ReadCall(expr);
    if (expr.kind == Syntax::kBinary && UsesGraphValue(expr, evaluator_))
      throw NeedsKernel("'" + expr.text + "'");
    return FromValue(Evaluate(expr));
  }

  static GraphExpr FromValue(const Value& value) {
    if (const auto* known = value.IfNode<GraphExprNode>()) return GraphExpr(known);
    if (const auto* integer = value.If<int64_t>())
      return PrimValue(IntImm(*integer, DataType::Int(64)));
    if (const auto* real = value.If<double>())
      return PrimValue(FloatImm(*real, DataType::Float(64)));
    if (value.If<std::string>() != nullptr) value.Reject("a tensor, a tuple or a number");
    return PrimValue(value.ToExpr());
  }

  static Error NeedsKernel(const std::string& name) {
    if (name == "R.match_cast" || name == "R.print") return InputError("{} cannot be run", name);
    for (const char* late : {"R.call_", "R.builtin.", "R.memory.", "R.vm."}) {
      if (name.starts_with(late))
        return InputError(
            "{} cannot be run: a kernel must be in the module, and be called by name or with "
            "R.call_tir",
            name);
    }
    return InputError("{} has no kernel here; TVM's LegalizeOps gives one for most operators",
                      name);
  }

  GraphExpr ReadCall(const python::Expr& call) {
    const std::string callee = evaluator_.SymbolOf(call);
    const auto arguments = std::span(call.children).subspan(1);
    if (callee == "R.call_tir") return ReadCallTir(call);
    if (callee == "R.tuple") return Tuple(Operands(arguments));
    if (callee == "R.prim_value" || callee == "R.const") {
      Arguments values = evaluator_.EvaluateArguments(call, Evaluator::Fallback::kFail);
      if (callee == "R.prim_value") return FromValue(values.Required(0, "value"));
      const Value* dtype = values.Optional(1, "dtype");
      return Constant(values.Required(0, "value")
                          .ToTensor(dtype != nullptr ? dtype->ToDataType() : DataType()));
    }
    if (!callee.empty()) throw NeedsKernel(std::string(call.children[0].source));
    std::string function = FunctionName(call.children[0]);
    return relax::CallFunction(std::move(function), Operands(arguments));
  }

  std::string FunctionName(const python::Expr& expr) {
    const Value value = Evaluate(expr);
    if (value.If<Global>() == nullptr || value.If<Global>()->function.empty()) {
      throw InputError("{} is not a function of this module", Abbreviate(expr.source, 40));
    }
    return value.If<Global>()->function;
  }

  GraphExpr ReadCallTir(const python::Expr& call) {
    const python::Expr* kernel = FindArgument(call, 0, {"gvar", "func"});
    const python::Expr* inputs = FindArgument(call, 1, {"args"});
    const python::Expr* outputs = FindArgument(call, 2, {"out_sinfo", "out_ty"});
    const python::Expr* scalars = FindArgument(call, 3, {"tir_vars"});
    if (kernel == nullptr || inputs == nullptr || outputs == nullptr) {
      throw InputError("R.call_tir needs a kernel, its inputs and the type of its outputs");
    }
    std::string name = FunctionName(*kernel);
    const Value described = Evaluate(*outputs);
    Array<GraphType> types;
    for (const Value& type : described.ToList()) types.push_back(KnownType(type));
    Array<PrimExpr> sizes;
    if (scalars != nullptr) {
      const bool wrapped =
          evaluator_.SymbolOf(*scalars) == "R.shape" && scalars->children.size() == 2;
      for (const PrimExpr& size : Evaluate(wrapped ? scalars->children[1] : *scalars).ToExprs()) {
        sizes.push_back(Convert(DataType::Int(64), RequireInteger(size, "a size")));
      }
    }
    const Array<GraphExpr> operands = Inputs(*inputs);
    return relax::CallTir(std::move(name), operands,
                          types.size() == 1 ? types[0] : TupleType(types), sizes);
  }

  // A constant that was printed without its data becomes a parameter. So it is made up and
  // labelled, or is read from a file, as any other input is.
  void AddOmittedConstants(const python::Statement& function, const Bindings& bindings,
                           GraphFunctionFrameNode& frame) {
    // Loopscope's own printing has these parameters already.
    for (const GraphVar& param : frame.params) omitted_[param->name] = param;
    std::vector<std::string> assumed;
    for (const auto& [name, type, is_assumed] :
         FindOmittedConstants(function, callees_, bindings, evaluator_)) {
      GraphVar& parameter = omitted_[name];
      if (parameter) continue;
      operators_.Define(parameter = relax::Arg(name, type), nullptr);
      const auto* tensor = type.As<TensorTypeNode>();
      if (is_assumed)
        assumed.push_back(
            fmt::format("{} {}{}", name, ToString(tensor->dtype), BriefText(tensor->shape)));
    }
    if (bindings.is_for_run && !assumed.empty())
      frame.attrs.Set(kAssumedTypes, String(fmt::to_string(fmt::join(assumed, ", "))));
  }

  GraphExpr InputFor(const python::Expr& expr) const {
    const auto found = omitted_.find(InputNameOf(expr));
    if (found != omitted_.end()) return found->second;
    throw InputError(
        "the data of this constant is not in the text, and the types around it do not fix its "
        "shape; give it with --input {}=FILE",
        InputNameOf(expr));
  }

  GraphExpr Reshape(const python::Expr& call, const python::Expr& tensor,
                    const Array<PrimExpr>& shape) {
    if (operators_.keeps_text()) {
      auto written = make_object<OperatorCallNode>();
      written->op = "R.reshape";
      written->type = operators_.AsWritten(call);
      written->args = {Operand(tensor)};
      written->text = {"R.reshape(", fmt::format(", R.shape({}))", BriefText(shape))};
      return written;
    }
    return operators_.Apply(call, "R.reshape", [&] {
      Arguments arguments("R.reshape");
      arguments.Add("", ObjectRef(Operand(tensor)));
      List extents;
      for (const PrimExpr& extent : shape) extents.emplace_back(extent);
      arguments.Add("", extents);
      return arguments;
    });
  }

  // A kernel's inputs are written as a tuple, a variable that holds one, or one value.
  Array<GraphExpr> Inputs(const python::Expr& expr) {
    const GraphExpr inputs = Operand(expr);
    if (const auto* tuple = inputs.As<TupleNode>()) return tuple->fields;
    const GraphType type = TypeOf(inputs);
    const auto* fields = type.As<TupleTypeNode>();
    if (fields == nullptr) return {inputs};
    Array<GraphExpr> items;
    for (size_t i = 0; i < fields->fields.size(); ++i)
      items.push_back(TupleGetItem(inputs, static_cast<int64_t>(i)));
    return items;
  }

  Evaluator& evaluator_;
  OperatorGraph& operators_;
  Array<BaseFunc> callees_;
  LoweredGraph lowered_;
  std::map<std::string, GraphVar> omitted_;
};

}  // namespace

void ReadGraph(const python::Statement& function, bool is_private, bool is_pure,
               const Bindings& bindings, Evaluator& evaluator) {
  const auto* module = IRBuilder::Current().Innermost<IRModuleFrameNode>();
  OperatorGraph operators(bindings);
  const auto read = [&] {
    const Evaluator::Scope scope(evaluator);
    evaluator.BeginFunction(function);
    const Ref<GraphFunctionFrameNode> frame = relax::Function(function.name, is_private);
    frame->is_pure = is_pure;
    const With entered(frame);
    GraphReader(evaluator, operators, module != nullptr ? module->functions : Array<BaseFunc>())
        .Read(function, bindings, *frame);
  };
  {
    IRBuilder trial;
    trial.SetPosition(function.position, function.end_line);
    read();
    operators.Plan(*trial.results()[0].As<GraphFuncNode>(),
                   [&](const std::string& stem) { return evaluator.NewFunctionName(stem); });
  }
  read();
  operators.BuildKernels();
}

}  // namespace loopscope::inline frontend::tvmscript
