#include "document/loop_text.h"

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

QString QuantityText(double value, std::string_view unit) {
  return std::isfinite(value) && value > 0 ? ToQt(FormatQuantity(value, unit)) : QString();
}

}  // namespace

LoopText::LoopText(const Attribution& times, size_t tree_node)
    : times_(times), time_(times[tree_node]), loop_(times.LoopAt(tree_node)) {
  // The frame of a `for` stands for its outermost loop.
  if (loop_ == nullptr && tree_node + 1 < times.loop_tree().size() && times.loop_tree()[tree_node + 1].loop == 0)
    loop_ = times.LoopAt(tree_node + 1);
}

bool LoopText::IsRemoved() const {
  return loop_ != nullptr && loop_->facts.fate == LoopFate::kRemoved && time_.samples == 0;
}

QString LoopText::Total() const {
  if (!time_.is_measured() || IsRemoved()) return {};
  return LacksSamples() ? u'<' + DurationText(std::ceil(time_.high_ns)) : DurationText(time_.ns);
}

QString LoopText::Share() const {
  constexpr double kLeastShown = 0.001;
  if (!time_.is_measured()) return {};
  if (IsRemoved()) return Fate();
  return LacksSamples() ? u'<' + ShareText(std::max(times_.Share(time_.high_ns), kLeastShown))
                        : ShareText(times_.Share(time_.ns));
}

QString LoopText::Self() const {
  return time_.self_ns >= 1 ? DurationText(time_.self_ns) : QString();
}

QString LoopText::Margin() const {
  if (!time_.is_measured() || LacksSamples()) return {};
  if (time_.source == TreeNodeTime::Source::kTimed) return tr("timed");
  return tr("±%1").arg(
      100 * times_.Share(std::max(time_.high_ns - time_.ns, time_.ns - time_.low_ns)), 0, 'f', 1);
}

QString LoopText::Trips() const {
  if (loop_ == nullptr) return {};
  const double trips = loop_->Trips();
  if (!std::isfinite(trips)) return tr("varies");
  return QString::number(trips, 'f', trips == std::round(trips) ? 0 : 1);
}

QString LoopText::PerIteration() const {
  constexpr double kWholeNanosFrom = 100;
  const double nanos =
      loop_ != nullptr && HasRates() ? time_.thread_ns / loop_->facts.iterations : 0;
  if (!std::isfinite(nanos) || nanos <= 0) return {};
  return nanos < kWholeNanosFrom ? tr("%1 ns").arg(nanos, 0, 'f', nanos < 1 ? 3 : 1)
                                 : DurationText(nanos);
}

QString LoopText::Vectors() const {
  if (loop_ == nullptr || IsRemoved()) return {};
  if (time_.vector_bits <= 0)
    return loop_->facts.fate == LoopFate::kMerged ? QString() : tr("scalar");
  const int bits = std::max(loop_->facts.element_bits, 8);
  return tr("%1 × %2 bit").arg(time_.vector_bits / bits).arg(bits);
}

QString LoopText::Flops() const {
  return QuantityText(loop_ != nullptr ? loop_->facts.flops : 0, "FLOP");
}

QString LoopText::Bytes() const {
  return QuantityText(loop_ != nullptr ? loop_->facts.bytes : 0, "B");
}

QString LoopText::Rate() const {
  return QuantityText(loop_ != nullptr && HasRates() ? 1e9 * loop_->facts.flops / time_.ns : 0,
                      "FLOP/s");
}

QString LoopText::Fate() const {
  switch (loop_ != nullptr ? loop_->facts.fate : LoopFate::kKept) {
    case LoopFate::kUnrolled:
      return tr("unrolled");
    case LoopFate::kMerged:
      return tr("merged");
    case LoopFate::kRemoved:
      return tr("removed");
    default:
      return {};
  }
}

QString LoopText::Parallel() const {
  if (loop_ == nullptr || !loop_->parallel) return {};
  return tr("%1 on %n thread(s), imbalance %2", nullptr, loop_->parallel->workers)
      .arg(DurationText(time_.thread_ns), ShareText(std::max(0.0, loop_->Imbalance())));
}

QString LoopText::Notes() const {
  QStringList notes{Fate(), Parallel()};
  if (loop_ != nullptr && loop_->is_above_peak)
    notes << tr("no rate: the count of operations would exceed the peak");
  notes.removeAll(QString());
  return notes.join(QStringLiteral("; "));
}

QString LoopText::Short(const std::optional<Change>& change) {
  constexpr double kFactorFrom = 3;
  if (!change || (change->before_ns == 0 && change->after_ns == 0)) return {};
  if (change->before_ns == 0 || change->after_ns == 0) {
    if (!change->ExceedsNoise()) return tr("≈");
    return change->after_ns > 0 ? u'+' + DurationText(change->after_ns)
                                : u'−' + DurationText(change->before_ns);
  }
  const double ratio = change->after_ns / change->before_ns;
  QString text = QString::asprintf("%+.0f%%", 100 * (ratio - 1)).replace(u'-', u'−');
  if (ratio > kFactorFrom) text = tr("%1× slower").arg(ratio, 0, 'f', 1);
  if (1 / ratio > kFactorFrom) text = tr("%1× faster").arg(1 / ratio, 0, 'f', 1);
  return change->ExceedsNoise() ? text : tr("≈ %1").arg(text);
}

QString LoopText::Long(const Change& change) {
  return (change.ExceedsNoise() ? tr("from %1 to %2, beyond the noise of %3")
                                : tr("from %1 to %2, within the noise of %3"))
      .arg(DurationText(change.before_ns), DurationText(change.after_ns),
           DurationText(change.noise_ns));
}

}  // namespace loopscope::gui
