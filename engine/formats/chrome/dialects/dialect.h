#pragma once

#include <span>
#include <string_view>

#include "trace/slice_args.h"
#include "trace/trace.h"

// A dialect knows what one producer's categories, names and arguments mean. Chrome's event model
// is what every importer here produces, so the dialects serve Perfetto traces, Nsight exports and
// Loopscope's own exports too. One file may mix several dialects, and each touches only its own.

namespace loopscope::inline formats {

/// The slices that share a track and a category.
struct SliceGroup {
  TrackId track = 0;
  std::string_view category;
  SliceKind kind = SliceKind::kOperator;
  bool is_on_device = false;
  char python_mark = 0;  ///< A name that starts with it is a Python frame, whatever `kind` says.
};

/// A trace before it is sorted. Arguments and links may not be there.
struct Draft {
  Trace& trace;
  std::span<SliceGroup> groups;

  Source& source() const { return trace.sources[0]; }
  Track& TrackOf(const SliceGroup& group) const { return trace.tracks[group.track]; }
  Process& ProcessOf(const SliceGroup& group) const {
    return trace.processes[TrackOf(group).process];
  }
  bool HasCategory(std::initializer_list<std::string_view> categories) const;
  /// The first dialect to name a producer decides.
  void NameProducer(std::string_view producer) const;
  /// Makes a group work on a device. Groups with one `key` are on one device.
  void PutOnDevice(SliceGroup& group, SliceKind kind, const std::string& key,
                   const TraceDevice& device) const;
  /// Makes a group something that is drawn for a device, and is not its work.
  void PutBesideDevice(SliceGroup& group, SliceKind kind) const;

  mutable std::map<std::string, uint32_t> device_of_key;
};

/// The slices that share a name, a category and a kind.
struct SliceLabel {
  std::string_view name;
  std::string_view category;
  SliceKind kind = SliceKind::kOperator;
  Purpose purpose = Purpose::kNone;
  SliceId example = kNoSlice;  ///< The last of them, which is the likeliest to be whole.
};

struct Dialect {
  /// Sets the kinds of groups. Returns whether the trace has anything in this dialect; the other
  /// two functions are called only then.
  bool (*classify)(const Draft& draft);
  /// Refines the kind and sets the purpose of slices by their name. It may be null.
  void (*label)(SliceLabel& label, SliceArgs& args);
  /// Fills the trace's tables, and handles what differs from slice to slice. It may be null.
  void (*describe)(Trace& trace);
};

extern const Dialect kAscendDialect;
extern const Dialect kCollectivesDialect;
extern const Dialect kKinetoDialect;
extern const Dialect kLoopscopeDialect;
extern const Dialect kMergedRanksDialect;
extern const Dialect kOnertDialect;
extern const Dialect kOnnxRuntimeDialect;
extern const Dialect kPyTorchDialect;
extern const Dialect kRangeNamesDialect;
extern const Dialect kServingDialect;
extern const Dialect kTensorFlowTimelineDialect;
extern const Dialect kUnknownDeviceDialect;
extern const Dialect kXlaDialect;

inline bool IsAnyOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}
inline bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
inline bool ContainsAnyOf(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [text](std::string_view part) { return Contains(text, part); });
}
inline bool StartsWithAnyOf(std::string_view text, std::initializer_list<std::string_view> heads) {
  return std::ranges::any_of(heads,
                             [text](std::string_view head) { return text.starts_with(head); });
}

/// Notes that the file is cut short if it has exactly as many events as ONNX Runtime and XLA keep.
/// Neither leaves a mark when it drops the rest.
void NoteEventCap(Trace& trace, std::string_view remedy = "");

// Each of these is defined with the dialect that it belongs to.
Allocation ReadPyTorchAllocation(std::string_view name, std::string_view args);
std::optional<int64_t> ReadKinetoCopiedBytes(std::string_view args);
std::optional<int64_t> ReadKinetoGraphNode(std::string_view args);
std::optional<int64_t> ReadXlaCopiedBytes(std::string_view args);
std::string ReadKinetoLaunchedKernel(std::string_view args);
KernelType KernelTypeOf(std::string_view name);
OperatorType PyTorchOperatorType(std::string_view name);
std::string ReadPyTorchSignature(std::string_view args);
OperatorCall ReadPyTorchCall(std::string_view name, std::string_view args, std::string_view dims,
                             const StepPhase* step);
std::optional<AutogradNumber> ReadAutogradNumber(std::string_view args);
std::pair<std::string_view, std::string_view> PyTorchModuleNames(std::string_view name);
bool IsPythonPackageFrame(std::string_view name);
std::optional<int64_t> CapturedTokensOf(std::string_view name);
void DescribeKinetoWaits(Trace& trace);

}  // namespace loopscope::inline formats
