#include "support/markdown.h"

#include "support/text.h"

#include <cctype>
#include <cstdint>

namespace loopscope::inline support {

std::string MarkdownText(std::string_view text) {
  const auto is_in_word = [text](size_t at) {
    return at < text.size() && std::isalnum(static_cast<uint8_t>(text[at])) != 0;
  };
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    // Shapes and snake_case stay readable as text: they mean nothing to Markdown.
    const bool is_markup = std::string_view("\\`*<|~&$").find(c) != std::string_view::npos ||
                           (c == '_' && !(is_in_word(at - 1) && is_in_word(at + 1))) ||
                           (c == '(' && at > 0 && text[at - 1] == ']') || (c == '#' && at == 0);
    if (is_markup) plain += '\\';
    plain += c == '\n' || c == '\r' || c == '\t' ? ' ' : c;
  }
  return Printable(plain);
}

std::string MarkdownCode(std::string_view lines) {
  std::string fence = "```";
  while (lines.find(fence) != lines.npos) fence += '`';
  return fence + '\n' + std::string(lines) + fence + '\n';
}

std::string MarkdownTable(std::string_view alignment,
                          std::span<const std::vector<std::string>> rows) {
  std::string table;
  for (const std::vector<std::string>& row : rows) {
    for (size_t column = 0; column < alignment.size(); ++column)
      table += "| " + (column < row.size() ? MarkdownText(row[column]) : "") + " ";
    table += "|\n";
    if (&row != rows.data()) continue;
    for (const char side : alignment) table += side == 'r' ? "| ---: " : "| --- ";
    table += "|\n";
  }
  return table;
}

}  // namespace loopscope::inline support
