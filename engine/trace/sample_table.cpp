#include "trace/sample_table.h"

#include <algorithm>

namespace loopscope::inline trace {

std::pair<size_t, size_t> SampleTable::RowsBetween(int64_t begin, int64_t end) const {
  const auto first = std::ranges::lower_bound(time, begin);
  return {first - time.begin(), std::lower_bound(first, time.end(), end) - time.begin()};
}

std::vector<uint64_t> SampleTable::CallersOf(size_t row) const {
  std::vector<uint64_t> callers;
  for (StackId node = stack[row]; node != kNoStack; node = stacks.caller[node])
    callers.push_back(stacks.return_address[node]);
  return callers;
}

std::optional<std::string> SampleTable::Damage() const {
  // The bound leaves room to add an offset to a time without overflow.
  constexpr int64_t kLatestTime = int64_t{1} << 62;
  if (thread.size() != size() || address.size() != size() || stack.size() != size() ||
      period.size() != size() || stacks.caller.size() != stacks.return_address.size())
    return "the columns of the samples differ in length";
  if (!std::ranges::is_sorted(time)) return "the samples are not in order of time";
  if (lost < 0) return "the number of lost samples is negative";
  for (StackId node = 0; node < std::ssize(stacks.caller); ++node) {
    if (stacks.caller[node] < kNoStack || stacks.caller[node] >= node)
      return "a stack of the samples does not follow its caller";
  }
  for (size_t row = 0; row < size(); ++row) {
    if (thread[row] >= threads.size()) return "a sample has no such thread";
    if (stack[row] < kNoStack || stack[row] >= std::ssize(stacks.caller))
      return "a sample has no such stack";
    if (period[row] <= 0 || time[row] < -kLatestTime || time[row] > kLatestTime)
      return "a sample has an impossible time or period";
  }
  return std::nullopt;
}

uint32_t SampleTableBuilder::AddThread(SampleTable::Thread thread) {
  const auto [known, is_new] =
      threads_.try_emplace({thread.pid, thread.tid}, static_cast<uint32_t>(threads_.size()));
  if (is_new) table_.threads.push_back(std::move(thread));
  return known->second;
}

StackId SampleTableBuilder::AddStack(std::span<const uint64_t> callers) {
  StackId node = kNoStack;
  for (size_t depth = callers.size(); depth-- > 0;) {
    const auto [known, is_new] =
        nodes_.try_emplace({node, callers[depth]}, static_cast<StackId>(nodes_.size()));
    if (is_new) {
      table_.stacks.return_address.push_back(callers[depth]);
      table_.stacks.caller.push_back(node);
    }
    node = known->second;
  }
  return node;
}

SampleTable SampleTableBuilder::Finish() && {
  std::ranges::stable_sort(samples_, {}, &Sample::time);
  for (const Sample& sample : samples_) {
    table_.time.push_back(sample.time);
    table_.thread.push_back(sample.thread);
    table_.address.push_back(sample.address);
    table_.stack.push_back(sample.stack);
    table_.period.push_back(sample.period);
  }
  return std::move(table_);
}

}  // namespace loopscope::inline trace
