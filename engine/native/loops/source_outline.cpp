#include "native/loops/source_outline.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/regex.h"

namespace loopscope::native {
namespace {

re2::StringPiece WithoutComment(std::string_view line) {
  return ForRe2(line.substr(0, std::min({line.find("//"), line.find("/*"), line.find('#')})));
}

}  // namespace

bool SourceOutline::StartsWith(int line, char mark) const {
  return IndentOf(line) != std::string_view::npos && lines_[line - 1][IndentOf(line)] == mark;
}

int SourceOutline::LoopsAt(int line) const {
  static const RE2 kKeyword(R"(\b(?:for|while|do)\b)", RE2::Latin1);
  // The test at the end of a `do` is not the start of a loop.
  static const RE2 kTestAtEnd(R"(\}\s*while\s*\(.*\)\s*;)", RE2::Latin1);
  if (!Has(line)) return 0;
  re2::StringPiece rest = WithoutComment(lines_[line - 1]);
  int count = RE2::PartialMatch(rest, kTestAtEnd) ? -1 : 0;
  while (RE2::FindAndConsume(&rest, kKeyword)) ++count;
  return count;
}

bool SourceOutline::HasMacro(int line) const {
  static const RE2 kMacro(R"(\b[A-Z][A-Z\d_]{2,}\s*\()", RE2::Latin1);
  return Has(line) && RE2::PartialMatch(WithoutComment(lines_[line - 1]), kMacro);
}

std::optional<int> SourceOutline::HeadOf(int line) const {
  int below = line;
  while (Has(below) && StartsWith(below, '#')) ++below;
  return LoopsAt(below) > 0 ? below : HeadAround(line);
}

std::optional<int> SourceOutline::HeadAround(int line) const {
  static const RE2 kRegion(R"(#\s*pragma\s+omp\s+parallel)", RE2::Latin1);
  if (!Has(line)) return std::nullopt;
  // A closing brace is inside what it closes.
  size_t inside = IndentOf(line) + (StartsWith(line, '}') ? 1 : 0);
  for (int outer = line; --line >= std::max(first_line_, 1);) {
    if (StartsWith(line, '#')) {
      if (outer == line + 1 &&
          RE2::PartialMatch({lines_[line - 1].data(), lines_[line - 1].size()}, kRegion))
        break;
    } else if (StartsWith(line, '{') && IndentOf(line) < inside) {
      outer = line;
      inside = IndentOf(line) + 1;
    } else if (IndentOf(line) < inside) {
      if (LoopsAt(line) > 0) return line;
      outer = line;
      inside = IndentOf(line);
    }
  }
  return std::nullopt;
}

bool SourceOutline::Encloses(int head, int line) const {
  std::optional<int> around = HeadAround(line);
  while (around && *around > head) around = HeadAround(*around);
  return around == head;
}

}  // namespace loopscope::native
