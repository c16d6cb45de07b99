#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// What can be said of a program's file without a front end. docs/limits.md states the limits.

namespace loopscope::inline support {

inline constexpr int64_t kMaxScriptBytes = int64_t{1} << 30;
/// Without its external weights. No protocol buffer can be larger.
inline constexpr int64_t kMaxModelBytes = INT32_MAX - 1;

/// Whether a file with this name, which starts with `head`, is meant as an ONNX model. A model
/// starts with the field that holds its IR version, which is a small number.
inline bool LooksLikeOnnxModel(const std::filesystem::path& path, std::string_view head) {
  return path.extension() == ".onnx" ||
         (head.size() > 1 && head[0] == '\x08' && head[1] > 0 && head[1] < ' ');
}

}  // namespace loopscope::inline support
