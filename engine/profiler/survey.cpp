#include "profiler/survey.h"

#include <set>

#include "backend/accelerator.h"
#include "backend/signature.h"
#include "diagnose/diagnose.h"
#include "passes/expose_scratch.h"
#include "passes/kernel_traits.h"
#include "passes/lower.h"
#include "profiler/describe_tensor.h"

namespace loopscope::inline profiler {
namespace {

class Surveyor {
 public:
  Surveyor(bool keep_values, const ScratchCompiler& compile)
      : room_(keep_values ? TensorRecord::kMaxValues : -1), compile_(compile) {}

  void AfterCopy(const NDArrayNode& written) { described_.erase(&written); }

  void AfterLaunch(const VMFunction& function, FrameId site, PackedArgs args) {
    device_ = function.device;
    AfterCall(function.kernel, site, args);
  }

  // Returns whether it has made the call, with a build that leaves its scratch buffers behind.
  bool CallExposed(size_t function, const PrimFunc& kernel, FrameId site, PackedArgs args) {
    if (!compile_ || sites_.contains(site)) return false;
    Kernel& known = Known(kernel);
    const SizeBindings sizes = known.Sizes(args);
    if (!known.exposed) known.exposed = ExposeScratch(kernel, sizes);
    const Array<Param>& params = known.exposed->params;
    if (params.size() == args.size()) return false;
    if (!known.exposed_code) known.exposed_code = compile_(function, known.exposed);
    std::vector<NDArray> scratch;
    std::vector<PackedValue> values(args.begin(), args.end());
    for (size_t i = args.size(); i < params.size(); ++i) {
      Shape shape;
      for (const PrimExpr& extent : params[i]->buffer->shape)
        shape.push_back(std::max<int64_t>(EvaluateSize(extent, sizes), 0));
      values.emplace_back(scratch.emplace_back(Zeros(shape, params[i]->buffer->dtype)));
    }
    RetValue ignored;
    known.exposed_code.CallPacked(values, &ignored);
    AfterCall(kernel, site, args);
    for (size_t i = 0; i < scratch.size(); ++i) {
      survey.tensors.push_back(
          DescribeTensor(*scratch[i], site, params[args.size() + i]->name(), room_));
      survey.tensors.back().is_written = true;
    }
    return true;
  }

  void AfterCall(const PrimFunc& kernel, FrameId site, PackedArgs args) {
    Kernel& known = Known(kernel);
    if (SizeBindings sizes = known.Sizes(args); known.costs.empty() || sizes != known.sizes) {
      known.costs = EstimateCost(kernel, sizes);
      for (Advice& race : diagnose::AdviseOnRaces(kernel, sizes)) {
        if (std::ranges::count(survey.races, race.frame, &Advice::frame) == 0)
          survey.races.push_back(std::move(race));
      }
      known.sizes = std::move(sizes);
    }
    auto& calls = survey.calls[kernel->origin.frame()];
    if (calls.empty() || calls.back().first != known.sizes) calls.emplace_back(known.sizes, 0);
    ++calls.back().second;
    for (const auto& [frame, cost] : known.costs) survey.costs[frame] += cost;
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

  void AfterLibraryCall(const VMFunction& function, FrameId site, PackedArgs args) {
    const FrameId frame = function.kernel->origin.frame();
    const bool is_kernel = function.kind == VMFunction::Kind::kLibrary;
    described_.erase(args[args.size() - 1].AsObject<NDArrayNode>());
    if (!is_kernel) return;
    survey.costs[frame].flops += function.primitive->Flops();
    const bool is_first = sites_.insert(site).second;
    for (size_t i = 0; i < args.size(); ++i) {
      const NDArrayNode& tensor = *args[i].AsObject<NDArrayNode>();
      const bool is_result = i + 1 == args.size();
      survey.tensor_bytes[frame] += static_cast<double>(tensor.bytes().size());
      if (is_first) AddTensor(tensor, site, is_result ? "y" : fmt::format("x{}", i), is_result);
    }
  }

  Survey survey;

 private:
  struct Kernel {
    explicit Kernel(const PrimFunc& kernel)
        : signature(ScalariseVectors(kernel)), traits(AnalyseKernel(kernel)) {}

    SizeBindings Sizes(PackedArgs args) const {
      std::vector<int64_t> slots(signature.vars().size());
      signature.Bind(args, slots);
      SizeBindings sizes;
      for (size_t i = 0; i < slots.size(); ++i) {
        if (const Var& var = signature.vars()[i]; var->dtype.is_integer())
          sizes[var.get()] = slots[i];
      }
      return sizes;
    }

    KernelSignature signature;
    KernelTraits traits;
    SizeBindings sizes;  // Of the last call, as are the costs.
    std::map<FrameId, Cost> costs;
    PrimFunc exposed;
    PackedFunc exposed_code;
  };

  Kernel& Known(const PrimFunc& kernel) {
    return kernels_.try_emplace(kernel.get(), kernel).first->second;
  }

  // One call's result is the next one's input, and is described only once.
  void AddTensor(const NDArrayNode& tensor, FrameId site, const std::string& name,
                 bool is_written) {
    const auto [known, is_new] = described_.try_emplace(&tensor, survey.tensors.size());
    const NDArray readable =
        is_new && !tensor.is_on_host() ? device_->Download(NDArray(&tensor)) : NDArray(&tensor);
    TensorRecord record =
        is_new ? DescribeTensor(*readable, site, name, room_) : survey.tensors[known->second];
    record.frame = site;
    record.name = name;
    record.is_written = is_written;
    survey.tensors.push_back(std::move(record));
  }

  int64_t room_;
  const ScratchCompiler& compile_;
  Accelerator* device_ = nullptr;
  std::map<const PrimFuncNode*, Kernel> kernels_;
  std::set<FrameId> sites_;
  // An address is used again only by a tensor that some kernel writes first.
  std::map<const NDArrayNode*, size_t> described_;
};

}  // namespace

Survey SurveyRun(VirtualMachine& vm, PackedArgs args, bool keep_values,
                 const ScratchCompiler& compile) {
  Surveyor surveyor(keep_values, compile);
  vm.SetInstrument(PackedFunc([&](PackedArgs call, RetValue* rv) {
    const size_t function = vm.current_call().callee.value();
    const FrameId site = vm.current_call().origin.frame();
    const VMFunction& callee = vm.executable().functions[function];
    const PrimFunc& kernel = callee.kernel;
    const PackedArgs passed = call.subspan(VirtualMachine::kFirstArgument);
    if (callee.kind == VMFunction::Kind::kCopy) surveyor.AfterCopy(*passed[1].As<NDArray>());
    if (!kernel) return;
    const bool is_before = call[VirtualMachine::kIsBefore].As<bool>();
    if (callee.device != nullptr)
      return is_before ? void() : surveyor.AfterLaunch(callee, site, passed);
    if (callee.library != nullptr)
      return is_before ? void() : surveyor.AfterLibraryCall(callee, site, passed);
    if (!is_before) return surveyor.AfterCall(kernel, site, passed);
    if (surveyor.CallExposed(function, kernel, site, passed))
      *rv = PackedValue(static_cast<int>(VirtualMachine::InstrumentAction::kSkip));
  }));
  vm.Run(args);
  vm.SetInstrument(nullptr);
  return std::move(surveyor.survey);
}

}  // namespace loopscope::inline profiler
