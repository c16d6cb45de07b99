#include "attribution/attribution.h"

#include <map>

#include "analysis/statistics.h"
#include "attribution/frame_times.h"

namespace loopscope {

double LoopTime::Imbalance() const {
  if (!parallel || parallel->thread_ns <= 0) return 0;
  return static_cast<double>(parallel->slowest_ns) * parallel->workers /
             static_cast<double>(parallel->thread_ns) -
         1;
}

Attribution::Attribution(const Record& record)
    : places_(record.program), times_(places_.size()), profile_(record) {
  AddProfile(record.program);
  if (!record.run) return;
  const RunInfo& run = *record.run;
  steps_ = static_cast<double>(std::max<size_t>(run.wall_ns.size(), 1));
  samples_ = run.sampling.maths_samples;
  AddTimers(record);
  for (const KernelRecord& kernel : run.kernels) {
    const size_t root = places_.IndexOf(kernel.frame);
    if (root == kNoPlace || !kernel.is_sampled() || times_[root].calls == 0) continue;
    for (const LoopFacts& facts : kernel.loops) {
      LoopTime loop{places_.IndexOf(facts.loop), facts};
      const auto parallel = std::ranges::find(kernel.parallel, facts.loop, &ParallelTimes::loop);
      if (parallel != kernel.parallel.end()) loop.parallel = *parallel;
      if (places_.Holds(root, loop.place) && places_[loop.place].loop >= 0) loops_.push_back(loop);
    }
  }
  std::ranges::sort(loops_, {}, &LoopTime::place);
  for (const KernelRecord& kernel : run.kernels) {
    const size_t root = places_.IndexOf(kernel.frame);
    if (root == kNoPlace || !kernel.is_sampled() || times_[root].calls == 0) continue;
    CountSamples(kernel.listings.back(), root);
    DivideTime(root);
  }
}

void Attribution::AddProfile(const ProgramRecord& model) {
  step_ns_ = profile_.run_ns;
  for (const NodeProfile::Node& node : profile_.nodes) {
    if (node.match == NodeProfile::Match::kNone) continue;
    const size_t own = places_.IndexOf(model.dataflow[node.anchor].frame);
    for (size_t place = own; place != kNoPlace; place = places_[place].parent) {
      PlaceTime& time = times_[place];
      time.source = PlaceTime::Source::kTimed;
      time.thread_ns = time.low_ns = time.high_ns = time.ns += node.ns;
      if (place == own) time.self_ns += node.ns;
    }
  }
}

void Attribution::AddTimers(const Record& record) {
  const Trace& trace = record.trace;
  std::map<FrameId, std::vector<double>> calls;  // By call site.
  std::vector<double> steps;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    const auto duration = static_cast<double>(trace.slices.duration[slice]);
    if (trace.Category(slice) == category::kKernel) calls[trace.Frame(slice)].push_back(duration);
    if (trace.Category(slice) == category::kStep) steps.push_back(duration);
  }
  step_ns_ = std::accumulate(steps.begin(), steps.end(), 0.0) / steps_;
  const double step_noise = RelativeNoise(steps);
  const std::vector<FrameTime> frames = FrameTimes(record);
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    if (!frames[frame].measured) continue;
    const double ns = static_cast<double>(frames[frame].total_ns) / steps_;
    times_[places_.OfFrame(frame)] = {PlaceTime::Source::kTimed, ns, 0, ns, ns, ns, step_noise, 0,
                                      frames[frame].calls};
  }
  // A kernel's own time is that of its calls, which for a lone kernel is less than its steps'.
  for (const auto& [id, durations] : calls) {
    const FrameRecord* site = record.program.Find(id);
    if (site == nullptr) continue;
    const double ns = std::accumulate(durations.begin(), durations.end(), 0.0) / steps_;
    PlaceTime& own = times_[places_.OfFrame(site - record.program.frames.data())];
    own.noise = RelativeNoise(durations);
    own.self_ns = ns;
    if (const size_t callee = places_.IndexOf(site->callee); callee != kNoPlace) {
      PlaceTime& kernel = times_[callee];
      kernel.noise =
          (kernel.noise * kernel.self_ns + own.noise * ns) / std::max(kernel.self_ns + ns, 1e-9);
      kernel.self_ns += ns;
    }
  }
}

void Attribution::CountSamples(const Listing& code, size_t root) {
  std::vector<std::map<int, double>> widths(places_[root].end - root);
  for (size_t row = 0; row < std::min(code.samples.size(), code.frames.size()); ++row) {
    size_t place = places_.OfCode(code.frames[row]);
    if (!places_.Holds(root, place)) place = root;
    const int64_t samples = std::clamp<int64_t>(code.samples[row], 0, INT32_MAX);
    times_[place].samples += samples;
    times_[place].self_samples += samples;
    samples_ += samples;
    // Without any samples, the widest code decides.
    const int bits = row < code.vector_bits.size() ? code.vector_bits[row] : 0;
    widths[place - root][bits] += static_cast<double>(samples) + bits * 1e-9;
  }
  for (size_t place = places_[root].end; place-- > root;) {
    const std::map<int, double>& own = widths[place - root];
    if (!own.empty())
      times_[place].vector_bits =
          std::ranges::max_element(own, {}, [](const auto& one) { return one.second; })->first;
    const size_t parent = places_[place].parent;
    if (place == root || !places_.Holds(root, parent)) continue;
    times_[parent].samples += times_[place].samples;
    if (!places_[place].repeats) times_[parent].self_samples += times_[place].self_samples;
    for (const auto& [bits, weight] : own) widths[parent - root][bits] += weight;
  }
}

// A region is a parallel loop that was timed, or the rest of the kernel.
void Attribution::DivideTime(size_t root) {
  struct Part {
    size_t region = 0;
    int64_t samples = 0;  // Its own region's.
    double timed_ns = 0;  // Of the regions within it.
    double timed_thread_ns = 0;
  };
  const size_t end = places_[root].end;
  std::vector<Part> parts(end - root, Part{root});
  const auto timed = [&](size_t place) -> std::optional<ParallelTimes> {
    const LoopTime* loop = LoopAt(place);
    return loop != nullptr ? loop->parallel : std::nullopt;
  };
  for (size_t place = root; place < end; ++place) {
    Part& part = parts[place - root];
    const size_t parent = places_[place].parent;
    if (places_.Holds(root, parent)) part.region = parts[parent - root].region;
    const std::optional<ParallelTimes> parallel = part.region == root ? timed(place) : std::nullopt;
    part.samples = times_[place].samples;
    if (!parallel) continue;
    part.region = place;
    for (size_t outer = parent; places_.Holds(root, outer); outer = places_[outer].parent) {
      parts[outer - root].samples -= part.samples;
      parts[outer - root].timed_ns += static_cast<double>(parallel->wall_ns) / steps_;
      parts[outer - root].timed_thread_ns += static_cast<double>(parallel->thread_ns) / steps_;
    }
  }
  // Launches that are too short to time are estimated, and may come to more than their kernel.
  const double fit = std::min(1.0, times_[root].self_ns / std::max(parts[0].timed_ns, 1e-9));
  const double serial_ns = std::max(0.0, times_[root].self_ns - parts[0].timed_ns);
  for (size_t place = root; place < end; ++place) {
    const Part& part = parts[place - root];
    const std::optional<ParallelTimes> region = timed(part.region);
    const double whole_ns =
        region ? static_cast<double>(region->wall_ns) * fit / steps_ : serial_ns;
    // What is inside a parallel loop has the slowest worker's time. Starting and waiting is its
    // own.
    const double busy_ns =
        region ? static_cast<double>(region->slowest_ns) * fit / steps_ : serial_ns;
    const double wall_ns = place == part.region ? whole_ns : busy_ns;
    const double thread_ns =
        region ? static_cast<double>(region->thread_ns) * fit / steps_ : serial_ns;
    const int64_t all = parts[part.region - root].samples;
    const bool is_whole = place == part.region;
    const double fraction = is_whole ? 1
                                     : static_cast<double>(part.samples) /
                                           static_cast<double>(std::max<int64_t>(all, 1));
    PlaceTime& time = times_[place];
    time.ns_per_sample = busy_ns / static_cast<double>(std::max<int64_t>(all, 1));
    time.self_ns = time.ns_per_sample * static_cast<double>(time.self_samples) + wall_ns - busy_ns;
    time.thread_ns = fraction * thread_ns + part.timed_thread_ns * fit;
    if (place == root) continue;
    const auto [low, high] = is_whole ? std::pair(1.0, 1.0) : ConfidenceInterval(part.samples, all);
    time.source = is_whole ? PlaceTime::Source::kTimed : PlaceTime::Source::kSampled;
    time.ns = fraction * wall_ns + part.timed_ns * fit;
    time.low_ns = low * wall_ns + part.timed_ns * fit;
    time.high_ns = high * wall_ns + part.timed_ns * fit;
    time.noise = times_[root].noise;
  }
}

const LoopTime* Attribution::LoopAt(size_t place) const {
  const auto found = std::ranges::lower_bound(loops_, place, {}, &LoopTime::place);
  return found != loops_.end() && found->place == place ? &*found : nullptr;
}

std::vector<size_t> Attribution::Hottest() const {
  std::vector<size_t> hot;
  for (size_t place = 0; place < times_.size(); ++place) {
    if (HasRow(place) && times_[place].self_samples > 0) hot.push_back(place);
  }
  const bool has_loops = !hot.empty();
  for (size_t place = 0; !has_loops && place < times_.size(); ++place) {
    if (times_[place].self_ns > 0) hot.push_back(place);
  }
  std::ranges::stable_sort(hot, std::greater(),
                           [this](size_t place) { return times_[place].self_ns; });
  return hot;
}

const KernelRecord* KernelAt(const Record& record, const Places& places, size_t place) {
  if (place == kNoPlace) return nullptr;
  FrameId frame = record.program.frames[places[place].frame].callee;
  if (frame == kNoFrame && places[place].function != kNoPlace)
    frame = places[places[place].function].id;
  const std::span<const KernelRecord> kernels = record.kernels();
  const auto found = std::ranges::find(kernels, frame, &KernelRecord::frame);
  return found != kernels.end() ? &*found : nullptr;
}

}  // namespace loopscope
