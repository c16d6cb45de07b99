#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/python/syntax_tree.h"

namespace loopscope::schedule {

/// A script as lines, statements and comments. Lines count from 1.
class ScriptText {
 public:
  struct Comment {
    std::string text;
    bool follows_code = false;
  };

  explicit ScriptText(std::string source);
  ScriptText(const ScriptText&) = delete;
  ScriptText& operator=(const ScriptText&) = delete;

  const python::Suite& file() const { return file_; }
  int line_count() const { return static_cast<int>(lines_.size()); }
  std::string_view Line(int line) const { return lines_.at(line - 1); }
  std::string_view Indentation(int line) const;
  /// The outermost statement that begins this line, or null.
  const python::Statement* StatementAt(int line) const;
  const std::map<int, Comment>& comments() const { return comments_; }

 private:
  void Index(const python::Suite& suite);

  std::string source_;  // The other members are views of it.
  python::Suite file_;
  std::vector<std::string_view> lines_;
  std::map<int, const python::Statement*> statements_;
  std::map<int, Comment> comments_;
};

}  // namespace loopscope::schedule
