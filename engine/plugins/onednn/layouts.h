#pragma once

#include <dnnl.hpp>

#include "ir/primitive.h"

namespace loopscope::onednn_backend {

dnnl::memory::desc Describe(const Layout& layout, DataType dtype);

/// For oneDNN to choose.
dnnl::memory::desc AnyLayout(const Shape& shape, DataType dtype);

/// Nothing if it has gaps or a form of oneDNN's own.
std::optional<Layout> LayoutOf(const dnnl::memory::desc& description, DataType dtype);

}  // namespace loopscope::onednn_backend
