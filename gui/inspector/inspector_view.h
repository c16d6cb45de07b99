#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope {

/// The selected slice, and the fields that reflection found in the selected frame. It knows no
/// kind of frame.
class InspectorView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit InspectorView(const Document& document);

 private:
  void ShowSelection();
  QTreeWidgetItem* AddSection(const QString& title);
  void AddSlice(SliceId slice);
  void AddFrame(size_t index);

  const Document& document_;
};

}  // namespace loopscope
