#include "frontend/tvmscript/omitted_constants.h"

#include "frontend/onnx/tensor_file.h"
#include "frontend/tvmscript/call_syntax.h"
#include "frontend/tvmscript/operand_types.h"
#include "ir/make_expr.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

TensorSketch SketchOf(const Array<PrimExpr>& extents, DataType dtype) {
  TensorSketch sketch{.dtype = dtype};
  for (const PrimExpr& extent : extents)
    sketch.shape.push_back(ConstantInt(extent).value_or(kSymbolicExtent));
  return sketch;
}

// Of a tensor, or of each item of a tuple of tensors. Any other type has none.
std::vector<TensorSketch> SketchesOf(const GraphType& type) {
  const auto* tuple = type.As<TupleTypeNode>();
  std::vector<TensorSketch> sketches;
  for (const GraphType& item : tuple != nullptr ? tuple->fields : Array<GraphType>{type}) {
    const auto* tensor = item.As<TensorTypeNode>();
    if (tensor == nullptr) return {};
    sketches.push_back(SketchOf(tensor->shape, tensor->dtype));
  }
  return sketches;
}

// TVM prints the type of every binding, so one pass over the text finds all that is known of a
// constant. Of its uses, the first of the most certain decides.
class ConstantFinder {
 public:
  ConstantFinder(const Array<BaseFunc>& callees, const Bindings& bindings, Evaluator& evaluator)
      : callees_(callees), bindings_(bindings), evaluator_(evaluator) {}

  std::vector<OmittedConstant> Find(const python::Statement& function) {
    for (const python::Parameter& parameter : function.parameters)
      variables_[parameter.name] = Declared(&parameter.annotation);
    Scan(function.body);
    std::vector<OmittedConstant> constants;
    for (const std::string& name : names_) {
      const auto found = types_.find(name);
      if (found == types_.end()) continue;
      const auto& [type, certainty] = found->second;
      Array<PrimExpr> extents;
      for (const int64_t extent : type.shape) extents.push_back(IntImm(extent));
      constants.push_back(
          {name, TensorType(extents, type.dtype), certainty == OperandType::Certainty::kAssumed});
    }
    return constants;
  }

 private:
  using Syntax = python::Expr::Kind;

  // Whatever is wrong with `expr` is reported when the function is read.
  template <class Result, class Convert>
  Result Evaluated(const python::Expr* expr, const Convert& convert) {
    if (expr == nullptr || !*expr) return {};
    try {
      return convert(evaluator_.Evaluate(*expr, Evaluator::Fallback::kFail));
    } catch (const Error&) {
      return {};
    }
  }

  std::vector<TensorSketch> Declared(const python::Expr* annotation) {
    return Evaluated<std::vector<TensorSketch>>(annotation, [](const Value& value) {
      return SketchesOf(GraphType(value.IfNode<GraphTypeNode>()));
    });
  }

  void Scan(const python::Suite& suite) {
    for (const python::Statement& statement : suite) {
      Collect(statement.value);
      std::vector<TensorSketch> results = Declared(&statement.annotation);
      if (evaluator_.SymbolOf(statement.value) == "R.call_tir")
        results = Declared(FindArgument(statement.value, 2, {"out_sinfo", "out_ty"}));
      if (statement.value.kind == Syntax::kCall) {
        ScanCall(statement.value, results);
      } else if (const std::span items = ItemsOf(statement.value); items.size() == results.size()) {
        for (size_t i = 0; i < items.size(); ++i) Offer(items[i], {results[i]});
      }
      if (statement.target.kind == Syntax::kName) variables_[statement.target.text] = results;
      Scan(statement.body);
      Scan(statement.else_body);
    }
  }

  static std::span<const python::Expr> ItemsOf(const python::Expr& expr) {
    return expr.kind == Syntax::kTuple ? std::span(expr.children) : std::span(&expr, 1);
  }

  void Collect(const python::Expr& expr) {
    if (!LacksData(expr, evaluator_)) {
      for (const python::Expr& child : expr.children) Collect(child);
      // A call inside another has no declared result, but its callee may have typed parameters.
      if (expr.kind == Syntax::kCall) ScanCall(expr, {});
      return;
    }
    const std::string name = InputNameOf(expr);
    if (std::ranges::count(names_, name) > 0) return;
    names_.push_back(name);
    if (const auto file = bindings_.inputs.find(name); file != bindings_.inputs.end()) {
      const NDArray given = ReadTensorFile(file->second, name);
      types_[name] = {{given->shape(), given->dtype()}};
    }
  }

  void Offer(const python::Expr& expr, const OperandType& type) {
    if (!LacksData(expr, evaluator_) || std::ranges::count(type.type.shape, kSymbolicExtent) > 0)
      return;
    OperandType& known = types_.try_emplace(InputNameOf(expr), type).first->second;
    if (type.certainty > known.certainty) known = type;
  }

  void ScanCall(const python::Expr& call, const std::vector<TensorSketch>& results) {
    const std::string symbol = evaluator_.SymbolOf(call);
    const std::span arguments = std::span(call.children).subspan(1);
    if (symbol.empty()) return OfferParameters(call.children[0].text, arguments);
    if (symbol == "R.call_tir" || symbol == "R.vm.call_tir_dyn") {
      const python::Expr* kernel = FindArgument(call, 0, {"gvar", "func"});
      const python::Expr* inputs = FindArgument(call, 1, {"args"});
      if (kernel != nullptr && inputs != nullptr) OfferParameters(kernel->text, ItemsOf(*inputs));
    } else if (results.empty() || arguments.empty()) {
      return;
    } else if (symbol == "R.call_packed" && arguments.size() > 1) {
      if (arguments[0].text == "vm.builtin.reshape")
        Offer(arguments[1], {results[0], OperandType::Certainty::kEquivalent});
    } else if (symbol.starts_with("R.")) {
      ScanOperator(call, {.name = symbol.substr(2), .results = results});
    }
  }

  void OfferParameters(const std::string& name, std::span<const python::Expr> arguments) {
    for (const BaseFunc& callee : callees_) {
      if (callee->name != name) continue;
      const auto* kernel = callee.As<PrimFuncNode>();
      const auto* graph = callee.As<GraphFuncNode>();
      const size_t count = kernel != nullptr ? kernel->params.size() : graph->params.size();
      for (size_t i = 0; i < std::min(count, arguments.size()); ++i) {
        if (kernel != nullptr) {
          if (const Buffer buffer = kernel->params[i]->buffer)
            Offer(arguments[i], {SketchOf(buffer->shape, buffer->dtype)});
        } else if (const auto* tensor = graph->params[i]->type.As<TensorTypeNode>()) {
          Offer(arguments[i], {SketchOf(tensor->shape, tensor->dtype)});
        }
      }
    }
  }

  std::optional<TensorSketch> TypeOfOperand(const python::Expr& expr) {
    if (LacksData(expr, evaluator_)) {
      const auto known = types_.find(InputNameOf(expr));
      return known != types_.end() ? std::optional(known->second.type) : std::nullopt;
    }
    if (expr.kind == Syntax::kName && variables_[expr.text].size() == 1)
      return variables_[expr.text][0];
    if (expr.kind != Syntax::kCall || evaluator_.SymbolOf(expr) != "R.const") return std::nullopt;
    const auto dtype = Evaluated<DataType>(FindArgument(expr, 1, {"dtype"}),
                                           [](const Value& value) { return value.ToDataType(); });
    return Evaluated<std::optional<TensorSketch>>(
        FindArgument(expr, 0, {"value"}), [&](const Value& value) {
          const NDArray data = value.ToTensor(dtype);
          return TensorSketch{data->shape(), data->dtype()};
        });
  }

  void ScanOperator(const python::Expr& call, OperatorUse use) {
    std::span operands = std::span(call.children).subspan(1);
    if (operands[0].kind == Syntax::kTuple) operands = operands[0].children;
    use.integers = [&](size_t position, std::string_view keyword) {
      return Evaluated<Shape>(FindArgument(call, position, {keyword}), [](const Value& value) {
        Shape numbers;
        for (const Value& item : value.ToList()) numbers.push_back(item.ToInteger());
        return numbers;
      });
    };
    use.text = [&](size_t position, std::string_view keyword) {
      return Evaluated<std::string>(FindArgument(call, position, {keyword}),
                                    [](const Value& value) { return value.ToText(); });
    };
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!LacksData(operands[i], evaluator_)) continue;
      use.operands.clear();
      for (const python::Expr& operand : operands) use.operands.push_back(TypeOfOperand(operand));
      if (const std::optional<OperandType> type = InferOperand(use, i)) Offer(operands[i], *type);
    }
  }

  const Array<BaseFunc>& callees_;
  const Bindings& bindings_;
  Evaluator& evaluator_;
  std::map<std::string, std::vector<TensorSketch>> variables_;
  std::vector<std::string> names_;
  std::map<std::string, OperandType> types_;
};

}  // namespace

bool LacksData(const python::Expr& expr, const Evaluator& evaluator) {
  if (expr.kind != python::Expr::Kind::kSubscript || !expr.source.starts_with("metadata["))
    return false;
  const Value* metadata = evaluator.Find("metadata");
  if (metadata == nullptr) return true;
  const auto* unknown = metadata->If<NeedsPython>();
  return unknown != nullptr ? unknown->damage.empty() : metadata->If<Dict>() == nullptr;
}

std::string InputNameOf(const python::Expr& constant) {
  return fmt::format("constant_{}", constant.children[1].source);
}

std::vector<OmittedConstant> FindOmittedConstants(const python::Statement& function,
                                                  const Array<BaseFunc>& callees,
                                                  const Bindings& bindings, Evaluator& evaluator) {
  if (function.source.find("metadata[") == std::string_view::npos) return {};
  return ConstantFinder(callees, bindings, evaluator).Find(function);
}

}  // namespace loopscope::inline frontend::tvmscript
