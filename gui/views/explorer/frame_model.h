#pragma once

#include <QAbstractItemModel>
#include <QIcon>
#include <unordered_map>
#include <vector>

#include "document/document.h"

namespace loopscope::gui {

/// The document's frame tree, with each frame's time in a median step.
class FrameModel : public QAbstractItemModel {
  Q_OBJECT

 public:
  enum Column : uint8_t { kLabel, kLine, kTime, kShare, kColumnCount };
  static constexpr int kFrameRole = Qt::UserRole;

  explicit FrameModel(const Document& document);

  QModelIndex IndexOf(FrameId frame) const;

  QModelIndex index(int row, int column, const QModelIndex& parent) const override;
  QModelIndex parent(const QModelIndex& child) const override;
  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& /*parent*/) const override { return kColumnCount; }
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  bool is_recording() const { return document_.times().recording() != nullptr; }
  /// Those of a recording follow the selected range and operator.
  const Attribution& times() const {
    return is_recording() ? document_.selection().loop_times() : document_.times();
  }
  void Rebuild();
  const std::vector<size_t>& ChildrenOf(const QModelIndex& parent) const;
  QVariant Text(size_t frame, int column) const;
  QString Tooltip(size_t frame) const;

  const Document& document_;
  // The structure is a copy, so that it stays whole while the document changes its record.
  // An index's internal id is a position in the record's frames.
  std::vector<std::vector<size_t>> children_{1};
  std::vector<size_t> parents_;
  std::vector<int> rows_;
  std::unordered_map<size_t, QStringList> blockers_;
  std::vector<bool> holds_blocker_;
};

}  // namespace loopscope::gui
