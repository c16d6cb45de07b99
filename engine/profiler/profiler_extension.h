#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "profiler/run_timeline.h"
#include "profiler/stream_tracks.h"
#include "vm/placement.h"
#include "vm/virtual_machine.h"

namespace loopscope::inline profiler {

/// Times a VM's calls through its instrument hook, each with a fresh timer from the backend that
/// runs it. While the program runs it only starts and stops timers; `Collect` reads them. Work
/// for a GPU has two: one there, and one on the host for its launch.
class ProfilerExtensionNode final : public VMExtensionNode {
 public:
  static Ref<ProfilerExtensionNode> Create() { return make_object<ProfilerExtensionNode>(); }

  /// For an untimed run: notes the shapes of each call, and announces each function it enters.
  void Observe(VirtualMachine& vm, std::function<void(const VMFunction&)> on_call);

  /// `placements` is indexed by function. With `serialised`, the backend's `sync` follows each
  /// call, inside its time.
  void Time(VirtualMachine& vm, std::span<const Placement> placements, bool serialised);

  /// Reads the timers of the last run, those of replayed graphs too, and adds their slices.
  void Collect(VirtualMachine& vm, std::span<const Placement> placements, RunTimeline& timeline);

  /// Of the calls that have been collected, but for those of libraries and GPUs.
  int64_t generated_ns() const { return generated_ns_; }

  LOOPSCOPE_FINAL_OBJECT("runtime.ProfilerExtension", ProfilerExtensionNode, VMExtensionNode);

 private:
  struct TimedCall {
    const Instruction* call;
    Timer timer;
    Timer on_device;
  };

  const std::string& ArgsOf(const Instruction& call, const Placement& placement);

  int64_t generated_ns_ = 0;
  StreamTracks streams_;
  std::vector<TimedCall> calls_;
  std::vector<size_t> running_;  // Indices into `calls_`, innermost last.
  std::unordered_map<const Instruction*, std::string> shapes_;
  std::unordered_map<const Instruction*, std::string> args_;  // As JSON.
};

}  // namespace loopscope::inline profiler
