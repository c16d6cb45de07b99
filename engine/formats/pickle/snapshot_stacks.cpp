#include "formats/pickle/snapshot_stacks.h"

#include "support/regex.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace loopscope::inline formats {

SnapshotStacks::Frame SnapshotStacks::FrameOf(std::string_view function, std::string_view file,
                                              int64_t line) {
  using enum Frame::Role;
  static const RE2 kPythonFile(R"(\.pyc?$|^<.*>$)");
  static const RE2 kLibraryFile(
      R"(-packages[/\\]torch(_npu)?[/\\]|(^|[/\\])torch(_npu)?[/\\])"
      R"((_|functional\.py|(nn|optim|autograd|amp|cuda|npu|distributed|fx|jit|utils)[/\\]))"
      R"(|[/\\][Ll]ib[/\\](python[\d.]+[/\\])?\w+\.py$|^<frozen)");
  static const RE2 kOptimizerFile(R"(torch[/\\]optim[/\\])");
  static const RE2 kAtenCall(R"(^at::_ops::(\w+)::call\b)");
  static const RE2 kAutogradNode(R"(^torch::autograd::(?:generated::)?(\w+)::apply\b)");
  if (RE2::PartialMatch(ForRe2(file), kPythonFile)) {
    const std::string_view base = file.substr(file.find_last_of("/\\") + 1);
    return {calls_->Intern(fmt::format("{} ({}:{})", function, base, line)),
            RE2::PartialMatch(ForRe2(file), kLibraryFile) ? kLibrary : kUser,
            function.ends_with("step") && RE2::PartialMatch(ForRe2(file), kOptimizerFile)};
  }
  std::string name;
  if (RE2::PartialMatch(ForRe2(function), kAtenCall, &name))
    return {calls_->Intern("aten::" + name), kOperator};
  if (RE2::PartialMatch(ForRe2(function), kAutogradNode, &name))
    return {calls_->Intern(name), kOperator};
  return {calls_->Intern(function), kPlumbing};
}

SnapshotStacks::Stack SnapshotStacks::StackOf(const std::vector<Frame>& frames) {
  if (frames.empty()) return {};
  const Frame::Role best = std::ranges::min(frames, {}, &Frame::role).role;
  Stack stack;
  names_.clear();
  for (const Frame& frame : frames | std::views::reverse) {
    if (frame.role != Frame::Role::kPlumbing || best == frame.role) names_.push_back(frame.name);
    // On autograd's thread there are only operators, and the outermost is the backward node.
    if (frame.role == best && (stack.owner == 0 || best != Frame::Role::kOperator))
      stack.owner = frame.name;
    stack.is_of_optimizer = stack.is_of_optimizer || frame.is_of_optimizer;
  }
  if (best == Frame::Role::kPlumbing) stack.owner = 0;
  stack.call = calls_->Add(names_);
  return stack;
}

}  // namespace loopscope::inline formats
