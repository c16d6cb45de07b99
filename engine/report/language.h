#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// The translations of the engine's messages. They come from the same translations/*.ts files as the
// window's, and the build turns them into tables, so a command needs no Qt and no file to use them.

namespace loopscope::report {

struct Translation {
  /// The English text. Where that has several meanings, "|" and the note that tells them apart
  /// follow.
  std::string_view key;
  std::string_view singular;
  std::string_view plural;  ///< Empty if the language has one form for every count.
};

struct Language {
  std::string_view code;                      ///< Such as "zh_CN".
  std::span<const Translation> translations;  ///< In order of key.

  /// The text for `source`, in the form that suits `count`. It is `source` if there is none.
  std::string_view Translate(std::string_view source, std::string_view note,
                             std::optional<int64_t> count) const;
};

std::span<const Language> Languages();
const Language& English();

/// The language for a locale such as "ko_KR.UTF-8", or null if there is no translation.
const Language* FindLanguage(std::string_view locale);
/// The one that `LANGUAGE`, `LC_ALL`, `LC_MESSAGES` or `LANG` asks for, or else English.
const Language& SystemLanguage();

/// The language of all text for people. It is English until it is set.
const Language& CurrentLanguage();
void SetCurrentLanguage(const Language& language);

}  // namespace loopscope::report
