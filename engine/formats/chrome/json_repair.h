#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "trace/problems.h"

namespace loopscope::inline formats {

struct RepairedJson {
  enum class Outcome : uint8_t {
    kWhole,
    kCut,  ///< The text ended first. `json` has the outermost elements that were whole, if any.
    kUnreadable,
  };

  Outcome outcome = Outcome::kWhole;
  size_t length = 0;  ///< How much of the text was used.
  std::string json;   ///< Strictly valid.
  std::vector<Problem> problems;
  bool is_too_deep = false;  ///< Why it is unreadable, if not for its syntax.
};

/// Reads the value at the start of `text` as its producer meant it, in spite of raw quotes and
/// backslashes in strings, bare words and misplaced commas. The text is padded as for scanning.
RepairedJson RepairJson(std::string_view text);

/// Counts the unreadable `length` bytes that start the padded `text`, and describes the first such.
void NoteUnreadable(std::vector<Problem>& problems, std::string_view text, size_t length);

}  // namespace loopscope::inline formats
