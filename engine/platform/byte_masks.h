#pragma once

#include <simde/x86/sse2.h>
#if defined(__x86_64__)
#include <immintrin.h>
#endif

#include <cstdint>

// Questions about 32 bytes of text at once. Each answer has a bit for each byte, lowest first.

namespace loopscope::platform {

enum class VectorWidth : uint8_t { kNarrow, kWidest };

/// In vectors of 16 bytes, which every processor has.
struct NarrowMasks {
  /// Quotes, backslashes, control characters and bytes beyond ASCII.
  static uint32_t StringStops(const char* at) {
    return InHalves(at, [](simde__m128i bytes, int /*offset*/) {
      // Compared as signed, bytes beyond ASCII are below a space, like control characters.
      return simde_mm_cmplt_epi8(bytes, simde_mm_set1_epi8(' ')) |
             simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('"')) |
             simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('\\'));
    });
  }
  static uint32_t Digits(const char* at) {
    return InHalves(at, [](simde__m128i bytes, int /*offset*/) {
      return simde_mm_cmpgt_epi8(bytes, simde_mm_set1_epi8('0' - 1)) &
             simde_mm_cmplt_epi8(bytes, simde_mm_set1_epi8('9' + 1));
    });
  }
  static uint32_t Equal(const char* at, const char* other) {
    return InHalves(at, [other](simde__m128i bytes, int offset) {
      return simde_mm_cmpeq_epi8(bytes, Load(other + offset));
    });
  }

 private:
  static simde__m128i Load(const char* at) {
    return simde_mm_loadu_si128(reinterpret_cast<const simde__m128i*>(at));
  }
  template <class Test>
  static uint32_t InHalves(const char* at, const Test& test) {
    const auto half = [&](int offset) {
      return static_cast<uint32_t>(simde_mm_movemask_epi8(test(Load(at + offset), offset)));
    };
    return half(0) | half(16) << 16;
  }
};

#if defined(__x86_64__)

/// The same in one vector, with AVX2.
struct WideMasks {
  [[gnu::target("avx2")]] static uint32_t StringStops(const char* at) {
    const __m256i bytes = Load(at);
    return _mm256_movemask_epi8(_mm256_cmpgt_epi8(All<' '>(), bytes) |
                                _mm256_cmpeq_epi8(bytes, All<'"'>()) |
                                _mm256_cmpeq_epi8(bytes, All<'\\'>()));
  }
  [[gnu::target("avx2")]] static uint32_t Digits(const char* at) {
    const __m256i bytes = Load(at);
    return _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, All<'0' - 1>()) &
                                _mm256_cmpgt_epi8(All<'9' + 1>(), bytes));
  }
  [[gnu::target("avx2")]] static uint32_t Equal(const char* at, const char* other) {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(Load(at), Load(other)));
  }

 private:
  [[gnu::target("avx2")]] static __m256i Load(const char* at) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
  }
  // From memory, since GCC would build the constant again with three instructions at each use.
  template <char kByte>
  [[gnu::target("avx2")]] static __m256i All() {
    constexpr int64_t kWord = kByte * 0x0101010101010101;
    static constexpr __m256i kAll{kWord, kWord, kWord, kWord};
    const __m256i* all = &kAll;
    asm("" : "+r"(all));
    return *all;
  }
};

template <class Work>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto WithWideMasks(const Work& work) {
  return work(WideMasks());
}

#endif

template <class Work>
[[gnu::flatten]] auto WithNarrowMasks(const Work& work) {
  return work(NarrowMasks());
}

/// Calls `work` with the masks of that width. All that `work` calls is compiled into it, with the
/// instructions that go with those masks, unless it is marked `noinline`.
template <class Work>
auto WithMasks([[maybe_unused]] VectorWidth width, const Work& work) {
#if defined(__x86_64__)
  if (width == VectorWidth::kWidest && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi2"))
    return WithWideMasks(work);
#endif
  return WithNarrowMasks(work);
}

}  // namespace loopscope::platform
