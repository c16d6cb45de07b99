#include "formats/chrome/timestamps.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace loopscope::inline formats {
namespace {

[[gnu::noinline]] std::optional<int64_t> AnyMicrosToNanos(std::string_view number) {
  constexpr int64_t kLargest = (int64_t{1} << 62) - 1;
  const bool negative = number.starts_with('-');
  if (negative) number.remove_prefix(1);
  int16_t exponent = 0;
  if (const size_t mark = number.find_first_of("eE"); mark != std::string_view::npos) {
    const std::string_view power =
        number.substr(mark + (number.substr(mark + 1).starts_with('+') ? 2 : 1));
    if (std::from_chars(power.data(), power.data() + power.size(), exponent).ec != std::errc())
      return std::nullopt;
    number = number.substr(0, mark);
  }
  const size_t point = std::min(number.find('.'), number.size());
  const std::string digits = fmt::format("{}{}", number.substr(0, point),
                                         number.substr(std::min(point + 1, number.size())));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;

  const auto digit = [&](int64_t index) {
    return index >= 0 && index < std::ssize(digits) ? digits[index] - '0' : 0;
  };
  const int64_t whole_digits = static_cast<int64_t>(point) + exponent + 3;
  int64_t nanos = 0;
  for (int64_t i = 0; i < whole_digits; ++i) {
    if (nanos >= kLargest / 10) return std::nullopt;
    nanos = nanos * 10 + digit(i);
  }
  if (digit(whole_digits) >= 5) ++nanos;
  return negative ? -nanos : nanos;
}

}  // namespace

// Nearly every time in a trace is up to sixteen digits and up to three decimals.
std::optional<int64_t> MicrosToNanos(std::string_view number) {
  constexpr size_t kMaxDigits = 16;
  int64_t micros = 0;
  size_t at = 0;
  const auto digit = [&] { return static_cast<uint8_t>(number[at] - '0'); };
  for (; at < std::min(number.size(), kMaxDigits) && digit() <= 9; ++at)
    micros = micros * 10 + digit();
  if (at == 0 || micros >= kMaxMicros) return AnyMicrosToNanos(number);
  int64_t nanos = micros * 1000;
  if (at < number.size() && number[at] == '.') {
    ++at;
    for (int64_t unit = 100; unit > 0 && at < number.size() && digit() <= 9; unit /= 10, ++at)
      nanos += unit * digit();
  }
  return at == number.size() ? nanos : AnyMicrosToNanos(number);
}

std::string NanosToMicros(int64_t nanos) {
  return fmt::format("{}{}.{:03}", nanos < 0 ? "-" : "", std::abs(nanos / 1000),
                     std::abs(nanos % 1000));
}

}  // namespace loopscope::inline formats
