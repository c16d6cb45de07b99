#include "report/value.h"

#include <cmath>

#include "report/table.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

std::string NumberText(Unit unit, double number) {
  constexpr double kMany = 100;
  switch (unit) {
    case Unit::kTime:
    case Unit::kTimeChange:
      return (number < 0 ? "−" : (number > 0 && unit == Unit::kTimeChange ? "+" : "")) +
             FormatDuration(std::abs(number));
    case Unit::kBytes:
      return FormatBytes(number);
    case Unit::kBytesPerSecond:
      return FormatQuantity(number, "B/s");
    case Unit::kShare:
      return FormatShare(number);
    default:
      return Fixed(number,
                   number >= kMany || number == std::round(number) ? 0 : (number < 1 ? 2 : 1));
  }
}

}  // namespace

Value::Value(Table table) : datum_(std::make_shared<const Table>(std::move(table))) {}

Value Value::Data(Json data) {
  Value value;
  value.datum_ = std::move(data);
  return value;
}

Value Value::Name(std::string_view name) {
  Value value(name);
  value.unit_ = Unit::kName;
  return value;
}

Value Value::Figure(Message text, std::optional<double> number) {
  Value value(std::move(text));
  value.unit_ = Unit::kFigure;
  value.number_ = number;
  return value;
}

Value Value::Time(double ns) { return {Unit::kTime, std::llround(ns), ns}; }

Value Value::YesOrNo(bool answer) { return answer ? Tr("yes") : Tr("no"); }

Value Value::ShownAs(const Value& shown) const {
  Value value = shown;
  if (std::holds_alternative<Message>(shown.datum_) || !shown.number_) value.shown_ = shown.text();
  value.datum_ = datum_;
  return value;
}

Value Value::WithTone(Tone tone) const {
  Value value = *this;
  value.tone_ = tone;
  return value;
}

Message Value::text() const {
  if (shown_) return *shown_;
  if (number_ && unit_ != Unit::kFigure) return NumberText(unit_, *number_);
  const auto* message = std::get_if<Message>(&datum_);
  if (message == nullptr) return {};
  return unit_ == Unit::kName ? ShortName(message->Text()) : *message;
}

}  // namespace loopscope::report
