#include "document/selection_model.h"

#include "analysis/gpu_report.h"
#include "attribution/recording_times.h"
#include "attribution/sample_operators.h"
#include "document/qt_text.h"
#include "report/results/gpu.h"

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

void SelectionModel::Select(Selection selection) {
  lookup_.Cancel();
  const bool has_other_scope = selection.region != current_.region;
  current_ = std::move(selection);
  if (const KernelRecord* chosen = KernelAt(record(), shown_.times().loop_tree(), tree_node()))
    kernel_name_ = chosen->name;
  if (Holds<OpenedRecording>(record())) {
    const LoopTree& tree = shown_.times().loop_tree();
    if (const size_t node = tree_node(); node != kNoTreeNode && tree[node].function != kNoTreeNode)
      recorded_function_ = tree[tree[node].function].id;
    ChooseSamples(CallsOfSelection());
  } else if (has_other_scope && Attribution::CanNarrow(record())) {
    range_times_.reset();
    if (current_.region) range_times_.emplace(record(), shown_.times(), *current_.region);
    Q_EMIT LoopTimesChanged();
  }
  Q_EMIT Changed();
  if (has_other_scope) Q_EMIT ScopeChanged();
}

// Choosing code keeps the operator, so that its loops can be looked at one by one.
std::vector<SliceId> SelectionModel::CallsOfSelection() const {
  const Trace& trace = record().trace;
  const auto is_call = [&](SliceId slice) {
    return trace.Counts(slice) && !trace.IsOfDevice(slice);
  };
  if (current_.slice != kNoSlice)
    return is_call(current_.slice) ? CallsLike(trace, current_.slice) : std::vector<SliceId>();
  if (!current_.lit.empty() && is_call(current_.lit[0])) return current_.lit;
  return current_.id != kNoFrame || current_.line > 0 ? loop_times().recording()->choice.calls
                                                      : std::vector<SliceId>();
}

void SelectionModel::ChooseSamples(std::vector<SliceId> calls) {
  const std::optional<OpenedRecording> opened = AsRecording(record());
  const SampleChoice choice{current_.region, std::move(calls)};
  if (!opened || choice == loop_times().recording()->choice) return;
  range_times_.reset();
  if (!choice.is_all()) range_times_.emplace(*opened, shown_.times(), choice);
  if (current_.id == kNoFrame) recorded_function_ = kNoFrame;
  Q_EMIT LoopTimesChanged();
}

void SelectionModel::SelectLineOfFile(int file, int line) {
  const std::optional<OpenedRecording> opened = AsRecording(record());
  if (!opened) return;
  Selection selection =
      Selection::OfFrame(record(), FrameOfLine(*opened, loop_times(), {file, line}));
  selection.file = file;
  selection.line = line;
  SelectCode(std::move(selection));
}

void SelectionModel::SelectCode(Selection selection) {
  if (range_times_ && (selection.line > 0 || selection.id != kNoFrame))
    selection.region = current_.region;
  Select(std::move(selection));
}

void SelectionModel::Follow(const SelectionTarget& target, std::vector<RowCell> row) {
  if (target.empty() && row.empty()) return;
  Selection selection = target.frame != kNoFrame ? Selection::OfFrame(record(), target.frame)
                                                 : Selection::OfSlice(record(), target.slice);
  selection.span = target.span;
  selection.row = std::move(row);
  selection.region = current_.region;
  Select(std::move(selection));
  if (target.span || target.slice != kNoSlice) Q_EMIT TargetFollowed();
  if (!target.slices) return;
  // The snapshot keeps the analysis, which the target refers to.
  lookup_.Start([this, find = target.slices, snapshot = shown_](const Progress&) {
    return [this, slices = std::make_shared<std::vector<SliceId>>(find())] {
      current_.lit = std::move(*slices);
      if (Holds<OpenedRecording>(record())) ChooseSamples(CallsOfSelection());
      Q_EMIT Changed();
    };
  });
}

void SelectionModel::FollowBoth(const SelectionTarget& before, const SelectionTarget& after) {
  Follow(after, after.slices ? current_.row : std::vector<RowCell>());
  Q_EMIT BaselineTargetFollowed(before);
}

void SelectionModel::FollowMedianStep() {
  lookup_.Start(Ask(shown_, [this](const AnalysedRecord& one) -> std::function<void()> {
    if (!one.analysis.has_steps())
      throw TranslatedError(tr("the trace has no steps; the overview says how to mark them"));
    const TraceStep& step = one.analysis.steps()[one.analysis.MedianStep()];
    return [this, target = SelectionTarget{step.slice, step.span}] { Follow(target); };
  }));
}

void SelectionModel::FollowLongestGap() {
  lookup_.Start(
      Ask(shown_, [this, scope = scope()](const AnalysedRecord& one) -> std::function<void()> {
        const std::optional<GpuGap> gap = LongestGap(one.analysis, scope);
        if (!gap) throw TranslatedError(tr("no GPU has a gap here"));
        return [this, table = report::GpuTables::Gaps(one.analysis, {&*gap, 1}, {"", {}})] {
          Follow(table.rows[0].target, CellsOf(table, table.rows[0]));
        };
      }));
}

std::optional<Region> SelectionModel::scope() const {
  if (current_.region || shown_tracks_.empty()) return current_.region;
  return Region{.tracks = shown_tracks_};
}

void SelectionModel::SetShownTracks(std::vector<bool> tracks) {
  if (std::ranges::count(tracks, false) == 0) tracks.clear();
  if (std::exchange(shown_tracks_, tracks) != tracks && !current_.region) Q_EMIT ScopeChanged();
}

void SelectionModel::ShowCriticalPath(bool shows) {
  ForgetPath();
  if (!shows) return;
  const Selection where{.slice = current_.slice, .region = current_.region};
  path_search_.Start(Ask(shown_, [this, where](const AnalysedRecord& one) -> std::function<void()> {
    if (one.analysis.steps().empty())
      throw TranslatedError(tr("there is no step to find a path in"));
    const size_t step = StepOfSelection(one.analysis, where);
    const auto path = std::make_shared<StepPath>(StepPath{step, CriticalPath(one.analysis, step)});
    return [this, path, slice = one.analysis.steps()[step].slice] {
      path_ = path;
      Q_EMIT PathChanged();
      if (!path->parts.empty())
        Follow({slice, TimeSpan{path->parts.front().span.begin, path->parts.back().span.end}});
    };
  }));
}

void SelectionModel::ForgetPath() {
  path_search_.Cancel();
  path_ = nullptr;
  Q_EMIT PathChanged();
}

const KernelRecord* SelectionModel::kernel() const {
  const std::span<const KernelRecord> kernels = record().kernels();
  if (kernels.empty()) return nullptr;
  if (Holds<OpenedRecording>(record())) {
    FrameId wanted = recorded_function_;
    if (const std::vector<size_t> hot =
            wanted == kNoFrame ? HotFunctions(loop_times()) : std::vector<size_t>();
        !hot.empty())
      wanted = loop_times().loop_tree()[hot[0]].id;
    const auto found = std::ranges::find(kernels, wanted, &KernelRecord::frame);
    return found != kernels.end() ? &*found : nullptr;
  }
  const auto named = std::ranges::find(kernels, kernel_name_, &KernelRecord::name);
  if (named != kernels.end()) return &*named;
  return &*std::ranges::max_element(kernels, {},
                                    [&times = shown_.times()](const KernelRecord& one) {
                                      const size_t node = times.loop_tree().IndexOf(one.frame);
                                      return node != kNoTreeNode ? times[node].ns : 0;
                                    });
}

std::span<const Listing> SelectionModel::passes() const {
  const KernelRecord* chosen = kernel();
  return chosen != nullptr ? chosen->listings : record().pipeline;
}

void SelectionModel::ForgetRecord(bool keeps_kernel) {
  current_ = {};
  range_times_.reset();
  shown_tracks_.clear();
  if (!keeps_kernel) kernel_name_.clear();
  recorded_function_ = kNoFrame;
  ForgetSteps();
}

void SelectionModel::ForgetSteps() {
  lookup_.Cancel();
  ForgetPath();
}

}  // namespace loopscope::gui

#include "moc_selection_model.cpp"
