#include "ops/library_form.h"

#include "ir/substitute.h"
#include "ops/formula.h"

namespace loopscope::ops {
namespace {

using StepKind = Primitive::Step::Kind;

const Tensor& InputOf(const Tensor& reader, const BufferLoadNode& load) {
  return *std::ranges::find(reader->inputs, load.buffer,
                            [](const Tensor& one) { return one->buffer; });
}

// How `source` looks along the axes of `vars`, if each of its indices is one of them.
std::optional<Layout> LayoutAlong(const std::vector<Var>& vars, const Tensor& source,
                                  const Array<PrimExpr>& indices) {
  Layout layout{Shape(vars.size(), 1)};
  for (const int64_t axis : source->order) {
    if (source.shape()[axis] == 1) continue;
    const auto var = std::ranges::find(vars, indices[axis].get(), &Var::get);
    if (var == vars.end() || layout.shape[var - vars.begin()] != 1) return std::nullopt;
    layout.shape[var - vars.begin()] = source.shape()[axis];
    layout.order.push_back(var - vars.begin());
  }
  for (int64_t axis = std::ssize(vars); axis-- > 0;) {
    if (layout.shape[axis] == 1) layout.order.insert(layout.order.begin(), axis);
  }
  return layout;
}

class StepMatcher {
 public:
  StepMatcher(LibraryForm& form, const Tensor& last, const Tensor& next)
      : form_(form), last_(last), next_(next) {}

  bool Match(const PrimExpr& expr) {
    if (const auto* load = expr.As<BufferLoadNode>()) return load->buffer == last_->buffer;
    if (const auto* cast = expr.As<CastNode>())
      return cast->dtype == DataType::Float(32) && cast->value->dtype == DataType::Int(32) &&
             Match(cast->value);
    if (const auto* call = expr.As<CallNode>()) {
      return (call->op == Intrinsic::kSigmoid || call->op == Intrinsic::kTanh) &&
             Match(call->args[0]) &&
             Add({call->op == Intrinsic::kTanh ? StepKind::kTanh : StepKind::kSigmoid});
    }
    const auto* binary = expr.As<BinaryNode>();
    if (binary == nullptr) return false;
    const bool is_left = IsLeaf(binary->b);
    const PrimExpr& other = is_left ? binary->b : binary->a;
    if (!IsLeaf(other) || !Match(is_left ? binary->a : binary->b)) return false;
    // The only step on integers is a bias.
    if (binary->dtype != DataType::Float(32))
      return binary->op == BinaryOp::kAdd && form_.primitive.epilogue.empty() &&
             AddOperand(binary->op, *other.As<BufferLoadNode>(), is_left) &&
             form_.primitive.starts_with_bias();
    const auto* number = other.As<FloatImmNode>();
    return number != nullptr ? AddNumber(binary->op, static_cast<float>(number->value), is_left)
                             : AddOperand(binary->op, *other.As<BufferLoadNode>(), is_left);
  }

  bool Add(Primitive::Step step) {
    std::vector<Primitive::Step>& steps = form_.primitive.epilogue;
    if (!steps.empty() && steps.back().kind == StepKind::kClip && step.kind == StepKind::kClip) {
      step = {StepKind::kClip, std::clamp(steps.back().a, step.a, step.b),
              std::clamp(steps.back().b, step.a, step.b)};
      steps.pop_back();
    }
    steps.push_back(step);
    return true;
  }

 private:
  bool IsLeaf(const PrimExpr& expr) const {
    const auto* load = expr.As<BufferLoadNode>();
    return load != nullptr ? load->buffer != last_->buffer : expr.As<FloatImmNode>() != nullptr;
  }

  bool AddNumber(BinaryOp op, float number, bool is_left) {
    if (!std::isfinite(number)) return false;
    switch (op) {
      case BinaryOp::kAdd:
        return Add({StepKind::kLinear, 1, number});
      case BinaryOp::kSub:
        return Add({StepKind::kLinear, is_left ? 1.F : -1.F, is_left ? -number : number});
      case BinaryOp::kMul:
        return Add({StepKind::kLinear, number, 0});
      case BinaryOp::kDiv:
        return is_left && std::isnormal(1 / number) && Add({StepKind::kLinear, 1 / number, 0});
      case BinaryOp::kMax:
        return Add({StepKind::kClip, number, INFINITY});
      case BinaryOp::kMin:
        return Add({StepKind::kClip, -INFINITY, number});
      default:
        return false;
    }
  }

  bool AddOperand(BinaryOp op, const BufferLoadNode& load, bool is_left) {
    std::optional<StepKind> kind;
    if (op == BinaryOp::kAdd) kind = StepKind::kAdd;
    if (op == BinaryOp::kMul) kind = StepKind::kMultiply;
    if (op == BinaryOp::kSub && is_left) kind = StepKind::kSubtract;
    if (op == BinaryOp::kDiv && is_left) kind = StepKind::kDivide;
    Tensor source = InputOf(next_, load);
    Array<PrimExpr> indices = load.indices;
    if (const Tensor viewed = ViewedTensor(source)) {
      Substituter substituter;
      for (size_t axis = 0; axis < indices.size(); ++axis)
        substituter.Set(source->vars[axis], indices[axis]);
      indices = substituter.RewriteExpr(source->body).As<BufferLoadNode>()->indices;
      source = viewed;
    }
    const std::optional<Layout> layout = LayoutAlong(next_->vars, source, indices);
    const bool is_bias = source.dtype() == DataType::Int(32) && last_.dtype() == source.dtype() &&
                         next_.dtype() == source.dtype();
    if (!kind || !layout || (source.dtype() != DataType::Float(32) && !is_bias)) return false;
    for (size_t axis = 0; axis < layout->shape.size(); ++axis) {
      if (layout->shape[axis] != 1 && layout->shape[axis] != next_.shape()[axis]) return false;
    }
    // After a window, libraries have fast code only for a whole tensor, or a value for each
    // channel.
    if (form_.primitive.kind != Primitive::Kind::kMatMul && layout->shape != next_.shape() &&
        source.size() != layout->shape[1])
      return false;
    form_.primitive.operands.push_back(*layout);
    form_.operands.push_back(source);
    if (form_.primitive.is_integer()) form_.primitive.operand_types.push_back(source.dtype());
    return Add({*kind});
  }

  LibraryForm& form_;
  const Tensor& last_;
  const Tensor& next_;
};

}  // namespace

Layout LayoutOf(const Tensor& tensor) { return {tensor.shape(), tensor->order}; }

Tensor WithLibraryForm(Tensor reduction, LibraryForm form) {
  std::vector<DataType> types;
  for (const Tensor& one : Joined(form.operands, {reduction})) {
    if (one.size() == 0) return reduction;
    types.push_back(one.dtype());
  }
  const bool is_integer =
      types == std::vector{DataType::UInt(8), DataType::Int(8), DataType::Int(32)};
  if (reduction->is_constant ||
      (!is_integer && types != std::vector(types.size(), DataType::Float(32))))
    return reduction;
  if (is_integer) form.primitive.operand_types = Part(types, 0, 2);
  form.primitive.result_type = reduction.dtype();
  form.primitive.result = LayoutOf(reduction);
  form.primitive.has_constant_weights =
      form.primitive.has_weights() && form.operands[1]->is_constant;
  reduction->library_form = std::make_shared<LibraryForm>(std::move(form));
  return reduction;
}

Tensor ViewedTensor(const Tensor& tensor) {
  const bool is_view = !tensor->value && tensor->reducer == Reducer::kNone &&
                       tensor->body.As<BufferLoadNode>() != nullptr && tensor->inputs.size() == 1 &&
                       !tensor->inputs[0]->body && tensor->inputs[0].size() == tensor.size();
  return is_view ? tensor->inputs[0] : Tensor();
}

std::optional<LibraryForm> Continued(LibraryForm form, const Tensor& last, const Tensor& next) {
  StepMatcher matcher(form, last, next);
  const auto& activation = next->activation;
  // An integer product goes from int32 to float32, and perhaps on to 8 bits, where it ends.
  const DataType from = last.dtype();
  const DataType to = next.dtype();
  const bool is_rounding = form.primitive.is_integer() && to.bits() == 8 && activation;
  const bool follows =
      to == DataType::Float(32) ? from.bits() == 32 : from == DataType::Int(32) && to == from;
  if (!(follows || (is_rounding && from.is_float())) ||
      !(activation ? matcher.Add(*activation) : matcher.Match(next->body)))
    return std::nullopt;
  form.primitive.result_type = to;
  return form;
}

void AddMatrix(LibraryForm& form, const Tensor& matrix, int64_t rank) {
  Tensor source = ViewedTensor(matrix);
  std::optional<Layout> layout;
  if (source)
    layout = LayoutAlong(matrix->vars, source, matrix->body.As<BufferLoadNode>()->indices);
  if (!layout) {
    source = Stored(matrix);
    layout = LayoutOf(source);
  }
  const int64_t added = rank - matrix.rank();
  for (int64_t& axis : layout->order) axis += added;
  form.primitive.operands.push_back(
      {Joined(Shape(added, 1), layout->shape), Joined(PlainOrder(added), layout->order)});
  form.operands.push_back(source);
}

}  // namespace loopscope::ops
