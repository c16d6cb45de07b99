#include "code/loop_menu.h"

#include <QInputDialog>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "theme/theme.h"

namespace loopscope::gui {

LoopMenu::LoopMenu(Document& document, const std::vector<size_t>& loops,
                   const QList<QAction*>& others, QWidget* parent)
    : QMenu(parent), document_(document) {
  setObjectName("loopMenu");
  setAttribute(Qt::WA_DeleteOnClose);
  connect(&document, &Document::RecordChanged, this, &QWidget::close);
  std::string function;
  for (const size_t node : loops) {
    const LoopTreeNode& loop = document.loop_tree()[node];
    if (loop.loop < 0 || !document.schedules().is_available() || document.is_busy()) continue;
    function = document.schedules().FunctionOf(loop.id);
    if (function.empty()) continue;
    AddSteps(loops.size() > 1 ? addMenu(ToQt(LabelOf(document.record().program, loop))) : this,
             loop.id);
  }
  if (!function.empty()) {
    addSeparator();
    addAction(tr("&Other Steps…"), parent,
              [&document, function, parent] { AskForSteps(document, function, parent); });
  }
  addSeparator();
  addActions(others);
}

void LoopMenu::AddSteps(QMenu* menu, FrameId loop) {
  menu->setToolTipsVisible(true);
  QAction* waiting = menu->addAction(tr("Checking which steps are legal…"));
  waiting->setEnabled(false);
  const auto fill = [this, menu, waiting, function = document_.schedules().FunctionOf(loop)](
                        const std::vector<ScheduleController::Offer>& offers) {
    for (const ScheduleController::Offer& offer : offers) {
      auto* action = new QAction(ToQt(offer.step), menu);
      action->setEnabled(offer.refusal.empty());
      if (!offer.refusal.empty())
        action->setToolTip(theme::PlainTooltip(ToQt(report::FromEnglish(offer.refusal))));
      connect(action, &QAction::triggered, &document_,
              [&document = document_, function, step = offer.step] {
                document.schedules().Try(function, {step}, ScheduleController::Names::kOfSchedule);
              });
      menu->insertAction(waiting, action);
    }
    menu->removeAction(waiting);
    if (menu->isVisible()) menu->popup(menu->pos());  // It has grown, and must stay on the screen.
  };
  searches_.emplace_back(document_.queries())
      .Start([fill, find = document_.schedules().OfferFinder(loop)](const Progress&) {
        return [fill, offers = find()] { fill(offers); };
      });
}

void LoopMenu::AskForSteps(Document& document, const std::string& function, QWidget* parent) {
  auto* dialog = new QInputDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Try Steps"));
  dialog->setLabelText(tr("&Steps, such as: split j 16; reorder j_0 k j_1; vectorize j_1"));
  connect(dialog, &QInputDialog::textValueSelected, &document,
          [&document, function](const QString& text) {
            std::vector<std::string> steps = SplitList(text.toStdString(), ';');
            std::erase(steps, "");
            if (!steps.empty())
              document.schedules().Try(function, steps, ScheduleController::Names::kOfSchedule);
          });
  dialog->open();
}

}  // namespace loopscope::gui

#include "moc_loop_menu.cpp"
