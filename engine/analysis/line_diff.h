#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace loopscope::inline analysis {

/// Without their line ends. A last line end starts no line.
std::vector<std::string_view> SplitLines(std::string_view text);

struct DiffRow {
  enum class Kind : uint8_t { kSame, kRemoved, kAdded };
  Kind kind = Kind::kSame;
  std::string_view text;
  size_t row = 0;  ///< In the text before if it was removed, else in the text after.
};

/// Every line of both texts, in order. Lines that differ only in indentation are the same, as a
/// pass that takes away a scope changes nothing inside it.
std::vector<DiffRow> DiffLines(std::string_view before, std::string_view after);

}  // namespace loopscope::inline analysis
