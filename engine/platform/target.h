#pragma once

#include <cstddef>
#include <set>
#include <string>

namespace loopscope::platform {

/// What schedules and measurements need to know of a processor.
struct Target {
  std::string processor;  ///< Its model's name. Empty if the system does not say.
  /// The optional instruction sets that it has, under the names of /proc/cpuinfo.
  std::set<std::string, std::less<>> features;
  /// `LOOPSCOPE_MAX_ISA=avx2` has hidden its AVX-512, to show how an older processor's code does.
  bool is_limited = false;
  int vector_bits = 128;
  int vector_registers = 16;
  /// The caches that one core can use. Where the system does not say, they have usual sizes.
  size_t level1_bytes = size_t{32} << 10;
  size_t level2_bytes = size_t{1} << 20;
  size_t level3_bytes = size_t{32} << 20;
};

/// The processor that this program runs on.
const Target& HostTarget();

/// The machine's physical memory, in bytes.
double MemoryBytes();

}  // namespace loopscope::platform
