#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"

// What a compiler says of its work, as plain data that backends make and records keep.

namespace loopscope::inline support {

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

/// One of the functions that a kernel launches on a GPU.
struct DeviceFunction {
  std::string name;
  std::array<std::string, 3> grid;  ///< Numbers, or expressions in the kernel's sizes.
  std::array<int64_t, 3> block{};
  int registers = 0;  ///< Of a thread, as are the local bytes.
  int shared_bytes = 0;
  int local_bytes = 0;
  /// The share of a multiprocessor's warps that it can keep resident; 0 without the device.
  double occupancy = 0;
};

/// What the compiler made of a loop.
enum class LoopFate : uint8_t {
  kKept,
  kUnrolled,  ///< Its body remains, once for each iteration or vector of them.
  kMerged,    ///< Into other code, or into a call such as `memset`.
  kRemoved,
};

}  // namespace loopscope::inline support
