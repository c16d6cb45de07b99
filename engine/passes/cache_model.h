#pragma once

#include <map>
#include <vector>

#include "arith/strides.h"
#include "ir/module.h"

namespace loopscope::inline passes {

/// Estimates from the text how many bytes a kernel moves through the caches.
///
/// The *working set* of a loop is the cache lines that one run of it touches. A line is used again
/// from the cache if the working set of one iteration fits there. So an access costs its lines once
/// for each run of the outermost loop around it whose iterations fit. Lines that lie a multiple of
/// 128 bytes apart can use only some of a cache's sets, and so fit less well.
///
/// A condition on loop variables thins the traffic, but not the working set. The model knows
/// nothing of prefetching, or of what an earlier call left in the caches. Where data decides the
/// bounds of a loop, its answers are NaN.
class CacheModel {
 public:
  static constexpr int kLineBytes = 64;

  /// The accesses of one buffer that move together, such as the points of a stencil.
  struct Stream {
    arith::Access access;  ///< The first of them.
    arith::MemoryWalk walk;
    std::vector<int64_t> offsets;
    bool reads = false;
    bool writes = false;
    double density = 0;  ///< The share of the iterations in which its conditions may hold.

    /// The place of a loop in `walk.levels`, if it is one of them.
    std::optional<size_t> LevelOf(const ForNode* loop) const;
  };

  /// What a stream touches in one run of a loop.
  struct Footprint {
    double bytes = 0;       ///< Of whole lines.
    double used_bytes = 0;  ///< Of the elements in them.
    double crowding = 1;    ///< It needs a cache that is this many times as large.
  };

  CacheModel(const PrimFunc& kernel, const SizeBindings& sizes);

  /// The kernel that the streams are of, which has the scratch buffers that lowering will give it.
  const PrimFunc& kernel() const { return kernel_; }
  const std::vector<Stream>& streams() const { return streams_; }

  /// In one run of the loop at `level`, or in one iteration of its innermost if that is past it.
  static Footprint FootprintOf(const Stream& stream, size_t level);
  double WorkingSet(const ForNode* loop) const { return SumInside(loop, 0); }
  /// The outermost of the stream's levels whose iterations fit in a cache of this size.
  size_t KeptFrom(const Stream& stream, double cache_bytes) const;
  /// What one call of the kernel brings into a cache of this size.
  double Traffic(const Stream& stream, double cache_bytes) const;
  double Traffic(double cache_bytes) const;

 private:
  double SumInside(const ForNode* loop, size_t levels_down) const;

  PrimFunc kernel_;
  std::vector<Stream> streams_;
  mutable std::map<std::pair<const ForNode*, size_t>, double> sums_;
};

}  // namespace loopscope::inline passes
