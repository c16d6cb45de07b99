#pragma once

#include <algorithm>
#include <array>
#include <string_view>

// What the reader and the printer of scripts must agree on.

namespace loopscope::inline support {

/// Without the words that can start an expression, such as `not` and `None`.
inline bool IsKeyword(std::string_view word) {
  static constexpr auto kKeywords = std::to_array<std::string_view>(
      {"and",  "as",     "assert", "async",  "break",  "class",   "continue",
       "def",  "del",    "elif",   "else",   "except", "finally", "for",
       "from", "global", "if",     "import", "in",     "is",      "nonlocal",
       "or",   "pass",   "raise",  "return", "try",    "while",   "with"});
  return std::ranges::find(kKeywords, word) != kKeywords.end();
}

}  // namespace loopscope::inline support
