#include "profiler/profiler_extension.h"

#include "record/record.h"
#include "support/json.h"
#include "vm/device_graphs.h"

namespace loopscope::inline profiler {
namespace {

const VMFunction& CurrentCallee(const VirtualMachine& vm) {
  return vm.executable().functions[vm.current_call().callee.value()];
}

std::string_view CategoryOf(const VMFunction& function) {
  using enum VMFunction::Kind;
  if (function.kind == kBytecode) return category::kFunction;
  if (function.kind == kWait) return category::kWait;
  return function.kind == kLayout ? category::kLayout : category::kKernel;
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
        if (CurrentCallee(vm).kernel || CurrentCallee(vm).device == nullptr)
          on_call(CurrentCallee(vm));
      }));
}

void ProfilerExtensionNode::Time(VirtualMachine& vm, std::span<const Placement> placements,
                                 bool serialised) {
  vm.SetInstrument(
      PackedFunc([this, &vm, placements, serialised](PackedArgs args, RetValue* /*rv*/) {
        const VMFunction& callee = CurrentCallee(vm);
        if (callee.kind == VMFunction::Kind::kBuiltin) return;
        // Null for a graph function, which runs on the host.
        Backend* backend = placements[vm.current_call().callee.value()].backend;
        if (args[VirtualMachine::kIsBefore].As<bool>()) {
          const bool is_queued = callee.device != nullptr && callee.kind != VMFunction::Kind::kWait;
          running_.push_back(calls_.size());
          const TimedCall& timed = calls_.emplace_back(
              &vm.current_call(),
              backend != nullptr && callee.device == nullptr ? backend->config().timer()
                                                             : Timer(make_object<CpuTimerNode>()),
              is_queued ? backend->config().timer() : nullptr);
          timed.timer->Start();
          if (is_queued) timed.on_device->Start();
        } else {
          const TimedCall& timed = calls_[running_.back()];
          if (timed.on_device) timed.on_device->Stop();
          if (serialised && backend != nullptr) backend->config().sync();
          timed.timer->Stop();
          running_.pop_back();
        }
      }));
}

const std::string& ProfilerExtensionNode::ArgsOf(const Instruction& call,
                                                 const Placement& placement) {
  const auto [known, is_new] = args_.try_emplace(&call);
  if (!is_new) return known->second;
  Json args = Json::object();
  if (!shapes_[&call].empty()) args["shape"] = shapes_[&call];
  if (placement.backend != nullptr) args["backend"] = placement.backend->config().id();
  if (!placement.fallback_reason.empty()) args["fallback"] = placement.fallback_reason;
  if (!placement.implementation.empty()) args["opaque"] = placement.implementation;
  if (call.origin.frame() != kNoFrame) args["frame"] = call.origin.frame();
  return known->second = JsonText(args);
}

void ProfilerExtensionNode::Collect(VirtualMachine& vm, std::span<const Placement> placements,
                                    RunTimeline& timeline) {
  TraceBuilder& trace = timeline.trace;
  const auto on_host = [&](const Timer& timer) {
    const int64_t elapsed = timer->SyncAndGetElapsedNanos();
    return TraceBuilder::Slice{timeline.track, timer->StartNanos() - timeline.origin, elapsed};
  };
  std::vector<StreamTracks::Work> queued;
  const auto queue = [&](const Instruction& call, const Timer& timer, SliceId launch) {
    const size_t index = call.callee.value();
    queued.push_back({&call, &vm.executable().functions[index], &ArgsOf(call, placements[index]),
                      timer, launch});
  };
  for (const TimedCall& timed : calls_) {
    const size_t index = timed.call->callee.value();
    const VMFunction& callee = vm.executable().functions[index];
    const std::string launch_name = timed.on_device ? "launch " + callee.name : "";
    TraceBuilder::Slice slice = on_host(timed.timer);
    slice.category = timed.on_device ? category::kLaunch : CategoryOf(callee);
    slice.frame = timed.call->origin.frame();
    slice.name = timed.on_device ? launch_name : callee.name;
    if (slice.category == category::kKernel)
      slice.name = timeline.TitleOf(slice.frame, callee.name);
    slice.args = trace.AddArgs(ArgsOf(*timed.call, placements[index]));
    if (slice.category == category::kKernel && callee.library == nullptr)
      generated_ns_ += slice.duration;
    const SliceId id = trace.Add(slice);
    if (timed.on_device) queue(*timed.call, timed.on_device, id);
  }
  for (const auto& [launch, calls, timers] :
       vm.GetOrCreateExtension<DeviceGraphsNode>()->TakeReplays()) {
    TraceBuilder::Slice slice = on_host(launch);
    slice.name = "launch graph";
    slice.category = category::kLaunch;
    const SliceId id = trace.Add(slice);
    for (size_t i = 0; i < calls.size(); ++i) queue(*calls[i], timers[i], id);
  }
  streams_.Add(queued, timeline);
  calls_.clear();
}

}  // namespace loopscope::inline profiler
