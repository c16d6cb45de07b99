#include "attribution/attribution.h"

#include <map>

#include "analysis/statistics.h"
#include "attribution/frame_times.h"
#include "attribution/recording_times.h"
#include "trace/clipped_time.h"

namespace loopscope::inline attribution {
namespace {

// A run from the first release has only sums, so its loops are taken to vary as their kernel does.
ParallelStep MedianStepOf(const ParallelTimes& times, double steps, double median_over_mean) {
  const auto scaled = [&](int64_t sum) {
    return static_cast<double>(sum) / steps * median_over_mean;
  };
  return times.median.value_or(
      ParallelStep{scaled(times.wall_ns), scaled(times.thread_ns), scaled(times.slowest_ns)});
}

// The outermost timed parallel loop around a tree node, or null.
const LoopTime* ParallelLoopAround(const Attribution& times, size_t tree_node) {
  const LoopTime* outermost = nullptr;
  for (; tree_node != kNoTreeNode; tree_node = times.loop_tree()[tree_node].parent) {
    const LoopTime* loop = times.LoopAt(tree_node);
    if (loop != nullptr && loop->parallel_step.thread_ns > 0) outermost = loop;
  }
  return outermost;
}

// The samples of a kernel in a range, as wall time. The lists start at the kernel's tree node.
struct SampledWallTime {
  std::vector<double> in_code;  // Of the code that is directly in each tree node.
  std::vector<double> own;      // The same, with a parallel loop's starting and waiting.
  double untimed_ns = 0;
  double untimed_squares = 0;
  double squares = 0;
};

// A sample stands for one period of its thread's time. In a parallel loop, that is worth as much
// wall time as the whole run shows the loop to take for each nanosecond of its threads.
SampledWallTime ToWallTime(const KernelRecord& kernel, const RangeSamples::Kernel& samples,
                           const Attribution& whole) {
  const LoopTree& loop_tree = whole.loop_tree();
  const size_t root = loop_tree.IndexOf(kernel.frame);
  const std::vector<double> zeros(loop_tree[root].end - root);
  SampledWallTime time{zeros, zeros};
  for (const RangeSamples::Sample& sample : samples) {
    size_t tree_node = loop_tree.OfCode(kernel.listings.back().frames[sample.row]);
    if (!loop_tree.Holds(root, tree_node)) tree_node = root;
    double wall_ns = sample.period_ns;
    double busy_ns = wall_ns;
    if (const LoopTime* loop = ParallelLoopAround(whole, tree_node);
        loop != nullptr && loop_tree.Holds(root, loop->tree_node)) {
      const ParallelStep& step = loop->parallel_step;
      busy_ns *= step.slowest_ns / step.thread_ns;
      wall_ns *= step.wall_ns / step.thread_ns;
      time.own[loop->tree_node - root] += wall_ns - busy_ns;
    }
    time.in_code[tree_node - root] += busy_ns;
    time.own[tree_node - root] += busy_ns;
    time.squares += wall_ns * wall_ns;
    if (sample.is_timed) continue;
    time.untimed_ns += wall_ns;
    time.untimed_squares += wall_ns * wall_ns;
  }
  return time;
}

// How far the true time of a kernel in the untimed runs may lie below and above the estimate. The
// runs are taken as a row of slots as long as its samples, of which those hit some.
std::pair<double, double> UntimedMargins(const SampledWallTime& sampled, double runs_ns) {
  if (sampled.untimed_ns <= 0) return {0, 0};
  const double slot_ns = sampled.untimed_squares / sampled.untimed_ns;
  const int64_t hits = std::llround(sampled.untimed_ns / slot_ns);
  const auto [low, high] =
      ConfidenceInterval(hits, std::max<int64_t>(hits, std::llround(runs_ns / slot_ns)));
  return {std::max(0.0, sampled.untimed_ns - low * runs_ns),
          std::max(0.0, high * runs_ns - sampled.untimed_ns)};
}

}  // namespace

double LoopTime::Imbalance() const {
  if (!parallel || parallel_step.thread_ns <= 0) return 0;
  return parallel_step.slowest_ns * parallel->workers / parallel_step.thread_ns - 1;
}

Attribution::Attribution(const Record& record)
    : loop_tree_(record.program), times_(loop_tree_.size()), profile_(record) {
  AddProfile(record.program);
  if (const std::optional<OpenedRecording> opened = AsRecording(record))
    AddRecording(*opened, {}, nullptr);
  if (!record.run) return;
  const RunInfo& run = *record.run;
  steps_ = static_cast<double>(std::max<size_t>(run.wall_ns.size(), 1));
  is_on_runtime_ = run.is_on_runtime();
  samples_ = run.sampling.maths_samples;
  std::map<size_t, double> median_over_mean = AddTimers(record);
  for (const KernelRecord& kernel : run.kernels) {
    const size_t root = loop_tree_.IndexOf(kernel.frame);
    if (root == kNoTreeNode || !kernel.is_sampled() || times_[root].calls == 0) continue;
    for (const LoopFacts& facts : kernel.loops) {
      LoopTime loop{loop_tree_.IndexOf(facts.loop), facts};
      const auto parallel = std::ranges::find(kernel.parallel, facts.loop, &ParallelTimes::loop);
      if (parallel != kernel.parallel.end()) {
        loop.parallel = *parallel;
        loop.parallel_step = MedianStepOf(*parallel, steps_, median_over_mean[root]);
      }
      if (loop_tree_.Holds(root, loop.tree_node) && loop_tree_[loop.tree_node].loop >= 0)
        loops_.push_back(loop);
    }
  }
  std::ranges::sort(loops_, {}, &LoopTime::tree_node);
  for (const KernelRecord& kernel : run.kernels) {
    const size_t root = loop_tree_.IndexOf(kernel.frame);
    if (root == kNoTreeNode || !kernel.is_sampled() || times_[root].calls == 0) continue;
    CountSamples(kernel, root);
    DivideTime(root);
  }
  if (run.roofs && run.roofs->flops > 0)
    DropImpossibleCounts(run.roofs->flops / std::max(run.settings.threads, 1));
}

Attribution::Attribution(const OpenedRecording& opened, const Attribution& whole,
                         const SampleChoice& choice)
    : loop_tree_(whole.loop_tree_), is_of_range_(!choice.is_all()) {
  AddRecording(opened, choice, whole.recording());
}

void Attribution::AddRecording(const OpenedRecording& opened, const SampleChoice& choice,
                               const RecordingTimes* whole) {
  recording_ = std::make_shared<RecordingTimes>(opened, loop_tree_, choice, whole);
  times_ = recording_->nodes;
  step_ns_ = recording_->all.ns;
  samples_ = recording_->all.samples;
}

void Attribution::DropImpossibleCounts(double peak_flops_per_thread) {
  constexpr double kNoiseOfPeak = 1.05;
  for (LoopTime& loop : loops_) {
    const TreeNodeTime& time = times_[loop.tree_node];
    if (time.ns <= 0) continue;
    const double longest_ns = time.thread_ns * time.high_ns / time.ns;
    loop.is_above_peak = 1e9 * loop.facts.flops > kNoiseOfPeak * peak_flops_per_thread * longest_ns;
    if (loop.is_above_peak) loop.facts.flops = NAN;
  }
}

bool Attribution::CanNarrow(const Record& record) {
  if (Holds<OpenedRecording>(record)) return true;
  return record.run &&
         (record.samples || std::ranges::none_of(record.run->kernels, &KernelRecord::is_sampled));
}

// A range may hold timed steps, untimed runs that were only sampled, or both. A kernel has the time
// that its timers show in the first, and the time that its samples stand for in the second. All its
// samples then divide that sum among its loops.
Attribution::Attribution(const Record& record, const Attribution& whole, const Region& range)
    : loop_tree_(whole.loop_tree_), times_(loop_tree_.size()), is_of_range_(true) {
  const Region span{range.begin, range.end};
  if (const std::optional<OpenedRecording> opened = AsRecording(record)) {
    AddRecording(*opened, {span}, whole.recording());
    return;
  }
  RangeSamples samples(record, span);
  AddTimersIn(record, span, samples.untimed_ns > 0);
  step_ns_ += samples.untimed_ns;
  const std::span<const KernelRecord> kernels = record.kernels();
  const auto was_sampled = [&](const KernelRecord& kernel) {
    const size_t root = loop_tree_.IndexOf(kernel.frame);
    return root != kNoTreeNode && kernel.is_sampled() && whole[root].calls > 0;
  };
  // Samples are a grid over time, so together they may stand for a little more than has passed.
  double sampled_ns = 0;
  for (size_t index = 0; index < kernels.size(); ++index) {
    if (was_sampled(kernels[index]))
      sampled_ns += ToWallTime(kernels[index], samples.kernels[index], whole).untimed_ns;
  }
  const double fit = std::min(1.0, samples.untimed_ns / std::max(sampled_ns, 1e-9));
  for (size_t index = 0; index < kernels.size(); ++index) {
    for (RangeSamples::Sample& sample : samples.kernels[index])
      sample.period_ns *= sample.is_timed ? 1 : fit;
    if (was_sampled(kernels[index]))
      DivideRange(kernels[index], samples.kernels[index], whole, samples.untimed_ns);
  }
  for (const LoopTime& loop : whole.loops_) {
    if (!times_[loop.tree_node].is_measured()) continue;
    LoopFacts facts = loop.facts;
    facts.trips = loop.Trips();
    facts.entries = facts.iterations = facts.flops = facts.bytes = NAN;
    loops_.push_back({loop.tree_node, facts});
  }
}

std::span<const int64_t> Attribution::SamplesByRow(const KernelRecord& kernel) const {
  if (!kernel.is_sampled()) return {};
  if (!is_of_range_) return kernel.listings.back().samples;
  const auto found = range_rows_.find(kernel.frame);
  return found != range_rows_.end() ? std::span(found->second) : std::span<const int64_t>();
}

void Attribution::AddProfile(const ProgramRecord& model) {
  step_ns_ = profile_.run_ns;
  for (const NodeProfile::Node& node : profile_.nodes) {
    if (node.match == NodeProfile::Match::kNone) continue;
    const size_t own = loop_tree_.IndexOf(model.dataflow[node.anchor].frame);
    for (size_t tree_node = own; tree_node != kNoTreeNode;
         tree_node = loop_tree_[tree_node].parent) {
      TreeNodeTime& time = times_[tree_node];
      time.source = TreeNodeTime::Source::kTimed;
      time.thread_ns = time.low_ns = time.high_ns = time.ns += node.ns;
      if (tree_node == own) time.self_ns += node.ns;
    }
  }
}

std::map<size_t, double> Attribution::AddTimers(const Record& record) {
  const Trace& trace = record.trace;
  std::map<FrameId, std::vector<double>> calls;  // By call site.
  // A kernel's own time is that of its calls, which for a lone kernel is less than its steps'.
  std::map<size_t, TimePerStep> own_times;  // Of each call site and each kernel, by tree node.
  std::vector<double> steps;
  for (const SliceId slice : trace.ids()) {
    const int64_t duration = trace.slices.duration[slice];
    if (trace.Category(slice) == category::kStep) steps.push_back(static_cast<double>(duration));
    if (trace.Category(slice) != category::kKernel) continue;
    const FrameRecord* site = record.program.Find(trace.Frame(slice));
    if (site == nullptr) continue;
    calls[site->id].push_back(static_cast<double>(duration));
    for (const size_t tree_node :
         {loop_tree_.IndexOf(site->id), loop_tree_.IndexOf(site->callee)}) {
      if (tree_node != kNoTreeNode) own_times[tree_node].Add(std::ssize(steps), duration);
    }
  }
  step_ns_ = SpreadOf(steps).median;
  const double step_noise = RelativeNoise(steps);
  const std::vector<FrameTime> frames = FrameTimes(record);
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    if (!frames[frame].measured) continue;
    const double ns = frames[frame].median_ns;
    times_[loop_tree_.OfFrame(frame)] = {
        TreeNodeTime::Source::kTimed, ns, 0, ns, ns, ns, step_noise, 0, frames[frame].calls};
  }
  std::map<size_t, double> means;
  for (const auto& [id, durations] : calls) {
    const double ns = std::accumulate(durations.begin(), durations.end(), 0.0) / steps_;
    const double noise = RelativeNoise(durations);
    // A kernel's noise is that of its call sites, weighted by their time.
    for (const size_t tree_node :
         {loop_tree_.IndexOf(id), loop_tree_.IndexOf(record.program.Find(id)->callee)}) {
      if (tree_node == kNoTreeNode) continue;
      double& mean = means[tree_node];
      times_[tree_node].noise =
          (times_[tree_node].noise * mean + noise * ns) / std::max(mean + ns, 1e-9);
      mean += ns;
    }
  }
  std::map<size_t, double> median_over_mean;
  for (const auto& [tree_node, time] : own_times) {
    times_[tree_node].self_ns = time.Median(std::ssize(steps));
    median_over_mean[tree_node] = times_[tree_node].self_ns / std::max(means[tree_node], 1e-9);
  }
  return median_over_mean;
}

void Attribution::AddTimersIn(const Record& record, const Region& range, bool has_untimed_runs) {
  const Trace& trace = record.trace;
  const std::vector<FrameTime> frames = FrameTimesIn(record, range);
  std::vector<bool> is_timed(loop_tree_.size(), !has_untimed_runs);
  // In untimed runs, nothing says which call a sample is from, or what a library took.
  for (const KernelRecord& kernel : record.kernels()) {
    const size_t root = loop_tree_.IndexOf(kernel.frame);
    if (root != kNoTreeNode && kernel.is_sampled()) is_timed[root] = true;
  }
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    const size_t tree_node = loop_tree_.OfFrame(frame);
    if (!frames[frame].measured || !is_timed[tree_node]) continue;
    TreeNodeTime& time = times_[tree_node];
    time.source = TreeNodeTime::Source::kTimed;
    time.thread_ns = time.low_ns = time.high_ns = time.ns =
        static_cast<double>(frames[frame].total_ns);
    time.calls = frames[frame].calls;
  }
  for (const SliceId slice : trace.ids()) {
    if (!range.Holds(trace, slice)) continue;
    const auto ns = static_cast<double>(TimeInside(trace, slice, range));
    if (trace.Category(slice) == category::kStep) step_ns_ += ns;
    const FrameRecord* site = record.program.Find(trace.Frame(slice));
    if (trace.Category(slice) != category::kKernel || site == nullptr) continue;
    for (const size_t tree_node :
         {loop_tree_.IndexOf(site->id), loop_tree_.IndexOf(site->callee)}) {
      if (tree_node != kNoTreeNode && times_[tree_node].is_measured())
        times_[tree_node].self_ns += ns;
    }
  }
}

void Attribution::DivideRange(const KernelRecord& kernel, const RangeSamples::Kernel& samples,
                              const Attribution& whole, double untimed_runs_ns) {
  const size_t root = loop_tree_.IndexOf(kernel.frame);
  const size_t end = loop_tree_[root].end;
  TreeNodeTime& all = times_[root];
  if (!all.is_measured() && samples.empty()) return;
  std::vector<int64_t>& rows = range_rows_[kernel.frame];
  rows.assign(kernel.listings.back().samples.size(), 0);
  std::vector<int64_t> in_code(end - root);
  std::vector<double> thread_ns(end - root);
  for (const RangeSamples::Sample& sample : samples) {
    ++rows[sample.row];
    const size_t tree_node = loop_tree_.OfCode(kernel.listings.back().frames[sample.row]);
    const size_t at = loop_tree_.Holds(root, tree_node) ? tree_node - root : 0;
    ++in_code[at];
    thread_ns[at] += sample.period_ns;
  }
  CountSamples(kernel, root);
  const SampledWallTime sampled = ToWallTime(kernel, samples, whole);
  std::vector<double> total = sampled.own;
  std::vector<double> self = sampled.own;
  for (size_t tree_node = end; tree_node-- > root + 1;) {
    const size_t parent = loop_tree_[tree_node].parent;
    if (!loop_tree_.Holds(root, parent)) continue;
    total[parent - root] += total[tree_node - root];
    thread_ns[parent - root] += thread_ns[tree_node - root];
    if (!loop_tree_[tree_node].repeats) self[parent - root] += self[tree_node - root];
  }
  const double untimed_ns = sampled.untimed_ns;
  const double kernel_ns = all.self_ns + untimed_ns;
  const double scale = kernel_ns / std::max(total[0], 1e-9);
  all.ns += untimed_ns;
  const auto [below, above] = UntimedMargins(sampled, untimed_runs_ns);
  all.low_ns = all.ns - below;
  all.high_ns = all.ns + above;
  if (untimed_ns > 0) all.source = TreeNodeTime::Source::kSampled;
  // Samples of unequal weight tell as much as this many of equal weight would (Kish's formula).
  const double count = total[0] * total[0] / std::max(sampled.squares, 1e-9);
  for (size_t tree_node = root; tree_node < end; ++tree_node) {
    const size_t at = tree_node - root;
    TreeNodeTime& time = times_[tree_node];
    time.self_ns = self[at] * scale;
    time.thread_ns = thread_ns[at] * scale;
    time.ns_per_sample =
        sampled.in_code[at] * scale / static_cast<double>(std::max<int64_t>(in_code[at], 1));
    time.noise = whole[root].noise;
    if (time.samples == 0) time.vector_bits = whole[tree_node].vector_bits;
    if (tree_node == root) continue;
    const double fraction = total[at] / std::max(total[0], 1e-9);
    const auto [low, high] =
        ConfidenceInterval(std::llround(fraction * count), std::llround(count));
    time.source = TreeNodeTime::Source::kSampled;
    time.ns = fraction * kernel_ns;
    time.low_ns = std::min(time.ns, low * (kernel_ns - below));
    time.high_ns = std::max(time.ns, high * (kernel_ns + above));
  }
}

void Attribution::CountSamples(const KernelRecord& kernel, size_t root) {
  const Listing& code = kernel.listings.back();
  const std::span<const int64_t> counts = SamplesByRow(kernel);
  std::vector<std::map<int, double>> widths(loop_tree_[root].end - root);
  for (size_t row = 0; row < std::min(counts.size(), code.frames.size()); ++row) {
    size_t tree_node = loop_tree_.OfCode(code.frames[row]);
    if (!loop_tree_.Holds(root, tree_node)) tree_node = root;
    const int64_t samples = std::clamp<int64_t>(counts[row], 0, INT32_MAX);
    times_[tree_node].samples += samples;
    times_[tree_node].self_samples += samples;
    samples_ += samples;
    // Without any samples, the widest code decides.
    const int bits = row < code.vector_bits.size() ? code.vector_bits[row] : 0;
    widths[tree_node - root][bits] += static_cast<double>(samples) + bits * 1e-9;
  }
  for (size_t tree_node = loop_tree_[root].end; tree_node-- > root;) {
    const std::map<int, double>& own = widths[tree_node - root];
    if (!own.empty())
      times_[tree_node].vector_bits =
          std::ranges::max_element(own, {}, [](const auto& one) { return one.second; })->first;
    const size_t parent = loop_tree_[tree_node].parent;
    if (tree_node == root || !loop_tree_.Holds(root, parent)) continue;
    times_[parent].samples += times_[tree_node].samples;
    if (!loop_tree_[tree_node].repeats)
      times_[parent].self_samples += times_[tree_node].self_samples;
    for (const auto& [bits, weight] : own) widths[parent - root][bits] += weight;
  }
}

// Divides the measured time of the kernel at `root` among its loops.
//
// Samples cannot simply be scaled to the kernel's time. A parallel loop on 8 threads gets 8 times
// the samples of a serial loop that lasts as long, and so would seem 8 times as slow. Therefore the
// kernel is cut into regions whose wall times are known. Each outermost parallel loop that has a
// timer is one region, and all the rest is the serial region, which has what is left of the
// kernel's time. Samples then divide time only inside a region, where they all weigh the same:
//
//   time of a node = its region's time * (its samples / the region's samples)
//                    + the times of the regions inside it
//
// For example, take a kernel of 10 ms whose parallel loop was timed at 6 ms. A serial loop with 30
// of the 40 samples outside the parallel loop gets 3 ms, however many samples the workers had.
//
// The first pass below finds each node's region, and moves the samples of each parallel loop out of
// the nodes around it. The second pass applies the formula. A confidence interval comes only from
// the sampled term, since the other was timed.
void Attribution::DivideTime(size_t root) {
  struct Part {
    size_t region = 0;
    int64_t samples = 0;  // Its own region's.
    double timed_ns = 0;  // Of the regions within it.
    double timed_thread_ns = 0;
  };
  const size_t end = loop_tree_[root].end;
  std::vector<Part> parts(end - root, Part{root});
  const auto timed = [&](size_t tree_node) -> std::optional<ParallelStep> {
    const LoopTime* loop = LoopAt(tree_node);
    return loop != nullptr && loop->parallel ? std::optional(loop->parallel_step) : std::nullopt;
  };
  for (size_t tree_node = root; tree_node < end; ++tree_node) {
    Part& part = parts[tree_node - root];
    const size_t parent = loop_tree_[tree_node].parent;
    if (loop_tree_.Holds(root, parent)) part.region = parts[parent - root].region;
    const std::optional<ParallelStep> parallel =
        part.region == root ? timed(tree_node) : std::nullopt;
    part.samples = times_[tree_node].samples;
    if (!parallel) continue;
    part.region = tree_node;
    for (size_t outer = parent; loop_tree_.Holds(root, outer); outer = loop_tree_[outer].parent) {
      parts[outer - root].samples -= part.samples;
      parts[outer - root].timed_ns += parallel->wall_ns;
      parts[outer - root].timed_thread_ns += parallel->thread_ns;
    }
  }
  // Launches that are too short to time are estimated, and may come to more than their kernel.
  const double fit = std::min(1.0, times_[root].self_ns / std::max(parts[0].timed_ns, 1e-9));
  const double serial_ns = std::max(0.0, times_[root].self_ns - parts[0].timed_ns);
  for (size_t tree_node = root; tree_node < end; ++tree_node) {
    const Part& part = parts[tree_node - root];
    const std::optional<ParallelStep> region = timed(part.region);
    const double whole_ns = region ? region->wall_ns * fit : serial_ns;
    // What is inside a parallel loop has the slowest worker's time. Starting and waiting is its
    // own.
    const double busy_ns = region ? region->slowest_ns * fit : serial_ns;
    const double wall_ns = tree_node == part.region ? whole_ns : busy_ns;
    const double thread_ns = region ? region->thread_ns * fit : serial_ns;
    const int64_t all = parts[part.region - root].samples;
    const bool is_whole = tree_node == part.region;
    const double fraction = is_whole ? 1
                                     : static_cast<double>(part.samples) /
                                           static_cast<double>(std::max<int64_t>(all, 1));
    TreeNodeTime& time = times_[tree_node];
    time.ns_per_sample = busy_ns / static_cast<double>(std::max<int64_t>(all, 1));
    time.self_ns = time.ns_per_sample * static_cast<double>(time.self_samples) + wall_ns - busy_ns;
    time.thread_ns = fraction * thread_ns + part.timed_thread_ns * fit;
    if (tree_node == root) continue;
    const auto [low, high] = is_whole ? std::pair(1.0, 1.0) : ConfidenceInterval(part.samples, all);
    time.source = is_whole ? TreeNodeTime::Source::kTimed : TreeNodeTime::Source::kSampled;
    time.ns = fraction * wall_ns + part.timed_ns * fit;
    time.low_ns = low * wall_ns + part.timed_ns * fit;
    time.high_ns = high * wall_ns + part.timed_ns * fit;
    time.noise = times_[root].noise;
  }
}

const LoopTime* Attribution::LoopAt(size_t tree_node) const {
  const auto found = std::ranges::lower_bound(loops_, tree_node, {}, &LoopTime::tree_node);
  return found != loops_.end() && found->tree_node == tree_node ? &*found : nullptr;
}

std::vector<size_t> Attribution::Hottest() const {
  std::vector<size_t> hot;
  for (size_t tree_node = 0; tree_node < times_.size(); ++tree_node) {
    if (HasRow(tree_node) && times_[tree_node].self_samples > 0) hot.push_back(tree_node);
  }
  const bool has_loops = !hot.empty();
  for (size_t tree_node = 0; !has_loops && tree_node < times_.size(); ++tree_node) {
    if (times_[tree_node].self_ns > 0) hot.push_back(tree_node);
  }
  // A kernel's function repeats the time of all its calls, so the calls come first.
  std::ranges::stable_sort(hot, std::greater(), [this](size_t tree_node) {
    return std::pair(loop_tree_[tree_node].function != tree_node, times_[tree_node].self_ns);
  });
  return hot;
}

const KernelRecord* KernelAt(const Record& record, const LoopTree& loop_tree, size_t tree_node) {
  if (tree_node == kNoTreeNode) return nullptr;
  FrameId frame = record.program.frames[loop_tree[tree_node].frame].callee;
  if (frame == kNoFrame && loop_tree[tree_node].function != kNoTreeNode)
    frame = loop_tree[loop_tree[tree_node].function].id;
  const std::span<const KernelRecord> kernels = record.kernels();
  const auto found = std::ranges::find(kernels, frame, &KernelRecord::frame);
  return found != kernels.end() ? &*found : nullptr;
}

}  // namespace loopscope::inline attribution
