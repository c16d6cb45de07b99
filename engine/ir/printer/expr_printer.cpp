#include "ir/printer/expr_printer.h"

#include <array>
#include <cmath>

#include "ir/make_expr.h"
#include "ir/visit.h"
#include "support/python_words.h"

namespace loopscope::inline ir {
namespace {

constexpr int kNotPrecedence = 3;
constexpr int kAtomPrecedence = 100;

// Python reads "1" as an integer and "-0" as plain zero, so a real number needs its point.
std::string WithPoint(std::string number) {
  return number.find_first_of(".e") == std::string::npos ? number + ".0" : std::move(number);
}

// Text that is kept as written needs parentheses unless it is a name, a call or a subscript.
int PrecedenceOfText(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    if (depth == 0 && std::string_view(" +-*/%<>=&|^~@:").find(c) != std::string_view::npos)
      return 0;
  }
  return kAtomPrecedence;
}

}  // namespace

std::string Quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return quoted + '"';
}

std::string TupleText(const std::vector<std::string>& items) {
  return fmt::format("({}{})", fmt::join(items, ", "), items.size() == 1 ? "," : "");
}

std::string ElementLiteral(const NDArrayNode& tensor, int64_t index) {
  std::string text = tensor.ElementText(index);
  if (!tensor.dtype().is_float()) return text;
  return std::isfinite(tensor.Get(index)) ? WithPoint(text) : fmt::format("float(\"{}\")", text);
}

std::string ExprPrinter::Define(const ObjectRef& object, const std::string& hint) {
  static const std::unordered_set<std::string_view> kReserved{
      "T", "R", "I", "cls", "range", "lambda", "not", "await", "yield", "True", "False", "None"};
  // A model's names may hold anything.
  std::string stem =
      hint.empty() || std::isdigit(static_cast<unsigned char>(hint[0])) != 0 ? "_" + hint : hint;
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  std::string name = stem;
  for (int suffix = 1; kReserved.contains(name) || IsKeyword(name) || !taken_.insert(name).second;
       ++suffix)
    name = fmt::format("{}_{}", stem, suffix);
  defined_.push_back(name);
  Alias(object, name);
  return name;
}

std::string ExprPrinter::NameOf(const ObjectRef& object, const std::string& hint) const {
  const auto found = names_.find(object.get());
  return found == names_.end() ? hint : found->second;
}

std::vector<std::string> ExprPrinter::DeclareFreeVars(const BaseFunc& function) {
  std::vector<std::string> lines;
  for (const Var& var : FreeVars(function)) {
    if (var->dtype.is_void()) continue;  // An unknown statement defines it.
    lines.push_back(fmt::format("{} = T.{}()", Define(var, var->name), ToString(var->dtype)));
  }
  return lines;
}

std::string ExprPrinter::List(const Array<PrimExpr>& exprs) {
  std::vector<std::string> items;
  for (const PrimExpr& expr : exprs) items.push_back(Expr(expr));
  return fmt::format("{}", fmt::join(items, ", "));
}

std::string ExprPrinter::Tuple(const Array<PrimExpr>& exprs) {
  return fmt::format("({}{})", List(exprs), exprs.size() == 1 ? "," : "");
}

std::string ExprPrinter::Element(const Buffer& buffer, const Array<PrimExpr>& indices) {
  return fmt::format("{}[{}]", NameOf(buffer, buffer->name),
                     indices.empty() ? "()" : List(indices));
}

std::string ExprPrinter::Value(const ObjectRef& value) {
  if (value.As<PrimExprNode>() != nullptr) return Expr(Downcast<PrimExpr>(value));
  if (const auto* string = value.As<StringNode>()) return Quote(string->text);
  if (const auto* buffer = value.As<BufferNode>()) return NameOf(value, buffer->name);
  if (const auto* range = value.As<RangeNode>()) {
    return range->end ? Expr(range->begin) + ":" + Expr(range->end) : Expr(range->begin);
  }
  std::vector<std::string> items;
  if (const auto* region = value.As<BufferRegionNode>()) {
    for (const Range& range : region->ranges) items.push_back(Value(range));
    if (items.empty()) items.emplace_back("()");
    return fmt::format("{}[{}]", Value(region->buffer), fmt::join(items, ", "));
  }
  if (const auto* array = value.As<ArrayNode>()) {
    for (const ObjectRef& item : array->items) items.push_back(Value(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (const auto* map = value.As<MapNode>()) {
    for (const auto& [key, item] : map->entries) {
      // TVM's current dialect wants a flag to be Python's own.
      const auto* flag = dialect_ == Dialect::kCurrent ? item.As<IntImmNode>() : nullptr;
      const bool is_bare = flag != nullptr && flag->dtype.is_bool();
      items.push_back(Value(key) + ": " +
                      (is_bare ? (flag->value != 0 ? "True" : "False") : Value(item)));
    }
    return fmt::format("{{{}}}", fmt::join(items, ", "));
  }
  return "";
}

std::string ExprPrinter::FunctionAttrs(const BaseFuncNode& function) {
  Annotations shown;
  for (const auto& [key, value] : function.attrs.items()) {
    const auto* symbol = key.view() == "global_symbol" ? value.As<StringNode>() : nullptr;
    if (symbol != nullptr && symbol->text == function.name) continue;
    const bool renamed = dialect_ == Dialect::kCurrent && key.view().starts_with("tir.");
    shown.Set(renamed ? String("tirx" + key.str().substr(3)) : key, value);
  }
  return shown.empty() ? "" : Value(shown);
}

std::string ExprPrinter::Operand(const PrimExpr& expr, int at_least) {
  const Printed printed = DispatchExpr(expr, [&](const auto& node) { return this->Print(node); });
  return printed.precedence < at_least ? fmt::format("({})", printed.text) : printed.text;
}

ExprPrinter::Printed ExprPrinter::Print(const IntImmNode& node) const {
  std::string text = node.dtype.is_signed() ? std::to_string(node.value)
                                            : std::to_string(static_cast<uint64_t>(node.value));
  if (node.dtype.is_bool()) text = node.value != 0 ? "True" : "False";
  const bool bare = style_ == Style::kBrief || node.dtype == DataType::Int(32);
  const std::string spelled = NameOf(ObjectRef(&node), text);
  if (bare) return {spelled, spelled == text ? kAtomPrecedence : PrecedenceOfText(spelled)};
  return {fmt::format("T.{}({})", ToString(node.dtype), spelled), kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const FloatImmNode& node) const {
  const std::string number = fmt::to_string(node.value);
  const std::string text =
      NameOf(ObjectRef(&node), std::isfinite(node.value) ? WithPoint(number) : Quote(number));
  return {style_ == Style::kBrief ? text : fmt::format("T.{}({})", ToString(node.dtype), text),
          kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const StringImmNode& node) {
  return {Quote(node.value), kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const VarNode& node) const {
  return {NameOf(ObjectRef(&node), node.name), kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const BinaryNode& node) {
  const BinaryOpInfo& info = Info(node.op);
  const bool truncates = node.op == BinaryOp::kDiv && node.dtype.is_integer();
  // Python itself would work out an operator between two bare numbers.
  const bool constant = node.a.As<IntImmNode>() != nullptr && node.b.As<IntImmNode>() != nullptr;
  if (info.symbol.empty() || IsBitwise(node.op) || truncates || constant) {
    return {fmt::format("T.{}({})", info.name, List({node.a, node.b})), kAtomPrecedence};
  }
  // Operators group to the left, but comparisons would chain.
  const int left = info.precedence + (IsComparison(node.op) ? 1 : 0);
  return {fmt::format("{} {} {}", Operand(node.a, left), info.symbol,
                      Operand(node.b, info.precedence + 1)),
          info.precedence};
}

ExprPrinter::Printed ExprPrinter::Print(const CastNode& node) {
  const DataType from = node.value->dtype;
  if (style_ == Style::kBrief && node.dtype == DataType::Int(64) && from == DataType::Int(32))
    return DispatchExpr(node.value, [&](const auto& inner) { return this->Print(inner); });
  return {fmt::format("T.Cast(\"{}\", {})", ToString(node.dtype), Expr(node.value)),
          kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const CallNode& node) {
  if (node.op == Intrinsic::kNot)
    return {"not " + Operand(node.args[0], kNotPrecedence), kNotPrecedence};
  std::string args = List(node.args);
  if (node.op == Intrinsic::kShuffle) {
    std::array<Array<PrimExpr>, 2> lists;
    for (int64_t i = 1; i < std::ssize(node.args); ++i)
      lists[i > ConstantInt(node.args[0]) ? 1 : 0].push_back(node.args[i]);
    args = fmt::format("[{}], [{}]", List(lists[0]), List(lists[1]));
  }
  if (node.op == Intrinsic::kReinterpret || node.op == Intrinsic::kProcessor)
    args = Quote(ToString(node.dtype)) + ", " + args;
  // The current spelling has no name for this rounding: its T.round ties to even.
  if (node.op == Intrinsic::kRoundTiesAway && dialect_ == Dialect::kCurrent)
    args += ", ties=\"away\"";
  return {fmt::format("T.{}({})", ToString(node.op), args), kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const BufferLoadNode& node) {
  return {Element(node.buffer, node.indices), kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const CommReducerNode& node) {
  std::string text;
  InScope([&] {
    std::vector<std::string> params;
    for (const Var& param : node.params) params.push_back(Define(param, param->name));
    text = fmt::format("T.comm_reducer(lambda {}: {}, [{}])", fmt::join(params, ", "),
                       node.results.size() == 1 ? List(node.results) : Tuple(node.results),
                       List(node.identities));
  });
  return {text, kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const CheckNode& node) {
  return {node.limit ? fmt::format("T.checked_index({})", List({node.value, node.limit}))
                     : fmt::format("T.checked_divisor({})", Expr(node.value)),
          kAtomPrecedence};
}

ExprPrinter::Printed ExprPrinter::Print(const UnknownExprNode& node) {
  return {node.text, PrecedenceOfText(node.text)};
}

ExprPrinter::Printed ExprPrinter::Print(const VerbatimNode& node) {
  return {node.text, PrecedenceOfText(node.text)};
}

}  // namespace loopscope::inline ir
