#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace loopscope::native {

/// The loops of a source file, as its keywords and its indentation show them. Lines count from 1,
/// and a line that the file does not have is in no loop.
class SourceOutline {
 public:
  /// No loop above `first_line`, where the function starts, is looked at.
  SourceOutline(std::span<const std::string_view> lines, int first_line)
      : lines_(lines), first_line_(first_line) {}

  bool Has(int line) const { return line > 0 && line <= std::ssize(lines_); }
  /// How many loops start on a line.
  int LoopsAt(int line) const;
  /// Whether it uses what looks like a macro, which may hide a loop.
  bool HasMacro(int line) const;
  /// The first line of the innermost loop that a line belongs to. A pragma belongs to the loop
  /// below it.
  std::optional<int> HeadOf(int line) const;
  /// The same, but never the line itself, and never outside an OpenMP region, which is a function.
  std::optional<int> HeadAround(int line) const;
  bool Encloses(int head, int line) const;

 private:
  size_t IndentOf(int line) const { return lines_[line - 1].find_first_not_of(" \t"); }
  bool StartsWith(int line, char mark) const;

  std::span<const std::string_view> lines_;
  int first_line_;
};

}  // namespace loopscope::native
