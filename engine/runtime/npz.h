#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/ndarray.h"

// NumPy's `.npz`: a zip archive with a `.npy` file for each array, which may be compressed.

namespace loopscope::inline runtime {

inline bool IsNpz(std::string_view bytes) { return bytes.starts_with("PK"); }

std::vector<std::string> NamesInNpz(std::string_view bytes);

/// The array called `name`, or else the only one.
NDArray DecodeNpz(std::string_view bytes, const std::string& name);

}  // namespace loopscope::inline runtime
