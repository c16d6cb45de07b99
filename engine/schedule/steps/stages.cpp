// The steps that move the computation of a buffer into its consumer: compute_at and compute_inline.

#include "ir/make_expr.h"
#include "ir/substitute.h"
#include "schedule/blocks.h"
#include "schedule/box.h"
#include "schedule/guards.h"
#include "schedule/legality.h"
#include "schedule/scratch.h"
#include "schedule/steps/steps.h"

namespace loopscope::schedule {
namespace {

// A nest that computes each element of a buffer by itself, and the later reads of that buffer. Such
// a nest can compute any part of the buffer at any later time, while its inputs stay as they are.
class Producer {
 public:
  Producer(Draft& draft, Buffer produced) : buffer(std::move(produced)) {
    if (!FindAllocation(draft.kernel, buffer))
      throw InputError("{} is an argument, so all of it must be computed", buffer->name);
    OpenUsers(draft);
    std::vector<arith::Access> all = AccessesOf(buffer, arith::ListAccesses(draft.kernel->body));
    const size_t depth = all.empty() ? 0 : arith::CommonDepth(all);
    const auto* sequence = depth > 0 ? all[0].path[depth - 1].As<SeqStmtNode>() : nullptr;
    if (sequence == nullptr)
      throw InputError("{} is not computed by one nest and then read by another", buffer->name);
    nest = all[0].path[depth];
    for (arith::Access& access : all)
      (access.path[depth] == nest ? own_ : reads).push_back(std::move(access));
    for (const arith::Access& access : reads) {
      if (access.writes)
        throw InputError("{} and {} are in different nests", Describe(own_[0]), Describe(access));
    }
    FindAxes(depth);
    RequireSelfContained(depth);
    const auto last = std::ranges::find(sequence->stmts, reads.back().path[depth]);
    Array<Stmt> span{nest};
    for (auto at = std::ranges::find(sequence->stmts, nest); at != last;) {
      span.push_back(*++at);
      RequireUnchanged(nest, span.back());
    }
    draft.NoteReordering(Sequence(span));
    draft.has_fixed_sizes = true;
  }

  Buffer buffer;
  Stmt nest;
  /// For each axis of the buffer, the loop whose variable is its index. Null if that is a constant.
  std::vector<const ForNode*> axes;
  std::vector<arith::Access> reads;

 private:
  void OpenUsers(Draft& draft) const {
    std::vector<Var> loops;
    for (const arith::Access& access : arith::ListAccesses(draft.kernel->body)) {
      if (access.buffer->data != buffer->data) continue;
      const auto loop = std::ranges::find_if(
          access.path, [](const Stmt& stmt) { return stmt.As<ForNode>() != nullptr; });
      if (loop == access.path.end()) throw InputError("{} is in no loop", Describe(access));
      loops.push_back(loop->As<ForNode>()->loop_var);
    }
    for (const Var& loop : loops) OpenBlocks(draft, loop);
  }

  void FindAxes(size_t depth) {
    for (const arith::Access& access : own_) {
      if (!SameIndices(access.indices, own_[0].indices))
        throw InputError("{} and {} are of different elements", Describe(own_[0]),
                         Describe(access));
    }
    for (const PrimExpr& index : own_[0].indices) {
      const ForNode* axis = nullptr;
      for (const Stmt& stmt : std::span(own_[0].path).subspan(depth)) {
        const auto* loop = stmt.As<ForNode>();
        if (loop != nullptr && loop->loop_var == index && IsConstant(loop->begin, 0) &&
            loop->step == 1 && std::ranges::count(axes, loop) == 0)
          axis = loop;
      }
      if (axis == nullptr && !ConstantInt(index))
        throw InputError(
            "each index in {} must be the variable of a loop from 0; move a producer "
            "before you split it",
            Describe(own_[0]));
      if (axis != nullptr) RequireFixedRange(*axis);
      axes.push_back(axis);
    }
  }

  // With a range that changes, some elements could be left over from an earlier pass.
  void RequireFixedRange(const ForNode& axis) const {
    RequireCountable(axis);
    bool changes = !CanSpeculate(axis.end);
    for (const Stmt& stmt : own_[0].path) {
      for (const Var& var : BoundVars(stmt)) changes = changes || Uses(axis.end, var);
    }
    if (changes) throw InputError("the range of {} is not fixed", axis.loop_var->name);
  }

  // Nothing may pass from one element's computation to the next, or to the rest of the kernel.
  void RequireSelfContained(size_t depth) const {
    for (const arith::Access& access : arith::ListAccesses(nest)) {
      if (!access.writes || access.buffer == buffer) continue;
      const auto allocation = std::ranges::find_if(access.path, [&](const Stmt& stmt) {
        return std::ranges::count(BoundVars(stmt), access.buffer->data) > 0;
      });
      const auto is_around = [&](const ForNode* axis) {
        return axis == nullptr || std::count(access.path.begin(), allocation, Stmt(axis)) > 0;
      };
      if (allocation == access.path.end() || !std::ranges::all_of(axes, is_around))
        throw InputError("{} would move along with {}", Describe(access), Describe(own_.back()));
    }
    if (own_[0].path.size() == depth + 1) throw InputError("{} is in no loop", Describe(own_[0]));
  }

  std::vector<arith::Access> own_;
};

// Limits a producer's loops to a box, for a place inside other loops.
class Narrower : public Substituter {
 public:
  Narrower(const Draft& draft, const Producer& producer, const Box& box, const arith::Context& home)
      : draft_(draft), producer_(producer), box_(box), bounds_(BoundsAt(home)) {
    for (const Stmt& stmt : home.path) {
      for (const Var& var : BoundVars(stmt)) taken_.insert(var->name);
    }
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* loop = stmt.As<ForNode>();
    if (loop == nullptr) return Substituter::RewriteStmt(stmt);
    auto moved = make_object<ForNode>(*loop);
    if (const std::string& name = loop->loop_var->name; taken_.contains(name))
      moved->loop_var =
          MakeVar(draft_.FreshName(name + "_" + producer_.buffer->name), loop->loop_var->dtype);
    if (moved->kind == ForKind::kParallel) moved->kind = ForKind::kSerial;
    moved->begin = RewriteExpr(loop->begin);
    moved->end = RewriteExpr(loop->end);
    const PrimExpr limit = moved->end;
    PrimExpr value = moved->loop_var;
    const auto place = std::ranges::find(producer_.axes, loop);
    const bool is_axis = place != producer_.axes.end();
    if (is_axis) {
      const Box::Axis& axis = box_.all_axes()[place - producer_.axes.begin()];
      const PrimExpr start = Cast(value->dtype, axis.start);
      moved->end = Cast(value->dtype, axis.extent);
      if (!IsConstant(start, 0)) value = start + value;
      if (IsConstant(moved->end, 1)) value = start;
    }
    Set(loop->loop_var, value);
    moved->body = bounds_.InScope([&] {
      bounds_.Enter(moved);
      const Stmt body = RewriteStmt(loop->body);
      return is_axis ? GuardedInRange(value, limit, bounds_, body) : body;
    });
    return is_axis && IsConstant(moved->end, 1) ? moved->body : Stmt(moved);
  }

 private:
  const Draft& draft_;
  const Producer& producer_;
  const Box& box_;
  arith::Bounds bounds_;
  std::set<std::string> taken_;
};

class Inliner : public Rewriter {
 public:
  Inliner(const Producer& producer, PrimExpr value)
      : producer_(producer), value_(std::move(value)) {}

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    PrimExpr rewritten = Rewriter::RewriteExpr(expr);
    const auto* load = rewritten.As<BufferLoadNode>();
    if (load == nullptr || load->buffer != producer_.buffer) return rewritten;
    Substituter indices;
    for (size_t axis = 0; axis < producer_.axes.size(); ++axis) {
      if (const ForNode* loop = producer_.axes[axis])
        indices.Set(loop->loop_var, Cast(loop->loop_var->dtype, load->indices[axis]));
    }
    return indices.RewriteExpr(value_);
  }

 private:
  const Producer& producer_;
  PrimExpr value_;
};

}  // namespace

void ComputeAt(Draft& draft, const Buffer& buffer, const Var& loop) {
  const Producer producer(draft, buffer);
  const LoopSite site = draft.Find(loop);
  RequireCountable(*site.loop);
  const size_t depth = site.around.path.size();
  for (const arith::Access& read : producer.reads) {
    if (read.path.size() <= depth + 1 || read.path[depth] != site.loop)
      throw InputError("{} is not inside the loop {}", Describe(read), loop->name);
  }
  const Box box(producer.reads, depth + 1);
  const Stmt part = Narrower(draft, producer, box, site.Inside()).RewriteStmt(producer.nest);
  draft.Replace(producer.nest, Sequence({}));
  draft.Replace(site.loop, LoopAround(*site.loop, Sequence({part, site.loop->body})));
  if (!Privatise(draft, buffer, loop))
    throw InputError(
        "it cannot be proved that each iteration of {} would compute, from the start, "
        "every element that {} needs",
        loop->name, Describe(producer.reads[0]));
}

void ComputeInline(Draft& draft, const Buffer& buffer) {
  const Producer producer(draft, buffer);
  Stmt body = producer.nest;
  for (const ForNode* loop = nullptr; (loop = body.As<ForNode>()) != nullptr; body = loop->body) {
    if (std::ranges::count(producer.axes, loop) == 0)
      throw InputError("the loop {} is no axis of {}, as in a reduction; use compute_at",
                       loop->loop_var->name, buffer->name);
  }
  const auto* store = body.As<BufferStoreNode>();
  if (store == nullptr)
    throw InputError("{} is not computed by one statement; use compute_at", buffer->name);
  RequireUnchanged(store->value, body);
  if (buffer->dtype.is_float() && buffer->dtype.bits() < 32)
    draft.caveats.insert(Caveat::kPrecision);
  draft.Replace(producer.nest, Sequence({}));
  draft.kernel = Inliner(producer, store->value).RewriteFunction(draft.kernel);
  RemoveAllocation(draft, buffer);
}

}  // namespace loopscope::schedule
