#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"

// What a compiler says of its work, as plain data that backends make and records keep.

namespace loopscope {

namespace language {
inline constexpr std::string_view kScript = "tvmscript";
inline constexpr std::string_view kLlvm = "llvm";
inline constexpr std::string_view kAssembly = "assembly";
inline constexpr std::string_view kCuda = "cuda";
inline constexpr std::string_view kPtx = "ptx";
}  // namespace language

/// Code as one pass left it. Each list is empty, or has an entry for each row of the text.
struct Listing {
  std::string title;
  std::string language{language::kScript};
  std::string text;
  int64_t nanos = 0;  ///< What the pass took; 0 if that is not known.
  std::vector<FrameId> frames;
  std::vector<int> lines;  ///< In the source.
  /// In machine code: the width of the vectors that a row's statement works on there, or 0.
  std::vector<int> vector_bits;
  std::vector<int64_t> samples;

  void Add(std::string_view rows, FrameId frame = kNoFrame, int line = 0) {
    text.append(rows).push_back('\n');
    const size_t count = frames.size() + 1 + std::ranges::count(rows, '\n');
    frames.resize(count, frame);
    lines.resize(count, line);
  }
};

/// What the compiler made of a loop.
enum class LoopFate : uint8_t {
  kKept,
  kUnrolled,  ///< Its body remains, once for each iteration or vector of them.
  kMerged,    ///< Into other code, or into a call such as `memset`.
  kRemoved,
};

}  // namespace loopscope
