#pragma once

#include <QLabel>
#include <QPushButton>

namespace loopscope::gui {

/// A band with a script's caption, and during a tour with the buttons that lead it on.
class CaptionBar : public QWidget {
  Q_OBJECT

 public:
  enum class Tour : uint8_t { kNone, kWorking, kAtAStop, kAtLastStop };

  CaptionBar();

  /// Outside a tour, an empty one hides the band.
  void SetCaption(const QString& text);
  void SetTour(Tour tour, const QString& position = {});

 Q_SIGNALS:
  void NextRequested();
  void EndRequested();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void UpdateVisible();

  QLabel* caption_ = new QLabel;
  QLabel* position_ = new QLabel;
  QPushButton* next_ = new QPushButton(tr("Next"));
  QPushButton* end_ = new QPushButton(tr("End Tour"));
  Tour tour_ = Tour::kNone;
};

}  // namespace loopscope::gui
