#include "attribution/frame_times.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "analysis/statistics.h"
#include "trace/clipped_time.h"
#include "trace/slice_args.h"

namespace loopscope::inline attribution {
namespace {

// What a call needs done to its tensors.
bool IsCopy(const Trace& trace, SliceId slice) {
  return trace.Category(slice) == category::kLayout || trace.Category(slice) == category::kCopy;
}

// Adds a slice to each frame that it belongs to, but for the part that another has covered for that
// frame already. That keeps a module, or a function that calls itself, from counting time twice.
class TimeCollector {
 public:
  TimeCollector(const ProgramRecord& program, const Region& range)
      : times(program.frames.size()),
        per_step(program.frames.size()),
        program_(program),
        end_(range.end),
        covered_until_(program.frames.size(), range.begin) {}

  void Add(const Trace& trace, SliceId slice) {
    if (trace.Category(slice) == category::kStep) ++steps;
    const FrameRecord* own = program_.Find(trace.Frame(slice));
    if (own == nullptr) return;
    // A copy to or from a GPU depends on the neighbours, so it is no time of the kernel's.
    const bool is_transfer = trace.Category(slice) == category::kCopy;
    for (const FrameRecord* frame = own; frame != nullptr; frame = program_.Find(frame->parent))
      Cover(*frame, trace, slice);
    // A lone kernel's step and its call both have the function's frame, but are one call.
    const bool is_outermost =
        trace.slices.parent[slice] == kNoSlice && !trace.Has(slice, slice_flag::kOnDevice);
    const int64_t calls = IsCopy(trace, slice) ? 0 : 1;
    if (own->callee != kNoFrame || is_outermost || own->type_key == runtime_frame::kNode)
      times[Index(*own)].calls += calls;
    if (const FrameRecord* callee = program_.Find(own->callee); callee != nullptr && !is_transfer) {
      Cover(*callee, trace, slice);
      times[Index(*callee)].calls += calls;
    }
  }

  std::vector<FrameTime> times;
  std::vector<TimePerStep> per_step;
  int64_t steps = 0;  // That have begun.

 private:
  size_t Index(const FrameRecord& frame) const { return &frame - program_.frames.data(); }

  void Cover(const FrameRecord& frame, const Trace& trace, SliceId slice) {
    const size_t index = Index(frame);
    times[index].measured = true;
    const int64_t end = std::max(std::min(trace.End(slice), end_), covered_until_[index]);
    const int64_t nanos = end - std::max(trace.slices.start[slice], covered_until_[index]);
    times[index].total_ns += nanos;
    per_step[index].Add(steps, nanos);
    covered_until_[index] = end;
  }

  const ProgramRecord& program_;
  int64_t end_;
  std::vector<int64_t> covered_until_;
};

bool IsCall(const Trace& trace, SliceId slice) {
  return trace.Category(slice) == category::kKernel ||
         trace.Category(slice) == category::kFunction || IsCopy(trace, slice);
}

const DataflowNode* NodeAt(const ProgramRecord& program, FrameId frame) {
  const auto node = std::ranges::lower_bound(program.dataflow, frame, {}, &DataflowNode::frame);
  return node != program.dataflow.end() && node->frame == frame ? &*node : nullptr;
}

double TotalNanos(const Trace& trace, std::string_view kind) {
  int64_t total = 0;
  for (const SliceId slice : trace.ids()) {
    if (trace.Category(slice) == kind) total += trace.slices.duration[slice];
  }
  return static_cast<double>(total);
}

double StepNanos(const Trace& trace) { return std::max(TotalNanos(trace, category::kStep), 1.0); }

}  // namespace

void TimePerStep::Add(int64_t step, int64_t nanos) {
  if (sums_.empty() || step != last_step_) sums_.push_back(0);
  sums_.back() += nanos;
  last_step_ = step;
}

double TimePerStep::Median(int64_t steps) const {
  if (sums_.empty()) return 0;
  std::vector<int64_t> sorted = sums_;
  std::ranges::sort(sorted);
  steps = std::max(steps, std::ssize(sorted));
  const int64_t zeros = steps - std::ssize(sorted);
  const auto at = [&](int64_t rank) {
    return rank < zeros ? 0 : static_cast<double>(sorted[rank - zeros]);
  };
  return (at((steps - 1) / 2) + at(steps / 2)) / 2;
}

double KernelShare(const Record& record) {
  return (TotalNanos(record.trace, category::kKernel) +
          TotalNanos(record.trace, category::kLayout)) /
         StepNanos(record.trace);
}

bool IsStepOrCall(const Trace& trace, SliceId slice) {
  return IsCall(trace, slice) || trace.Category(slice) == category::kStep;
}

std::vector<FrameTime> FrameTimes(const Record& record) {
  const Trace& trace = record.trace;
  TimeCollector collector(record.program, Region());
  const double all_steps = StepNanos(trace);
  for (const SliceId slice : trace.ids()) {
    if (IsStepOrCall(trace, slice)) collector.Add(trace, slice);
  }
  for (size_t frame = 0; frame < collector.times.size(); ++frame) {
    FrameTime& time = collector.times[frame];
    time.share = static_cast<double>(time.total_ns) / all_steps;
    time.median_ns = collector.per_step[frame].Median(collector.steps);
  }
  return std::move(collector.times);
}

std::vector<FrameTime> FrameTimesIn(const Record& record, const Region& range) {
  const Trace& trace = record.trace;
  TimeCollector collector(record.program, range);
  int64_t steps_ns = 0;
  for (const SliceId slice : trace.ids()) {
    if (!range.Holds(trace, slice) || !IsStepOrCall(trace, slice)) continue;
    collector.Add(trace, slice);
    if (trace.Category(slice) == category::kStep) steps_ns += TimeInside(trace, slice, range);
  }
  for (FrameTime& time : collector.times)
    time.share =
        static_cast<double>(time.total_ns) / static_cast<double>(std::max<int64_t>(steps_ns, 1));
  return std::move(collector.times);
}

std::vector<CallSite> CallSites(const Record& record) {
  const Trace& trace = record.trace;
  std::map<std::pair<FrameId, std::string>, CallSite> by_frame;
  SliceArgs args(trace);
  for (const SliceId slice : trace.ids()) {
    if (trace.Category(slice) != category::kKernel && !IsCopy(trace, slice)) continue;
    const FrameId id = trace.Frame(slice);
    CallSite& site = by_frame[{id, trace.Name(slice)}];
    if (site.count++ == 0) {
      const FrameRecord* frame = record.program.Find(id);
      site = {id,
              frame != nullptr ? frame->line : 0,
              trace.Name(slice),
              args.Value(slice, "backend"),
              args.Value(slice, "fallback"),
              args.Value(slice, "opaque"),
              trace.Category(slice) == category::kLayout,
              trace.Category(slice) == category::kCopy,
              1};
      site.node = frame != nullptr ? NodeAt(record.program, frame->parent) : nullptr;
      const bool is_titled = frame != nullptr && frame->callee != kNoFrame && !IsCopy(trace, slice);
      site.kernel = is_titled ? frame->function : site.name;
    }
    site.total_ns += trace.slices.duration[slice];
  }
  std::vector<CallSite> sites;
  sites.reserve(by_frame.size());
  const double all_steps = StepNanos(trace);
  for (auto& [frame, site] : by_frame) {
    site.share = static_cast<double>(site.total_ns) / all_steps;
    sites.push_back(std::move(site));
  }
  std::ranges::stable_sort(sites, std::greater(), &CallSite::total_ns);
  return sites;
}

std::vector<SliceId> SlicesOfFrame(const Record& record, FrameId frame) {
  const ProgramRecord& program = record.program;
  const FrameRecord* chosen = program.Find(frame);
  if (chosen == nullptr) return {};
  std::unordered_set<FrameId> lit{chosen->id};
  for (const FrameRecord& other : program.frames) {
    if (lit.contains(other.parent)) lit.insert(other.id);
  }
  if (Holds<OpenedRecording>(record)) {
    std::vector<SliceId> sampled;
    for (const SliceId slice : record.trace.ids()) {
      if (lit.contains(record.trace.Frame(slice))) sampled.push_back(slice);
    }
    return sampled;
  }
  // A parallel loop has its workers' slices, and so has all that is inside it.
  std::unordered_set<FrameId> around;
  for (const FrameRecord* outer = chosen; outer != nullptr; outer = program.Find(outer->parent)) {
    for (const LoopRecord& loop : outer->loops) around.insert(loop.id);
  }
  // A kernel's frames have no slices of their own, so they stand for the whole kernel.
  const FrameRecord* function = chosen;
  while (function != nullptr && function->function.empty())
    function = program.Find(function->parent);
  if (function != nullptr && (function == chosen || function->kind() == FrameKind::kKernel)) {
    lit.insert(function->id);
    for (const FrameRecord& other : program.frames) {
      if (other.callee == function->id) lit.insert(other.id);
    }
  }
  std::vector<SliceId> slices;
  for (const SliceId slice : record.trace.ids()) {
    const FrameId own = record.trace.Frame(slice);
    if (around.contains(own) ||
        (lit.contains(own) && (!record.run || IsStepOrCall(record.trace, slice))))
      slices.push_back(slice);
  }
  return slices;
}

SliceId TypicalStep(const Trace& trace) {
  std::vector<SliceId> steps;
  for (const SliceId slice : trace.ids()) {
    if (trace.Category(slice) == category::kStep) steps.push_back(slice);
  }
  const auto duration = [&](SliceId step) { return trace.slices.duration[step]; };
  return steps.empty() ? kNoSlice : steps[IndexOfMedian(steps, duration)];
}

}  // namespace loopscope::inline attribution
