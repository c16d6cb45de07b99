#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope::inline support {

/// On one line, and with all that Markdown or HTML would act on made plain.
std::string MarkdownText(std::string_view text);

/// Whole lines as a block of code, in a fence that none of them can close.
std::string MarkdownCode(std::string_view lines);

/// The first row is the header. `alignment` has an 'l' or an 'r' for each column.
std::string MarkdownTable(std::string_view alignment,
                          std::span<const std::vector<std::string>> rows);

}  // namespace loopscope::inline support
