#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_position.h"

namespace loopscope::inline frontend::python {

struct Token {
  enum class Kind : uint8_t {
    kName,
    kNumber,
    kString,
    kOperator,
    kNewline,
    kIndent,
    kDedent,
    kEnd
  };
  Kind kind;
  std::string_view text;  ///< A view of the source.
  SourcePosition position;
  int end_line;
};

/// Source as Python sees it: without a byte-order mark, and with "\n" ending every line.
std::string NormaliseSource(std::string_view bytes);

/// Splits normalised source by Python's rules. Comments are dropped. Errors have a position.
std::vector<Token> Tokenize(std::string_view source);

/// The value of a string token, without its prefix, quotes and escapes.
std::string StringValue(std::string_view token);

}  // namespace loopscope::inline frontend::python
