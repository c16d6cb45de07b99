#pragma once

#include "record/record.h"
#include "runtime/timer.h"
#include "support/json.h"
#include "trace/trace_builder.h"

namespace loopscope::inline profiler {

/// The trace of a run, while it is made.
struct RunTimeline {
  RunTimeline() {
    trace.ProcessOf("1").name = "Loopscope";
    trace.track(track).name = "CPU";
  }

  /// Reads a timer that has stopped, and returns its time.
  int64_t Add(const Timer& timer, std::string_view name, std::string_view kind, FrameId frame,
              Json args = {}) {
    const int64_t elapsed = timer->SyncAndGetElapsedNanos();
    if (frame != kNoFrame) args["frame"] = frame;
    trace.Add({track, timer->StartNanos() - origin, elapsed, name, kind, frame,
               args.empty() ? kNoArgs : trace.AddArgs(JsonText(args))});
    return elapsed;
  }

  /// Runs `work` under a host timer.
  template <class Work>
  int64_t Timed(std::string_view name, std::string_view kind, FrameId frame, const Work& work,
                Json args = {}) {
    const Timer timer = Timer::Start(kHostDevice);
    work();
    timer->Stop();
    return Add(timer, name, kind, frame, std::move(args));
  }

  /// What the slices of a kernel's call are named. Copies and waits keep their own names.
  const std::string& TitleOf(FrameId call, const std::string& callee) const {
    const auto found = call_titles.find(call);
    return found != call_titles.end() ? found->second : callee;
  }

  std::map<FrameId, std::string> call_titles;
  TraceBuilder trace;
  uint32_t track = trace.TrackOf("1", "1");
  int64_t origin = HostClockNanos();
};

}  // namespace loopscope::inline profiler
