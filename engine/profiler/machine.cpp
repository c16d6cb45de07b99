#include "profiler/machine.h"

#include "platform/target.h"
#include "runtime/thread_pool.h"
#include "support/version.h"

namespace loopscope::inline profiler {

int DefaultThreadCount(int processors, std::optional<double> quota) {
  if (!quota || *quota >= processors) return processors;
  return std::max(1, static_cast<int>(*quota));
}

Machine DescribeMachine() {
  return {.processor = platform::HostTarget().processor,
          .processors = ProcessorCount(),
          .loopscope_version = LoopscopeVersion()};
}

}  // namespace loopscope::inline profiler
