#pragma once

#include <functional>
#include <string>
#include <vector>

#include "trace/trace.h"

namespace loopscope::inline analysis {

/// The part of training that a slice on the host belongs to.
enum class AutogradPass : uint8_t {
  kForward,  ///< Anything outside autograd's engine.
  kBackward,
  kRecomputation,  ///< Forward operators that activation checkpointing runs again, in backward.
  kAccumulation,   ///< The adding up of a parameter's gradient, with the hooks that follow it.
};

/// One instance of a layer, at one place in the model. Ranks share it.
struct ModelModule {
  std::string name;
  std::string class_name;
  int32_t parent = -1;  ///< It comes before its children.
};

/// Which module each slice on the host works for, and in which pass.
///
/// In the forward pass that is the innermost module on the stack. The backward pass has no such
/// stack, so each of its nodes takes the module of the forward operator that created it. A module
/// that is recomputed appears without its parents, and is found again by its name.
class Ownership {
 public:
  explicit Ownership(const Trace& trace);

  const std::vector<ModelModule>& modules() const { return modules_; }
  /// Such as "ResNet_0/Sequential_1/Conv2d_3".
  std::string PathOf(int32_t module) const;
  /// For each module, whether it or one above it is chosen.
  std::vector<bool> WithDescendants(const std::function<bool(int32_t)>& is_chosen) const;
  /// An index into `modules`, or -1. `slice` may be `kNoSlice`.
  int32_t ModuleOf(SliceId slice) const { return slice != kNoSlice ? module_of_[slice] : -1; }
  AutogradPass PassOf(SliceId slice) const {
    return slice != kNoSlice ? pass_of_[slice] : AutogradPass::kForward;
  }
  /// From a forward operator to the backward nodes that it created.
  const Links& backward() const { return backward_; }
  /// The forward operator of the backward node that is, or holds, `slice`; or `kNoSlice`.
  SliceId ForwardOf(SliceId slice) const;

 private:
  const Trace& trace_;
  std::vector<ModelModule> modules_;
  std::vector<int32_t> module_of_;
  std::vector<AutogradPass> pass_of_;
  Links backward_;
};

/// The innermost Python frames around a slice on the host. Any may be `kNoSlice`.
struct CallingFrames {
  CallingFrames(const Trace& trace, SliceId slice);

  SliceId users = kNoSlice;    ///< The user's own code.
  SliceId library = kNoSlice;  ///< Further in, a package that is not the framework.

  /// The best one to name.
  SliceId nearest() const { return users != kNoSlice ? users : library; }
};

}  // namespace loopscope::inline analysis
