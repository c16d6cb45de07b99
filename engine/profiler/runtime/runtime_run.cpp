#include "profiler/runtime/runtime_run.h"

#include "formats/chrome/dialects/interpreter.h"
#include "frontend/onnx/reader.h"
#include "profiler/compare_results.h"
#include "profiler/describe_program.h"
#include "profiler/machine.h"
#include "profiler/runtime/measure_model.h"
#include "profiler/runtime/node_code.h"
#include "record/insert_frames.h"

namespace loopscope::inline profiler {
namespace {

using Run = ModelMeasurement::Run;

// For each node, how many of its samples fell at each place of the recording.
std::vector<std::map<uint64_t, int64_t>> PlacesByNode(const ModelMeasurement& measured,
                                                      const SampleTable& samples) {
  std::vector<ModelMeasurement::Call> calls;
  for (const Run& run : measured.sampled)
    calls.insert(calls.end(), run.calls.begin(), run.calls.end());
  std::vector<std::map<uint64_t, int64_t>> places(measured.nodes.size());
  for (size_t row = 0; row < samples.size(); ++row) {
    const int64_t time = samples.time[row];
    const auto after = std::ranges::upper_bound(calls, time, {}, &ModelMeasurement::Call::start);
    if (after != calls.begin() && time < std::prev(after)->start + std::prev(after)->duration)
      ++places[std::prev(after)->node][samples.address[row]];
  }
  return places;
}

// As the calls of Loopscope's own kernels are named.
std::string LabelOfNode(const RuntimeTimes::Node& node, const Json& args) {
  const auto first = [&](const char* key) {
    return args[key].empty() ? ""
                             : fmt::format(" [{}]", fmt::join(args[key][0].get<Shape>(), ", "));
  };
  const std::string from = first("inputs");
  return node.op + (from.empty() || from == first("results") ? "" : from + " →") + first("results");
}

std::string PathOf(const DataflowNode& node) {
  const std::string name = node.name.substr(0, node.name.find_last_not_of('/') + 1);
  return node.layer + (node.layer.empty() ? "" : "/") + name.substr(name.rfind('/') + 1);
}

// Makes the record of a run on ONNX Runtime.
class RuntimeRecorder {
 public:
  RuntimeRecorder(ModelMeasurement& measured, ProgramRecord& model, RunInfo& info)
      : measured_(measured), model_(model), info_(info) {}

  Trace Write() && {
    AddFrames();
    timeline_.origin = measured_.loading.start;
    Add(measured_.loading, "Load the model", category::kCompile);
    Add(measured_.first, "First run", category::kWarmUp);
    for (const Run& run : measured_.timed) {
      info_.wall_ns.push_back(run.duration);
      Add(run, "Step", category::kStep, model_.StartFrame(),
          timeline_.trace.AddArgs(JsonText(
              {{"frame", model_.StartFrame()}, {"repeat", std::to_string(info_.wall_ns.size())}})));
      for (const ModelMeasurement::Call& call : run.calls) {
        // Its clock counts whole microseconds, so a call may seem to end after its run.
        const int64_t end = run.start + run.duration;
        const int64_t start = std::min(call.start, end);
        Add({start, std::min(call.duration, end - start)}, titles_[call.node], category::kKernel,
            frames_[call.node], timeline_.trace.AddArgs(args_[call.node]));
      }
    }
    if (const std::vector<Run>& runs = measured_.sampled; !runs.empty())
      Add({runs[0].start, runs.back().start + runs.back().duration - runs[0].start}, "Sampling",
          category::kSampling);
    for (const Run& run : measured_.unprofiled) {
      info_.unprofiled_wall_ns.push_back(run.duration);
      Add(run, "Profiling off", category::kUnprofiled);
    }
    return FinishWithDialects(std::move(timeline_.trace));
  }

 private:
  void Add(const Run& span, std::string_view name, std::string_view kind, FrameId frame = kNoFrame,
           ArgsId args = kNoArgs) {
    timeline_.trace.Add(
        {timeline_.track, span.start - timeline_.origin, span.duration, name, kind, frame, args});
  }

  std::optional<Record> DescribeSamples() {
    try {
      if (!measured_.samples.empty())
        return native::DescribeOwnSamples(measured_.samples, info_.sampling.period_ns);
    } catch (const Error& error) {
      info_.notes.push_back({.message = "loops were not found: " + error.message()});
    }
    return std::nullopt;
  }

  // A node that matches none of the model's, such as a change of layout, goes at the end of main.
  FrameRecord FrameOfNode(size_t index, FrameId id) {
    const RuntimeTimes::Node& node = measured_.nodes[index];
    const FrameRecord& parent =
        *model_.Find(node.parts.empty() ? model_.StartFrame() : node.parts[0]);
    const auto own = std::ranges::lower_bound(model_.dataflow, parent.id, {}, &DataflowNode::frame);
    const std::string label = LabelOfNode(node, measured_.node_args[index]);
    titles_.push_back(label + " in " + (node.parts.empty() ? node.name : PathOf(*own)));
    return {.id = id,
            .parent = parent.id,
            .type_key = std::string(runtime_frame::kNode),
            .label = node.parts.empty() ? titles_.back() : label,
            .line = parent.line,
            .column = parent.column,
            .end_line = parent.line,
            .function = titles_.back(),
            .properties = {{"name", node.name},
                           {"op_type", node.op},
                           {"match", measured_.node_args[index]["match"]}}};
  }

  void AddFrames() {
    const std::optional<Record> recorded = DescribeSamples();
    const std::optional<OpenedRecording> code = recorded ? AsRecording(*recorded) : std::nullopt;
    const auto places = PlacesByNode(measured_, code ? code->samples : SampleTable());
    std::vector<FrameRecord> added;
    for (size_t node = 0; node < measured_.nodes.size(); ++node) {
      const FrameRecord& last = added.empty() ? model_.frames.back() : added.back();
      frames_.push_back(last.id + 1 + static_cast<FrameId>(last.loops.size()));
      added.push_back(FrameOfNode(node, frames_.back()));
      if (code && !places[node].empty())
        info_.kernels.push_back(DescribeNodeCode(*code, places[node], added));
    }
    const std::map<FrameId, FrameId> ids = InsertFrames(model_, std::move(added));
    for (KernelRecord& kernel : info_.kernels) {
      kernel.frame = ids.at(kernel.frame);
      for (LoopFacts& loop : kernel.loops) loop.loop = ids.at(loop.loop);
      for (FrameId& frame : kernel.listings.back().frames) frame = ids.at(frame);
    }
    for (size_t node = 0; node < frames_.size(); ++node) {
      for (FrameId& part : measured_.nodes[node].parts) part = ids.at(part);
      Json args = measured_.node_args[node];
      args.update(
          {{"backend", RuntimeTimes::kBackend}, {"frame", frames_[node] = ids.at(frames_[node])}});
      args_.push_back(JsonText(args));
    }
  }

  ModelMeasurement& measured_;
  ProgramRecord& model_;
  RunInfo& info_;
  RunTimeline timeline_;
  // By node.
  std::vector<FrameId> frames_;
  std::vector<std::string> titles_;
  std::vector<std::string> args_;
};

bool HasInt8Accuracy(const FrameRecord& node) {
  return node.PropertyValue("arguments").find("accuracy_level=4") != std::string::npos;
}

// Of the model's nodes, only those that ONNX Runtime's time lands on have calls.
void NoteFusions(const RuntimeTimes& times, ProgramRecord& model) {
  std::map<FrameId, const RuntimeTimes::Node*> doers;
  for (const RuntimeTimes::Node& node : times.nodes) {
    for (size_t part = 1; part < node.parts.size(); ++part) doers[node.parts[part]] = &node;
  }
  for (DataflowNode& node : model.dataflow) {
    node.caveat.clear();  // It is about Loopscope's kernel.
    const auto doer = doers.find(node.frame);
    if (doer == doers.end()) continue;
    node.done_by = doer->second->parts[0];
    model.frames[model.IndexOf(node.frame).value_or(0)].label +=
        fmt::format(" (in {}, or removed)", doer->second->op);
  }
}

}  // namespace

ProfileResult ProfileOnRuntime(const Program& program, const RunSettings& settings,
                               ModelRuntime& runtime, const Progress& progress) {
  RunInfo info{.settings = settings, .machine = DescribeMachine()};
  info.settings.function = program.FindEntry(settings.function).name;
  ProgramRecord model = DescribeProgram(
      ReadOnnxModel(program.path,
                    {.dims = settings.dims, .inputs = settings.inputs, .wants_kernels = false},
                    program.model_bytes),
      Weights::kSummarise);
  ModelMeasurement measured = MeasureModel(program, model, runtime, info, progress);
  if (!measured.why_no_results.empty() &&
      (settings.check || !settings.outputs.empty() || !settings.expect.empty()))
    throw InputError("its results cannot be kept or compared: {}", measured.why_no_results);
  if (std::exchange(info.settings.pin_threads, false))
    info.notes.push_back({.message = "ONNX Runtime's threads were not pinned"});
  info.settings.repeat = static_cast<int>(measured.timed.size());
  info.compile_ns = measured.loading.duration;
  info.first_run_ns = measured.first.duration;
  info.versions[kRuntimeBackend] = runtime.Version();
  Trace trace = RuntimeRecorder(measured, model, info).Write();
  RuntimeTimes& times = info.runtime.emplace(measured.Times(runtime));
  times.is_backend = true;
  NoteFusions(times, model);
  return {{.program = std::move(model), .run = std::move(info), .trace = std::move(trace)},
          std::move(measured.results)};
}

void AddRuntimeColumn(const Program& program, ModelRuntime& runtime, bool is_checked,
                      ProfileResult& run, const Progress& progress) {
  if (!run.record.run) throw MisuseError("there is no run to add to");
  RunInfo& info = *run.record.run;
  RunInfo theirs{.settings = info.settings};
  theirs.settings.sampler = "off";
  try {
    const ModelMeasurement measured =
        MeasureModel(program, run.record.program, runtime, theirs, progress);
    info.versions[kRuntimeBackend] = runtime.Version();
    info.runtime = measured.Times(runtime);
    info.notes.insert(info.notes.end(), theirs.notes.begin(), theirs.notes.end());
    if (theirs.disturbed && !info.disturbed)
      std::tie(info.disturbed, info.load) = std::pair(true, theirs.load);
    if (!is_checked) return;
    info.check = CompareEngines(run.record.program, run.outputs, measured.results);
    info.checked_against = kRuntimeBackend;
  } catch (const Error& error) {
    if (is_checked || error.kind() == ErrorKind::kCancelled) throw;
    info.notes.push_back({.message = "there are no times to compare with: " + error.message()});
  }
}

// One value that is quantised the other way changes all that follow it by a step of 1/255 or so,
// and a deep model adds many of those up.
CheckResult CompareEngines(const ProgramRecord& model, std::span<const NDArray> results,
                           std::span<const NDArray> expected) {
  constexpr double kOfIntegers = 5e-2;
  constexpr double kOfHalves = 1e-2;
  double tolerance = 0;
  for (const DataflowNode& node : model.dataflow) {
    const bool quantises = (node.op.ends_with("QuantizeLinear") && !node.is_constant) ||
                           node.op.starts_with("QLinear") || node.op == "DynamicQuantizeMatMul" ||
                           HasInt8Accuracy(*model.Find(node.frame));
    if (quantises) tolerance = kOfIntegers;
    for (const std::string& type : node.input_types) {
      if (type.find("float16") != std::string::npos) tolerance = std::max(tolerance, kOfHalves);
    }
  }
  if (results.size() != expected.size()) return CompareResults(results, expected);
  std::vector<CheckResult> checks;
  for (size_t i = 0; i < results.size(); ++i) {
    CheckResult& check = checks.emplace_back(CompareResult(*results[i], *expected[i]));
    const DataType dtype = expected[i]->dtype();
    if (dtype.is_float() || dtype.bits() == 8)
      check.tolerance = std::max(check.tolerance, tolerance);
    check.passed = check.relative_error <= check.tolerance;
  }
  return WorstCheck(checks);
}

}  // namespace loopscope::inline profiler
