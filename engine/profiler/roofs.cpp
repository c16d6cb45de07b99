#include "profiler/roofs.h"

#include <atomic>
#include <cstring>
#include <span>

#include "platform/peak_probe.h"
#include "platform/target.h"
#include "runtime/memory.h"
#include "runtime/thread_pool.h"
#include "runtime/timer.h"

namespace loopscope::inline profiler {
namespace {

double BestRate(const std::function<double(int)>& work) {
  constexpr int kTries = 5;
  double best = 0;
  for (int i = 0; i < kTries; ++i) {
    std::atomic<double> done = 0;
    const int64_t start = HostClockNanos();
    OnEachThread([&](int worker) { done += work(worker); });
    best = std::max(best, 1e9 * done / static_cast<double>(HostClockNanos() - start));
  }
  return best;
}

}  // namespace

Roofs MeasureRoofs() {
  constexpr int kCachePasses = 200;
  constexpr size_t kPage = 4096;
  const platform::Target& target = platform::HostTarget();
  std::atomic<size_t> threads = 0;
  OnEachThread([&](int /*worker*/) { ++threads; });
  const size_t each =
      std::max(3 * target.level3_bytes / threads, 8 * target.level2_bytes) / kPage * kPage;
  const HostMemory memory(each * threads, "the memory that measures bandwidth");
  const auto part = [&](int worker) { return std::span(memory.data() + worker * each, each); };
  OnEachThread([&](int worker) { std::memset(part(worker).data(), 1, each); });
  const auto read_cache = [&](int worker) {
    double bytes = 0;
    for (int pass = 0; pass < kCachePasses; ++pass)
      bytes += platform::ProbeReading(part(worker).first(target.level2_bytes / 2));
    return bytes;
  };
  return {BestRate([](int /*worker*/) { return platform::ProbeArithmetic(); }),
          BestRate([&](int worker) { return platform::ProbeReading(part(worker)); }),
          BestRate(read_cache)};
}

}  // namespace loopscope::inline profiler
