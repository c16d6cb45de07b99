#include "profiler/loop_profiler.h"

#include "ir/visit.h"
#include "record/code_index.h"

namespace loopscope::inline profiler {
namespace {

std::vector<std::vector<AddressRange>> AddressMaps(
    const std::vector<LoopProfiler::Kernel>& kernels) {
  std::vector<std::vector<AddressRange>> maps;
  maps.reserve(kernels.size());
  for (const LoopProfiler::Kernel& kernel : kernels) maps.push_back(kernel.compiled->AddressMap());
  return maps;
}

// What sampling may add to the timed repeats, and to the runs that are only sampled.
constexpr double kTimedSlowdown = 0.005;
constexpr double kUntimedSlowdown = 0.025;

int64_t PeriodFor(int64_t sample_cost_ns, double slowdown) {
  // Neither is a round number, so that it does not keep step with the system's own ticks.
  constexpr int64_t kShortest = 249'989;
  constexpr int64_t kLongest = 19'876'543;
  return std::clamp(static_cast<int64_t>(static_cast<double>(sample_cost_ns) / slowdown), kShortest,
                    kLongest);
}

template <class Value>
Value ValueOr(const std::map<FrameId, Value>& values, FrameId frame, const Value& otherwise = {}) {
  const auto found = values.find(frame);
  return found != values.end() ? found->second : otherwise;
}

}  // namespace

LoopProfiler::LoopProfiler(std::vector<Kernel> kernels, RunInfo& info)
    : kernels_(std::move(kernels)),
      info_(info),
      address_maps_(AddressMaps(kernels_)),
      log_(address_maps_) {
  for (const Kernel& kernel : kernels_) {
    WalkNodes<ForNode>(kernel.source->body, [&](const ForNode& loop) {
      if (loop.kind == ForKind::kParallel)
        loop_names_[loop.origin.frame()] =
            fmt::format("{}: for {}", kernel.source->name, loop.loop_var->name);
    });
  }
  try {
    if (log_.has_code() && info_.settings.sampler != "off") StartSampler();
  } catch (const Error& error) {
    info_.sampling = {};
    info_.notes.push_back({.message = fmt::format("loops were not sampled: {}", error.message())});
  }
}

void LoopProfiler::StartSampler() {
  workers_ = PoolThreadIds();
  sampler_ = MakeSampler(workers_, log_, info_);
  sample_cost_ns_ = MeasureSampleCost(*sampler_);
  // A parallel loop waits for its slowest thread, so a sample of any of them can hold up all.
  const int64_t threads = loop_names_.empty() ? 1 : std::ssize(workers_);
  info_.sampling.period_ns = PeriodFor(sample_cost_ns_ * threads, kTimedSlowdown);
  SetPeriod(info_.sampling.period_ns);
  log_.Clear();  // Those samples were not of the program.
}

void LoopProfiler::SetPeriod(int64_t nanos) {
  sampler_->Flush();  // The samples so far keep the old period.
  log_.SetPeriod(nanos);
  sampler_->SetPeriod(nanos);
}

void LoopProfiler::Resume(bool is_step) {
  if (is_step) ObserveParallelLoops(&parallel_);
  if (sampler_ && !is_step) SetPeriod(PeriodFor(sample_cost_ns_, kUntimedSlowdown));
  if (sampler_) sampler_->Resume();
}

void LoopProfiler::Pause() {
  if (sampler_) sampler_->Pause();
  ObserveParallelLoops(nullptr);
}

int64_t LoopProfiler::Samples() {
  if (sampler_) sampler_->Flush();
  return log_.total();
}

KernelRecord LoopProfiler::Describe(size_t index, const Survey& survey) const {
  const Kernel& kernel = kernels_[index];
  const FrameId frame = kernel.source->origin.frame();
  KernelRecord record{.frame = frame,
                      .name = kernel.source->name,
                      .backend = kernel.backend,
                      .listings = kernel.compiled->Listings(),
                      .flops = ValueOr(survey.costs, frame).flops,
                      .tensor_bytes = ValueOr(survey.tensor_bytes, frame),
                      .implementation = kernel.implementation,
                      .launches = kernel.compiled->DeviceFunctions()};
  if (!kernel.implementation.empty()) return record;
  if (sampler_ && !address_maps_[index].empty()) {
    Listing& code = record.listings.back();
    code.samples.assign(code.frames.size(), 0);
  }
  const std::map<FrameId, LoopFate> fates = kernel.compiled->LoopFates();
  WalkNodes<ForNode>(kernel.source->body, [&](const ForNode& loop) {
    const FrameId id = loop.origin.frame();
    const Cost cost = ValueOr(survey.costs, id);
    record.loops.push_back({id, ValueOr(fates, id), cost.entries, cost.iterations, cost.flops,
                            cost.bytes, cost.element_bits, cost.trips});
    if (parallel_.totals().contains(id)) record.parallel.push_back(parallel_.TimesOf(id));
  });
  return record;
}

// The counts in the listings are made from the table, so that the two cannot disagree.
SampleTable LoopProfiler::PlaceSamples(int64_t origin) {
  SampleTable table = log_.Table(origin, workers_);
  std::vector<std::vector<SampledInstruction>> code = log_.SampledCode();
  for (size_t index = 0; index < code.size(); ++index)
    info_.kernels[index].sampled_code = std::move(code[index]);
  const CodeIndex rows(info_.kernels);
  for (size_t sample = 0; sample < table.size(); ++sample) {
    if (const std::optional<CodeRow> found = rows.Find(table, sample))
      ++info_.kernels[found->kernel].listings.back().samples[found->row];
  }
  info_.sampling.maths_samples = log_.in_maths_alone();
  return table;
}

std::optional<SampleTable> LoopProfiler::Finish(const Survey& survey, int64_t origin) {
  Samples();
  for (size_t index = 0; index < kernels_.size(); ++index)
    info_.kernels.push_back(Describe(index, survey));
  if (parallel_.has_left_out_slices()) {
    info_.notes.push_back(
        {.message =
             fmt::format("the workers' tracks end after {} slices; the loops' totals have them all",
                         ParallelRecorder::kMaxSlices)});
  }
  info_.advice = survey.races;  // A wrong result matters more than any time.
  if (!sampler_) return std::nullopt;
  return PlaceSamples(origin);
}

}  // namespace loopscope::inline profiler
