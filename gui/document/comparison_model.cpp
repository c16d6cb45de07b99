#include "document/comparison_model.h"

#include "document/opening.h"
#include "document/qt_text.h"

namespace loopscope::gui {

void ComparisonModel::PinShown(const session::Paths& files) {
  Pin(shown_, shown_.has_run() || files.empty() ? tr("the pinned run") : TitleOf(files));
}

void ComparisonModel::CompareWith(const session::Paths& paths) {
  const auto read = [this, paths, has_stacks = shown_.has_stacks()](const Progress& progress) {
    const Snapshot snapshot = OpenForWindow(paths, false, progress).snapshot;
    if (!snapshot.has_times())
      throw TranslatedError(tr("it has no times to compare with")).InFile(paths[0]);
    if (snapshot.has_stacks() != has_stacks)
      throw TranslatedError(tr("stacks and memory snapshots compare only with their own kind"))
          .InFile(paths[0]);
    return [this, snapshot, paths] { Pin(snapshot, TitleOf(paths)); };
  };
  reading_.Start(read, {tr("opening %1").arg(TitleOf(paths))});
}

void ComparisonModel::Pin(const Snapshot& snapshot, const QString& title) {
  // A view may use the old baseline until it has had the signal.
  const Snapshot old = std::exchange(pinned_, snapshot.WithSteps(shown_.step_choice(), true));
  pinned_title_ = title;
  prediction_.reset();
  CompareLoops();
  Q_EMIT Changed();
}

void ComparisonModel::ShowPrediction(std::optional<Prediction> prediction) {
  if (!prediction && !prediction_) return;
  prediction_ = std::move(prediction);
  Q_EMIT PredictionChanged();
}

void ComparisonModel::FollowRecord(const Snapshot& old, bool is_reloaded) {
  prediction_.reset();
  if (!is_reloaded || old.has_loop_times()) previous_ = is_reloaded ? old : Snapshot();
  CompareLoops();
}

void ComparisonModel::FollowSteps() {
  ShowPrediction(std::nullopt);
  for (Snapshot* side : {&pinned_, &previous_}) *side = side->WithSteps(shown_.step_choice(), true);
}

void ComparisonModel::CompareLoops() {
  const Snapshot& before = baseline();
  changes_.clear();
  if (can_compare() && before.has_loop_times() && shown_.has_loop_times() &&
      before.has_run() == shown_.has_run() && !before.record().is_disturbed() &&
      !shown_.record().is_disturbed())
    changes_ = CompareTimes(before.record(), before.times(), shown_.record(), shown_.times());
}

}  // namespace loopscope::gui

#include "moc_comparison_model.cpp"
