#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope {

/// Blockers, the notes of a run, and what was wrong with a file. A row leads to its line.
class ProblemsView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit ProblemsView(Document& document);

 Q_SIGNALS:
  void CountChanged(int count);

 private:
  void ShowRecord();
  void Add(const QString& kind, const Remark& remark);

  Document& document_;
};

}  // namespace loopscope
