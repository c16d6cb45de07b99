#include "trace/slice_order.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "support/parallel.h"

namespace loopscope::inline trace {
namespace {

constexpr int64_t kMinuteNanos = int64_t{60} * 1'000'000'000;
constexpr int64_t kDayNanos = kMinuteNanos * 60 * 24;

// Sorting buckets that fit in the cache keeps the cost linear, and shares it among threads.
constexpr SliceId kSortBucketSlices = 4096;
constexpr SliceId kSamplesPerBucket = 8;

std::vector<int64_t> BucketEdges(const std::vector<int64_t>& starts) {
  std::vector<int64_t> samples;
  for (size_t i = 0; i < starts.size(); i += kSortBucketSlices / kSamplesPerBucket)
    samples.push_back(starts[i]);
  std::ranges::sort(samples);
  std::vector<int64_t> edges{std::numeric_limits<int64_t>::min()};
  for (size_t i = kSamplesPerBucket; i < samples.size(); i += kSamplesPerBucket)
    edges.push_back(samples[i]);
  edges.push_back(std::numeric_limits<int64_t>::max());
  return edges;
}

void SortBucket(const Trace& trace, std::span<SliceId> slices) {
  struct Key {
    int64_t start;
    SliceId slice;
  };
  std::vector<Key> keys;
  keys.reserve(slices.size());
  for (const SliceId slice : slices) keys.push_back({trace.slices.start[slice], slice});
  const auto length = [&](SliceId slice) {
    return trace.Has(slice, slice_flag::kUnfinished) ? std::numeric_limits<int64_t>::max()
                                                     : trace.slices.duration[slice];
  };
  const auto precedes = [&](const Key& a, const Key& b) {
    return a.start != b.start ? a.start < b.start : length(a.slice) > length(b.slice);
  };
  // A file has each thread's slices in order, so a bucket is mostly a few long runs to be merged.
  std::vector<ptrdiff_t> ends;
  for (auto run = keys.begin(); run != keys.end(); ends.push_back(run - keys.begin()))
    run = std::is_sorted_until(run, keys.end(), precedes);
  if (ends.size() <= 1) return;
  std::vector<Key> merged(keys.size());
  while (ends.size() > 1) {
    if (ends.size() % 2 == 1) ends.push_back(ends.back());
    for (size_t run = 0; run < ends.size(); run += 2) {
      const ptrdiff_t first = run == 0 ? 0 : ends[run / 2 - 1];
      const auto middle = keys.begin() + ends[run];
      std::merge(keys.begin() + first, middle, middle, keys.begin() + ends[run + 1],
                 merged.begin() + first, precedes);
      ends[run / 2] = ends[run + 1];
    }
    ends.resize(ends.size() / 2);
    keys.swap(merged);
  }
  std::ranges::transform(keys, slices.begin(), &Key::slice);
}

std::vector<SliceId> SortedOrder(const Trace& trace) {
  const std::vector<int64_t>& starts = trace.slices.start;
  const std::vector<int64_t> edges = BucketEdges(starts);
  size_t bucket = 0;  // Neighbours in a file are mostly neighbours in time.
  const auto bucket_of = [&](int64_t start) {
    if (start < edges[bucket] || start >= edges[bucket + 1])
      bucket = std::ranges::upper_bound(edges, start) - edges.begin() - 1;
    return bucket;
  };
  std::vector<SliceId> bounds(edges.size());
  for (const int64_t start : starts) ++bounds[bucket_of(start) + 1];
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  std::vector<SliceId> order(starts.size());
  std::vector<SliceId> next = bounds;
  for (SliceId slice = 0; slice < trace.size(); ++slice)
    order[next[bucket_of(starts[slice])]++] = slice;
  InParallel(edges.size() - 1, [&](size_t index) {
    SortBucket(trace, {order.begin() + bounds[index], order.begin() + bounds[index + 1]});
  });
  return order;
}

// The columns take turns with one spare, whose pages are then touched only once.
template <class T>
void Reorder(const std::vector<SliceId>& order, std::initializer_list<std::vector<T>*> columns) {
  std::vector<T> spare;
  for (std::vector<T>* column : columns) {
    if (column->empty()) continue;
    spare.resize(order.size());
    for (size_t i = 0; i < order.size(); ++i) spare[i] = (*column)[order[i]];
    column->swap(spare);
  }
}

// The longest run of slices without a day's gap in it, as [first, last].
std::pair<SliceId, SliceId> MainCluster(const Trace& trace) {
  std::pair best(kNoSlice, kNoSlice);
  std::pair run(kNoSlice, kNoSlice);
  int64_t best_count = 0;
  int64_t count = 0;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Has(slice, slice_flag::kNoStart)) continue;
    const int64_t start = trace.slices.start[slice];
    if (count == 0 || start - trace.slices.start[run.second] > kDayNanos) {
      run.first = slice;
      count = 0;
    }
    run.second = slice;
    // However many slices have lost their time, zero is not where the trace is.
    if (start != 0 || count == 0) ++count;
    if (count > best_count || run.first == best.first || trace.slices.start[best.second] == 0) {
      best = run;
      best_count = count;
    }
  }
  return best;
}

// A clock that counts from boot is less than a day from zero, but still far from it.
SliceId AfterLostTimes(const Trace& trace, SliceId first, SliceId last) {
  const std::vector<int64_t>& starts = trace.slices.start;
  if (starts[first] != 0 || starts[last] == 0) return first;
  const auto timed = static_cast<SliceId>(std::ranges::upper_bound(starts, 0) - starts.begin());
  const int64_t rest = trace.End(last) - starts[timed];
  const bool lost = starts[timed] > kMinuteNanos && starts[timed] / 100 > rest &&
                    trace.slices.duration[first] < starts[timed];
  return lost ? timed : first;
}

void SetSamplesApart(Trace& trace) {
  int64_t start = trace.end_time;
  int64_t end = trace.start_time;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.tracks[trace.slices.track[slice]].is_sampled()) {
      trace.slices.flags[slice] |= slice_flag::kAsync;
    } else if (!trace.Has(slice, slice_flag::kNoStart | slice_flag::kStray)) {
      start = std::min(start, trace.slices.start[slice]);
      end = std::max(end, trace.slices.start[slice] + trace.slices.duration[slice]);
    }
  }
  trace.traced = {std::min(start, end), end};
}

}  // namespace

std::vector<SliceId> SortSlices(Trace& trace) {
  std::vector<SliceId> order = SortedOrder(trace);
  if (std::ranges::is_sorted(order)) return order;
  Trace::Slices& slices = trace.slices;
  InParallel(2, [&](size_t half) {
    if (half == 0) {
      Reorder(order, {&slices.start, &slices.duration});
      Reorder(order, {&slices.flags});
      Reorder(order, {&slices.kind});
    } else {
      Reorder(order,
              {&slices.track, &slices.name, &slices.category, &slices.args, &slices.end_args});
      Reorder(order, {&slices.frame});
      Reorder(order, {&slices.purpose});
    }
  });
  return order;
}

void FindExtent(Trace& trace) {
  auto [first, last] = MainCluster(trace);
  int64_t start = std::numeric_limits<int64_t>::max();
  int64_t end = std::numeric_limits<int64_t>::min();
  if (first != kNoSlice) {
    first = AfterLostTimes(trace, first, last);
    start = trace.slices.start[first];
  }
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Has(slice, slice_flag::kNoStart)) continue;
    if (slice < first || slice > last) {
      trace.slices.flags[slice] |= slice_flag::kStray;
    } else {
      end = std::max(end, trace.slices.start[slice] + trace.slices.duration[slice]);
    }
  }
  for (Track& track : trace.tracks) {
    if (!track.counter) continue;
    track.counter->Index();
    for (const Counter::Sample& sample : track.counter->samples()) {
      const bool is_stray =
          first != kNoSlice && ((sample.time == 0 && start > kMinuteNanos) ||
                                sample.time < start - kDayNanos || sample.time > end + kDayNanos);
      if (is_stray) continue;
      start = std::min(start, sample.time);
      end = std::max(end, sample.time);
    }
  }
  if (start <= end) std::tie(trace.start_time, trace.end_time) = std::pair(start, end);
  if (std::ranges::any_of(trace.tracks, &Track::is_sampled)) SetSamplesApart(trace);
}

}  // namespace loopscope::inline trace
