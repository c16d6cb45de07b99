#include "analysis/comparison.h"

#include <fmt/format.h>
#include <utility>

#include <numeric>
#include <set>
#include <unordered_map>

#include "analysis/significance.h"
#include "analysis/step_costs.h"
#include "support/parallel.h"

namespace loopscope {
namespace {

// Together they call identical runs different at most three times in a hundred.
constexpr double kRowsAlpha = 0.02;
constexpr double kStepsAlpha = 0.01;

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
    for (const Side side : kSides) {
      for (const StepCost& cost : costs_[side]->costs) Place(side, cost);
      result_.steps[side] = StatisticsOf(analyses_[side]->steps());
    }
    for (const Side side : kSides) {
      AddUp(side);
      TakeSlowestRanks(side);
    }
    Test();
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
    return fmt::format("{}\n{}\n{}", cost.is_on_gpu, LastingName(cost.name), cost.shape);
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
    if (name != named.name && name.find(".py") != name.npos) name = LastingName(name);
    row.sides[side].frame = FrameOf(side, cost);
    parts_[index->second][side].push_back(&cost);
    row_of_cost_[side].push_back(index->second);
  }

  void AddUp(Side side) {
    StepStatistics& statistics = result_.steps[side];
    const std::vector<StepCost>& costs = costs_[side]->costs;
    if (statistics.count == 0) {  // A report has no time but that of its rows.
      for (const StepCost& cost : costs) statistics.mean.compute_ns += cost.total_ns;
      statistics.median_ns = statistics.p95_ns = statistics.min_ns = statistics.max_ns =
          statistics.mean.compute_ns;
    }
    const double steps = std::max(1.0, static_cast<double>(statistics.count));
    result_.remainder_ns[side] = static_cast<double>(statistics.mean.total_ns());
    std::vector<size_t> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t index) { return costs[index].total_ns; });
    std::set<std::pair<int32_t, std::string_view>> listed;
    for (const size_t index : order) {
      const StepCost& cost = costs[index];
      const int32_t own = row_of_cost_[side][index];
      result_.rows[own].sides[side].ns += static_cast<double>(cost.total_ns) / steps;
      result_.rows[own].sides[side].calls += static_cast<double>(cost.calls) / steps;
      result_.remainder_ns[side] -= static_cast<double>(cost.total_ns) / steps;
      const StepCost* launcher = LauncherOf(side, cost);
      for (const int32_t row :
           {result_.rows[own].has_other_kernels ? own : -1,
            launcher != nullptr ? row_of_cost_[side][launcher - costs.data()] : -1}) {
        if (row >= 0 && listed.emplace(row, cost.name).second)
          result_.rows[row].sides[side].kernels.push_back(cost.name);
      }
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
  }

  void Test() {
    if (!analyses_[kBefore]->has_steps() || !analyses_[kAfter]->has_steps()) return;
    const MannWhitney test(costs_[kBefore]->sampled_steps.size(),
                           costs_[kAfter]->sampled_steps.size());
    // A test that one hiccup would blind cannot say that there is no change.
    const bool differs =
        test.PValue(costs_[kBefore]->sampled_steps, costs_[kAfter]->sampled_steps) <= kStepsAlpha;
    if (differs || test.PValueWithOutlier() <= kStepsAlpha) result_.is_significant = differs;
    std::vector<double> p_values(parts_.size());
    InParallel(parts_.size(), [&](size_t row) {
      std::array<std::vector<double>, 2> samples;
      for (const Side side : kSides) {
        samples[side].resize(costs_[side]->sampled_steps.size());
        for (const StepCost* cost : parts_[row][side]) {
          for (const auto& [step, ns] : cost->by_sample)
            samples[side][step] += static_cast<double>(ns);
        }
      }
      p_values[row] = test.PValue(samples[kBefore], samples[kAfter]);
    });
    for (size_t row = 0; const std::optional<bool> verdict :
                         SignificantAmong(p_values, test.LeastPValue(), kRowsAlpha))
      result_.rows[row++].is_significant = verdict;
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

std::vector<SliceId> Comparison::SlicesOf(size_t row, Side side) const {
  std::vector<SliceId> slices;
  for (SliceId slice = 0; slice < std::ssize(row_of_slice[side]); ++slice) {
    if (std::cmp_equal(row_of_slice[side][slice], row)) slices.push_back(slice);
  }
  return slices;
}

Comparison CompareTraces(const Analysis& before, const Analysis& after,
                         const FrameMatcher& match_frame) {
  return Comparer({&before, &after}, match_frame).Compare();
}

}  // namespace loopscope
