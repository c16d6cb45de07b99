#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "trace/slice_id.h"
#include "trace/string_table.h"
#include "trace/work_facts.h"

// What the events of a trace mean, in terms that are the same for every producer. Importers fill
// these types in, so that no analysis has to know a producer's categories, names or arguments.

namespace loopscope::inline trace {

enum class SliceKind : uint8_t {
  // Work on the host.
  kOperator,
  kAnnotation,  ///< A named range around other work.
  kPython,      ///< A call of a Python function.
  kRuntime,     ///< A call into a device's runtime or driver, or a framework's own plumbing.
  // Work on a device.
  kCompute,
  kCopy,  ///< A copy or a fill.
  kCommunication,
  // The rest are not work.
  kOverhead,  ///< The profiler's own time.
  kWait,      ///< A stream or a thread is blocked.
  kRepeat,    ///< It draws time again that other slices already have.
  kNoWork,
};

constexpr bool IsHostWork(SliceKind kind) { return kind <= SliceKind::kRuntime; }
constexpr bool IsDeviceWork(SliceKind kind) {
  return kind >= SliceKind::kCompute && kind <= SliceKind::kCommunication;
}

/// What a slice is for, where its kind does not say enough.
enum class Purpose : uint8_t {
  kNone,
  kStep,         ///< One turn of the program's outer loop.
  kTimedRepeat,  ///< A step of a benchmark, which is whole and follows a warm-up of its own.
  // The parts of a training step.
  kForward,
  kBackward,
  kOptimizer,
  kDataLoading,
  // What a host can be held up by.
  kCompiling,
  kGarbageCollection,
  kCheckpointing,
  kAllocating,
  kProfiling,
  // Other work on the host.
  kCompiledRegion,  ///< Generated code runs in it, although no operator may be recorded.
  kModule,          ///< The call of a layer of the model.
  kFramework,       ///< A Python frame that is not the user's code.
  kCollective,      ///< A collective that the host runs itself.
  kCopying,
  // Calls into a device's runtime.
  kLaunching,  ///< It starts one kernel.
  kReplaying,  ///< It starts a whole graph of work.
  kBeginningCapture,
  kEndingCapture,
  kSynchronising,
  // The rest.
  kFilling,
  kAllocatorEvent,
  kCopyingWithinDevice,
  kCopyingToDevice,
  kPolling,  ///< A call that asks whether a device has finished, and does not wait.
  kRecordingEvent,
  kQueueingWait,  ///< A call that makes a stream wait for an event.
};

enum class TrackKind : uint8_t {
  kHost,
  kStream,         ///< A device runs its slices one after another.
  kMergedStreams,  ///< The work of several streams, which may overlap.
  kDeviceNotes,    ///< It belongs to a device, and holds no work.
};

/// A device other than the host.
struct TraceDevice {
  std::string type = "GPU";  ///< Such as "GPU", "NPU" or "TPU".
  std::string name;          ///< Empty if the title of its process says it.
  std::string model;
  /// Whether the producer records the launch of all work. Then work without a launch at the start
  /// of a stream was queued before the recording.
  bool records_launches = true;
  std::optional<int64_t> multiprocessors;
};

/// A step of one of several sorts, whose times must not be pooled.
struct StepPhase {
  static constexpr std::string_view kPrefill = "prefill";
  static constexpr std::string_view kDecode = "decode";
  static constexpr std::string_view kMixed = "mixed";

  SliceId slice = kNoSlice;
  std::string name;  ///< One of the three above for a language model's server.
  std::optional<int64_t> prefill_requests;
  std::optional<int64_t> decode_requests;
  std::optional<int64_t> tokens;
  std::optional<AttentionLoad> attention;

  static bool IsOfServing(std::string_view phase) {
    return phase == kPrefill || phase == kDecode || phase == kMixed;
  }
};

/// A wait for an event or a stream, of which the file says what was awaited.
struct Wait {
  SliceId slice = kNoSlice;    ///< The work that a stream held back, or the host's blocked call.
  SliceId awaited = kNoSlice;  ///< The device work that had to end first.
};

/// One rank's part in a collective or in a transfer between two ranks.
struct Collective {
  enum class Pattern : uint8_t {
    kOther,
    kAllReduce,
    kAllGather,
    kReduceScatter,
    kAllToAll,
    kSend,
    kReceive,
    kUnpaired,  ///< Sends and receives whose peers the file does not give.
  };

  SliceId slice = kNoSlice;
  Pattern pattern = Pattern::kOther;
  std::string name;   ///< The same on all ranks.
  std::string group;  ///< The same on all ranks of one process group.
  std::optional<int64_t> group_size;
  std::optional<int64_t> bytes;  ///< Of the larger of its input and its output.
  std::optional<int64_t> peer;   ///< The other rank of a send or a receive.
};

/// The operator of device work, where the file gives its name and has no slice for it.
struct NamedOperator {
  SliceId slice = kNoSlice;
  StringId name = 0;
};

/// An allocation, a free or a failed request.
struct Allocation {
  std::optional<int64_t> device;  ///< None for the host's memory.
  int64_t address = 0;
  int64_t bytes = 0;  ///< Negative for a free.
  std::optional<int64_t> total_bytes;
  std::optional<int64_t> reserved_bytes;
  bool has_failed = false;
};

/// Reads facts that are too many to keep in tables and that few reports want. `args` is the text of
/// a slice's arguments.
struct FactReaders {
  std::optional<int64_t> (*copied_bytes)(std::string_view args);
  std::optional<int64_t> (*graph_node)(std::string_view args);
  Allocation (*allocation)(std::string_view name, std::string_view args);
  KernelType (*kernel_type)(std::string_view name);
  OperatorType (*operator_type)(std::string_view name);
  /// Calls of one operator that have the same signature have the same inputs.
  std::string (*call_signature)(std::string_view args);
  /// `dims` is used if the arguments have none. `step` is the serving step of the call, or null.
  OperatorCall (*operator_call)(std::string_view name, std::string_view args, std::string_view dims,
                                const StepPhase* step);
  std::optional<AutogradNumber> (*autograd_number)(std::string_view args);
  /// The name of the kernel that a launch asks for, or "".
  std::string (*launched_kernel)(std::string_view args);
  /// The number of tokens that a server pads a batch to, from a range around a graph's capture.
  std::optional<int64_t> (*captured_tokens)(std::string_view name);
  /// The instance and the class of a slice with the purpose `kModule`.
  std::pair<std::string_view, std::string_view> (*module_names)(std::string_view name);
  /// Whether a Python frame is of an installed package or of generated code.
  bool (*is_package_frame)(std::string_view name);
};

/// The tables that go with the `kind` and `purpose` columns. Those with a `slice` are sorted by it.
struct Meaning {
  std::vector<TraceDevice> devices;
  std::vector<StepPhase> phases;
  std::vector<Wait> waits;
  std::vector<Collective> collectives;
  std::vector<NamedOperator> operators;
  const FactReaders* facts = nullptr;

  /// Gives every slice its new id, and drops the rows about slices that get `kNoSlice`.
  void MoveSlices(const std::vector<SliceId>& new_ids);
  void Sort();
  bool has_rows() const {
    return !phases.empty() || !waits.empty() || !collectives.empty() || !operators.empty();
  }
};

/// The row of a sorted table that is about `slice`, or null.
template <class Row>
const Row* RowOf(const std::vector<Row>& table, SliceId slice) {
  const auto row = std::ranges::lower_bound(table, slice, {}, &Row::slice);
  return row != table.end() && row->slice == slice ? &*row : nullptr;
}

}  // namespace loopscope::inline trace
