#pragma once

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// The selection: a slice, many slices, a table's row, a range, or a loop with its times. What a
/// user wants to know comes first. Below it, and folded, are a slice's arguments and the fields
/// that reflection found in a frame.
class InspectorView : public theme::Hinted<QTreeWidget> {
  Q_OBJECT

 public:
  explicit InspectorView(Document& document);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void ShowSelection();
  void Follow(const QTreeWidgetItem* row);
  QTreeWidgetItem* AddSection(const QString& title);
  /// It is folded, unless the user has unfolded the last one of its title.
  QTreeWidgetItem* AddRawSection(const QString& title);
  void AddTableRow(std::span<const RowCell> cells);
  void AddCalls(std::span<const SliceId> slices, bool with_example);
  void AddRawFields(SliceId slice);
  void AddRegion(const Region& region);
  void AddSlice(SliceId slice);
  void AskForOwner(SliceId slice, QTreeWidgetItem* section, int place);
  void AddLinks(SliceId slice);
  void AddLink(QTreeWidgetItem* parent, const QString& role, SliceId slice);
  void AddTimes(size_t tree_node);
  void AddFrame(size_t index);

  Document& document_;
  QSet<QString> unfolded_;
  Task owner_search_{document_.queries()};
};

}  // namespace loopscope::gui
