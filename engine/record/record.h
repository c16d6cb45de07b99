#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "record/advice.h"
#include "record/kernel_record.h"
#include "record/program_record.h"
#include "record/recording.h"
#include "trace/sample_table.h"
#include "trace/trace.h"

namespace loopscope::inline record {

/// The categories of the slices in a run's trace.
namespace category {
inline constexpr std::string_view kCompile = "compile";
inline constexpr std::string_view kWarmUp = "warm_up";         ///< Untimed runs.
inline constexpr std::string_view kStep = "step";              ///< One timed repeat.
inline constexpr std::string_view kUnprofiled = "unprofiled";  ///< Its partner, with profiling off.
inline constexpr std::string_view kKernel = "kernel";
inline constexpr std::string_view kLayout = "layout";    ///< A copy that a library needs in a step.
inline constexpr std::string_view kPack = "pack";        ///< Work on constants, which is done once.
inline constexpr std::string_view kCopy = "gpu_memcpy";  ///< Between the host and a GPU.
inline constexpr std::string_view kLaunch = "launch";  ///< The host, while it queues work on a GPU.
inline constexpr std::string_view kWait = "wait";      ///< The host, while it waits for a GPU.
inline constexpr std::string_view kFunction = "function";  ///< A call of a graph function.
inline constexpr std::string_view kWorker = "worker";  ///< One thread's share of a parallel loop.
inline constexpr std::string_view kMemory = "memory";  ///< A tensor is made or dropped.
inline constexpr std::string_view kSampling = "sampling";  ///< Untimed runs, for more samples.
}  // namespace category

struct RunSettings {
  static constexpr int kMaxThreads = 1024;
  static constexpr int kMaxRepeat = 1'000'000'000;
  /// In a request to the worker, the name in `inputs` of an `.npz` file that gives several.
  static constexpr std::string_view kAllInputs = "*";

  std::string function;                       ///< Empty: `main`, or the only function.
  std::vector<std::string> backends{"llvm"};  ///< In order of preference, or "auto" alone.
  int threads = 0;                            ///< 0: one for each processor, within the quota.
  int repeat = 0;                             ///< 0: until there are enough samples.
  uint64_t seed = 0;
  bool serialised = false;
  bool cuda_graph = false;  ///< Whether the steps replay their launches as graphs.
  bool check = false;
  bool cold_cache = false;
  bool pin_threads = false;
  std::string sampler = "auto";  ///< "auto" tries perf events first; or "timer", or "off".
  bool is_quick = false;         ///< Settles for fewer repeats and samples.
  bool measure_roofs = false;
  bool keep_values = false;    ///< Of the kernels' arguments.
  double timeout_seconds = 0;  ///< 0: no limit, while the run makes progress.
  std::map<std::string, int64_t> dims;
  std::map<std::string, std::string> inputs;  ///< A file for each named parameter.
  std::string outputs;                        ///< A folder for the results, if they are wanted.
  std::string
      architecture;    ///< If set, as to "sm_90", kernels are compiled for it and nothing runs.
  std::string expect;  ///< A folder with the right results, if they are to be compared.
  std::map<std::string, std::string> defines;  ///< Other values for the script's constants.
};

struct Machine {
  std::string processor;
  int processors = 0;
  std::string loopscope_version;
  std::string gpu;                   ///< If the run used one.
  std::vector<int64_t> cache_bytes;  ///< For data, from the first level on.
  std::optional<double> clock_hz;    ///< As it was measured just after the repeats.
};

/// What the processor's counters saw of the main thread in one step.
struct HardwareCounts {
  double cycles = 0;
  std::optional<double> instructions;
  std::optional<double> level1_misses;
  std::optional<double> last_level_misses;
};

struct InputRecord {
  std::string name;
  std::string type;
  std::string file;  ///< Empty if the input was made up.
};

/// How the results compare with those of `reference`.
struct CheckResult {
  bool passed = false;
  /// max|a - b| / max|b| of the worst result. Infinite if a NaN or an infinity does not match.
  double relative_error = 0;
  double tolerance = 0;
};

/// The one that failed with the largest error, or else the one that passed with the largest.
CheckResult WorstCheck(std::span<const CheckResult> checks);

/// How one result compares with the user's file.
struct ExpectedResult {
  std::string name;  ///< Empty if the result has none.
  std::string file;
  CheckResult check;
  /// Of a result that differs: the index of the element that is furthest off, and both its values.
  std::vector<int64_t> worst_index;
  std::string worst_value;
  std::string worst_expected;
};

/// What the rest of the machine did to the timed repeats. What the system does not tell is nothing.
struct MachineLoad {
  int64_t wall_ns = 0;  ///< For how long it was watched.
  int64_t cpu_ns = 0;   ///< Of all the run's threads.
  int64_t involuntary_switches = 0;
  /// The longest that any one thread was ready to run, but had no processor.
  std::optional<int64_t> waited_ns;
  std::optional<int64_t> others_ns;     ///< The CPU time of other processes on the same processors.
  std::optional<int64_t> throttled_ns;  ///< By a container's CPU quota.
  std::optional<double> stolen_share;   ///< Of those processors' busy time, by the hypervisor.
  int64_t lost_ns = 0;                  ///< The wall time that all of these cost the run.

  double lost_share() const {
    return wall_ns > 0 ? static_cast<double>(lost_ns) / static_cast<double>(wall_ns) : 0;
  }
};

/// Runs with profiling off, which took turns: with a launch for each kernel, and with graphs.
struct LaunchCosts {
  struct Times {
    std::vector<int64_t> launch_ns;  ///< What the host spent on queueing the kernels.
    std::vector<int64_t> wall_ns;
  };
  Times plain;
  Times graph;
};

/// A program's kernels as they would be on a GPU.
struct CompiledAhead {
  std::string architecture;
  std::vector<KernelRecord> kernels;  ///< One that has a `blocker` has no listings.
};

/// What ONNX Runtime took for a model: as the run's backend, or beside Loopscope's own kernels.
struct RuntimeTimes {
  static constexpr std::string_view kBackend = "onnxruntime";

  /// A node of the graph that ONNX Runtime made of the model.
  struct Node {
    std::string name;
    std::string op;
    double ns = 0;  ///< In a median step.
    /// The model's nodes whose work it does. Its time lands on the first.
    std::vector<FrameId> parts;
  };

  std::string library;           ///< Its path.
  bool is_backend = false;       ///< The run's own times are ONNX Runtime's.
  std::vector<int64_t> wall_ns;  ///< With its profiler off.
  std::vector<Node> nodes;
};

struct RunInfo {
  RunSettings settings;  ///< With the function, threads and repeats as they turned out.
  Machine machine;
  int64_t compile_ns = 0;
  int cached_kernels = 0;  ///< Those whose code was compiled by an earlier run.
  int64_t trials_ns = 0;
  int64_t first_run_ns = 0;
  bool first_run_checked = false;  ///< Whether it ran with bounds checks that the repeats lack.
  /// The timed repeats, and for each the run beside it with timers and sampling off.
  std::vector<int64_t> wall_ns;
  std::vector<int64_t> unprofiled_wall_ns;
  std::vector<InputRecord> inputs;
  std::optional<CheckResult> check;
  std::vector<Remark> notes;
  Sampling sampling;
  std::vector<KernelRecord> kernels;
  std::vector<TrialRecord> trials;  ///< If a library was among the backends.
  std::vector<TensorRecord> tensors;
  std::optional<Roofs> roofs;
  std::optional<LaunchCosts> launch_costs;
  std::optional<MachineLoad> load;         ///< Runs from the first release have none.
  bool disturbed = false;                  ///< The machine was too busy to trust the times.
  std::vector<ExpectedResult> expected;    ///< One for each result, if the settings ask for that.
  std::vector<Advice> advice;              ///< Costliest first.
  std::optional<HardwareCounts> counters;  ///< Most virtual machines have none.
  std::optional<RuntimeTimes> runtime;
  std::string checked_against;  ///< The backend that `check` is with, unless it is `reference`.
  std::map<std::string, std::string> versions;  ///< Of the libraries, by their backends.

  bool is_on_runtime() const { return runtime && runtime->is_backend; }

  /// Whether the results differ from those of `reference`, or from the user's.
  bool has_wrong_results() const {
    return (check && !check->passed) ||
           std::ranges::any_of(expected, [](const auto& one) { return !one.check.passed; });
  }
};

/// All that was opened or measured, without any IR or code. Which members are filled depends on
/// what it is, so ask `ContentsOf` instead of testing them.
struct Record {
  ProgramRecord program;
  std::optional<RunInfo> run;
  Trace trace;
  /// A folder of another compiler's dumps: the module after each pass, titled with its file's name.
  std::vector<Listing> pipeline;
  std::optional<CompiledAhead> ahead;  ///< In place of a run.
  /// Nothing unless the run was sampled. Those of the first release have only their listings'
  /// counts.
  std::optional<SampleTable> samples;
  std::optional<Recording> recording;  ///< In place of a run, for a program that is not our own.

  /// What to add to the time of a sample to place it on the timeline.
  int64_t sample_offset() const { return trace.sources.empty() ? 0 : trace.sources[0].offset; }
  bool is_disturbed() const { return run && run->disturbed; }
  std::span<const KernelRecord> kernels() const {
    if (run) return run->kernels;
    if (recording) return recording->code;
    return ahead ? ahead->kernels : std::span<const KernelRecord>();
  }
  std::span<const Advice> advice() const {
    if (run) return run->advice;
    return recording ? recording->advice : std::span<const Advice>();
  }
  bool has_program() const { return !program.frames.empty() || !program.source.empty(); }
};

// What a record can be. Each kind refers to exactly the parts of the record that it has.

/// Traces or reports from other tools. A record with nothing in it is this too.
struct OpenedTraces {
  const Trace& trace;
};
/// A script or a model that has not run.
struct OpenedProgram {
  const ProgramRecord& program;
};
/// A program that the engine ran, just now or before it was saved.
struct OpenedRun {
  const ProgramRecord& program;
  const RunInfo& run;
  const Trace& trace;
};
/// A model with the times that ONNX Runtime or TensorRT measured.
struct OpenedModelProfile {
  const ProgramRecord& model;
  const Trace& profile;
};
/// A program whose kernels were compiled for a GPU, and not run.
struct OpenedCompilation {
  const ProgramRecord& program;
  const CompiledAhead& compiled;
};
/// A folder of TVM's dumps.
struct OpenedDumps {
  const std::vector<Listing>& passes;
};
/// The samples of any program, from `loopscope record` or from perf, and the traces that it wrote.
struct OpenedRecording {
  const ProgramRecord& program;
  const Recording& recording;
  const SampleTable& samples;
  const Trace& trace;
};

using Contents = std::variant<OpenedTraces, OpenedProgram, OpenedRun, OpenedModelProfile,
                              OpenedCompilation, OpenedDumps, OpenedRecording>;

Contents ContentsOf(const Record& record);
/// Nothing unless it is one.
std::optional<OpenedRecording> AsRecording(const Record& record);

template <class Kind>
bool Holds(const Record& record) {
  return std::holds_alternative<Kind>(ContentsOf(record));
}

}  // namespace loopscope::inline record
