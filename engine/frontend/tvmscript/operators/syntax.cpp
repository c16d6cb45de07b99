#include "frontend/tvmscript/operators/syntax.h"

#include "frontend/tvmscript/operators/call.h"

namespace loopscope::inline frontend::tvmscript {
namespace {

using ExprKind = python::Expr::Kind;

// In the order of the text.
void VisitGraphNames(const python::Expr& expr, const Evaluator& evaluator,
                     const std::function<void(const python::Expr&, const GraphExprNode&)>& visit) {
  const Value* value = expr.kind == ExprKind::kName ? evaluator.Find(expr.text) : nullptr;
  if (value != nullptr && value->IfNode<GraphExprNode>() != nullptr)
    visit(expr, *value->IfNode<GraphExprNode>());
  if (expr.kind == ExprKind::kLambda) return;
  for (const python::Expr& child : expr.children) VisitGraphNames(child, evaluator, visit);
}

Value ArgumentValue(const python::Expr& expr, Evaluator& evaluator,
                    const std::function<GraphExpr(const python::Expr&)>& operand) {
  const std::string symbol = expr.kind == ExprKind::kCall ? evaluator.SymbolOf(expr) : "";
  if (expr.kind == ExprKind::kTuple || symbol == "R.tuple") {
    List items;
    for (const python::Expr& item : std::span(expr.children).subspan(symbol.empty() ? 0 : 1))
      items.push_back(ArgumentValue(item, evaluator, operand));
    return items;
  }
  for (const char* wrapper : {"R.shape", "R.prim_value", "R.dtype", "R.str"}) {
    if (symbol == wrapper && expr.children.size() == 2)
      return ArgumentValue(expr.children[1], evaluator, operand);
  }
  if (symbol.starts_with("R.") || expr.source.starts_with("metadata[") ||
      UsesGraphValue(expr, evaluator))
    return ObjectRef(operand(expr));
  return evaluator.Evaluate(expr, Evaluator::Fallback::kFail);
}

}  // namespace

bool UsesGraphValue(const python::Expr& expr, const Evaluator& evaluator) {
  bool uses = false;
  VisitGraphNames(expr, evaluator, [&](const python::Expr&, const GraphExprNode&) { uses = true; });
  return uses;
}

std::string OperatorName(const python::Expr& expr, const Evaluator& evaluator) {
  static const std::map<std::string_view, const char*> kSigns{
      {"+", "R.add"},           {"-", "R.subtract"}, {"*", "R.multiply"},      {"/", "R.divide"},
      {"//", "R.floor_divide"}, {"%", "R.mod"},      {"**", "R.power"},        {"<", "R.less"},
      {"<=", "R.less_equal"},   {">", "R.greater"},  {">=", "R.greater_equal"}};
  if (expr.kind == ExprKind::kCall) {
    const std::string name = evaluator.SymbolOf(expr);
    return FindGraphOperator(name) != nullptr ? name : "";
  }
  const bool is_negation = expr.kind == ExprKind::kUnary && expr.text == "-";
  const bool is_sign =
      is_negation || (expr.kind == ExprKind::kBinary && kSigns.contains(expr.text));
  if (!is_sign || !UsesGraphValue(expr, evaluator)) return "";
  return is_negation ? "R.negative" : kSigns.at(expr.text);
}

Arguments OperatorArguments(const python::Expr& expr, const std::string& name, Evaluator& evaluator,
                            const std::function<GraphExpr(const python::Expr&)>& operand) {
  Arguments arguments(name);
  for (const python::Expr& argument :
       std::span(expr.children).subspan(expr.kind == ExprKind::kCall ? 1 : 0)) {
    const bool is_named = argument.kind == ExprKind::kKeyword;
    arguments.Add(is_named ? argument.text : "",
                  ArgumentValue(is_named ? argument.children[0] : argument, evaluator, operand));
  }
  return arguments;
}

GraphExpr OperatorAsWritten(const python::Expr& expr, const std::string& name, GraphType type,
                            const Evaluator& evaluator) {
  auto call = make_object<OperatorCallNode>();
  call->op = name;
  call->type = std::move(type);
  std::string_view rest = expr.source;
  VisitGraphNames(expr, evaluator, [&](const python::Expr& use, const GraphExprNode& value) {
    if (use.source.data() < rest.data()) return;  // The middle of `a < b < c` comes twice.
    call->text.push_back(std::string(rest.data(), use.source.data()));
    call->args.push_back(GraphExpr(&value));
    rest.remove_prefix(use.source.end() - rest.begin());
  });
  call->text.push_back(std::string(rest));
  return call;
}

}  // namespace loopscope::inline frontend::tvmscript
