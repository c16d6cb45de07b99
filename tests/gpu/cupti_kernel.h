#pragma once

#include <cupti.h>

namespace loopscope::gpu_check {

/// CUPTI's record of a kernel. Later versions of it keep `start`, `end` and `name` where they are.
#if CUDA_VERSION < 12000
using CuptiKernel = CUpti_ActivityKernel8;
#else
using CuptiKernel = CUpti_ActivityKernel9;
#endif

}  // namespace loopscope::gpu_check
