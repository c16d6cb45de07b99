#include "views/query/query_view.h"

#include <QElapsedTimer>
#include <QHeaderView>
#include <QShortcut>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "query/examples.h"
#include "query/trace_tables.h"
#include "report/from_english.h"
#include "theme/theme.h"

namespace loopscope::gui {

QueryView::QueryView(Document& document)
    : AnalysisView(document, "query", tr("SQL")),
      run_(TextButton("runQuery", tr("Run"))),
      status_(PlainLabel("queryStatus")) {
  examples_->setObjectName("queryExamples");
  examples_->setAccessibleName(tr("Examples"));
  examples_->setPlaceholderText(tr("Examples"));
  for (const auto& [name, purpose, sql] : query::Examples()) {
    examples_->addItem(ToQt(name), ToQt(sql));
    examples_->setItemData(examples_->count() - 1, ToQt(purpose), Qt::ToolTipRole);
  }
  editor_->setObjectName("queryText");
  editor_->setAccessibleName(tr("The query"));
  editor_->setFont(theme::CodeFont());
  editor_->setTabChangesFocus(true);
  setFocusProxy(editor_);
  editor_->setPlaceholderText(
      tr("Write a SELECT over slice, step, gap, collective, flow, counter or metadata, and press "
         "Ctrl+Enter."));
  rows_->setObjectName("queryRows");
  rows_->setAccessibleName(tr("The rows of the result"));
  rows_->setRootIsDecorated(false);
  rows_->setModel(model_);
  rows_->setTextElideMode(Qt::ElideMiddle);
  rows_->header()->setStretchLastSection(false);
  status_->setForegroundRole(QPalette::PlaceholderText);
  InColumn({InRow({run_, examples_, status_}, 2),
            InSplitter(Qt::Horizontal, {{editor_, 40}, {rows_, 60}})},
           1, body());

  connect(run_, &QToolButton::clicked, this, &QueryView::RunOrStop);
  connect(examples_, &QComboBox::activated, this,
          [this] { Run(examples_->currentData().toString()); });
  auto* shortcut = new QShortcut(editor_);
  shortcut->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
  shortcut->setContext(Qt::WidgetShortcut);
  connect(shortcut, &QShortcut::activated, this, [this] { Run(editor_->toPlainText()); });
  connect(rows_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex& cell) {
            if (cell.isValid())
              this->document().selection().Follow(model_->TargetOf(cell, this->document().trace()));
          });
  connect(&document, &Document::AnalysisChanged, this, [this] {
    tables_ = std::make_shared<Tables>();
    model_->Show(nullptr);
  });
}

void QueryView::Run(const QString& sql) {
  if (editor_->toPlainText() != sql) editor_->setPlainText(sql);
  examples_->setCurrentIndex(examples_->findData(sql));
  sql_ = sql.trimmed().toStdString();
  AskAgain();
}

void QueryView::RunOrStop() {
  if (!is_running_) return Run(editor_->toPlainText());
  sql_.clear();
  AskAgain();
}

void QueryView::SetRunning(bool is_running) {
  is_running_ = is_running;
  run_->setText(is_running ? tr("Stop") : tr("Run"));
}

Question QueryView::MakeQuestion() {
  constexpr size_t kMostRows = 200'000;
  SetRunning(!sql_.empty());
  status_->setText(is_running_ ? tr("Working…") : QString());
  rows_->SetHint(is_running_ ? QString() : tr("Choose an example, or write a query."));
  model_->Show(nullptr);
  ShowBody();
  // The session refers to the snapshot, which is kept only while a question is being answered.
  return [this, sql = sql_, tables = tables_](const AnalysedRecord& one) -> std::function<void()> {
    if (sql.empty()) return [] {};
    QElapsedTimer timer;
    timer.start();
    try {
      const std::scoped_lock lock(tables->mutex);
      if (!tables->session)
        tables->session.emplace(query::TraceTables(
            one.record.trace,
            [&analysis = one.analysis]() -> const Analysis& { return analysis; }));
      const auto result = tables->session->Run(sql, kMostRows);
      return [this, result, ns = timer.nsecsElapsed()] { Show(result, ns); };
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::kCancelled) throw;
      return [this, message = ToQt(report::ErrorText(error))] {
        SetRunning(false);
        status_->clear();
        rows_->SetHint(message);
      };
    }
  };
}

void QueryView::Show(const std::shared_ptr<const query::SqlResult>& result, int64_t ns) {
  constexpr int kWidestColumn = 45;
  SetRunning(false);
  model_->Show(result);
  rows_->SetHint(tr("No rows."));
  for (int column = 0; column < model_->columnCount(); ++column) {
    rows_->resizeColumnToContents(column);
    rows_->setColumnWidth(column, std::min(rows_->columnWidth(column),
                                           kWidestColumn * fontMetrics().averageCharWidth()));
  }
  const auto rows = static_cast<int>(result->rows());
  const QString count = result->has_more ? tr("The first %Ln row(s)", nullptr, rows)
                                         : tr("%Ln row(s)", nullptr, rows);
  status_->setText((model_->has_targets()
                        ? tr("%1 in %2. Choose a row to go to its slice.")
                        : tr("%1 in %2. With a column id or slice_id, a row leads to its slice."))
                       .arg(count, ToQt(report::TimeText(ns))));
}

}  // namespace loopscope::gui

#include "moc_query_view.cpp"
