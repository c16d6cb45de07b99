#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/json_scanner.h"

// Nearly every value in a trace is ASCII without escapes, or a short number without a sign or an
// exponent. These functions pass over such a value without a loop over its bytes. They return null
// for any other, which is then left to the general scanner. The text must be padded.

namespace loopscope::inline formats {

/// From inside a string to its closing quote.
template <class Masks>
const char* PlainStringEnd(const char* at) {
  uint32_t stops = 0;
  while ((stops = Masks::StringStops(at)) == 0) at += kScanPadding;
  at += std::countr_zero(stops);
  return *at == '"' ? at : nullptr;
}

struct ShortNumber {
  static constexpr int kMaxDigits = 16;

  const char* end = nullptr;
  int digits = 0;  ///< Before the point.
  int decimals = 0;
};

template <class Masks>
ShortNumber ShortNumberAt(const char* at) {
  const uint32_t mask = Masks::Digits(at);
  ShortNumber number{.digits = std::countr_one(mask)};
  if (number.digits == 0 || number.digits > ShortNumber::kMaxDigits ||
      (*at == '0') + (number.digits > 1) == 2)
    return {};
  number.end = at + number.digits;
  if (*number.end == '.') {
    number.decimals = std::countr_one(mask >> (number.digits + 1));
    if (number.decimals == 0) return {};
    number.end += 1 + number.decimals;
    if (IsDigit(*number.end)) return {};
  }
  return (*number.end | ' ') == 'e' ? ShortNumber() : number;
}

/// The value of one to eight digits. Each step joins neighbouring groups of them within one word.
inline int64_t ValueOfFewDigits(const char* at, int count) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word = (word << (64 - 8 * count)) & 0x0F0F0F0F0F0F0F0F;
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  return static_cast<uint32_t>(word * 10'000 + (word >> 32));
}

/// The same for one to sixteen.
inline int64_t ValueOfDigits(const char* at, int count) {
  if (count <= 8) return ValueOfFewDigits(at, count);
  return ValueOfFewDigits(at, count - 8) * 100'000'000 + ValueOfFewDigits(at + count - 8, 8);
}

}  // namespace loopscope::inline formats
