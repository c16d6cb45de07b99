#pragma once

#include <string>
#include <string_view>

#include "ir/origin.h"
#include "support/listing.h"

namespace loopscope::inline ir {

/// Indented lines of Python, each with its origin.
class ScriptWriter {
 public:
  /// A listing is for reading only: it has a loop a line, bare numbers and no constant data.
  explicit ScriptWriter(bool is_listing = false)
      : is_listing_(is_listing), indent_(is_listing ? 2 : 4, ' ') {}

  /// What each level of nesting adds to the start of a line.
  void SetIndent(std::string indent) { indent_ = std::move(indent); }

  bool is_listing() const { return is_listing_; }

  /// Says what the next lines come from.
  void At(const Origin& origin) {
    if (origin.frame() == kNoFrame) return;
    frame_ = origin.frame();
    line_ = origin.position.line;
  }

  void Line(std::string_view line) {
    std::string text;
    for (size_t level = 0; level < depth_ && !line.empty(); ++level) text += indent_;
    listing_.Add(text.append(line), frame_, line_);
  }

  /// `head:` and, indented, whatever `body` writes, or `pass` if that is nothing.
  template <class Body>
  void Suite(const std::string& head, const Body& body) {
    Line(head + ":");
    ++depth_;
    const size_t before = listing_.text.size();
    body();
    if (listing_.text.size() == before) Line("pass");
    --depth_;
  }

  Listing Take() && { return std::move(listing_); }

 private:
  bool is_listing_;
  std::string indent_;
  Listing listing_;
  FrameId frame_ = kNoFrame;
  int line_ = 0;
  size_t depth_ = 0;
};

}  // namespace loopscope::inline ir
