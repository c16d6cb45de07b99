#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/program_record.h"
#include "support/listing.h"

// What a run found out about the inside of each kernel.

namespace loopscope::inline record {

/// A loop's fate, and its estimated work in one step. What depends on data is not finite.
struct LoopFacts {
  FrameId loop = kNoFrame;
  LoopFate fate = LoopFate::kKept;
  double entries = 0;
  double iterations = 0;
  double flops = 0;
  double bytes = 0;
  int element_bits = 0;
  double trips = 0;  ///< Of one entry.
};

/// How a load or a store moves from one iteration of a loop to the next.
struct LoopAccess {
  std::string text;
  bool reads = false;
  bool writes = false;
  std::optional<int64_t> stride_bytes;  ///< Nothing if the index is read from memory.
};

/// What the text and the machine code say of a hot loop.
struct LoopAnalysis {
  FrameId loop = kNoFrame;
  std::vector<LoopAccess> accesses;
  std::optional<double> working_set_bytes;  ///< The cache lines that one run of it touches.
  /// LLVM MCA's lower bound for one iteration, if the loop is an innermost one of the machine code.
  std::optional<double> bound_cycles;
  std::string limit;                 ///< What sets that bound.
  std::vector<std::string> remarks;  ///< Why LLVM did not vectorise it.
};

/// What the launches of a parallel loop take in one step. Each time is a median over the steps.
struct ParallelStep {
  double wall_ns = 0;
  double thread_ns = 0;
  double slowest_ns = 0;
};

/// A parallel loop, summed over the timed repeats.
struct ParallelTimes {
  FrameId loop = kNoFrame;
  int64_t launches = 0;
  int64_t wall_ns = 0;
  int64_t thread_ns = 0;
  int64_t slowest_ns = 0;  ///< Of the slowest worker of each launch.
  int workers = 0;
  std::optional<ParallelStep> median;  ///< Runs from the first release have only the sums.
};

/// An instruction, at [begin, end) in the run's process, in which or under which a sample fell.
struct SampledInstruction {
  uint64_t begin = 0;
  uint64_t end = 0;
  size_t row = 0;  ///< In the kernel's last listing.
};

struct KernelRecord {
  FrameId frame = kNoFrame;
  std::string name;
  std::string backend;
  /// One for each pass. If the kernel was sampled, the last has the samples.
  std::vector<Listing> listings;
  std::vector<LoopFacts> loops;
  std::vector<ParallelTimes> parallel;
  double flops = 0;         ///< Estimated, in one step.
  double tensor_bytes = 0;  ///< The size of the arguments of all its calls in one step.

  std::string implementation;            ///< If a library stood in for it. Then the call is opaque.
  std::vector<DeviceFunction> launches;  ///< On a GPU.
  std::optional<Remark> blocker;         ///< Why it could not be compiled ahead.
  /// It joins the addresses of `Record::samples` to the last listing.
  std::vector<SampledInstruction> sampled_code;
  std::vector<LoopAnalysis> analyses;
  /// What one step brings into the first-level cache, by the cache model.
  std::optional<double> traffic_bytes;

  bool is_sampled() const { return !listings.empty() && !listings.back().samples.empty(); }
};

/// A kernel on one backend, timed alone on the values of its first call.
struct TrialRecord {
  FrameId kernel = kNoFrame;
  std::string backend;
  std::vector<int64_t> call_ns;  ///< Empty if the backend refused it.
  int64_t layout_ns = 0;         ///< Padding and permutes, for each call.
  int64_t pack_ns = 0;           ///< A library's packing of constants, which is done once.
  double error = 0;              ///< A library's, relative to the kernel's own result.
  std::string implementation;    ///< A library's.
  std::string refusal;
};

struct Sampling {
  std::string method;  ///< "perf" or "timer"; empty if nothing was sampled.
  std::string why_not_perf;
  int64_t period_ns = 0;      ///< In the timed repeats.
  int64_t runs = 0;           ///< The timed repeats, and those that were added for more samples.
  int64_t maths_samples = 0;  ///< In the maths library, where the caller could not be found.
};

/// What this machine reached with a run's threads, in a second.
struct Roofs {
  double flops = 0;  ///< In float32.
  double memory_bytes = 0;
  double cache_bytes = 0;  ///< From the second-level cache.
};

}  // namespace loopscope::inline record
