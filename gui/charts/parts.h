#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>
#include <string>

#include "trace/work_facts.h"

// Small things that the views of analyses are put together from.

namespace loopscope::gui {

/// It wraps, can be copied from, and never reads a name as markup.
QLabel* PlainLabel(const std::string& name);
QToolButton* TextButton(const char* name, const QString& text);

/// The widget at `stretching` takes the room that is left.
QWidget* InRow(const QList<QWidget*>& widgets, int stretching = 0);
/// The same from top to bottom, and without margins. `into` may be the widget to fill.
QWidget* InColumn(const QList<QWidget*>& widgets, int stretching, QWidget* into = nullptr);
/// Each widget with its share of the room.
QSplitter* InSplitter(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& shares);

/// Of compute, copy, communication and idle. They differ in lightness too.
QColor PartColour(size_t part);
/// Matrix work is blue or green, and the rest is warmer. Dark text is readable on all of them.
QColor ClassColour(WorkClass work_class);
/// Of the baseline (0), and of what is compared with it (1).
QColor SideColour(size_t side);

}  // namespace loopscope::gui
