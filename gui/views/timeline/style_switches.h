#pragma once

#include <QCheckBox>
#include <QLabel>

#include "views/timeline/scene.h"

namespace loopscope::gui {

/// The check boxes for a timeline's style, with the legend of the classes' colours.
class StyleSwitches : public QWidget {
  Q_OBJECT

 public:
  StyleSwitches();

  /// Shows only the switches that would change something in this scene.
  void Follow(const Scene& scene);
  /// It needs a row of its own, so its owner places it.
  QLabel* legend() const { return legend_; }

 Q_SIGNALS:
  /// With the name of the command that toggles it.
  void Clicked(const char* command);

 private:
  QCheckBox* AddSwitch(const char* command, const QString& text, const QString& tip);

  QCheckBox* python_ = nullptr;
  QCheckBox* classes_ = nullptr;
  QLabel* legend_ = new QLabel;
};

}  // namespace loopscope::gui
