#include "attribution/compare_records.h"

#include "attribution/changes.h"

namespace loopscope {
namespace {

class RunComparer {
 public:
  RunComparer(const Record& before, const Record& after)
      : records_{&before, &after},
        times_{Attribution(before), Attribution(after)},
        partners_{std::vector(times_[kBefore].places().size(), kNoPlace),
                  MatchPlaces(before.program, after.program)},
        changes_(CompareTimes(before, times_[kBefore], after, times_[kAfter])) {
    for (size_t place = 0; const size_t old : partners_[kAfter]) {
      if (old != kNoPlace) partners_[kBefore][old] = place;
      ++place;
    }
  }

  // Its place in the later run, if both have it.
  std::optional<size_t> Match(Side side, FrameId frame) const {
    const size_t place = times_[side].places().IndexOf(frame);
    if (place == kNoPlace || partners_[side][place] == kNoPlace) return std::nullopt;
    return side == kAfter ? place : partners_[side][place];
  }

  void AddLoops(ComparedRow& row) const {
    std::map<std::pair<Side, size_t>, ComparedRow> loops;
    for (const Side side : kSides) {
      const Attribution& times = times_[side];
      const Places& places = times.places();
      const KernelRecord* kernel =
          KernelAt(*records_[side], places, places.IndexOf(row.sides[side].frame));
      if (kernel == nullptr || kernel->name != row.sides[side].name) continue;
      const size_t root = places.IndexOf(kernel->frame);
      for (size_t place = root; root != kNoPlace && times[root].ns > 0 && place < places[root].end;
           ++place) {
        if (!times.HasRow(place)) continue;
        const std::optional<size_t> shared = Match(side, places[place].id);
        // Samples are pooled over a kernel's calls, so each call has its share of every loop.
        loops[{shared ? kAfter : side, shared.value_or(place)}].sides[side] = {
            times[place].self_ns * row.sides[side].ns / times[root].ns, row.sides[side].calls,
            LabelOf(records_[side]->program, places[place]), places[place].id};
      }
    }
    for (auto& [key, loop] : loops) {
      // A change must pass the test of its kernel's steps, and exceed the error of sampling.
      const std::optional<Change> change =
          key.first == kAfter ? changes_[key.second] : std::nullopt;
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
  std::array<const Record*, 2> records_;
  std::array<Attribution, 2> times_;
  std::array<std::vector<size_t>, 2> partners_;  // For each place, the same on the other side.
  std::vector<std::optional<Change>> changes_;
};

}  // namespace

Comparison CompareRecords(const AnalysedRecord& before, const AnalysedRecord& after) {
  if (!before.record.run || !after.record.run)
    return CompareTraces(before.analysis, after.analysis);
  const RunComparer runs(before.record, after.record);
  Comparison comparison =
      CompareTraces(before.analysis, after.analysis,
                    [&](Side side, FrameId frame) { return runs.Match(side, frame); });
  for (ComparedRow& row : comparison.rows) runs.AddLoops(row);
  return comparison;
}

}  // namespace loopscope
