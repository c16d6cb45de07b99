#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "document/document.h"
#include "theme/item_views.h"

namespace loopscope::gui {

/// A table whose rows are part of the one selection, under a line that sums it up.
class NodeTable : public QWidget {
  Q_OBJECT

 protected:
  /// A cell with a number in this role is sorted by it.
  static constexpr int kSortRole = theme::kHeatRole + 1;

  NodeTable(Document& document, const char* name, const QString& title, const QString& hint);

  /// Adds the rows of the document's record, after `Start`. It is called only while they can be
  /// seen.
  virtual void Fill() = 0;
  void Start(const report::Table& table, const report::Message& totals);
  /// The row is selected with any of `frames`. It selects the first, or else the slice.
  QTreeWidgetItem* Add(const QStringList& cells, const std::vector<FrameId>& frames,
                       SliceId slice = kNoSlice);
  void SetNumber(QTreeWidgetItem* row, int column, double number) const;

  void showEvent(QShowEvent* event) override;
  void changeEvent(QEvent* event) override;

  const Document& document() const { return document_; }

 private:
  void Refill();
  void ShowSelection();

  Document& document_;
  QLabel* totals_ = new QLabel;
  theme::Hinted<QTreeWidget>* table_ = new theme::Hinted<QTreeWidget>;
  std::unordered_map<FrameId, QTreeWidgetItem*> rows_;
  bool is_stale_ = true;
  bool is_following_ = false;
};

}  // namespace loopscope::gui
