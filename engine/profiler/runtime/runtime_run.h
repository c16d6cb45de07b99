#pragma once

#include "backend/model_runtime.h"
#include "profiler/profile.h"

// The two uses of ONNX Runtime: as the backend of a run, and as the judge of one.

namespace loopscope::inline profiler {

/// Runs a whole model there. Its nodes become calls under the model's own, with their code.
ProfileResult ProfileOnRuntime(const Program& program, const RunSettings& settings,
                               ModelRuntime& runtime, const Progress& progress);

/// Times the model there too, and adds that to a run on Loopscope's kernels. If the run is to be
/// `checked` against it, a failure of ONNX Runtime is an error, and otherwise a note.
void AddRuntimeColumn(const Program& program, ModelRuntime& runtime, bool is_checked,
                      ProfileResult& run, const Progress& progress);

/// Two engines round in different places, so the tolerance follows the model's narrowest type.
CheckResult CompareEngines(const ProgramRecord& model, std::span<const NDArray> results,
                           std::span<const NDArray> expected);

}  // namespace loopscope::inline profiler
