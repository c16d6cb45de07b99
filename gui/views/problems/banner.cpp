#include "views/problems/banner.h"

#include <QPainter>

#include "theme/theme.h"

namespace loopscope::gui {

Banner::Banner(const char* message_name, QColor (*colour)()) : colour_(colour) {
  message_->setObjectName(message_name);
  message_->setTextFormat(Qt::PlainText);
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  message_->setWordWrap(true);
  message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row_->setContentsMargins(14, 6, 8, 6);
  row_->addWidget(message_, 1);
  hide();
}

void Banner::ShowMessage(const QString& text) {
  message_->setText(text);
  show();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::Blend(palette().color(QPalette::Base), colour_(), 0.14));
  painter.fillRect(0, 0, 4, height(), colour_());
}

}  // namespace loopscope::gui
