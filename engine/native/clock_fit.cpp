#include "native/clock_fit.h"

#include <cmath>
#include <map>
#include <unordered_map>

#include "analysis/names.h"
#include "support/text.h"
#include "trace/operator_index.h"

// An operator runs the same few functions each time. So with the right origin, the operator at a
// sample's time predicts the sample's function, and with a wrong one it predicts it less well. Each
// candidate is scored by the log-likelihood of the samples' functions, given their operators.

namespace loopscope::native {
namespace {

class OriginScorer {
 public:
  OriginScorer(const Trace& trace, OriginBounds bounds, std::span<const TimedFunction> samples)
      : trace_(trace), operators_(trace) {
    constexpr size_t kMostSamples = 10'000;
    std::map<int64_t, TrackId> tracks;
    for (TrackId track = 0; track < trace.tracks.size(); ++track) {
      if (const std::optional<int64_t> thread = ParseInteger(trace.tracks[track].tid))
        tracks[*thread] = track;
    }
    std::vector<std::pair<TrackId, TimedFunction>> all;
    for (const TimedFunction& sample : samples) {
      const auto track = tracks.find(sample.thread);
      if (track != tracks.end() && sample.wall_time >= bounds.earliest + trace.start_time &&
          sample.wall_time <= bounds.latest + trace.end_time)
        all.emplace_back(track->second, sample);
    }
    for (size_t index = 0; index < all.size(); index += all.size() / kMostSamples + 1)
      samples_.push_back(all[index]);
  }

  // A function is predicted from the other samples of its operator, and from none if there are
  // none. Otherwise an origin would gain by spreading the samples thinly over many operators.
  double Score(int64_t origin) const {
    constexpr double kWeightOfNewFunction = 0.01;
    std::unordered_map<uint64_t, int> pairs;
    std::unordered_map<StringId, int> totals;
    for (const auto& [track, sample] : samples_) {
      const SliceId call = operators_.At(track, sample.wall_time - origin);
      const StringId name = call == kNoSlice ? 0 : trace_.slices.name[call] + 1;
      ++pairs[PairKey(name, static_cast<uint32_t>(sample.function))];
      ++totals[name];
    }
    double score = 0;
    for (const auto& [pair, count] : pairs)
      score += count * std::log(count - 1 + kWeightOfNewFunction);
    for (const auto& [name, count] : totals) score -= count * std::log(count);
    return score;
  }

 private:
  const Trace& trace_;
  OperatorIndex operators_;
  std::vector<std::pair<TrackId, TimedFunction>> samples_;
};

}  // namespace

FittedOrigin FitOrigin(const Trace& trace, OriginBounds bounds,
                       std::span<const TimedFunction> samples) {
  constexpr int64_t kCandidates = 150;
  constexpr int64_t kMostCandidates = 4000;
  constexpr int64_t kCoarseStep = 500'000;
  constexpr int64_t kFinestStep = 5'000;
  // Scores that differ by less cannot be told apart.
  constexpr double kAboutAsGood = 6;
  const OriginScorer scorer(trace, bounds, samples);
  std::map<int64_t, double> scores;
  const auto best = [&] {
    return *std::ranges::max_element(scores, {}, [](const auto& one) { return one.second; });
  };
  int64_t step = 0;
  for (OriginBounds part = bounds; step != kFinestStep;) {
    const int64_t width = part.latest - part.earliest;
    step = std::max(
        {std::min(width / kCandidates, kCoarseStep), width / kMostCandidates, kFinestStep});
    for (int64_t origin = part.earliest; origin <= part.latest; origin += step)
      scores[origin] = scorer.Score(origin);
    part = {std::max(bounds.earliest, best().first - 3 * step), best().first + 3 * step};
  }
  const double best_score = best().second;
  std::erase_if(scores, [&](const auto& one) { return one.second < best_score - kAboutAsGood; });
  const int64_t first = scores.begin()->first;
  const int64_t last = scores.rbegin()->first;
  return {best().first, std::max(best().first - first, last - best().first) + step};
}

}  // namespace loopscope::native
