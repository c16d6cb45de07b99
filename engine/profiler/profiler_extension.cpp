#include "profiler/profiler_extension.h"

#include "record/record.h"
#include "support/json.h"

namespace loopscope {
namespace {

const VMFunction& CurrentCallee(const VirtualMachine& vm) {
  return vm.executable().functions[vm.current_call().callee.value()];
}

std::string ShapesText(PackedArgs args) {
  std::vector<std::string> shapes;
  for (const PackedValue& arg : args) {
    if (const auto* tensor = arg.AsObject<NDArrayNode>())
      shapes.push_back(TensorTypeText(tensor->dtype(), tensor->shape()));
  }
  return fmt::to_string(fmt::join(shapes, ", "));
}

}  // namespace

void ProfilerExtensionNode::Observe(VirtualMachine& vm,
                                    std::function<void(const VMFunction&)> on_call) {
  vm.SetInstrument(
      PackedFunc([this, &vm, on_call = std::move(on_call)](PackedArgs args, RetValue* /*rv*/) {
        if (CurrentCallee(vm).kind == VMFunction::Kind::kBuiltin ||
            !args[VirtualMachine::kIsBefore].As<bool>())
          return;
        const std::string shapes = ShapesText(args.subspan(VirtualMachine::kFirstArgument));
        const auto known = shapes_.emplace(&vm.current_call(), shapes).first;
        if (known->second != shapes) known->second = "varies";
        on_call(CurrentCallee(vm));
      }));
}

void ProfilerExtensionNode::Time(VirtualMachine& vm, std::span<const Placement> placements,
                                 bool serialised) {
  vm.SetInstrument(
      PackedFunc([this, &vm, placements, serialised](PackedArgs args, RetValue* /*rv*/) {
        const VMFunction& callee = CurrentCallee(vm);
        if (callee.kind == VMFunction::Kind::kBuiltin) return;
        const Placement& placement = placements[vm.current_call().callee.value()];
        Backend* backend = placement.backend;  // Null for a graph function, which runs on the host.
        if (args[VirtualMachine::kIsBefore].As<bool>()) {
          running_.push_back(calls_.size());
          calls_.push_back(
              {&vm.current_call(), &callee, &placement,
               backend != nullptr ? backend->config().timer() : Timer::Create(kHostDevice)});
          calls_.back().timer->Start();
        } else {
          if (serialised && backend != nullptr) backend->config().sync();
          calls_[running_.back()].timer->Stop();
          running_.pop_back();
        }
      }));
}

void ProfilerExtensionNode::Collect(TraceBuilder& trace, uint32_t track, int64_t origin) {
  for (const TimedCall& timed : calls_) {
    Backend* backend = timed.placement->backend;
    TraceBuilder::Slice slice{
        .track = track,
        .duration = timed.timer->SyncAndGetElapsedNanos(),
        .name = timed.callee->name,
        .category = backend != nullptr ? category::kKernel : category::kFunction,
        .frame = timed.call->origin.frame()};
    if (timed.callee->kind == VMFunction::Kind::kLayout) slice.category = category::kLayout;
    if (timed.callee->kind == VMFunction::Kind::kKernel) generated_ns_ += slice.duration;
    slice.start = timed.timer->StartNanos() - origin;
    const auto [known, is_new] = args_.try_emplace(timed.call);
    if (is_new) {
      Json args{{"shape", shapes_[timed.call]}};
      if (backend != nullptr) args["backend"] = backend->config().id();
      if (!timed.placement->fallback_reason.empty())
        args["fallback"] = timed.placement->fallback_reason;
      if (!timed.placement->implementation.empty())
        args["opaque"] = timed.placement->implementation;
      if (slice.frame != kNoFrame) args["frame"] = slice.frame;
      known->second = JsonText(args);
    }
    slice.args = trace.AddArgs(known->second);
    trace.Add(slice);
  }
  calls_.clear();
}

}  // namespace loopscope
