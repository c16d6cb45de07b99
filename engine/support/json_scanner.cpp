#include "support/json_scanner.h"

#include <charconv>
#include <cstring>
#include <optional>

#include "support/text.h"

namespace loopscope::inline support {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";
constexpr std::string_view kEscapedBytes = "\"\\/\b\f\n\r\t";
constexpr size_t kUnitEscapeLength = 6;

// The UTF-16 unit that `at` spells as \uXXXX.
std::optional<uint32_t> EscapedUnit(const char* at) {
  uint32_t unit = 0;
  if (at[0] != '\\' || at[1] != 'u' ||
      std::from_chars(at + 2, at + kUnitEscapeLength, unit, 16).ptr != at + kUnitEscapeLength)
    return std::nullopt;
  return unit;
}

constexpr bool IsHighSurrogate(uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool IsLowSurrogate(uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

void AppendUtf8(uint32_t code, std::string& text) {
  const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  const uint32_t lead = continuations == 0 ? 0 : 0xFF80 >> continuations;
  text.push_back(static_cast<char>(lead | code >> (6 * continuations)));
  for (int i = continuations - 1; i >= 0; --i)
    text.push_back(static_cast<char>(0x80 | (code >> (6 * i) & 0x3F)));
}

const char* ScanDigits(const char* at) {
  const simde__m128i bytes = simde_mm_loadu_si128(reinterpret_cast<const simde__m128i*>(at));
  const simde__m128i digits =
      simde_mm_and_si128(simde_mm_cmpgt_epi8(bytes, simde_mm_set1_epi8('0' - 1)),
                         simde_mm_cmplt_epi8(bytes, simde_mm_set1_epi8('9' + 1)));
  const int count = std::countr_one(static_cast<uint32_t>(simde_mm_movemask_epi8(digits)));
  if (count == 0) return nullptr;
  for (at += count; IsDigit(*at);) ++at;
  return at;
}

const char* ScanNumber(const char* at) {
  if (*at == '-') ++at;
  at = *at == '0' ? at + 1 : ScanDigits(at);
  if (at != nullptr && *at == '.') at = ScanDigits(at + 1);
  if (at != nullptr && (*at == 'e' || *at == 'E'))
    at = ScanDigits(at + (at[1] == '+' || at[1] == '-' ? 2 : 1));
  return at;
}

const char* ScanWord(const char* at, std::string_view word) {
  return std::memcmp(at, word.data(), word.size()) == 0 ? at + word.size() : nullptr;
}

const char* ScanArray(const char* at, int depth) {
  at = SkipSpace(at + 1);
  if (*at == ']') return at + 1;
  for (;;) {
    // Lists are mostly of sizes or indices, which are too short to gain from a vector.
    const char* digit = at;
    while (IsDigit(*digit)) ++digit;
    at = digit > at && *digit == ',' && *at != '0' ? digit : ScanValue(at, depth);
    if (at == nullptr) return nullptr;
    at = SkipSpace(at);
    if (*at != ',') return *at == ']' ? at + 1 : nullptr;
    at = SkipSpace(at + 1);
  }
}

[[gnu::noinline]] const char* ScanContainer(const char* at, int depth) {
  if (depth > kMaxJsonDepth) return nullptr;
  if (*at == '[') return ScanArray(at, depth);
  return ScanObject(
      at, [depth](std::string_view /*key*/, const char* value) { return ScanValue(value, depth); });
}

}  // namespace

size_t Utf8Length(const char* at) {
  const auto lead = static_cast<uint8_t>(at[0]);
  const auto second = static_cast<uint8_t>(at[1]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const bool out_of_range = (lead == 0xE0 && second < 0xA0) || (lead == 0xED && second > 0x9F) ||
                            (lead == 0xF0 && second < 0x90) || (lead == 0xF4 && second > 0x8F);
  const auto length = static_cast<size_t>(std::countl_one(lead));
  return !out_of_range && std::all_of(at + 1, at + length, IsContinuationByte) ? length : 0;
}

size_t EscapeLength(const char* at) {
  if (kEscapeLetters.find(at[1]) != std::string_view::npos) return 2;
  const std::optional<uint32_t> unit = EscapedUnit(at);
  if (!unit || IsLowSurrogate(*unit)) return 0;
  if (!IsHighSurrogate(*unit)) return kUnitEscapeLength;
  return IsLowSurrogate(EscapedUnit(at + kUnitEscapeLength).value_or(0)) ? 2 * kUnitEscapeLength
                                                                         : 0;
}

[[gnu::noinline]] std::string Unescape(std::string_view inside) {
  std::string text;
  for (size_t slash = 0; (slash = inside.find('\\')) != std::string_view::npos;) {
    text += inside.substr(0, slash);
    const char* at = inside.data() + slash;
    const size_t length = EscapeLength(at);
    const uint32_t unit = EscapedUnit(at).value_or(0);
    if (length == 2) {
      text += kEscapedBytes[kEscapeLetters.find(at[1])];
    } else if (length > kUnitEscapeLength) {
      const uint32_t low = EscapedUnit(at + kUnitEscapeLength).value_or(0);
      AppendUtf8(0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)), text);
    } else {
      AppendUtf8(length == 0 ? 0xFFFD : unit, text);
    }
    inside.remove_prefix(
        std::min(slash + (length == 0 ? kUnitEscapeLength : length), inside.size()));
  }
  return text += inside;
}

const char* ScanValue(const char* at, int depth) {
  if (*at == '"') {
    bool has_escapes = false;
    at = ScanString(at + 1, has_escapes);
    return at == nullptr ? nullptr : at + 1;
  }
  if (*at <= '9') return ScanNumber(at);
  if (*at == '[' || *at == '{') return ScanContainer(at, depth + 1);
  return ScanWord(at, *at == 't' ? "true" : (*at == 'f' ? "false" : "null"));
}

}  // namespace loopscope::inline support
