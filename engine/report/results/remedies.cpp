#include "report/results/remedies.h"

#include "analysis/efficiency/work_classes.h"
#include "report/results/findings.h"
#include "report/results/recording_advice.h"

namespace loopscope::report {
namespace {

// Whose functions and options a remedy may name. Loopscope is also the producer of any trace that
// it has exported as rows, so only its timed repeats show that the program is its own.
Producer FrameworkOf(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  const Producer producer = ProducerOf(trace);
  if (producer != Producer::kLoopscope) return producer;
  return std::ranges::any_of(analysis.marked().steps,
                             [&](const TraceStep& step) {
                               return step.slice != kNoSlice &&
                                      trace.PurposeOf(step.slice) == Purpose::kTimedRepeat;
                             })
             ? producer
             : Producer::kOther;
}

Message RecompilingRemedy(Producer framework) {
  switch (framework) {
    case Producer::kPyTorch:
      return Tr(
          "Warm up before recording. If it recurs, find what changes between calls "
          "(TORCH_LOGS=recompiles shows it), and pad shapes or mark them as dynamic.");
    case Producer::kXla:
      return Tr(
          "Warm up before recording. If it recurs, find what changes between calls "
          "(JAX_LOG_COMPILES=1 shows it), and pad shapes to a few sizes.");
    default:
      return Tr(
          "Warm up before recording. If it recurs, find what changes between calls, and pad "
          "shapes to a few sizes.");
  }
}

// It follows a sentence that recommends fusing kernels.
Message HowToFuse(Producer framework) {
  if (framework == Producer::kPyTorch) return Tr("torch.compile can fuse kernels.");
  return framework == Producer::kXla ? Tr("XLA fuses only within one jitted function.") : Message();
}

Message HowToReplay(Producer framework) {
  return framework == Producer::kLoopscope
             ? Tr("The option --cuda-graph replays the launches as a graph.")
             : Message();
}

Message WhatWaits(Producer framework) {
  switch (framework) {
    case Producer::kPyTorch:
      return Tr(
          "A call such as .item(), .cpu() or synchronize() waits until the device has finished.");
    case Producer::kXla:
      return Tr(
          "A call such as block_until_ready() or device_get() waits until the device has "
          "finished.");
    default:
      return Tr("Reading a result on the host waits until the device has finished.");
  }
}

Message HostRemedy(const Analysis& analysis, HostActivity activity) {
  const Producer framework = FrameworkOf(analysis);
  switch (activity) {
    case HostActivity::kDataLoading:
      if (framework != Producer::kPyTorch)
        return Tr("Load data in parallel, prefetch, or make each sample cheaper to load.");
      return Tr(
          "Give the DataLoader more workers (num_workers), prefetch, or make each sample cheaper "
          "to load.");
    case HostActivity::kCompiling:
      return RecompilingRemedy(framework);
    case HostActivity::kGarbageCollection:
      return Tr("Collect less often, or call gc.freeze() once the model is built.");
    case HostActivity::kCheckpointing:
      return Tr("Save less often, or in the background.");
    case HostActivity::kAllocating:
      return Tr(
          "A program's first such call also starts the device, which happens once. If it recurs, "
          "reuse memory, and do not empty the allocator's cache.");
    case HostActivity::kProfiling:
      return Tr("The program does not have this cost when it is not profiled.");
    case HostActivity::kPython:
      return Tr("Make it faster, call it less often, or move it out of the loop.");
    case HostActivity::kUnrecorded:
      if (framework == Producer::kLoopscope)
        return Tr("That is Loopscope's own work between calls, so fewer, larger calls save it.");
      if (analysis.trace().Contains(SliceKind::kPython))
        return Tr(
            "The trace has Python stacks, so that thread runs native code or waits for another "
            "thread. See on the timeline what the other threads do at that time.");
      return Tr("Record Python stacks, or put named ranges around that code, to see what it is.");
    default:
      return Tr("Call fewer, larger operators.");
  }
}

// Names the blocking operator, and the function that calls it if stacks were recorded.
Message SyncRemedy(const Analysis& analysis, SliceId call) {
  if (call == kNoSlice) return {};
  const Producer framework = FrameworkOf(analysis);
  if (framework == Producer::kLoopscope)
    return Tr(
        "The host waits whenever it needs a result: at the end of a step, and before a call "
        "that does not run on the GPU. Only the second can be avoided.");
  const Trace& trace = analysis.trace();
  Message name = NameInSentence(analysis.names().Of(call));
  // A named range has other work in it too.
  if (trace.Kind(call) == SliceKind::kAnnotation) name = Tr("the wait in %1").Arg(name);
  const SliceId frame = CallingFrames(trace, call).nearest();
  const Message where =
      frame != kNoSlice ? Tr("%1 in %2").Arg(name, NameInSentence(trace.Name(frame))) : name;
  const std::vector<SliceId> work = trace.LaunchedBy(call);
  const bool uploads = std::ranges::any_of(
      work, [&](SliceId piece) { return trace.PurposeOf(piece) == Purpose::kCopyingToDevice; });
  const Message upload = framework == Producer::kPyTorch
                             ? Tr("Make the copy of %1 from pinned memory, with non_blocking=True.")
                             : Tr("Make the copy of %1 asynchronous, and from pinned memory.");
  return Sentences(
      {uploads ? upload.Arg(where) : Tr("Remove %1, or do it less often or later.").Arg(where),
       uploads ? Message() : WhatWaits(framework),
       framework == Producer::kPyTorch && frame == kNoSlice &&
               trace.Kind(call) == SliceKind::kOperator
           ? Tr("Record with with_stack=True to see which function calls it.")
           : Message()});
}

Message SyncRemedyOnce(const Analysis& analysis, const Finding& finding,
                       std::span<const Finding> above) {
  const Message remedy = SyncRemedy(analysis, finding.blocking_call);
  const bool is_given = !remedy.empty() && std::ranges::any_of(above, [&](const Finding& other) {
    return SyncRemedy(analysis, other.blocking_call) == remedy;
  });
  return is_given ? Tr("For the host's wait, see the remedy above.") : remedy;
}

// Whether a third of the late launches are the optimizer's.
bool IsOptimizerLate(const Analysis& analysis, const Finding& finding) {
  constexpr size_t kEnough = 2000;
  const Trace& trace = analysis.trace();
  const size_t stride = finding.slices.size() / kEnough + 1;
  int64_t balance = 0;
  for (size_t index = 0; index < finding.slices.size(); index += stride) {
    SliceId around = trace.LaunchOf(finding.slices[index]);
    while (around != kNoSlice && trace.PurposeOf(around) != Purpose::kOptimizer)
      around = trace.slices.parent[around];
    balance += around != kNoSlice ? 2 : -1;
  }
  return balance > 0;
}

Message LateLaunchRemedy(const Analysis& analysis, const Finding& finding) {
  const Producer framework = FrameworkOf(analysis);
  if (IsOptimizerLate(analysis, finding))
    return framework == Producer::kPyTorch
               ? Tr("Use a fused optimizer (fused=True), which launches a few kernels for all "
                    "parameters.")
               : Tr("Use a fused optimizer, which launches a few kernels for all parameters.");
  if (!finding.is_launch_bound)
    return Tr("Shorten the host's work before these launches, or queue more work first.");
  return Sentences({Tr("Launch fewer, larger kernels: fuse them, replay them as a graph, or use a "
                       "larger batch."),
                    HowToReplay(framework), HowToFuse(framework)});
}

Message KernelRemedy(const Analysis& analysis, SliceId slice) {
  const Producer framework = FrameworkOf(analysis);
  const bool is_on_device = IsDeviceWork(analysis.Kind(slice));
  if (framework == Producer::kLoopscope && is_on_device)
    return Tr("Of the kernels, tune this one first.");
  const Link work{is_on_device ? analysis.trace().LaunchOf(slice) : slice, slice};
  switch (WorkClassifier(analysis).Classify(work).work_class) {
    case WorkClass::kGemm:
      return Tr(
          "Check its efficiency. If it is far from the peak, try larger or better aligned shapes. "
          "If it is near the peak, only a lower precision helps.");
    case WorkClass::kAttention:
      return Tr("Check its efficiency, and try another attention backend or a lower precision.");
    case WorkClass::kConvolution:
      if (framework != Producer::kPyTorch)
        return Tr(
            "Check its efficiency, and try another layout of its tensors or a lower precision.");
      return Tr(
          "Check its efficiency, and try the channels_last layout, cudnn.benchmark or a lower "
          "precision.");
    case WorkClass::kNormalisation:
    case WorkClass::kElementwise:
    case WorkClass::kReduction:
      return Sentences(
          {Tr("It mostly moves memory, so fuse it with its neighbours."), HowToFuse(framework)});
    case WorkClass::kCopy:
      return Tr("It only moves data, so avoid the change of layout or type that needs it.");
    default:
      return is_on_device ? Tr("Of the kernels, tune this one first.")
                          : Tr("Of the operators, tune this one first.");
  }
}

Message CommunicationRemedy(const Analysis& analysis, const Finding& finding) {
  if (!finding.detail.empty())
    return Tr("Much of it is the wait for %1, so start there.").Arg(finding.detail);
  if (finding.waiting_ns > 0)
    return Tr("At least %1 of it is waiting for other ranks, and not transfer. Even out their "
              "work, or shorten the pipeline's bubbles.")
        .Arg(TimeText(finding.waiting_ns));
  return analysis.ranks().size() > 1
             ? Tr("Overlap it with compute, or send less.")
             : Tr("It includes any wait for slower ranks, so open all ranks before you overlap "
                  "it with compute or send less.");
}

}  // namespace

Message RemedyFor(const Analysis& analysis, const Finding& finding,
                  std::span<const Finding> above) {
  using enum Finding::Kind;
  constexpr int64_t kLongWaitNanos = 1'000'000;
  const Producer framework = FrameworkOf(analysis);
  Message sync = SyncRemedyOnce(analysis, finding, above);
  if (finding.excess && finding.excess->habit.kind == Habit::Kind::kHost)
    return HostRemedy(analysis, finding.excess->habit.activity);
  if (finding.activity) return Sentences({HostRemedy(analysis, *finding.activity), sync});
  switch (finding.kind) {
    case kHostGaps:
      return Sentences({LateLaunchRemedy(analysis, finding), sync});
    case kSyncGaps:
      return sync;
    case kStreamGaps:
      return Tr("Start the other stream's work earlier, or wait for less of it.");
    case kLaunchGaps:
    case kGraphGaps:
      return Sentences({Tr("Fuse kernels, so that there are fewer gaps."), HowToFuse(framework)});
    case kUnknownGaps:
      return Tr("Record the host's calls and all of the device's work.");
    case kQueuedGaps:
      if (finding.span && finding.span->length() < kLongWaitNanos)
        return Tr(
            "The waits are short, so they may be the driver's latency. Fewer, larger kernels "
            "would then save them.");
      return Tr(
          "Look for another process on the device, or for work or a wait that is not recorded.");
    case kCapture:
      return Tr("Record the replays instead.");
    case kCommunication:
      return CommunicationRemedy(analysis, finding);
    case kCopies:
      if (framework == Producer::kLoopscope)
        return Tr(
            "Each step copies the program's parameters and results. Make the weights "
            "constants, which are copied only once.");
      return analysis.trace().PurposeOf(finding.slice) == Purpose::kCopyingWithinDevice ||
                     analysis.trace().PurposeOf(finding.slice) == Purpose::kFilling
                 ? Tr("Write results where they are needed, so that less is copied or filled.")
                 : Tr("Copy less, or from pinned memory on a stream of its own.");
    case kKernel:
    case kOperator:
      return KernelRemedy(analysis, finding.slice);
    case kBetweenSteps:
      return Tr("Put the range around the whole loop, to have this time explained too.");
    case kOutsideGpuWork:
      return Tr("Record more steps, so that the ends matter less.");
    case kSlowSteps:
      return Tr("Look at what the slowest step has that a usual one does not.");
    case kStraggler:
      return Tr("Speed up that rank, or give it less work.");
    case kUnevenDevices:
      return Tr(
          "Even out their work. If it is even already, check that device's clocks, and who else "
          "uses it.");
    case kOutOfMemory:
      return finding.unused_bytes >= finding.bytes
                 ? Tr("Enough is free, but in pieces. Try the allocator's expandable segments, or "
                      "sizes that vary less.")
                 : Tr("Use a smaller batch, or recompute activations instead of keeping them.");
    case kMemoryGrowth:
      return Tr(
          "Unless a cache is meant to grow, find what keeps these tensors, and detach or drop "
          "them.");
    default:
      return HostRemedy(analysis, HostActivity::kDispatch);
  }
}

}  // namespace loopscope::report
