#include "views/loops/loop_model.h"

#include "document/qt_text.h"
#include "report/results/diagnosis.h"
#include "report/results/loop_text.h"
#include "report/results/recording_loops.h"
#include "theme/item_views.h"
#include "theme/theme.h"

namespace loopscope::gui {

LoopModel::LoopModel(const Document& document) : document_(document) {
  const auto rebuild = [this] { sort(sorted_by_, order_); };
  connect(&document, &Document::RecordChanged, this, rebuild);
  connect(&document.comparison(), &ComparisonModel::Changed, this, rebuild);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, rebuild);
}

std::vector<LoopModel::Row> LoopModel::NestedRows() const {
  const Attribution& times = document_.selection().loop_times();
  const LoopTree& loop_tree = document_.loop_tree();
  std::vector<size_t> kernels;
  if (const std::optional<RunInfo>& run = document_.record().run) {
    for (const KernelRecord& kernel : run->kernels)
      kernels.push_back(loop_tree.IndexOf(kernel.frame));
  }
  std::erase_if(kernels, [&](size_t tree_node) {
    return tree_node == kNoTreeNode || !times[tree_node].is_measured();
  });
  std::ranges::stable_sort(kernels, std::greater(),
                           [&](size_t tree_node) { return times[tree_node].ns; });
  if (times.recording() != nullptr) kernels = HotFunctions(times);
  std::vector<Row> rows;
  for (const size_t kernel : kernels) {
    rows.push_back({kernel, 0});
    std::vector<size_t> around{kernel};
    for (size_t tree_node = kernel + 1; tree_node < loop_tree[kernel].end; ++tree_node) {
      if (!times.HasRow(tree_node)) continue;
      while (!loop_tree.Holds(around.back(), tree_node)) around.pop_back();
      rows.push_back({tree_node, static_cast<int>(around.size())});
      around.push_back(tree_node);
    }
  }
  return rows;
}

void LoopModel::sort(int column, Qt::SortOrder order) {
  beginResetModel();
  sorted_by_ = column;
  order_ = order;
  rows_ = NestedRows();
  if (column != kLoop) {
    std::erase_if(rows_, [](const Row& row) { return row.depth == 0; });
    std::ranges::stable_sort(rows_, {}, [&](const Row& row) {
      const double number = Number(row, column);
      return std::pair(
          !std::isfinite(number),
          std::isfinite(number) ? (order == Qt::AscendingOrder ? number : -number) : 0);
    });
  }
  endResetModel();
}

QModelIndex LoopModel::IndexOf(size_t tree_node) const {
  const LoopTree& loop_tree = document_.loop_tree();
  if (tree_node == kNoTreeNode) return {};
  if (const size_t callee =
          loop_tree.IndexOf(document_.record().program.frames[loop_tree[tree_node].frame].callee);
      callee != kNoTreeNode)
    tree_node = callee;
  if (tree_node + 1 < loop_tree.size() && loop_tree[tree_node + 1].loop == 0) ++tree_node;
  for (; tree_node != kNoTreeNode; tree_node = loop_tree[tree_node].parent) {
    const auto row = std::ranges::find(rows_, tree_node, &Row::tree_node);
    if (row != rows_.end()) return index(static_cast<int>(row - rows_.begin()), 0);
  }
  return {};
}

QString LoopModel::Name(const Row& row) const {
  const ProgramRecord& program = document_.record().program;
  const LoopTreeNode& tree_node = document_.loop_tree()[row.tree_node];
  QString kernel =
      tree_node.function != kNoTreeNode
          ? ToQt(program.frames[document_.loop_tree()[tree_node.function].frame].function)
          : QString();
  if (row.depth == 0) return kernel;
  const QString label = ToQt(LabelOf(program, tree_node));
  return sorted_by_ == kLoop ? QString(3 * row.depth + 4, u' ') + label
                             : tr("%1: %2").arg(kernel, label);
}

QString LoopModel::Text(const Row& row, int column) const {
  const report::LoopText text(document_.selection().loop_times(), row.tree_node);
  switch (column) {
    case kLoop:
      return Name(row);
    case kLine:
      return Number(row, kLine) > 0 ? QString::number(static_cast<int>(Number(row, kLine)))
                                    : QString();
    case kTotal:
      return ToQt(text.Total());
    case kSelf:
      return ToQt(text.Self());
    case kShare:
      return ToQt(text.Share());
    case kMargin:
      return ToQt(text.Margin());
    case kChange:
      return ToQt(report::LoopText::Short(document_.comparison().ChangeAt(row.tree_node)));
    case kTrips:
      return ToQt(text.Trips());
    case kIteration:
      return ToQt(text.PerIteration());
    case kCycles:
      return ToQt(report::LoopDiagnosis(document_.record(), document_.selection().loop_times(),
                                        row.tree_node)
                      .Cycles());
    case kVectors:
      return ToQt(text.Vectors());
    case kRate:
      return ToQt(text.Rate());
    default:
      return QStringLiteral("  ") + Notes(row);
  }
}

QString LoopModel::Notes(const Row& row) const {
  const Record& record = document_.record();
  const Attribution& times = document_.selection().loop_times();
  const KernelRecord* kernel = KernelAt(record, document_.loop_tree(), row.tree_node);
  if (kernel != nullptr && !kernel->implementation.empty())
    return tr("opaque: %1").arg(ToQt(kernel->implementation));
  const std::optional<OpenedRecording> opened = AsRecording(record);
  return ToQt(report::Join({report::AdviceKindsOn(record, document_.loop_tree()[row.tree_node].id),
                            opened ? report::RecordedNodeNotes(*opened, times, row.tree_node)
                                   : report::LoopText(times, row.tree_node).Notes()},
                           "; "));
}

double LoopModel::Number(const Row& row, int column) const {
  const TreeNodeTime& time = document_.selection().loop_times()[row.tree_node];
  const LoopTime* found = document_.selection().loop_times().LoopAt(row.tree_node);
  const LoopTime loop = found != nullptr ? *found : LoopTime();
  const std::optional<Change> change = document_.comparison().ChangeAt(row.tree_node);
  switch (column) {
    case kLine:
      return document_.record().program.frames[document_.loop_tree()[row.tree_node].frame].line;
    case kSelf:
      return time.self_ns;
    case kMargin:
      return time.high_ns - time.low_ns;
    case kChange:
      return change ? change->after_ns - change->before_ns : NAN;
    case kTrips:
      return loop.Trips();
    case kIteration:
    case kCycles:
      return time.thread_ns / loop.facts.iterations;
    case kVectors:
      return time.vector_bits;
    case kRate:
      return loop.facts.flops / time.ns;
    case kNotes:
      return static_cast<double>(loop.facts.fate) + loop.Imbalance();
    default:
      return time.ns;
  }
}

QVariant LoopModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid() || TreeNodeAt(index) >= document_.loop_tree().size()) return {};
  const Row& row = rows_[index.row()];
  const std::optional<Change> change =
      index.column() == kChange ? document_.comparison().ChangeAt(row.tree_node) : std::nullopt;
  switch (role) {
    case Qt::DisplayRole:
      return Text(row, index.column());
    case Qt::ToolTipRole: {
      const QString text =
          change ? ToQt(report::LoopText::Long(*change)) : Text(row, index.column()).trimmed();
      return text.isEmpty() ? QVariant() : theme::PlainTooltip(text);
    }
    case Qt::TextAlignmentRole:
      return headerData(index.column(), Qt::Horizontal, role);
    case Qt::DecorationRole:
      return index.column() == kLoop && row.depth == 0 ? theme::NameIcon(Name(row).toStdString())
                                                       : QVariant();
    case Qt::ForegroundRole:
      if ((index.column() == kLoop || index.column() == kNotes) &&
          !report::AdviceKindsOn(document_.record(), document_.loop_tree()[row.tree_node].id)
               .empty())
        return theme::MarkColour();
      if (change && change->ExceedsNoise())
        return change->after_ns < change->before_ns ? theme::GoodText() : theme::ErrorText();
      return change || index.column() == kLine || index.column() == kMargin ? theme::MutedText()
                                                                            : QVariant();
    case theme::kHeatRole: {
      const double ns = document_.selection().loop_times()[row.tree_node].ns;
      return index.column() == kShare && ns > 0 ? document_.selection().loop_times().Share(ns)
                                                : QVariant();
    }
    default:
      return {};
  }
}

QVariant LoopModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::TextAlignmentRole)
    return ((section == kLoop || section == kNotes ? Qt::AlignLeft : Qt::AlignRight) |
            Qt::AlignVCenter)
        .toInt();
  if (role == Qt::DisplayRole) {
    return QStringList{tr("Loop"),
                       tr("Line"),
                       tr("Total"),
                       tr("Self"),
                       tr("Share"),
                       tr("95%"),
                       tr("Change"),
                       tr("Trips"),
                       tr("Iteration"),
                       tr("Cycles"),
                       tr("Vectors"),
                       tr("Est. rate"),
                       QStringLiteral("  ") + tr("Notes")}
        .value(section);
  }
  if (role != Qt::ToolTipRole) return {};
  if (document_.times().recording() != nullptr) {
    if (section == kTotal) return tr("Processor time on all threads, with all that it calls");
    if (section == kShare)
      return tr("Of all the samples, or of those of the range or the operator");
  }
  return QStringList{
      tr("Click to nest the loops as in the text"),
      tr("In the source"),
      tr("Wall time in a median step, or in the selected range"),
      tr("The total, less the loops inside"),
      tr("Of the wall time of a step, or of what was measured in the range"),
      tr("The confidence interval of the share, in points"),
      tr("Against the baseline; ≈ is within the noise"),
      tr("Iterations each time that the loop starts"),
      tr("One thread's time for one iteration"),
      tr("Of one iteration of a hot loop: as measured, and LLVM MCA's lower bound"),
      tr("The width at which most of its time ran"),
      tr("Operations as written, over the total time"),
      tr("Its advice, what the compiler made of it, and its time summed over threads")}
      .value(section);
}

}  // namespace loopscope::gui

#include "moc_loop_model.cpp"
