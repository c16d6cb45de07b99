#include "views/schedule/schedule_view.h"

#include <QBoxLayout>
#include <QSplitter>

#include "analysis/statistics.h"
#include "report/from_english.h"
#include "report/results/tuning.h"
#include "theme/theme.h"
#include "views/schedule/plain_label.h"
#include "views/schedule/script_diff.h"

namespace loopscope::gui {

ScheduleView::ScheduleView(Document& document)
    : document_(document),
      headline_(PlainLabel()),
      notes_(PlainLabel()),
      stop_(AddButton(tr("Stop and Keep the Best"), "stopTuning")),
      edit_buttons_{AddButton(tr("Undo"), "undoSteps"), AddButton(tr("Discard"), "discardSteps"),
                    AddButton(tr("Export to TVM…"), "exportSteps")},
      apply_(AddButton({}, "applySteps")) {
  edit_buttons_ << apply_;
  headline_->setObjectName("scheduleHeadline");
  notes_->setObjectName("scheduleNotes");
  steps_->setObjectName("steps");
  steps_->setAccessibleName(tr("Steps"));
  steps_->setHeaderHidden(true);
  steps_->setRootIsDecorated(false);
  auto* bar = new QHBoxLayout;
  bar->setContentsMargins(6, 2, 4, 0);
  bar->addWidget(stop_);
  for (QPushButton* button : edit_buttons_) bar->addWidget(button);
  bar->addStretch();
  auto* panes = new QSplitter;
  panes->addWidget(steps_);
  panes->addWidget(plot_);
  panes->setSizes({2000, 3000});
  auto* above_diff = new QSplitter(Qt::Vertical);
  above_diff->addWidget(panes);
  above_diff->addWidget(new ScriptDiff(document));
  above_diff->setSizes({2000, 3000});
  headline_->setContentsMargins(6, 4, 6, 0);
  notes_->setIndent(6);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(headline_);
  layout->addLayout(bar);
  layout->addWidget(above_diff, 1);
  layout->addWidget(notes_);
  connect(&document.schedules(), &ScheduleController::Changed, this, &ScheduleView::ShowSteps);
  connect(&document.schedules(), &ScheduleController::TuningChanged, this,
          &ScheduleView::ShowSteps);
  connect(&document, &Document::StateChanged, this, &ScheduleView::ShowState);
  ShowSteps();
}

QPushButton* ScheduleView::AddButton(const QString& text, const char* action) {
  auto* button = new QPushButton(text, this);
  connect(button, &QPushButton::clicked, this,
          [this, action] { Q_EMIT ActionRequested(ToQt(action)); });
  return button;
}

void ScheduleView::ShowSteps() {
  const ScheduleController& schedules = document_.schedules();
  const std::optional<Tuning>& tuning = schedules.tuning();
  steps_->clear();
  for (const ScheduleController::Edit& edit : schedules.edits()) {
    for (const std::string& step : edit.steps)
      theme::AddRow(steps_->invisibleRootItem(), {ToQt(step)});
  }
  for (size_t i = 0; schedules.is_tuning() && tuning && i < tuning->steps.size(); ++i)
    theme::AddRow(steps_->invisibleRootItem(), {ToQt(tuning->steps[i])})
        ->setForeground(0, theme::MutedText());
  QStringList lines;
  for (const std::string& note : schedules.Notes())
    lines << tr("Note: %1.").arg(ToQt(report::FromEnglish(note)));
  notes_->setText(lines.join(u'\n'));
  notes_->setVisible(!lines.empty());
  plot_->setVisible(tuning.has_value());
  if (tuning) plot_->SetTuning(*tuning, schedules.budget_seconds());
  ShowState();
}

QString ScheduleView::Headline() const {
  const ScheduleController& schedules = document_.schedules();
  const std::optional<Tuning>& tuning = schedules.tuning();
  if (schedules.is_tuning()) {
    return tuning ? tr("Searching. The best of %1 candidates takes %2, against %3.")
                        .arg(tuning->trials.size())
                        .arg(DurationText(tuning->after_ns), DurationText(tuning->before_ns))
                  : tr("Timing the original…");
  }
  const std::optional<RunInfo>& run = document_.record().run;
  if (schedules.edits().empty() || !run)
    return tuning ? ToQt(report::TuningHeadline(*tuning))
                  : tr("Right-click a loop to try a step on it.");
  const QString now = DurationText(SpreadOf(run->unprofiled_wall_ns).median);
  const QString unchanged = tr("The file is unchanged.");
  if (run->disturbed)
    return tr("The machine was too busy to compare the times.") + u' ' + unchanged;
  const std::optional<int64_t> before = schedules.original_ns();
  return (before ? tr("A run takes %1 with these steps, and took %2 without.")
                       .arg(now, DurationText(*before))
                 : tr("A run takes %1 with these steps.").arg(now)) +
         u' ' + unchanged;
}

void ScheduleView::ShowState() {
  const ScheduleController& schedules = document_.schedules();
  headline_->setText(Headline());
  stop_->setVisible(schedules.is_tuning());
  apply_->setText(document_.runs().has_own_file() ? tr("Apply to File") : tr("Save As…"));
  for (QPushButton* button : edit_buttons_) {
    button->setVisible(!schedules.is_tuning());
    button->setEnabled(!schedules.edits().empty() && !document_.is_busy());
  }
}

}  // namespace loopscope::gui

#include "moc_schedule_view.cpp"
