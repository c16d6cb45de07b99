#include <unordered_map>

#include "ir/make_expr.h"
#include "passes/access_rewriter.h"
#include "passes/lower.h"

namespace loopscope {
namespace {

PrimExpr Wide(const PrimExpr& value) { return Cast(DataType::Int(64), value); }

PrimExpr Product(const Array<PrimExpr>& factors) {
  PrimExpr product;
  for (const PrimExpr& factor : factors) product = product ? product * Wide(factor) : Wide(factor);
  return product ? product : Wide(IntImm(1));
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
    while (element.buffer->source) element = ThroughWindow(element);
    const BufferNode& buffer = *element.buffer;
    PrimExpr index;
    for (size_t axis = 0; axis < element.indices.size(); ++axis) {
      PrimExpr term = Wide(element.indices[axis]);
      if (!buffer.strides.empty()) {
        term = term * Wide(RewriteExpr(buffer.strides[axis]));
      } else if (index) {
        index = index * Wide(RewriteExpr(buffer.shape[axis]));
      }
      index = index ? index + term : term;
    }
    if (!index) index = Wide(IntImm(0));
    if (buffer.elem_offset) index = index + Wide(RewriteExpr(buffer.elem_offset));
    return {FlatBuffer(element.buffer), {index}};
  }

  std::unordered_map<const VarNode*, Storage> storage_;
  std::unordered_map<const BufferNode*, Buffer> flat_;
};

}  // namespace

PrimFunc FlattenBuffers(const PrimFunc& kernel) {
  return Flattener(kernel).RewriteFunction(kernel);
}

}  // namespace loopscope
