#include "record/record_file.h"

#include <cmath>
#include <limits>

#include "formats/chrome/writer.h"
#include "formats/exported.h"
#include "formats/limits.h"
#include "formats/read_trace.h"
#include "record/recorded_stacks.h"
#include "record/sample_tracks.h"
#include "support/json.h"

namespace loopscope::inline record {

NLOHMANN_JSON_SERIALIZE_ENUM(LoopFate, {{LoopFate::kKept, "kept"},
                                        {LoopFate::kUnrolled, "unrolled"},
                                        {LoopFate::kMerged, "merged"},
                                        {LoopFate::kRemoved, "removed"}})
// A name that is not listed is read as the first.
NLOHMANN_JSON_SERIALIZE_ENUM(AdviceKind, {{AdviceKind::kUnknown, "unknown"},
                                          {AdviceKind::kStride, "stride"},
                                          {AdviceKind::kCacheCapacity, "cache_capacity"},
                                          {AdviceKind::kDependenceChain, "dependence_chain"},
                                          {AdviceKind::kScalarMaths, "scalar_maths"},
                                          {AdviceKind::kNotVectorised, "not_vectorised"},
                                          {AdviceKind::kAliasing, "aliasing"},
                                          {AdviceKind::kGather, "gather"},
                                          {AdviceKind::kDivision, "division"},
                                          {AdviceKind::kSpills, "spills"},
                                          {AdviceKind::kImbalance, "imbalance"},
                                          {AdviceKind::kSmallParallel, "small_parallel"},
                                          {AdviceKind::kRace, "race"}})

namespace {

constexpr size_t kMaxFrameDepth = 1024;

template <class T, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<T>, Wanted>;

// The one list of each struct's keys, for writing (const) and for reading. A key may be added,
// but never renamed: a key that a file lacks keeps its default.
void Keys(Is<Property> auto& x, const auto& key) {
  key("name", x.name), key("value", x.value), key("type_key", x.type_key),
      key("children", x.children);
}
void Keys(Is<LoopRecord> auto& x, const auto& key) {
  key("id", x.id), key("var", x.var), key("extent", x.extent), key("kind", x.kind);
}
void Keys(Is<FrameRecord> auto& x, const auto& key) {
  key("id", x.id), key("parent", x.parent), key("type_key", x.type_key), key("label", x.label);
  key("line", x.line), key("column", x.column), key("end_line", x.end_line);
  key("function", x.function), key("callee", x.callee), key("loops", x.loops),
      key("properties", x.properties);
  key("file", x.file);
}
void Keys(Is<Remark> auto& x, const auto& key) {
  key("line", x.line), key("column", x.column), key("frame", x.frame), key("message", x.message);
}
void Keys(Is<BuilderEventRecord> auto& x, const auto& key) {
  key("kind", x.kind), key("frame", x.frame);
}
void Keys(Is<ParameterRecord> auto& x, const auto& key) {
  key("name", x.name), key("type", x.type);
}
void Keys(Is<EntryRecord> auto& x, const auto& key) {
  key("name", x.name), key("frame", x.frame), key("inputs", x.inputs), key("sizes", x.sizes);
}
void Keys(Is<Listing> auto& x, const auto& key) {
  key("title", x.title), key("language", x.language), key("text", x.text), key("nanos", x.nanos);
  key("frames", x.frames), key("lines", x.lines), key("vector_bits", x.vector_bits);
  key("samples", x.samples);
}
void Keys(Is<TensorRecord> auto& x, const auto& key) {
  key("frame", x.frame), key("name", x.name), key("dtype", x.dtype), key("shape", x.shape);
  key("is_written", x.is_written), key("min", x.min), key("max", x.max), key("mean", x.mean);
  key("histogram", x.histogram), key("non_finite", x.non_finite);
}
void Keys(Is<LoopFacts> auto& x, const auto& key) {
  key("loop", x.loop), key("fate", x.fate), key("entries", x.entries);
  key("iterations", x.iterations), key("flops", x.flops), key("bytes", x.bytes);
  key("element_bits", x.element_bits), key("trips", x.trips);
}
void Keys(Is<LoopAccess> auto& x, const auto& key) {
  key("text", x.text), key("reads", x.reads), key("writes", x.writes);
  key("stride_bytes", x.stride_bytes);
}
void Keys(Is<LoopAnalysis> auto& x, const auto& key) {
  key("loop", x.loop), key("accesses", x.accesses), key("working_set_bytes", x.working_set_bytes);
  key("bound_cycles", x.bound_cycles), key("limit", x.limit), key("remarks", x.remarks);
}
void Keys(Is<HardwareCounts> auto& x, const auto& key) {
  key("cycles", x.cycles), key("instructions", x.instructions);
  key("level1_misses", x.level1_misses), key("last_level_misses", x.last_level_misses);
}
void Keys(Is<ParallelTimes> auto& x, const auto& key) {
  key("loop", x.loop), key("launches", x.launches), key("wall_ns", x.wall_ns);
  key("thread_ns", x.thread_ns), key("slowest_ns", x.slowest_ns), key("workers", x.workers);
  key("median", x.median);
}
void Keys(Is<ParallelStep> auto& x, const auto& key) {
  key("wall_ns", x.wall_ns), key("thread_ns", x.thread_ns), key("slowest_ns", x.slowest_ns);
}
void Keys(Is<SampledInstruction> auto& x, const auto& key) {
  key("begin", x.begin), key("end", x.end), key("row", x.row);
}
void Keys(Is<SampleTable::Thread> auto& x, const auto& key) {
  key("pid", x.pid), key("tid", x.tid), key("name", x.name);
}
void Keys(Is<SampleTable::Stacks> auto& x, const auto& key) {
  key("return_address", x.return_address), key("caller", x.caller);
}
void Keys(Is<SampleTable> auto& x, const auto& key) {
  key("time_ns", x.time), key("thread", x.thread), key("address", x.address);
  key("stack", x.stack), key("period_ns", x.period);
  key("threads", x.threads), key("stacks", x.stacks), key("lost", x.lost);
}
void Keys(Is<DeviceFunction> auto& x, const auto& key) {
  key("function", x.name), key("grid", x.grid), key("block", x.block),
      key("registers", x.registers);
  key("shared_bytes", x.shared_bytes), key("local_bytes", x.local_bytes),
      key("occupancy", x.occupancy);
}
void Keys(Is<KernelRecord> auto& x, const auto& key) {
  key("frame", x.frame), key("name", x.name), key("backend", x.backend);
  key("listings", x.listings), key("loops", x.loops), key("parallel", x.parallel);
  key("flops", x.flops), key("tensor_bytes", x.tensor_bytes),
      key("implementation", x.implementation);
  key("launches", x.launches), key("blocker", x.blocker), key("sampled_code", x.sampled_code);
  key("analyses", x.analyses), key("traffic_bytes", x.traffic_bytes);
}
void Keys(Is<CompiledAhead> auto& x, const auto& key) {
  key("architecture", x.architecture), key("kernels", x.kernels);
}
void Keys(Is<LaunchCosts::Times> auto& x, const auto& key) {
  key("launch_ns", x.launch_ns), key("wall_ns", x.wall_ns);
}
void Keys(Is<LaunchCosts> auto& x, const auto& key) {
  key("plain", x.plain), key("graph", x.graph);
}
void Keys(Is<TrialRecord> auto& x, const auto& key) {
  key("kernel", x.kernel), key("backend", x.backend), key("call_ns", x.call_ns);
  key("layout_ns", x.layout_ns), key("pack_ns", x.pack_ns), key("error", x.error);
  key("implementation", x.implementation), key("refusal", x.refusal);
}
void Keys(Is<DataflowNode> auto& x, const auto& key) {
  key("frame", x.frame), key("name", x.name), key("op", x.op), key("inputs", x.inputs);
  key("outputs", x.outputs), key("index", x.index), key("is_constant", x.is_constant);
  key("layer", x.layer), key("input_types", x.input_types), key("flops", x.flops);
  key("done_by", x.done_by), key("caveat", x.caveat), key("is_layer_inferred", x.is_layer_inferred);
}
void Keys(Is<Sampling> auto& x, const auto& key) {
  key("method", x.method), key("why_not_perf", x.why_not_perf), key("period_ns", x.period_ns);
  key("runs", x.runs), key("maths_samples", x.maths_samples);
}
void Keys(Is<Roofs> auto& x, const auto& key) {
  key("flops", x.flops), key("memory_bytes", x.memory_bytes), key("cache_bytes", x.cache_bytes);
}
void Keys(Is<ProgramRecord> auto& x, const auto& key) {
  key("built", x.built), key("constants", x.constants), key("dataflow", x.dataflow);
  key("path", x.path), key("source", x.source), key("source_is_whole", x.source_is_whole);
  key("frames", x.frames), key("blockers", x.blockers);
  key("builder_events", x.builder_events), key("entries", x.entries),
      key("default_entry", x.default_entry);
}
void Keys(Is<RunSettings> auto& x, const auto& key) {
  key("function", x.function), key("backends", x.backends), key("threads", x.threads),
      key("repeat", x.repeat);
  key("seed", x.seed), key("serialised", x.serialised), key("check", x.check),
      key("timeout_seconds", x.timeout_seconds);
  key("cold_cache", x.cold_cache), key("pin_threads", x.pin_threads), key("sampler", x.sampler);
  key("is_quick", x.is_quick), key("measure_roofs", x.measure_roofs);
  key("keep_values", x.keep_values), key("cuda_graph", x.cuda_graph),
      key("architecture", x.architecture);
  key("dims", x.dims), key("inputs", x.inputs), key("outputs", x.outputs), key("expect", x.expect);
  key("defines", x.defines);
}
void Keys(Is<Machine> auto& x, const auto& key) {
  key("processor", x.processor), key("processors", x.processors),
      key("loopscope_version", x.loopscope_version), key("gpu", x.gpu);
  key("cache_bytes", x.cache_bytes), key("clock_hz", x.clock_hz);
}
void Keys(Is<InputRecord> auto& x, const auto& key) {
  key("name", x.name), key("type", x.type), key("file", x.file);
}
void Keys(Is<CheckResult> auto& x, const auto& key) {
  key("passed", x.passed), key("relative_error", x.relative_error), key("tolerance", x.tolerance);
}
void Keys(Is<ExpectedResult> auto& x, const auto& key) {
  key("name", x.name), key("file", x.file), key("check", x.check);
  key("worst_index", x.worst_index), key("worst_value", x.worst_value);
  key("worst_expected", x.worst_expected);
}
void Keys(Is<MachineLoad> auto& x, const auto& key) {
  key("wall_ns", x.wall_ns), key("cpu_ns", x.cpu_ns);
  key("involuntary_switches", x.involuntary_switches), key("waited_ns", x.waited_ns);
  key("others_ns", x.others_ns), key("throttled_ns", x.throttled_ns);
  key("stolen_share", x.stolen_share), key("lost_ns", x.lost_ns);
}
void Keys(Is<Advice> auto& x, const auto& key) {
  key("kind", x.kind), key("function", x.function), key("line", x.line), key("var", x.var);
  key("frame", x.frame), key("message", x.message), key("remedy", x.remedy);
  key("gain", x.gain), key("steps", x.steps);
}
void Keys(Is<RuntimeTimes::Node> auto& x, const auto& key) {
  key("name", x.name), key("op", x.op), key("ns", x.ns), key("parts", x.parts);
}
void Keys(Is<RuntimeTimes> auto& x, const auto& key) {
  key("library", x.library), key("is_backend", x.is_backend), key("wall_ns", x.wall_ns);
  key("nodes", x.nodes);
}
void Keys(Is<RunInfo> auto& x, const auto& key) {
  key("settings", x.settings), key("machine", x.machine), key("compile_ns", x.compile_ns);
  key("first_run_ns", x.first_run_ns), key("first_run_checked", x.first_run_checked);
  key("wall_ns", x.wall_ns), key("unprofiled_wall_ns", x.unprofiled_wall_ns);
  key("inputs", x.inputs), key("check", x.check), key("notes", x.notes);
  key("sampling", x.sampling), key("kernels", x.kernels), key("tensors", x.tensors);
  key("roofs", x.roofs), key("trials", x.trials), key("trials_ns", x.trials_ns);
  key("cached_kernels", x.cached_kernels), key("launch_costs", x.launch_costs);
  key("load", x.load), key("disturbed", x.disturbed), key("expected", x.expected);
  key("advice", x.advice), key("counters", x.counters), key("runtime", x.runtime);
  key("checked_against", x.checked_against), key("versions", x.versions);
}
void Keys(Is<Recording::Module> auto& x, const auto& key) {
  key("name", x.name), key("path", x.path), key("build_id", x.build_id);
}
void Keys(Is<Recording::Function> auto& x, const auto& key) {
  key("name", x.name), key("module", x.module), key("frame", x.frame),
      key("has_symbol", x.has_symbol);
}
void Keys(Is<Recording::Loop> auto& x, const auto& key) {
  key("frame", x.frame), key("address", x.address), key("versions", x.versions);
  key("inlined_from", x.inlined_from), key("operations", x.operations), key("calls", x.calls);
  key("is_waiting", x.is_waiting);
}
void Keys(Is<Recording::Line> auto& x, const auto& key) {
  key("file", x.file), key("line", x.line);
}
void Keys(Is<Recording::Place> auto& x, const auto& key) {
  key("function", x.function), key("frame", x.frame), key("row", x.row);
  key("vector_bits", x.vector_bits), key("is_waiting", x.is_waiting), key("lines", x.lines);
  key("is_pause", x.is_pause);
}
void Keys(Is<Recording::File> auto& x, const auto& key) {
  key("path", x.path), key("text", x.text), key("is_newer_than_code", x.is_newer_than_code);
}
void Keys(Is<Recording> auto& x, const auto& key) {
  key("command", x.command), key("folder", x.folder), key("trace_path", x.trace_path);
  key("method", x.method), key("why_not_perf", x.why_not_perf), key("processor", x.processor);
  key("ending", x.ending), key("user_ns", x.user_ns), key("system_ns", x.system_ns);
  key("clock_error_ns", x.clock_error_ns), key("notes", x.notes), key("modules", x.modules);
  key("functions", x.functions), key("loops", x.loops), key("places", x.places);
  key("files", x.files), key("code", x.code), key("is_partial", x.is_partial);
  key("advice", x.advice);
}
void Keys(Is<Record> auto& x, const auto& key) {
  key("recording", x.recording);
  key("program", x.program), key("run", x.run), key("ahead", x.ahead), key("samples", x.samples);
}
void Keys(Is<RunRequest> auto& x, const auto& key) {
  key("path", x.path), key("source", x.source), key("settings", x.settings);
  key("tune", x.tune);
}
void Keys(Is<TuneSettings> auto& x, const auto& key) {
  key("budget_seconds", x.budget_seconds), key("allows_vector_maths", x.allows_vector_maths);
}
void Keys(Is<Tuning::Trial> auto& x, const auto& key) {
  key("elapsed_ns", x.elapsed_ns), key("ns", x.ns), key("best_ns", x.best_ns),
      key("steps", x.steps);
}
void Keys(Is<Tuning> auto& x, const auto& key) {
  key("function", x.function), key("threads", x.threads), key("before_ns", x.before_ns);
  key("after_ns", x.after_ns), key("trials", x.trials), key("ruled_out", x.ruled_out);
  key("wrong", x.wrong), key("relative_error", x.relative_error), key("disturbed", x.disturbed);
  key("is_finished", x.is_finished), key("steps", x.steps), key("notes", x.notes);
  key("script", x.script);
}

template <class T>
concept Plain = std::is_constructible_v<Json, T>;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

template <class T>
Json ToJson(const T& value) {
  if constexpr (Optional<T>) {
    return value ? ToJson(*value) : Json();
  } else if constexpr (Plain<T>) {
    return value;
  } else if constexpr (std::ranges::range<T>) {
    Json items = Json::array();
    for (const auto& item : value) items.push_back(ToJson(item));
    return items;
  } else {
    Json object = Json::object();
    // An object that grows copies all that it holds.
    size_t keys = 0;
    Keys(value, [&](const char*, const auto&) { ++keys; });
    object.template get_ref<Json::object_t&>().reserve(keys + 1);
    Keys(value, [&](const char* key, const auto& field) { object[key] = ToJson(field); });
    return object;
  }
}

template <class T>
void FromJson(const Json& json, T& value) {
  if constexpr (Optional<T>) {
    if (!json.is_null()) FromJson(json, value.emplace());
  } else if constexpr (std::is_same_v<T, double>) {
    value = json.is_null() ? std::numeric_limits<double>::infinity()
                           : json.get<double>();  // JSON has none.
  } else if constexpr (Plain<T>) {
    json.get_to(value);
  } else if constexpr (std::ranges::range<T>) {
    for (const Json& item : json.get_ref<const Json::array_t&>())
      FromJson(item, value.emplace_back());
  } else {
    const auto& object = json.get_ref<const Json::object_t&>();
    Keys(value, [&](const char* key, auto& field) {
      if (const auto found = object.find(key); found != object.end())
        FromJson(found->second, field);
    });
  }
}

// Views search frames by id and recurse over parents, so a file must not be able to break either.
std::optional<std::string> MisplacedFrame(const ProgramRecord& program) {
  std::vector<size_t> depths;
  for (const FrameRecord& frame : program.frames) {
    const bool ascending =
        depths.empty() ? frame.id >= 0 : frame.id > program.frames[depths.size() - 1].id;
    const std::optional<size_t> parent = program.IndexOf(frame.parent);
    const bool rooted = parent ? *parent < depths.size() && depths[*parent] < kMaxFrameDepth
                               : frame.parent == kNoFrame;
    if (!ascending || !rooted) return fmt::format("frame {} is out of place", frame.id);
    depths.push_back(parent ? depths[*parent] + 1 : 0);
  }
  return std::nullopt;
}

// Returns what is wrong with it, if anything.
std::optional<std::string> ReadProgram(const std::string& text, Record& record) {
  try {
    const Json own = Json::parse(text);
    if (const int version = own.at("format_version"); version > kRecordFormatVersion) {
      throw InputError(
          "the run was saved in format {} by a newer Loopscope; this one reads up to format {}",
          version, kRecordFormatVersion);
    }
    if (!own.contains("program")) return "it is missing";
    FromJson(own, record);
  } catch (const Json::exception& error) {
    return error.what();
  }
  if (auto damage = record.samples ? record.samples->Damage() : std::nullopt) return damage;
  if (auto damage = MisplacedFrame(record.program)) return damage;
  if (!record.recording) return std::nullopt;
  if (!record.samples || record.run || record.ahead) return "it is not a whole recording";
  return DamageOf(*record.recording, *record.samples, record.program);
}

// Its trace keeps its own keys, so that all that reads traces gives the same results for it.
std::string EncodeRecording(const Record& record, Json own, SourceText source) {
  for (const Problem& problem : record.trace.problems) {
    if (!problem.is_from_slices() && problem.casts_doubt())
      own["recording"]["notes"].push_back(problem.message);
  }
  for (Json& file : own["recording"]["files"]) {
    if (source == SourceText::kLeftOut) file["text"] = "";
  }
  std::map<std::string, std::string> members = ExportedMetadata(record.trace);
  members[std::string(kRecordingKey)] = JsonText(own);
  std::string bytes;
  WriteChromeTrace(WithoutSampleTracks(record.trace), members,
                   [&](std::string_view text) { bytes += text; });
  return bytes;
}

}  // namespace

std::string EncodeRecord(const Record& record, SourceText source) {
  Json own = ToJson(record);
  own["format_version"] = kRecordFormatVersion;
  if (record.recording) return EncodeRecording(record, std::move(own), source);
  // The slices are written where the user has moved them, so the samples must move too.
  if (const int64_t offset = record.sample_offset(); record.samples && offset != 0) {
    for (Json& time : own["samples"]["time_ns"]) time = time.get<int64_t>() + offset;
  }
  std::string bytes;
  WriteChromeTrace(record.trace, {{"loopscope", JsonText(own)}},
                   [&](std::string_view text) { bytes += text; });
  return bytes;
}

Record RecordOf(Trace trace) {
  Record record;
  auto own = trace.sources[0].metadata.extract("loopscope");
  if (!own) own = trace.sources[0].metadata.extract(std::string(kRecordingKey));
  if (own && trace.sources.size() == 1) {
    if (const std::optional<std::string> damage = ReadProgram(own.mapped(), record)) {
      record = {};
      NoteProblem(trace.problems, ProblemKind::kDamagedRun, 1, *damage);
    }
  }
  record.trace = std::move(trace);
  AddSampleTracks(record);
  return record;
}

Record DecodeRecord(std::string_view bytes, const Progress& progress) {
  ByteSource source = ByteSource::InMemory(bytes, kMaxTraceBytes);
  return RecordOf(ReadTrace(source, "", Detail::kAll, progress));
}

std::string ToString(LoopFate fate) { return Json(fate); }

std::string ToString(AdviceKind kind) { return Json(kind); }

namespace {

// CBOR carries strings byte for byte, so a path or a comment that is not UTF-8 arrives whole.
template <class Value>
std::string ToCbor(const Value& value) {
  std::string bytes;
  Json::to_cbor(ToJson(value), bytes);
  return bytes;
}

template <class Value>
Value FromCbor(std::string_view bytes) {
  Value value;
  FromJson(Json::from_cbor(bytes), value);
  return value;
}

}  // namespace

std::string EncodeRequest(const RunRequest& request) { return ToCbor(request); }

RunRequest DecodeRequest(std::string_view bytes) { return FromCbor<RunRequest>(bytes); }

std::string EncodeTuning(const Tuning& tuning) { return ToCbor(tuning); }

Tuning DecodeTuning(std::string_view bytes) { return FromCbor<Tuning>(bytes); }

}  // namespace loopscope::inline record
