// The document's part in analyses: their steps and scope, and where their numbers lead.

#include "analysis/gpu_report.h"
#include "document/document.h"
#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

size_t StepOfSelection(const Analysis& analysis, const Selection& selection) {
  if (selection.slice != kNoSlice && analysis.StepOf(selection.slice) >= 0)
    return analysis.StepOf(selection.slice);
  if (!selection.region) return analysis.MedianStep();
  const auto overlap = [range = RangeOf(selection.region)](const TraceStep& step) {
    return step.span.Overlap(range);
  };
  const auto most = std::ranges::max_element(analysis.steps(), {}, overlap);
  return overlap(*most) > 0 ? most - analysis.steps().begin() : analysis.MedianStep();
}

}  // namespace

void Document::Ask(const void* asker, Question question) {
  queries_.Start(asker, [question = std::move(question), analysis = shown_.analysis](
                            const Progress&) { return question(analysis->WithRecord()); });
}

void Document::SetStepChoice(const StepChoice& choice) {
  StartJob(tr("finding steps"), [this, choice, record = shown_.record](const Progress&) {
    const auto analysis = std::make_shared<LazyAnalysis>(record, choice);
    analysis->Get();
    return [this, analysis] {
      // Views may look at the old analyses until they have heard of the new ones.
      const std::array old{shown_, pinned_, previous_};
      shown_.analysis = analysis;
      pinned_.Inherit(analysis->choice());
      previous_.Inherit(analysis->choice());
      queries_.Cancel(&selection_);
      ForgetPath();
      Q_EMIT AnalysisChanged();
    };
  });
}

void Document::ForgetPath() {
  queries_.Cancel(&path_);
  path_ = nullptr;
  Q_EMIT PathChanged();
}

std::optional<Region> Document::scope() const {
  if (selection_.region || shown_tracks_.empty()) return selection_.region;
  return Region{.tracks = shown_tracks_};
}

void Document::SetShownTracks(std::vector<bool> tracks) {
  if (std::ranges::count(tracks, false) == 0) tracks.clear();
  if (std::exchange(shown_tracks_, tracks) != tracks && !selection_.region) Q_EMIT ScopeChanged();
}

void Document::Follow(const SelectionTarget& target) {
  if (target.empty()) return;
  Selection selection = target.frame != kNoFrame ? Selection::OfFrame(record(), target.frame)
                                               : Selection::OfSlice(record(), target.slice);
  selection.span = target.span;
  selection.region = selection_.region;
  Select(std::move(selection));
  if (target.span || target.slice != kNoSlice) Q_EMIT TargetFollowed();
  if (!target.slices) return;
  queries_.Start(&selection_,
                 [this, find = target.slices, analysis = shown_.analysis](const Progress&) {
                   return [this, slices = std::make_shared<std::vector<SliceId>>(find())] {
                     selection_.lit = std::move(*slices);
                     Q_EMIT SelectionChanged();
                   };
                 });
}

void Document::FollowBoth(const SelectionTarget& before, const SelectionTarget& after) {
  Follow(after);
  Q_EMIT BaselineTargetFollowed(before);
}

void Document::FollowMedianStep() {
  Ask(&selection_, [this](const AnalysedRecord& one) -> std::function<void()> {
    if (!one.analysis.has_steps())
      throw TranslatedError(tr("the trace has no steps; the overview says how to mark them"));
    const TraceStep& step = one.analysis.steps()[one.analysis.MedianStep()];
    return [this, target = SelectionTarget{step.slice, step.span}] { Follow(target); };
  });
}

void Document::FollowLongestGap() {
  Ask(&selection_, [this, scope = scope()](const AnalysedRecord& one) -> std::function<void()> {
    const std::optional<GpuGap> gap = LongestGap(one.analysis, scope);
    if (!gap) throw TranslatedError(tr("no GPU has a gap here"));
    return [this, target = SelectionTarget{gap->next, gap->span}] { Follow(target); };
  });
}

void Document::ShowCriticalPath(bool shows) {
  ForgetPath();
  if (!shows) return;
  Ask(&path_,
      [this, selection = Selection{.slice = selection_.slice, .region = selection_.region}](
          const AnalysedRecord& one) -> std::function<void()> {
        if (one.analysis.steps().empty())
          throw TranslatedError(tr("there is no step to find a path in"));
        const size_t step = StepOfSelection(one.analysis, selection);
        const auto path =
            std::make_shared<StepPath>(StepPath{step, CriticalPath(one.analysis, step)});
        return [this, path, slice = one.analysis.steps()[step].slice] {
          path_ = path;
          Q_EMIT PathChanged();
          if (!path->parts.empty())
            Follow({slice, TimeSpan{path->parts.front().span.begin, path->parts.back().span.end}});
        };
      });
}

void Document::CompareWith(const QStringList& paths) {
  // Beside any other job, so that both files of a comparison can be read at once.
  jobs_.Start(&pinned_, [this, paths](const Progress& progress) {
    const Measured measured(OpenFiles(paths, false, progress).record);
    if (!measured.has_times())
      throw TranslatedError(tr("it has no times to compare with")).InFile(paths[0].toStdString());
    return [this, measured, paths] { Pin(measured, TitleOf(paths)); };
  });
  activity_ = tr("opening %1").arg(TitleOf(paths));
  Q_EMIT StateChanged();
}

}  // namespace loopscope::gui
