#include "passes/gpu/lower_for_gpu.h"

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline passes::gpu {
namespace {

class LaunchMapper : public Rewriter {
 public:
  explicit LaunchMapper(const std::function<Stmt(const Stmt&)>& rewrite) : rewrite_(rewrite) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    const auto* block = stmt.As<BlockNode>();
    const bool only_declares =
        stmt.As<SeqStmtNode>() != nullptr || stmt.As<DeclBufferNode>() != nullptr ||
        stmt.As<AllocateNode>() != nullptr || stmt.As<AllocateConstNode>() != nullptr ||
        stmt.As<AttrStmtNode>() != nullptr ||
        (block != nullptr && block->axes.empty() && !block->predicate && !block->init);
    return only_declares ? Rewriter::RewriteStmt(stmt) : rewrite_(stmt);
  }

 private:
  const std::function<Stmt(const Stmt&)>& rewrite_;
};

}  // namespace

Launch::Launch(Stmt stmt) : body(std::move(stmt)) {
  for (; body.As<LaunchThreadNode>() != nullptr; body = threads.back()->body)
    threads.emplace_back(body.As<LaunchThreadNode>());
}

Stmt Launch::Build() const {
  Stmt nest = body;
  for (size_t i = threads.size(); i-- > 0;) {
    auto thread = make_object<LaunchThreadNode>(*threads[i]);
    thread->body = nest;
    nest = thread;
  }
  return nest;
}

std::vector<Var> Launch::BlockThreads() const {
  std::vector<Var> vars;
  for (const Ref<LaunchThreadNode>& thread : threads) {
    if (thread->thread.starts_with("threadIdx") && !IsConstant(thread->extent, 1))
      vars.push_back(thread->var);
  }
  return vars;
}

Ref<LaunchThreadNode> MakeThread(const std::string& tag, const PrimExpr& extent,
                                 const Origin& origin) {
  auto thread = MakeScope<LaunchThreadNode>(origin, nullptr);
  thread->var = MakeVar({tag.front(), tag.back()}, DataType::Int(32));
  thread->thread = tag;
  thread->extent = extent;
  return thread;
}

PrimFunc MapLaunches(const PrimFunc& kernel, const std::function<Stmt(const Stmt&)>& rewrite) {
  return LaunchMapper(rewrite).RewriteFunction(kernel);
}

std::vector<LoweringStep> LoweringSteps(const PrimFunc& kernel, Checks checks) {
  Lowering lowering(kernel);
  lowering.Run("Scalarise vectors", ScalariseVectors);
  lowering.Run("Inline indices", InlineIndices);
  lowering.Run("Unify threads", UnifyThreads);
  lowering.Run("Reduce across threads", ReduceAcrossThreads);
  lowering.Run("Lower blocks", LowerBlocks);
  lowering.Run("Inline axes", InlineIndices);
  lowering.Run("Bind default threads", BindDefaultThreads);
  lowering.Run("Compact buffers", CompactBuffers);
  lowering.Run("Insert barriers", InsertBarriers);
  if (checks == Checks::kOn) lowering.Run("Check indices", InsertChecks);
  lowering.Run("Flatten buffers", FlattenBuffers);
  if (checks == Checks::kOn) lowering.Run("Check flat indices", InsertChecks);
  if (checks == Checks::kOff) lowering.Run("Simplify flat indices", SimplifyIndices);
  return std::move(lowering.steps);
}

}  // namespace loopscope::inline passes::gpu
