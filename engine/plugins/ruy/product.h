#pragma once

#include "backend/library.h"

namespace loopscope::ruy_backend {

/// A product or a convolution as `ruy::Mul`, in the layouts that `Offer` asks for.
PackedFunc CompileProduct(const Primitive& primitive);

/// The kernels that ruy takes on this processor, such as "AVX-512".
std::string PathName();

}  // namespace loopscope::ruy_backend
