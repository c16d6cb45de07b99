#include "report/results/memory.h"

#include <cmath>
#include <ranges>

#include "report/results/findings.h"
#include "report/results/memory_history.h"
#include "report/results/recording_advice.h"
#include "trace/slice_args.h"

namespace loopscope::report {
namespace {

Value NameOrNull(const Trace& trace, SliceId slice) {
  return slice != kNoSlice ? Value::Name(trace.Name(slice)) : nullptr;
}

Fields FailureFields(const Trace& trace, const MemoryUse& use) {
  if (use.failures.empty()) return {{"out_of_memory", nullptr}};
  const FailedRequest& first = use.failures.front();
  return Under("out_of_memory", {{"bytes", Value::Bytes(first.bytes)},
                                 {"operator", NameOrNull(trace, first.owner)},
                                 {"unused_bytes", first.unused_bytes},
                                 {"time_ns", trace.slices.start[first.event]},
                                 {"count", use.failures.size()}});
}

}  // namespace

Message MemoryTitle(const Analysis& analysis, const MemoryUse& use, bool has_peers) {
  return has_peers ? Tr("%1: %2").Arg(analysis.ranks()[use.rank].label, use.name)
                   : Message(use.name);
}

Message PeakText(const Analysis& analysis, const MemoryUse& use) {
  const Trace& trace = analysis.trace();
  const auto name_of = [&](SliceId slice) {
    return slice != kNoSlice ? analysis.names().Of(slice) : std::string();
  };
  Messages sentences{Tr("The peak is %1, at %2.")
                         .Arg(BytesText(use.peak_bytes),
                              TimeText(trace.slices.start[use.peak] - trace.start_time))};
  if (use.reserved_bytes > 0)
    sentences.push_back(Tr("The allocator then holds %1.").Arg(BytesText(use.reserved_bytes)));
  if (use.is_of_host && ProducerOf(trace) == Producer::kPyTorch)
    sentences.push_back(
        Tr("PyTorch leaves out CPU memory that was allocated before profiling, such as weights."));
  if (!use.failures.empty()) {
    const FailedRequest& first = use.failures.front();
    sentences.push_back(
        OutOfMemoryText(use.name, first.bytes, name_of(first.owner), first.unused_bytes));
  }
  if (use.is_leaking)
    sentences.push_back(
        MemoryGrowthText(use.name, use.growth_bytes.value_or(0), name_of(use.origin)));
  if (use.is_leaking && use.is_of_host) sentences.push_back(HostGrowthCaveat());
  return Sentences(sentences);
}

Table AliveTable(const Analysis& analysis, const MemoryUse& use, RowLimit limit) {
  const Trace& trace = analysis.trace();
  SliceArgs args(trace);
  Table table;
  const auto size_of = [&](const Value& what, int64_t bytes) {
    return Fields{{"operator", Tr("Alive at the peak"), what},
                  {"bytes", Tr("Size"), Value::Bytes(bytes)},
                  {Tr("Share"), Value::Share(bytes, use.peak_bytes)}};
  };
  const auto add_sum = [&](const Message& title, int64_t bytes) {
    if (bytes > 0) table.Add(size_of(title, bytes), {{use.peak}, 0, Audience::kPeople});
  };
  add_sum(Tr("Older than the recording"), use.earlier_bytes);
  for (size_t row = 0;
       const LiveBlock& block :
       use.alive | std::views::take(std::min(limit.for_programs, use.alive.size()))) {
    const Audience audience = limit.AudienceOf(row++);
    const int64_t made = trace.slices.start[block.event];
    const bool has_owner = block.owner != kNoSlice;
    const Value owner = has_owner ? NameOrNull(trace, block.owner)
                                  : Value(nullptr).ShownAs(Tr("Outside any operator"));
    const Value life =
        block.freed ? Value::Time(*block.freed - made) : Value::Figure(Tr("to the end"), HUGE_VAL);
    table.Add(size_of(owner, block.bytes) +
                  Fields{{"made_ns", Tr("Made at"),
                          Value(made).ShownAs(Value::Time(made - trace.start_time))},
                         {"freed_ns", Tr("Lives"), Value(block.freed).ShownAs(life)},
                         {"context", Tr("Module"), NameOrNull(trace, block.context)},
                         {Tr("Input shapes"),
                          has_owner && audience == Audience::kAll ? args.Shape(block.owner) : ""}},
              {{has_owner ? block.owner : block.event}, 0, audience});
  }
  const size_t shown = std::min(limit.for_people, use.alive.size());
  int64_t rest = 0;
  for (const LiveBlock& block : use.alive | std::views::drop(shown)) rest += block.bytes;
  add_sum(Tr("%Ln smaller block(s)", use.alive.size() - shown), rest);
  return table;
}

void AddMemoryUse(const Analysis& analysis, RowLimit limit, bool has_peers, Report& report,
                  const MomentChoice& choose) {
  const Trace& trace = analysis.trace();
  const std::vector<MemoryUse> uses = FindMemoryUse(analysis, analysis.range());
  if (uses.empty())
    report.Say(analysis.range() == kAllTime ? WithoutMemory(trace)
                                            : Tr("The range has no memory events."));
  const auto histories = FindMemoryHistories(analysis);
  Table devices{.key = "devices"};
  for (const MemoryUse& use : uses) {
    const Message title = MemoryTitle(analysis, use, has_peers || analysis.ranks().size() > 1);
    const MemoryHistory& history = histories.at({use.rank, use.name});
    const Moment shown = choose ? choose(history) : PeakOf(history, analysis.range());
    const Table owners = MemoryOwnersTable(history, shown, limit);
    const Table alive =
        choose ? MemoryBlocksTable(history, shown, limit) : AliveTable(analysis, use, limit);
    report.Say(Tr("%1: %2").Arg(title, PeakText(analysis, use)));
    if (choose) report.Say(AllocatedText(history, shown));
    report.Add(owners);
    report.Add(alive);
    devices.Add(Fields{{"name", title},
                       {"peak_bytes", Value::Bytes(use.peak_bytes)},
                       {"peak_ns", trace.slices.start[use.peak]},
                       {"reserved_bytes", Value::Bytes(use.reserved_bytes)},
                       {"earlier_bytes", Value::Bytes(use.earlier_bytes)},
                       {"growth_bytes", use.growth_bytes},
                       {"shown_bytes", history.BytesAt(shown)},
                       {"owners", owners},
                       {"alive", alive}} +
                FailureFields(trace, use));
  }
  report.Add(std::move(devices));
}

}  // namespace loopscope::report
