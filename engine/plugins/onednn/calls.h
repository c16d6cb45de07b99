#pragma once

#include <dnnl.hpp>

#include "backend/library.h"

namespace loopscope::onednn_backend {

/// Which layouts the input and the result are asked to have. Constant weights are always oneDNN's
/// choice.
enum class Layouts : uint8_t { kAsGiven, kItsOwn };

/// Of the library that is loaded, such as "3.7.2".
std::string VersionText();

/// Nothing if oneDNN cannot do it so, or only by its reference code.
std::optional<LibraryKernel> PlanCall(const dnnl::engine& engine, const Primitive& primitive,
                                      Layouts layouts);

LibraryKernel PlanPermutation(const dnnl::engine& engine, const Primitive& primitive);

}  // namespace loopscope::onednn_backend
