#include "builder/infer_regions.h"

#include <algorithm>
#include <unordered_set>

#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope {
namespace {

class RegionCollector {
 public:
  explicit RegionCollector(const BlockNode& block) {
    for (const Buffer& buffer : DeclaredBuffers(Stmt(&block))) inner_.insert(buffer.get());
    if (block.init) Collect(block.init);
    Collect(block.body);
  }

  AccessedRegions regions;

 private:
  void Collect(const Stmt& root) {
    Walk(root, [this](const ObjectRef& node) {
      if (node.As<StmtNode>() != nullptr) {
        for (const Var& var : BoundVars(Downcast<Stmt>(node))) inner_.insert(var.get());
        for (const Buffer& buffer : DeclaredBuffers(Downcast<Stmt>(node)))
          inner_.insert(buffer.get());
      }
      if (const auto* load = node.As<BufferLoadNode>())
        Add(regions.reads, load->buffer, load->indices);
      if (const auto* store = node.As<BufferStoreNode>())
        Add(regions.writes, store->buffer, store->indices);
    });
  }

  bool VariesInside(const PrimExpr& index) const {
    bool varies = false;
    Walk(index, [&](const ObjectRef& node) {
      varies = varies || inner_.contains(node.get()) || node.As<BufferLoadNode>() != nullptr ||
               node.As<UnknownExprNode>() != nullptr;
    });
    return varies;
  }

  // An empty `indices` stands for the whole buffer.
  void Add(Array<BufferRegion>& list, const Buffer& buffer, const Array<PrimExpr>& indices) {
    if (inner_.contains(buffer.get())) {
      if (buffer->source) Add(list, buffer->source->buffer, {});
      return;
    }
    size_t slot = 0;
    while (slot < list.size() && list[slot]->buffer != buffer) ++slot;
    Array<Range> ranges;
    for (size_t axis = 0; axis < buffer->shape.size(); ++axis) {
      bool point = !indices.empty() && !VariesInside(indices[axis]);
      if (point && slot < list.size()) {
        const Range earlier = list[slot]->ranges[axis];
        point = !earlier->end && SameInteger(earlier->begin, indices[axis]);
      }
      ranges.push_back(point ? MakeRange(indices[axis])
                             : MakeRange(IntImm(0), buffer->shape[axis]));
    }
    if (slot == list.size()) list.push_back(nullptr);
    list.Set(slot, MakeRegion(buffer, ranges));
  }

  std::unordered_set<const Object*> inner_;
};

}  // namespace

AccessedRegions InferRegions(const BlockNode& block) { return RegionCollector(block).regions; }

}  // namespace loopscope
