#pragma once

#include <QDir>
#include <QLocale>
#include <QStringList>
#include <filesystem>
#include <string_view>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace loopscope::gui {

inline QString ToQt(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

/// An input error in the window's language.
inline Error TranslatedError(const QString& message) {
  return {ErrorKind::kInput, message.toStdString()};
}

inline std::vector<std::filesystem::path> ToPaths(const QStringList& files) {
  std::vector<std::filesystem::path> paths;
  for (const QString& file : files) paths.emplace_back(file.toStdString());
  return paths;
}

/// From "onednn, llvm".
inline std::vector<std::string> BackendIds(const QString& list) {
  std::vector<std::string> ids;
  for (const QString& id : list.split(u',')) ids.push_back(id.trimmed().toStdString());
  return ids;
}

/// The name of a file or folder, and how many more there are: "rank0.json +7".
inline QString TitleOf(const QStringList& paths) {
  if (paths.empty()) return {};
  const QString name = QDir(QDir(paths[0]).absolutePath()).dirName();
  return paths.size() == 1 ? name : QStringLiteral("%1 +%2").arg(name).arg(paths.size() - 1);
}

template <class Number>
QString DurationText(Number nanos) {
  return ToQt(FormatDuration(static_cast<double>(nanos)));
}

/// A counter's value, in bytes if its name says that it counts them.
inline QString CounterText(std::string_view name, double value) {
  constexpr int kDigits = 10;
  return ToQt(name).contains(u"bytes", Qt::CaseInsensitive)
             ? ToQt(FormatBytes(value))
             : QLocale().toString(value, 'g', kDigits);
}

inline QString ShareText(double fraction) { return ToQt(FormatShare(fraction)); }

}  // namespace loopscope::gui
