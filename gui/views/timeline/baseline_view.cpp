#include "views/timeline/baseline_view.h"

#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace loopscope::gui {

BaselineView::BaselineView(Document& document, TimelineView& main)
    : document_(document), main_(main) {
  (new QVBoxLayout(this))->setContentsMargins({});
  connect(&document, &Document::AnalysisChanged, this, &BaselineView::Refill);
  connect(&document.comparison(), &ComparisonModel::Changed, this, &BaselineView::Refill);
  connect(&document.comparison(), &ComparisonModel::PredictionChanged, this, &BaselineView::Refill);
  connect(&document.selection(), &SelectionModel::BaselineTargetFollowed, this,
          &BaselineView::Follow);
  connect(&baseline_, &Document::Failed, &document, &Document::Failed);
}

// The timeline refers to its document, which as a member would go before it.
BaselineView::~BaselineView() { delete own_; }

void BaselineView::showEvent(QShowEvent* /*event*/) {
  if (own_ == nullptr || baseline_.snapshot().analysis() != Wanted().analysis()) Refill();
}

const Snapshot& BaselineView::Wanted() const {
  const std::optional<ComparisonModel::Prediction>& prediction =
      document_.comparison().prediction();
  return prediction ? prediction->snapshot : document_.comparison().baseline();
}

void BaselineView::Refill() {
  const QScopedValueRollback guard(is_moving_, true);
  task_.Cancel();
  if (own_ == nullptr && isVisible()) {
    own_ = new TimelineView(baseline_, TimelineView::Role::kFollower);
    layout()->addWidget(own_);
    own_->SetStyle(main_.scene().style);
    connect(&main_, &TimelineView::StyleChanged, own_, &TimelineView::SetStyle);
    connect(own_, &TimelineView::Moved, this, [this] { Lock(*own_, main_, -offset_); });
    connect(&main_, &TimelineView::Moved, this, [this] { Lock(main_, *own_, offset_); });
  }
  const std::optional<ComparisonModel::Prediction>& prediction =
      document_.comparison().prediction();
  const bool shows = isVisible() && (prediction || document_.comparison().can_compare());
  baseline_.ShowOnly(shows ? Wanted() : Snapshot());
  if (!shows) return;
  offset_ = baseline_.trace().start_time - document_.trace().start_time;
  offset_record_ = document_.snapshot().shared_record();
  if (prediction) {
    // As a task, so that it runs once both timelines have their sizes.
    return task_.Start([this, before = prediction->step, after = prediction->recorded_step](
                           const Progress&) { return [=, this] { Align(before, after); }; });
  }
  task_.Start(Ask(
      document_.snapshot(),
      [this, before = document_.comparison().baseline().analysis()](const AnalysedRecord& after) {
        const auto median = [](const Analysis& one) {
          return one.steps().empty() ? TimeSpan() : one.steps()[one.MedianStep()].span;
        };
        return [this, spans = std::pair(median(before->Get()), median(after.analysis))] {
          Align(spans.first, spans.second);
        };
      }));
}

void BaselineView::Follow(const SelectionTarget& target) {
  if (own_ == nullptr || baseline_.trace().size() == 0 || document_.comparison().prediction())
    return;
  {
    const QScopedValueRollback guard(is_moving_, true);
    target.empty() ? baseline_.selection().SelectSlice(kNoSlice)
                   : baseline_.selection().Follow(target);
  }
  if (target.slice == kNoSlice) return;
  task_.Cancel();
  const TimeSpan before = SpanOf(baseline_.trace(), target.slice);
  const SliceId after = document_.selection().current().slice;
  const int64_t here = main_.scene().scale.TimeAt(main_.scene().area.left());
  Align(before, after != kNoSlice ? SpanOf(document_.trace(), after) : TimeSpan{here, here});
}

void BaselineView::Align(TimeSpan before, TimeSpan after) {
  offset_ = before.begin - after.begin;
  main_.ShowRange(after.begin, after.begin + std::max(before.length(), after.length()), 0.05);
}

void BaselineView::Lock(const TimelineView& from, TimelineView& to, int64_t offset) {
  if (is_moving_ || !isVisible() || baseline_.trace().size() == 0) return;
  // The timelines move as soon as there is another record, before this has its offset. The old
  // offset can be wrong by decades, since one trace may count from the epoch and the next from 0.
  if (offset_record_.lock() != document_.snapshot().shared_record()) return;
  const QScopedValueRollback guard(is_moving_, true);
  to.MoveLike(from, offset);
}

}  // namespace loopscope::gui

#include "moc_baseline_view.cpp"
