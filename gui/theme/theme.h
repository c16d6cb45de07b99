#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QString>
#include <QWidget>
#include <cstdint>
#include <string_view>

// The application's look. Colours follow the current palette, so a view asks for them as it paints.

namespace loopscope::gui::theme {

enum class Mode : uint8_t { kSystem, kLight, kDark };

/// A tab bar with this property is drawn as the tabs inside a tab.
inline constexpr const char* kIsInnerTabs = "is_inner_tabs";

void Apply(Mode mode);
bool IsDark();

/// One name has one colour in every view and every run. Dark text is readable on all of them.
QColor NameColour(std::string_view name);
/// The one scale of heat, for a share of the run's time from 0 to 1. Text is readable on it.
QColor HeatColour(double share);
/// Of the bar of a share that is not heat.
QColor ShareColour();
QColor MutedText();
QColor ErrorText();
QColor GoodText();
/// Of what a search has found, and of what the user has marked.
QColor MatchColour();
QColor MarkColour();
/// `a`, moved by `amount` toward `b`.
QColor Blend(const QColor& a, const QColor& b, double amount);

QFont CodeFont();

enum class Glyph : uint8_t { kOpen, kSave, kExport, kRun, kStop, kSettings, kMore };
QIcon GlyphIcon(Glyph glyph);
/// A small square.
QIcon ColourIcon(const QColor& colour);
inline QIcon NameIcon(std::string_view name) { return ColourIcon(NameColour(name)); }

/// A tooltip that shows `text` as it is. Qt would otherwise render markup in a name.
QString PlainTooltip(const QString& text);
/// Tells what a key has moved to in a picture, as hovering over it would.
void ShowBelow(QWidget& view, const QString& text);

}  // namespace loopscope::gui::theme
