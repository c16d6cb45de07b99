#include "charts/parts.h"

#include "theme/theme.h"

namespace loopscope::gui {

QLabel* PlainLabel(const std::string& name) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

QToolButton* TextButton(const char* name, const QString& text) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(text);
  return button;
}

QWidget* InRow(const QList<QWidget*>& widgets, int stretching) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(6, 3, 6, 3);
  for (QWidget* widget : widgets) layout->addWidget(widget, widget == widgets[stretching] ? 1 : 0);
  return row;
}

QWidget* InColumn(const QList<QWidget*>& widgets, int stretching, QWidget* into) {
  QWidget* column = into != nullptr ? into : new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  for (QWidget* widget : widgets) layout->addWidget(widget, widget == widgets[stretching] ? 1 : 0);
  return column;
}

QSplitter* InSplitter(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& shares) {
  constexpr int kLarge = 100;  // Sizes beyond the room are scaled down together.
  auto* splitter = new QSplitter(orientation);
  QList<int> sizes;
  for (const auto& [widget, share] : shares) {
    splitter->addWidget(widget);
    sizes << share * kLarge;
  }
  splitter->setSizes(sizes);
  return splitter;
}

QColor PartColour(size_t part) {
  constexpr std::array kLight{0x2F6FC4U, 0xF2B134U, 0xC7579BU, 0xD3D7DDU};
  constexpr std::array kDark{0x5A97E8U, 0xF2C261U, 0xB04E8AU, 0x464B54U};
  return {(theme::IsDark() ? kDark : kLight).at(part)};
}

QColor ClassColour(WorkClass work_class) {
  constexpr std::array<QRgb, kWorkClasses> kColours{
      0x7FB2F0, 0x6FD0C5, 0x93D37F, 0xB9A2EE, 0xEEDC7A, 0xC9A27E, 0xE894C4, 0xF5B55A, 0xA9B4C4};
  return {kColours.at(static_cast<size_t>(work_class))};
}

QColor SideColour(size_t side) { return side == 0 ? theme::MutedText() : PartColour(0); }

}  // namespace loopscope::gui
