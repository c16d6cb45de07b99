#include "arith/accesses.h"

#include <algorithm>

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::arith {
namespace {

// The guards that `node` puts on its child with this number. Shared nodes make the child itself
// ambiguous in an expression.
void AddGuards(const ObjectRef& node, const ObjectRef& child, size_t number,
               std::vector<Guard>& guards) {
  if (const auto* branch = node.As<IfThenElseNode>(); branch != nullptr && number > 0)
    guards.push_back({branch->condition, number == 1});
  if (const auto* call = node.As<CallNode>();
      call != nullptr && IsConditional(call->op) && number > 0)
    guards.push_back({call->args[0], number == 1});
  if (const auto* binary = node.As<BinaryNode>();
      binary != nullptr && IsLogical(binary->op) && number > 0)
    guards.push_back({binary->a, binary->op == BinaryOp::kAnd});
  const auto* block = node.As<BlockNode>();
  if (block == nullptr || child.As<StmtNode>() == nullptr) return;
  if (block->predicate) guards.push_back({block->predicate});
  for (const BlockAxis& axis : block->axes) {
    if (child == block->init && axis->kind == AxisKind::kReduce)
      guards.push_back({Binary(BinaryOp::kEq, axis->var, axis->domain->begin)});
  }
}

void AddAccesses(const ObjectRef& node, Context& context, std::vector<Access>& accesses) {
  const auto add = [&](const Element& element, bool writes) {
    accesses.push_back({ThroughWindows(element), context, element, writes});
    if (writes) accesses.back().path.push_back(Downcast<Stmt>(node));
  };
  if (const auto* load = node.As<BufferLoadNode>()) add({load->buffer, load->indices}, false);
  context.ForEachChild(node,
                       [&](const ObjectRef& child) { AddAccesses(child, context, accesses); });
  if (const auto* store = node.As<BufferStoreNode>()) add({store->buffer, store->indices}, true);
}

}  // namespace

Element ThroughWindow(const Element& element) {
  const BufferRegionNode& source = *element.buffer->source;
  // A window with fewer dimensions stands on the last ones of its source.
  const size_t fixed = source.ranges.size() - element.indices.size();
  Element result{source.buffer, {}};
  for (size_t axis = 0; axis < source.ranges.size(); ++axis) {
    const PrimExpr begin = source.ranges[axis]->begin;
    result.indices.push_back(axis < fixed ? begin : begin + element.indices[axis - fixed]);
  }
  return result;
}

Element ThroughWindows(Element element) {
  while (element.buffer->source) element = ThroughWindow(element);
  return element;
}

PrimExpr FlatIndex(const Element& element) {
  const auto wide = [](const PrimExpr& value) {
    return Cast(DataType::Int(64).WithLanes(value->dtype.lanes()), value);
  };
  const BufferNode& buffer = *element.buffer;
  PrimExpr index;
  for (size_t axis = 0; axis < element.indices.size(); ++axis) {
    PrimExpr term = wide(element.indices[axis]);
    if (!buffer.strides.empty()) {
      term = term * wide(buffer.strides[axis]);
    } else if (index) {
      index = index * wide(buffer.shape[axis]);
    }
    index = index ? index + term : term;
  }
  if (!index) index = wide(IntImm(0));
  return buffer.elem_offset ? index + wide(buffer.elem_offset) : index;
}

void Context::ForEachChild(const ObjectRef& node,
                           const std::function<void(const ObjectRef&)>& visit) {
  const bool is_statement = node.As<StmtNode>() != nullptr;
  if (is_statement) path.push_back(UncheckedDowncast<Stmt>(node));
  const size_t outer = guards.size();
  size_t number = 0;
  loopscope::ForEachChild(node, [&](const ObjectRef& child) {
    AddGuards(node, child, number++, guards);
    visit(child);
    guards.resize(outer);
  });
  if (is_statement) path.pop_back();
}

std::vector<Access> ListAccesses(const Stmt& stmt, Context around) {
  std::vector<Access> accesses;
  AddAccesses(stmt, around, accesses);
  return accesses;
}

size_t CommonDepth(std::span<const Access> accesses) {
  const std::vector<Stmt>& first = accesses.front().path;
  size_t depth = first.size();
  for (const Access& access : accesses)
    depth = std::min<size_t>(depth, std::ranges::mismatch(first, access.path).in1 - first.begin());
  return depth;
}

void WalkLoops(const Stmt& root, const std::function<void(const ForNode&, const Context&)>& visit) {
  Context context;
  const std::function<void(const ObjectRef&)> walk = [&](const ObjectRef& node) {
    if (const auto* loop = node.As<ForNode>()) visit(*loop, context);
    if (node.As<StmtNode>() != nullptr) context.ForEachChild(node, walk);
  };
  walk(root);
}

}  // namespace loopscope::arith
