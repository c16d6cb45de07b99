#include "demo/caption_bar.h"

#include <QHBoxLayout>
#include <QPainter>

#include "theme/theme.h"

namespace loopscope::gui {

CaptionBar::CaptionBar() {
  constexpr double kLarger = 1.2;
  QFont font = caption_->font();
  font.setPointSizeF(font.pointSizeF() * kLarger);
  caption_->setFont(font);
  caption_->setObjectName("caption");
  caption_->setTextFormat(Qt::PlainText);
  caption_->setWordWrap(true);
  caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  // So that the views do not move from one caption to the next.
  caption_->setMinimumHeight(2 * QFontMetrics(font).lineSpacing());
  next_->setObjectName("tourNext");
  next_->setAutoDefault(true);
  end_->setObjectName("tourEnd");
  end_->setAutoDefault(true);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 4, 8, 4);
  layout->addWidget(caption_, 1);
  layout->addWidget(position_);
  layout->addWidget(next_);
  layout->addWidget(end_);
  connect(next_, &QPushButton::clicked, this, &CaptionBar::NextRequested);
  connect(end_, &QPushButton::clicked, this, &CaptionBar::EndRequested);
  SetTour(Tour::kNone);
}

void CaptionBar::SetCaption(const QString& text) {
  caption_->setText(text);
  UpdateVisible();
}

void CaptionBar::SetTour(Tour tour, const QString& position) {
  tour_ = tour;
  // Or the focus would pass from Next to End, and a second Enter would end the tour.
  if (tour == Tour::kWorking) setFocus();
  position_->setText(tour == Tour::kWorking ? tr("Working…") : position);
  next_->setVisible(tour != Tour::kNone);
  next_->setEnabled(tour == Tour::kAtAStop);
  end_->setVisible(tour != Tour::kNone);
  UpdateVisible();
  if (tour == Tour::kAtAStop) next_->setFocus();
  if (tour == Tour::kAtLastStop) end_->setFocus();
}

void CaptionBar::UpdateVisible() {
  setVisible(tour_ != Tour::kNone || !caption_->text().isEmpty());
}

void CaptionBar::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QColor accent = palette().color(QPalette::Link);
  painter.fillRect(rect(), theme::Blend(palette().color(QPalette::Base), accent, 0.14));
  painter.fillRect(0, 0, 4, height(), accent);
}

}  // namespace loopscope::gui

#include "moc_caption_bar.cpp"
