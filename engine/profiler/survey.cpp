#include "profiler/survey.h"

#include <set>

#include "backend/signature.h"
#include "passes/kernel_traits.h"
#include "passes/lower.h"
#include "profiler/describe_tensor.h"

namespace loopscope {
namespace {

class Surveyor {
 public:
  explicit Surveyor(bool keep_values) : room_(keep_values ? TensorRecord::kMostValues : -1) {}

  void AfterCall(const PrimFunc& kernel, FrameId site, PackedArgs args) {
    const Kernel& known = kernels_.try_emplace(kernel.get(), kernel).first->second;
    std::vector<int64_t> slots(known.signature.vars().size());
    known.signature.Bind(args, slots);
    SizeBindings sizes;
    for (size_t i = 0; i < slots.size(); ++i) {
      if (const Var& var = known.signature.vars()[i]; var->dtype.is_integer())
        sizes[var.get()] = slots[i];
    }
    for (const auto& [frame, cost] : EstimateCost(kernel, sizes)) survey.costs[frame] += cost;
    const bool is_first = sites_.insert(site).second;
    for (size_t i = 0; i < args.size(); ++i) {
      const auto* tensor = args[i].AsObject<NDArrayNode>();
      if (tensor == nullptr) continue;
      const KernelTraits::ParamUse use = known.traits.params[i];
      if (use.read || use.written)
        survey.tensor_bytes[kernel->origin.frame()] += static_cast<double>(tensor->bytes().size());
      if (use.written) described_.erase(tensor);
      if (is_first) AddTensor(*tensor, site, kernel->params[i]->name(), use.written);
    }
  }

  Survey survey;

 private:
  struct Kernel {
    explicit Kernel(const PrimFunc& kernel)
        : signature(ScalariseVectors(kernel)), traits(AnalyseKernel(kernel)) {}

    KernelSignature signature;
    KernelTraits traits;
  };

  // One call's result is the next one's input, and is described only once.
  void AddTensor(const NDArrayNode& tensor, FrameId site, const std::string& name,
                 bool is_written) {
    const auto [known, is_new] = described_.try_emplace(&tensor, survey.tensors.size());
    TensorRecord record =
        is_new ? DescribeTensor(tensor, site, name, room_) : survey.tensors[known->second];
    record.frame = site;
    record.name = name;
    record.is_written = is_written;
    survey.tensors.push_back(std::move(record));
  }

  int64_t room_;
  std::map<const PrimFuncNode*, Kernel> kernels_;
  std::set<FrameId> sites_;
  // An address is used again only by a tensor that some kernel writes first.
  std::map<const NDArrayNode*, size_t> described_;
};

}  // namespace

Survey SurveyRun(VirtualMachine& vm, PackedArgs args, bool keep_values) {
  Surveyor surveyor(keep_values);
  vm.SetInstrument(PackedFunc([&](PackedArgs call, RetValue* /*rv*/) {
    const Instruction& instruction = vm.current_call();
    const PrimFunc& kernel = vm.executable().functions[instruction.callee.value()].kernel;
    if (kernel && !call[VirtualMachine::kIsBefore].As<bool>())
      surveyor.AfterCall(kernel, instruction.origin.frame(),
                         call.subspan(VirtualMachine::kFirstArgument));
  }));
  vm.Run(args);
  vm.SetInstrument(nullptr);
  return std::move(surveyor.survey);
}

}  // namespace loopscope
