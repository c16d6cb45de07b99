#include "profiler/roofs.h"

#include <atomic>
#include <cstring>
#include <span>

#include "profiler/conditions.h"
#include "runtime/thread_pool.h"
#include "runtime/timer.h"

namespace loopscope::inline profiler {
namespace {

using Floats4 [[gnu::vector_size(16)]] = float;
using Floats8 [[gnu::vector_size(32)]] = float;
using Floats16 [[gnu::vector_size(64)]] = float;

// These are compiled once for each instruction set, by being inlined into the functions below.
template <class Vector>
struct Probe {
  static constexpr size_t kBytes = sizeof(Vector);
  static constexpr int kChains = 12;  // Enough to hide the latency of two units.
  static constexpr int kRounds = 400'000;

  [[gnu::always_inline]] static double MultiplyAndAdd(float one) {
    Vector chains[kChains];
#pragma GCC unroll 12
    for (int i = 0; i < kChains; ++i) chains[i] = Vector{} + one * static_cast<float>(i);
    for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
      for (Vector& chain : chains) chain = chain * one + one;
    }
    for (int i = 1; i < kChains; ++i) chains[0] += chains[i];
    const volatile Vector kept = chains[0];
    static_cast<void>(kept);
    return 2.0 * kRounds * kChains * kBytes / sizeof(float);
  }

  [[gnu::always_inline]] static double Read(std::span<const std::byte> bytes) {
    const auto* vectors = reinterpret_cast<const volatile Vector*>(bytes.data());
    const size_t count = bytes.size() / kBytes;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) {
      const Vector loaded = vectors[i];
      static_cast<void>(loaded);
    }
    return static_cast<double>(bytes.size());
  }

  // Returns the bytes read or, if there are none to read, the operations done.
  [[gnu::always_inline]] static double Run(std::span<const std::byte> bytes) {
    const volatile float one = 1;
    return bytes.empty() ? MultiplyAndAdd(one) : Read(bytes);
  }
};

[[gnu::target("avx512f")]] double Probe512(std::span<const std::byte> bytes) {
  return Probe<Floats16>::Run(bytes);
}
[[gnu::target("avx2,fma")]] double Probe256(std::span<const std::byte> bytes) {
  return Probe<Floats8>::Run(bytes);
}

double ProbeWidest(std::span<const std::byte> bytes) {
  if (__builtin_cpu_supports("avx512f")) return Probe512(bytes);
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
             ? Probe256(bytes)
             : Probe<Floats4>::Run(bytes);
}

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
  std::atomic<size_t> threads = 0;
  OnEachThread([&](int /*worker*/) { ++threads; });
  const size_t each = std::max(3 * CacheBytes(3) / threads, 8 * CacheBytes(2)) / kPage * kPage;
  const HostMemory memory(each * threads, "the memory that measures bandwidth");
  const auto part = [&](int worker) { return std::span(memory.data() + worker * each, each); };
  OnEachThread([&](int worker) { std::memset(part(worker).data(), 1, each); });
  const auto read_cache = [&](int worker) {
    double bytes = 0;
    for (int pass = 0; pass < kCachePasses; ++pass)
      bytes += ProbeWidest(part(worker).first(CacheBytes(2) / 2));
    return bytes;
  };
  return {BestRate([](int /*worker*/) { return ProbeWidest({}); }),
          BestRate([&](int worker) { return ProbeWidest(part(worker)); }), BestRate(read_cache)};
}

}  // namespace loopscope::inline profiler
