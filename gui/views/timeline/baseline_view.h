#pragma once

#include "views/timeline/timeline_view.h"

namespace loopscope::gui {

/// The baseline's timeline, locked to the main one: both have one scale, and move together. At
/// first their median steps lie one above the other, and then the calls that are compared. A
/// predicted timeline takes the baseline's place.
class BaselineView : public QWidget {
  Q_OBJECT

 public:
  BaselineView(Document& document, TimelineView& main);
  ~BaselineView() override;

  /// Null until it has been seen.
  TimelineView* timeline() const { return own_; }

 protected:
  /// It holds and draws nothing until it can be seen.
  void showEvent(QShowEvent* event) override;

 private:
  const Snapshot& Wanted() const;
  void Refill();
  void Follow(const SelectionTarget& target);
  /// Puts the beginnings of both spans at one place, with room for the longer.
  void Align(TimeSpan before, TimeSpan after);
  void Lock(const TimelineView& from, TimelineView& to, int64_t offset);

  Document& document_;
  TimelineView& main_;
  Document baseline_;
  TimelineView* own_ = nullptr;
  int64_t offset_ = 0;                         // From the main timeline's time to this one's.
  std::weak_ptr<const Record> offset_record_;  // The main record that `offset_` was found for.
  bool is_moving_ = false;
  Task task_{document_.queries()};
};

}  // namespace loopscope::gui
