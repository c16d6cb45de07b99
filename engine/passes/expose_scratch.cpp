#include "passes/expose_scratch.h"

#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

class ScratchExposer : public Rewriter {
 public:
  explicit ScratchExposer(const SizeBindings& sizes) : sizes_(sizes) {}

  Stmt RewriteStmt(const Stmt& stmt) override {
    // What a loop allocates has other contents in each iteration.
    if (stmt.As<ForNode>() != nullptr || stmt.As<WhileNode>() != nullptr) return stmt;
    const auto* declaration = stmt.As<DeclBufferNode>();
    if (declaration == nullptr || !declaration->allocates || !CanBePassed(declaration->buffer))
      return Rewriter::RewriteStmt(stmt);
    exposed.push_back(declaration->buffer);
    return RewriteStmt(declaration->body);
  }

  std::vector<Buffer> exposed;

 private:
  bool CanBePassed(const Buffer& buffer) const {
    bool is_known = buffer->strides.empty() && !buffer->elem_offset && buffer->dtype.lanes() == 1;
    for (const PrimExpr& extent : buffer->shape) {
      Walk(extent, [&](const ObjectRef& node) {
        const auto* var = node.As<VarNode>();
        if (var != nullptr ? !sizes_.contains(var)
                           : node.As<BinaryNode>() == nullptr && node.As<IntImmNode>() == nullptr)
          is_known = false;
      });
    }
    return is_known;
  }

  const SizeBindings& sizes_;
};

}  // namespace

PrimFunc ExposeScratch(const PrimFunc& kernel, const SizeBindings& sizes) {
  ScratchExposer exposer(sizes);
  auto result = make_object<PrimFuncNode>(
      *exposer.RewriteFunction(SerialiseScratchLoops(LowerBlocks(ScalariseVectors(kernel)))));
  for (const Buffer& buffer : exposer.exposed) {
    auto param = make_object<ParamNode>();
    param->var = make_object<VarNode>(*buffer->data);
    param->buffer = buffer;
    result->params.push_back(param);
  }
  return result;
}

}  // namespace loopscope::inline passes
