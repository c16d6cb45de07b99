#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "backend/loader.h"
#include "frontend/program.h"

namespace loopscope::test {

/// Runs one of ONNX's own tests of an operator, which is a folder with a model, its inputs and its
/// right results. It gives nothing if the model is refused. `ran_on` gets the backend of each call,
/// except for changes of layout.
std::optional<bool> PassesNodeCase(const std::filesystem::path& folder, BackendLoader& backends,
                                   const std::string& backend, ops::Target target,
                                   std::set<std::string>* ran_on = nullptr);

/// The cases in `cases` that a GPU must pass: of those that `cpu_backend` passes, the last of each
/// operator, or all of them if the environment has ALL_GPU_CASES.
std::vector<std::filesystem::path> NodeCasesForGpu(const std::filesystem::path& cases,
                                                   BackendLoader& backends,
                                                   const std::string& cpu_backend);

}  // namespace loopscope::test
