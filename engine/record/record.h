#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/kernel_record.h"
#include "record/program_record.h"
#include "trace/trace.h"

namespace loopscope {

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

  std::string function;                       ///< Empty: `main`, or the only function.
  std::vector<std::string> backends{"llvm"};  ///< In order of preference, or "auto" alone.
  int threads = 0;                            ///< 0: one for each processor.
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
      architecture;  ///< If set, as to "sm_90", kernels are compiled for it and nothing runs.
};

struct Machine {
  std::string processor;
  int processors = 0;
  std::string loopscope_version;
  std::string gpu;  ///< If the run used one.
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
};

/// A program, and if it has been run, what was measured; or only another tool's trace. It holds no
/// IR and no code.
struct Record {
  ProgramRecord program;
  std::optional<RunInfo> run;
  Trace trace;
  /// A folder of another compiler's dumps: the module after each pass, titled with its file's name.
  std::vector<Listing> pipeline;
  std::optional<CompiledAhead> ahead;  ///< In place of a run.

  std::span<const KernelRecord> kernels() const {
    if (run) return run->kernels;
    return ahead ? ahead->kernels : std::span<const KernelRecord>();
  }
  bool has_program() const { return !program.frames.empty() || !program.source.empty(); }
};

}  // namespace loopscope
