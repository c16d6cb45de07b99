#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// The parts between the separators, without the spaces around each.
std::vector<std::string> SplitList(std::string_view text, char separator);

/// `text` with its ASCII letters in lower case.
std::string Lowered(std::string_view text);

/// `text` with an escape such as `\x1b` or `\u202e` for all that a terminal would act on: control
/// characters, marks that change the direction of writing, and bytes that are not UTF-8. The
/// characters in `kept` stay as they are.
std::string Printable(std::string_view text, std::string_view kept = "");
/// The same for JSON text, in which the escapes stand for the same values.
std::string PrintableJson(std::string_view json);

/// The columns that printable text takes in a terminal. A Chinese or Korean letter takes two.
size_t TerminalWidth(std::string_view text);

/// If `text` has more than `limit` characters, this keeps the first `head`, and as many of the last
/// as fit after an ellipsis.
std::string ElideMiddle(std::string_view text, size_t limit, size_t head);

/// True for a byte that continues a UTF-8 character.
constexpr bool IsContinuationByte(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

}  // namespace loopscope::inline support
