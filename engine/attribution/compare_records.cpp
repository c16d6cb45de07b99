#include "attribution/compare_records.h"

#include <numeric>

#include "analysis/statistics.h"
#include "attribution/changes.h"
#include "trace/given_range.h"

namespace loopscope::inline attribution {
namespace {

// Of the range that is analysed. Samples without times cannot be narrowed, so then no loop has any.
Attribution TimesOf(const AnalysedRecord& side) {
  Attribution whole(side.record);
  const StepChoice& choice = side.analysis.choice();
  if (!choice.from && !choice.to) return whole;
  return {side.record, whole, GivenRange(side.record.trace, choice.from, choice.to)};
}

// For times that something other than the program has moved by an unknown amount.
void WithdrawVerdicts(Comparison& comparison) {
  comparison.verdict = comparison.median_verdict = ChangeVerdict::kUntested;
  comparison.stalls.reset();
  for (ComparedRow& row : comparison.rows) row.verdict = ChangeVerdict::kUntested;
}

// The split of a mean step stays that of the profiled runs, since only they have one.
void UseUnprofiledSteps(std::array<const RunInfo*, 2> runs, Comparison& comparison) {
  std::array<std::vector<double>, 2> times;
  for (const Side side : kSides) {
    std::vector<int64_t> wall_ns = runs[side]->unprofiled_wall_ns;
    times[side].assign(wall_ns.begin(), wall_ns.end());
    const Spread<int64_t> spread = SpreadOf(wall_ns);
    comparison.steps[side] = {std::ssize(wall_ns), spread.median, Percentile(wall_ns, 0.95),
                              spread.min,          spread.max,    comparison.steps[side].mean};
    comparison.mean_ns[side] =
        std::reduce(times[side].begin(), times[side].end()) / static_cast<double>(wall_ns.size());
  }
  comparison.between_ns = {};
  comparison.warm_up = {};
  comparison.verdict = comparison.median_verdict = JudgeStepsAlone(times[kBefore], times[kAfter]);
}

class RunComparer {
 public:
  RunComparer(const AnalysedRecord& before, const AnalysedRecord& after)
      : records_{&before.record, &after.record},
        times_{TimesOf(before), TimesOf(after)},
        partners_{std::vector(times_[kBefore].loop_tree().size(), kNoTreeNode),
                  MatchTreeNodes(before.record.program, after.record.program)} {
    for (size_t tree_node = 0; const size_t old : partners_[kAfter]) {
      if (old != kNoTreeNode) partners_[kBefore][old] = tree_node;
      ++tree_node;
    }
  }

  // Its tree node in the later run, if both have it.
  std::optional<size_t> Match(Side side, FrameId frame) const {
    const size_t tree_node = times_[side].loop_tree().IndexOf(frame);
    if (tree_node == kNoTreeNode || partners_[side][tree_node] == kNoTreeNode) return std::nullopt;
    return side == kAfter ? tree_node : partners_[side][tree_node];
  }

  void AddLoops(ComparedRow& row) const {
    std::map<std::pair<Side, size_t>, ComparedRow> loops;
    std::array<double, 2> per_step{1, 1};
    for (const Side side : kSides) {
      const Attribution& times = times_[side];
      const LoopTree& loop_tree = times.loop_tree();
      const KernelRecord* kernel =
          KernelAt(*records_[side], loop_tree, loop_tree.IndexOf(row.sides[side].frame));
      // A copy that a library needs has the frame of its call too.
      const std::string& name = row.sides[side].name;
      const FrameRecord* call = records_[side]->program.Find(row.sides[side].frame);
      if (kernel == nullptr || (kernel->name != name && !name.starts_with(call->label))) continue;
      const size_t root = loop_tree.IndexOf(kernel->frame);
      if (root == kNoTreeNode || times[root].ns <= 0) continue;
      // Without samples on one side, its loops would seem to take no time.
      if (times.is_of_range() && times[root].samples == 0) return;
      // A range has totals, which must be brought to one step before they can be compared.
      if (times.is_of_range()) per_step[side] = row.sides[side].ns / times[root].ns;
      for (size_t tree_node = root; tree_node < loop_tree[root].end; ++tree_node) {
        if (!times.HasRow(tree_node)) continue;
        const std::optional<size_t> shared = Match(side, loop_tree[tree_node].id);
        // Samples are pooled over a kernel's calls, so each call has its share of every loop.
        loops[{shared ? kAfter : side, shared.value_or(tree_node)}].sides[side] = {
            times[tree_node].self_ns * row.sides[side].ns / times[root].ns, row.sides[side].calls,
            LabelOf(records_[side]->program, loop_tree[tree_node]), loop_tree[tree_node].id};
      }
    }
    for (auto& [key, loop] : loops) {
      // A change must pass the test of its kernel's steps, and exceed the error of sampling.
      const std::optional<Change> change =
          key.first == kAfter ? ChangeAt(key.second, per_step) : std::nullopt;
      if (row.verdict != ChangeVerdict::kUntested && change) {
        const bool takes_part =
            change->ExceedsNoise() && std::abs(loop.change_ns()) > std::abs(row.change_ns()) / 10;
        loop.verdict = takes_part ? row.verdict : ChangeVerdict::kNoise;
      }
      if (loop.sides[kBefore].ns > 0 || loop.sides[kAfter].ns > 0)
        row.loops.push_back(std::move(loop));
    }
    std::ranges::stable_sort(row.loops, std::greater(),
                             [](const ComparedRow& loop) { return std::abs(loop.change_ns()); });
  }

 private:
  // Takes a tree node of the later run, and a factor for the times of each side.
  std::optional<Change> ChangeAt(size_t tree_node, std::array<double, 2> factors) const {
    if (partners_[kAfter][tree_node] == kNoTreeNode) return std::nullopt;
    std::array times{times_[kBefore][partners_[kAfter][tree_node]], times_[kAfter][tree_node]};
    for (const Side side : kSides) {
      if (!times[side].is_measured()) return std::nullopt;
      for (double* ns : {&times[side].ns, &times[side].low_ns, &times[side].high_ns})
        *ns *= factors[side];
    }
    return ChangeBetween(times[kBefore], times[kAfter]);
  }

  std::array<const Record*, 2> records_;
  std::array<Attribution, 2> times_;
  std::array<std::vector<size_t>, 2> partners_;  // For each tree node, the same on the other side.
};

}  // namespace

bool HaveUnlikeProfilers(const Record& before, const Record& after) {
  return before.run && after.run && before.run->is_on_runtime() != after.run->is_on_runtime();
}

bool CanCompareParts(const Record& before, const Record& after) {
  return !before.is_disturbed() && !after.is_disturbed() && !HaveUnlikeProfilers(before, after);
}

bool ComparesUnprofiledSteps(const AnalysedRecord& before, const AnalysedRecord& after) {
  const auto has_them = [](const AnalysedRecord& side) {
    const Analysis& analysis = side.analysis;
    return side.record.run && !side.record.run->unprofiled_wall_ns.empty() &&
           analysis.range() == kAllTime && analysis.has_steps() &&
           analysis.trace().MarksStep(analysis.steps().front().slice);
  };
  return HaveUnlikeProfilers(before.record, after.record) && has_them(before) && has_them(after);
}

Comparison CompareRecords(const AnalysedRecord& before, const AnalysedRecord& after) {
  std::optional<RunComparer> runs;
  FrameMatcher match;
  if (before.record.run && after.record.run)
    match = [&both = runs.emplace(before, after)](Side side, FrameId frame) {
      return both.Match(side, frame);
    };
  Comparison comparison = CompareTraces(before.analysis, after.analysis, match);
  if (HaveUnlikeProfilers(before.record, after.record)) WithdrawVerdicts(comparison);
  if (before.record.run && after.record.run && ComparesUnprofiledSteps(before, after))
    UseUnprofiledSteps({&*before.record.run, &*after.record.run}, comparison);
  if (before.record.is_disturbed() || after.record.is_disturbed()) WithdrawVerdicts(comparison);
  if (!runs) return comparison;
  for (ComparedRow& row : comparison.rows) runs->AddLoops(row);
  return comparison;
}

}  // namespace loopscope::inline attribution
