#pragma once

#include <optional>
#include <span>
#include <vector>

#include "record/kernel_record.h"
#include "trace/sample_table.h"

namespace loopscope::inline record {

/// A row of a kernel's machine code, which is its last listing.
struct CodeRow {
  size_t kernel = 0;
  size_t row = 0;
};

/// Traces a run's samples to the rows of its listings. Those rows then give the loop.
class CodeIndex {
 public:
  explicit CodeIndex(std::span<const KernelRecord> kernels);

  /// The instruction that a sample interrupted, or else the innermost call that led there. The
  /// result is nothing for a sample outside the kernels.
  std::optional<CodeRow> Find(const SampleTable& samples, size_t sample) const;

 private:
  struct Entry {
    uint64_t begin = 0;
    uint64_t end = 0;
    CodeRow row;
  };

  std::optional<CodeRow> At(uint64_t address) const;

  std::vector<Entry> entries_;  // In order of address.
};

}  // namespace loopscope::inline record
