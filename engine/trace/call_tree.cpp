#include "trace/call_tree.h"

#include <algorithm>

#include "support/error.h"

namespace loopscope::inline trace {

CallId CallTree::Callee(CallId caller, StringId name) {
  const auto [known, is_new] =
      known_.try_emplace(static_cast<uint64_t>(caller) << 32 | name, size());
  if (!is_new) return known->second;
  if (calls_.size() == kMaxCalls)
    throw InputError("the stacks have more than {} different calls, which is the limit", kMaxCalls);
  calls_.push_back({name, caller});
  return known->second;
}

CallId CallTree::Add(std::span<const StringId> stack) {
  size_t shared = 0;
  while (shared < std::min(stack.size(), latest_.size()) &&
         NameIdOf(latest_[shared]) == stack[shared])
    ++shared;
  latest_.resize(shared);
  CallId call = latest_.empty() ? kRoot : latest_.back();
  for (const StringId name : stack.subspan(shared)) {
    call = Callee(call, name);
    latest_.push_back(call);
  }
  return call;
}

std::vector<std::string> CallTree::PathOf(CallId call) const {
  std::vector<std::string> path;
  for (; call != kRoot; call = CallerOf(call)) path.push_back(NameOf(call));
  std::ranges::reverse(path);
  return path;
}

}  // namespace loopscope::inline trace
