#pragma once

#include <simde/x86/sse2.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// Walks valid JSON without building anything. Each function returns where it stopped, or null if
// the text is not strictly valid. There are no bounds: the text must be followed by
// `kScanPadding` zero bytes, which are never valid.

namespace loopscope::inline support {

inline constexpr size_t kScanPadding = 32;
inline constexpr int kMaxJsonDepth = 100;

constexpr bool IsJsonSpace(char c) {
  return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

inline const char* SkipSpace(const char* at) {
  while (IsJsonSpace(*at)) ++at;
  return at;
}

/// The length of the UTF-8 character at `at`, which is not ASCII, or 0 if it is malformed.
size_t Utf8Length(const char* at);
/// The length of the escape at `at`, or 0 if it is malformed. Half a surrogate pair is.
size_t EscapeLength(const char* at);
/// The text that the inside of a string stands for. Half a surrogate pair becomes U+FFFD.
std::string Unescape(std::string_view inside);

/// From inside a string to its closing quote, sixteen bytes at a time.
inline const char* ScanString(const char* at, bool& has_escapes) {
  for (;;) {
    const simde__m128i bytes = simde_mm_loadu_si128(reinterpret_cast<const simde__m128i*>(at));
    // Compared as signed, bytes beyond ASCII are below a space, like control characters.
    const simde__m128i special =
        simde_mm_or_si128(simde_mm_cmplt_epi8(bytes, simde_mm_set1_epi8(' ')),
                          simde_mm_or_si128(simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('"')),
                                            simde_mm_cmpeq_epi8(bytes, simde_mm_set1_epi8('\\'))));
    const auto mask = static_cast<uint32_t>(simde_mm_movemask_epi8(special));
    if (mask == 0) {
      at += sizeof bytes;
      continue;
    }
    at += std::countr_zero(mask);
    if (*at == '"') [[likely]]
      return at;
    has_escapes = has_escapes || *at == '\\';
    const size_t length = *at == '\\' ? EscapeLength(at) : Utf8Length(at);
    if (length == 0) return nullptr;
    at += length;
  }
}

/// From the first byte of a value to the byte after it.
const char* ScanValue(const char* at, int depth = 0);

/// From an opening brace to after the closing one. `scan_member(key, at)` must pass over the value
/// at `at`, as `ScanValue` does. The key is as the file spells it.
template <class ScanMember>
const char* ScanObject(const char* at, const ScanMember& scan_member) {
  at = SkipSpace(at + 1);
  if (*at == '}') return at + 1;
  for (;;) {
    bool has_escapes = false;
    const char* key_end = *at == '"' ? ScanString(at + 1, has_escapes) : nullptr;
    if (key_end == nullptr) return nullptr;
    const char* colon = SkipSpace(key_end + 1);
    if (*colon != ':') return nullptr;
    at = scan_member(std::string_view(at + 1, key_end), SkipSpace(colon + 1));
    if (at == nullptr) return nullptr;
    at = SkipSpace(at);
    if (*at != ',') return *at == '}' ? at + 1 : nullptr;
    at = SkipSpace(at + 1);
  }
}

/// What a string says, and any other value as it is written.
inline std::string PlainText(std::string_view value) {
  return value.starts_with('"') ? Unescape(value.substr(1, value.size() - 2)) : std::string(value);
}

/// Calls `visit(key, value)` with the text of each member of an object that has been scanned.
template <class Visit>
void ForEachMember(std::string_view object, const Visit& visit) {
  if (!object.starts_with('{')) return;
  ScanObject(object.data(), [&](std::string_view key, const char* at) {
    const char* end = ScanValue(at);
    visit(key, std::string_view(at, end));
    return end;
  });
}

/// The same for each element of an array.
template <class Visit>
void ForEachElement(std::string_view array, const Visit& visit) {
  if (!array.starts_with('[')) return;
  for (const char* at = SkipSpace(array.data() + 1); *at != ']';) {
    const char* end = ScanValue(at);
    visit(std::string_view(at, end));
    at = SkipSpace(end);
    if (*at == ',') at = SkipSpace(at + 1);
  }
}

/// The `PlainText` of one member, or "" if there is none.
inline std::string MemberText(std::string_view object, std::string_view wanted) {
  std::string text;
  ForEachMember(object, [&](std::string_view key, std::string_view value) {
    if (key == wanted) text = PlainText(value);
  });
  return text;
}

/// A copy of `text` that can be scanned.
inline std::string Padded(std::string_view text) {
  return std::string(text).append(kScanPadding, '\0');
}

}  // namespace loopscope::inline support
