#include "platform/target.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace loopscope::platform {
namespace {

std::string ProcessorName() {
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; std::getline(cpuinfo, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

void AddVectorUnits(Target& target) {
#if defined(__x86_64__)
  const auto add = [&](const char* feature, bool is_there) {
    if (is_there) target.features.emplace(feature);
  };
  add("sse2", true);
  add("ssse3", __builtin_cpu_supports("ssse3"));
  add("avx2", __builtin_cpu_supports("avx2"));
  add("fma", __builtin_cpu_supports("fma"));
  const char* limit = std::getenv("LOOPSCOPE_MAX_ISA");
  target.is_limited =
      limit != nullptr && std::string_view(limit) == "avx2" && __builtin_cpu_supports("avx512f");
  add("avx512f", !target.is_limited && __builtin_cpu_supports("avx512f"));
  add("avx512bw", !target.is_limited && __builtin_cpu_supports("avx512bw"));
  add("avx512_vnni", !target.is_limited && __builtin_cpu_supports("avx512vnni"));
  if (target.features.contains("avx2") && target.features.contains("fma")) target.vector_bits = 256;
  if (target.features.contains("avx512f")) {
    target.vector_bits = 512;
    target.vector_registers = 32;
  }
#elif defined(__aarch64__)
  target.vector_registers = 32;
#endif
}

Target DescribeHost() {
  Target target{.processor = ProcessorName()};
  AddVectorUnits(target);
  // Some report the third level of the whole package, of which a core can use only a part.
  constexpr long kLargestCache = 128 << 20;
  if (const long bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE); bytes > 0) target.level1_bytes = bytes;
  if (const long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
    target.level2_bytes = std::min(bytes, kLargestCache);
  if (const long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE); bytes > 0)
    target.level3_bytes = std::min(bytes, kLargestCache);
  return target;
}

}  // namespace

const Target& HostTarget() {
  static const Target kHost = DescribeHost();
  return kHost;
}

double MemoryBytes() {
  static const double kBytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return kBytes;
}

}  // namespace loopscope::platform
