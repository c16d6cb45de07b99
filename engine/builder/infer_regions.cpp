#include "builder/infer_regions.h"

#include <algorithm>
#include <unordered_set>

#include "arith/accesses.h"
#include "ir/make_expr.h"
#include "ir/visit.h"

namespace loopscope::inline builder {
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
    WalkNodes<StmtNode>(root, [this](const StmtNode& node) {
      for (const Var& var : BoundVars(Stmt(&node))) inner_.insert(var.get());
      for (const Buffer& buffer : DeclaredBuffers(Stmt(&node))) inner_.insert(buffer.get());
    });
    for (const arith::Access& access : arith::ListAccesses(root))
      Add(access.writes ? regions.writes : regions.reads, access.as_written.buffer,
          access.as_written.indices);
  }

  bool VariesInside(const PrimExpr& index) const {
    bool varies = index->dtype.lanes() > 1;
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

}  // namespace loopscope::inline builder
