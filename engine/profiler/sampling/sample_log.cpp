#include "profiler/sampling/sample_log.h"

#include "platform/process.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::inline profiler {

SampleLog::SampleLog(std::span<const std::vector<AddressRange>> kernels, size_t capacity)
    : by_kernel_(kernels.size()), capacity_(capacity) {
  for (size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    for (const AddressRange& one : kernels[kernel])
      instructions_.push_back({one.begin, one.end, kernel, one.row, one.is_call, one.only_counts});
  }
  std::ranges::sort(instructions_, {}, &Instruction::begin);
  if (!has_code()) capacity_ = 0;
  entries_ = std::make_unique_for_overwrite<Entry[]>(capacity_);
}

const SampleLog::Instruction* SampleLog::At(uintptr_t address) const {
  const auto found = std::ranges::upper_bound(instructions_, address, {}, &Instruction::end);
  return found != instructions_.end() && found->begin <= address ? &*found : nullptr;
}

// A processor takes an interrupt once the instruction that it was waiting for has finished, along
// with any quick ones behind it, so the program counter is already past them. It is then often at
// the counter of an outer loop, which follows the last copy of an unrolled one. So this goes back
// one instruction, and further over those that only count. It stops at a label, which has a row of
// its own, because a jump may have led there.
const SampleLog::Instruction* SampleLog::Interrupted(uintptr_t pc) const {
  const Instruction* found = At(pc);
  while (found != nullptr) {
    const Instruction* before = At(found->begin - 1);
    if (before == nullptr || before->kernel != found->kernel || before->row + 1 != found->row)
      break;
    found = before;
    if (!found->only_counts) break;
  }
  return found;
}

// Only generated code calls the maths library, so the nearest address on the stack that follows one
// of its calls is the caller. Anything may call the C library, but its memory functions have no
// frame, which leaves the caller on top.
const SampleLog::Instruction* SampleLog::CallerOf(uintptr_t pc,
                                                  std::span<const uintptr_t> stack) const {
  if (!IsInMaths(pc)) stack = stack.first(c_library_.Holds(pc) && !stack.empty() ? 1 : 0);
  for (const uintptr_t word : stack) {
    const Instruction* call = At(word - 1);
    if (call != nullptr && call->is_call && call->end == word) return call;
  }
  return nullptr;
}

void SampleLog::Add(int64_t time, platform::ThreadId thread, uintptr_t pc,
                    std::span<const uintptr_t> stack) {
  const size_t slot = added_++;
  if (slot >= capacity_) return AddLost(1);
  const Instruction* generated = Interrupted(pc);
  const Instruction* call = generated != nullptr ? nullptr : CallerOf(pc, stack);
  entries_[slot] = {time, generated != nullptr ? generated->begin : pc,
                    call != nullptr ? call->end : 0, thread, static_cast<int32_t>(period_)};
  const Instruction* charged = generated != nullptr ? generated : call;
  if (charged != nullptr) {
    ++by_kernel_[charged->kernel];
    ++total_;
  } else if (IsInMaths(pc)) {
    ++in_maths_alone_;
    ++total_;
  }
}

double SampleLog::BusiestShare() const {
  int64_t most = 0;
  for (const int64_t count : by_kernel_) most = std::max(most, count);
  return static_cast<double>(most) / static_cast<double>(std::max<int64_t>(total_, 1));
}

void SampleLog::Clear() {
  added_ = 0;
  lost_ = 0;
  total_ = 0;
  in_maths_alone_ = 0;
  for (std::atomic<int64_t>& count : by_kernel_) count = 0;
}

SampleTable SampleLog::Table(int64_t origin, std::span<const platform::ThreadId> workers) const {
  SampleTableBuilder table;
  const int process = platform::ProcessId();
  for (size_t worker = 0; worker < workers.size(); ++worker)
    table.AddThread({process, workers[worker], fmt::format("Worker {}", worker)});
  for (const Entry& entry : entries()) {
    const uint64_t caller = entry.caller;
    table.Add({.time = entry.time - origin,
               .thread = table.AddThread({process, entry.thread}),
               .address = entry.pc,
               .stack = caller != 0 ? table.AddStack({&caller, 1}) : kNoStack,
               .period = entry.period});
  }
  table.AddLost(lost_);
  return std::move(table).Finish();
}

std::vector<std::vector<SampledInstruction>> SampleLog::SampledCode() const {
  std::vector<bool> has_samples(instructions_.size());
  for (const Entry& entry : entries()) {
    if (const Instruction* one = At(entry.caller != 0 ? entry.caller - 1 : entry.pc))
      has_samples[one - instructions_.data()] = true;
  }
  std::vector<std::vector<SampledInstruction>> code(by_kernel_.size());
  for (size_t index = 0; index < instructions_.size(); ++index) {
    const Instruction& one = instructions_[index];
    if (has_samples[index]) code[one.kernel].push_back({one.begin, one.end, one.row});
  }
  return code;
}

}  // namespace loopscope::inline profiler
