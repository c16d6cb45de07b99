#pragma once

#include <map>
#include <vector>

#include "passes/estimate_cost.h"
#include "record/advice.h"
#include "record/tensor_record.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline profiler {

/// What one untimed run shows of its kernels' calls.
struct Survey {
  std::map<FrameId, Cost> costs;           ///< Of each loop and kernel, over all calls.
  std::map<FrameId, double> tensor_bytes;  ///< Of each kernel's arguments, over all calls.
  std::vector<TensorRecord> tensors;       ///< After the first call from each site.
  std::vector<Advice> races;
  /// For each kernel on the CPU, its sizes in each call, with the number of such calls.
  std::map<FrameId, std::vector<std::pair<SizeBindings, int64_t>>> calls;
};

/// Compiles a variant of the kernel with this function index.
using ScratchCompiler = std::function<PackedFunc(size_t, const PrimFunc&)>;

/// Without `compile`, the kernels' own buffers are not described; on a GPU, they never are.
Survey SurveyRun(VirtualMachine& vm, PackedArgs args, bool keep_values,
                 const ScratchCompiler& compile);

}  // namespace loopscope::inline profiler
