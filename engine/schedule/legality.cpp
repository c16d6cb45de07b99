#include "schedule/legality.h"

#include <fmt/ranges.h>

#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "ir/visit.h"
#include "support/text.h"

namespace loopscope::schedule {
namespace {

// Indices that are loaded count as the same if their text is, since they are of one statement.
bool SameIndex(const PrimExpr& a, const PrimExpr& b) {
  if (Contains<BufferLoadNode>(a)) return BriefText(a) == BriefText(b);
  return SameInteger(a, b) || ConstantDifference(a, b) == 0;
}

bool IsTarget(const BufferLoadNode& load, const BufferStoreNode& store) {
  return load.buffer == store.buffer && SameIndices(load.indices, store.indices);
}

// Whether the stored element is an operand of `value`, a tree of `op`.
bool IsOperandOf(const BufferStoreNode& store, const PrimExpr& value, BinaryOp op) {
  if (const auto* load = value.As<BufferLoadNode>()) return IsTarget(*load, store);
  const auto* binary = value.As<BinaryNode>();
  if (binary == nullptr) return false;
  if (op == BinaryOp::kAdd && binary->op == BinaryOp::kSub)
    return IsOperandOf(store, binary->a, op);
  return binary->op == op &&
         (IsOperandOf(store, binary->a, op) || IsOperandOf(store, binary->b, op));
}

bool IsMarked(const ForNode& loop) {
  return loop.kind == ForKind::kParallel || loop.kind == ForKind::kVectorized;
}

std::optional<arith::Access> FindWriteOf(const Buffer& buffer, const Stmt& stmt) {
  for (arith::Access& access : arith::ListAccesses(stmt)) {
    if (access.writes && access.buffer->data == buffer->data) return std::move(access);
  }
  return std::nullopt;
}

}  // namespace

bool SameIndices(const Array<PrimExpr>& a, const Array<PrimExpr>& b) {
  return std::ranges::equal(a, b, SameIndex);
}

std::optional<BinaryOp> AccumulatingOp(const BufferStoreNode& store) {
  using enum BinaryOp;
  int targets = 0;
  WalkNodes<BufferLoadNode>(
      store.value, [&](const BufferLoadNode& load) { targets += IsTarget(load, store) ? 1 : 0; });
  if (targets != 1 || store.value.As<BinaryNode>() == nullptr) return std::nullopt;
  for (const BinaryOp op : {kAdd, kMul, kMin, kMax, kBitAnd, kBitOr, kBitXor}) {
    if (IsOperandOf(store, store.value, op)) return op;
  }
  return std::nullopt;
}

std::optional<BinaryOp> AccumulatingOp(const arith::Access& access) {
  const auto* store = access.path.back().As<BufferStoreNode>();
  if (store == nullptr || access.as_written.buffer != store->buffer ||
      !SameIndices(access.as_written.indices, store->indices))
    return std::nullopt;
  return AccumulatingOp(*store);
}

bool Commute(const arith::Access& a, const arith::Access& b) {
  const std::optional<BinaryOp> op = AccumulatingOp(a);
  return op && op == AccumulatingOp(b) && a.buffer == b.buffer;
}

void NoteRegrouping(Draft& draft, const arith::Access& accumulation) {
  if (!accumulation.buffer->dtype.is_float()) return;
  const std::optional<BinaryOp> op = AccumulatingOp(accumulation);
  draft.caveats.insert(op == BinaryOp::kAdd || op == BinaryOp::kMul ? Caveat::kRounding
                                                                    : Caveat::kNaN);
}

std::string TextOf(const arith::Element& element) {
  constexpr size_t kLongest = 72;
  return ElideMiddle(BriefText(BufferLoad(element.buffer, element.indices)), kLongest,
                     kLongest / 2);
}

std::string Describe(const arith::Access& access) {
  return fmt::format("the {} of {} on line {}", access.writes ? "write" : "read",
                     TextOf(access.as_written), access.statement()->origin.position.line);
}

std::string Describe(const arith::Dependence& dependence, const Var& loop) {
  if (!dependence.example) {
    return fmt::format("{} and {} may touch the same element in different iterations of {}",
                       Describe(dependence.source), Describe(dependence.sink), loop->name);
  }
  const arith::Dependence::Example& example = *dependence.example;
  return fmt::format(
      "{1}, at {0} = {2}, must come before {3}, at {0} = {4}, since both touch {5}[{6}]",
      loop->name, Describe(dependence.source), example.source_iteration, Describe(dependence.sink),
      example.sink_iteration, dependence.source.buffer->name, fmt::join(example.element, ", "));
}

std::optional<arith::Dependence> FindObstacle(const LoopSite& site, ForKind kind,
                                              const arith::PairFilter& is_wanted) {
  if (kind != ForKind::kParallel && kind != ForKind::kVectorized) return std::nullopt;
  return arith::FindDependence(
      *site.loop, site.around,
      kind == ForKind::kParallel ? arith::Direction::kAny : arith::Direction::kBackward, is_wanted);
}

void RequireKindsHold(const Draft& before, const Draft& after) {
  const std::vector<LoopSite> old_loops = before.Loops();
  // A block's buffer can seem to be shared, though lowering gives each iteration its own.
  const auto was_shared = [&](const Buffer& buffer, ForKind kind) {
    return std::ranges::any_of(old_loops, [&](const LoopSite& site) {
      return site.loop->kind == kind &&
             FindObstacle(site, kind, [&](const arith::Access& source, const arith::Access&) {
               return source.buffer->data == buffer->data;
             });
    });
  };
  for (const LoopSite& site : after.Loops()) {
    if (!IsMarked(*site.loop)) continue;
    const auto old = std::ranges::find(old_loops, site.loop, &LoopSite::loop);
    if (old != old_loops.end() && old->around.path.size() == site.around.path.size()) continue;
    std::set<const VarNode*> excused;
    while (const auto found = FindObstacle(site, site.loop->kind, [&](auto& source, auto&) {
             return !excused.contains(source.buffer->data.get());
           })) {
      if (!was_shared(found->source.buffer, site.loop->kind)) {
        throw InputError("the loop {} could then no longer be {}: {}", site.loop->loop_var->name,
                         ToString(site.loop->kind), Describe(*found, site.loop->loop_var));
      }
      excused.insert(found->source.buffer->data.get());
    }
  }
}

void RequireCountable(const ForNode& loop) {
  const std::string& name = loop.loop_var->name;
  if (loop.kind == ForKind::kThreadBinding)
    throw InputError("{} is bound to a GPU's threads", name);
  if (HasJump(loop.body)) throw InputError("{} has a break, a continue or a return in it", name);
  if (Contains<WhileNode>(loop.body)) throw InputError("{} has a while loop in it", name);
  RequireUnchanged(loop.begin, loop.body);
  RequireUnchanged(loop.end, loop.body);
}

void RequireUnchanged(const ObjectRef& value, const Stmt& stmt) {
  WalkNodes<BufferLoadNode>(value, [&](const BufferLoadNode& load) {
    if (const std::optional<arith::Access> write = FindWriteOf(load.buffer, stmt)) {
      throw InputError("the read of {} on line {} would then follow {}", BriefText(PrimExpr(&load)),
                       load.position.line, Describe(*write));
    }
  });
}

bool IsChangedBy(const PrimExpr& value, const Stmt& stmt) {
  bool is_changed = false;
  WalkNodes<BufferLoadNode>(value, [&](const BufferLoadNode& load) {
    is_changed = is_changed || FindWriteOf(load.buffer, stmt);
  });
  return is_changed;
}

}  // namespace loopscope::schedule
