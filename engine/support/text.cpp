#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace loopscope {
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

}  // namespace

std::string FormatDuration(double nanos) {
  return WithUnit(nanos, 1000, std::array{"ns", "µs", "ms", "s"});
}

std::string FormatBytes(double bytes) {
  return WithUnit(bytes, 1024, std::array{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"});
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

}  // namespace loopscope
