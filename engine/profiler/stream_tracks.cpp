#include "profiler/stream_tracks.h"

namespace loopscope::inline profiler {
namespace {

// The keys that PyTorch has for the same facts are PyTorch's.
Json LaunchJson(const DeviceLaunch& launch) {
  const DeviceFunction& function = *launch.function;
  return {{"grid", launch.grid},
          {"block", function.block},
          {"registers per thread", function.registers},
          {"shared memory", function.shared_bytes},
          {"local memory", function.local_bytes},
          {"theoretical occupancy %", std::round(1000 * function.occupancy) / 10}};
}

}  // namespace

const std::string& StreamTracks::ArgsOf(const Work& work, const DeviceTimerNode& timer) {
  const std::span<const DeviceLaunch> launches = timer.launches();
  Details& known = details_[work.call];
  if (!known.args.empty() && std::ranges::equal(known.launches, launches)) return known.args;
  Json args = Json::parse(*work.args);
  if (launches.size() == 1) {
    args.update(LaunchJson(launches[0]));
  } else {
    for (const DeviceLaunch& launch : launches) args[launch.function->name] = LaunchJson(launch);
  }
  known = {{launches.begin(), launches.end()}, JsonText(args)};
  return known.args;
}

void StreamTracks::Add(std::span<const Work> queued, RunTimeline& timeline) {
  constexpr std::string_view kProcess = "2";
  TraceBuilder& trace = timeline.trace;
  std::vector<std::pair<TraceBuilder::Slice, SliceId>> slices;
  for (const Work& work : queued) {
    const DeviceTimerNode& timer = *work.timer.As<DeviceTimerNode>();
    if (std::string& name = trace.ProcessOf(kProcess).name; name.empty())
      name = work.callee->device->DeviceTitle();
    const int64_t elapsed = work.timer->SyncAndGetElapsedNanos();
    slices.push_back(
        {{trace.TrackOf(kProcess, std::to_string(timer.stream())),
          timer.StartNanos() - timeline.origin, elapsed, work.callee->name,
          work.callee->kernel ? category::kKernel : category::kCopy, work.call->origin.frame(),
          trace.AddArgs(ArgsOf(work, timer)), slice_flag::kOnDevice},
         work.launch});
  }
  std::ranges::stable_sort(slices, {}, [](const auto& one) { return one.first.start; });
  std::map<TrackId, int64_t> ends;
  for (auto& [slice, launch] : slices) {
    // A stream does one thing at a time, but the times of neighbours are rounded apart.
    int64_t& end = ends.try_emplace(slice.track, slice.start).first->second;
    slice.start = std::max(slice.start, end);
    end = slice.start + slice.duration;
    trace.linker().AddLink({launch, trace.Add(slice)});
  }
}

}  // namespace loopscope::inline profiler
