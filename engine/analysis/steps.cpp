#include "analysis/steps.h"

#include <functional>
#include <ranges>

#include "analysis/statistics.h"
#include "support/error.h"
#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope {
namespace {

// "iteration 12" and "iteration 13" are one range. So are vLLM's steps, which list their sizes.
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
bool IsPartOfAStep(const std::string& name) {
  return HasAnyOf(name, {"::", "dataloader", "__next__", "optimizer", "norm"});
}

// An operator's name must be more telling than an annotation's.
bool IsNamedStep(const std::string& name) {
  std::string lower = Lowered(name);
  lower.erase(lower.find_last_not_of(" _-#:") + 1);
  return lower.ends_with("step") || lower.ends_with("iteration") || lower == "iter";
}

class StepFinder {
 public:
  StepFinder(const Trace& trace, const std::vector<SliceRole>& roles, const NameTable& names,
             const RankMap& ranks)
      : trace_(trace), roles_(roles), names_(names), ranks_(ranks), by_rank_(ranks.ranks.size()) {}

  StepList Find(const StepChoice& choice) {
    const std::vector<SliceId> markers =
        choice.marker.empty() ? Recognised() : Named(choice.marker);
    if (markers.empty()) return {};
    StepList list{.marker = names_.Of(markers[0]), .are_on_gpu = IsOnGpu(roles_[markers[0]])};
    list.are_periods = list.are_on_gpu || trace_.Has(markers[0], slice_flag::kInstant);
    for (const SliceId marker : markers) Add(marker, list.are_periods);
    for (std::vector<TraceStep>& steps : by_rank_) {
      if (steps.empty()) continue;
      // Our own repeats are whole, and follow a warm-up of their own.
      const bool is_own = trace_.Frame(steps[0].slice) != kNoFrame && !list.are_periods;
      if (list.are_periods) steps.back().is_cut_off = true;
      if (!is_own) MarkCutOff(steps);
      if (!is_own || choice.warm_up) MarkWarmUp(steps, choice.warm_up);
      list.steps.insert(list.steps.end(), steps.begin(), steps.end());
    }
    if (choice.warm_up.value_or(0) > 0 && std::ranges::none_of(list.steps, &TraceStep::is_steady))
      throw InputError("no whole step is left after {} of warm-up", choice.warm_up.value_or(0));
    std::ranges::sort(list.steps, {}, &TraceStep::slice);
    return list;
  }

 private:
  std::vector<SliceId> WithName(const std::function<bool(const std::string&)>& is_wanted) const {
    std::vector<uint8_t> wanted(names_.size());
    for (StringId id = 0; id < wanted.size(); ++id) wanted[id] = is_wanted(names_[id]) ? 1 : 0;
    std::vector<SliceId> slices;
    for (SliceId slice = 0; slice < trace_.size(); ++slice) {
      if (wanted[names_.IdOf(slice)] != 0 && (roles_[slice] != SliceRole::kNoWork ||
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

  std::vector<SliceId> Recognised() const {
    std::vector<SliceId> known = WithName([](const std::string& name) {
      return name == "ProfilerStep" || name == "model_run" || name == "Step";
    });
    std::erase_if(known, [this](SliceId slice) {
      return trace_.Name(slice) == "Step" && trace_.Category(slice) != "step";
    });
    if (known.empty()) known = Numbered();
    return known.empty() ? RepeatedRange() : known;
  }

  // JAX and TensorFlow number a step in its arguments, whatever it is called.
  std::vector<SliceId> Numbered() const {
    SliceArgs args(trace_);
    std::vector<bool> is_seen(names_.size());
    for (SliceId slice = 0; slice < trace_.size(); ++slice) {
      if (roles_[slice] != SliceRole::kOperator || is_seen[names_.IdOf(slice)]) continue;
      is_seen[names_.IdOf(slice)] = true;
      if (!args.Value(slice, "step_num").empty()) return Named(names_.Of(slice));
    }
    return {};
  }

  // The range that covers most, of those that are called like a step or fill nearly all the trace.
  std::vector<SliceId> RepeatedRange() const {
    const NameTable kinds(trace_, WithoutDigits);
    std::vector<bool> is_named_step(kinds.size());
    for (StringId id = 0; id < kinds.size(); ++id) is_named_step[id] = IsNamedStep(kinds[id]);
    std::map<StringId, std::vector<SliceId>> ranges;
    for (SliceId slice = 0; slice < trace_.size(); ++slice) {
      if (roles_[slice] == SliceRole::kAnnotation ||
          (roles_[slice] == SliceRole::kOperator && is_named_step[kinds.IdOf(slice)]))
        ranges[kinds.IdOf(slice)].push_back(slice);
    }
    const TimeSpan whole{trace_.start_time, trace_.end_time};
    std::tuple<bool, bool, int64_t> best;
    std::vector<SliceId> chosen;
    for (const auto& [kind, slices] : ranges) {
      if (IsPartOfAStep(kinds[kind])) continue;
      Coverage covered;
      for (const SliceId slice : slices) covered.Add(SpanOf(trace_, slice));
      const bool sounds_right = HasAnyOf(kinds[kind], {"step", "iter", "batch", "execute_"});
      const bool repeats = slices.size() >= 2 * ranks_.ranks.size();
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
    const uint32_t rank = ranks_.of_track[trace_.slices.track[marker]];
    std::vector<TraceStep>& steps = by_rank_[rank];
    TimeSpan span{trace_.slices.start[marker], trace_.End(marker)};
    if (is_period) {
      span.end = trace_.end_time;
      if (!steps.empty()) steps.back().span.end = span.begin;
    } else if (!steps.empty() && span.end <= steps.back().span.end &&
               trace_.slices.track[marker] == trace_.slices.track[steps.back().slice]) {
      return;  // It is inside another.
    }
    steps.push_back(
        {.slice = marker,
         .rank = rank,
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

  // The leading steps that stand out from the later half.
  static void MarkWarmUp(std::vector<TraceStep>& steps, std::optional<int> count) {
    constexpr double kDeviations = 4.5;  // Three standard ones.
    std::vector<TraceStep*> whole;
    for (TraceStep& step : steps) {
      if (!step.is_cut_off) whole.push_back(&step);
    }
    const size_t half = whole.size() / 2;
    std::vector<double> later;
    for (const TraceStep* step : whole | std::views::drop(half))
      later.push_back(static_cast<double>(step->span.length()));
    const double median = SpreadOf(later).median;
    for (double& time : later) time = std::abs(time - median);
    const double limit = median + std::max(kDeviations * SpreadOf(later).median,
                                           (later.size() < 2 ? 0.5 : 0.1) * median);
    for (int i = 0; i < std::ssize(whole); ++i) {
      if (count ? i >= *count
                : std::cmp_greater_equal(i, half) ||
                      static_cast<double>(whole[i]->span.length()) <= limit)
        break;
      whole[i]->is_warm_up = true;
    }
  }

  const Trace& trace_;
  const std::vector<SliceRole>& roles_;
  const NameTable& names_;
  const RankMap& ranks_;
  std::vector<std::vector<TraceStep>> by_rank_;
};

}  // namespace

StepList FindSteps(const Trace& trace, const std::vector<SliceRole>& roles, const NameTable& names,
                   const RankMap& ranks, const StepChoice& choice) {
  return StepFinder(trace, roles, names, ranks).Find(choice);
}

}  // namespace loopscope
