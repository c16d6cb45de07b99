#include "analysis/memory_use.h"

#include <unordered_map>

#include "analysis/statistics.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

struct AllocatorEvent {
  SliceId slice = kNoSlice;
  int64_t address = 0;
  int64_t bytes = 0;  // Negative for a free.
  int64_t total = 0;
  int64_t reserved = 0;
};

struct DeviceEvents {
  std::vector<AllocatorEvent> events;
  std::vector<FailedRequest> failures;
};

using MemoryKey = std::pair<uint32_t, std::optional<int64_t>>;  // A rank, and a device or none.

std::map<MemoryKey, DeviceEvents> ReadAllocatorEvents(const Analysis& analysis) {
  constexpr int64_t kMaxBytes = int64_t{1} << 50;
  const auto bounded = [&](int64_t bytes) { return std::clamp<int64_t>(bytes, 0, kMaxBytes); };
  const Trace& trace = analysis.trace();
  SliceArgs args(trace);
  std::map<MemoryKey, DeviceEvents> devices;
  for (const SliceId slice : trace.ids()) {
    if (trace.PurposeOf(slice) != Purpose::kAllocatorEvent ||
        trace.Has(slice, slice_flag::kNoStart | slice_flag::kStray))
      continue;
    const Allocation one = args.AllocationOf(slice);
    auto& [events, failures] = devices[{analysis.RankOf(slice), one.device}];
    const int64_t bytes = one.has_failed ? 0 : std::clamp(one.bytes, -kMaxBytes, kMaxBytes);
    // Early versions give no totals.
    const int64_t total =
        bounded(one.total_bytes.value_or((events.empty() ? 0 : events.back().total) + bytes));
    const int64_t reserved = bounded(one.reserved_bytes.value_or(0));
    if (one.has_failed)
      failures.push_back(
          {slice, kNoSlice, bounded(one.bytes),
           reserved >= total && reserved > 0 ? std::optional(reserved - total) : std::nullopt});
    if (!one.has_failed || events.empty())
      events.push_back({slice, one.address, bytes, total, reserved});
  }
  return devices;
}

void FindOwner(const Analysis& analysis, LiveBlock& block) {
  const Trace& trace = analysis.trace();
  SliceId around = trace.slices.parent[block.event];
  if (around != kNoSlice && trace.Frame(around) != kNoFrame) {
    for (block.owner = block.event; block.owner < trace.size(); ++block.owner) {
      if (trace.Frame(block.owner) != kNoFrame &&
          analysis.Kind(block.owner) != SliceKind::kNoWork &&
          trace.slices.track[block.owner] == trace.slices.track[block.event])
        return;
    }
    block.owner = kNoSlice;
    return;
  }
  for (; around != kNoSlice && analysis.Kind(around) == SliceKind::kOperator;
       around = trace.slices.parent[around])
    block.owner = around;
  // The context is the innermost module, or else the innermost range or frame of the user's.
  for (; around != kNoSlice; around = trace.slices.parent[around]) {
    const Purpose purpose = trace.PurposeOf(around);
    if (purpose == Purpose::kModule ||
        (block.context == kNoSlice && purpose != Purpose::kFramework))
      block.context = around;
    if (purpose == Purpose::kModule) return;
  }
}

// The total at the end of each steady step on the host, of the rank's first cycle that has some.
std::vector<int64_t> TotalsAfterSteps(const Analysis& analysis, uint32_t rank,
                                      const std::vector<AllocatorEvent>& events) {
  const Trace& trace = analysis.trace();
  std::vector<int64_t> totals;
  std::optional<uint32_t> cycle;
  for (const TraceStep& step : analysis.steps()) {
    if (step.rank != rank || step.slice == kNoSlice || step.cycle != cycle.value_or(step.cycle))
      continue;
    cycle = step.cycle;
    const int64_t end = analysis.marked().are_periods ? step.span.end : trace.End(step.slice);
    const auto after = std::ranges::partition_point(
        events, [&](const AllocatorEvent& event) { return trace.slices.start[event.slice] < end; });
    if (after != events.begin()) totals.push_back(std::prev(after)->total);
  }
  return totals;
}

// Among the blocks that are made in a step and never freed, those of the last step may still be in
// use. So the keeper is the origin that leaves most behind in the other steps.
void FindKeeper(const Analysis& analysis, const std::vector<AllocatorEvent>& events,
                MemoryTrend& trend) {
  std::unordered_map<int64_t, LiveBlock> blocks;
  int32_t last_step = -1;
  for (const AllocatorEvent& event : events) {
    last_step = std::max(last_step, analysis.StepOf(event.slice));
    if (event.bytes > 0) blocks[event.address] = {event.bytes, event.slice};
    if (event.bytes < 0) blocks.erase(event.address);
  }
  struct Origin {
    int64_t bytes = 0;
    std::vector<LiveBlock> blocks;
  };
  const auto name_of = [&](SliceId slice) {
    return slice != kNoSlice ? int64_t{analysis.names().IdOf(slice)} : -1;
  };
  std::map<std::pair<int64_t, int64_t>, Origin> origins;
  for (auto& [address, block] : blocks) {
    const int32_t step = analysis.StepOf(block.event);
    if (step < 0 || step == last_step) continue;
    FindOwner(analysis, block);
    Origin& origin = origins[{name_of(block.owner), name_of(block.context)}];
    origin.bytes += block.bytes;
    origin.blocks.push_back(block);
  }
  if (origins.empty()) return trend.kept.push_back(events.back().slice);
  Origin& most = std::ranges::max_element(origins, {}, [](const auto& one) {
                   return one.second.bytes;
                 })->second;
  std::ranges::sort(most.blocks, {}, &LiveBlock::event);
  const LiveBlock& first = most.blocks.front();
  const bool has_context = first.context != kNoSlice && !analysis.trace().MarksStep(first.context);
  trend.origin = has_context ? first.context : first.owner;
  for (const LiveBlock& block : most.blocks) trend.kept.push_back(block.event);
}

// The median change over `period` steps, and whether nearly every such period has it.
std::pair<int64_t, bool> GrowthOver(const std::vector<int64_t>& totals, size_t period) {
  constexpr int64_t kLeastLeakBytes = 64 << 10;
  std::vector<int64_t> changes;
  for (size_t step = period; step < totals.size(); ++step)
    changes.push_back(totals[step] - totals[step - period]);
  const int64_t growth = SpreadOf(changes).median;
  // Batches of different sizes may make an occasional step an exception.
  const int64_t steady =
      std::ranges::count_if(changes, [&](int64_t one) { return 2 * one >= growth; });
  return {growth, growth >= kLeastLeakBytes && 5 * steady >= 4 * std::ssize(changes) &&
                      2 * (totals.back() - totals.front()) * static_cast<int64_t>(period) >=
                          growth * std::ssize(changes)};
}

MemoryTrend TrendOf(const Analysis& analysis, const MemoryKey& key, const DeviceEvents& device) {
  constexpr size_t kFewestSteps = 3;
  constexpr size_t kFewestPeriods = 3;
  constexpr size_t kLongestPeriod = 64;
  const auto& [rank, id] = key;
  MemoryTrend trend{id ? "GPU " + std::to_string(*id) : "CPU", rank, !id};
  for (FailedRequest failure : device.failures) {
    const int64_t time = analysis.trace().slices.start[failure.event];
    LiveBlock block{.event = failure.event};
    FindOwner(analysis, block);
    failure.owner = block.owner;
    if (analysis.range().Holds({time, time})) trend.failures.push_back(failure);
  }
  const std::vector<int64_t> totals = TotalsAfterSteps(analysis, rank, device.events);
  if (totals.size() < kFewestSteps) return trend;
  std::tie(trend.growth_bytes, trend.is_leaking) = GrowthOver(totals, 1);
  // With gradient accumulation, only one step in several may leak.
  for (size_t period = 2;
       !trend.is_leaking && period <= kLongestPeriod && kFewestPeriods * period < totals.size();
       ++period) {
    const auto [growth, is_steady] = GrowthOver(totals, period);
    trend.is_leaking = is_steady;
    if (is_steady) trend.growth_bytes = growth / static_cast<int64_t>(period);
  }
  if (trend.is_leaking) FindKeeper(analysis, device.events, trend);
  return trend;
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
  for (const auto& [key, device] : ReadAllocatorEvents(analysis)) {
    const std::vector<AllocatorEvent>& events = device.events;
    MemoryUse use{TrendOf(analysis, key, device),
                  range.Within({starts[events.front().slice], starts[events.back().slice]})};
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

std::vector<MemoryTrend> FindMemoryTrends(const Analysis& analysis) {
  std::vector<MemoryTrend> trends;
  for (const auto& [key, device] : ReadAllocatorEvents(analysis))
    trends.push_back(TrendOf(analysis, key, device));
  return trends;
}

}  // namespace loopscope::inline analysis
