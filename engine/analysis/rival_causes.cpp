#include "analysis/rival_causes.h"

namespace loopscope::inline analysis {
namespace {

// A wait for Python's lock has no slice, so it passes for ordinary work on the host. An activity
// such as compiling or saving a checkpoint explains its own time.
bool CouldBeWaitForLock(const Finding& finding) {
  using enum HostActivity;
  const HostActivity activity = finding.activity.value_or(kDispatch);
  return activity == kDispatch || activity == kPython || activity == kUnrecorded;
}

std::optional<Finding::RivalCause> FindSlowLaunch(const Analysis& analysis,
                                                  const Finding& finding) {
  constexpr double kSlowLaunchNanos = 1e6;
  if (finding.kind != Finding::Kind::kHostGaps || finding.activity || finding.slice == kNoSlice ||
      !finding.span)
    return std::nullopt;
  const Trace& trace = analysis.trace();
  const SliceId launch = trace.LaunchOf(finding.slice);
  if (launch == kNoSlice || trace.PurposeOf(launch) != Purpose::kLaunching) return std::nullopt;
  const auto ns = static_cast<double>(SpanOf(trace, launch).Overlap(*finding.span));
  if (ns < kSlowLaunchNanos || 2 * ns < finding.ns * static_cast<double>(analysis.steps().size()))
    return std::nullopt;
  return Finding::RivalCause{launch, ns};
}

}  // namespace

void AddRivalCauses(const Analysis& analysis, const BackgroundPython& background, double step_ns,
                    std::span<Finding> findings) {
  for (Finding& finding : findings) {
    if (!finding.is_about_host_time()) continue;
    if (CouldBeWaitForLock(finding) && 2 * background.ns >= finding.ns &&
        4 * background.ns >= step_ns)
      finding.lock_holder = {background.longest, background.ns};
    finding.slow_launch = FindSlowLaunch(analysis, finding);
  }
}

}  // namespace loopscope::inline analysis
