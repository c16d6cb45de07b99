#include "profiler/runtime/measure_model.h"
#include "frontend/onnx/reader.h"

#include "analysis/statistics.h"
#include "formats/read_trace.h"
#include "platform/files.h"
#include "profiler/conditions.h"
#include "profiler/inputs.h"
#include "profiler/load_meter.h"
#include "profiler/repeats.h"
#include "profiler/sampling/sampler.h"
#include "trace/slice_args.h"

// ONNX Runtime's profiler cannot be turned on again once it is off, and a second session would take
// the first one's place in the caches. So one session makes all its profiled runs, and then as many
// with the profiler off.

namespace loopscope::inline profiler {
namespace {

using Run = ModelMeasurement::Run;
using Stage = Activity::Stage;

// Its profile takes about 500 bytes for each call of a node.
constexpr int64_t kMostCallsInPhase = 50'000;

class AddressLog final : public platform::SampleSink {
 public:
  static constexpr size_t kRoom = 1 << 16;

  void Add(int64_t time, platform::ThreadId /*thread*/, uintptr_t pc,
           std::span<const uintptr_t> /*stack*/) override {
    if (const size_t slot = count_++; slot < kRoom) samples_[slot] = {time, pc};
  }
  void AddLost(int64_t /*count*/) override {}

  std::span<const native::OwnSample> samples() const {
    return std::span(samples_).first(std::min<size_t>(count_, kRoom));
  }

 private:
  std::vector<native::OwnSample> samples_ = std::vector<native::OwnSample>(kRoom);
  std::atomic<size_t> count_ = 0;
};

// ONNX Runtime writes each as {"float": [1, 128, 384]}.
Json ShapesOf(const std::string& text) {
  Json shapes = Json::array();
  const Json tensors = Json::parse(text, nullptr, false);
  for (const Json& tensor : tensors.is_array() ? tensors : Json::array()) {
    if (tensor.is_object() && tensor.size() == 1) shapes.push_back(tensor.front());
  }
  return shapes;
}

class ModelMeter {
 public:
  ModelMeter(const Program& program, const ProgramRecord& described, RunInfo& info,
             const Progress& progress)
      : program_(program),
        described_(described),
        info_(info),
        progress_(progress),
        most_runs_(std::max<int64_t>(kMostCallsInPhase / (std::ssize(described.dataflow) + 1), 5)) {
  }

  ModelMeasurement Measure(ModelRuntime& runtime) && {
    const platform::TemporaryFolder scratch;
    Open(runtime, scratch.path());
    progress_.Report({Stage::kFirstRun, "main"});
    BlamingMadeUpIntegers(info_.inputs, [&] { result_.first = Timed(); });
    if (info_.settings.cold_cache) flusher_.emplace();
    const LoadCounters before = meter_.Read();
    Repeat(result_.timed, info_.settings.repeat);
    if (info_.settings.sampler != "off" && info_.settings.repeat != 1) Sample();
    const std::filesystem::path profile = session_->EndProfiling();
    Timed();  // Writing the profile has emptied the caches.
    Repeat(result_.unprofiled, std::ssize(result_.timed));
    const std::optional<double> limit = BusyLimit();
    if (limit && info_.settings.repeat != 1) KeepBusyUntilJudged(before, false);
    info_.load = LoadBetween(before, meter_.Read());
    info_.disturbed = IsDisturbed(*info_.load, limit);
    try {
      result_.results = session_->Results();
    } catch (const Error& error) {
      result_.why_no_results = error.message();
    }
    session_.reset();
    progress_.Report({.stage = Stage::kWriting});
    ReadProfile({.program = {.dataflow = described_.dataflow}, .trace = ReadTraceFile(profile)});
    return std::move(result_);
  }

 private:
  void Open(ModelRuntime& runtime, const std::filesystem::path& scratch) {
    progress_.Report({.stage = Stage::kMakingInputs});
    const RunInputs inputs(program_.FindEntry(info_.settings.function), info_.settings);
    info_.inputs = inputs.records();
    ModelRuntime::Request request{program_.path,         program_.model_bytes,   {},
                                  program_.output_names, info_.settings.threads, scratch};
    // ONNX Runtime would inline them too, under names that do not say which call a node is from.
    if (program_.has_local_functions) request.bytes = inlined_ = WithFunctionsInlined(program_);
    for (size_t i = 0; i < info_.inputs.size(); ++i)
      request.inputs.emplace_back(info_.inputs[i].name, inputs.args()[i].As<NDArray>());
    progress_.Report({.stage = Stage::kCompiling, .subject = "main", .total = 1});
    const int64_t start = HostClockNanos();
    session_ = runtime.Open(request);
    result_.loading = {start, HostClockNanos() - start};
    for (const std::string& note : session_->Notes()) info_.notes.push_back({.message = note});
  }

  Run Timed() {
    if (flusher_) flusher_->Flush();
    const int64_t start = HostClockNanos();
    session_->Run();
    return {start, HostClockNanos() - start};
  }

  void Repeat(std::vector<Run>& runs, int64_t wanted) {
    RepeatCounter repeats(wanted, info_.settings.is_quick, "main", progress_);
    while ((wanted > 0 || std::ssize(runs) < most_runs_) && repeats.Next()) runs.push_back(Timed());
  }

  // The calling thread takes part in all the work of a node, and the others spin between nodes. So
  // only it is sampled.
  void Sample() {
    constexpr int64_t kPeriodNanos = 249'989;
    const size_t wanted = info_.settings.is_quick ? 600 : 4000;
    AddressLog log;
    std::unique_ptr<platform::Sampler> sampler;
    try {
      sampler = MakeSampler(std::array{platform::CurrentThreadId()}, log, info_);
    } catch (const Error& error) {
      info_.notes.push_back({.message = "loops were not sampled: " + error.message()});
      return;
    }
    sampler->SetPeriod(info_.sampling.period_ns = kPeriodNanos);
    progress_.Report({.stage = Stage::kSampling, .subject = "main"});
    const int64_t end = HostClockNanos() + static_cast<int64_t>(wanted) * kPeriodNanos;
    sampler->Resume();
    while (HostClockNanos() < end && std::ssize(result_.sampled) < most_runs_)
      result_.sampled.push_back(Timed());
    sampler->Pause();
    sampler->Flush();
    info_.sampling.runs = std::ssize(result_.sampled);
    result_.samples.assign(log.samples().begin(), log.samples().end());
  }

  // The profile has a clock of its own. Each of its runs is put in the middle of ours.
  void ReadProfile(const Record& record) {
    const Trace& trace = record.trace;
    std::vector<Run*> ours{&result_.first};
    for (std::vector<Run>* runs : {&result_.timed, &result_.sampled}) {
      for (Run& run : *runs) ours.push_back(&run);
    }
    std::map<int64_t, std::pair<SliceId, Run*>> by_start;
    for (const SliceId slice : trace.ids()) {
      if (trace.Name(slice) == "model_run" && by_start.size() < ours.size())
        by_start.emplace(trace.slices.start[slice], std::pair(slice, ours[by_start.size()]));
    }
    DropRunsAfter(by_start.size());
    SliceArgs args(trace);
    for (const NodeProfile::Node& node : NodeProfile(record).nodes) {
      for (const SliceId slice : node.slices) {
        const auto after = by_start.upper_bound(trace.slices.start[slice]);
        if (after == by_start.begin()) continue;
        const auto [whole, run] = std::prev(after)->second;
        if (trace.slices.start[slice] > trace.End(whole)) continue;
        const int64_t lead = std::max<int64_t>(run->duration - trace.slices.duration[whole], 0) / 2;
        run->calls.push_back(
            {result_.nodes.size(),
             run->start + lead + trace.slices.start[slice] - trace.slices.start[whole],
             trace.slices.duration[slice]});
      }
      AddNode(node, args);
    }
    for (const auto& [start, run] : by_start)
      std::ranges::stable_sort(run.second->calls, {}, &ModelMeasurement::Call::start);
    std::vector times(result_.nodes.size(), std::vector<int64_t>(result_.timed.size()));
    for (size_t run = 0; run < result_.timed.size(); ++run) {
      for (const ModelMeasurement::Call& call : result_.timed[run].calls)
        times[call.node][run] += call.duration;
    }
    for (size_t node = 0; node < times.size(); ++node)
      result_.nodes[node].ns = static_cast<double>(SpreadOf(times[node]).median);
  }

  // Its profiler stops at a million events. `count` includes the first run.
  void DropRunsAfter(size_t count) {
    if (count < 2)
      throw RunError({}, "ONNX Runtime's profiler was full before the end of one timed run");
    if (count - 1 < result_.timed.size()) {
      info_.notes.push_back(
          {.message = fmt::format("ONNX Runtime's profiler was full after {} of the {} repeats",
                                  count - 1, result_.timed.size())});
      result_.timed.resize(count - 1);
      result_.unprofiled.resize(count - 1);
    }
    result_.sampled.resize(count - 1 - result_.timed.size());
  }

  void AddNode(const NodeProfile::Node& node, SliceArgs& args) {
    std::vector<FrameId>& parts = result_.nodes.emplace_back(node.name, node.op).parts;
    if (node.match != NodeProfile::Match::kNone)
      parts.push_back(described_.dataflow[node.anchor].frame);
    for (const size_t other : node.fused) parts.push_back(described_.dataflow[other].frame);
    const SliceId slice = node.slices.back();
    result_.node_args.push_back({{"node", node.name},
                                 {"match", ToString(node.match)},
                                 {"inputs", ShapesOf(args.Value(slice, "input_type_shape"))},
                                 {"results", ShapesOf(args.Value(slice, "output_type_shape"))}});
  }

  const Program& program_;
  const ProgramRecord& described_;
  RunInfo& info_;
  const Progress& progress_;
  int64_t most_runs_;
  LoadMeter meter_;
  std::optional<CacheFlusher> flusher_;
  std::string inlined_;
  std::unique_ptr<ModelSession> session_;
  ModelMeasurement result_;
};

}  // namespace

RuntimeTimes ModelMeasurement::Times(const ModelRuntime& runtime) const {
  RuntimeTimes times{.library = runtime.LibraryPath(), .nodes = nodes};
  for (const Run& run : unprofiled) times.wall_ns.push_back(run.duration);
  return times;
}

ModelMeasurement MeasureModel(const Program& program, const ProgramRecord& described,
                              ModelRuntime& runtime, RunInfo& info, const Progress& progress) {
  return ModelMeter(program, described, info, progress).Measure(runtime);
}

}  // namespace loopscope::inline profiler
