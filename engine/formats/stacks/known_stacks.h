#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/call_tree.h"

namespace loopscope::inline formats {

/// Remembers stacks by their text. A file with an entry for each sample repeats a few stacks very
/// often, and one look-up then replaces one for each frame.
class KnownStacks {
 public:
  /// For a caller to give a text that is no stack.
  static constexpr CallId kInvalid = -1;

  /// `read()` gives the stack of a text that is new.
  template <class Read>
  CallId StackOf(std::string_view text, const Read& read) {
    constexpr size_t kMaxBytes = size_t{32} << 20;
    if (bytes_ > kMaxBytes) *this = KnownStacks();
    const StringId id = texts_.Intern(text);
    if (id == stacks_.size()) {
      stacks_.push_back(read());
      bytes_ += text.size() + sizeof(std::string);
    }
    return stacks_[id];
  }

 private:
  StringTable texts_;
  std::vector<CallId> stacks_;
  size_t bytes_ = 0;
};

}  // namespace loopscope::inline formats
