#include "platform/peak_probe.h"

#include "platform/target.h"

namespace loopscope::platform {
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

#if defined(__x86_64__)
[[gnu::target("avx512f")]] double Probe512(std::span<const std::byte> bytes) {
  return Probe<Floats16>::Run(bytes);
}
[[gnu::target("avx2,fma")]] double Probe256(std::span<const std::byte> bytes) {
  return Probe<Floats8>::Run(bytes);
}
#endif

double ProbeWidest(std::span<const std::byte> bytes) {
#if defined(__x86_64__)
  if (HostTarget().vector_bits == 512) return Probe512(bytes);
  if (HostTarget().vector_bits == 256) return Probe256(bytes);
#endif
  return Probe<Floats4>::Run(bytes);
}

}  // namespace

double ProbeArithmetic() { return ProbeWidest({}); }

double ProbeReading(std::span<const std::byte> bytes) { return ProbeWidest(bytes); }

}  // namespace loopscope::platform
