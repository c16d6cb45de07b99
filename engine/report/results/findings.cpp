#include "report/results/findings.h"

#include <array>
#include <cmath>

#include "report/results/problems.h"
#include "report/results/remedies.h"
#include "report/results/steps.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

// Recording a Python call costs in the order of a microsecond.
constexpr double kNanosOfAPythonCall = 1000;

Message OfRank(const std::string& device, const Finding& finding) {
  return finding.rank.empty() ? Message(device) : Tr("%1 of %2").Arg(device, finding.rank);
}

Message QueuedWork(const Finding& finding) {
  return Sentences(
      {Tr("Work is queued but does not start, and the trace does not say why. The longest "
          "wait, %1, is that of %2.")
           .Arg(TimeText(finding.span.value_or(TimeSpan()).length()),
                NameInSentence(finding.subject)),
       finding.detail.empty()
           ? Message()
           : Tr("Meanwhile the host is blocked in %1.").Arg(NameInSentence(finding.detail))});
}

Message StragglerFinding(const Finding& finding) {
  return Sentences(
      {Tr("In collectives, other ranks wait for %1.").Arg(NameInSentence(finding.subject)),
       finding.excess ? Tr("It spends %1 more than they do in %2.")
                            .Arg(TimeText(finding.excess->ns), HabitName(finding.excess->habit))
                      : Message()});
}

// Puts the findings of one overview into words.
class FindingText {
 public:
  FindingText(const Analysis& analysis, const Overview& overview)
      : analysis_(analysis),
        overview_(overview),
        device_(analysis.devices().empty() ? "" : analysis.devices()[0].type) {}

  // "1.24 ms a step (12%)".
  Message Cost(const Finding& finding) const;
  // What happens, with the evidence.
  Message Sentence(const Finding& finding) const;
  // People get it as a sentence.
  Value Gain(const Finding& finding) const;
  // Why this finding may be larger than it is without the profiler. It is usually empty.
  Message Caveat(const Finding& finding) const;

 private:
  Message OutsideOperators(const Finding& finding) const;
  Message LateHost(const Finding& finding) const;
  Message HostDoing(const Finding& finding) const;
  Message BlockedHost(const Finding& finding) const;
  Message IdleByPhase() const;
  Message RivalCauses(const Finding& finding) const;
  Message ProfilerCost(const Finding& finding) const;
  Message SlowSteps(const Finding& finding) const;

  const Analysis& analysis_;
  const Overview& overview_;
  std::string device_;  // "GPU", "NPU" and so on.
};

Message FindingText::Cost(const Finding& finding) const {
  if (finding.kind == Finding::Kind::kOutOfMemory) return Tr("Out of memory");
  if (finding.kind == Finding::Kind::kMemoryGrowth)
    return Tr("%1 a step").Arg(BytesText(finding.bytes));
  if (finding.kind == Finding::Kind::kBetweenSteps)
    return Tr("%1 between steps (%2 of the loop)")
        .Arg(TimeText(finding.ns),
             Value::Share(finding.ns,
                          finding.ns + static_cast<double>(overview_.steps.mean.total_ns()))
                 .text());
  return (analysis_.has_steps() ? Tr("%1 a step (%2)") : Tr("%1 (%2)"))
      .Arg(TimeText(finding.ns),
           Value::Share(finding.ns, static_cast<double>(overview_.steps.mean.total_ns())).text());
}

Message FindingText::Sentence(const Finding& finding) const {
  using enum Finding::Kind;
  const Message name = NameInSentence(finding.subject);
  const Message count = CountText(finding.count);
  const Message longest = TimeText(finding.span.value_or(TimeSpan()).length());
  switch (finding.kind) {
    case kHostGaps:
      return LateHost(finding);
    case kSyncGaps:
      return Tr("The %1 runs dry because the host waited for it, above all in %2.")
          .Arg(device_, name);
    case kStreamGaps:
      return Tr("Queued work waits for another stream or device. The longest gap is %1.")
          .Arg(longest);
    case kLaunchGaps:
      return Tr("The %1 takes a moment to start each piece of work, and %2 such gaps add up.")
          .Arg(device_, count);
    case kUnknownGaps:
      return Tr("The %1 is idle, and the trace cannot say why, because launches or work were not "
                "recorded. The longest gap is %2.")
          .Arg(device_, longest);
    case kQueuedGaps:
      return QueuedWork(finding);
    case kGraphGaps:
      return Tr("Gaps between the nodes of replayed graphs add up: there are %1.").Arg(count);
    case kCapture:
      return Tr("%1 launches are captured into graphs and do not run, so this idle time says "
                "nothing about the program's speed.")
          .Arg(count);
    case kCommunication:
      return Tr("Communication is not hidden behind compute. The largest part is %1.").Arg(name);
    case kCopies:
      return Tr("Copies are not hidden behind other work. The largest part is %1.").Arg(name);
    case kKernel:
      return Tr("The costliest kernel is %1 (× %2).").Arg(name, count);
    case kOperator:
      return Tr("The costliest operator is %1 (× %2).").Arg(name, count);
    case kAllocation:
      return Tr("The host is held up in %1 (× %2).").Arg(name, count);
    case kOutsideGpuWork:
      return Tr("The %1 looks idle before its first recorded work, and after its last. That counts "
                "as idle time, but work that was queued before the recording may be missing.")
          .Arg(device_);
    case kOutsideOperators:
      return OutsideOperators(finding);
    case kSlowSteps:
      return SlowSteps(finding);
    case kStraggler:
      return StragglerFinding(finding);
    case kUnevenDevices:
      return Tr("%1 computes for this much longer than any other %2 that works beside it.")
          .Arg(OfRank(finding.subject, finding), device_);
    case kOutOfMemory:
      return OutOfMemoryText(OfRank(finding.detail, finding), finding.bytes, finding.subject,
                             finding.unused_bytes);
    case kBetweenSteps:
      return Sentences({Tr("This time lies outside the ranges that mark steps, so the other "
                           "figures leave it out."),
                        finding.activity ? HostDoing(finding) : Message()});
    case kMemoryGrowth:
      return MemoryGrowthText(OfRank(finding.detail, finding), finding.bytes, finding.subject);
  }
  return {};
}

Message FindingText::OutsideOperators(const Finding& finding) const {
  if (finding.activity) return HostDoing(finding);
  if (!finding.subject.empty())
    return Tr("No operator is running. The largest part of this is in %1.")
        .Arg(NameInSentence(finding.subject));
  return Tr(
      "No operator is running. This time is spread over Python and the framework, or "
      "spent waiting.");
}

Message FindingText::LateHost(const Finding& finding) const {
  if (finding.activity)
    return Sentences(
        {Tr("The %1 waits for the host.").Arg(device_), HostDoing(finding), BlockedHost(finding)});
  const WorkFacts& work = overview_.work;
  Message what = Tr("The %1 waits for the host to launch its next work.").Arg(device_);
  if (finding.is_launch_bound) {
    const bool is_much = 4 * finding.ns >= static_cast<double>(overview_.steps.mean.total_ns());
    what =
        Tr("%1 the %2 finishes kernels faster than the host launches them. It has %3 gaps with a "
           "median of %4, and the median kernel takes %5.")
            .Arg(is_much ? Tr("The work is bound by launches:")
                         : Tr("A part of the work is bound by launches:"),
                 device_, CountText(std::round(work.gaps)), TimeText(work.median_gap_ns),
                 TimeText(work.median_kernel_ns));
  }
  return Sentences({what,
                    finding.subject.empty()
                        ? Message()
                        : Tr("The host spends the largest part of these gaps in %1.")
                              .Arg(NameInSentence(finding.subject)),
                    IdleByPhase(), BlockedHost(finding)});
}

Message FindingText::BlockedHost(const Finding& finding) const {
  if (finding.blocking_call == kNoSlice) return {};
  return Tr("The host cannot run ahead, because it also waits %1 for the %2, above all in %3.")
      .Arg(TimeText(finding.waiting_ns), device_,
           NameInSentence(analysis_.names().Of(finding.blocking_call)));
}

Message FindingText::IdleByPhase() const {
  Messages parts;
  for (const PhaseIdle& idle : overview_.idle_by_phase) {
    if (idle.ns >= overview_.work.gap_ns / 100)
      parts.push_back(Tr("%1 %2").Arg(TrainingPhaseName(idle.phase), TimeText(idle.ns)));
  }
  // Without a second phase, the program is not known to be training.
  if (parts.size() < 2) return {};
  return Tr("All idle time by phase: %1.").Arg(Join(parts));
}

Message FindingText::HostDoing(const Finding& finding) const {
  const Message name = NameInSentence(finding.subject);
  const Message detail = NameInSentence(finding.detail);
  const Message who =
      finding.rank.empty() ? Tr("The program") : Tr("On %1, the program").Arg(finding.rank);
  switch (finding.activity.value_or(HostActivity::kDispatch)) {
    case HostActivity::kDataLoading:
      return Tr("%1 waits for its data, in %2.").Arg(who, name);
    case HostActivity::kCompiling:
      return analysis_.has_steps() && finding.count >= 1
                 ? Tr("%1 is compiling again in every step, in %2.").Arg(who, name)
                 : Tr("%1 is compiling, in %2.").Arg(who, name);
    case HostActivity::kGarbageCollection:
      return Tr("%1 is collecting garbage, in %2.").Arg(who, name);
    case HostActivity::kCheckpointing:
      return Tr("%1 is saving or loading a checkpoint, in %2.").Arg(who, name);
    case HostActivity::kProfiling:
      return Tr("%1 is held up by the profiler's own overhead, in %2.").Arg(who, name);
    case HostActivity::kPython:
      return detail.empty()
                 ? Tr("%1 runs the Python function %2.").Arg(who, name)
                 : Tr("%1 runs the Python function %2, which calls %3.").Arg(who, name, detail);
    case HostActivity::kUnrecorded:
      return Sentences(
          {name.empty() ? Tr("%1 waits, or runs code that is not recorded.").Arg(who)
                        : Tr("%1 waits, or runs code that is not recorded, in %2.").Arg(who, name),
           detail.empty() ? Message() : Tr("It follows %1.").Arg(detail)});
    default:
      return Tr("%1 is in %2.").Arg(who, name);
  }
}

Message FindingText::SlowSteps(const Finding& finding) const {
  return Sentences(
      {Tr("Slow steps raise the mean. %n step(s) took far longer than the others, and the slowest "
          "%1.",
          static_cast<int>(finding.count))
           .Arg(TimeText(finding.span.value_or(TimeSpan()).length())),
       finding.excess ? Tr("A slow step spends %1 more than the others in %2.")
                            .Arg(TimeText(finding.excess->ns), HabitName(finding.excess->habit))
                      : Message(),
       finding.rank.empty() ? Message() : Tr("That is on %1.").Arg(finding.rank)});
}

Value FindingText::Gain(const Finding& finding) const {
  constexpr double kLittle = 0.005;
  if (!finding.gain_ns) return nullptr;
  const double share =
      *finding.gain_ns / std::max(1.0, static_cast<double>(overview_.steps.mean.total_ns()));
  Message text =
      share < kLittle
          ? Tr("By itself that would gain next to nothing, because something else sets the pace.")
          : Tr("That could gain up to %1.").Arg(TimeText(*finding.gain_ns));
  if (share >= kLittle && 2 * *finding.gain_ns < finding.ns)
    text = Tr("That could gain up to %1, before something else sets the pace.")
               .Arg(TimeText(*finding.gain_ns));
  if (share >= kLittle && 50 * *finding.gain_ns > 51 * finding.ns)
    text = Tr("That could gain up to %1, because it would remove other delays too.")
               .Arg(TimeText(*finding.gain_ns));
  return Value::Time(*finding.gain_ns).ShownAs(text);
}

Message FindingText::RivalCauses(const Finding& finding) const {
  Messages sentences;
  if (const auto& holder = finding.lock_holder)
    sentences.push_back(
        Tr("The cause may instead be waiting for Python's interpreter lock, because another "
           "thread runs Python for %1, for example in %2. Record without that thread to check.")
            .Arg(TimeText(holder->ns), NameInSentence(analysis_.names().Of(holder->call))));
  if (const auto& launch = finding.slow_launch)
    sentences.push_back(
        Tr("Most of this is %1 in a single call of %2. The first launch of a kernel loads its "
           "code, so warm up and record more steps to see whether it recurs.")
            .Arg(TimeText(launch->ns), NameInSentence(analysis_.trace().Name(launch->call))));
  return Sentences(sentences);
}

Message FindingText::ProfilerCost(const Finding& finding) const {
  if (finding.activity) return {};
  if (10 * kNanosOfAPythonCall * overview_.work.python_calls >= finding.ns)
    return Tr("Part of this is the profiler's own overhead, since it recorded %1 Python calls in "
              "that time. Record without stacks to see how much remains.")
        .Arg(CountText(std::round(overview_.work.python_calls)));
  if (finding.kind != Finding::Kind::kOutsideOperators) return {};
  return Tr("The profiler's own cost for each operator is part of this time.");
}

Message FindingText::Caveat(const Finding& finding) const {
  if (finding.kind == Finding::Kind::kMemoryGrowth && finding.is_host_memory)
    return HostGrowthCaveat();
  if (finding.kind == Finding::Kind::kOperator && !finding.detail.empty())
    return Tr("Another operator may be costlier, because the trace does not say which operators "
              "have the time in %1.")
        .Arg(NameInSentence(finding.detail));
  // What sets the pace instead may be a host that the recording has slowed down.
  if (!analysis_.devices().empty() && finding.kind >= Finding::Kind::kCommunication &&
      finding.kind <= Finding::Kind::kKernel && finding.gain_ns < finding.ns / 2 &&
      10 * kNanosOfAPythonCall * overview_.work.python_calls >=
          static_cast<double>(overview_.steps.mean.total_ns()))
    return Tr("Recording Python stacks slows the host, so the gain may be larger without them.");
  if (!finding.is_about_host_time()) return {};
  return Sentences({RivalCauses(finding), ProfilerCost(finding)});
}

// What the host was doing, for a finding about it or about steps or a rank that it slows down.
Value CauseOf(const Finding& finding) {
  constexpr std::array kActivities{"data_loading",  "compiling",  "garbage_collection",
                                   "checkpointing", "allocating", "profiling",
                                   "python",        "unrecorded", "dispatch"};
  if (finding.is_launch_bound) return "launch_bound";
  if (finding.activity) return kActivities.at(static_cast<size_t>(*finding.activity));
  if (!finding.excess) return nullptr;
  const Habit& habit = finding.excess->habit;
  return habit.kind == Habit::Kind::kHost ? kActivities.at(static_cast<size_t>(habit.activity))
                                          : "work";
}

}  // namespace

Table FindingTable(const Analysis& analysis, const Overview& overview) {
  constexpr std::array kKinds{
      "host_gaps",     "sync_gaps",        "stream_gaps",   "launch_gaps",       "unknown_gaps",
      "queued_gaps",   "graph_gaps",       "capture",       "communication",     "copies",
      "kernel",        "operator",         "allocation",    "outside_operators", "slow_steps",
      "straggler",     "outside_gpu_work", "out_of_memory", "memory_growth",     "between_steps",
      "uneven_devices"};
  const Trace& trace = analysis.trace();
  const FindingText text(analysis, overview);
  const Message doubt = Doubt(trace.problems);
  Table table{.key = "findings", .layout = Table::Layout::kParagraphs};
  for (const Finding& finding : overview.findings) {
    const std::span<const Finding> above(overview.findings.data(), &finding);
    // People read the doubt once, above all findings.
    const Message caveat = text.Caveat(finding);
    table.Add(
        {{"kind", kKinds.at(static_cast<size_t>(finding.kind))},
         {"cause", CauseOf(finding)},
         {"ns", Tr("Time"), Value::Time(finding.ns).ShownAs(text.Cost(finding))},
         {"bytes", finding.is_about_memory() ? Value::Bytes(finding.bytes) : nullptr},
         {"subject", finding.subject},
         {"rank", Value::TextOrNull(finding.rank)},
         {"start_ns", finding.span ? finding.span->begin : trace.slices.start[finding.slice]},
         {"message", Tr("Finding"), text.Sentence(finding)},
         {"remedy", Tr("Remedy"),
          Value(RemedyFor(analysis, finding)).ShownAs(RemedyFor(analysis, finding, above))},
         {"gain_ns", Tr("Gain"), text.Gain(finding)},
         {"caveat", Tr("Caveat"), Value::TextOrNull(Sentences({doubt, caveat})).ShownAs(caveat)}},
        {{finding.slice, finding.span, [slices = finding.slices] { return slices; }}});
  }
  return table;
}

// A Python frame keeps only its last folder.
Message NameInSentence(const std::string& name) {
  constexpr size_t kLongest = 72;
  std::string text = ShortName(name);
  if (const size_t last = text.rfind('/');
      text.starts_with('/') && last > 0 && text.find(".py(") != text.npos)
    text.erase(0, text.rfind('/', last - 1) + 1);
  return NameWithin(text, kLongest);
}

Message HabitName(const Habit& habit) {
  Message name = NameInSentence(habit.name);
  if (habit.kind == Habit::Kind::kAllWork) return Tr("computing, spread over many calls");
  if (habit.kind == Habit::Kind::kWork) return name;
  switch (habit.activity) {
    case HostActivity::kDataLoading:
      return Tr("loading data (%1)").Arg(name);
    case HostActivity::kCompiling:
      return Tr("compiling (%1)").Arg(name);
    case HostActivity::kGarbageCollection:
      return Tr("garbage collection (%1)").Arg(name);
    case HostActivity::kCheckpointing:
      return Tr("checkpointing (%1)").Arg(name);
    case HostActivity::kProfiling:
      return Tr("the profiler's own overhead (%1)").Arg(name);
    case HostActivity::kDispatch:
      return Tr("dispatching operators on the host");
    case HostActivity::kUnrecorded:
      return name.empty() ? Tr("code that is not recorded") : name;
    default:
      return name;
  }
}

Message OutOfMemoryText(const Message& device, int64_t bytes, const std::string& owner,
                        std::optional<int64_t> unused_bytes) {
  const Message size = BytesText(bytes);
  return Sentences(
      {owner.empty()
           ? Tr("A request for %1 fails on %2.").Arg(size, device)
           : Tr("A request for %1 fails on %2, in %3.").Arg(size, device, NameInSentence(owner)),
       unused_bytes
           ? Tr("At that moment, %1 are reserved and unused.").Arg(BytesText(*unused_bytes))
           : Message()});
}

Message MemoryGrowthText(const Message& device, int64_t bytes, const std::string& keeper) {
  return Sentences({Tr("Memory on %1 grows steadily, by %2 a step.").Arg(device, BytesText(bytes)),
                    keeper.empty() ? Message()
                                   : Tr("The largest part of what is never freed comes from %1.")
                                         .Arg(NameInSentence(keeper))});
}

Message HostGrowthCaveat() {
  return Tr(
      "PyTorch does not record the freeing of CPU memory that is older than the recording, so "
      "a full buffer that replaces its entries looks the same. Record more steps: a leak does "
      "not level off.");
}

}  // namespace loopscope::report
