#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "support/json.h"

namespace loopscope::inline formats {

/// Writes a slice's arguments as the text of a JSON object, without building the object. Readers of
/// binary formats do that for each of millions of events.
class ArgsText {
 public:
  void Clear() { text_.clear(); }
  bool empty() const { return text_.empty(); }

  template <std::integral Number>
  void Add(std::string_view key, Number number) {
    const fmt::format_int digits(number);
    AddJson(key, {digits.data(), digits.size()});
  }
  void AddText(std::string_view key, std::string_view text) {
    AddJson(key, "");
    AddQuoted(text);
  }
  void AddJson(std::string_view key, std::string_view json) {
    text_ += text_.empty() ? '{' : ',';
    AddQuoted(key);
    text_.append(1, ':').append(json);
  }

  /// There must be a member. Nothing can be added until `Clear`.
  std::string_view Close() { return text_ += '}'; }

 private:
  void AddQuoted(std::string_view text) {
    const bool is_plain = std::ranges::all_of(
        text, [](uint8_t c) { return c >= ' ' && c < 0x80 && c != '"' && c != '\\'; });
    is_plain ? text_.append(1, '"').append(text).append(1, '"') : text_.append(JsonText(text));
  }

  std::string text_;
};

}  // namespace loopscope::inline formats
