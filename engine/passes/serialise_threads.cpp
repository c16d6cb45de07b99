#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class ThreadSerialiser : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    Stmt rewritten = Rewriter::RewriteStmt(stmt);
    if (const auto* launch = rewritten.As<LaunchThreadNode>()) {
      auto loop = MakeScope<ForNode>(launch->origin, launch->body);
      loop->loop_var = launch->var;
      loop->begin = IntImm(0, launch->var->dtype);
      loop->end = launch->extent;
      return loop;
    }
    const auto* bound = rewritten.As<ForNode>();
    if (bound == nullptr || bound->kind != ForKind::kThreadBinding) return rewritten;
    auto loop = make_object<ForNode>(*bound);
    loop->kind = ForKind::kSerial;
    loop->thread.clear();
    return loop;
  }
};

}  // namespace

PrimFunc SerialiseThreads(const PrimFunc& kernel) {
  return ThreadSerialiser().RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
