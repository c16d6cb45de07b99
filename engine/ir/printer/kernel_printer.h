#pragma once

#include <functional>
#include <unordered_map>

#include "ir/printer/script.h"
#include "ir/printer/script_writer.h"

namespace loopscope::inline ir {

/// Writes a loop-level function with its decorator.
void PrintKernel(const PrimFuncNode& function, Dialect dialect, ScriptWriter& writer);

/// How to write statements that go back into the text that someone wrote.
struct FragmentStyle {
  /// The text to write for some numbers, such as the name of a constant.
  std::unordered_map<const Object*, std::string> numbers;
  /// The lines to write for a statement. If it gives none, the statement is printed.
  std::function<std::vector<std::string>(const Stmt&)> own_lines;
  bool lists_regions = true;  ///< Whether blocks get `T.reads` and `T.writes`.
};

/// Writes a statement as the last of its suite. What is declared outside it keeps its name.
void PrintFragment(const Stmt& stmt, Dialect dialect, const FragmentStyle& style,
                   ScriptWriter& writer);

}  // namespace loopscope::inline ir
