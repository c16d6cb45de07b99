#include "analysis/memory_use.h"

#include <ranges>
#include <unordered_map>

#include "analysis/memory/growth.h"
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

std::string NameOfMemory(const MemoryKey& key) {
  return key.second ? "GPU " + std::to_string(*key.second) : "CPU";
}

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
  // All that lies around a backward pass is the same for each of its operators, and so tells
  // nothing.
  for (; around != kNoSlice; around = trace.slices.parent[around]) {
    const Purpose purpose = trace.PurposeOf(around);
    if (purpose == Purpose::kBackward && block.owner != kNoSlice) return;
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

MemoryTrend TrendOf(const Analysis& analysis, const MemoryKey& key, const DeviceEvents& device) {
  const auto& [rank, id] = key;
  MemoryTrend trend{NameOfMemory(key), rank, !id};
  for (FailedRequest failure : device.failures) {
    const int64_t time = analysis.trace().slices.start[failure.event];
    LiveBlock block{.event = failure.event};
    FindOwner(analysis, block);
    failure.owner = block.owner;
    if (analysis.range().Holds({time, time})) trend.failures.push_back(failure);
  }
  const MemoryGrowth growth = GrowthOf(TotalsAfterSteps(analysis, rank, device.events));
  trend.growth_bytes = growth.bytes;
  trend.is_leaking = growth.is_leaking;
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

// Gives each slice the stack of the slices around it. Steps are left out, so that all add up.
class SliceStacks {
 public:
  explicit SliceStacks(const Analysis& analysis) : analysis_(analysis) {}

  const std::shared_ptr<CallTree>& calls() const { return calls_; }
  StringId NameOf(SliceId slice) {
    return slice != kNoSlice ? calls_->Intern(analysis_.names().Of(slice)) : 0;
  }

  CallId StackOf(SliceId slice) {
    const Trace& trace = analysis_.trace();
    std::vector<SliceId> unknown;
    for (; slice != kNoSlice && !known_.contains(slice); slice = trace.slices.parent[slice])
      unknown.push_back(slice);
    CallId call = slice != kNoSlice ? known_[slice] : CallTree::kRoot;
    for (const SliceId inner : unknown | std::views::reverse) {
      if (!trace.MarksStep(inner)) call = calls_->Callee(call, NameOf(inner));
      known_[inner] = call;
    }
    return call;
  }

 private:
  const Analysis& analysis_;
  std::shared_ptr<CallTree> calls_ = std::make_shared<CallTree>();
  std::unordered_map<SliceId, CallId> known_;
};

MemoryHistory HistoryOf(const Analysis& analysis, const DeviceEvents& device, SliceStacks& stacks) {
  const Trace& trace = analysis.trace();
  MemoryHistory history{.calls = stacks.calls(), .origin = trace.start_time};
  std::unordered_map<int64_t, size_t> live;
  for (Moment moment = 0; const AllocatorEvent& event : device.events) {
    history.allocated.Add({trace.slices.start[event.slice], static_cast<double>(event.total)});
    history.reserved.push_back(event.reserved);
    if (const auto old = live.extract(event.address)) history.blocks[old.mapped()].freed = moment;
    if (event.bytes > 0) {
      LiveBlock block{.event = event.slice};
      FindOwner(analysis, block);
      const bool has_context = block.context != kNoSlice && !trace.MarksStep(block.context);
      live[event.address] = history.blocks.size();
      history.blocks.push_back(
          {event.bytes, moment, MemoryHistory::kNever,
           stacks.StackOf(block.owner != kNoSlice ? block.owner : trace.slices.parent[event.slice]),
           stacks.NameOf(has_context ? block.context : block.owner)});
    }
    ++moment;
  }
  history.allocated.IndexAsAdded();
  for (const FailedRequest& failure : device.failures) {
    const auto after =
        std::ranges::upper_bound(device.events, failure.event, {}, &AllocatorEvent::slice);
    history.failures.push_back(
        {static_cast<Moment>(after - device.events.begin()) - 1, failure.bytes});
  }
  return history;
}

}  // namespace

std::map<std::pair<uint32_t, std::string>, MemoryHistory> FindMemoryHistories(
    const Analysis& analysis) {
  std::map<std::pair<uint32_t, std::string>, MemoryHistory> histories;
  SliceStacks stacks(analysis);
  for (const auto& [key, device] : ReadAllocatorEvents(analysis)) {
    MemoryHistory& history = histories[{key.first, NameOfMemory(key)}];
    history = HistoryOf(analysis, device, stacks);
    history.device = NameOfMemory(key);
  }
  return histories;
}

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
