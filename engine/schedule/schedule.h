#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "schedule/draft.h"

namespace loopscope::schedule {

/// A kernel and the steps that have been applied to it. A step is text, such as "split i 4". It is
/// proved to keep the kernel's results, apart from its caveats. Copying a schedule is cheap.
class Schedule {
 public:
  explicit Schedule(const PrimFunc& kernel) : original_(kernel), draft_(kernel) {}

  /// A step that is malformed or illegal is an input error that says why, and changes nothing.
  void Apply(std::string_view step);
  /// The same, but it only says whether the step was applied.
  bool Try(std::string_view step);

  const PrimFunc& original() const { return original_; }
  const Draft& draft() const { return draft_; }
  /// Each with single spaces between its words.
  const std::vector<std::string>& steps() const { return steps_; }
  bool Has(Caveat caveat) const { return caveats_.contains(caveat); }
  /// A sentence for each caveat, which names the steps that brought it.
  std::vector<std::string> Notes() const;

  /// The kernel as the steps have made it, with tails where a split does not divide. A tail
  /// shares variables with its main part, so this is for printing, and not for the passes.
  PrimFunc Finish() const;

 private:
  PrimFunc original_;
  Draft draft_;
  std::vector<std::string> steps_;
  std::map<Caveat, std::vector<std::string>> caveats_;
};

/// The words of a step.
std::vector<std::string> Words(std::string_view step);

}  // namespace loopscope::schedule
