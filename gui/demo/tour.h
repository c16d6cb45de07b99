#pragma once

#include <QTimer>

#include "demo/caption_bar.h"
#include "demo/script.h"

namespace loopscope::gui {

/// Plays a script in the user's window, and stops at each caption until Next is pressed. It never
/// blocks the window's events, writes no file, and leaves the window's size and theme alone.
class Tour : public QObject {
  Q_OBJECT

 public:
  /// It belongs to `bar`, and deletes itself at its end, or when a step fails or is cancelled.
  Tour(const QString& script, const Commands& commands, Document& document, CaptionBar& bar);

 private:
  void Resume();
  void Advance();
  void Stop();
  void End();

  const Commands& commands_;
  Document& document_;
  CaptionBar& bar_;
  std::vector<ScriptStep> steps_;
  size_t next_ = 0;
  QTimer pace_;
};

}  // namespace loopscope::gui
