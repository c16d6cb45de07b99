#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class PragmaUnroller : public Rewriter {
 public:
  Stmt RewriteStmt(const Stmt& stmt) override {
    if (stmt.As<BufferStoreNode>() != nullptr) ++stores_;
    const auto* loop = stmt.As<ForNode>();
    const auto* attribute = stmt.As<AttrStmtNode>();
    ObjectRef pragma = loop != nullptr ? loop->annotations.Get(kUnrollPragma) : nullptr;
    if (attribute != nullptr && attribute->key == kUnrollPragma) pragma = attribute->value;
    const int64_t outer_limit = limit_;
    if (const auto* limit = pragma.As<IntImmNode>()) limit_ = std::min(limit->value, kNever - 1);
    Stmt rewritten = loop != nullptr ? RewriteLoop(stmt) : Rewriter::RewriteStmt(stmt);
    limit_ = outer_limit;
    return rewritten;
  }

 private:
  // More stores than any limit allows, which is what a loop that stays a loop counts as.
  static constexpr int64_t kNever = 1 << 16;

  Stmt RewriteLoop(const Stmt& stmt) {
    const int64_t before = std::exchange(stores_, 0);
    auto loop = make_object<ForNode>(*Rewriter::RewriteStmt(stmt).As<ForNode>());
    const int64_t trips = std::clamp<int64_t>(
        (ConstantDifference(loop->end, loop->begin).value_or(kNever * loop->step) + loop->step -
         1) /
            loop->step,
        1, kNever);
    const int64_t stores =
        std::min(stores_, kNever) * (loop->kind == ForKind::kVectorized ? 1 : trips);
    if (loop->kind == ForKind::kSerial && stores > 0 && stores <= limit_)
      loop->kind = ForKind::kUnrolled;
    stores_ =
        before +
        (loop->kind == ForKind::kUnrolled || loop->kind == ForKind::kVectorized ? stores : kNever);
    return loop;
  }

  int64_t limit_ = 0;
  int64_t stores_ = 0;  // In the loop at hand, once what is inside it is unrolled.
};

}  // namespace

PrimFunc ApplyUnrollPragmas(const PrimFunc& kernel) {
  return PragmaUnroller().RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
