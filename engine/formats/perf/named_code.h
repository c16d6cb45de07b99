#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The lists that name code which is in no binary: what a JIT compiler made, and the kernel.

namespace loopscope::inline formats {

struct NamedCode {
  uint64_t begin = 0;
  uint64_t end = 0;
  std::string name;
  std::string bytes;  ///< Only a jitdump has them.
  int64_t time = 0;   ///< From when it lay at this address, on the monotonic clock; or 0.
};

struct JitDump {
  std::vector<NamedCode> functions;
  bool has_monotonic_times = false;
  bool is_whole = false;
};

/// A file `jit-PID.dump`. Whatever is whole before any damage is kept.
JitDump ReadJitDump(std::string_view bytes);
/// A file `perf-PID.map`, with an address, a size and a name on each line.
std::vector<NamedCode> ReadPerfMap(std::string_view text);
/// The functions in the text of /proc/kallsyms, in order of address. Each lasts until the next.
std::vector<NamedCode> ReadKernelSymbols(std::string_view text);

}  // namespace loopscope::inline formats
