#include "profiler/parallel_recorder.h"

#include "record/record.h"
#include "support/json.h"

namespace loopscope::inline profiler {

bool ParallelRecorder::WantsTimed(FrameId loop) {
  if (loop >= std::ssize(paces_)) paces_.resize(loop + 1);
  Pace& pace = paces_[loop];
  if (pace.skipped == pace.to_skip) return true;
  ++pace.skipped;
  return false;
}

void ParallelRecorder::AddLast(Pace& pace, int64_t times) {
  if (times == 0) return;
  ParallelTimes& total = totals_[pace.last.loop];
  total = {pace.last.loop,
           total.launches + times,
           total.wall_ns + pace.last.wall_ns * times,
           total.thread_ns + pace.last.thread_ns * times,
           total.slowest_ns + pace.last.slowest_ns * times,
           pace.last.workers};
}

void ParallelRecorder::Launched(const ParallelLaunch& launch) {
  constexpr int kAlwaysTimed = 8;
  constexpr int64_t kNanosBetween = 40'000;
  Pace& pace = paces_[launch.loop];
  AddLast(pace, std::exchange(pace.skipped, 0));
  pace.last = {.loop = launch.loop,
               .wall_ns = launch.nanos,
               .workers = static_cast<int>(launch.workers.size())};
  for (int worker = 0; worker < pace.last.workers; ++worker) {
    const auto [start, end] = launch.workers[worker];
    if (end == 0) continue;
    pace.last.thread_ns += end - start;
    pace.last.slowest_ns = std::max(pace.last.slowest_ns, end - start);
    if (++seen_ <= kMaxSlices) shares_.push_back({launch.loop, worker, start, end});
  }
  AddLast(pace, 1);
  pace.to_skip =
      ++pace.timed < kAlwaysTimed ? 0 : static_cast<int>(kNanosBetween / (launch.nanos + 1));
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
  for (Pace& pace : paces_) {
    AddLast(pace, pace.skipped);
    pace = {};
  }
  for (const auto& [loop, total] : totals_) after_steps_[loop].push_back(total);
}

ParallelTimes ParallelRecorder::TimesOf(FrameId loop) const {
  const auto median = [&](int64_t ParallelTimes::* sum) {
    std::vector<int64_t> steps;
    for (int64_t before = 0; const ParallelTimes& after : after_steps_.at(loop))
      steps.push_back(after.*sum - std::exchange(before, after.*sum));
    std::ranges::sort(steps);
    return static_cast<double>(steps[(steps.size() - 1) / 2] + steps[steps.size() / 2]) / 2;
  };
  ParallelTimes times = totals_.at(loop);
  times.median = {median(&ParallelTimes::wall_ns), median(&ParallelTimes::thread_ns),
                  median(&ParallelTimes::slowest_ns)};
  return times;
}

}  // namespace loopscope::inline profiler
