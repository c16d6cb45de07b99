#include "profiler/sampling/sample_counts.h"

#include <link.h>

#include <algorithm>

namespace loopscope {

SampleCounts::SampleCounts(std::span<const std::vector<AddressRange>> kernels) {
  for (size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    for (const AddressRange& one : kernels[kernel])
      instructions_.push_back({one.begin, one.end, kernel, one.row, one.is_call});
  }
  std::ranges::sort(instructions_, {}, &Instruction::begin);
  counts_ = std::vector<std::atomic<int64_t>>(instructions_.size());
}

SampleCounts::Library SampleCounts::FindLibrary(std::string_view name) {
  struct Search {
    std::string_view name;
    Library found;
  } search{name, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* context) {
        auto& [wanted, found] = *static_cast<Search*>(context);
        if (std::string_view(library->dlpi_name).find(wanted) == std::string_view::npos) return 0;
        for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          const uintptr_t begin = library->dlpi_addr + segment.p_vaddr;
          if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0)
            found = {begin, begin + segment.p_memsz};
        }
        return 1;
      },
      &search);
  return search.found;
}

const SampleCounts::Instruction* SampleCounts::At(uintptr_t address) const {
  const auto found = std::ranges::upper_bound(instructions_, address, {}, &Instruction::end);
  return found != instructions_.end() && found->begin <= address ? &*found : nullptr;
}

// Only generated code calls the maths library, so the nearest address on the stack that follows one
// of its calls is the caller. Anything may call the C library, but its memory functions have no
// frame, which leaves the caller on top.
const SampleCounts::Instruction* SampleCounts::CallerOf(uintptr_t pc,
                                                        std::span<const uintptr_t> stack) const {
  if (!IsInMaths(pc)) stack = stack.first(c_library_.Holds(pc) && !stack.empty() ? 1 : 0);
  for (const uintptr_t word : stack) {
    const Instruction* call = At(word - 1);
    if (call != nullptr && call->is_call && call->end == word) return call;
  }
  return nullptr;
}

void SampleCounts::Add(uintptr_t pc, std::span<const uintptr_t> stack) {
  const Instruction* instruction = At(pc);
  if (instruction == nullptr) instruction = CallerOf(pc, stack);
  if (instruction == nullptr && !IsInMaths(pc)) return;
  ++(instruction != nullptr ? counts_[instruction - instructions_.data()] : in_maths_alone_);
  ++total_;
}

std::vector<int64_t> SampleCounts::OfKernel(size_t kernel, size_t rows) const {
  std::vector<int64_t> samples(rows);
  for (size_t i = 0; i < instructions_.size(); ++i) {
    if (instructions_[i].kernel == kernel) samples.at(instructions_[i].row) = counts_[i];
  }
  return samples;
}

}  // namespace loopscope
