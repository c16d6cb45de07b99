#pragma once

#include <map>
#include <vector>

#include "passes/estimate_cost.h"
#include "record/tensor_record.h"
#include "vm/virtual_machine.h"

namespace loopscope {

/// What one untimed run shows of its kernels' calls.
struct Survey {
  std::map<FrameId, Cost> costs;           ///< Of each loop and kernel, over all calls.
  std::map<FrameId, double> tensor_bytes;  ///< Of each kernel's arguments, over all calls.
  std::vector<TensorRecord> tensors;       ///< The arguments, after the first call from each site.
};

Survey SurveyRun(VirtualMachine& vm, PackedArgs args, bool keep_values);

}  // namespace loopscope
