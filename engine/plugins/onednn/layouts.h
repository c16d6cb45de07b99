#pragma once

#include <dnnl.hpp>

#include "ir/primitive.h"

namespace loopscope::onednn_backend {

dnnl::memory::desc Describe(const Layout& layout);

/// For oneDNN to choose.
dnnl::memory::desc AnyLayout(const Shape& shape);

/// Nothing if it has gaps or a form of oneDNN's own.
std::optional<Layout> LayoutOf(const dnnl::memory::desc& description);

}  // namespace loopscope::onednn_backend
