#include "schedule/script/script_text.h"

#include "frontend/python/lexer.h"
#include "frontend/python/parser.h"

namespace loopscope::schedule {

ScriptText::ScriptText(std::string source)
    : source_(std::move(source)), file_(python::ParseFile(source_)) {
  for (std::string_view rest = source_; !rest.empty();) {
    const size_t length = std::min(rest.find('\n'), rest.size());
    lines_.push_back(rest.substr(0, length));
    rest.remove_prefix(std::min(length + 1, rest.size()));
  }
  Index(file_);
  // A comment is what follows the last token that reaches its line.
  std::vector<const char*> code_ends(lines_.size() + 1);
  for (const python::Token& token : python::Tokenize(source_)) {
    if (token.kind >= python::Token::Kind::kNewline) continue;
    for (int line = token.position.line; line <= token.end_line; ++line)
      code_ends.at(line) = token.text.data() + token.text.size();
  }
  for (int line = 1; line <= line_count(); ++line) {
    const std::string_view text = Line(line);
    const size_t hash =
        text.find('#', code_ends[line] != nullptr ? code_ends[line] - text.data() : 0);
    if (hash != text.npos)
      comments_[line] = {std::string(text.substr(hash)), code_ends[line] != nullptr};
  }
}

void ScriptText::Index(const python::Suite& suite) {
  for (const python::Statement& statement : suite) {
    const int line = statement.position.line;
    if (statement.head.data() == Line(line).data() + Indentation(line).size())
      statements_.try_emplace(line, &statement);
    Index(statement.body);
    Index(statement.else_body);
  }
}

std::string_view ScriptText::Indentation(int line) const {
  return Line(line).substr(0, Line(line).find_first_not_of(" \t"));
}

const python::Statement* ScriptText::StatementAt(int line) const {
  const auto found = statements_.find(line);
  return found != statements_.end() ? found->second : nullptr;
}

}  // namespace loopscope::schedule
