#include "analysis/busy_time.h"

namespace loopscope::inline analysis {

TimeSplit& TimeSplit::operator+=(const TimeSplit& other) {
  compute_ns += other.compute_ns;
  copy_ns += other.copy_ns;
  communication_ns += other.communication_ns;
  idle_ns += other.idle_ns;
  hidden_communication_ns += other.hidden_communication_ns;
  return *this;
}

TimeSplit TimeSplit::operator/(int64_t count) const {
  count = std::max<int64_t>(count, 1);
  TimeSplit mean{compute_ns / count, copy_ns / count, communication_ns / count, 0,
                 hidden_communication_ns / count};
  mean.idle_ns = total_ns() / count - mean.busy_ns();
  return mean;
}

void Coverage::Add(TimeSpan span) {
  if (pieces_.empty()) return pieces_.push_back({span});
  // Growing in long strides spares most of the copying, and pages that stay untouched cost nothing.
  if (pieces_.size() == pieces_.capacity()) pieces_.reserve(8 * pieces_.size());
  Piece& last = pieces_.back();
  if (span.begin > last.span.end)
    return pieces_.push_back({span, last.earlier_ns + last.span.length()});
  last.span.end = std::max(last.span.end, span.end);
}

int64_t Coverage::Before(int64_t time) const {
  const auto after = std::ranges::partition_point(
      pieces_, [time](const Piece& piece) { return piece.span.begin < time; });
  if (after == pieces_.begin()) return 0;
  const Piece& last = *std::prev(after);
  return last.earlier_ns + (std::min(time, last.span.end) - last.span.begin);
}

std::vector<TimeSpan> Coverage::Spans(TimeSpan window) const {
  std::vector<TimeSpan> spans;
  for (auto piece = std::ranges::partition_point(
           pieces_, [&](const Piece& one) { return one.span.end <= window.begin; });
       piece != pieces_.end() && piece->span.begin < window.end; ++piece)
    spans.push_back(piece->span.Within(window));
  return spans;
}

size_t BusyTime::PrecedenceOf(SliceKind kind) const {
  const size_t on_gpu = kind == SliceKind::kCompute ? 0 : (kind == SliceKind::kCopy ? 2 : 1);
  return is_host_ ? (on_gpu + 1) % up_to_.size() : on_gpu;
}

void BusyTime::Add(SliceKind kind, TimeSpan span) {
  for (size_t i = PrecedenceOf(kind); i < up_to_.size(); ++i) up_to_[i].Add(span);
  if (kind == SliceKind::kCommunication) communication_.Add(span);
}

TimeSplit BusyTime::Split(TimeSpan window) const {
  const std::array<int64_t, 4> sums{0, up_to_[0].Within(window), up_to_[1].Within(window),
                                    up_to_[2].Within(window)};
  const auto own = [&](SliceKind kind) {
    return sums[PrecedenceOf(kind) + 1] - sums[PrecedenceOf(kind)];
  };
  const int64_t exposed = own(SliceKind::kCommunication);
  return {own(SliceKind::kCompute), own(SliceKind::kCopy), exposed, window.length() - sums.back(),
          communication_.Within(window) - exposed};
}

}  // namespace loopscope::inline analysis
