#include "analysis/comparison.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/between_steps.h"
#include "analysis/step_costs.h"
#include "support/parallel.h"

namespace loopscope::inline analysis {
namespace {

// Together they let noise pass for a change at most three times in a hundred.
constexpr double kRowsAlpha = 0.02;
constexpr double kStepsAlpha = 0.01;
// The least changes that matter, as parts of a step.
constexpr double kLeastRowChange = 0.0025;
constexpr double kLeastStepChange = 0.01;

bool CallsDiffer(double before, double after) {
  constexpr double kTolerance = 0.02;
  return std::abs(after - before) > kTolerance * std::max(before, after);
}

// A recording of a fixed length holds fewer calls of a slower program, and its total stays the
// same. An edit also changes calls, but of few rows. So the work is unequal if, of the rows that
// both sides have, those whose calls differ hold most of the time. Shapes are ignored, and so is
// the host if the GPUs have a row in common, because a host that waits may poll any number of
// times.
std::optional<UnequalWork> FindUnequalWork(std::span<const ComparedRow> rows) {
  struct Total {
    std::array<double, 2> calls{};
    double ns = 0;
  };
  for (const bool is_on_gpu : {true, false}) {
    UnequalWork work{.is_on_gpu = is_on_gpu};
    std::map<std::string_view, Total> totals;
    for (const ComparedRow& row : rows) {
      if (row.is_on_gpu != is_on_gpu) continue;
      Total& total = totals[row.name()];
      for (const Side side : kSides) {
        total.calls[side] += row.sides[side].calls;
        total.ns += row.sides[side].ns;
        work.all_calls[side] += row.sides[side].calls;
      }
    }
    double common_ns = 0;
    double unequal_ns = 0;
    double longest_ns = 0;
    for (const auto& [name, total] : totals) {
      if (total.calls[kBefore] == 0 || total.calls[kAfter] == 0) continue;
      common_ns += total.ns;
      if (!CallsDiffer(total.calls[kBefore], total.calls[kAfter])) continue;
      unequal_ns += total.ns;
      if (total.ns <= longest_ns) continue;
      longest_ns = total.ns;
      work.name = name;
      work.calls = total.calls;
    }
    if (unequal_ns > common_ns / 2) return work;
    if (common_ns > 0) break;
  }
  return std::nullopt;
}

// A step's time grows with its tokens, and at most with their square, as a prefill's attention
// does. A decode has one token for each request, so it grows at most in proportion.
bool BatchesExplainChange(const Comparison& comparison, bool is_decode) {
  constexpr double kUnlike = 1.1;
  constexpr double kAboutAsLong = 0.95;
  double tokens = static_cast<double>(comparison.tokens[kAfter].value_or(0));
  if (tokens <= 0 || comparison.tokens[kBefore] <= 0) return false;
  tokens /= static_cast<double>(comparison.tokens[kBefore].value_or(1));
  double time = 1 + comparison.change();
  if (tokens < 1) std::tie(tokens, time) = std::pair(1 / tokens, 1 / time);
  return tokens > kUnlike && time >= kAboutAsLong && time <= (is_decode ? tokens : tokens * tokens);
}

ChangeVerdict UnlessNoise(std::optional<bool> exceeds_noise, ChangeVerdict verdict) {
  if (!exceeds_noise) return ChangeVerdict::kUntested;
  return *exceeds_noise ? verdict : ChangeVerdict::kNoise;
}

std::optional<bool> StepsExceedNoise(std::span<const double> before,
                                     std::span<const double> after) {
  const MannWhitney test(before.size(), after.size());
  if (test.PValue(before, after) <= kStepsAlpha) return true;
  // Steps of very different sizes hide a change from that test, but two runs may have the same
  // sizes in the same order. Even slight drift moves every pair the same way, so the
  // sign test counts only for a large change.
  constexpr double kLeastPairedChange = 0.05;
  const double ratio =
      std::reduce(after.begin(), after.end()) / std::reduce(before.begin(), before.end());
  if (before.size() == after.size() && std::abs(ratio - 1) > kLeastPairedChange &&
      SignTestPValue(before, after) <= kStepsAlpha / 2)
    return true;
  // A test that one hiccup would blind cannot say that there is no change.
  return test.PValueWithOutlier() <= kStepsAlpha ? std::optional(false) : std::nullopt;
}

// Adds what the slow steps show to the verdict on the typical step.
ChangeVerdict WithStalls(ChangeVerdict typical, const TimeShift& shift,
                         const std::optional<StallChange>& stalls, double mean_change_ns) {
  if (stalls && stalls->is_confirmed && stalls->is_after == (mean_change_ns > 0))
    return ChangeVerdict::kStall;
  if (typical == ChangeVerdict::kShift)
    return shift.change_ns() * mean_change_ns > 0 ? typical : ChangeVerdict::kSlowSteps;
  return stalls ? ChangeVerdict::kSlowSteps : typical;
}

// A row's time and calls in each sample of one side, for one step.
struct RowSamples {
  std::vector<double> ns;
  std::vector<double> calls;
};

// Gives the verdicts of a comparison. A shift must pass three tests in turn: it is not noise, it is
// large enough to matter, and drift between the recordings cannot explain it.
class ChangeJudge {
 public:
  using SamplesOf = std::function<RowSamples(size_t row, Side)>;

  ChangeJudge(Comparison& comparison, std::array<size_t, 2> samples, const SamplesOf& samples_of)
      : comparison_(comparison),
        step_ns_(static_cast<double>(
            std::min(comparison.steps[kBefore].median_ns, comparison.steps[kAfter].median_ns))),
        shifts_(comparison.rows.size()),
        stalls_(comparison.rows.size()) {
    const MannWhitney test(samples[kBefore], samples[kAfter]);
    std::vector<double> p_values(comparison.rows.size());
    InParallel(p_values.size(), [&](size_t row) {
      const RowSamples before = samples_of(row, kBefore);
      const RowSamples after = samples_of(row, kAfter);
      p_values[row] = test.PValue(before.ns, after.ns);
      // Counts are exact, so they show a change that a busy machine hides in the times.
      if (FollowsItsCalls(comparison.rows[row]))
        p_values[row] = std::min(p_values[row], test.PValue(before.calls, after.calls));
      shifts_[row] = TimeShift(before.ns, after.ns);
      stalls_[row] = CompareStalls(before.ns, after.ns, step_ns_);
    });
    exceeds_noise_ = SignificantAmong(p_values, test.LeastPValue(), kRowsAlpha);
  }

  void Judge(std::span<const double> steps_before, std::span<const double> steps_after) {
    const DriftEstimate host = DriftOf(false);
    const DriftEstimate gpu = DriftOf(true);
    const TimeShift step(steps_before, steps_after);
    comparison_.stalls = CompareStalls(steps_before, steps_after, step_ns_);
    double beyond_drift_ns = 0;  // Of the rows that moved as the step did.
    for (size_t index = 0; index < shifts_.size(); ++index) {
      ComparedRow& row = comparison_.rows[index];
      const TimeShift& shift = shifts_[index];
      ChangeVerdict size = ChangeVerdict::kShift;
      if (std::abs(shift.change_ns()) < kLeastRowChange * step_ns_)
        size = ChangeVerdict::kSmall;
      else if (!FollowsItsCalls(row) &&
               (CouldBePlacement(row, shift) ||
                (row.is_on_gpu ? gpu : host).CouldExplain(shift, row.name())))
        size = ChangeVerdict::kDrift;
      else if (exceeds_noise_[index] != false && shift.change_ns() * step.change_ns() > 0)
        beyond_drift_ns += std::abs(shift.change_ns());
      row.verdict = WithStalls(UnlessNoise(exceeds_noise_[index], size), shift, StallsOf(index),
                               row.change_ns());
    }

    const bool has_gpu = std::ranges::any_of(comparison_.rows, &ComparedRow::is_on_gpu);
    ChangeVerdict size = ChangeVerdict::kShift;
    if (std::abs(step.change_ns()) < kLeastStepChange * step_ns_)
      size = ChangeVerdict::kSmall;
    else if (beyond_drift_ns < std::abs(step.change_ns()) / 2 &&
             (host.CouldExplain(step) || (has_gpu && gpu.CouldExplain(step))))
      size = ChangeVerdict::kDrift;
    comparison_.median_verdict = UnlessNoise(StepsExceedNoise(steps_before, steps_after), size);
    comparison_.verdict = WithStalls(comparison_.median_verdict, step, comparison_.stalls,
                                     comparison_.mean_ns[kAfter] - comparison_.mean_ns[kBefore]);
  }

 private:
  static bool HasSameCalls(const ComparedRow& row) {
    constexpr double kTolerance = 0.1;
    const auto [fewer, more] = std::minmax(row.sides[kBefore].calls, row.sides[kAfter].calls);
    return more - fewer <= kTolerance * more;
  }

  // Whether the time moved with the number of calls. Drift cannot do that, since it only changes
  // how long a call takes.
  static bool FollowsItsCalls(const ComparedRow& row) {
    const auto& [before, after] = row.sides;
    if (HasSameCalls(row)) return false;
    if (before.ns <= 0 || after.ns <= 0) return true;
    return std::log(after.ns / before.ns) / std::log(after.calls / before.calls) >= 0.5;
  }

  // Where a process happens to put its data and its threads moves a short call by some
  // microseconds, for as long as that process lives. No other row need show it.
  bool CouldBePlacement(const ComparedRow& row, const TimeShift& shift) const {
    constexpr double kNanosOfACall = 20'000;
    constexpr double kShareOfAStep = 0.02;
    return !row.is_on_gpu &&
           std::abs(shift.change_ns()) <
               std::min(kNanosOfACall * row.sides[kBefore].calls, kShareOfAStep * step_ns_);
  }

  // Among many rows, some have evenly spaced hiccups by chance. So the steps must stall too.
  std::optional<StallChange> StallsOf(size_t row) const {
    std::optional<StallChange> stalls = stalls_[row];
    const std::optional<StallChange>& of_steps = comparison_.stalls;
    if (stalls && (!of_steps || !of_steps->is_confirmed || of_steps->is_after != stalls->is_after))
      stalls->is_confirmed = false;
    return stalls;
  }

  DriftEstimate DriftOf(bool is_on_gpu) const {
    std::vector<DriftEstimate::Witness> witnesses;
    for (size_t index = 0; index < shifts_.size(); ++index) {
      const ComparedRow& row = comparison_.rows[index];
      if (row.is_on_gpu == is_on_gpu && HasSameCalls(row) && shifts_[index].has_ratio())
        witnesses.push_back({row.name(), shifts_[index]});
    }
    return {std::move(witnesses), is_on_gpu ? DriftEstimate::kGpu : DriftEstimate::kHost, step_ns_};
  }

  Comparison& comparison_;
  double step_ns_;
  // These have an item for each row.
  std::vector<TimeShift> shifts_;
  std::vector<std::optional<StallChange>> stalls_;
  std::vector<std::optional<bool>> exceeds_noise_;
};

bool HasAnyShape(const Analysis& analysis) {
  return !analysis.shapes().empty() || !analysis.trace().tables.empty();
}

class Comparer {
 public:
  Comparer(std::array<const Analysis*, 2> analyses, const FrameMatcher& match_frame)
      : analyses_(analyses), match_frame_(match_frame) {
    const bool with_shapes = HasAnyShape(*analyses[kBefore]) && HasAnyShape(*analyses[kAfter]);
    InParallel(2, [&](size_t side) {
      costs_[side] = std::make_unique<StepCosts>(*analyses[side], with_shapes);
    });
  }

  Comparison Compare() && {
    FindReplacedKernels();
    result_.are_steps_chosen = !analyses_[kAfter]->choice().marker.empty();
    for (const Side side : kSides) {
      for (const StepCost& cost : costs_[side]->costs) Place(side, cost);
      result_.steps[side] = StatisticsOf(analyses_[side]->steps());
      result_.omits_background_threads |= costs_[side]->omits_background_threads;
      result_.has_steps[side] = analyses_[side]->has_steps();
      result_.between_ns[side] = MeasureBetweenSteps(*analyses_[side]).mean_ns;
      result_.warm_up[side] =
          std::ranges::count_if(analyses_[side]->marked().steps, &TraceStep::is_warm_up);
      if (result_.has_steps[side])
        result_.tokens[side] = analyses_[side]->steps()[analyses_[side]->MedianStep()].tokens;
    }
    for (const Side side : kSides) {
      AddUp(side);
      CountOperatorCalls(side);
      TakeSlowestRanks(side);
    }
    result_.has_unlike_batches =
        BatchesExplainChange(result_, analyses_[kAfter]->phase() == StepPhase::kDecode);
    if (result_.has_steps[kAfter] && result_.is_comparable()) Test();
    if (!result_.has_steps[kBefore] && !result_.has_steps[kAfter])
      result_.unequal_work = FindUnequalWork(result_.rows);
    Rank();
    return std::move(result_);
  }

 private:
  const StepCost* LauncherOf(Side side, const StepCost& cost) const {
    const int32_t index = cost.launcher != kNoSlice ? costs_[side]->of_slice[cost.launcher] : -1;
    return index >= 0 ? &costs_[side]->costs[index] : nullptr;
  }

  FrameId FrameOf(Side side, const StepCost& cost) const {
    return cost.example != kNoSlice ? analyses_[side]->trace().Frame(cost.example) : kNoFrame;
  }

  std::string KeyOf(Side side, const StepCost& cost) const {
    if (const FrameId frame = FrameOf(side, cost); frame != kNoFrame && match_frame_) {
      const std::string& category = analyses_[side]->trace().Category(cost.example);
      // A call is the same whatever its kernel is now called, and wherever that runs.
      if (const std::optional<size_t> place = match_frame_(side, frame))
        return fmt::format("{}\n{}", *place, category == "kernel" ? "" : category + cost.name);
    }
    return fmt::format("{}\n{}\n{}", cost.is_on_gpu, VersionIndependentName(cost.name), cost.shape);
  }

  // Another library or GPU has other kernels, and then it is their operators that can be compared.
  void FindReplacedKernels() {
    std::array<std::set<std::string>, 2> kernels;
    for (const Side side : kSides) {
      for (const StepCost& cost : costs_[side]->costs) {
        if (cost.is_on_gpu) kernels[side].insert(cost.name);
      }
    }
    std::ranges::set_intersection(kernels[kBefore], kernels[kAfter],
                                  std::inserter(common_kernels_, common_kernels_.end()));
    for (const Side side : kSides) {
      for (const StepCost& cost : costs_[side]->costs) {
        if (const StepCost* launcher = LauncherOf(side, cost);
            launcher != nullptr && !common_kernels_.contains(cost.name))
          has_own_kernels_[KeyOf(side, *launcher)][side] = true;
      }
    }
  }

  void Place(Side side, const StepCost& cost) {
    const StepCost* launcher = LauncherOf(side, cost);
    const bool is_replaced = launcher != nullptr && !common_kernels_.contains(cost.name) &&
                             has_own_kernels_[KeyOf(side, *launcher)] == std::array{true, true};
    const StepCost& named = is_replaced ? *launcher : cost;
    const auto [index, is_new] =
        row_by_key_.try_emplace((is_replaced ? "kernels of " : "") + KeyOf(side, named),
                                static_cast<int32_t>(result_.rows.size()));
    if (is_new) {
      result_.rows.emplace_back();
      parts_.emplace_back();
    }
    ComparedRow& row = result_.rows[index->second];
    row.shape = named.shape;
    row.is_on_gpu = cost.is_on_gpu;
    row.has_other_kernels = is_replaced;
    std::string& name = row.sides[side].name;
    if (name.empty()) name = named.name;
    // One of several functions must not stand for them all, but a vendor's name for a call may.
    if (name != named.name && name.find(".py") != name.npos) name = VersionIndependentName(name);
    row.sides[side].frame = FrameOf(side, cost);
    parts_[index->second][side].push_back(&cost);
    row_of_cost_[side].push_back(index->second);
  }

  void AddUp(Side side) {
    StepStatistics& statistics = result_.steps[side];
    const std::vector<StepCost>& costs = costs_[side]->costs;
    if (statistics.count == 0) {  // A report has no time but that of its rows.
      for (const StepCost& cost : costs) statistics.mean.compute_ns += std::llround(cost.total_ns);
      statistics.median_ns = statistics.p95_ns = statistics.min_ns = statistics.max_ns =
          statistics.mean.compute_ns;
    }
    const double steps = std::max(1.0, static_cast<double>(statistics.count));
    result_.mean_ns[side] = result_.remainder_ns[side] =
        static_cast<double>(statistics.mean.total_ns());
    std::vector<size_t> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t index) { return costs[index].total_ns; });
    std::set<std::pair<int32_t, std::string_view>> listed;
    for (const size_t index : order) {
      const StepCost& cost = costs[index];
      const int32_t own = row_of_cost_[side][index];
      result_.rows[own].sides[side].ns += cost.total_ns / steps;
      result_.rows[own].sides[side].calls += cost.calls / steps;
      result_.remainder_ns[side] -= cost.total_ns / steps;
      const StepCost* launcher = LauncherOf(side, cost);
      for (const int32_t row :
           {result_.rows[own].has_other_kernels ? own : -1,
            launcher != nullptr ? row_of_cost_[side][launcher - costs.data()] : -1}) {
        if (row >= 0 && listed.emplace(row, cost.name).second)
          result_.rows[row].sides[side].kernels.push_back(cost.name);
      }
    }
  }

  // One library does in a fill and two kernels what another does in one kernel. The calls of a row
  // that is named after an operator are therefore that operator's.
  void CountOperatorCalls(Side side) {
    if (std::ranges::none_of(result_.rows, &ComparedRow::has_other_kernels)) return;
    const Analysis& analysis = *analyses_[side];
    std::vector<int32_t>& cost_of = costs_[side]->of_slice;
    std::map<int32_t, std::vector<Link>> launches;  // By row, from operators to their work.
    for (const GpuDevice& device : analysis.devices()) {
      for (const auto& [launch, work] : device.work) {
        if (cost_of[work] < 0) continue;
        if (const int32_t row = row_of_cost_[side][cost_of[work]];
            result_.rows[row].has_other_kernels)
          launches[row].push_back({analysis.OperatorAround(launch), work});
      }
    }
    const auto is_copy = [&](const Link& link) {
      return analysis.Kind(link.to) == SliceKind::kCopy;
    };
    for (auto& [row, links] : launches) {
      // Fills and copies stay in the row's time, but not among the slices that show its calls.
      if (!std::ranges::all_of(links, is_copy)) {
        for (const Link& link : links | std::views::filter(is_copy)) cost_of[link.to] = -1;
      }
      std::ranges::sort(links, {}, &Link::from);
      const auto repeated = std::ranges::unique(links, {}, &Link::from);
      result_.rows[row].sides[side].calls =
          analysis.WeightOf(links[0].to) * static_cast<double>(links.size() - repeated.size()) /
          std::max(1.0, static_cast<double>(result_.steps[side].count));
    }
  }

  // A job is as fast as its slowest rank.
  void TakeSlowestRanks(Side side) {
    if (analyses_[side]->ranks().size() < 2 || !analyses_[side]->has_steps()) return;
    std::vector<TraceStep> turns;
    for (const int64_t ns : costs_[side]->turns) turns.push_back({.span = {0, ns}});
    const TimeSplit mean = result_.steps[side].mean;
    result_.steps[side] = StatisticsOf(turns);
    result_.steps[side].mean = mean;
    const std::vector<int64_t>& times = costs_[side]->turns;
    result_.mean_ns[side] = static_cast<double>(std::reduce(times.begin(), times.end())) /
                            static_cast<double>(times.size());
  }

  RowSamples SamplesOf(size_t row, Side side) const {
    const StepCosts& costs = *costs_[side];
    RowSamples samples{std::vector<double>(costs.samples), std::vector<double>(costs.samples)};
    for (const StepCost* cost : parts_[row][side]) {
      for (const StepCost::InSample& part : cost->by_sample) {
        samples.ns[part.sample] += part.ns;
        samples.calls[part.sample] += part.calls;
      }
    }
    for (double& ns : samples.ns) ns /= costs.steps_in_sample;
    for (double& calls : samples.calls) calls /= costs.steps_in_sample;
    return samples;
  }

  void Test() {
    const auto steps = [this](Side side) {
      return std::vector<double>(costs_[side]->turns.begin(), costs_[side]->turns.end());
    };
    ChangeJudge judge(result_, {costs_[kBefore]->samples, costs_[kAfter]->samples},
                      [this](size_t row, Side side) { return SamplesOf(row, side); });
    judge.Judge(steps(kBefore), steps(kAfter));
  }

  void Rank() {
    std::vector<int32_t> order(result_.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](int32_t row) {
      return std::abs(result_.rows[row].change_ns());
    });
    std::vector<int32_t> place(order.size());
    std::vector<ComparedRow> unranked = std::exchange(result_.rows, {});
    for (const int32_t row : order) {
      place[row] = static_cast<int32_t>(result_.rows.size());
      result_.rows.push_back(std::move(unranked[row]));
    }
    for (const Side side : kSides) {
      result_.row_of_slice[side] = std::move(costs_[side]->of_slice);
      for (int32_t& index : result_.row_of_slice[side])
        index = index >= 0 ? place[row_of_cost_[side][index]] : -1;
    }
  }

  std::array<const Analysis*, 2> analyses_;
  const FrameMatcher& match_frame_;
  std::array<std::unique_ptr<StepCosts>, 2> costs_;
  std::set<std::string> common_kernels_;
  std::unordered_map<std::string, std::array<bool, 2>> has_own_kernels_;  // By operator.
  std::unordered_map<std::string, int32_t> row_by_key_;
  std::array<std::vector<int32_t>, 2> row_of_cost_;
  std::vector<std::array<std::vector<const StepCost*>, 2>> parts_;  // Of each row.
  Comparison result_;
};

}  // namespace

double Comparison::change() const {
  return static_cast<double>(steps[kAfter].median_ns - steps[kBefore].median_ns) /
         static_cast<double>(std::max<int64_t>(steps[kBefore].median_ns, 1));
}

double Comparison::mean_change() const {
  return (mean_ns[kAfter] - mean_ns[kBefore]) / std::max(mean_ns[kBefore], 1.0);
}

double Comparison::loop_change() const {
  const double before = mean_ns[kBefore] + between_ns[kBefore];
  return (mean_ns[kAfter] + between_ns[kAfter] - before) / std::max(before, 1.0);
}

GateResult Comparison::Gate(double percent) const {
  if (!is_comparable()) return GateResult::kNotComparable;
  const bool is_noise = median_verdict == ChangeVerdict::kNoise;
  if (100 * change() > percent && !is_noise) return GateResult::kMedianGrew;
  const bool stalls_more = stalls && stalls->is_after;
  if (100 * mean_change() > percent && (!is_noise || stalls_more)) return GateResult::kMeanGrew;
  const bool grew_between =
      between_ns[kAfter] - between_ns[kBefore] > mean_ns[kAfter] - mean_ns[kBefore];
  if (100 * loop_change() > percent && grew_between && !are_steps_chosen)
    return GateResult::kLoopGrew;
  return GateResult::kPassed;
}

std::vector<SliceId> Comparison::SlicesOf(size_t row, Side side) const {
  std::vector<SliceId> slices;
  for (SliceId slice = 0; slice < std::ssize(row_of_slice[side]); ++slice) {
    if (std::cmp_equal(row_of_slice[side][slice], row)) slices.push_back(slice);
  }
  return slices;
}

ChangeVerdict JudgeStepsAlone(std::span<const double> before, std::span<const double> after) {
  const TimeShift shift(before, after);
  if (!shift.has_ratio()) return ChangeVerdict::kUntested;
  ChangeVerdict size = ChangeVerdict::kShift;
  if (std::abs(shift.ratio()) < kLeastStepChange)
    size = ChangeVerdict::kSmall;
  else if (std::abs(shift.ratio()) < std::log(DriftEstimate::kHost.least))
    size = ChangeVerdict::kDrift;
  return UnlessNoise(StepsExceedNoise(before, after), size);
}

Comparison CompareTraces(const Analysis& before, const Analysis& after,
                         const FrameMatcher& match_frame) {
  return Comparer({&before, &after}, match_frame).Compare();
}

}  // namespace loopscope::inline analysis
