#include "profiler/parallel_recorder.h"

#include "record/record.h"
#include "support/json.h"

namespace loopscope {

void ParallelRecorder::Launched(const ParallelLaunch& launch) {
  ParallelTimes& total = totals_[launch.loop];
  int64_t slowest = 0;
  for (int worker = 0; worker < std::ssize(launch.workers); ++worker) {
    const auto [start, end] = launch.workers[worker];
    if (end == 0) continue;
    total.thread_ns += end - start;
    slowest = std::max(slowest, end - start);
    if (++seen_ <= kMostSlices) shares_.push_back({launch.loop, worker, start, end});
  }
  total.loop = launch.loop;
  total.workers = static_cast<int>(launch.workers.size());
  total.wall_ns += launch.nanos;
  total.slowest_ns += slowest;
  ++total.launches;
}

void ParallelRecorder::Collect(TraceBuilder& trace, const std::map<FrameId, std::string>& names,
                               int64_t origin) {
  for (const Share& share : shares_) {
    const TrackId track = trace.TrackOf("1", std::to_string(share.worker + 2));
    trace.track(track).name = fmt::format("Worker {}", share.worker);
    trace.Add({track, share.start - origin, share.end - share.start, names.at(share.loop),
               category::kWorker, share.loop, trace.AddArgs(JsonText({{"frame", share.loop}}))});
  }
  shares_.clear();
}

}  // namespace loopscope
