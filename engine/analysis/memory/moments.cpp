#include "analysis/memory/moments.h"

#include <algorithm>
#include <map>

namespace loopscope::inline analysis {
namespace {

bool HasNoKnownOrigin(const MemoryHistory::Block& block) {
  return block.made == MemoryHistory::kBeforeHistory && block.stack == CallTree::kRoot;
}

}  // namespace

Moment PeakOf(const MemoryHistory& history, TimeSpan range) {
  const std::span<const Counter::Sample> samples = history.allocated.samples();
  const auto inside = std::ranges::lower_bound(samples, range.begin, {}, &Counter::Sample::time);
  const auto first = inside != samples.begin() ? std::prev(inside) : inside;
  const auto end = std::max(
      std::next(first), std::ranges::upper_bound(samples, range.end, {}, &Counter::Sample::time));
  return static_cast<Moment>(std::ranges::max_element(first, end, {}, &Counter::Sample::value) -
                             samples.begin());
}

const MemoryHistory* FullestDevice(const Trace& trace) {
  const MemoryHistory* fullest = nullptr;
  int64_t most = -1;
  for (const Source& source : trace.sources) {
    if (!source.memory) continue;
    for (const MemoryHistory& device : source.memory->devices) {
      const int64_t peak = device.BytesAt(PeakOf(device));
      if (peak > most) fullest = &device;
      most = std::max(most, peak);
    }
  }
  return fullest;
}

std::vector<const MemoryHistory::Block*> BlocksAt(const MemoryHistory& history, Moment moment) {
  std::vector<const MemoryHistory::Block*> alive;
  for (const MemoryHistory::Block& block : history.blocks) {
    if (block.IsAliveAt(moment)) alive.push_back(&block);
  }
  std::ranges::stable_sort(alive, std::greater(), &MemoryHistory::Block::bytes);
  return alive;
}

OwnedMemory OwnersAt(const MemoryHistory& history, Moment moment) {
  OwnedMemory memory{.unknown_bytes = history.BytesAt(moment),
                     .earlier_bytes = history.BytesAt(moment)};
  std::map<StringId, OwnedMemory::Owner> owners;
  for (const MemoryHistory::Block& block : history.blocks) {
    if (!block.IsAliveAt(moment) || HasNoKnownOrigin(block)) continue;
    owners[block.owner].bytes += block.bytes;
    ++owners[block.owner].blocks;
    memory.unknown_bytes = std::max<int64_t>(0, memory.unknown_bytes - block.bytes);
    if (block.made != MemoryHistory::kBeforeHistory)
      memory.earlier_bytes = std::max<int64_t>(0, memory.earlier_bytes - block.bytes);
  }
  for (const auto& [name, owner] : owners)
    memory.owners.push_back({history.calls->names()[name], owner.bytes, owner.blocks});
  std::ranges::stable_sort(memory.owners, std::greater(), &OwnedMemory::Owner::bytes);
  return memory;
}

StackProfile StacksAt(const MemoryHistory& history, Moment moment) {
  std::map<CallId, double> bytes;
  auto unknown = static_cast<double>(history.BytesAt(moment));
  for (const MemoryHistory::Block& block : history.blocks) {
    if (!block.IsAliveAt(moment) || HasNoKnownOrigin(block)) continue;
    bytes[block.stack] += static_cast<double>(block.bytes);
    unknown -= static_cast<double>(block.bytes);
  }
  // Few of a history's stacks are alive at any one moment, so those get a tree of their own.
  auto calls = std::make_shared<CallTree>();
  std::vector<double> weights;
  const auto add = [&](const std::vector<std::string>& path, double weight) {
    CallId call = CallTree::kRoot;
    for (const std::string& name : path) call = calls->Callee(call, name);
    weights.resize(calls->size());
    weights[call] += std::max(weight, 0.0);
  };
  for (const auto& [stack, weight] : bytes)
    add(stack != CallTree::kRoot ? history.calls->PathOf(stack)
                                 : std::vector<std::string>{"(no stack)"},
        weight);
  add({"(older than the recording)"}, unknown);
  return {std::move(calls), std::move(weights), Quantity::kBytes};
}

HistoryGrowth GrowthOf(const MemoryHistory& history) {
  std::vector<int64_t> totals;
  totals.reserve(history.step_ends.size());
  for (const Moment end : history.step_ends) totals.push_back(history.BytesAt(end));
  HistoryGrowth growth{GrowthOf(totals)};
  if (!growth.is_leaking) return growth;
  // The first step makes the optimizer's state, and the blocks of the last may still be in use.
  const Moment from = history.step_ends.front();
  const Moment to = history.step_ends[history.step_ends.size() - 2];
  std::map<StringId, int64_t> kept;
  for (const MemoryHistory::Block& block : history.blocks) {
    if (block.made > from && block.made <= to && block.freed > history.step_ends.back())
      kept[block.owner] += block.bytes;
  }
  const auto most = std::ranges::max_element(kept, {}, [](const auto& one) { return one.second; });
  if (most != kept.end()) growth.keeper = history.calls->names()[most->first];
  return growth;
}

}  // namespace loopscope::inline analysis
