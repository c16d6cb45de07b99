#include "profiler/machine.h"

#include <fstream>

#include "runtime/thread_pool.h"

namespace loopscope::inline profiler {

const char* LoopscopeVersion() { return LOOPSCOPE_VERSION; }

int DefaultThreadCount(int processors, std::optional<double> quota) {
  if (!quota || *quota >= processors) return processors;
  return std::max(1, static_cast<int>(*quota));
}

Machine DescribeMachine() {
  Machine machine{.processors = ProcessorCount(), .loopscope_version = LoopscopeVersion()};
  std::ifstream cpuinfo("/proc/cpuinfo");
  for (std::string line; machine.processor.empty() && std::getline(cpuinfo, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos)
      machine.processor = line.substr(colon + 2);
  }
  return machine;
}

}  // namespace loopscope::inline profiler
