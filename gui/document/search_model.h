#pragma once

#include <QObject>
#include <memory>
#include <vector>

#include "document/snapshot.h"

namespace loopscope::gui {

/// The text that is searched for in the trace, and the slices that match it.
class SearchModel : public QObject {
  Q_OBJECT

 public:
  SearchModel(const Snapshot& shown, TaskGroup& queries) : shown_(shown), task_(queries) {}

  const QString& text() const { return text_; }
  /// In order of time. They are those of the last text until the search ends.
  const std::shared_ptr<const std::vector<SliceId>>& matches() const { return matches_; }
  void Search(const QString& text);

  /// The document calls this just before its record is replaced.
  void ForgetRecord(bool keeps_text);

 Q_SIGNALS:
  void Changed();

 private:
  const Snapshot& shown_;
  QString text_;
  std::shared_ptr<const std::vector<SliceId>> matches_ = std::make_shared<std::vector<SliceId>>();
  Task task_;
};

}  // namespace loopscope::gui
