#include "attribution/sample_operators.h"

#include <set>

#include "record/recorded_stacks.h"
#include "record/sample_tracks.h"
#include "trace/operator_index.h"
#include "trace/slice_args.h"

// A trace has no slices on the threads of a pool, and nothing says which threads those are. A data
// loader or an untraced thread may run at the same time as an operator, and must not be charged to
// it. But the calling thread takes a share of the work that it hands out. So each sample of another
// thread
//
//   - agrees, if the calling thread was also seen in that function during that operator;
//   - disagrees, if the calling thread runs that function, but was never seen to during this
//   operator,
//     although it was sampled there often; or
//   - says nothing, as one in the pool's own code does.
//
// A worker is a thread whose samples agree and hardly ever disagree.

namespace loopscope::inline attribution {
namespace {

class OperatorFinder {
 public:
  explicit OperatorFinder(const OpenedRecording& opened)
      : opened_(opened), samples_(opened.samples), index_(opened.trace) {
    for (const SampleTable::Thread& thread : samples_.threads) {
      std::vector<TrackId> tracks = TracedTracksOf(opened.trace, thread);
      std::erase_if(tracks, [this](TrackId track) { return !index_.HasAny(track); });
      std::vector<TrackId>& of_process = process_tracks_[thread.pid];
      of_process.insert(of_process.end(), tracks.begin(), tracks.end());
      own_tracks_.push_back(std::move(tracks));
    }
  }

  void Find(SampleOperators& result) {
    std::vector<SliceId>& calls = result.calls;
    calls.resize(samples_.size());
    for (size_t row = 0; row < samples_.size(); ++row) {
      calls[row] = OnlyOperator(
          IsTraced(row) ? own_tracks_[samples_.thread[row]] : process_tracks_[ProcessOf(row)], row);
      if (!IsTraced(row) || !IsInTrace(row)) continue;
      seen_.insert(WorkOf(row, calls[row]));
      ++samples_during_[{ProcessOf(row), NameOf(calls[row])}];
      if (IsCompiledWork(calls[row])) shared_functions_.emplace(ProcessOf(row), FunctionOf(row));
    }
    const std::vector<Evidence> threads = WeighThreads(calls);
    for (size_t row = 0; row < samples_.size(); ++row) {
      if (IsTraced(row) || calls[row] == kNoSlice ||
          IsForCall(threads[samples_.thread[row]], row, calls[row]))
        continue;
      if (IsCompiledWork(calls[row]) && !IsWaiting(row))
        result.unassigned_ns += static_cast<double>(samples_.period[row]);
      calls[row] = kNoSlice;
    }
  }

 private:
  static constexpr StringId kNoOperator = UINT32_MAX;
  using Work = std::tuple<int64_t, StringId, size_t>;

  struct Evidence {
    int64_t working = 0;
    int64_t agreeing = 0;
    int64_t disagreeing = 0;
    bool spins = false;
    std::set<StringId> served;  // The operators during which it agrees.
  };

  bool IsInTrace(size_t row) const {
    return samples_.time[row] >= opened_.trace.traced_start() &&
           samples_.time[row] < opened_.trace.traced_end();
  }
  bool IsWaiting(size_t row) const {
    return stacks_.IsWaiting(samples_.address[row], samples_.stack[row]);
  }
  StringId NameOf(SliceId call) const {
    return IsCompiledWork(call) ? opened_.trace.slices.name[call] : kNoOperator;
  }
  bool IsTraced(size_t row) const { return !own_tracks_[samples_.thread[row]].empty(); }
  int64_t ProcessOf(size_t row) const { return samples_.threads[samples_.thread[row]].pid; }
  size_t FunctionOf(size_t row) const {
    return opened_.recording.places[samples_.address[row]].function;
  }
  Work WorkOf(size_t row, SliceId call) const {
    return {ProcessOf(row), NameOf(call), FunctionOf(row)};
  }
  // An annotation may hold plain Python, which every Python thread runs.
  bool IsCompiledWork(SliceId call) const {
    return call != kNoSlice && (opened_.trace.Kind(call) == SliceKind::kOperator ||
                                opened_.trace.PurposeOf(call) == Purpose::kCompiledRegion);
  }

  // If two threads are in operators at once, nothing says which of them a worker serves.
  SliceId OnlyOperator(const std::vector<TrackId>& tracks, size_t row) const {
    std::array<std::vector<SliceId>, 2> found;
    for (const TrackId track : tracks) {
      const SliceId call = index_.At(track, samples_.time[row]);
      if (call != kNoSlice) found[IsCompiledWork(call) ? 0 : 1].push_back(call);
    }
    const std::vector<SliceId>& best = found[0].empty() ? found[1] : found[0];
    return best.size() == 1 ? best[0] : kNoSlice;
  }

  std::vector<Evidence> WeighThreads(const std::vector<SliceId>& calls) {
    constexpr int64_t kOften = 20;
    std::vector<Evidence> threads(samples_.threads.size());
    for (size_t row = 0; row < samples_.size(); ++row) {
      if (IsTraced(row) || !IsInTrace(row)) continue;
      Evidence& thread = threads[samples_.thread[row]];
      if (IsWaiting(row)) {
        thread.spins = true;
        continue;
      }
      ++thread.working;
      if (!shared_functions_.contains({ProcessOf(row), FunctionOf(row)})) continue;
      if (!seen_.contains(WorkOf(row, calls[row]))) {
        thread.disagreeing +=
            samples_during_[{ProcessOf(row), NameOf(calls[row])}] >= kOften ? 1 : 0;
      } else if (IsCompiledWork(calls[row])) {
        ++thread.agreeing;
        thread.served.insert(NameOf(calls[row]));
      }
    }
    return threads;
  }

  bool IsForCall(const Evidence& thread, size_t row, SliceId call) const {
    constexpr int64_t kAgreeingForEachThatDoesNot = 9;
    const bool mostly_agrees = 2 * thread.agreeing > thread.working;
    if (thread.agreeing <= kAgreeingForEachThatDoesNot * thread.disagreeing ||
        !(mostly_agrees || thread.spins))
      return false;
    // A worker also idles during the operators of other pools, and during those that run alone.
    if (thread.served.contains(NameOf(call))) return true;
    return !IsWaiting(row) && IsCompiledWork(call) && mostly_agrees &&
           shared_functions_.contains({ProcessOf(row), FunctionOf(row)});
  }

  const OpenedRecording& opened_;
  const SampleTable& samples_;
  OperatorIndex index_;
  RecordedStacks stacks_{opened_.recording, samples_};
  std::vector<std::vector<TrackId>> own_tracks_;  // For each thread.
  std::map<int64_t, std::vector<TrackId>> process_tracks_;
  // What the traced threads were seen to do.
  std::set<Work> seen_;
  std::map<std::pair<int64_t, StringId>, int64_t> samples_during_;
  std::set<std::pair<int64_t, size_t>> shared_functions_;
};

}  // namespace

SampleOperators::SampleOperators(const OpenedRecording& opened) {
  OperatorFinder(opened).Find(*this);
}

std::vector<SliceId> CallsLike(const Trace& trace, SliceId call) {
  SliceArgs args(trace);
  const std::string_view shape = args.Shape(call);
  std::vector<SliceId> calls;
  for (const SliceId slice : trace.ids()) {
    if (trace.slices.name[slice] == trace.slices.name[call] && trace.Counts(slice) &&
        args.Shape(slice) == shape)
      calls.push_back(slice);
  }
  return calls;
}

}  // namespace loopscope::inline attribution
