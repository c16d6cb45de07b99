#include "support/text.h"

#include <fmt/format.h>

#include <utf8proc.h>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>
#include <vector>

namespace loopscope::inline support {
namespace {

std::string WithUnit(double value, double step, std::span<const char* const> units) {
  size_t unit = 0;
  while (std::abs(value) >= 999.5 && unit + 1 < units.size()) {
    value /= step;
    ++unit;
  }
  int decimals = 0;
  if (unit > 0 && std::abs(value) < 99.95) decimals = std::abs(value) < 9.995 ? 2 : 1;
  return fmt::format("{:.{}f} {}", value, decimals, units[unit]);
}

template <class Number>
std::optional<Number> ParseWhole(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<int64_t> ParseInteger(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  return ParseWhole<int64_t>(text);
}

std::optional<double> ParseNumber(std::string_view text) { return ParseWhole<double>(text); }

std::optional<int64_t> ParseDuration(std::string_view text) {
  constexpr long double kLongest = 1e18L;
  constexpr auto kUnits =
      std::to_array<std::pair<std::string_view, int64_t>>({{"ns", 1},
                                                           {"us", 1000},
                                                           {"µs", 1000},
                                                           {"μs", 1000},
                                                           {"ms", 1'000'000},
                                                           {"s", 1'000'000'000}});
  if (text == "0") return 0;
  if (text.starts_with('+')) text.remove_prefix(1);
  for (const auto& [unit, nanos] : kUnits) {
    if (!text.ends_with(unit)) continue;
    text.remove_suffix(unit.size());
    if (text.ends_with(' ')) text.remove_suffix(1);
    // Its 64 bits of mantissa hold any time exactly.
    const std::optional<long double> number = ParseWhole<long double>(text);
    if (number && std::abs(*number * nanos) <= kLongest) return std::llround(*number * nanos);
    break;
  }
  return std::nullopt;
}

std::vector<std::string> SplitList(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    std::string_view part = text.substr(begin, end - begin);
    while (part.starts_with(' ')) part.remove_prefix(1);
    while (part.ends_with(' ')) part.remove_suffix(1);
    parts.emplace_back(part);
    begin = end + 1;
  }
  return parts;
}

std::string Lowered(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lowered;
}

std::string FormatDuration(double nanos) {
  return WithUnit(nanos, 1000, std::array{"ns", "µs", "ms", "s"});
}

std::string FormatBytes(double bytes) {
  return WithUnit(bytes, 1024, std::array{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
}

std::string FormatQuantity(double value, std::string_view unit) {
  return WithUnit(value, 1000, std::array{"", "k", "M", "G", "T", "P", "E"}).append(unit);
}

std::string FormatShare(double fraction) {
  if (fraction > 0 && fraction < 0.0005) return "<0.1%";
  return fmt::format("{:.1f}%", fraction * 100);
}

std::string Abbreviate(std::string_view text, size_t limit) {
  size_t end = std::min({text.find('\n'), text.size(), limit});
  if (end == text.size()) return std::string(text);
  while (end > 0 && IsContinuationByte(text[end])) --end;
  return std::string(text.substr(0, end)) + "…";
}

namespace {

struct Character {
  std::string_view bytes;
  int32_t code = -1;  // Negative for a byte that is not UTF-8.

  bool IsActedOn() const {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
  }
};

template <class Visit>
void ForEachCharacter(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    int32_t code = -1;
    const utf8proc_ssize_t size =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &code);
    const Character character{text.substr(0, std::max<utf8proc_ssize_t>(size, 1)), code};
    visit(character);
    text.remove_prefix(character.bytes.size());
  }
}

}  // namespace

std::string Printable(std::string_view text, std::string_view kept) {
  std::string printable;
  ForEachCharacter(text, [&](const Character& one) {
    if (!one.IsActedOn() || kept.find(one.bytes) != kept.npos) {
      printable += one.bytes;
    } else if (one.bytes.size() == 1) {
      printable += fmt::format("\\x{:02x}", static_cast<uint8_t>(one.bytes[0]));
    } else {
      printable += fmt::format("\\u{:04x}", one.code);
    }
  });
  return printable;
}

std::string PrintableJson(std::string_view json) {
  std::string printable;
  ForEachCharacter(json, [&](const Character& one) {
    // What is below a space is either escaped already, or white space between values.
    if (one.code >= ' ' && one.IsActedOn()) {
      printable += fmt::format("\\u{:04x}", one.code);
    } else {
      printable += one.bytes;
    }
  });
  return printable;
}

size_t TerminalWidth(std::string_view text) {
  size_t width = 0;
  ForEachCharacter(text, [&](const Character& one) {
    width += one.code < 0x80 ? 1 : utf8proc_charwidth(one.code);
  });
  return width;
}

std::string ElideMiddle(std::string_view text, size_t limit, size_t head) {
  if (text.size() <= limit) return std::string(text);
  std::vector<const char*> starts;
  ForEachCharacter(text, [&](const Character& one) { starts.push_back(one.bytes.data()); });
  if (starts.size() <= limit) return std::string(text);
  const char* tail = starts[starts.size() - (limit - head - 1)];
  return std::string(text.data(), starts[head]) + "…" +
         std::string(tail, text.data() + text.size());
}

}  // namespace loopscope::inline support
