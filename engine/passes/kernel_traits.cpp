#include "passes/kernel_traits.h"

#include <algorithm>
#include <unordered_set>

#include "arith/affine_form.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline passes {
namespace {

bool PermutesAxes(const BufferStoreNode& store) {
  const auto* load = store.value.As<BufferLoadNode>();
  return load != nullptr &&
         std::ranges::is_permutation(store.indices->items, load->indices->items) &&
         !std::ranges::equal(store.indices, load->indices);
}

std::optional<int64_t> IndexLimit(const Stmt& body) {
  std::unordered_set<const Object*> loaded;  // Variables that hold data.
  const auto is_data = [&](const PrimExpr& expr) {
    bool found = false;
    Walk(expr, [&](const ObjectRef& node) {
      found = found || node.As<BufferLoadNode>() != nullptr || loaded.contains(node.get());
    });
    return found;
  };
  std::optional<int64_t> limit;
  const auto note = [&](const Buffer& buffer, const Array<PrimExpr>& indices) {
    for (size_t axis = 0; axis < indices.size(); ++axis) {
      const arith::AffineForm index(indices[axis]);
      // In a flattened table, the loaded value counts rows.
      for (const auto& [atom, row] : index.terms) {
        const int64_t rows =
            ConstantInt(buffer->shape[axis]).value_or(1) / std::max<int64_t>(row, 1);
        if (is_data(atom)) limit = std::min(limit.value_or(INT64_MAX), std::max<int64_t>(rows, 1));
      }
    }
  };
  Walk(body, [&](const ObjectRef& node) {
    if (const auto* let = node.As<LetStmtNode>(); let != nullptr && is_data(let->value))
      loaded.insert(let->var.get());
    if (const auto* block = node.As<BlockNode>()) {
      for (const BlockAxis& axis : block->axes) {
        if (is_data(axis->value)) loaded.insert(axis->var.get());
      }
    }
    if (const auto* load = node.As<BufferLoadNode>()) note(load->buffer, load->indices);
    if (const auto* store = node.As<BufferStoreNode>()) note(store->buffer, store->indices);
  });
  return limit;
}

}  // namespace

KernelTraits AnalyseKernel(const PrimFunc& kernel) {
  KernelTraits traits;
  std::unordered_set<const VarNode*> read;
  std::unordered_set<const VarNode*> written;
  std::vector<const BufferStoreNode*> stores;
  Walk(kernel->body, [&](const ObjectRef& node) {
    if (const auto* expr = node.As<PrimExprNode>())
      traits.uses_float16 |= expr->dtype == DataType::Float(16);
    if (const auto* load = node.As<BufferLoadNode>()) read.insert(load->buffer->data.get());
    if (const auto* store = node.As<BufferStoreNode>()) {
      written.insert(store->buffer->data.get());
      stores.push_back(store);
    }
  });
  for (const Param& param : kernel->params) {
    const VarNode* data = param->buffer ? param->buffer->data.get() : nullptr;
    traits.params.push_back({read.contains(data), written.contains(data)});
    if (!param->buffer) continue;
    traits.uses_float16 |= param->buffer->dtype == DataType::Float(16);
    for (const PrimExpr& extent : param->buffer->shape)
      traits.has_dynamic_shape |= !ConstantInt(extent);
  }
  traits.is_layout_change = stores.size() == 1 && PermutesAxes(*stores[0]);
  traits.index_limit = IndexLimit(kernel->body);
  return traits;
}

bool HasFlag(const PrimFunc& kernel, const char* attribute) {
  const auto* flag = kernel->attrs.Get(attribute).As<IntImmNode>();
  return flag != nullptr && flag->value != 0;
}

bool ParametersMayOverlap(const PrimFunc& kernel) { return !HasFlag(kernel, kNoAlias); }

}  // namespace loopscope::inline passes
