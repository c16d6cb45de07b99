#include "analysis/memory_use.h"

#include <unordered_map>

#include "support/json_scanner.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope {
namespace {

struct AllocatorEvent {
  SliceId slice = kNoSlice;
  int64_t address = 0;
  int64_t bytes = 0;  // Negative for a free.
  int64_t total = -1;
  int64_t reserved = 0;
};

using MemoryKey = std::pair<uint32_t, int64_t>;  // A rank, and a GPU or -1.

std::map<MemoryKey, std::vector<AllocatorEvent>> ReadAllocatorEvents(const Analysis& analysis) {
  constexpr int64_t kMostBytes = int64_t{1} << 50;
  const Trace& trace = analysis.trace();
  SliceArgs args(trace);
  std::map<MemoryKey, std::vector<AllocatorEvent>> devices;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.slices.flags[slice] != slice_flag::kInstant || trace.Name(slice) != "[memory]")
      continue;
    AllocatorEvent event{slice};
    int64_t type = 0;
    int64_t id = 0;
    ForEachMember(args.Text(slice), [&](std::string_view key, std::string_view value) {
      for (const auto& [name, field] : std::initializer_list<std::pair<std::string_view, int64_t*>>{
               {"Addr", &event.address},
               {"Bytes", &event.bytes},
               {"Total Allocated", &event.total},
               {"Total Reserved", &event.reserved},
               {"Device Type", &type},
               {"Device Id", &id}}) {
        if (key == name) *field = ParseInteger(value).value_or(*field);
      }
    });
    event.bytes = std::clamp(event.bytes, -kMostBytes, kMostBytes);
    std::vector<AllocatorEvent>& events = devices[{analysis.RankOf(slice), type == 0 ? -1 : id}];
    // Early versions give no totals.
    if (event.total < 0) event.total = (events.empty() ? 0 : events.back().total) + event.bytes;
    event.total = std::clamp<int64_t>(event.total, 0, kMostBytes);
    events.push_back(event);
  }
  return devices;
}

void FindOwner(const Analysis& analysis, LiveBlock& block) {
  const Trace& trace = analysis.trace();
  SliceId around = trace.slices.parent[block.event];
  if (around != kNoSlice && trace.Frame(around) != kNoFrame) {
    for (block.owner = block.event; block.owner < trace.size(); ++block.owner) {
      if (trace.Frame(block.owner) != kNoFrame &&
          analysis.Role(block.owner) != SliceRole::kNoWork &&
          trace.slices.track[block.owner] == trace.slices.track[block.event])
        return;
    }
    block.owner = kNoSlice;
    return;
  }
  for (; around != kNoSlice && analysis.Role(around) == SliceRole::kOperator;
       around = trace.slices.parent[around])
    block.owner = around;
  block.context = around;
  while (around != kNoSlice && !trace.Name(around).starts_with("nn.Module: "))
    around = trace.slices.parent[around];
  if (around != kNoSlice) block.context = around;
}

void ListAlive(const Analysis& analysis, const std::vector<AllocatorEvent>& events,
               MemoryUse& use) {
  std::unordered_map<int64_t, LiveBlock> blocks;
  for (const AllocatorEvent& event : events) {
    if (event.slice <= use.peak && event.bytes > 0) {
      blocks[event.address] = {event.bytes, event.slice};
    } else if (event.slice <= use.peak) {
      blocks.erase(event.address);
    } else if (const auto block = blocks.find(event.address);
               block != blocks.end() && !block->second.freed) {
      block->second.freed = analysis.trace().slices.start[event.slice];
    }
  }
  use.earlier_bytes = use.peak_bytes;
  for (auto& [address, block] : blocks) {
    FindOwner(analysis, block);
    use.earlier_bytes = std::max<int64_t>(0, use.earlier_bytes - block.bytes);
    use.alive.push_back(block);
  }
  std::ranges::sort(use.alive, {},
                    [](const LiveBlock& block) { return std::pair(-block.bytes, block.event); });
}

}  // namespace

std::vector<MemoryUse> FindMemoryUse(const Analysis& analysis, TimeSpan range) {
  const std::vector<int64_t>& starts = analysis.trace().slices.start;
  std::vector<MemoryUse> uses;
  for (const auto& [key, events] : ReadAllocatorEvents(analysis)) {
    MemoryUse use{key.second < 0 ? "CPU" : "GPU " + std::to_string(key.second),
                  key.first,
                  {std::max(range.begin, starts[events.front().slice]),
                   std::min(range.end, starts[events.back().slice])}};
    for (const AllocatorEvent& event : events) {
      const int64_t time = starts[event.slice];
      use.allocated.Add({time, static_cast<double>(event.total)});
      // What was last true before the range still holds when it begins.
      if (time <= range.end &&
          (time < range.begin || use.peak == kNoSlice || event.total > use.peak_bytes))
        std::tie(use.peak, use.peak_bytes, use.reserved_bytes) =
            std::tie(event.slice, event.total, event.reserved);
    }
    if (use.peak == kNoSlice || use.span.length() < 0) continue;
    use.allocated.Index();
    ListAlive(analysis, events, use);
    uses.push_back(std::move(use));
  }
  std::ranges::stable_sort(uses, std::greater(), &MemoryUse::peak_bytes);
  return uses;
}

}  // namespace loopscope
