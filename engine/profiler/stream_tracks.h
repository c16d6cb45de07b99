#pragma once

#include <map>

#include "backend/accelerator.h"
#include "profiler/run_timeline.h"
#include "vm/bytecode.h"

namespace loopscope::inline profiler {

/// Puts a GPU's work on a track for each stream, with an arrow from each launch.
class StreamTracks {
 public:
  struct Work {
    const Instruction* call;
    const VMFunction* callee;
    const std::string* args;  ///< As JSON, to which the launches' details are added.
    Timer timer;              ///< Stopped.
    SliceId launch;
  };

  /// Reads the timers of one run.
  void Add(std::span<const Work> queued, RunTimeline& timeline);

 private:
  struct Details {
    std::vector<DeviceLaunch> launches;
    std::string args;
  };

  const std::string& ArgsOf(const Work& work, const DeviceTimerNode& timer);

  std::map<const Instruction*, Details> details_;  // Of each call's latest launches.
};

}  // namespace loopscope::inline profiler
