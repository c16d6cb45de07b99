#pragma once

#include <string>
#include <string_view>

namespace loopscope {

/// Indented lines of Python.
class ScriptWriter {
 public:
  void Line(std::string_view line) {
    if (!line.empty()) text_.append(depth_ * 4, ' ').append(line);
    text_ += '\n';
  }

  /// `head:` and, indented, whatever `body` writes, or `pass` if that is nothing.
  template <class Body>
  void Suite(const std::string& head, const Body& body) {
    Line(head + ":");
    ++depth_;
    const size_t before = text_.size();
    body();
    if (text_.size() == before) Line("pass");
    --depth_;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace loopscope
