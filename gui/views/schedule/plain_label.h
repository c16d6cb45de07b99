#pragma once

#include <QLabel>

#include "document/qt_text.h"

namespace loopscope::gui {

/// A paragraph that wraps, can be copied, and is never read as markup.
inline QLabel* PlainLabel(const QString& text = {}) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

inline QString StepLines(const std::vector<std::string>& steps) {
  QStringList lines;
  for (const std::string& step : steps) lines << ToQt(step);
  return lines.join(u'\n');
}

}  // namespace loopscope::gui
