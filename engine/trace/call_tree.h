#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "trace/string_table.h"

namespace loopscope::inline trace {

/// A node of a `CallTree`, which stands for the whole stack down to it.
using CallId = int32_t;

/// Stacks of named functions, which share their outer calls. A call comes after its caller.
class CallTree {
 public:
  /// The empty stack.
  static constexpr CallId kRoot = 0;
  static constexpr size_t kMaxCalls = 50'000'000;

  StringId Intern(std::string_view name) { return names_.Intern(name); }
  /// The call is made on first request.
  CallId Callee(CallId caller, StringId name);
  CallId Callee(CallId caller, std::string_view name) { return Callee(caller, Intern(name)); }
  /// The same for a whole stack, with its outermost function first.
  CallId Add(std::span<const StringId> stack);

  CallId size() const { return static_cast<CallId>(calls_.size()); }
  const StringTable& names() const { return names_; }
  CallId CallerOf(CallId call) const { return calls_[call].caller; }
  StringId NameIdOf(CallId call) const { return calls_[call].name; }
  const std::string& NameOf(CallId call) const { return names_[calls_[call].name]; }
  /// The names of a stack, outermost first.
  std::vector<std::string> PathOf(CallId call) const;

 private:
  struct Call {
    StringId name = 0;
    CallId caller = kRoot;
  };

  StringTable names_;
  std::vector<Call> calls_{{names_.Intern("")}};
  std::unordered_map<uint64_t, CallId> known_;
  std::vector<CallId> latest_;  // Neighbouring samples mostly differ only in their innermost calls.
};

}  // namespace loopscope::inline trace
