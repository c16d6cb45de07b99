#pragma once

#include "document/document.h"
#include "report/message.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// Blockers, the advice and the notes of a run, and what was wrong with a file. A row leads to its
/// line, or to a slice that has the problem.
class ProblemsView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit ProblemsView(Document& document);

 Q_SIGNALS:
  /// `is_urgent` says that the user should read them before anything else.
  /// Advice is listed, but not counted.
  void CountChanged(int count, bool is_urgent);

 private:
  void ShowRecord();
  void AddRun(const RunInfo& run);
  QTreeWidgetItem* Add(const QString& kind, const Remark& remark);
  QTreeWidgetItem* Add(const QString& kind, const report::Message& text, int line = 0);

  Document& document_;
};

}  // namespace loopscope::gui
