#include "plugins/onednn/layouts.h"

#include <algorithm>

namespace loopscope::onednn_backend {

dnnl::memory::desc Describe(const Layout& layout) {
  dnnl::memory::desc description(layout.shape, dnnl::memory::data_type::f32, dnnl::memory::dims());
  dnnl_blocking_desc_t& blocking = description.data.format_desc.blocking;
  std::ranges::copy(layout.Strides(), blocking.strides);
  std::ranges::copy(layout.OuterShape(), description.data.padded_dims);
  for (const Layout::Block& block : layout.blocks) {
    description.data.padded_dims[block.axis] *= block.size;
    blocking.inner_idxs[blocking.inner_nblks] = block.axis;
    blocking.inner_blks[blocking.inner_nblks++] = block.size;
  }
  return description;
}

dnnl::memory::desc AnyLayout(const Shape& shape) {
  return {shape, dnnl::memory::data_type::f32, dnnl::memory::format_tag::any};
}

std::optional<Layout> LayoutOf(const dnnl::memory::desc& description) {
  if (description.data.format_kind != dnnl_blocked) return std::nullopt;
  const dnnl_blocking_desc_t& blocking = description.data.format_desc.blocking;
  Layout layout = Layout::RowMajor(description.dims());
  for (int i = 0; i < blocking.inner_nblks; ++i)
    layout.blocks.push_back({blocking.inner_idxs[i], blocking.inner_blks[i]});
  // An axis of one block has the stride of the axis outside it.
  std::ranges::stable_sort(layout.order, std::greater(),
                           [&, outer = layout.OuterShape()](int64_t axis) {
                             return std::pair(blocking.strides[axis], outer[axis]);
                           });
  if (Describe(layout).get_size() != description.get_size()) return std::nullopt;
  return layout;
}

}  // namespace loopscope::onednn_backend
