#include "report/language.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>

#include "support/text.h"

namespace loopscope::report {
namespace {

std::atomic<const Language*> current_language = nullptr;

std::string_view FirstVariableSet(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  }
  return "";
}

}  // namespace

std::string_view Language::Translate(std::string_view source, std::string_view note,
                                     std::optional<int64_t> count) const {
  const std::string noted = note.empty() ? "" : std::string(source).append("|").append(note);
  const std::string_view key = note.empty() ? source : noted;
  const auto found = std::ranges::lower_bound(translations, key, {}, &Translation::key);
  if (found == translations.end() || found->key != key) return source;
  return count != 1 && !found->plural.empty() ? found->plural : found->singular;
}

const Language& English() { return *FindLanguage("en"); }

const Language* FindLanguage(std::string_view locale) {
  locale = locale.substr(0, locale.find_first_of(".@"));
  const auto without_country = [](std::string_view code) { return code.substr(0, code.find('_')); };
  for (const Language& language : Languages()) {
    if (locale == language.code || without_country(locale) == language.code ||
        locale == without_country(language.code))
      return &language;
  }
  return nullptr;
}

const Language& SystemLanguage() {
  for (const std::string& locale :
       SplitList(FirstVariableSet({"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}), ':')) {
    if (const Language* language = FindLanguage(locale)) return *language;
  }
  return English();
}

const Language& CurrentLanguage() {
  const Language* language = current_language;
  return language != nullptr ? *language : English();
}

void SetCurrentLanguage(const Language& language) { current_language = &language; }

}  // namespace loopscope::report
