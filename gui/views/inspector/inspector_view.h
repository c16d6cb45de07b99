#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// The selected slice with its links and arguments, and the fields that reflection found in the
/// selected frame. It knows no kind of frame.
class InspectorView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit InspectorView(Document& document);

 private:
  void ShowSelection();
  void Follow(const QTreeWidgetItem* row);
  QTreeWidgetItem* AddSection(const QString& title);
  void AddRegion(const Region& region);
  void AddSlice(SliceId slice);
  void AskForOwner(SliceId slice);
  void AddLinks(SliceId slice);
  void AddLink(QTreeWidgetItem* parent, const QString& role, SliceId slice);
  void AddTimes(size_t tree_node);
  void AddFrame(size_t index);

  Document& document_;
  Task owner_search_{document_.queries()};
};

}  // namespace loopscope::gui
