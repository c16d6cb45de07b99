#include <unordered_map>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

PrimExpr Wide(const PrimExpr& value) { return Cast(DataType::Int(64), value); }

PrimExpr Product(const Array<PrimExpr>& factors) {
  PrimExpr product;
  for (const PrimExpr& factor : factors) product = product ? product * Wide(factor) : Wide(factor);
  return product ? product : Wide(IntImm(1));
}

// The lanes of an index as a first one and a constant stride, if they are so.
std::optional<std::pair<PrimExpr, int64_t>> FirstAndStride(const PrimExpr& index) {
  if (index->dtype.lanes() == 1) return std::pair(Wide(index), 0);
  if (!arith::IsIndexType(index->dtype.element())) return std::nullopt;
  if (const auto* cast = index.As<CastNode>()) return FirstAndStride(cast->value);
  if (const auto* call = index.As<CallNode>()) {
    if (call->op == Intrinsic::kBroadcast) return FirstAndStride(call->args[0]);
    const auto stride = call->op == Intrinsic::kRamp ? ConstantInt(call->args[1]) : std::nullopt;
    if (stride) return std::pair(Wide(call->args[0]), *stride);
  }
  const auto* sum = index.As<BinaryNode>();
  if (sum == nullptr || sum->op != BinaryOp::kAdd) return std::nullopt;
  const auto a = FirstAndStride(sum->a);
  const auto b = FirstAndStride(sum->b);
  if (!a || !b) return std::nullopt;
  return std::pair(a->first + b->first, a->second + b->second);
}

class Flattener : public AccessRewriter {
 public:
  explicit Flattener(const PrimFunc& kernel) {
    for (const Param& param : kernel->params) {
      if (param->buffer)
        NoteStorage(param->buffer->data, param->buffer->shape, param->buffer->dtype);
    }
  }

  Stmt RewriteStmt(const Stmt& stmt) override {
    if (const auto* declaration = stmt.As<DeclBufferNode>()) {
      if (!declaration->allocates) return RewriteStmt(declaration->body);
      auto allocation = MakeScope<AllocateNode>(declaration->origin, declaration->body);
      allocation->buffer_var = declaration->buffer->data;
      allocation->dtype = declaration->buffer->dtype;
      allocation->extents = StorageExtents(declaration->buffer);
      allocation->scope = declaration->buffer->scope;
      return RewriteStmt(allocation);
    }
    if (const auto* allocation = stmt.As<AllocateNode>()) {
      NoteStorage(allocation->buffer_var, allocation->extents, allocation->dtype);
    } else if (const auto* constant = stmt.As<AllocateConstNode>()) {
      NoteStorage(constant->buffer_var, {IntImm(constant->data->size())}, constant->dtype);
    }
    return AccessRewriter::RewriteStmt(stmt);
  }

 private:
  struct Storage {
    PrimExpr elements;
    int element_bytes;
  };

  void NoteStorage(const Var& data, const Array<PrimExpr>& extents, DataType dtype) {
    storage_[data.get()] = {Product(extents), dtype.bytes()};
  }

  Buffer FlatBuffer(const Buffer& buffer) {
    Buffer& flat = flat_[buffer.get()];
    if (flat) return flat;
    auto [elements, bytes] = storage_.at(buffer->data.get());
    if (bytes != buffer->dtype.bytes()) {
      elements =
          Binary(BinaryOp::kFloorDiv, elements * IntImm(bytes), IntImm(buffer->dtype.bytes()));
    }
    auto whole = MakeBuffer(buffer->name, {elements}, buffer->dtype);
    whole->data = buffer->data;
    whole->hints.Set(kSpansStorage, BoolImm(true));
    return flat = whole;
  }

  Element RewriteAccess(Element element, SourcePosition /*position*/) override {
    // The layout of a buffer may itself have loads in it.
    PrimExpr index = arith::FlatIndex({RewriteBuffer(element.buffer), element.indices});
    if (const int lanes = index->dtype.lanes(); lanes > 1) {
      if (const auto ramp = FirstAndStride(index))
        index = Call(Intrinsic::kRamp, {ramp->first, IntImm(ramp->second), IntImm(lanes)});
    }
    return {FlatBuffer(element.buffer), {index}};
  }

  std::unordered_map<const VarNode*, Storage> storage_;
  std::unordered_map<const BufferNode*, Buffer> flat_;
};

}  // namespace

PrimFunc FlattenBuffers(const PrimFunc& kernel) {
  return Flattener(kernel).RewriteFunction(kernel);
}

}  // namespace loopscope::inline passes
