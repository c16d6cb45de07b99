#include "analysis/host_path.h"

namespace loopscope::inline analysis {
namespace {

// A framework's Python frames say less than the user's function that calls them.
bool NamesHostTime(const Analysis& analysis, SliceId slice) {
  const SliceKind kind = analysis.Kind(slice);
  return IsHostWork(kind) && analysis.IsInStep(slice) && !analysis.trace().MarksStep(slice) &&
         (kind != SliceKind::kPython || analysis.trace().PurposeOf(slice) != Purpose::kFramework);
}

// Takes a part that has no operator in it.
void DivideOutsideOperators(const Analysis& analysis, const PathPart& part,
                            std::vector<PathPart>& pieces) {
  if (part.span.length() <= 0) return;
  const Trace& trace = analysis.trace();
  std::vector<SliceId> slices;
  for (const Lane& lane : trace.tracks[part.track].lanes) {
    for (const SliceId slice : lane.Overlapping(trace, part.span.begin, part.span.end)) {
      if (NamesHostTime(analysis, slice)) slices.push_back(slice);
    }
  }
  std::ranges::sort(slices);
  std::vector<SliceId> open;
  int64_t now = part.span.begin;
  const auto give = [&](SliceId owner, int64_t until) {
    until = std::min(until, part.span.end);
    if (until > now)
      pieces.push_back({PathKind::kHost, {std::exchange(now, until), until}, part.track, owner});
  };
  const auto advance = [&](int64_t time) {
    for (; !open.empty() && trace.End(open.back()) <= time; open.pop_back())
      give(open.back(), trace.End(open.back()));
    give(open.empty() ? kNoSlice : open.back(), time);
  };
  for (const SliceId slice : slices) {
    advance(trace.slices.start[slice]);
    if (open.empty() || analysis.Kind(open.back()) != SliceKind::kRuntime) open.push_back(slice);
  }
  advance(part.span.end);
}

}  // namespace

std::vector<PathPart> DivideHostPart(const Analysis& analysis, const PathPart& part) {
  std::vector<PathPart> operators = OperatorsIn(analysis, part);
  std::ranges::sort(operators, {}, [](const PathPart& one) { return one.span.begin; });
  std::vector<PathPart> pieces;
  int64_t now = part.span.begin;
  for (PathPart& one : operators) {
    if (one.span.end <= now) continue;
    DivideOutsideOperators(analysis, {part.kind, {now, one.span.begin}, part.track}, pieces);
    one.span.begin = std::max(one.span.begin, std::exchange(now, one.span.end));
    pieces.push_back(one);
  }
  DivideOutsideOperators(analysis, {part.kind, {now, part.span.end}, part.track}, pieces);
  return pieces;
}

}  // namespace loopscope::inline analysis
