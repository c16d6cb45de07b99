#include "trace/trace_builder.h"

#include <algorithm>
#include <numeric>

namespace loopscope {

uint32_t TraceBuilder::TrackOf(int64_t pid, int64_t tid) {
  const auto [entry, is_new] = track_indices_.emplace(std::pair(pid, tid), trace_.tracks.size());
  if (is_new) trace_.tracks.push_back({.pid = pid, .tid = tid, .name = std::to_string(tid)});
  return entry->second;
}

void TraceBuilder::Add(const Slice& slice) {
  std::vector<SliceArg> args;
  args.reserve(slice.args.size());
  for (const auto& [key, value] : slice.args)
    args.push_back({trace_.strings.Intern(key), trace_.strings.Intern(value)});
  const auto [arg_set, is_new] = arg_set_indices_.emplace(args, trace_.arg_sets.size());
  if (is_new) trace_.arg_sets.push_back(std::move(args));

  Trace::Slices& columns = trace_.slices;
  columns.start.push_back(slice.start);
  columns.duration.push_back(slice.duration);
  columns.track.push_back(slice.track);
  columns.name.push_back(trace_.strings.Intern(slice.name));
  columns.category.push_back(trace_.strings.Intern(slice.category));
  columns.arg_set.push_back(arg_set->second);
  columns.frame.push_back(slice.frame);
}

void TraceBuilder::NoteProblem(std::string_view kind, std::string_view message) {
  const auto known = std::ranges::find(trace_.problems, kind, &Problem::kind);
  if (known != trace_.problems.end()) {
    ++known->count;
  } else {
    trace_.problems.push_back({std::string(kind), 1, std::string(message)});
  }
}

void TraceBuilder::Sort() {
  Trace::Slices& columns = trace_.slices;
  std::vector<SliceId> order(trace_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](SliceId slice) {
    return std::tuple(columns.start[slice], -columns.duration[slice], slice);
  });
  const auto reorder = [&](auto& column) {
    const auto unsorted = column;
    for (size_t i = 0; i < order.size(); ++i) column[i] = unsorted[order[i]];
  };
  reorder(columns.start);
  reorder(columns.duration);
  reorder(columns.track);
  reorder(columns.name);
  reorder(columns.category);
  reorder(columns.arg_set);
  reorder(columns.frame);
}

void TraceBuilder::Nest() {
  Trace::Slices& columns = trace_.slices;
  std::vector<std::vector<SliceId>> open(trace_.tracks.size());
  for (SliceId slice = 0; slice < trace_.size(); ++slice) {
    std::vector<SliceId>& stack = open[columns.track[slice]];
    while (!stack.empty() && (trace_.End(stack.back()) < trace_.End(slice) ||
                              trace_.End(stack.back()) <= columns.start[slice])) {
      stack.pop_back();
    }
    columns.parent.push_back(stack.empty() ? kNoSlice : stack.back());

    std::vector<Lane>& lanes = trace_.tracks[columns.track[slice]].lanes;
    const uint32_t own_lane = stack.empty() ? 0 : columns.lane[stack.back()] + 1;
    uint32_t lane = own_lane;
    while (lane < lanes.size() && trace_.End(lanes[lane].back()) > columns.start[slice]) ++lane;
    if (lane != own_lane)
      NoteProblem("overlapping_slices",
                  "Slices overlap without nesting, and are drawn on extra lanes.");
    if (lane == lanes.size()) lanes.emplace_back();
    lanes[lane].push_back(slice);
    columns.lane.push_back(lane);
    stack.push_back(slice);
    trace_.end_time = slice == 0 ? trace_.End(slice) : std::max(trace_.end_time, trace_.End(slice));
  }
}

Trace TraceBuilder::Finish() && {
  for (Track& track : trace_.tracks) track.process = process_names_[track.pid];
  Sort();
  Nest();
  return std::move(trace_);
}

}  // namespace loopscope
