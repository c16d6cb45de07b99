#include "arith/integer_sets.h"

#include <fmt/ranges.h>
#include <isl/options.h>

#include <algorithm>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::arith {

IslQuery::IslQuery() : context_(isl_ctx_alloc(), isl_ctx_free) {
  constexpr int kMaxOperations = 400'000;  // About a tenth of a second.
  isl_options_set_on_error(context_.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(context_.get(), kMaxOperations);
}

std::string IslQuery::Parameter(const PrimExpr& value) {
  auto found = std::ranges::find_if(
      parameters_, [&](const PrimExpr& one) { return one == value || SameInteger(one, value); });
  if (found == parameters_.end()) found = parameters_.insert(found, value);
  return fmt::format("p{}", found - parameters_.begin());
}

IslSet IslQuery::Read(const std::string& body) const {
  std::string text = "[";
  for (size_t i = 0; i < parameters_.size(); ++i) text += fmt::format("{}p{}", i > 0 ? "," : "", i);
  text += "] -> { " + body + " }";
  return {isl_set_read_from_str(context_.get(), text.c_str()), isl_set_free};
}

Runs::Runs(IslQuery& query, const Context& context, size_t depth, std::string prefix,
           SizeBindings sizes)
    : query_(query), prefix_(std::move(prefix)), numbers_(std::move(sizes)) {
  for (size_t i = 0; i < context.path.size(); ++i) Enter(context.path[i], i >= depth);
  for (const Guard& guard : context.guards) AddGuard(guard.condition, guard.holds);
}

void Runs::Enter(const Stmt& stmt, bool varies) {
  if (const auto* loop = stmt.As<ForNode>())
    AddLoop(stmt, loop->loop_var, loop->begin, loop->end, loop->step, varies);
  if (const auto* launch = stmt.As<LaunchThreadNode>())
    AddLoop(stmt, launch->var, IntImm(0), launch->extent, 1, varies);
  if (const auto* let = stmt.As<LetStmtNode>()) Bind(let->var, let->value, varies);
  if (const auto* block = stmt.As<BlockNode>()) {
    for (const BlockAxis& axis : block->axes) Bind(axis->var, axis->value, varies);
  }
  if (varies && stmt.As<WhileNode>() != nullptr) has_dropped = true;
}

void Runs::AddLoop(const Stmt& stmt, const Var& var, const PrimExpr& begin, const PrimExpr& end,
                   int64_t step, bool varies) {
  const std::string name = varies ? prefix_ + std::to_string(loops.size()) : query_.Parameter(var);
  Constraint own{name};
  if (varies) {
    own.loops = {loops.size()};
    variables.push_back(name);
    loops.push_back(stmt.get());
    has_dropped = has_dropped || HasJump(stmt);
  }
  meanings_[var.get()] = {own, varies};
  AddGuard(Binary(BinaryOp::kLe, begin, var), true);
  AddGuard(Binary(BinaryOp::kLt, var, end), true);
  if (step > 1)
    AddGuard(
        Binary(BinaryOp::kEq, Binary(BinaryOp::kFloorMod, var - begin, IntImm(step)), IntImm(0)),
        true);
}

void Runs::Bind(const Var& var, const PrimExpr& value, bool varies) {
  constexpr size_t kLongest = 2000;  // Lets that use each other twice would double the text.
  if (const std::optional<int64_t> number = Number(value)) numbers_[var.get()] = *number;
  used_.clear();
  Meaning meaning{.varies = varies && Varies(value)};
  if (const std::optional<std::string> text = WriteAffine(value); text && text->size() < kLongest)
    meaning.value = {*text, used_};
  meanings_[var.get()] = meaning;
}

void Runs::AddGuard(const PrimExpr& condition, bool holds) {
  const auto* both = condition.As<BinaryNode>();
  if (both != nullptr && both->op == (holds ? BinaryOp::kAnd : BinaryOp::kOr)) {
    AddGuard(both->a, holds);
    return AddGuard(both->b, holds);
  }
  used_.clear();
  const std::optional<std::string> text = WriteCondition(condition, holds);
  if (text) constraints.push_back({*text, used_});
  has_dropped = has_dropped || !text;
}

std::string Runs::Condition() const {
  std::string text = "true";
  for (const Constraint& constraint : constraints) text += " and " + constraint.text;
  return text;
}

bool Runs::Varies(const PrimExpr& expr) const {
  bool varies = Contains<BufferLoadNode>(expr);
  WalkNodes<VarNode>(expr, [&](const VarNode& var) {
    const auto found = meanings_.find(&var);
    varies = varies || (found != meanings_.end() && found->second.varies);
  });
  return varies;
}

std::optional<int64_t> Runs::Number(const PrimExpr& expr) const {
  if (!expr->dtype.is_integer() || expr->dtype == DataType::UInt(64)) return std::nullopt;
  if (const auto found = numbers_.find(expr.As<VarNode>()); found != numbers_.end())
    return found->second;
  if (const auto* cast = expr.As<CastNode>()) {
    const std::optional<int64_t> value = Number(cast->value);
    return value ? ConstantInt(Cast(cast->dtype, IntImm(*value, cast->value->dtype))) : value;
  }
  const auto* binary = expr.As<BinaryNode>();
  if (binary == nullptr) return ConstantInt(expr);
  const std::optional<int64_t> b = Number(binary->b);
  const std::optional<int64_t> a = b ? Number(binary->a) : b;
  if (!a || !b || (IsDivision(binary->op) && *b == 0)) return std::nullopt;
  return ApplyToIntegers(binary->op, *a, *b, binary->a->dtype);
}

std::optional<std::string> Runs::Write(const PrimExpr& expr) {
  if (std::optional<std::string> text = WriteAffine(expr)) return text;
  if (!expr->dtype.is_integer() || expr->dtype.lanes() != 1 || Varies(expr)) return std::nullopt;
  has_opaque = true;
  return query_.Parameter(expr);
}

std::optional<std::string> Runs::WriteAffine(const PrimExpr& expr) {
  if (const std::optional<int64_t> number = Number(expr)) return fmt::format("({})", *number);
  if (!IsIndexType(expr->dtype)) return std::nullopt;
  if (const auto* var = expr.As<VarNode>()) {
    const auto found = meanings_.find(var);
    if (found == meanings_.end()) return query_.Parameter(expr);
    const std::optional<Constraint>& value = found->second.value;
    if (!value) return std::nullopt;
    used_.insert(used_.end(), value->loops.begin(), value->loops.end());
    return value->text;
  }
  if (const auto* cast = expr.As<CastNode>(); cast != nullptr && IsIndexType(cast->value->dtype))
    return Write(cast->value);
  const auto* binary = expr.As<BinaryNode>();
  return binary != nullptr ? WriteBinary(*binary) : std::nullopt;
}

std::optional<std::string> Runs::WriteBinary(const BinaryNode& node) {
  using enum BinaryOp;
  const std::optional<int64_t> left = Number(node.a);
  const std::optional<int64_t> right = Number(node.b);
  if (node.op == kMul && !left && !right) return std::nullopt;
  const std::optional<std::string> a = Write(node.a);
  const std::optional<std::string> b = a ? Write(node.b) : a;
  if (!a || !b) return std::nullopt;
  if (node.op == kAdd || node.op == kSub)
    return fmt::format("({} {} {})", *a, Info(node.op).symbol, *b);
  if (node.op == kMin || node.op == kMax)
    return fmt::format("{}({}, {})", Info(node.op).name, *a, *b);
  if (left && node.op == kMul) return fmt::format("({} * ({}))", *left, *b);
  if (!right) return std::nullopt;
  int64_t number = *right;
  if (node.op == kMul) return fmt::format("({} * ({}))", number, *a);
  BinaryOp op = node.op;
  if ((op == kShiftLeft || op == kShiftRight) && number >= 0 && number < 31) {
    number = int64_t{1} << number;
    if (op == kShiftLeft) return fmt::format("({} * ({}))", number, *a);
    op = kFloorDiv;
  } else if (op == kBitAnd && number > 0 && number < INT32_MAX && (number & (number + 1)) == 0) {
    ++number;
    op = kFloorMod;
  }
  if (!IsDivision(op) || number <= 0) return std::nullopt;
  const std::string quotient =
      op == kFloorDiv || op == kFloorMod
          ? fmt::format("floor(({}) / {})", *a, number)
          : fmt::format("(floor(max({0}, 0) / {1}) + ceil(min({0}, 0) / {1}))", *a, number);
  return op == kFloorDiv || op == kDiv ? quotient
                                       : fmt::format("({} - {} * {})", *a, number, quotient);
}

std::optional<std::string> Runs::WriteCondition(const PrimExpr& condition, bool holds) {
  if (const std::optional<int64_t> truth = Number(condition))
    return (*truth != 0) == holds ? "true" : "false";
  if (const auto* call = condition.As<CallNode>();
      call != nullptr && (call->op == Intrinsic::kLikely || call->op == Intrinsic::kNot))
    return WriteCondition(call->args[0], holds == (call->op == Intrinsic::kLikely));
  const auto* binary = condition.As<BinaryNode>();
  if (binary == nullptr) return std::nullopt;
  const bool is_logical = IsLogical(binary->op);
  if (!is_logical && (!IsComparison(binary->op) || !IsIndexType(binary->a->dtype)))
    return std::nullopt;
  const auto operand = [&](const PrimExpr& expr) {
    return is_logical ? WriteCondition(expr, holds) : Write(expr);
  };
  const std::optional<std::string> a = operand(binary->a);
  const std::optional<std::string> b = operand(binary->b);
  if (!a || !b) return std::nullopt;
  static constexpr std::array kHolding{"=", "!=", "<", "<=", ">", ">=", "and", "or"};
  static constexpr std::array kFailing{"!=", "=", ">=", ">", "<=", "<", "or", "and"};
  const size_t index = static_cast<size_t>(binary->op) - static_cast<size_t>(BinaryOp::kEq);
  // A leading number keeps isl from reading a bracketed sum as the start of a bracketed condition.
  return fmt::format("({}{} {} {})", is_logical ? "" : "0 + ", *a,
                     (holds ? kHolding : kFailing)[index], *b);
}

}  // namespace loopscope::arith
