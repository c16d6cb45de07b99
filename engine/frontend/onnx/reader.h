#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "frontend/program.h"

namespace loopscope {

/// A model's kernels are made for fixed shapes, which these decide.
struct ModelBindings {
  std::map<std::string, int64_t> dims;
  std::map<std::string, std::string> inputs;  ///< A file for each named input.
};

/// Whether a file with this name, which starts with `head`, is meant as an ONNX model.
bool LooksLikeOnnxModel(const std::filesystem::path& path, std::string_view head);

/// Fails only if the file does not parse. What depends on a size that is not bound has no kernel.
Program ReadOnnxModel(const std::string& path, const ModelBindings& bindings = {});

}  // namespace loopscope
