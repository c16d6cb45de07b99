#include "plugins/onednn/layouts.h"

#include <algorithm>
#include <numeric>

#include "plugins/onednn/versions.h"

namespace loopscope::onednn_backend {
namespace {

dnnl::memory::data_type ElementType(DataType dtype) {
  using enum dnnl::memory::data_type;
  if (dtype.is_float()) return f32;
  if (dtype.bits() == 32) return s32;
  return dtype.is_signed() ? s8 : u8;
}

}  // namespace

// oneDNN 3 makes a layout with blocks only from one of its names, so they are tried in turn. The
// weights of a transposed convolution may have a name only with two neighbouring axes swapped.
dnnl::memory::desc Describe(const Layout& layout, DataType dtype) {
  if (layout.blocks.empty()) return {layout.shape, ElementType(dtype), layout.Strides()};
  for (size_t swapped = 0; swapped < layout.shape.size(); ++swapped) {
    Shape shape = layout.shape;
    std::vector<int> axes(shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    if (swapped > 0) {
      std::swap(shape[swapped - 1], shape[swapped]);
      std::swap(axes[swapped - 1], axes[swapped]);
    }
    for (int tag = dnnl_format_tag_any + 1; tag < dnnl_format_tag_last; ++tag) {
      dnnl::memory::desc named(shape, ElementType(dtype),
                               static_cast<dnnl::memory::format_tag>(tag), true);
      if (named && swapped > 0) named = named.permute_axes(axes, true);
      const std::optional<Layout> own = named ? LayoutOf(named, dtype) : std::nullopt;
      if (own && own->HasSameBytes(layout)) return named;
    }
  }
  throw InputError("it has no name for a layout that it chose");
}

dnnl::memory::desc AnyLayout(const Shape& shape, DataType dtype) {
  return {shape, ElementType(dtype), dnnl::memory::format_tag::any};
}

std::optional<Layout> LayoutOf(const dnnl::memory::desc& description, DataType dtype) {
  const std::optional<Blocking> blocking = BlockingOf(description);
  if (!blocking) return std::nullopt;
  Layout layout = Layout::RowMajor(blocking->shape);
  for (size_t i = 0; i < blocking->block_axes.size(); ++i)
    layout.blocks.push_back({blocking->block_axes[i], blocking->block_sizes[i]});
  // An axis of one block has the stride of the axis outside it.
  std::ranges::stable_sort(layout.order, std::greater(),
                           [&, outer = layout.OuterShape()](int64_t axis) {
                             return std::pair(blocking->strides[axis], outer[axis]);
                           });
  size_t bytes = dtype.bytes();
  for (const int64_t extent : layout.StoredShape()) bytes *= extent;
  return bytes == description.get_size() ? std::optional(layout) : std::nullopt;
}

}  // namespace loopscope::onednn_backend
