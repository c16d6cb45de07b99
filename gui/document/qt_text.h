#pragma once

#include <QDir>
#include <QLocale>
#include <QStringList>
#include <string_view>
#include <vector>

#include "report/message.h"
#include "session/open.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::gui {

inline QString ToQt(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

/// In the window's language.
inline QString ToQt(const std::same_as<report::Message> auto& message) {
  return ToQt(message.Text());
}

/// An input error in the window's language.
inline Error TranslatedError(const QString& message) {
  return {ErrorKind::kInput, message.toStdString()};
}

inline session::Paths ToPaths(const QStringList& files) {
  session::Paths paths;
  for (const QString& file : files) paths.push_back(file.toStdString());
  return paths;
}

/// The name of a file or folder, and how many more there are: "rank0.json +7".
inline QString TitleOf(const session::Paths& paths) {
  if (paths.empty()) return {};
  const QString name = QDir(QDir(ToQt(paths[0])).absolutePath()).dirName();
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
