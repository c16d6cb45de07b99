#pragma once

#include <QSettings>
#include <QStringList>
#include <memory>
#include <string>

#include "theme/theme.h"

namespace loopscope::gui {

/// What is remembered between starts: the theme, the language, the layout and recent files.
class Preferences {
 public:
  enum class Storage : uint8_t { kUser, kNone };

  explicit Preferences(Storage storage)
      : settings_(storage == Storage::kUser ? std::make_unique<QSettings>() : nullptr) {}

  bool is_stored() const { return settings_ != nullptr; }

  theme::Mode theme() const { return static_cast<theme::Mode>(Get("theme").toInt()); }
  void SetTheme(theme::Mode mode) { Set("theme", static_cast<int>(mode)); }

  /// Empty for the system's.
  QString language() const { return Get("language").toString(); }
  void SetLanguage(const QString& code) { Set("language", code); }

  bool wheel_zooms() const { return Get("wheel_zooms").toBool(); }
  void SetWheelZooms(bool zooms) { Set("wheel_zooms", zooms); }

  bool shows_python() const { return Get("shows_python").toBool(); }
  void SetShowsPython(bool shows) { Set("shows_python", shows); }

  bool reruns_on_save() const { return !Get("waits_after_save").toBool(); }
  void SetRerunsOnSave(bool reruns) { Set("waits_after_save", !reruns); }

  QByteArray geometry() const { return Get("geometry").toByteArray(); }
  void SetGeometry(const QByteArray& geometry) { Set("geometry", geometry); }
  /// What `LayoutChanges` has saved for the layout with this name.
  QVariantMap layout_changes(const std::string& name) const {
    return Get("layouts/" + name).toMap();
  }
  void SetLayoutChanges(const std::string& name, const QVariantMap& changes) {
    Set("layouts/" + name, changes);
  }

  /// The latest first.
  QStringList recent_files() const { return Get("recent_files").toStringList(); }
  void AddRecentFile(const QString& path) {
    constexpr qsizetype kMaxRecentFiles = 10;
    QStringList files = recent_files();
    files.removeAll(path);
    files.prepend(path);
    Set("recent_files", files.mid(0, kMaxRecentFiles));
  }

 private:
  QVariant Get(const std::string& key) const {
    return settings_ ? settings_->value(key) : unstored_.value(key);
  }
  void Set(const std::string& key, const QVariant& value) {
    if (settings_) {
      settings_->setValue(key, value);
    } else {
      unstored_[key] = value;
    }
  }

  std::unique_ptr<QSettings> settings_;
  QMap<std::string, QVariant> unstored_;  // Without storage, changes last until the process ends.
};

}  // namespace loopscope::gui
