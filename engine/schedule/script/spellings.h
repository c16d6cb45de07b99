#pragma once

#include <set>
#include <unordered_map>

#include "frontend/tvmscript/constants.h"
#include "schedule/schedule.h"
#include "schedule/script/script_text.h"

namespace loopscope::schedule {

/// How the user wrote the numbers of a kernel, so that `range(N)` does not come back as
/// `range(512)`.
class Spellings {
 public:
  Spellings(const ScriptText& text, const Schedule& schedule);

  /// For each number that was written with a constant's name.
  const std::unordered_map<const Object*, std::string>& numbers() const { return numbers_; }
  /// What the steps assumed of the constants that `changed` statements use, as Python's conditions.
  std::set<std::string> Assumptions(const std::vector<const python::Statement*>& changed);

 private:
  struct Written {
    double value = 0;
    std::string text;  // Empty for a literal.
  };

  void Collect(const python::Expr& expr, std::vector<Written>& found);
  void Match(const ObjectRef& node, std::vector<Written>& written);
  void Pin(const python::Expr& expr, std::set<std::string>& conditions);
  void Pin(const python::Statement& statement, std::set<std::string>& conditions);

  const Draft& draft_;
  ScriptConstants constants_;
  std::unordered_map<const Object*, std::string> numbers_;
  std::set<const Object*> matched_;
  std::set<std::string> multiples_;
};

}  // namespace loopscope::schedule
