#pragma once

#include <QString>
#include <array>

namespace loopscope::gui {

struct Language {
  const char* code;  ///< As in the name of its file in translations/.
  const char* name;  ///< In itself, so that one who cannot read the current language finds it.
};

inline constexpr auto kLanguages =
    std::to_array<Language>({{"en", "English"}, {"zh_CN", "简体中文"}, {"ko", "한국어"}});

/// Sets the language of all text that is made from now on. An empty `code` means the system's, and
/// one without a translation gives English.
void InstallLanguage(const QString& code);

}  // namespace loopscope::gui
