#include "analysis/host_costs.h"

#include <unordered_map>

// The innermost frame rarely says why a host is slow: it is `poll` or `acquire`. So each slice
// first gets an owner, which is the slice that a person would name:
//   1. the outermost hold-up around it, such as a data loader or a compiler;
//   2. or else the outermost operator around it;
//   3. or else the outermost Python function around it that calls no operator;
//   4. or else the slice itself.
// A sweep over each thread then gives every moment to the owner of the innermost running slice.

namespace loopscope::inline analysis {
namespace {

std::optional<HostActivity> HoldUpOf(Purpose purpose) {
  switch (purpose) {
    case Purpose::kDataLoading:
      return HostActivity::kDataLoading;
    case Purpose::kCompiling:
      return HostActivity::kCompiling;
    case Purpose::kGarbageCollection:
      return HostActivity::kGarbageCollection;
    case Purpose::kCheckpointing:
      return HostActivity::kCheckpointing;
    case Purpose::kAllocating:
      return HostActivity::kAllocating;
    case Purpose::kProfiling:
      return HostActivity::kProfiling;
    default:
      return std::nullopt;
  }
}

class HostSweep {
 public:
  HostSweep(const Analysis& analysis, std::vector<ThreadTimes> times)
      : analysis_(analysis), trace_(analysis.trace()), threads_(times.size()) {
    for (TrackId track = 0; track < times.size(); ++track) {
      threads_[track].is_wanted = !times[track].first.empty() || !times[track].second.empty();
      threads_[track].times = std::move(times[track]);
    }
  }

  std::vector<HostCost> Run() && {
    FindCallers();
    for (const SliceId slice : trace_.ids()) {
      const TrackId track = trace_.slices.track[slice];
      if (!threads_[track].is_wanted || !IsHostWork(analysis_.Kind(slice))) continue;
      if (IsOwnedAlready(threads_[track], slice) && !HoldUpOf(trace_.PurposeOf(slice))) continue;
      Advance(track, trace_.slices.start[slice]);
      Open(threads_[track], slice);
    }
    for (TrackId track = 0; track < threads_.size(); ++track) {
      if (threads_[track].is_wanted) Advance(track, trace_.end_time);
    }
    std::ranges::stable_sort(costs_, std::greater(), &HostCost::ns);
    return std::move(costs_);
  }

 private:
  struct Owner {
    SliceId slice = kNoSlice;
    HostActivity activity = HostActivity::kUnrecorded;
    bool has_descendants = false;  // Whether it also owns what is nested in it.
  };
  struct Running {
    SliceId slice = kNoSlice;
    int64_t end = 0;
    Owner owner;
  };
  struct Thread {
    bool is_wanted = false;
    ThreadTimes times;
    std::vector<Running> stack;
    int64_t now = kAllTime.begin;
    SliceId last_operator = kNoSlice;
  };

  bool IsCall(SliceId slice) const {
    const SliceKind kind = analysis_.Kind(slice);
    return kind == SliceKind::kOperator || kind == SliceKind::kRuntime ||
           trace_.PurposeOf(slice) == Purpose::kCompiledRegion;
  }
  bool IsUsersFrame(SliceId slice) const {
    return slice != kNoSlice && analysis_.Kind(slice) == SliceKind::kPython &&
           trace_.PurposeOf(slice) == Purpose::kNone;
  }
  bool IsStep(SliceId slice) const {
    return trace_.MarksStep(slice) ||
           std::ranges::binary_search(analysis_.marked().steps, slice, {}, &TraceStep::slice);
  }
  SliceId FrameAround(SliceId slice) const {
    do slice = trace_.slices.parent[slice];
    while (slice != kNoSlice && analysis_.Kind(slice) == SliceKind::kAnnotation);
    return slice;
  }

  void FindCallers() {
    calls_operators_.resize(trace_.size());
    for (SliceId slice = trace_.size(); slice-- > 0;) {
      const SliceId parent = trace_.slices.parent[slice];
      if (parent != kNoSlice && (calls_operators_[slice] != 0 || IsCall(slice)))
        calls_operators_[parent] = 1;
    }
  }

  Owner OwnerOf(SliceId slice, const Owner& outer) const {
    const std::optional<HostActivity> hold_up = HoldUpOf(trace_.PurposeOf(slice));
    if (IsHoldUp(outer.activity)) {
      // A range has a better name than the Python frame that opens it.
      const bool renames = hold_up == outer.activity &&
                           analysis_.Kind(outer.slice) == SliceKind::kPython &&
                           analysis_.Kind(slice) == SliceKind::kAnnotation;
      return renames ? Owner{slice, outer.activity, true} : outer;
    }
    if (hold_up) return {slice, *hold_up, true};
    if (outer.has_descendants) return outer;
    if (analysis_.Kind(slice) == SliceKind::kAnnotation && !IsCall(slice)) return {slice};
    if (IsCall(slice))
      return IsStep(slice) ? Owner{slice} : Owner{slice, HostActivity::kDispatch, true};
    if (calls_operators_[slice] == 0) return {slice, HostActivity::kPython, true};
    return {slice, IsUsersFrame(slice) ? HostActivity::kPython : HostActivity::kDispatch};
  }

  // Most slices lie inside an operator, which has their time too. The sweep passes over them.
  bool IsOwnedAlready(const Thread& thread, SliceId slice) const {
    return !thread.stack.empty() && thread.stack.back().owner.has_descendants &&
           trace_.End(slice) <= thread.stack.back().end;
  }

  // A range and a frame may cut across each other, so the parent need not be the top of the stack.
  void Open(Thread& thread, SliceId slice) {
    const SliceId parent = trace_.slices.parent[slice];
    const auto outer = std::ranges::lower_bound(thread.stack, parent, {}, &Running::slice);
    const bool is_nested = outer != thread.stack.end() && outer->slice == parent;
    const Owner around = IsOwnedAlready(thread, slice) ? thread.stack.back().owner
                                                       : (is_nested ? outer->owner : Owner());
    const Owner owner = OwnerOf(slice, around);
    thread.stack.push_back({slice, trace_.End(slice), owner});
    if (owner.slice == slice && owner.has_descendants && owner.activity != HostActivity::kPython)
      thread.last_operator = slice;
  }

  void Advance(TrackId track, int64_t time) {
    Thread& thread = threads_[track];
    for (; !thread.stack.empty() && thread.stack.back().end <= time; thread.stack.pop_back())
      Charge(track, thread.stack.back().owner, thread.stack.back().end);
    Charge(track, thread.stack.empty() ? Owner() : thread.stack.back().owner, time);
  }

  // Gives the time from the last charge until `time` to `owner`.
  void Charge(TrackId track, const Owner& owner, int64_t time) {
    Thread& thread = threads_[track];
    if (time <= thread.now) return;
    const TimeSpan span{std::max(std::exchange(thread.now, time), trace_.start_time), time};
    const double first = thread.times.first.Take(time);
    const double second = thread.times.second.Take(time);
    if (first + second <= 0) return;
    const Blame blame = BlameFor(owner, thread);
    HostCost& cost = CostOf(analysis_.cycles()[analysis_.CycleOfTrack(track)].rank, blame);
    cost.first_ns += first;
    cost.second_ns += second;
    const bool is_new_call = blame.activity != HostActivity::kDispatch && blame.slice != kNoSlice &&
                             (cost.slices.empty() || cost.slices.back() != blame.slice);
    if (blame.activity != HostActivity::kDispatch) cost.spans.push_back({track, span});
    if (is_new_call) cost.slices.push_back(blame.slice);
    if (is_new_call || blame.activity == HostActivity::kUnrecorded) ++cost.calls;
    if (first + second <= cost.longest_ns) return;
    cost.longest_ns = first + second;
    cost.longest = span;
    cost.slice = blame.slice;
    cost.detail = blame.detail;
  }

  struct Blame {
    HostActivity activity = HostActivity::kDispatch;
    SliceId slice = kNoSlice;
    SliceId detail = kNoSlice;
  };

  Blame BlameFor(const Owner& owner, const Thread& thread) const {
    constexpr int64_t kSlowLibraryCallNanos = 1'000'000;
    if (owner.activity == HostActivity::kUnrecorded) {
      if (owner.slice != kNoSlice && !IsStep(owner.slice))
        return {owner.activity, owner.slice, thread.last_operator};
      // A step lies inside the function that runs the loop, and hides that function's own time.
      const SliceId frame = owner.slice != kNoSlice ? FrameAround(owner.slice) : kNoSlice;
      return IsUsersFrame(frame) ? Blame{HostActivity::kPython, frame}
                                 : Blame{owner.activity, kNoSlice, thread.last_operator};
    }
    if (owner.activity != HostActivity::kPython || IsUsersFrame(owner.slice))
      return {owner.activity, owner.slice};
    if (const SliceId caller = FrameAround(owner.slice); IsUsersFrame(caller))
      return {HostActivity::kPython, caller, owner.slice};
    const bool is_slow = trace_.slices.duration[owner.slice] >= kSlowLibraryCallNanos;
    return {is_slow ? HostActivity::kPython : HostActivity::kDispatch, owner.slice};
  }

  HostCost& CostOf(uint32_t rank, const Blame& blame) {
    const auto name_of = [this](SliceId slice) {
      return slice != kNoSlice ? analysis_.names().IdOf(slice) + 1 : 0;
    };
    const Key key{PairKey(rank, static_cast<uint32_t>(blame.activity)),
                  PairKey(IsHoldUp(blame.activity) ? 0 : name_of(blame.slice),
                          blame.activity == HostActivity::kUnrecorded ? name_of(blame.detail) : 0)};
    auto& [latest_key, index] = latest_of_name_[name_of(blame.slice)];
    if (latest_key != key) {
      latest_key = key;
      index = index_of_.try_emplace(key, costs_.size()).first->second;
      if (index == costs_.size()) costs_.push_back({blame.activity, rank});
    }
    return costs_[index];
  }

  using Key = std::pair<uint64_t, uint64_t>;
  struct KeyHash {
    size_t operator()(const Key& key) const { return key.second * 0x9E3779B97F4A7C15 + key.first; }
  };

  const Analysis& analysis_;
  const Trace& trace_;
  std::vector<Thread> threads_;
  std::vector<uint8_t> calls_operators_;  // Bytes, since a bit waits for the one set before it.
  std::vector<HostCost> costs_;
  std::unordered_map<Key, size_t, KeyHash> index_of_;
  // It saves nearly every look-up in that map.
  std::vector<std::pair<std::optional<Key>, size_t>> latest_of_name_{analysis_.names().size() + 1};
};

}  // namespace

std::vector<HostCost> FindHostCosts(const Analysis& analysis, std::vector<ThreadTimes> times) {
  return HostSweep(analysis, std::move(times)).Run();
}

}  // namespace loopscope::inline analysis
