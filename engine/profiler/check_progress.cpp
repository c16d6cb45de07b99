#include "profiler/check_progress.h"

#include <algorithm>
#include <cmath>

#include "runtime/timer.h"

namespace loopscope::inline profiler {
namespace {

// The loops of a kernel that a library stood in for were not counted. They have about one iteration
// for each multiply-add.
double EstimatedIterations(const RunInfo& run) {
  double iterations = 0;
  for (const KernelRecord& kernel : run.kernels) {
    if (!kernel.implementation.empty()) iterations += kernel.flops / 2;
    for (const LoopFacts& loop : kernel.loops) iterations += loop.iterations;
  }
  return iterations;
}

// A `while` may end in compiled code and never on `reference`, for example if it reads memory that
// was not written. The first run's time bounds how many iterations it can have had there.
double MostWhileIterations(const RunInfo& run) {
  constexpr double kPerThreadNanosecond = 16;
  constexpr double kThreadsOfGpu = 10'000;
  const double threads = run.machine.gpu.empty() ? run.settings.threads : kThreadsOfGpu;
  return kPerThreadNanosecond * threads * static_cast<double>(run.first_run_ns);
}

}  // namespace

CheckProgress::CheckProgress(const RunInfo& run, const Progress& progress)
    : progress_(progress),
      total_iterations_(EstimatedIterations(run)),
      most_while_iterations_(MostWhileIterations(run)) {}

void CheckProgress::Enter(const std::string& function, SourcePosition position) {
  activity_.subject = function;
  activity_.position = position;
  Report(true);
}

void CheckProgress::Report(bool is_forced) {
  constexpr int64_t kIntervalNanos = 200'000'000;
  constexpr int64_t kPercent = 100;
  constexpr double kWorstEstimate = 1.5;
  // Silence lets the parent process end what looks like an endless loop.
  if (!is_forced && static_cast<double>(watch_.while_iterations()) > most_while_iterations_) return;
  const double fraction = static_cast<double>(watch_.iterations()) / total_iterations_;
  const bool has_total = std::isfinite(total_iterations_) && fraction < kWorstEstimate;
  const int64_t done = has_total ? std::min(static_cast<int64_t>(fraction * kPercent), kPercent - 1)
                                 : watch_.iterations();
  const bool has_moved = has_total && done != activity_.done;
  if (!is_forced && !has_moved && HostClockNanos() < next_report_) return;
  activity_.done = done;
  activity_.total = has_total ? kPercent : 0;
  progress_.Report(activity_);
  next_report_ = HostClockNanos() + kIntervalNanos;
}

}  // namespace loopscope::inline profiler
