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
  const platform::Target& target = platform::HostTarget();
  return {.processor = target.processor,
          .processors = ProcessorCount(),
          .loopscope_version = LoopscopeVersion(),
          .cache_bytes = {static_cast<int64_t>(target.level1_bytes),
                          static_cast<int64_t>(target.level2_bytes),
                          static_cast<int64_t>(target.level3_bytes)}};
}

}  // namespace loopscope::inline profiler
