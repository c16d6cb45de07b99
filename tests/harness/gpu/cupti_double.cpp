// CUPTI's records of kernels, from the log of the driver's double.

#include <cupti.h>

#include <cstdlib>

#include "tests/gpu/cupti_kernel.h"
#include "tests/harness/gpu/driver_double.h"

namespace {

CUpti_BuffersCallbackRequestFunc request_buffer = nullptr;
CUpti_BuffersCallbackCompleteFunc complete_buffer = nullptr;
size_t reported = 0;

}  // namespace

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete) {
  request_buffer = request;
  complete_buffer = complete;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind /*kind*/) {
  reported = loopscope_driver_double()->log.size();
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind /*kind*/) { return CUPTI_SUCCESS; }

CUptiResult cuptiActivityFlushAll(uint32_t /*flag*/) {
  // So that a test can have CUPTI disagree with the timers.
  const int64_t times = std::getenv("CUPTI_DOUBLE_DISAGREES") != nullptr ? 2 : 1;
  const auto& log = loopscope_driver_double()->log;
  for (; reported < log.size(); ++reported) {
    uint8_t* buffer = nullptr;
    size_t size = 0;
    size_t most = 0;
    request_buffer(&buffer, &size, &most);
    auto& record = *reinterpret_cast<loopscope::gpu_check::CuptiKernel*>(buffer);
    record.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    record.start = times * log[reported].start_ns;
    record.end = times * log[reported].end_ns;
    record.name = log[reported].name.c_str();
    complete_buffer(nullptr, 0, buffer, size, sizeof record);
  }
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t /*used*/, CUpti_Activity** record) {
  if (*record != nullptr) return CUPTI_ERROR_MAX_LIMIT_REACHED;
  *record = reinterpret_cast<CUpti_Activity*>(buffer);
  return CUPTI_SUCCESS;
}
