#pragma once

#include <re2/re2.h>

#include <string_view>

namespace loopscope::inline support {

/// Where RE2 is built with Abseil's own view of text, as on Debian 13, it takes no other.
inline re2::StringPiece ForRe2(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace loopscope::inline support
