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
  explicit ScriptWriter(bool is_listing = false) : is_listing_(is_listing) {}

  bool is_listing() const { return is_listing_; }

  /// Says what the next lines come from.
  void At(const Origin& origin) {
    if (origin.frame() == kNoFrame) return;
    frame_ = origin.frame();
    line_ = origin.position.line;
  }

  void Line(std::string_view line) {
    listing_.Add(line.empty() ? "" : std::string(depth_ * (is_listing_ ? 2 : 4), ' ').append(line),
                 frame_, line_);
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
  Listing listing_;
  FrameId frame_ = kNoFrame;
  int line_ = 0;
  size_t depth_ = 0;
};

}  // namespace loopscope::inline ir
