#include "analysis/steps.h"

#include <functional>
#include <ranges>

#include "analysis/statistics.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::inline analysis {
namespace {

// "iteration 12" and "iteration 13" are one range.
std::string WithoutDigits(std::string_view name) {
  std::string plain = PlainName(name);
  std::erase_if(plain, [](char c) { return c >= '0' && c <= '9'; });
  return plain;
}

bool HasAnyOf(const std::string& name, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [lower = Lowered(name)](const char* word) { return lower.find(word) != lower.npos; });
}

// Ranges that are only a part of a step, whatever else their names say.
bool IsPartOfAStep(const std::string& name) { return HasAnyOf(name, {"::", "__next__", "norm"}); }

bool IsPartOfAStep(Purpose purpose) {
  return purpose != Purpose::kNone && purpose != Purpose::kForward &&
         purpose != Purpose::kCompiledRegion;
}

// An operator's name must be more telling than an annotation's.
bool IsNamedStep(const std::string& name) {
  std::string lower = Lowered(name);
  lower.erase(lower.find_last_not_of(" _-#:") + 1);
  return lower.ends_with("step") || lower.ends_with("iteration") || lower == "iter";
}

class StepFinder {
 public:
  StepFinder(const Trace& trace, const std::vector<SliceKind>& kinds, const NameTable& names,
             const RankMap& ranks)
      : trace_(trace),
        kinds_(kinds),
        names_(names),
        ranks_(ranks),
        by_cycle_(ranks.cycles.size()) {}

  StepList Find(const StepChoice& choice) {
    const std::vector<SliceId> markers =
        choice.marker.empty() ? Recognised() : Named(choice.marker);
    if (markers.empty()) return {};
    StepList list{.are_windows = IsDeviceWork(kinds_[markers[0]])};
    list.are_periods = list.are_windows || trace_.Has(markers[0], slice_flag::kInstant);
    for (const SliceId marker : markers) Add(marker, list.are_periods);
    for (std::vector<TraceStep>& steps : by_cycle_) {
      if (steps.empty()) continue;
      for (TraceStep& step : steps) FindPhase(step);
      // Timed repeats are whole and follow a warm-up of their own. Where steps have phases, a long
      // first step is a prefill and a short last one a decode.
      const bool is_own =
          trace_.PurposeOf(steps[0].slice) == Purpose::kTimedRepeat && !list.are_periods;
      const bool are_alike =
          std::ranges::all_of(steps, [](const TraceStep& step) { return step.phase.empty(); });
      if (list.are_periods) steps.back().is_cut_off = true;
      if (!is_own && are_alike) MarkCutOff(steps);
      if ((!is_own && are_alike) || choice.warm_up) MarkWarmUp(steps, choice.warm_up);
      list.steps.insert(list.steps.end(), steps.begin(), steps.end());
    }
    if (choice.warm_up.value_or(0) > 0 && std::ranges::none_of(list.steps, &TraceStep::is_steady))
      throw InputError("no whole step is left after {} of warm-up", choice.warm_up.value_or(0));
    std::ranges::sort(list.steps, {}, &TraceStep::slice);
    list.marker = CommonName(list.steps);
    return list;
  }

 private:
  std::vector<SliceId> WithName(const std::function<bool(const std::string&)>& is_wanted) const {
    std::vector<uint8_t> wanted(names_.size());
    for (StringId id = 0; id < wanted.size(); ++id) wanted[id] = is_wanted(names_[id]) ? 1 : 0;
    std::vector<SliceId> slices;
    for (const SliceId slice : trace_.ids()) {
      if (wanted[names_.IdOf(slice)] != 0 && (kinds_[slice] != SliceKind::kNoWork ||
                                              trace_.slices.flags[slice] == slice_flag::kInstant))
        slices.push_back(slice);
    }
    return slices;
  }

  std::vector<SliceId> Named(const std::string& marker) const {
    std::vector<SliceId> slices =
        WithName([plain = PlainName(marker)](const std::string& name) { return name == plain; });
    if (slices.empty())
      slices = WithName([&](const std::string& name) { return name.starts_with(marker); });
    if (slices.empty())
      throw InputError("no slice's name starts with '{}', so it cannot mark steps", marker);
    return slices;
  }

  // What the names of all steps begin with, or the first name if that is next to nothing.
  std::string CommonName(const std::vector<TraceStep>& steps) const {
    constexpr size_t kShortestName = 3;
    const std::string& first = names_.Of(steps[0].slice);
    std::string_view common = first;
    for (const TraceStep& step : steps) {
      const auto differs = std::ranges::mismatch(common, names_.Of(step.slice)).in1;
      common = common.substr(0, differs - common.begin());
    }
    while (common.size() < first.size() && !common.empty() &&
           IsContinuationByte(first[common.size()]))
      common.remove_suffix(1);
    return common.size() >= kShortestName ? std::string(common) : first;
  }

  // A profiler's own steps also hold the time between a server's ranges. They are preferred, unless
  // each holds many of those.
  std::vector<SliceId> Recognised() const {
    constexpr size_t kMaxRangesInAStep = 3;
    std::vector<SliceId> plain;
    std::vector<SliceId> phased;
    for (const SliceId slice : trace_.ids()) {
      if (trace_.MarksStep(slice) && kinds_[slice] != SliceKind::kNoWork)
        (RowOf(trace_.meaning.phases, slice) != nullptr ? phased : plain).push_back(slice);
    }
    if (phased.size() > kMaxRangesInAStep * plain.size()) return phased;
    return plain.empty() ? RepeatedRange() : plain;
  }

  // A step has the phase of its own range, or else of those inside it.
  void FindPhase(TraceStep& step) const {
    const std::vector<StepPhase>& phases = trace_.meaning.phases;
    for (auto row = std::ranges::lower_bound(phases, step.slice, {}, &StepPhase::slice);
         row != phases.end() && trace_.slices.start[row->slice] < step.span.end; ++row) {
      if (ranks_.cycle_of_track[trace_.slices.track[row->slice]] != step.cycle) continue;
      if (step.phase.empty()) {
        step.phase = row->name;
        step.tokens = row->tokens;
        step.phase_range = row->slice;
      } else if (step.phase != row->name && StepPhase::IsOfServing(step.phase)) {
        step.phase = StepPhase::kMixed;
      }
      if (row->slice == step.slice) return;
    }
  }

  // The range that covers most, of those that are called like a step or fill nearly all the trace.
  std::vector<SliceId> RepeatedRange() const {
    const NameTable plain(trace_, WithoutDigits);
    std::vector<bool> is_named_step(plain.size());
    for (StringId id = 0; id < plain.size(); ++id) is_named_step[id] = IsNamedStep(plain[id]);
    std::map<StringId, std::vector<SliceId>> ranges;
    for (const SliceId slice : trace_.ids()) {
      if ((kinds_[slice] == SliceKind::kAnnotation && !IsPartOfAStep(trace_.PurposeOf(slice))) ||
          (kinds_[slice] == SliceKind::kOperator && is_named_step[plain.IdOf(slice)]))
        ranges[plain.IdOf(slice)].push_back(slice);
    }
    const TimeSpan whole{trace_.traced_start(), trace_.traced_end()};
    std::tuple<bool, bool, int64_t> best;
    std::vector<SliceId> chosen;
    for (const auto& [name, slices] : ranges) {
      if (IsPartOfAStep(plain[name])) continue;
      Coverage covered;
      for (const SliceId slice : slices) covered.Add(SpanOf(trace_, slice));
      const bool sounds_right = HasAnyOf(plain[name], {"step", "iter", "batch", "execute_"});
      const bool repeats = slices.size() >= 2 * ranks_.cycles.size();
      const std::tuple merit(sounds_right, repeats, covered.Within(whole));
      // A step that only launches work is over long before that is.
      const int64_t least = sounds_right ? (trace_.launches.all().empty() ? whole.length() / 4 : 0)
                                         : whole.length() / 4 * 3;
      if (merit > best && (repeats || sounds_right) && covered.Within(whole) >= least)
        std::tie(best, chosen) = std::tie(merit, slices);
    }
    return chosen;
  }

  void Add(SliceId marker, bool is_period) {
    const uint32_t cycle = ranks_.cycle_of_track[trace_.slices.track[marker]];
    std::vector<TraceStep>& steps = by_cycle_[cycle];
    TimeSpan span{trace_.slices.start[marker], trace_.End(marker)};
    if (is_period) {
      span.end = trace_.traced_end();
      if (!steps.empty()) steps.back().span.end = span.begin;
    } else if (!steps.empty() && span.end <= steps.back().span.end &&
               trace_.slices.track[marker] == trace_.slices.track[steps.back().slice]) {
      return;  // It is inside another.
    }
    steps.push_back(
        {.slice = marker,
         .rank = ranks_.cycles[cycle].rank,
         .cycle = cycle,
         .span = span,
         .is_cut_off = trace_.Has(marker, slice_flag::kUnfinished | slice_flag::kNoDuration)});
  }

  int64_t SlicesIn(const TraceStep& step) const {
    const std::vector<int64_t>& starts = trace_.slices.start;
    return std::ranges::lower_bound(starts, step.span.end) -
           std::ranges::lower_bound(starts, step.span.begin);
  }

  // A step at either end that has under half the time, and half the slices, of every other.
  void MarkCutOff(std::vector<TraceStep>& steps) const {
    if (steps.size() < 2) return;
    const std::span others(steps.begin() + (steps.size() > 2 ? 1 : 0), steps.end() - 1);
    for (TraceStep* outer : {&steps.front(), &steps.back()}) {
      outer->is_cut_off |= std::ranges::all_of(others, [&](const TraceStep& other) {
        return 2 * outer->span.length() < other.span.length() &&
               2 * SlicesIn(*outer) < SlicesIn(other);
      });
    }
  }

  static void MarkWarmUp(std::vector<TraceStep>& steps, std::optional<int> count) {
    std::vector<TraceStep*> whole;
    std::vector<double> times;
    for (TraceStep& step : steps) {
      if (step.is_cut_off) continue;
      whole.push_back(&step);
      times.push_back(static_cast<double>(step.span.length()));
    }
    for (TraceStep* step : whole | std::views::take(count ? *count : CountWarmUp(times)))
      step->is_warm_up = true;
  }

  // The leading steps that stand out from the later half. They are no warm-up if they go on for a
  // quarter of a long recording, or if steps like them come again and again.
  static int64_t CountWarmUp(std::span<const double> times) {
    constexpr double kDeviations = 4.5;  // Three standard ones.
    constexpr size_t kAlwaysPlausible = 3;
    const size_t half = times.size() / 2;
    std::vector<double> later(times.begin() + std::ssize(times) / 2, times.end());
    const double median = SpreadOf(later).median;
    for (double& time : later) time = std::abs(time - median);
    const double limit = median + std::max(kDeviations * SpreadOf(later).median,
                                           (later.size() < 2 ? 0.5 : 0.1) * median);
    size_t count = 0;
    while (count < half && times[count] > limit) ++count;
    if (count == 0 || count > std::max(kAlwaysPlausible, times.size() / 4)) return 0;
    const int64_t alike = std::ranges::count_if(times.subspan(count), [&](double time) {
      return std::abs(time - times[0]) < (times[0] - median) / 4;
    });
    return alike >= 2 ? 0 : static_cast<int64_t>(count);
  }

  const Trace& trace_;
  const std::vector<SliceKind>& kinds_;
  const NameTable& names_;
  const RankMap& ranks_;
  std::vector<std::vector<TraceStep>> by_cycle_;
};

}  // namespace

StepList FindSteps(const Trace& trace, const std::vector<SliceKind>& kinds, const NameTable& names,
                   const RankMap& ranks, const StepChoice& choice) {
  return StepFinder(trace, kinds, names, ranks).Find(choice);
}

}  // namespace loopscope::inline analysis
