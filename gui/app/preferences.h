#pragma once

#include <QSettings>
#include <QStringList>
#include <memory>

#include "theme/theme.h"

namespace loopscope {

/// What is remembered between starts: the theme, the layout and recent files.
class Preferences {
 public:
  enum class Storage : uint8_t { kUser, kNone };

  explicit Preferences(Storage storage)
      : settings_(storage == Storage::kUser ? std::make_unique<QSettings>() : nullptr) {}

  theme::Mode theme() const { return static_cast<theme::Mode>(Get("theme").toInt()); }
  void SetTheme(theme::Mode mode) { Set("theme", static_cast<int>(mode)); }

  QByteArray geometry() const { return Get("geometry").toByteArray(); }
  QByteArray docks() const { return Get("docks").toByteArray(); }
  void SetLayout(const QByteArray& geometry, const QByteArray& docks) {
    Set("geometry", geometry);
    Set("docks", docks);
  }

  /// The latest first.
  QStringList recent_files() const { return Get("recent_files").toStringList(); }
  void AddRecentFile(const QString& path) {
    constexpr qsizetype kMostRecentFiles = 10;
    QStringList files = recent_files();
    files.removeAll(path);
    files.prepend(path);
    Set("recent_files", files.mid(0, kMostRecentFiles));
  }

 private:
  QVariant Get(const char* key) const { return settings_ ? settings_->value(key) : QVariant(); }
  void Set(const char* key, const QVariant& value) {
    if (settings_) settings_->setValue(key, value);
  }

  std::unique_ptr<QSettings> settings_;
};

}  // namespace loopscope
