#include "report/results/memory_history.h"

#include <cmath>
#include <ranges>

#include "report/results/findings.h"

namespace loopscope::report {
namespace {

struct SegmentTotals {
  int64_t bytes = 0;
  int64_t split_bytes = 0;  // Free, but in a segment that a live block keeps from the driver.
  int64_t largest_free_bytes = 0;

  explicit SegmentTotals(const MemoryHistory& history) {
    for (const MemoryHistory::Segment& segment : history.segments) {
      bytes += segment.bytes;
      if (segment.live_blocks > 0) split_bytes += segment.free_bytes();
      largest_free_bytes = std::max(largest_free_bytes, segment.largest_free_bytes);
    }
  }
};

Value MomentValue(const MemoryHistory& history, Moment moment) {
  return history.has_times ? Value(history.TimeOf(moment)) : nullptr;
}

Value OwnerName(const MemoryHistory& history, StringId owner) {
  return Value::TextOrNull(history.calls->names()[owner]);
}

int64_t UnusedBytesAt(const MemoryHistory& history, Moment moment) {
  return std::max<int64_t>(0, history.reserved[moment] - history.BytesAt(moment));
}

Message FailureText(const MemoryHistory& history) {
  const MemoryHistory::Failure& failure = history.failures.back();
  const std::string& owner = history.calls->names()[failure.owner];
  const int64_t unused = UnusedBytesAt(history, failure.moment);
  Messages sentences{Tr("It ran out of memory at %1, on a request for %2.")
                         .Arg(MomentText(history, failure.moment), BytesText(failure.bytes)),
                     owner.empty() ? Message() : Tr("The request came from %1.").Arg(owner),
                     Tr("%1 was allocated then, and the allocator held %2 more.")
                         .Arg(BytesText(history.BytesAt(failure.moment)), BytesText(unused))};
  if (failure.device_free_bytes) {
    sentences.push_back(Tr("The driver had %1 free.").Arg(BytesText(*failure.device_free_bytes)));
    const bool can_expand =
        std::ranges::any_of(history.segments, &MemoryHistory::Segment::is_expandable);
    if (unused + *failure.device_free_bytes < failure.bytes) {
      sentences.push_back(Tr("It would not have fitted even without fragmentation."));
    } else if (*failure.device_free_bytes < failure.bytes) {
      sentences.push_back(Tr("That is enough in all, but it was not in one piece."));
      if (!can_expand)
        sentences.push_back(Tr("Try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True."));
    }
  }
  if (history.failures.size() > 1)
    sentences.push_back(
        Tr("That is the last of %L1 failed requests.").Arg(history.failures.size()));
  return Sentences(sentences);
}

Fields FailureFields(const MemoryHistory& history) {
  if (history.failures.empty()) return {{"out_of_memory", nullptr}};
  const MemoryHistory::Failure& failure = history.failures.back();
  return Under("out_of_memory", {{"bytes", Value::Bytes(failure.bytes)},
                                 {"operator", OwnerName(history, failure.owner)},
                                 {"allocated_bytes", history.BytesAt(failure.moment)},
                                 {"unused_bytes", UnusedBytesAt(history, failure.moment)},
                                 {"device_free_bytes", failure.device_free_bytes},
                                 {"time_ns", MomentValue(history, failure.moment)},
                                 {"stack", Value::Data(history.calls->PathOf(failure.stack))},
                                 {"count", history.failures.size()}});
}

Message DumpText(const MemoryHistory& history) {
  const SegmentTotals totals(history);
  Message state =
      Tr("At the dump, %1 is allocated, and %Ln segment(s) reserve %2.", history.segments.size())
          .Arg(BytesText(history.BytesAt(history.last())), BytesText(totals.bytes));
  if (totals.largest_free_bytes == 0) return state;
  return Sentences(
      {state, Tr("%1 of the free memory lies between live blocks, and the largest free "
                 "block has %2.")
                  .Arg(BytesText(totals.split_bytes), BytesText(totals.largest_free_bytes))});
}

}  // namespace

Message SnapshotTitle(const Source& source, const MemoryHistory& history, bool has_peers) {
  return has_peers ? Tr("%1: %2").Arg(source.label, history.device) : Message(history.device);
}

Message MomentText(const MemoryHistory& history, Moment moment) {
  return history.has_times ? TimeText(history.TimeOf(moment) - history.origin)
                           : Tr("event %L1").Arg(moment);
}

Message AllocatedText(const MemoryHistory& history, Moment moment) {
  Message allocated = Tr("At %1, %2 is allocated.")
                          .Arg(MomentText(history, moment), BytesText(history.BytesAt(moment)));
  if (history.reserved[moment] == 0) return allocated;
  return Sentences(
      {allocated, Tr("The allocator then holds %1.").Arg(BytesText(history.reserved[moment]))});
}

Message SnapshotText(const MemoryHistory& history, Moment peak) {
  if (history.last() == 0)
    return Sentences(
        {DumpText(history), Tr("The snapshot has no history, so the peak is not known. Call "
                               "torch.cuda.memory._record_memory_history() before the work.")});
  Messages sentences{Tr("The peak is %1, at %2.")
                         .Arg(BytesText(history.BytesAt(peak)), MomentText(history, peak))};
  if (history.reserved[peak] > 0)
    sentences.push_back(Tr("The allocator then holds %1.").Arg(BytesText(history.reserved[peak])));
  if (history.BytesAt(0) > 0)
    sentences.push_back(
        Tr("%1 was allocated before the history begins.").Arg(BytesText(history.BytesAt(0))));
  if (!history.failures.empty()) sentences.push_back(FailureText(history));
  if (const HistoryGrowth growth = GrowthOf(history); growth.is_leaking)
    sentences.push_back(MemoryGrowthText(history.device, growth.bytes.value_or(0), growth.keeper));
  sentences.push_back(DumpText(history));
  return Sentences(sentences);
}

Table MemoryOwnersTable(const MemoryHistory& history, Moment moment, RowLimit limit) {
  const OwnedMemory memory = OwnersAt(history, moment);
  Table table;
  const auto add = [&](const Value& name, int64_t bytes, const Value& blocks, Audience audience) {
    if (bytes == 0) return;
    table.Add({{"name", Tr("Allocated by"), name},
               {"bytes", Tr("Size"), Value::Bytes(bytes)},
               {Tr("Share"), Value::Share(bytes, history.BytesAt(moment))},
               {"blocks", Tr("Blocks"), blocks}},
              {.audience = audience});
  };
  int64_t rest = 0;
  for (size_t row = 0; const auto& [name, bytes, blocks] : memory.owners) {
    if (row >= limit.for_people) rest += bytes;
    if (row < limit.for_programs)
      add(name.empty() ? Value(nullptr).ShownAs(Tr("No recorded stack")) : Value::Name(name), bytes,
          blocks, limit.AudienceOf(row));
    ++row;
  }
  add(Tr("All others"), rest, {}, Audience::kPeople);
  add(Tr("Older than the recording"), memory.unknown_bytes, {}, Audience::kPeople);
  return table;
}

Table MemoryBlocksTable(const MemoryHistory& history, Moment moment, RowLimit limit) {
  std::vector<const MemoryHistory::Block*> blocks = BlocksAt(history, moment);
  blocks.resize(std::min(blocks.size(), limit.for_programs));
  const auto when = [&](Moment edge, const Message& otherwise) {
    if (edge == MemoryHistory::kBeforeHistory || edge == MemoryHistory::kNever)
      return Value(nullptr).ShownAs(Value::Figure(otherwise, edge));
    return MomentValue(history, edge).ShownAs(Value::Figure(MomentText(history, edge), edge));
  };
  Table table;
  for (size_t row = 0; const MemoryHistory::Block* block : blocks) {
    table.Add({{"context", Tr("Allocated by"), OwnerName(history, block->owner)},
               {"bytes", Tr("Size"), Value::Bytes(block->bytes)},
               {"made_ns", Tr("Made at"), when(block->made, Tr("earlier"))},
               {"freed_ns", Tr("Freed at"), when(block->freed, Tr("never"))},
               {"operator", Tr("Innermost frame"),
                OwnerName(history, history.calls->NameIdOf(block->stack))}},
              {.audience = limit.AudienceOf(row++)});
  }
  return table;
}

Table SegmentsTable(const MemoryHistory& history, RowLimit limit) {
  std::vector<MemoryHistory::Segment> segments = history.segments;
  std::ranges::stable_sort(segments, std::greater(), &MemoryHistory::Segment::free_bytes);
  segments.resize(std::min(segments.size(), limit.for_programs));
  Table table;
  for (size_t row = 0; const MemoryHistory::Segment& one : segments) {
    table.Add(
        {{"address", Tr("Segment"), Value(one.address).ShownAs(fmt::format("{:#x}", one.address))},
         {"pool", Tr("Pool"), one.pool},
         {"stream", one.stream},
         {"bytes", Tr("Size"), Value::Bytes(one.bytes)},
         {"live_blocks", Tr("Blocks"), one.live_blocks},
         {"free_bytes", Tr("Free"), Value::Bytes(one.free_bytes())},
         {"largest_free_bytes", Tr("Largest free block"), Value::Bytes(one.largest_free_bytes)},
         {"fragmentation", Tr("Fragmentation"), Value::Fraction(one.fragmentation())}},
        {.audience = limit.AudienceOf(row++)});
  }
  return table;
}

void AddSnapshotDevice(const MemoryHistory& history, const Message& title, Moment peak,
                       Moment shown, RowLimit limit, Report& report) {
  const Table owners = MemoryOwnersTable(history, shown, limit);
  const SegmentTotals totals(history);
  report.Say(Tr("%1: %2").Arg(title, SnapshotText(history, peak)));
  if (shown != peak) report.Say(AllocatedText(history, shown));
  report.Add(owners);
  if (const OwnedMemory alive = OwnersAt(history, shown);
      !alive.owners.empty() && alive.owners[0].name.empty())
    report.Say(
        Tr("The backward pass has no Python frames. To see what it allocates, record the history "
           "with stacks=\"all\"."));
  Table devices{.key = "devices"};
  devices.Add(Fields{{"name", title},
                     {"peak_bytes", Value::Bytes(history.BytesAt(peak))},
                     {"peak_ns", MomentValue(history, peak)},
                     {"reserved_bytes", Value::Bytes(history.reserved[peak])},
                     {"earlier_bytes", OwnersAt(history, peak).earlier_bytes},
                     {"start_bytes", history.BytesAt(0)},
                     {"growth_bytes", GrowthOf(history).bytes},
                     {"steps", history.step_ends.size()},
                     {"allocations", std::ranges::count_if(history.blocks,
                                                           [](const auto& block) {
                                                             return block.made !=
                                                                    MemoryHistory::kBeforeHistory;
                                                           })},
                     {"shown_bytes", history.BytesAt(shown)},
                     {"owners", owners},
                     {"alive", MemoryBlocksTable(history, shown, limit)},
                     {"dump.allocated_bytes", history.BytesAt(history.last())},
                     {"dump.reserved_bytes", totals.bytes},
                     {"dump.split_bytes", totals.split_bytes},
                     {"dump.largest_free_bytes", totals.largest_free_bytes},
                     {"segments", SegmentsTable(history, limit)}} +
              FailureFields(history));
  report.Add(std::move(devices));
}

}  // namespace loopscope::report
