#include "theme/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QPainterPath>
#include <QProxyStyle>
#include <QRegularExpression>
#include <QStyleOption>
#include <QToolTip>
#include <algorithm>
#include <cmath>

namespace loopscope::gui::theme {
namespace {

QPalette MakePalette(bool dark) {
  const auto pick = [dark](QRgb light_colour, QRgb dark_colour) {
    return QColor(dark ? dark_colour : light_colour);
  };
  const QColor window = pick(0xF1F2F4, 0x26282D);
  const QColor base = pick(0xFFFFFF, 0x1C1E22);
  const QColor text = pick(0x1F2328, 0xDDE0E5);
  QPalette palette(pick(0xF6F7F8, 0x32353B), window);
  palette.setColor(QPalette::Base, base);
  palette.setColor(QPalette::AlternateBase, pick(0xF7F8FA, 0x212328));
  palette.setColor(QPalette::ToolTipBase, pick(0xFFFFFF, 0x32353B));
  palette.setColor(QPalette::Highlight, pick(0xCFE1FB, 0x2B4A75));
  palette.setColor(QPalette::Link, pick(0x1A66CC, 0x74AEFA));
  palette.setColor(QPalette::PlaceholderText, pick(0x6A717B, 0x9299A3));
  for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                         QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, Blend(text, window, 0.55));
  }
  return palette;
}

bool IsInner(const QWidget* tabs) {
  return tabs != nullptr && tabs->property(kIsInnerTabs).toBool();
}

// The current tab is underlined. Among inner tabs it is filled instead.
void DrawTab(const QStyleOption& tab, QPainter& painter, const QWidget* tabs) {
  const bool is_current = tab.state.testFlag(QStyle::State_Selected);
  if (!is_current && !tab.state.testFlag(QStyle::State_MouseOver)) return;
  const QColor accent = is_current ? tab.palette.color(QPalette::Link) : MutedText();
  if (!IsInner(tabs))
    return painter.fillRect(tab.rect.left() + 4, tab.rect.bottom() - 1, tab.rect.width() - 8, 2,
                            accent);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(Blend(tab.palette.color(QPalette::Window), accent, 0.2));
  painter.drawRoundedRect(tab.rect.adjusted(4, 2, -2, -1), 4, 4);
  painter.restore();
}

// Fusion, with flat tabs and with outlines that can be seen in these palettes.
class OutlinedStyle : public QProxyStyle {
 public:
  OutlinedStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (element == PE_FrameFocusRect) {
      // Its ring has the colour of a selection, which is pale here.
      QStyleOptionFocusRect ring;
      static_cast<QStyleOption&>(ring) = *option;
      ring.palette.setColor(QPalette::Highlight, option->palette.color(QPalette::Link));
      const bool is_a_row = widget != nullptr && widget->inherits("QAbstractItemView");
      return QProxyStyle::drawPrimitive(element, is_a_row ? option : &ring, painter, widget);
    }
    if (element == PE_FrameTabBarBase) return;
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    // It outlines these in a darker shade of the window, which is lost on a dark one.
    if ((element != PE_IndicatorCheckBox && element != PE_FrameLineEdit) || !IsDark()) return;
    painter->save();
    painter->setPen(option->state.testFlag(State_HasFocus) ? option->palette.color(QPalette::Link)
                                                           : MutedText());
    painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    painter->restore();
  }

  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override {
    if (element == CE_TabBarTabShape) return DrawTab(*option, *painter, widget);
    QProxyStyle::drawControl(element, option, painter, widget);
    const QRect box = option->rect;
    const QColor accent = option->palette.color(QPalette::Link);
    // Its buttons without a border do not show the focus at all.
    if (element == CE_PushButton && option->state.testFlag(State_HasFocus) && widget != nullptr &&
        widget->inherits("QCommandLinkButton"))
      painter->fillRect(box.left(), box.top() + 4, 3, box.height() - 8, accent);
  }

  // So that a title on the right of one column does not run into one on the left of the next.
  int pixelMetric(PixelMetric metric, const QStyleOption* option,
                  const QWidget* widget) const override {
    if (metric == PM_TabBarTabVSpace) return IsInner(widget) ? 6 : 10;
    if (metric == PM_TabBarTabShiftVertical) return 0;
    return metric == PM_HeaderMargin ? 4 : QProxyStyle::pixelMetric(metric, option, widget);
  }

  // Its sign that a toolbar has more is black.
  QIcon standardIcon(StandardPixmap icon, const QStyleOption* option,
                     const QWidget* widget) const override {
    return icon == SP_ToolBarHorizontalExtensionButton
               ? GlyphIcon(Glyph::kMore)
               : QProxyStyle::standardIcon(icon, option, widget);
  }
};

// On a grid of 16 by 16.
QPainterPath GlyphPath(Glyph glyph) {
  QPainterPath path;
  const auto polygon = [&](const QList<QPointF>& points) {
    path.addPolygon(points);
    path.closeSubpath();
  };
  switch (glyph) {
    case Glyph::kOpen:
      polygon({{2, 3.5}, {6, 3.5}, {7.5, 5.5}, {14, 5.5}, {14, 13}, {2, 13}});
      break;
    case Glyph::kRun:
      polygon({{4.5, 3}, {13, 8}, {4.5, 13}});
      break;
    case Glyph::kStop:
      path.addRect(4, 4, 8, 8);
      break;
    case Glyph::kSave:
    case Glyph::kExport:
      path.addPolygon(QList<QPointF>{{8, 2.5}, {8, 10}});
      path.addPolygon(glyph == Glyph::kSave ? QList<QPointF>{{5, 7}, {8, 10}, {11, 7}}
                                            : QList<QPointF>{{5, 5.5}, {8, 2.5}, {11, 5.5}});
      path.addPolygon(QList<QPointF>{{2.5, 10.5}, {2.5, 13.5}, {13.5, 13.5}, {13.5, 10.5}});
      break;
    case Glyph::kMore:
      for (const double x : {3.0, 8.5})
        path.addPolygon(QList<QPointF>{{x, 3}, {x + 5, 8}, {x, 13}});
      break;
    case Glyph::kSettings:
      for (const QPointF knob : {QPointF(10.5, 4), QPointF(5.5, 8), QPointF(9.5, 12)}) {
        path.addPolygon(QList<QPointF>{{2.5, knob.y()}, {13.5, knob.y()}});
        path.addEllipse(knob, 1, 1);
      }
      break;
  }
  return path;
}

template <class Draw>
QPixmap DrawIcon(const Draw& draw) {
  constexpr int kScale = 4;  // Large enough for any screen.
  QPixmap pixmap(16 * kScale, 16 * kScale);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(kScale, kScale);
  draw(painter);
  return pixmap;
}

}  // namespace

void Apply(Mode mode) {
  static const bool kSystemIsDark = IsDark();  // Read before the first change hides it.
  QApplication::setStyle(new OutlinedStyle);
  const QPalette palette = MakePalette(mode == Mode::kSystem ? kSystemIsDark : mode == Mode::kDark);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

bool IsDark() { return QApplication::palette().color(QPalette::Window).lightness() < 128; }

QColor NameColour(std::string_view name) {
  uint32_t hash = 2166136261U;  // FNV-1a: unlike std::hash, it is the same in every build.
  for (const char c : name) hash = (hash ^ static_cast<uint8_t>(c)) * 16777619U;
  const int lightness = (IsDark() ? 160 : 178) + static_cast<int>(hash >> 24) % 24;
  return QColor::fromHsl(static_cast<int>(hash % 360), IsDark() ? 115 : 150, lightness);
}

QColor HeatColour(double share) {
  const double warmth = std::sqrt(std::clamp(share, 0.0, 1.0));  // Most shares are small.
  return IsDark() ? Blend(QColor(0x4A4026), QColor(0xC2401A), warmth)
                  : Blend(QColor(0xFFF0C2), QColor(0xF4703A), warmth);
}

QColor ShareColour() { return {IsDark() ? 0x39608FU : 0xA9C9F2U}; }

QColor MutedText() { return QApplication::palette().color(QPalette::PlaceholderText); }

QColor ErrorText() { return {IsDark() ? 0xFF8A80U : 0xC0261DU}; }

QColor GoodText() { return {IsDark() ? 0x5BC77AU : 0x1A7A3BU}; }

QColor MatchColour() { return {IsDark() ? 0xFFB224U : 0xE07B00U}; }

QColor MarkColour() { return {IsDark() ? 0xD5A3FFU : 0x8A3FCBU}; }

QColor Blend(const QColor& a, const QColor& b, double amount) {
  const auto mix = [amount](int from, int to) { return qRound(from + (to - from) * amount); };
  return {mix(a.red(), b.red()), mix(a.green(), b.green()), mix(a.blue(), b.blue())};
}

QFont CodeFont() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPointSizeF(QApplication::font().pointSizeF());
  return font;
}

QIcon GlyphIcon(Glyph glyph) {
  const auto draw = [glyph](const QColor& colour) {
    return DrawIcon([&](QPainter& painter) {
      painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      if (glyph == Glyph::kRun || glyph == Glyph::kStop) painter.setBrush(colour);
      painter.drawPath(GlyphPath(glyph));
    });
  };
  QColor colour = QApplication::palette().color(QPalette::ButtonText);
  if (glyph == Glyph::kRun) colour = GoodText();
  if (glyph == Glyph::kStop) colour = ErrorText();
  QIcon icon(draw(colour));
  icon.addPixmap(draw(QApplication::palette().color(QPalette::Disabled, QPalette::ButtonText)),
                 QIcon::Disabled);
  return icon;
}

QIcon ColourIcon(const QColor& colour) {
  const QPixmap pixmap = DrawIcon([&](QPainter& painter) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(QRectF(3, 3, 10, 10), 2, 2);
  });
  QIcon icon(pixmap);
  icon.addPixmap(pixmap, QIcon::Selected);
  return icon;
}

void ShowBelow(QWidget& view, const QString& text) {
  const QPoint corner = view.visibleRegion().boundingRect().bottomLeft();
  QToolTip::showText(view.mapToGlobal(corner - QPoint(0, view.fontMetrics().height())),
                     PlainTooltip(text), &view);
  view.setAccessibleDescription(text);
}

QString PlainTooltip(const QString& text) {
  // Qt breaks lines only at spaces, and a kernel's name may be wider than the screen without one.
  static const QRegularExpression kLongWord(QStringLiteral(R"((\S{80})(?=\S))"));
  return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>")
      .arg(QString(text).replace(kLongWord, QStringLiteral("\\1\u200B")).toHtmlEscaped());
}

}  // namespace loopscope::gui::theme
