#pragma once

#include <string>
#include <string_view>

#include "runtime/ndarray.h"

namespace loopscope::inline runtime {

/// Reads NumPy's `.npy` format: versions 1 to 3, either byte order, C or Fortran order.
NDArray DecodeNpy(std::string_view bytes);

std::string EncodeNpy(const NDArrayNode& tensor);

}  // namespace loopscope::inline runtime
