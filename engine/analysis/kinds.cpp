#include "analysis/kinds.h"

#include <re2/re2.h>

#include "analysis/ownership/graph_captures.h"
#include "support/error.h"

namespace loopscope::inline analysis {

std::vector<bool> MatchingStrings(const Trace& trace, const std::vector<std::string>& patterns) {
  std::vector<bool> matches(trace.strings.size());
  for (const std::string& text : patterns) {
    const RE2 pattern(text, RE2::Quiet);
    if (!pattern.ok())
      throw InputError("'{}' is not a regular expression: {}", text, pattern.error());
    for (StringId id = 0; id < matches.size(); ++id)
      matches[id] = matches[id] || RE2::PartialMatch(trace.strings[id], pattern);
  }
  return matches;
}

std::vector<SliceKind> FindKinds(const Trace& trace,
                                 const std::vector<std::string>& communication) {
  using enum SliceKind;
  using namespace slice_flag;
  const std::vector<bool> communicates = MatchingStrings(trace, communication);
  std::vector<SliceKind> kinds = trace.slices.kind;
  for (const SliceId slice : trace.ids()) {
    SliceKind& kind = kinds[slice];
    if (kind > kCommunication || trace.Has(slice, kAsync | kInstant | kNoStart | kStray | kSuspect))
      kind = kNoWork;
    if (!communication.empty() && kind == kCompute && communicates[trace.slices.name[slice]])
      kind = kCommunication;
  }
  const std::vector<bool> only_captures = FindCaptureSources(trace);
  if (std::ranges::count(only_captures, true) == 0) return kinds;
  for (const SliceId slice : trace.ids()) {
    if (only_captures[trace.processes[trace.ProcessOf(slice)].source]) kinds[slice] = kNoWork;
  }
  return kinds;
}

}  // namespace loopscope::inline analysis
