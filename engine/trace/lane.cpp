#include "trace/lane.h"

#include <array>
#include <bit>

#include "trace/trace.h"

namespace loopscope::inline trace {
namespace {

// A lane this short is drawn slice by slice.
constexpr size_t kFewSpans = 256;
// Each level has at most this share of the one below, which bounds their memory.
constexpr size_t kLevelThinning = 3;

Lane::Span SpanOf(const Trace& trace, SliceId slice) {
  return {trace.slices.start[slice], trace.End(slice), slice, trace.slices.name[slice]};
}

// The narrowest buckets that thin `count` spans enough. Neighbours fall into different buckets
// as long as the shift is below the highest bit in which their starts differ.
template <class StartAt>
int ThinningShift(size_t count, const StartAt& start_at) {
  std::array<size_t, 65> joined_at{};
  for (size_t i = 1; i < count; ++i)
    ++joined_at[std::bit_width(static_cast<uint64_t>(start_at(i - 1) ^ start_at(i)))];
  int shift = 0;
  for (size_t left = count - joined_at[0]; left > count / kLevelThinning;)
    left -= joined_at[++shift];
  return std::min(shift, 63);
}

template <class SpanAt>
std::vector<Lane::Span> LongestInBuckets(size_t count, int shift, const SpanAt& span_at) {
  std::vector<Lane::Span> kept;
  kept.reserve(count / kLevelThinning + 1);
  for (size_t i = 0; i < count; ++i) {
    const Lane::Span span = span_at(i);
    if (kept.empty() || kept.back().start >> shift != span.start >> shift) {
      kept.push_back(span);
    } else if (span.end - span.start > kept.back().end - kept.back().start) {
      kept.back() = span;
    }
  }
  return kept;
}

}  // namespace

Lane::Lane(const Trace& trace, std::vector<SliceId> slices) : slices_(std::move(slices)) {
  const auto add_level = [this](size_t count, const auto& span_at) {
    const int shift = ThinningShift(count, [&](size_t i) { return span_at(i).start; });
    Level level{shift, LongestInBuckets(count, shift, span_at)};
    levels_.push_back(std::move(level));
  };
  if (slices_.size() <= kFewSpans) return;
  add_level(slices_.size(), [&](size_t i) { return SpanOf(trace, slices_[i]); });
  while (levels_.back().spans.size() > kFewSpans)
    add_level(levels_.back().spans.size(), [this](size_t i) { return levels_.back().spans[i]; });
}

std::span<const SliceId> Lane::Overlapping(const Trace& trace, int64_t begin, int64_t end) const {
  const auto first = std::ranges::partition_point(
      slices_, [&](SliceId slice) { return trace.End(slice) < begin; });
  return {first, std::partition_point(first, slices_.end(), [&](SliceId slice) {
            return trace.slices.start[slice] <= end;
          })};
}

std::span<const Lane::Span> Lane::Visible(const Trace& trace, int64_t begin, int64_t end,
                                          int64_t resolution, std::vector<Span>& scratch) const {
  const auto too_coarse = std::ranges::partition_point(
      levels_, [resolution](const Level& level) { return resolution >> level.shift > 0; });
  if (too_coarse == levels_.begin()) {
    scratch.clear();
    for (const SliceId slice : Overlapping(trace, begin, end))
      scratch.push_back(SpanOf(trace, slice));
    return scratch;
  }
  const std::vector<Span>& spans = std::prev(too_coarse)->spans;
  const auto first =
      std::ranges::partition_point(spans, [begin](const Span& span) { return span.end < begin; });
  return {first, std::partition_point(first, spans.end(),
                                      [end](const Span& span) { return span.start <= end; })};
}

}  // namespace loopscope::inline trace
