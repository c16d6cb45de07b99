#include "report/results/recording_advice.h"

#include <array>

#include "report/value.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Message Coverage(const Analysis& analysis, const WorkFacts& work) {
  constexpr double kNearlyAll = 0.9;
  if (work.attributed_ns >= kNearlyAll * work.work_ns ||
      ProducerOf(analysis.trace()) == Producer::kLoopscope)
    return {};
  const Message covers = Tr("The table of operators covers only %1 of the device's %2.")
                             .Arg(TimeText(work.attributed_ns), TimeText(work.work_ns));
  if (2 * work.replayed_ns < work.work_ns - work.attributed_ns)
    return work.attributed_ns > 0 ? Tr("%1 The rest has no recorded operator.").Arg(covers)
                                  : Message();
  return Sentences(
      {Tr("%1 Graph replays (× %2) run %3 pieces of work for %4, and their operators are only in "
          "a recording of the capture.")
           .Arg(covers, CountText(work.replays), CountText(work.replayed_pieces),
                TimeText(work.replayed_ns)),
       WithoutCapture(analysis)});
}

}  // namespace

Producer ProducerOf(const Trace& trace) {
  constexpr std::array kNames{"PyTorch", "Nsight Systems", "ONNX Runtime", "Loopscope",
                              "JAX or XLA"};
  return static_cast<Producer>(
      std::ranges::find(kNames, trace.sources.empty() ? "" : trace.sources[0].producer) -
      kNames.begin());
}

Messages RecordingAdvice(const Analysis& analysis, const Overview& overview) {
  Messages advice;
  if (!analysis.has_steps()) advice.push_back(WithoutSteps(analysis));
  if (!overview.possible_marker.empty())
    advice.back() = Sentences({advice.back(), Tr("The kernel %1 repeats, and could mark them.")
                                                  .Arg(Abbreviate(overview.possible_marker, 70))});
  constexpr double kMuchOutside = 0.2;
  if (overview.work.share_outside_steps >= kMuchOutside)
    advice.push_back(
        Tr("%1 of the device's work was launched outside every step, and is in none of these "
           "figures.")
            .Arg(ShareText(overview.work.share_outside_steps)));
  if (const Message coverage = Coverage(analysis, overview.work); !coverage.empty())
    advice.push_back(coverage);
  if (const Message timers = TimersCaveat(analysis.trace()); !timers.empty())
    advice.push_back(timers);
  if (ProducerOf(analysis.trace()) == Producer::kLoopscope) return advice;
  if (analysis.devices().empty()) advice.push_back(WithoutGpu(analysis.trace()));
  if (!overview.has_shapes) advice.push_back(WithoutShapes(analysis.trace()));
  return advice;
}

Message TimersCaveat(const Trace& trace) {
  constexpr int64_t kShortNanos = 25'000;  // Ten times what a timer adds at the least.
  if (ProducerOf(trace) != Producer::kLoopscope) return {};
  int64_t all_ns = 0;
  int64_t short_ns = 0;
  for (const SliceId slice : trace.ids()) {
    if (trace.Kind(slice) != SliceKind::kCompute) continue;
    all_ns += trace.slices.duration[slice];
    if (trace.slices.duration[slice] < kShortNanos) short_ns += trace.slices.duration[slice];
  }
  if (4 * short_ns <= all_ns) return {};
  return Tr("Kernels under %1 have %2 of the time in kernels, and their times are upper bounds. A "
            "timer adds about 2.5 µs, and also the launch if the GPU was idle. A graph replay "
            "without timers shows what they take together.")
      .Arg(TimeText(kShortNanos), Value::Share(short_ns, all_ns).text());
}

Message WithoutSteps(const Analysis& analysis) {
  if (const std::string& marker = analysis.marked().dispatching_marker; !marker.empty())
    return Tr("The ranges called %1 are not taken for steps, because they end before other threads "
              "have done their work. Wait for the result inside each, as block_until_ready() does "
              "in JAX.")
        .Arg(Abbreviate(marker, 40));
  if (analysis.range() != kAllTime && !analysis.marked().marker.empty())
    return Tr("No steady step lies wholly inside the range.");
  if (!analysis.marked().steps.empty())
    return Tr("Every step is warm-up or cut off. Record more of them.");
  switch (ProducerOf(analysis.trace())) {
    case Producer::kPyTorch:
      return Tr(
          "No steps. Give the profiler a schedule and call its step(), or name a slice that marks "
          "them.");
    case Producer::kNsight:
      return Tr(
          "No steps. Put an NVTX range around each and record with --trace=cuda,nvtx, or name a "
          "slice that marks them.");
    default:
      return Tr(
          "No steps. Record a range called \"step\" around each, or name a slice that marks them.");
  }
}

Message WithoutGpu(const Trace& trace) {
  if (FindProblem(trace.problems, ProblemKind::kUnknownDevice) != nullptr)
    return Tr(
        "The trace has a device whose events Loopscope does not understand. The timeline and "
        "the summary show them.");
  switch (ProducerOf(trace)) {
    case Producer::kPyTorch:
      return Tr(
          "No GPU work. To record it, add ProfilerActivity.CUDA to the profiler's activities.");
    case Producer::kNsight:
      return Tr("No GPU work. Record with --trace=cuda.");
    case Producer::kOnnxRuntime:
      return Tr(
          "No GPU work. ONNX Runtime records kernels only if it was built with "
          "--enable_cuda_profiling.");
    case Producer::kLoopscope:
      return Tr("No GPU work. Run on the backend cuda.");
    default:
      return Tr("No GPU work. PyTorch's profiler and Nsight Systems record it.");
  }
}

Message WithoutShapes(const Trace& trace) {
  switch (ProducerOf(trace)) {
    case Producer::kPyTorch:
      return Tr("No shapes. Record with record_shapes=True.");
    case Producer::kNsight:
      return Tr("No shapes. In PyTorch, use emit_nvtx(record_shapes=True).");
    case Producer::kXla:
      return Tr("No shapes. The profiler recorded none.");
    default:
      return Tr("No shapes. PyTorch's profiler and ONNX Runtime record them.");
  }
}

Message WithoutCapture(const Analysis& analysis) {
  if (analysis.trace().captures.empty())
    return Tr(
        "To give replayed kernels their operators, shapes and modules, record the capture of "
        "their graphs too, and open both traces together.");
  return analysis.captures().ambiguous_replays > 0
             ? Tr("Some replays are not joined, because several captures with different shapes fit "
                  "them, or because the trace does not tell their parallel branches apart. Try "
                  "only the capture of the batch size that was replayed.")
             : Tr("No capture has the kernels and the batch size of some replays.");
}

Message WithoutModules(const Trace& trace) {
  return ProducerOf(trace) == Producer::kPyTorch
             ? Tr("No modules. Record with with_stack=True.")
             : Tr("No modules. PyTorch's profiler records them with with_stack=True.");
}

Message WithoutMemory(const Trace& trace) {
  return ProducerOf(trace) == Producer::kLoopscope
             ? Tr("This run passed no tensor from one call to another.")
             : Tr("No memory events. PyTorch's profiler records them with profile_memory=True.");
}

}  // namespace loopscope::report
