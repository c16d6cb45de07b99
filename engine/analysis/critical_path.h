#pragma once

#include <array>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

enum class PathKind : uint8_t {
  kHost,
  kCompute,
  kCopy,
  kCommunication,
  kLatency,  ///< From a launch or a kernel to the next kernel, or from a kernel to the host.
};
inline constexpr size_t kPathKinds = 5;

struct PathPart {
  PathKind kind = PathKind::kHost;
  TimeSpan span;
  TrackId track = 0;
  SliceId slice = kNoSlice;  ///< The work on a GPU, or what the part leads up to.
};

struct StepPath {
  size_t step = 0;
  std::vector<PathPart> parts;
};

/// The chain of work that made one of `analysis.steps()` as long as it is, in order of time and
/// without holes. It ends with the step, or with the last work that the step launched.
std::vector<PathPart> CriticalPath(const Analysis& analysis, size_t step);

/// The outermost operators in a part on the host, each cut to it.
std::vector<PathPart> OperatorsIn(const Analysis& analysis, const PathPart& part);

std::array<int64_t, kPathKinds> TimeByKind(std::span<const PathPart> path);

}  // namespace loopscope::inline analysis
