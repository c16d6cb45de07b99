#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loopscope::inline support {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Three significant digits and a unit: "1.24 ms".
std::string FormatDuration(double nanos);

/// Three significant digits and a binary unit: "1.50 GiB".
std::string FormatBytes(double bytes);

/// Three significant digits and a decimal prefix before `unit`: "1.24 GFLOP/s".
std::string FormatQuantity(double value, std::string_view unit);

/// A fraction as a percentage: "12.3%". One that is tiny but not zero reads "<0.1%".
std::string FormatShare(double fraction);

/// The first line of `text`, cut with an ellipsis if it is longer than `limit` bytes.
std::string Abbreviate(std::string_view text, size_t limit);

/// Nothing unless the whole of `text` is the number. "8.0" is an integer: tools that hold every
/// number as a float write it so.
std::optional<int64_t> ParseInteger(std::string_view text);
std::optional<double> ParseNumber(std::string_view text);

/// "-1.5ms" or "20 us" as nanoseconds. Only zero needs no unit.
std::optional<int64_t> ParseDuration(std::string_view text);

/// `text` with its ASCII letters in lower case.
std::string Lowered(std::string_view text);

/// True for a byte that continues a UTF-8 character.
constexpr bool IsContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

}  // namespace loopscope::inline support
