#pragma once

#include <string>

#include "builder/ir_builder.h"

namespace loopscope::ops {

/// A model has no text, so one is written while it is built, and its frames are placed in that.
class SourceWriter {
 public:
  /// For a script, which has a text of its own: frames stay where the builder is.
  static SourceWriter Silent() {
    SourceWriter writer;
    writer.is_silent_ = true;
    return writer;
  }

  /// Adds a line, indented by the open frames, and moves the current builder to it.
  void Line(std::string_view text) {
    if (is_silent_) return;
    IRBuilder& builder = IRBuilder::Current();
    const auto depth = static_cast<int>(builder.frames().size());
    text_.append(size_t{2} * depth, ' ');
    for (const char c : text) text_ += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    text_ += '\n';
    depths_.push_back(depth);
    builder.SetPosition({static_cast<int>(depths_.size()), 2 * depth + 1},
                        static_cast<int>(depths_.size()));
  }

  /// Returns the text, and gives each frame the lines that are indented below its own.
  std::string Finish(FrameTree& tree) {
    for (RecordedNode& node : tree.nodes) {
      while (node.end_line < std::ssize(depths_) &&
             depths_[node.end_line] > depths_[node.position.line - 1])
        ++node.end_line;
    }
    return std::move(text_);
  }

 private:
  bool is_silent_ = false;
  std::string text_;
  std::vector<int> depths_;
};

}  // namespace loopscope::ops
