#include "views/nodes/backend_view.h"

#include "charts/table_items.h"
#include "document/qt_text.h"
#include "report/results/nodes.h"
#include "theme/theme.h"

namespace loopscope::gui {

BackendView::BackendView(Document& document)
    : NodeTable(
          document, "backends", tr("Backends"),
          tr("Compare Backends (F6) times each kernel as generated code, on oneDNN and on ruy.")) {}

void BackendView::Fill() {
  constexpr int kFirstBackend = 2;
  const BackendTable table(document().record());
  const report::Table times = report::BackendTimes(table, true);
  Start(times, report::BackendTotals(table));
  QFont bold = font();
  bold.setBold(true);
  for (size_t index = 0; const BackendTable::Row& row : table.rows) {
    const FrameRecord& call = *document().record().program.Find(row.frame);
    const FrameRecord* around = document().record().program.Find(call.parent);
    const bool is_in_node = around != nullptr && around->kind() == FrameKind::kOperator;
    QTreeWidgetItem* item = Add(TextsOf(times, times.rows[index++]),
                                {row.frame, call.callee, is_in_node ? call.parent : row.frame});
    item->setData(0, kSortRole, -row.frame);  // A first click sorts downward.
    item->setIcon(1, theme::NameIcon(row.kernel));
    for (size_t backend = 0; backend < row.cells.size(); ++backend) {
      const BackendTable::Cell& cell = row.cells[backend];
      const int column = kFirstBackend + static_cast<int>(backend);
      SetNumber(item, column, cell.ns);
      item->setToolTip(column, theme::PlainTooltip(ToQt(report::BackendDetails(cell))));
      if (cell.has_time()) item->setData(column, theme::kHeatRole, cell.ns / table.totals[0]);
      if (row.winner == backend && !row.is_close) item->setFont(column, bold);
    }
    int winner = kFirstBackend + static_cast<int>(row.cells.size());
    if (table.runtime_ns) {
      const RuntimeComparison::Group* group = table.runtime.GroupOf(row.frame);
      SetNumber(item, winner,
                group != nullptr && group->calls[0] == row.frame ? group->runtime_ns : 0);
      item->setToolTip(winner++, theme::PlainTooltip(ToQt(report::RuntimeDetails(group))));
    }
    if (row.is_close) {
      item->setForeground(winner, theme::MutedText());
      item->setToolTip(winner, tr("The next best is within the noise"));
    }
    SetNumber(item, winner + 1, row.error);
    // The note is in the last column, which may be out of view.
    if (const report::Message remark = report::CallRemark(table.runtime, row.frame, row.caveat);
        !remark.empty()) {
      for (const int column : {0, winner + 3}) item->setForeground(column, theme::ErrorText());
      item->setToolTip(0, theme::PlainTooltip(ToQt(row.node) + u'\n' + ToQt(remark)));
    }
  }
}

}  // namespace loopscope::gui

#include "moc_backend_view.cpp"
