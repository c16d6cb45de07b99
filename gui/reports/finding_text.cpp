#include "reports/finding_text.h"

#include "document/qt_text.h"
#include "reports/sheet.h"

namespace loopscope::gui {
namespace {

// A Python frame keeps only its last folder. Its function is at the end of its name, so long names
// lose their middle.
QString ShortName(const std::string& name) {
  constexpr qsizetype kLongest = 72;
  QString text = SheetCell::Name(name).text;
  if (text.startsWith(u'/') && text.contains(QStringLiteral(".py("))) text = text.section(u'/', -2);
  return text.size() <= kLongest ? text
                                 : text.first(kLongest / 2) + u'…' + text.last(kLongest / 2 - 1);
}

QString Sentences(QStringList sentences) {
  sentences.removeAll(QString());
  return sentences.join(u' ');
}

}  // namespace

FindingText::FindingText(const Analysis& analysis, const Overview& overview)
    : analysis_(analysis),
      overview_(overview),
      device_(analysis.devices().empty() ? QString() : ToQt(analysis.devices()[0].type)) {}

QString FindingText::Cost(const Finding& finding) const {
  if (finding.kind == Finding::Kind::kOutOfMemory) return tr("Out of memory");
  if (finding.kind == Finding::Kind::kMemoryGrowth)
    return tr("%1 a step").arg(SheetCell::Bytes(finding.bytes).text);
  if (finding.kind == Finding::Kind::kBetweenSteps)
    return tr("%1 between steps (%2 of the loop)")
        .arg(DurationText(finding.ns),
             SheetCell::Share(finding.ns,
                              finding.ns + static_cast<double>(overview_.steps.mean.total_ns()))
                 .text);
  return (analysis_.has_steps() ? tr("%1 a step (%2)") : tr("%1 (%2)"))
      .arg(DurationText(finding.ns),
           SheetCell::Share(finding.ns, static_cast<double>(overview_.steps.mean.total_ns())).text);
}

QString FindingText::Paragraph(const Finding& finding) const {
  return Sentences({Sentence(finding), Remedy(finding), Caveat(finding)});
}

QString FindingText::Sentence(const Finding& finding) const {
  using enum Finding::Kind;
  const QString name = ShortName(finding.subject);
  const QString count = SheetCell::Count(finding.count).text;
  const QString longest = DurationText(finding.span.value_or(TimeSpan()).length());
  switch (finding.kind) {
    case kHostGaps:
      return LateHost(finding);
    case kSyncGaps:
      return tr("The %1 runs dry because the host waited for it, above all in %2.")
          .arg(device_, name);
    case kStreamGaps:
      return tr("Queued work waits for another stream or device. The longest gap is %1.")
          .arg(longest);
    case kLaunchGaps:
      return tr("The %1 takes a moment to start each piece of work, and %2 such gaps add up.")
          .arg(device_, count);
    case kUnknownGaps:
      return tr("The %1 is idle, and the trace cannot say why, because launches or work were not "
                "recorded. The longest gap is %2.")
          .arg(device_, longest);
    case kQueuedGaps:
      return QueuedWork(finding);
    case kGraphGaps:
      return tr("Gaps between the nodes of replayed graphs add up: there are %1.").arg(count);
    case kCapture:
      return tr("%1 launches are captured into graphs and do not run, so this idle time says "
                "nothing about the program's speed.")
          .arg(count);
    case kCommunication:
      return tr("Communication is not hidden behind compute. The largest part is %1.").arg(name);
    case kCopies:
      return tr("Copies are not hidden behind other work. The largest part is %1.").arg(name);
    case kKernel:
      return tr("The costliest kernel is %1 (× %2).").arg(name, count);
    case kOperator:
      return tr("The costliest operator is %1 (× %2).").arg(name, count);
    case kAllocation:
      return tr("The host is held up in %1 (× %2).").arg(name, count);
    case kOutsideGpuWork:
      return tr("This is before the first recorded work of the %1, or after its last. It counts as "
                "idle, but work that was queued before the recording may be missing.")
          .arg(device_);
    case kOutsideOperators:
      return OutsideOperators(finding);
    case kSlowSteps:
      return SlowSteps(finding);
    case kStraggler:
      return Straggler(finding);
    case kUnevenDevices:
      return tr("%1 computes for this much longer than any other %2 that works beside it.")
          .arg(OfRank(finding.subject, finding), device_);
    case kOutOfMemory:
      return OutOfMemory(OfRank(finding.detail, finding), finding.bytes, finding.subject,
                         finding.unused_bytes);
    case kBetweenSteps:
      return Sentences({tr("This time lies outside the ranges that mark steps, so the other "
                           "figures leave it out."),
                        finding.activity ? HostDoing(finding) : QString()});
    case kMemoryGrowth:
      return Growth(OfRank(finding.detail, finding), finding.bytes, finding.subject);
  }
  return {};
}

QString FindingText::OfRank(const std::string& device, const Finding& finding) {
  return finding.rank.empty() ? ToQt(device) : tr("%1 of %2").arg(ToQt(device), ToQt(finding.rank));
}

QString FindingText::QueuedWork(const Finding& finding) {
  return Sentences(
      {tr("Work is queued but does not start, and the trace does not say why. The longest "
          "wait, %1, is that of %2.")
           .arg(DurationText(finding.span.value_or(TimeSpan()).length()),
                ShortName(finding.subject)),
       finding.detail.empty()
           ? QString()
           : tr("Meanwhile the host is blocked in %1.").arg(ShortName(finding.detail))});
}

QString FindingText::OutsideOperators(const Finding& finding) const {
  if (finding.activity) return HostDoing(finding);
  if (!finding.subject.empty())
    return tr("No operator is running. The largest part of this is in %1.")
        .arg(ShortName(finding.subject));
  return tr(
      "No operator is running. This time is spread over Python and the framework, or "
      "spent waiting.");
}

QString FindingText::Straggler(const Finding& finding) {
  return Sentences(
      {tr("In collectives, other ranks wait for %1.").arg(ShortName(finding.subject)),
       finding.excess ? tr("It spends %1 more than they do in %2.")
                            .arg(DurationText(finding.excess->ns), HabitName(finding.excess->habit))
                      : QString()});
}

QString FindingText::LateHost(const Finding& finding) const {
  if (finding.activity)
    return Sentences({tr("The %1 waits for the host.").arg(device_), HostDoing(finding)});
  const WorkFacts& work = overview_.work;
  QString what = tr("The %1 waits for the host to launch its next work.").arg(device_);
  if (finding.is_launch_bound) {
    const bool is_much = 4 * finding.ns >= static_cast<double>(overview_.steps.mean.total_ns());
    what =
        tr("%1 the %2 finishes kernels faster than the host launches them. It has %3 gaps with a "
           "median of %4, and the median kernel takes %5.")
            .arg(is_much ? tr("The work is bound by launches:")
                         : tr("A part of the work is bound by launches:"),
                 device_, SheetCell::Count(std::round(work.gaps)).text,
                 DurationText(work.median_gap_ns), DurationText(work.median_kernel_ns));
  }
  return Sentences(
      {what,
       finding.subject.empty()
           ? QString()
           : tr("The largest part passes in %1.").arg(ShortName(finding.subject)),
       IdleByPhase(),
       finding.waiting_ns > 0
           ? tr("The host cannot run ahead, because it also waits %1 for the %2, above all in %3.")
                 .arg(DurationText(finding.waiting_ns), device_, ShortName(finding.detail))
           : QString()});
}

QString FindingText::IdleByPhase() const {
  QStringList parts;
  for (const PhaseIdle& idle : overview_.idle_by_phase) {
    if (idle.ns >= overview_.work.gap_ns / 100)
      parts << tr("%1 %2").arg(PhaseName(idle.phase).toLower(), DurationText(idle.ns));
  }
  // Without a second phase, the program is not known to be training.
  if (parts.size() < 2) return {};
  return tr("All idle time by phase: %1.").arg(parts.join(QStringLiteral(", ")));
}

QString FindingText::HostDoing(const Finding& finding) const {
  const QString name = ShortName(finding.subject);
  const QString detail = ShortName(finding.detail);
  const QString who =
      finding.rank.empty() ? tr("The program") : tr("On %1, the program").arg(ToQt(finding.rank));
  switch (finding.activity.value_or(HostActivity::kDispatch)) {
    case HostActivity::kDataLoading:
      return tr("%1 waits for its data, in %2.").arg(who, name);
    case HostActivity::kCompiling:
      return analysis_.has_steps() && finding.count >= 1
                 ? tr("%1 is compiling again in every step, in %2.").arg(who, name)
                 : tr("%1 is compiling, in %2.").arg(who, name);
    case HostActivity::kGarbageCollection:
      return tr("%1 is collecting garbage, in %2.").arg(who, name);
    case HostActivity::kCheckpointing:
      return tr("%1 is saving or loading a checkpoint, in %2.").arg(who, name);
    case HostActivity::kProfiling:
      return tr("%1 is held up by the profiler's own overhead, in %2.").arg(who, name);
    case HostActivity::kPython:
      return detail.isEmpty()
                 ? tr("%1 runs the Python function %2.").arg(who, name)
                 : tr("%1 runs the Python function %2, which calls %3.").arg(who, name, detail);
    case HostActivity::kUnrecorded:
      return Sentences(
          {name.isEmpty()
               ? tr("%1 waits, or runs code that is not recorded.").arg(who)
               : tr("%1 waits, or runs code that is not recorded, in %2.").arg(who, name),
           detail.isEmpty() ? QString() : tr("It follows %1.").arg(detail)});
    default:
      return tr("%1 is in %2.").arg(who, name);
  }
}

QString FindingText::SlowSteps(const Finding& finding) const {
  return Sentences(
      {tr("Slow steps raise the mean. %n step(s) took far longer than the others, and the slowest "
          "%1.",
          nullptr, static_cast<int>(finding.count))
           .arg(DurationText(finding.span.value_or(TimeSpan()).length())),
       finding.excess ? tr("A slow step spends %1 more than the others in %2.")
                            .arg(DurationText(finding.excess->ns), HabitName(finding.excess->habit))
                      : QString(),
       finding.rank.empty() ? QString() : tr("That is on %1.").arg(ToQt(finding.rank))});
}

QString FindingText::HabitName(const Habit& habit) {
  QString name = ShortName(habit.name);
  if (habit.kind == Habit::Kind::kAllWork) return tr("computing, spread over many calls");
  if (habit.kind == Habit::Kind::kWork) return name;
  switch (habit.activity) {
    case HostActivity::kDataLoading:
      return tr("loading data (%1)").arg(name);
    case HostActivity::kCompiling:
      return tr("compiling (%1)").arg(name);
    case HostActivity::kGarbageCollection:
      return tr("garbage collection (%1)").arg(name);
    case HostActivity::kCheckpointing:
      return tr("checkpointing (%1)").arg(name);
    case HostActivity::kProfiling:
      return tr("the profiler's own overhead (%1)").arg(name);
    case HostActivity::kDispatch:
      return tr("dispatching operators on the host");
    case HostActivity::kUnrecorded:
      return name.isEmpty() ? tr("code that is not recorded") : name;
    default:
      return name;
  }
}

QString FindingText::PhaseName(Purpose phase) {
  switch (phase) {
    case Purpose::kForward:
      return tr("Forward");
    case Purpose::kBackward:
      return tr("Backward");
    case Purpose::kOptimizer:
      return tr("Optimizer");
    default:
      return tr("Data loading");
  }
}

QString FindingText::OutOfMemory(const QString& device, int64_t bytes, const std::string& owner,
                                 std::optional<int64_t> unused_bytes) {
  const QString size = SheetCell::Bytes(bytes).text;
  return Sentences(
      {owner.empty()
           ? tr("A request for %1 fails on %2.").arg(size, device)
           : tr("A request for %1 fails on %2, in %3.").arg(size, device, ShortName(owner)),
       unused_bytes ? tr("At that moment, %1 are reserved and unused.")
                          .arg(SheetCell::Bytes(*unused_bytes).text)
                    : QString()});
}

QString FindingText::Growth(const QString& device, int64_t bytes, const std::string& keeper) {
  return Sentences(
      {tr("Memory on %1 grows steadily, by %2 a step.").arg(device, SheetCell::Bytes(bytes).text),
       keeper.empty()
           ? QString()
           : tr("The largest part of what is never freed comes from %1.").arg(ShortName(keeper))});
}

QString FindingText::HostGrowthCaveat() {
  return tr(
      "PyTorch does not record the freeing of CPU memory that is older than the recording, so "
      "a full buffer that replaces its entries looks the same. Record more steps: a leak does "
      "not level off.");
}

QString FindingText::RemedyFor(HostActivity activity) {
  switch (activity) {
    case HostActivity::kDataLoading:
      return tr("Give the DataLoader more workers, prefetch, or make each sample cheaper to load.");
    case HostActivity::kCompiling:
      return tr(
          "Warm up before recording. If it recurs, find what changes between calls "
          "(TORCH_LOGS=recompiles or JAX_LOG_COMPILES=1 shows it), and pad shapes or mark them as "
          "dynamic.");
    case HostActivity::kGarbageCollection:
      return tr("Collect less often, or call gc.freeze() once the model is built.");
    case HostActivity::kCheckpointing:
      return tr("Save less often, or in the background.");
    case HostActivity::kAllocating:
      return tr(
          "A program's first such call also starts the device, which happens once. If it recurs, "
          "reuse memory, and do not empty the allocator's cache.");
    case HostActivity::kProfiling:
      return tr("The program does not have this cost when it is not profiled.");
    case HostActivity::kPython:
      return tr("Make it faster, call it less often, or move it out of the loop.");
    case HostActivity::kUnrecorded:
      return tr("Record Python stacks, or put named ranges around that code, to see what it is.");
    default:
      return tr("Call fewer, larger operators.");
  }
}

QString FindingText::CommunicationRemedy(const Finding& finding) const {
  if (!finding.detail.empty())
    return tr("Much of it is the wait for %1, so start there.").arg(ToQt(finding.detail));
  if (finding.waiting_ns > 0)
    return tr("At least %1 of it is waiting for other ranks, and not transfer. Even out their "
              "work, or shorten the pipeline's bubbles.")
        .arg(DurationText(finding.waiting_ns));
  return analysis_.ranks().size() > 1
             ? tr("Overlap it with compute, or send less.")
             : tr("It includes any wait for slower ranks, so open all ranks before you overlap "
                  "it with compute or send less.");
}

QString FindingText::Remedy(const Finding& finding) const {
  using enum Finding::Kind;
  constexpr int64_t kLongWaitNanos = 1'000'000;
  if (finding.excess && finding.excess->habit.kind == Habit::Kind::kHost)
    return RemedyFor(finding.excess->habit.activity);
  if (finding.activity) return RemedyFor(*finding.activity);
  switch (finding.kind) {
    case kHostGaps:
      if (finding.waiting_ns > 0)
        return tr("Remove those waits if you can, or else launch fewer, larger kernels.");
      return finding.is_launch_bound
                 ? tr("Launch fewer, larger kernels: fuse them, replay a graph, or use a larger "
                      "batch.")
                 : tr("Shorten the host's work before these launches, or queue more work first.");
    case kSyncGaps:
      return tr("Read results less often, or later, so that the host stays ahead.");
    case kStreamGaps:
      return tr("Start the other stream's work earlier, or wait for less of it.");
    case kLaunchGaps:
    case kGraphGaps:
      return tr("Fewer, larger kernels would save them.");
    case kUnknownGaps:
      return tr("Record the host's calls and all of the device's work.");
    case kQueuedGaps:
      if (finding.span && finding.span->length() < kLongWaitNanos)
        return tr(
            "The waits are short, so they may be the driver's latency. Fewer, larger kernels "
            "would then save them.");
      return tr(
          "Look for another process on the device, or for work or a wait that is not recorded.");
    case kCapture:
      return tr("Record the replays instead.");
    case kCommunication:
      return CommunicationRemedy(finding);
    case kCopies:
      return tr("Copy less, or from pinned memory on a stream of its own.");
    case kKernel:
      return tr("Of the kernels, tune this one first.");
    case kOperator:
      return tr("Of the operators, tune this one first.");
    case kBetweenSteps:
      return tr("Put the range around the whole loop, to have this time explained too.");
    case kOutsideGpuWork:
      return tr("Record more steps, so that the ends matter less.");
    case kSlowSteps:
      return tr("Look at what the slowest step has that a usual one does not.");
    case kStraggler:
      return tr("Speed up that rank, or give it less work.");
    case kUnevenDevices:
      return tr(
          "Even out their work. If it is even already, check that device's clocks, and who else "
          "uses it.");
    case kOutOfMemory:
      return finding.unused_bytes >= finding.bytes
                 ? tr("Enough is free, but in pieces. Try the allocator's expandable segments, or "
                      "sizes that vary less.")
                 : tr("Use a smaller batch, or recompute activations instead of keeping them.");
    case kMemoryGrowth:
      return tr(
          "Unless a cache is meant to grow, find what keeps these tensors, and detach or drop "
          "them.");
    default:
      return RemedyFor(HostActivity::kDispatch);
  }
}

QString FindingText::Caveat(const Finding& finding) const {
  // Recording a Python call costs in the order of a microsecond.
  constexpr double kNanosOfACall = 1000;
  if (finding.kind == Finding::Kind::kMemoryGrowth && finding.is_host_memory)
    return HostGrowthCaveat();
  if (finding.kind == Finding::Kind::kOperator && !finding.detail.empty())
    return tr("Another operator may be costlier, because the trace does not say which operators "
              "have the "
              "time in %1.")
        .arg(ShortName(finding.detail));
  const bool is_host_time =
      finding.kind == Finding::Kind::kHostGaps || finding.kind == Finding::Kind::kOutsideOperators;
  if (!is_host_time || finding.activity) return {};
  if (10 * kNanosOfACall * overview_.work.python_calls < finding.ns)
    return finding.kind == Finding::Kind::kOutsideOperators
               ? tr("The profiler's own cost for each operator is part of this time.")
               : QString();
  return tr("Part of this is the profiler's own overhead, since it recorded %1 Python calls in "
            "that "
            "time. Record without stacks to see how much remains.")
      .arg(SheetCell::Count(std::round(overview_.work.python_calls)).text);
}

QString FindingText::Doubt(const std::vector<Problem>& problems) {
  QStringList reasons;
  for (const Problem& problem : problems) {
    if (!problem.casts_doubt()) continue;
    switch (problem.id) {
      case ProblemKind::kUnknownDevice:
        return tr(
            "Loopscope does not understand the events of a device in this trace, so it draws "
            "no conclusion, and these figures cover only the rest.");
      case ProblemKind::kMissingWork:
        reasons << tr("The work of %Ln launch(es) is not recorded, so idle time is unreliable.",
                      nullptr, static_cast<int>(problem.count));
        break;
      case ProblemKind::kImpossibleDurations:
        reasons << tr("%Ln slice(s) with an impossible duration are suspect, and were left out.",
                      nullptr, static_cast<int>(problem.count));
        break;
      case ProblemKind::kProducerWarnings:
        reasons << tr("The profiler itself warned that its recording may be incomplete or wrong.");
        break;
      case ProblemKind::kEventCap:
        reasons << tr("The recording stops at its profiler's limit of events.");
        break;
      default:
        reasons << tr("A part of the recording is missing.");
    }
  }
  reasons.removeDuplicates();
  return reasons.empty() ? QString() : tr("Read this with care. %1").arg(Sentences(reasons));
}

}  // namespace loopscope::gui
