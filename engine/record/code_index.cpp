#include "record/code_index.h"

#include <algorithm>

namespace loopscope::inline record {

CodeIndex::CodeIndex(std::span<const KernelRecord> kernels) {
  for (size_t index = 0; index < kernels.size(); ++index) {
    if (!kernels[index].is_sampled()) continue;
    const Listing& code = kernels[index].listings.back();
    for (const SampledInstruction& one : kernels[index].sampled_code) {
      if (one.row < std::min(code.samples.size(), code.frames.size()))
        entries_.push_back({one.begin, one.end, {index, one.row}});
    }
  }
  std::ranges::sort(entries_, {}, &Entry::end);
}

std::optional<CodeRow> CodeIndex::At(uint64_t address) const {
  const auto found = std::ranges::upper_bound(entries_, address, {}, &Entry::end);
  if (found == entries_.end() || found->begin > address) return std::nullopt;
  return found->row;
}

std::optional<CodeRow> CodeIndex::Find(const SampleTable& samples, size_t sample) const {
  std::optional<CodeRow> found = At(samples.address[sample]);
  // A return address is the end of its call instruction.
  for (StackId node = samples.stack[sample]; !found && node != kNoStack;
       node = samples.stacks.caller[node])
    found = At(samples.stacks.return_address[node] - 1);
  return found;
}

}  // namespace loopscope::inline record
