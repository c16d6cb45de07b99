#include "problems/error_banner.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

#include "theme/theme.h"

namespace loopscope {

ErrorBanner::ErrorBanner(const Document& document) {
  constexpr qsizetype kMostLines = 4;
  message_->setObjectName("errorMessage");
  message_->setTextFormat(Qt::PlainText);
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  message_->setWordWrap(true);
  message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* dismiss = new QPushButton(tr("Dismiss"));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 6, 8, 6);
  layout->addWidget(message_, 1);
  layout->addWidget(dismiss, 0, Qt::AlignTop);
  hide();

  connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
  connect(&document, &Document::StateChanged, this, [this, &document] {
    if (document.is_busy()) hide();
  });
  connect(&document, &Document::Failed, this, [this](const QString& text) {
    QStringList lines = text.split(u'\n');
    if (const auto more = static_cast<int>(lines.size() - kMostLines); more > 0) {
      lines.resize(kMostLines);
      lines << tr("%1 more are listed under Problems.").arg(more);
    }
    message_->setText(lines.join(u'\n'));
    show();
  });
}

void ErrorBanner::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::Blend(palette().color(QPalette::Base), theme::ErrorText(), 0.14));
  painter.fillRect(0, 0, 4, height(), theme::ErrorText());
}

}  // namespace loopscope

#include "moc_error_banner.cpp"
