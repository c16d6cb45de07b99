#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/process_events.h"

namespace loopscope::platform {

/// Samples another process, with every thread and process that it starts. Times are on the
/// monotonic clock. Making one throws `std::runtime_error` with the cause and what to change.
class TreeSampler {
 public:
  virtual ~TreeSampler() = default;

  /// Waits until there is much to hand over, or `wake` can be read, or for a moment at most.
  virtual void Wait(int wake) = 0;
  /// Hands over what has happened. Unless it `is_last`, the newest events may stay for later.
  virtual void Drain(ProcessObserver& observer, bool is_last) = 0;
};

/// Why this user gets no perf events, and what to change. Nothing if they are allowed.
std::optional<std::string> WhyNoPerfEvents();

/// For a child that has not yet executed its program. Sampling starts when it does.
std::unique_ptr<TreeSampler> SampleChildWithPerf(int32_t pid, int64_t period_ns);
/// For a process that runs.
std::unique_ptr<TreeSampler> AttachWithPerf(int32_t pid, int64_t period_ns);

/// Through a library that the processes load, which keeps its buffer in `folder`. It adds what
/// makes them load it to `variables`, as "NAME=value".
std::unique_ptr<TreeSampler> SampleWithPreloadedTimer(const std::filesystem::path& folder,
                                                      int64_t period_ns,
                                                      std::vector<std::string>& variables);

}  // namespace loopscope::platform
