#pragma once

#include <map>
#include <optional>
#include <string>

#include "frontend/python/syntax_tree.h"
#include "frontend/tvmscript/evaluator.h"

// The numbers that a script names, as in `N = 512`. They are gone by the time that there is IR.

namespace loopscope::inline frontend {

/// The constants that a function of a script can see.
class ScriptConstants {
 public:
  /// `line` is in the function.
  ScriptConstants(const python::Suite& file, int line);

  /// Nothing unless the expression is arithmetic on numbers and constants.
  std::optional<double> ValueOf(const python::Expr& expr);

 private:
  void Read(const python::Suite& suite, int line);

  tvmscript::Evaluator evaluator_{Dialect::kClassic};
};

/// The script with other values for some of its constants. Each keeps its lines. It is an input
/// error if the script assigns no number to one of those names.
std::string WithConstants(std::string_view bytes, const std::map<std::string, std::string>& values);

}  // namespace loopscope::inline frontend
