#include "views/listings/pass_list.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <map>

#include "analysis/line_diff.h"
#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

PassList::PassList(Document& document) : document_(document) {
  setObjectName("passes");
  setAccessibleName(tr("Passes"));
  setHeaderLabels({tr("Pass"), tr("Time"), tr("Lines")});
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(kPass, QHeaderView::Stretch);
  for (const Column column : {kTime, kLines})
    headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  SetHint(tr("After a run, the passes of the selected kernel appear here."));

  const auto choose = [this] {
    if (is_following_) return;
    if (const auto pass = PassOf(selectedItems().value(0)))
      document_.selection().ChoosePass(*pass, true);
  };
  const auto open = [this] {
    if (PassOf(currentItem()) && Holds<OpenedDumps>(document_.record()))
      Q_EMIT OpenRequested(std::filesystem::path(document_.paths()[0]) /
                           currentItem()->text(kPass).toStdString());
  };
  connect(this, &QTreeWidget::itemSelectionChanged, this, choose);
  connect(this, &QTreeWidget::itemActivated, this, open);
  connect(&document.selection(), &SelectionModel::PassChosen, this, [this](size_t pass) {
    const QScopedValueRollback guard(is_following_, true);
    if (pass >= rows_.size()) return;
    setCurrentItem(rows_[pass]);
    scrollToItem(rows_[pass]);  // This unfolds the rows around it.
  });
  connect(&document, &Document::RecordChanged, this, &PassList::ListPasses);
  connect(&document.selection(), &SelectionModel::Changed, this, [this] {
    if (document_.selection().passes().data() != listed_) ListPasses();
  });
}

std::optional<size_t> PassList::PassOf(const QTreeWidgetItem* row) const {
  const auto found = std::ranges::find(rows_, row);
  if (row == nullptr || found == rows_.end()) return std::nullopt;
  return found - rows_.begin();
}

void PassList::ListPasses() {
  const QScopedValueRollback guard(is_following_, true);
  const std::span<const Listing> passes = document_.selection().passes();
  const bool are_dumps = Holds<OpenedDumps>(document_.record());
  listed_ = passes.data();
  clear();
  rows_.assign(passes.size(), nullptr);
  std::vector<DumpLink> links =
      are_dumps ? LinkDumps(passes) : std::vector<DumpLink>(passes.size());
  std::vector<size_t> outermost;
  for (size_t pass = 0; pass < passes.size(); ++pass) {
    if (!links[pass].inside) outermost.push_back(pass);
    if (!are_dumps && pass > 0 && passes[pass - 1].language == passes[pass].language)
      links[pass].before = pass - 1;
  }
  AddPasses(invisibleRootItem(), links, outermost);
  setRootIsDecorated(are_dumps);
  setColumnHidden(kTime, are_dumps);  // A dump does not say.
  if (!passes.empty()) CountChanges(std::move(links));
}

QTreeWidgetItem* PassList::AddPass(QTreeWidgetItem* parent, size_t pass) {
  const Listing& listing = document_.selection().passes()[pass];
  QTreeWidgetItem* row = theme::AddRow(
      parent, {ToQt(listing.title), listing.nanos > 0 ? DurationText(listing.nanos) : QString()});
  for (const Column column : {kTime, kLines})
    row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
  return row;
}

// Each stretch of passes that changed nothing goes below one row.
void PassList::AddPasses(QTreeWidgetItem* parent, std::span<const DumpLink> links,
                         std::span<const size_t> dumps) {
  QTreeWidgetItem* fold = nullptr;
  for (const size_t dump : dumps) {
    if (!links[dump].is_unchanged) {
      fold = nullptr;
    } else if (fold == nullptr) {
      fold = new QTreeWidgetItem(parent);
      fold->setData(kPass, Qt::ForegroundRole, theme::MutedText());
    }
    rows_[dump] = AddPass(fold != nullptr ? fold : parent, dump);
    if (fold != nullptr)
      fold->setText(kPass, tr("%n unchanged pass(es)", nullptr, fold->childCount()));
    AddNestedBuilds(links, dump);
  }
}

void PassList::AddNestedBuilds(std::span<const DumpLink> links, size_t pass) {
  std::map<size_t, std::vector<size_t>> builds;
  for (size_t dump = 0; dump < pass; ++dump) {
    if (links[dump].inside == pass) builds[links[dump].build].push_back(dump);
  }
  for (const auto& [first, dumps] : builds) {
    QTreeWidgetItem* row = theme::AddRow(
        rows_[pass], {tr("Nested build of %n pass(es)", nullptr, static_cast<int>(dumps.size()))});
    row->setData(kPass, Qt::ForegroundRole, theme::MutedText());
    AddPasses(row, links, dumps);
  }
}

void PassList::CountChanges(std::vector<DumpLink> links) {
  task_.Start([this, passes = document_.selection().passes(), links = std::move(links),
               record = document_.snapshot().shared_record()](const Progress& progress) {
    QStringList cells;
    for (size_t pass = 0; pass < passes.size(); ++pass) {
      progress.Report({});
      const std::optional<size_t> before = links[pass].before;
      if (!before) {
        cells << QString::number(SplitLines(passes[pass].text).size());
        continue;
      }
      const std::vector<DiffRow> rows = links[pass].is_unchanged
                                            ? std::vector<DiffRow>()
                                            : DiffLines(passes[*before].text, passes[pass].text);
      const auto added = std::ranges::count(rows, DiffRow::Kind::kAdded, &DiffRow::kind);
      const auto removed = std::ranges::count(rows, DiffRow::Kind::kRemoved, &DiffRow::kind);
      const bool is_same =
          !Holds<OpenedDumps>(*record) ? added + removed == 0 : links[pass].is_unchanged;
      cells << (is_same ? QString() : tr("+%1 −%2").arg(added).arg(removed));
    }
    return [this, cells] {
      for (qsizetype pass = 0; pass < std::min<qsizetype>(cells.size(), std::ssize(rows_));
           ++pass) {
        rows_[pass]->setText(kLines, cells[pass].isEmpty() ? tr("no change") : cells[pass]);
        for (const Column column : {kPass, kTime, kLines})
          rows_[pass]->setData(column, Qt::ForegroundRole,
                               cells[pass].isEmpty() ? theme::MutedText() : QVariant());
      }
    };
  });
}

}  // namespace loopscope::gui

#include "moc_pass_list.cpp"
