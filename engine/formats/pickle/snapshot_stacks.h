#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "trace/call_tree.h"

namespace loopscope::inline formats {

/// Turns the frames of PyTorch's memory snapshots into stacks that a person can read.
///
/// A snapshot may mix Python frames with dozens of the dispatcher's and the interpreter's own. Of
/// the native frames, only operators and the nodes of the backward pass are kept, unless a stack
/// has nothing else.
class SnapshotStacks {
 public:
  struct Frame {
    enum class Role : uint8_t { kUser, kLibrary, kOperator, kPlumbing };

    StringId name = 0;
    Role role = Role::kPlumbing;
    bool is_of_optimizer = false;
  };
  struct Stack {
    CallId call = CallTree::kRoot;
    /// The innermost frame outside PyTorch and Python's own library, or else the nearest to that.
    StringId owner = 0;
    bool is_of_optimizer = false;
  };

  Frame FrameOf(std::string_view function, std::string_view file, int64_t line);
  /// Takes the frames as PyTorch lists them, innermost first.
  Stack StackOf(const std::vector<Frame>& frames);

  const std::shared_ptr<CallTree>& calls() const { return calls_; }

 private:
  std::shared_ptr<CallTree> calls_ = std::make_shared<CallTree>();
  std::vector<StringId> names_;
};

}  // namespace loopscope::inline formats
