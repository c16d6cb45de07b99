#pragma once

#include <QSettings>
#include <QStringList>
#include <array>
#include <memory>

#include "theme/theme.h"

namespace loopscope::gui {

/// What is remembered between starts: the theme, the language, the layout and recent files.
class Preferences {
 public:
  enum class Storage : uint8_t { kUser, kNone };
  enum class Layout : uint8_t {
    kProgram,
    kTrace,
    kTable,
    kCode,
    kPipeline,
    kRecording,
    kStacks,
    kSnapshot
  };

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

  bool reruns_on_save() const { return !Get("waits_after_save").toBool(); }
  void SetRerunsOnSave(bool reruns) { Set("waits_after_save", !reruns); }

  QByteArray geometry() const { return Get("geometry").toByteArray(); }
  void SetGeometry(const QByteArray& geometry) { Set("geometry", geometry); }
  QByteArray docks(Layout layout) const { return Get(DocksKey(layout)).toByteArray(); }
  void SetDocks(Layout layout, const QByteArray& docks) { Set(DocksKey(layout), docks); }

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
  static const char* DocksKey(Layout layout) {
    return std::array{
        "program_docks",  "trace_docks",     "table_docks",  "code_docks",
        "pipeline_docks", "recording_docks", "stacks_docks", "snapshot_docks"}[static_cast<size_t>(
        layout)];
  }
  QVariant Get(const char* key) const { return settings_ ? settings_->value(key) : QVariant(); }
  void Set(const char* key, const QVariant& value) {
    if (settings_) settings_->setValue(key, value);
  }

  std::unique_ptr<QSettings> settings_;
};

}  // namespace loopscope::gui
