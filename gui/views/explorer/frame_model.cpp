#include "views/explorer/frame_model.h"

#include <QApplication>
#include <QStyle>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/loop_text.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {

FrameModel::FrameModel(const Document& document) : document_(document) {
  // A new run changes only what cells say, and the tree view repaints for it.
  connect(&document, &Document::RecordChanged, this, [this](bool same_program) {
    if (!same_program) Rebuild();
  });
  Rebuild();
}

void FrameModel::Rebuild() {
  beginResetModel();
  const ProgramRecord& program = document_.record().program;
  const size_t count = program.frames.size();
  children_ = program.Children();
  parents_.assign(count, count);
  rows_.assign(count, 0);
  for (size_t parent = 0; parent <= count; ++parent) {
    for (int row = 0; const size_t child : children_[parent]) {
      parents_[child] = parent;
      rows_[child] = row++;
    }
  }
  blockers_.clear();
  holds_blocker_.assign(count, false);
  for (const Remark& blocker : program.blockers) {
    const size_t frame = program.IndexOf(blocker.frame).value_or(count);
    blockers_[frame] << ToQt(report::FromEnglish(blocker.message));
    for (size_t above = frame; above < count; above = parents_[above]) holds_blocker_[above] = true;
  }
  endResetModel();
}

QModelIndex FrameModel::IndexOf(FrameId frame) const {
  const std::optional<size_t> position = document_.record().program.IndexOf(frame);
  return position ? createIndex(rows_[*position], 0, *position) : QModelIndex();
}

const std::vector<size_t>& FrameModel::ChildrenOf(const QModelIndex& parent) const {
  return parent.isValid() ? children_[parent.internalId()] : children_.back();
}

QModelIndex FrameModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent) ? createIndex(row, column, ChildrenOf(parent)[row])
                                       : QModelIndex();
}

QModelIndex FrameModel::parent(const QModelIndex& child) const {
  const size_t parent = child.isValid() ? parents_[child.internalId()] : parents_.size();
  return parent == parents_.size() ? QModelIndex() : createIndex(rows_[parent], 0, parent);
}

int FrameModel::rowCount(const QModelIndex& parent) const {
  return parent.column() > 0 ? 0 : static_cast<int>(ChildrenOf(parent).size());
}

QVariant FrameModel::Text(size_t frame, int column) const {
  const FrameRecord& record = document_.record().program.frames[frame];
  if (column == kLabel) return ToQt(record.label);
  if (column == kLine) return QString::number(record.line);
  const report::LoopText text(times(), document_.loop_tree().OfFrame(frame));
  return column == kTime ? ToQt(text.Total()) : ToQt(text.Share());
}

QString FrameModel::Tooltip(size_t frame) const {
  QStringList lines{Text(frame, kLabel).toString()};
  if (const TreeNodeTime& time = document_.times().OfFrame(frame); time.calls > 0) {
    lines << tr("%1 a call, over %n call(s)", nullptr, static_cast<int>(time.calls))
                 .arg(DurationText(time.ns * document_.times().steps() /
                                   static_cast<double>(time.calls)));
  }
  if (const auto found = blockers_.find(frame); found != blockers_.end()) lines << found->second;
  return theme::PlainTooltip(lines.join(u'\n'));
}

QVariant FrameModel::data(const QModelIndex& index, int role) const {
  const size_t frame = index.internalId();
  if (!index.isValid() || frame >= document_.record().program.frames.size()) return {};
  const FrameRecord& record = document_.record().program.frames[frame];
  const bool is_label = index.column() == kLabel;
  switch (role) {
    case Qt::DisplayRole:
      return Text(frame, index.column());
    case Qt::ToolTipRole:
      return Tooltip(frame);
    case kFrameRole:
      return record.id;
    case Qt::TextAlignmentRole:
      return ((is_label ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
    case Qt::DecorationRole:
      if (is_label && blockers_.contains(frame))
        return QApplication::style()->standardIcon(QStyle::SP_MessageBoxWarning);
      return is_label && !record.function.empty() ? theme::NameIcon(record.function) : QVariant();
    case Qt::ForegroundRole:
      if (index.column() == kLine) return theme::MutedText();
      return is_label && holds_blocker_[frame] ? theme::ErrorText() : QVariant();
    case theme::kHeatRole:
      return index.column() == kShare && times().OfFrame(frame).ns > 0
                 ? times().Share(times().OfFrame(frame).ns)
                 : QVariant();
    default:
      return {};
  }
}

QVariant FrameModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::DisplayRole)
    return QStringList{tr("Frame"), tr("Line"), tr("Time"), tr("Share")}.value(section);
  if (role == Qt::TextAlignmentRole)
    return ((section == kLabel ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
  if (role == Qt::ToolTipRole && section >= kTime && is_recording())
    return tr("Processor time on all threads, with all that it calls");
  if (role == Qt::ToolTipRole && section == kTime)
    return tr("Median time in one step. A kernel has the time of all its calls.");
  if (role == Qt::ToolTipRole && section == kShare)
    return tr("Share of the wall time of a median step");
  return {};
}

}  // namespace loopscope::gui

#include "moc_frame_model.cpp"
