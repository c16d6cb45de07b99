#include "tests/gpu/cupti_times.h"

#include <cupti.h>

#include <cstdlib>
#include <mutex>

#include "support/error.h"
#include "tests/gpu/cupti_kernel.h"

namespace loopscope::gpu_check {
namespace {

// CUPTI may hand over its buffers on a thread of its own.
std::mutex durations_mutex;
Durations durations;

void Require(CUptiResult status, const char* call) {
  if (status != CUPTI_SUCCESS)
    throw RunError({}, "{} failed with status {}", call, static_cast<int>(status));
}

void CUPTIAPI GiveBuffer(uint8_t** buffer, size_t* size, size_t* most_records) {
  *size = size_t{4} << 20;
  *buffer = static_cast<uint8_t*>(std::calloc(*size, 1));
  *most_records = 0;  // As many as fit.
}

void CUPTIAPI TakeBuffer(CUcontext /*context*/, uint32_t /*stream*/, uint8_t* buffer,
                         size_t /*size*/, size_t used) {
  const std::scoped_lock lock(durations_mutex);
  CUpti_Activity* record = nullptr;
  while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
    if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
    const auto& kernel = *reinterpret_cast<const CuptiKernel*>(record);
    if (kernel.end != 0)
      durations[kernel.name].push_back(static_cast<int64_t>(kernel.end - kernel.start));
  }
  std::free(buffer);
}

}  // namespace

Durations TimeWithCupti(const std::function<void()>& work) {
  Require(cuptiActivityRegisterCallbacks(GiveBuffer, TakeBuffer), "cuptiActivityRegisterCallbacks");
  // The other kind of kernel record would have kernels run one at a time.
  Require(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL), "cuptiActivityEnable");
  work();
  Require(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED), "cuptiActivityFlushAll");
  Require(cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL), "cuptiActivityDisable");
  const std::scoped_lock lock(durations_mutex);
  return std::exchange(durations, {});
}

}  // namespace loopscope::gpu_check
