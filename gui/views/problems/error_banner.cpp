#include "views/problems/error_banner.h"

#include <QPushButton>

#include "theme/theme.h"

namespace loopscope::gui {

ErrorBanner::ErrorBanner(const Document& document) : Banner("errorMessage", theme::ErrorText) {
  constexpr qsizetype kMaxLines = 4;
  auto* dismiss = new QPushButton(tr("Dismiss"));
  row().addWidget(dismiss, 0, Qt::AlignTop);

  connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
  connect(&document, &Document::StateChanged, this, [this, &document] {
    if (document.is_busy()) hide();
  });
  connect(&document, &Document::Failed, this, [this](const QString& text) {
    QStringList lines = text.split(u'\n');
    if (const auto more = static_cast<int>(lines.size() - kMaxLines); more > 0) {
      lines.resize(kMaxLines);
      lines << tr("%1 more are listed under Problems.").arg(more);
    }
    ShowMessage(lines.join(u'\n'));
  });
}

}  // namespace loopscope::gui

#include "moc_error_banner.cpp"
