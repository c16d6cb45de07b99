#include "report/results/loop_text.h"

#include <fmt/format.h>
#include <cmath>

#include "report/value.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Message QuantityText(double value, std::string_view unit) {
  return std::isfinite(value) && value > 0 ? FormatQuantity(value, unit) : "";
}

Message Signed(const std::string& sign, const Message& figure) { return Join({sign, figure}, ""); }

}  // namespace

LoopText::LoopText(const Attribution& times, size_t tree_node)
    : times_(times), time_(times[tree_node]), loop_(times.LoopAt(tree_node)) {
  const size_t function = times.loop_tree()[tree_node].function;
  is_recorded_loop_ =
      times.is_of_foreign_code() && function != kNoTreeNode && function != tree_node;
  // The frame of a `for` stands for its outermost loop.
  if (loop_ == nullptr && tree_node + 1 < times.loop_tree().size() &&
      times.loop_tree()[tree_node + 1].loop == 0)
    loop_ = times.LoopAt(tree_node + 1);
}

bool LoopText::IsRemoved() const {
  return loop_ != nullptr && loop_->facts.fate == LoopFate::kRemoved && time_.samples == 0;
}

Message LoopText::Total() const {
  if (!time_.is_measured() || IsRemoved()) return {};
  return LacksSamples() ? Signed("<", TimeText(std::ceil(time_.high_ns))) : TimeText(time_.ns);
}

Message LoopText::Share() const {
  constexpr double kLeastShown = 0.001;
  if (!time_.is_measured()) return {};
  if (IsRemoved()) return Fate();
  return LacksSamples() ? Signed("<", ShareText(std::max(times_.Share(time_.high_ns), kLeastShown)))
                        : ShareText(times_.Share(time_.ns));
}

Message LoopText::Self() const { return time_.self_ns >= 1 ? TimeText(time_.self_ns) : Message(); }

Message LoopText::Margin() const {
  if (!time_.is_measured() || LacksSamples()) return {};
  if (time_.source == TreeNodeTime::Source::kTimed) return Tr("timed");
  return Tr("±%1").Arg(
      Fixed(100 * times_.Share(std::max(time_.high_ns - time_.ns, time_.ns - time_.low_ns)), 1));
}

Message LoopText::Trips() const {
  if (loop_ == nullptr) return {};
  const double trips = loop_->Trips();
  if (!std::isfinite(trips)) return is_recorded_loop_ ? Message() : Tr("varies");
  return Fixed(trips, trips == std::round(trips) ? 0 : 1);
}

Message LoopText::PerIteration() const {
  constexpr double kWholeNanosFrom = 100;
  const double nanos =
      loop_ != nullptr && HasRates() ? time_.thread_ns / loop_->facts.iterations : 0;
  if (!std::isfinite(nanos) || nanos <= 0) return {};
  return nanos < kWholeNanosFrom ? Tr("%1 ns").Arg(Fixed(nanos, nanos < 1 ? 3 : 1))
                                 : TimeText(nanos);
}

Message LoopText::Vectors() const {
  // Machine code alone does not say how large an element is.
  if (is_recorded_loop_ && time_.samples > 0)
    return time_.vector_bits > 0 ? Tr("%1 bit").Arg(time_.vector_bits) : Tr("scalar");
  if (loop_ == nullptr || IsRemoved()) return {};
  if (time_.vector_bits <= 0)
    return loop_->facts.fate == LoopFate::kMerged ? Message() : Tr("scalar");
  const int bits = std::max(loop_->facts.element_bits, 8);
  return Tr("%1 × %2 bit").Arg(time_.vector_bits / bits).Arg(bits);
}

Message LoopText::Flops() const {
  return QuantityText(loop_ != nullptr ? loop_->facts.flops : 0, "FLOP");
}

Message LoopText::Bytes() const {
  return QuantityText(loop_ != nullptr ? loop_->facts.bytes : 0, "B");
}

Message LoopText::Rate() const {
  return QuantityText(loop_ != nullptr && HasRates() ? 1e9 * loop_->facts.flops / time_.ns : 0,
                      "FLOP/s");
}

Message LoopText::Fate() const {
  switch (loop_ != nullptr ? loop_->facts.fate : LoopFate::kKept) {
    case LoopFate::kUnrolled:
      return Tr("unrolled");
    case LoopFate::kMerged:
      return Tr("merged");
    case LoopFate::kRemoved:
      return Tr("removed", "of a loop");
    default:
      return {};
  }
}

Message LoopText::Parallel() const {
  if (loop_ == nullptr || !loop_->parallel) return {};
  return Tr("%1 on %n thread(s), imbalance %2", loop_->parallel->workers)
      .Arg(TimeText(time_.thread_ns), ShareText(std::max(0.0, loop_->Imbalance())));
}

Message LoopText::Notes() const {
  Messages notes{Fate(), Parallel()};
  if (loop_ != nullptr && loop_->is_above_peak)
    notes.push_back(Tr("no rate: the count of operations would exceed the peak"));
  return Join(notes, "; ");
}

Message LoopText::Short(const std::optional<Change>& change) {
  constexpr double kFactorFrom = 3;
  if (!change || (change->before_ns == 0 && change->after_ns == 0)) return {};
  if (change->before_ns == 0 || change->after_ns == 0) {
    if (!change->ExceedsNoise()) return Tr("≈");
    return change->after_ns > 0 ? Signed("+", TimeText(change->after_ns))
                                : Signed("−", TimeText(change->before_ns));
  }
  const double ratio = change->after_ns / change->before_ns;
  Message text = fmt::format("{}{}%", ratio < 1 ? "−" : "+", Fixed(std::abs(100 * (ratio - 1)), 0));
  if (ratio > kFactorFrom) text = Tr("%1× slower").Arg(Fixed(ratio, 1));
  if (1 / ratio > kFactorFrom) text = Tr("%1× faster").Arg(Fixed(1 / ratio, 1));
  return change->ExceedsNoise() ? text : Tr("≈ %1").Arg(text);
}

Message LoopText::Long(const Change& change) {
  return (change.ExceedsNoise() ? Tr("from %1 to %2, beyond the noise of %3")
                                : Tr("from %1 to %2, within the noise of %3"))
      .Arg(TimeText(change.before_ns), TimeText(change.after_ns), TimeText(change.noise_ns));
}

}  // namespace loopscope::report
