#include "formats/pickle/history_builder.h"

#include <algorithm>

#include "support/error.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

Moment HistoryBuilder::AddMoment(std::optional<int64_t> time) {
  if (std::ssize(times_) == kMaxSlices)
    throw InputError("the snapshot has more than {} events, which is the limit", kMaxSlices);
  if (time && !std::exchange(history_.has_times, true)) std::ranges::fill(times_, *time);
  // Threads read the clock before they take the allocator's lock, so it may seem to go back.
  times_.push_back(history_.has_times ? std::max(time.value_or(0), times_.back())
                                      : std::ssize(times_));
  history_.reserved.push_back(history_.reserved.back());
  return static_cast<Moment>(times_.size() - 1);
}

void HistoryBuilder::Allocate(std::optional<int64_t> time, int64_t address, int64_t bytes,
                              const Stack& stack) {
  const Moment moment = AddMoment(time);
  const auto [live, is_new] = live_.try_emplace(address, history_.blocks.size());
  if (!is_new) {
    history_.blocks[std::exchange(live->second, history_.blocks.size())].freed = moment;
    ++unmatched_;
  }
  history_.blocks.push_back({bytes, moment, MemoryHistory::kNever, stack.call, stack.owner});
  if (stack.call == CallTree::kRoot) return;
  if (std::exchange(is_in_optimizer_, stack.is_of_optimizer) && !stack.is_of_optimizer)
    history_.step_ends.push_back(moment - 1);
}

void HistoryBuilder::Free(std::optional<int64_t> time, int64_t address, int64_t bytes) {
  const Moment moment = AddMoment(time);
  if (const auto live = live_.extract(address)) {
    history_.blocks[live.mapped()].freed = moment;
  } else {
    history_.blocks.push_back({.bytes = bytes, .freed = moment});
  }
}

void HistoryBuilder::Reserve(std::optional<int64_t> time, int64_t bytes) {
  const Moment moment = AddMoment(time);
  history_.reserved[moment] += bytes;
}

void HistoryBuilder::Fail(std::optional<int64_t> time, int64_t bytes,
                          std::optional<int64_t> device_free_bytes, const Stack& stack) {
  history_.failures.push_back({AddMoment(time), bytes, device_free_bytes, stack.call, stack.owner});
}

void HistoryBuilder::AddLiveBlock(int64_t address, int64_t bytes, const Stack& stack) {
  if (live_.erase(address) == 0)
    history_.blocks.push_back({.bytes = bytes, .stack = stack.call, .owner = stack.owner});
}

void HistoryBuilder::AddSegment(MemoryHistory::Segment segment) {
  history_.segments.push_back(std::move(segment));
}

void HistoryBuilder::AddUpTotals() {
  std::vector<int64_t> changes(times_.size());
  for (const MemoryHistory::Block& block : history_.blocks) {
    changes[std::max<Moment>(block.made, 0)] += block.bytes;
    if (block.freed != MemoryHistory::kNever) changes[block.freed] -= block.bytes;
  }
  int64_t total = 0;
  for (size_t moment = 0; moment < times_.size(); ++moment) {
    total += changes[moment];
    history_.allocated.Add({times_[moment], static_cast<double>(total)});
  }
  history_.allocated.IndexAsAdded();

  int64_t before_history = -history_.reserved.back();
  for (const MemoryHistory::Segment& segment : history_.segments) before_history += segment.bytes;
  for (int64_t& bytes : history_.reserved) bytes = std::max<int64_t>(bytes + before_history, 0);
}

MemoryHistory HistoryBuilder::Finish(std::span<const int64_t> step_times,
                                     std::vector<Problem>& problems) && {
  NoteProblem(problems, ProblemKind::kUnmatchedBlocks, unmatched_ + std::ssize(live_));
  AddUpTotals();
  history_.origin = times_.front();
  if (history_.has_times && step_times.size() > 1) {
    history_.step_ends.clear();
    for (const int64_t time : step_times) {
      if (time >= times_.front())
        history_.step_ends.push_back(static_cast<Moment>(history_.allocated.CountUntil(time)) - 1);
    }
  }
  return std::move(history_);
}

}  // namespace loopscope::inline formats
