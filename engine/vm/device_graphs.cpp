#include "vm/device_graphs.h"

#include <bit>

namespace loopscope::inline vm {
namespace {

// The function and its inputs, as far as a graph depends on them.
std::vector<int64_t> GraphKey(bool is_timed, PackedArgs args) {
  std::vector<int64_t> key{is_timed ? 1 : 0};
  key.reserve(8 * args.size());
  for (const PackedValue& arg : args) {
    if (const auto* tensor = arg.AsObject<NDArrayNode>()) {
      key.insert(key.end(), {std::bit_cast<int64_t>(tensor->data()), std::ssize(tensor->shape())});
      key.insert(key.end(), tensor->shape().begin(), tensor->shape().end());
    } else if (arg.tag() == PackedValue::Tag::kFloat) {
      key.push_back(std::bit_cast<int64_t>(arg.As<double>()));
    } else {
      const auto* object = arg.AsObject<Object>();
      key.push_back(object != nullptr ? std::bit_cast<int64_t>(object)
                                      : arg.UncheckedAs<int64_t>());
    }
  }
  return key;
}

class ReplacedInstrument {
 public:
  ReplacedInstrument(VirtualMachine& vm, PackedFunc instrument) : vm_(vm), usual_(vm.instrument()) {
    vm.SetInstrument(std::move(instrument));
  }
  ReplacedInstrument(const ReplacedInstrument&) = delete;
  ReplacedInstrument& operator=(const ReplacedInstrument&) = delete;
  ~ReplacedInstrument() { vm_.SetInstrument(usual_); }

 private:
  VirtualMachine& vm_;
  PackedFunc usual_;
};

}  // namespace

DeviceGraphsNode::Graph DeviceGraphsNode::Capture(VirtualMachine& vm, Accelerator& device,
                                                  const PackedFunc& function,
                                                  PackedArgs inputs) const {
  Graph graph;
  Timer timer;
  const ReplacedInstrument replaced(
      vm, PackedFunc([&](PackedArgs args, RetValue* /*rv*/) {
        const Instruction& call = vm.current_call();
        if (mode_ != Mode::kTimedReplay || !vm.executable().functions[call.callee.value()].kernel)
          return;
        if (!args[VirtualMachine::kIsBefore].As<bool>()) return timer->Stop();
        graph.calls.push_back(&call);
        timer = device.config().timer();
        timer->Start();
      }));
  graph.captured = device.Capture([&] { function.CallPacked(inputs, &graph.results); });
  return graph;
}

RetValue DeviceGraphsNode::Replay(PackedArgs args) {
  std::vector<int64_t> key = GraphKey(mode_ == Mode::kTimedReplay, args.subspan(2));
  auto known = graphs_.find(key);
  if (known == graphs_.end()) {
    known = graphs_
                .emplace(std::move(key),
                         Capture(*args[0].As<VirtualMachine*>(), *args[1].As<Accelerator*>(),
                                 args[2].As<PackedFunc>(), args.subspan(3)))
                .first;
  }
  const Graph& graph = known->second;
  if (mode_ == Mode::kTimedReplay) {
    const Timer launch = Timer::Start(kHostDevice);
    std::vector<Timer> timers = graph.captured->Launch();
    launch->Stop();
    replays_.push_back({launch, graph.calls, std::move(timers)});
  } else {
    graph.captured->Launch();
  }
  return graph.results;
}

void DeviceGraphsNode::Launch(PackedArgs args, RetValue* rv) {
  const auto self = args[0].As<VirtualMachine*>()->GetOrCreateExtension<DeviceGraphsNode>();
  const int64_t start = HostClockNanos();
  if (self->mode_ == Mode::kPlain) {
    args[2].As<PackedFunc>().CallPacked(args.subspan(3), rv);
  } else {
    *rv = self->Replay(args);
  }
  self->launch_ns_ += HostClockNanos() - start;
}

}  // namespace loopscope::inline vm
