#pragma once

#include "attribution/node_profile.h"
#include "backend/model_runtime.h"
#include "frontend/program.h"
#include "native/own_samples.h"
#include "profiler/run_timeline.h"

namespace loopscope::inline profiler {

/// What a model's runs on ONNX Runtime gave. Times are on the host's clock.
struct ModelMeasurement {
  struct Call {
    size_t node = 0;
    int64_t start = 0;
    int64_t duration = 0;
  };
  struct Run {
    int64_t start = 0;
    int64_t duration = 0;
    std::vector<Call> calls;  ///< In order, if ONNX Runtime's profiler was on.
  };

  Run loading;
  Run first;
  std::vector<Run> timed;
  std::vector<Run> sampled;  ///< Sampling would slow the timed ones, so it has runs of its own.
  std::vector<Run> unprofiled;
  /// The nodes of the graph that ran. Their times are those of a median timed run.
  std::vector<RuntimeTimes::Node> nodes;
  std::vector<Json> node_args;             ///< The name and the shapes of each, for its slices.
  std::vector<native::OwnSample> samples;  ///< Of the thread that calls ONNX Runtime.
  std::vector<NDArray> results;
  std::string why_no_results;  ///< They may be of a type that Loopscope cannot hold.

  RuntimeTimes Times(const ModelRuntime& runtime) const;
};

/// Runs the model with `info.settings`, and matches the nodes that ran with those of `described`.
/// It fills in the inputs, the sampling, the load and the notes of `info`.
ModelMeasurement MeasureModel(const Program& program, const ProgramRecord& described,
                              ModelRuntime& runtime, RunInfo& info, const Progress& progress);

}  // namespace loopscope::inline profiler
