#include <map>
#include <set>

#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/gpu/accesses.h"
#include "passes/gpu/lower_for_gpu.h"
#include "passes/interval.h"

namespace loopscope::gpu {
namespace {

// A buffer's new form, and the statement that its declaration goes around.
struct Compacted {
  Buffer buffer;
  std::vector<std::optional<LinearForm>> starts;  // Nothing for an axis that keeps its extent.
  Stmt home;
};

class RegionFinder {
 public:
  RegionFinder(Buffer buffer, std::vector<Access> accesses)
      : buffer_(std::move(buffer)), accesses_(std::move(accesses)) {}

  Compacted Find() const {
    const std::vector<Stmt>& path = accesses_[0].path;
    const size_t top = Launch(path[0]).threads.size();
    size_t depth = path.size() - 1;
    for (const Access& access : accesses_)
      depth =
          std::min<size_t>(depth, std::ranges::mismatch(path, access.path).in1 - path.begin() - 1);
    // A value may be carried over any loop that does not choose its place.
    for (size_t outer = top; outer < depth && IsUpdated(); ++outer) {
      const auto* loop = path[outer].As<ForNode>();
      if (path[outer].As<WhileNode>() != nullptr ||
          (loop != nullptr && !IsIndexedBy(loop->loop_var)))
        depth = outer;
    }
    if (std::optional<Compacted> near = At(depth, depth > top)) return *near;
    return At(top, false).value_or(Compacted());
  }

 private:
  bool IsUpdated() const {
    return std::ranges::adjacent_find(accesses_, [](const Access& a, const Access& b) {
             return b.writes && a.statement == b.statement;
           }) != accesses_.end();
  }

  bool IsIndexedBy(const Var& var) const {
    return std::ranges::any_of(accesses_, [&](const Access& access) {
      return std::ranges::any_of(access.indices,
                                 [&](const PrimExpr& index) { return Uses(index, var); });
    });
  }

  // An index as the part that is fixed for one life of the buffer, and the range of the rest.
  std::optional<std::pair<LinearForm, Interval>> Split(const Access& access, size_t axis,
                                                       size_t depth) const {
    IntervalAnalysis known;
    std::set<const VarNode*> varying;
    for (size_t i = 0; i < access.path.size(); ++i) {
      const auto* thread = access.path[i].As<LaunchThreadNode>();
      if (thread != nullptr && thread->thread.starts_with("threadIdx") &&
          buffer_->scope != "local") {
        varying.insert(thread->var.get());
        known.Assume(thread->var, {0, ConstantInt(thread->extent).value_or(1) - 1});
      }
      // A let outside may still hold a thread's index.
      const auto* let = access.path[i].As<LetStmtNode>();
      if (i < depth && (let == nullptr || buffer_->scope == "local")) continue;
      for (const Var& var : BoundVars(access.path[i])) varying.insert(var.get());
      if (const auto* loop = access.path[i].As<ForNode>();
          loop != nullptr && ConstantInt(loop->begin) && ConstantInt(loop->end))
        known.Assume(loop->loop_var,
                     {known.Bound(loop->begin).low, known.Bound(loop->end).high - 1});
    }
    const LinearForm whole(access.indices[axis]);
    LinearForm fixed;
    LinearForm rest;
    rest.constant = whole.constant;
    for (const auto& [part, times] : whole.terms) {
      bool varies = Contains<BufferLoadNode>(part);
      WalkNodes<VarNode>(part,
                         [&](const VarNode& var) { varies = varies || varying.contains(&var); });
      (varies ? rest : fixed).Add(part, times);
    }
    const Interval range = known.Bound(rest.Build());
    constexpr int64_t kFarthest = 1 << 24;
    if (range.low < -kFarthest || range.high > kFarthest) return std::nullopt;
    return std::pair(fixed, range);
  }

  // With `may_refuse`, nothing if it reads before what it writes, which an earlier iteration left
  // there.
  std::optional<Compacted> At(size_t depth, bool may_refuse) const {
    Compacted result{.home = accesses_[0].path[depth]};
    Array<PrimExpr> shape = buffer_->shape;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      std::optional<LinearForm>& start = result.starts.emplace_back();
      Interval hull{INT64_MAX, INT64_MIN};
      int64_t first_written = INT64_MAX;
      for (const Access& access : accesses_) {
        const auto parts = Split(access, axis, depth);
        if (!parts || (start && !start->IsSameAs(parts->first))) {
          if (may_refuse && parts) return std::nullopt;
          start.reset();
          break;
        }
        start = parts->first;
        hull = {std::min(hull.low, parts->second.low), std::max(hull.high, parts->second.high)};
        if (access.writes) first_written = std::min(first_written, parts->second.low);
      }
      if (start && may_refuse && hull.low < first_written) return std::nullopt;
      if (start && hull.high - hull.low + 1 >= ConstantInt(shape[axis]).value_or(INT64_MAX))
        start.reset();
      if (!start) continue;
      start->constant = hull.low;
      shape.Set(axis, IntImm(hull.high - hull.low + 1));
    }
    const auto buffer = MakeBuffer(buffer_->name, shape, buffer_->dtype);
    buffer->scope = buffer_->scope;
    result.buffer = buffer;
    return result;
  }

  Buffer buffer_;
  std::vector<Access> accesses_;  // From their launch down.
};

class Compactor : public AccessRewriter {
 public:
  explicit Compactor(const PrimFunc& kernel) {
    std::map<const VarNode*, std::vector<Access>> by_memory;
    MapLaunches(kernel, [&](const Stmt& launch) {
      for (Access& access : ListAccesses(launch))
        by_memory[access.buffer->data.get()].push_back(std::move(access));
      return launch;
    });
    WalkNodes<DeclBufferNode>(kernel->body, [&](const DeclBufferNode& declaration) {
      const Buffer& buffer = declaration.buffer;
      const std::vector<Access>& accesses = by_memory[buffer->data.get()];
      // One that is seen through a view, or by several launches, stays as it is.
      const auto is_plain = [&](const Access& one) {
        return one.buffer == buffer && one.path[0] == accesses[0].path[0];
      };
      if (!declaration.allocates ||
          (buffer->scope != "local" && !buffer->scope.starts_with("shared")) || accesses.empty() ||
          !std::ranges::all_of(accesses, is_plain))
        return;
      const Compacted& compacted = compacted_[buffer.get()] = RegionFinder(buffer, accesses).Find();
      by_home_[compacted.home.get()].emplace_back(compacted.buffer, declaration.origin);
    });
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* old = stmt.As<DeclBufferNode>();
    Stmt result = old != nullptr && compacted_.contains(old->buffer.get())
                      ? RewriteStmt(old->body)
                      : AccessRewriter::RewriteStmt(stmt);
    for (const auto& [buffer, origin] : by_home_[stmt.get()]) {
      auto declaration = MakeScope<DeclBufferNode>(origin, result);
      declaration->buffer = buffer;
      declaration->allocates = true;
      result = declaration;
    }
    return result;
  }

 private:
  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    const auto found = compacted_.find(element.buffer.get());
    if (found == compacted_.end()) return element;
    for (size_t axis = 0; const std::optional<LinearForm>& start : found->second.starts) {
      LinearForm index(element.indices[axis]);
      if (start) index.Add(start->Build(), -1);
      element.indices.Set(axis++, index.Build());
    }
    return {found->second.buffer, element.indices};
  }

  std::map<const BufferNode*, Compacted> compacted_;
  std::map<const StmtNode*, std::vector<std::pair<Buffer, Origin>>> by_home_;
};

}  // namespace

PrimFunc CompactBuffers(const PrimFunc& kernel) {
  return Compactor(kernel).RewriteFunction(kernel);
}

}  // namespace loopscope::gpu
