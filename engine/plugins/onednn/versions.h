#pragma once

#include <dnnl.hpp>

#include "runtime/ndarray.h"

// All that oneDNN 2 and oneDNN 3 spell differently.

namespace loopscope::onednn_backend {

/// A memory description whose elements lie at strides, perhaps in blocks.
struct Blocking {
  Shape shape;
  Shape strides;
  Shape block_axes;
  Shape block_sizes;
};

/// Nothing if it has a form of oneDNN's own.
inline std::optional<Blocking> BlockingOf(const dnnl::memory::desc& description) {
#if DNNL_VERSION_MAJOR >= 3
  if (description.get_format_kind() != dnnl::memory::format_kind::blocked) return std::nullopt;
  return Blocking{description.get_dims(), description.get_strides(), description.get_inner_idxs(),
                  description.get_inner_blks()};
#else
  if (description.data.format_kind != dnnl_blocked) return std::nullopt;
  const dnnl_blocking_desc_t& own = description.data.format_desc.blocking;
  return Blocking{description.dims(),
                  {own.strides, own.strides + description.data.ndims},
                  {own.inner_idxs, own.inner_idxs + own.inner_nblks},
                  {own.inner_blks, own.inner_blks + own.inner_nblks}};
#endif
}

inline void AppendElementwise(dnnl::post_ops& chain, dnnl::algorithm algorithm, float a, float b) {
#if DNNL_VERSION_MAJOR >= 3
  const bool is_hard_swish = algorithm == dnnl::algorithm::eltwise_hardswish;
  chain.append_eltwise(algorithm, is_hard_swish ? 1.F / 6 : a, is_hard_swish ? 0.5F : b);
#else
  chain.append_eltwise(1, algorithm, a, b);
#endif
}

#if DNNL_VERSION_MAJOR >= 3
using Pooling = dnnl::pooling_forward;
#else
using Pooling = dnnl::pooling_v2_forward;
#endif

/// Empty if oneDNN has no implementation.
template <class Operation, class... Arguments>
dnnl::primitive_desc PlanOf(const dnnl::engine& engine, const dnnl::primitive_attr& attributes,
                            const Arguments&... arguments) {
#if DNNL_VERSION_MAJOR >= 3
  return typename Operation::primitive_desc(engine, arguments..., attributes, true);
#else
  return typename Operation::primitive_desc(typename Operation::desc(arguments...), attributes,
                                            engine, true);
#endif
}

}  // namespace loopscope::onednn_backend
