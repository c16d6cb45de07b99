#pragma once

#include <memory>
#include <vector>

#include "profiler/parallel_recorder.h"
#include "profiler/sampling/sample_log.h"
#include "profiler/sampling/sampler.h"
#include "profiler/survey.h"
#include "record/record.h"

namespace loopscope::inline profiler {

/// Measures inside a run's kernels: it samples them, and times their parallel loops.
class LoopProfiler {
 public:
  struct Kernel {
    PrimFunc source;
    std::string backend;
    std::unique_ptr<CompiledKernel> compiled;
    std::string implementation;  ///< If a library stands in for it.
  };

  /// Says in `info` how it samples. A sampler that cannot start costs a note, not the run.
  LoopProfiler(std::vector<Kernel> kernels, RunInfo& info);
  LoopProfiler(const LoopProfiler&) = delete;
  LoopProfiler& operator=(const LoopProfiler&) = delete;
  ~LoopProfiler() { ObserveParallelLoops(nullptr); }

  /// Around each sampled stretch. Parallel loops are timed only in a step. After the steps, samples
  /// come faster.
  void Resume(bool is_step);
  void Pause();
  /// Adds the workers' slices since the last call.
  void Collect(TraceBuilder& trace, int64_t origin) {
    parallel_.Collect(trace, loop_names_, origin);
  }

  const std::vector<Kernel>& kernels() const { return kernels_; }
  bool is_sampling() const { return sampler_ != nullptr; }
  int64_t Samples();
  /// The largest share of them that one kernel has.
  double BusiestShare() const { return log_.BusiestShare(); }

  /// Whether a step has launched a parallel loop.
  bool has_parallel_loops() const { return !parallel_.totals().empty(); }

  /// Fills in the kernels and the sampling of `info`. Returns the samples, if there was a sampler,
  /// with their times counted from `origin`.
  std::optional<SampleTable> Finish(const Survey& survey, int64_t origin);

 private:
  void StartSampler();
  void SetPeriod(int64_t nanos);
  SampleTable PlaceSamples(int64_t origin);
  KernelRecord Describe(size_t index, const Survey& survey) const;

  std::vector<Kernel> kernels_;
  RunInfo& info_;
  std::vector<std::vector<AddressRange>> address_maps_;
  SampleLog log_;
  std::vector<platform::ThreadId> workers_;
  std::unique_ptr<platform::Sampler> sampler_;
  int64_t sample_cost_ns_ = 0;
  ParallelRecorder parallel_;
  std::map<FrameId, std::string> loop_names_;
};

}  // namespace loopscope::inline profiler
