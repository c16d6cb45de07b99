#include "attribution/sample_operators.h"

#include <set>

#include "record/recorded_stacks.h"
#include "record/sample_tracks.h"
#include "trace/operator_index.h"
#include "trace/slice_args.h"

// A trace has no slices on the threads of a pool, and nothing says which threads those are. A data
// loader or a logger may run at the same time as an operator, and must not be charged to it. But
// the calling thread takes a share of the work that it hands out, so a worker runs the same
// functions during the same operators as that thread does. A thread is a worker if most of its
// samples do.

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

  std::vector<SliceId> Find() {
    std::vector<SliceId> operators(samples_.size());
    for (size_t row = 0; row < samples_.size(); ++row) {
      operators[row] = OnlyOperator(
          IsTraced(row) ? own_tracks_[samples_.thread[row]] : process_tracks_[ProcessOf(row)], row);
      if (!IsTraced(row) || !IsCompiledWork(operators[row])) continue;
      shared_work_.insert(WorkOf(row, operators[row]));
      shared_functions_.emplace(ProcessOf(row), FunctionOf(row));
    }
    const std::vector<bool> is_worker = FindWorkers(operators);
    for (size_t row = 0; row < samples_.size(); ++row) {
      if (!IsTraced(row) && !is_worker[samples_.thread[row]]) operators[row] = kNoSlice;
    }
    return operators;
  }

 private:
  using Work = std::tuple<int64_t, StringId, size_t>;

  bool IsTraced(size_t row) const { return !own_tracks_[samples_.thread[row]].empty(); }
  int64_t ProcessOf(size_t row) const { return samples_.threads[samples_.thread[row]].pid; }
  size_t FunctionOf(size_t row) const {
    return opened_.recording.places[samples_.address[row]].function;
  }
  Work WorkOf(size_t row, SliceId call) const {
    return {ProcessOf(row), opened_.trace.slices.name[call], FunctionOf(row)};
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

  std::vector<bool> FindWorkers(const std::vector<SliceId>& operators) const {
    struct Evidence {
      int64_t working = 0;
      int64_t same_work = 0;
      int64_t same_function = 0;
      bool spins = false;
    };
    const RecordedStacks stacks(opened_.recording, samples_);
    std::vector<Evidence> threads(samples_.threads.size());
    for (size_t row = 0; row < samples_.size(); ++row) {
      Evidence& thread = threads[samples_.thread[row]];
      if (stacks.IsWaiting(samples_.address[row], samples_.stack[row])) {
        thread.spins = true;
      } else if (!IsTraced(row) && IsCompiledWork(operators[row])) {
        ++thread.working;
        thread.same_work += shared_work_.contains(WorkOf(row, operators[row])) ? 1 : 0;
        thread.same_function +=
            shared_functions_.contains({ProcessOf(row), FunctionOf(row)}) ? 1 : 0;
      }
    }
    // A short recording has few samples of each operator. Spinning is then evidence of a pool too.
    std::vector<bool> is_worker;
    is_worker.reserve(threads.size());
    for (const Evidence& thread : threads)
      is_worker.push_back(2 * (thread.spins ? thread.same_function : thread.same_work) >
                          thread.working);
    return is_worker;
  }

  const OpenedRecording& opened_;
  const SampleTable& samples_;
  OperatorIndex index_;
  std::vector<std::vector<TrackId>> own_tracks_;  // For each thread.
  std::map<int64_t, std::vector<TrackId>> process_tracks_;
  std::set<Work> shared_work_;
  std::set<std::pair<int64_t, size_t>> shared_functions_;
};

}  // namespace

std::vector<SliceId> OperatorsOfSamples(const OpenedRecording& opened) {
  return OperatorFinder(opened).Find();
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
