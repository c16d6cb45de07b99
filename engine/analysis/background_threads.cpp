#include "analysis/background_threads.h"

#include <set>

namespace loopscope::inline analysis {

std::vector<bool> FindBackgroundThreads(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  std::vector<bool> is_background(trace.tracks.size());
  if (!trace.Contains(SliceKind::kPython)) return is_background;
  struct Contents {
    bool has_python = false;
    bool has_operators = false;
    bool has_other_work = false;
  };
  std::vector<Contents> threads(trace.tracks.size());
  for (const SliceId slice : trace.ids()) {
    const SliceKind kind = analysis.Kind(slice);
    Contents& thread = threads[trace.slices.track[slice]];
    if (kind == SliceKind::kOperator) thread.has_operators = true;
    if (IsHostWork(kind))
      (kind == SliceKind::kPython ? thread.has_python : thread.has_other_work) = true;
  }
  std::set<uint32_t> programs;
  for (TrackId track = 0; track < threads.size(); ++track) {
    if (threads[track].has_python && threads[track].has_operators)
      programs.insert(trace.tracks[track].process);
  }
  for (TrackId track = 0; track < threads.size(); ++track)
    is_background[track] = threads[track].has_python && !threads[track].has_other_work &&
                           programs.contains(trace.tracks[track].process);
  return is_background;
}

BackgroundPython MeasureBackgroundPython(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  const std::vector<bool> is_background = FindBackgroundThreads(analysis);
  BackgroundPython python;
  if (std::ranges::count(is_background, true) == 0) return python;
  for (const SliceId slice : trace.ids()) {
    if (!is_background[trace.slices.track[slice]] || !analysis.IsInStep(slice) ||
        trace.PurposeOf(slice) != Purpose::kNone)
      continue;
    // A function that outlasts its step may be blocked in a call that began before the recording.
    if (trace.End(slice) > analysis.steps()[analysis.StepOf(slice)].span.end) continue;
    python.ns += static_cast<double>(trace.slices.self[slice]);
    if (python.longest == kNoSlice || trace.slices.self[slice] > trace.slices.self[python.longest])
      python.longest = slice;
  }
  python.ns /= static_cast<double>(analysis.steps().size());
  return python;
}

}  // namespace loopscope::inline analysis
