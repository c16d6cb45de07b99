#include "views/schedule/advice_view.h"

#include <QBoxLayout>
#include <QLabel>

#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/diagnosis.h"
#include "theme/theme.h"
#include "views/schedule/plain_label.h"

namespace loopscope::gui {

AdviceView::AdviceView(Document& document) : document_(document) {
  setObjectName("advice");
  setAccessibleName(tr("Advice"));
  setFrameShape(NoFrame);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setBackgroundRole(QPalette::Base);
  connect(&document, &Document::RecordChanged, this, &AdviceView::ShowRecord);
  connect(&document, &Document::StateChanged, this, &AdviceView::EnableButtons);
  ShowRecord();
}

void AdviceView::ShowRecord() {
  try_buttons_.clear();
  auto* cards = new QWidget;
  auto* layout = new QVBoxLayout(cards);
  layout->setSpacing(14);
  for (const Advice& advice : document_.record().advice()) layout->addWidget(MakeCard(advice));
  if (document_.record().advice().empty())
    layout->addWidget(PlainLabel(tr("There is no advice on this run.")));
  layout->addStretch();
  if (QWidget* old = takeWidget()) old->deleteLater();  // Its own button may have led here.
  setWidget(cards);
  cards->setAutoFillBackground(false);
  EnableButtons();
}

QWidget* AdviceView::MakeCard(const Advice& advice) {
  const auto as_sentence = [](const std::string& text) {
    return ToQt(report::Tr("%1.").Arg(report::FromEnglish(text)));
  };
  QLabel* title = PlainLabel(
      ToQt(report::Join({report::AdviceName(advice.kind), report::GainOf(advice)}, ": ")));
  QFont bold = title->font();
  bold.setBold(true);
  title->setFont(bold);
  auto* place = new QPushButton(ToQt(report::PlaceOf(advice)).replace(u'&', QStringLiteral("&&")));
  place->setToolTip(tr("Select the loop"));
  place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(place, &QPushButton::clicked, this,
          [this, advice] { document_.selection().SelectFrame(advice.frame, advice.line); });
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(place, 1);
  if (!advice.steps.empty() && document_.schedules().is_available()) {
    auto* button = new QPushButton(theme::GlyphIcon(theme::Glyph::kRun), tr("Try"));
    button->setObjectName("tryAdvice");
    button->setToolTip(theme::PlainTooltip(StepLines(advice.steps)));
    connect(button, &QPushButton::clicked, this, [this, advice] {
      ScheduleController& schedules = document_.schedules();
      schedules.Try(schedules.FunctionOf(advice.frame), advice.steps,
                    ScheduleController::Names::kOfShownText);
    });
    buttons->addWidget(button);
    try_buttons_ << button;
  }
  auto* card = new QWidget;
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addWidget(title);
  layout->addLayout(buttons);
  layout->addWidget(PlainLabel(tr("Why: %1").arg(as_sentence(advice.message))));
  if (!advice.remedy.empty())
    layout->addWidget(PlainLabel(tr("Remedy: %1").arg(as_sentence(advice.remedy))));
  return card;
}

void AdviceView::EnableButtons() {
  for (QPushButton* button : try_buttons_) button->setEnabled(!document_.is_busy());
}

}  // namespace loopscope::gui

#include "moc_advice_view.cpp"
