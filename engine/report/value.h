#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "report/message.h"
#include "report/names.h"
#include "support/json.h"

namespace loopscope::report {

struct Table;

/// How a value is written for a person. All but the first two are aligned to the right.
enum class Unit : uint8_t {
  kText,
  kName,    ///< Of an operator or a kernel, which is shortened.
  kFigure,  ///< A number that has its own wording, such as "<0.1%" or "±1.2".
  kCount,
  kTime,
  kTimeChange,  ///< It always has a sign.
  kBytes,
  kBytesPerSecond,
  kShare,  ///< A fraction. The window draws it as a bar too.
};

/// One cell of a result: the datum that a program gets, and how a person is shown it.
class Value {
 public:
  enum class Tone : uint8_t { kPlain, kWorse, kBetter };
  /// Nothing at all, which unlike null has no key in JSON; plain data; text; or a table.
  using Datum = std::variant<std::monostate, Json, Message, std::shared_ptr<const Table>>;

  Value() = default;
  // NOLINTBEGIN(*-explicit-*): rows are written as lists of plain values.
  Value(Message text) : datum_(std::move(text)) {}
  Value(std::string text) : Value(Message(std::move(text))) {}
  Value(std::string_view text) : Value(std::string(text)) {}
  Value(const char* text) : Value(std::string(text)) {}
  Value(std::nullptr_t) : datum_(Json()) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : Value(Unit::kCount, Json(number), static_cast<double>(number)) {
    if constexpr (std::is_same_v<Number, bool>) *this = ShownAs(YesOrNo(number));
  }
  /// A value that is not known is null.
  template <class Known>
  Value(const std::optional<Known>& known) : Value(known ? Value(*known) : Value(nullptr)) {}
  Value(Table table);
  // NOLINTEND(*-explicit-*)

  /// Data that people are not shown, such as a list of names.
  static Value Data(Json data);
  /// An empty text is null.
  static Value TextOrNull(Message text) { return text.empty() ? Value(nullptr) : std::move(text); }
  static Value Name(std::string_view name);
  /// `number` is what a column of them is sorted by.
  static Value Figure(Message text, std::optional<double> number = {});
  static Value Time(int64_t ns) { return {Unit::kTime, ns, static_cast<double>(ns)}; }
  /// An average, whose datum is rounded to nanoseconds.
  static Value Time(double ns);
  static Value TimeChange(double ns) { return {Unit::kTimeChange, ns, ns}; }
  static Value Bytes(int64_t bytes) { return {Unit::kBytes, bytes, static_cast<double>(bytes)}; }
  static Value Rate(double bytes_per_second) {
    return {Unit::kBytesPerSecond, bytes_per_second, bytes_per_second};
  }
  static Value Fraction(double fraction) { return {Unit::kShare, fraction, fraction}; }
  template <class Number>
  static Value Share(Number part, Number whole) {
    return Fraction(whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0);
  }

  /// The same datum, which people see as they would see `shown`. For example, a program gets a time
  /// on the trace's clock, and a person the time since the trace's start.
  Value ShownAs(const Value& shown) const;
  Value WithTone(Tone tone) const;

  const Datum& datum() const { return datum_; }
  Unit unit() const { return unit_; }
  bool is_numeric() const { return unit_ > Unit::kName; }
  const std::optional<double>& number() const { return number_; }
  Tone tone() const { return tone_; }
  /// It is empty for null and for a table.
  Message text() const;

 private:
  Value(Unit unit, Json datum, double number)
      : datum_(std::move(datum)), unit_(unit), number_(number) {}
  static Value YesOrNo(bool answer);

  Datum datum_;
  Unit unit_ = Unit::kText;
  Tone tone_ = Tone::kPlain;
  std::optional<double> number_;
  std::optional<Message> shown_;  // In place of the text that the datum or the number would give.
};

// The text of a value, as an argument of a message.
template <class Number>
Message TimeText(Number ns) {
  return Value::Time(static_cast<double>(ns)).text();
}
inline Message BytesText(int64_t bytes) { return Value::Bytes(bytes).text(); }
inline Message ShareText(double fraction) { return Value::Fraction(fraction).text(); }
/// An average may have a fraction.
inline Message CountText(double count) { return Value(count).text(); }

}  // namespace loopscope::report
