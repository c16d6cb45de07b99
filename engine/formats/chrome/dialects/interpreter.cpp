#include "formats/chrome/dialects/interpreter.h"

#include <array>
#include <unordered_map>

#include "formats/chrome/dialects/dialect.h"

// A trace has millions of slices but few categories and names. So the dialects decide once for each
// group or label, and one pass copies their decisions to the slices.

namespace loopscope::inline formats {
namespace {

// A later dialect sees, and may overrule, what the earlier ones have decided.
constexpr std::array kDialects{
    &kKinetoDialect,       &kPyTorchDialect,     &kServingDialect,
    &kOnnxRuntimeDialect,  &kXlaDialect,         &kTensorFlowTimelineDialect,
    &kAscendDialect,       &kOnertDialect,       &kLoopscopeDialect,
    &kRangeNamesDialect,   &kCollectivesDialect, &kMergedRanksDialect,
    &kUnknownDeviceDialect};

std::optional<int64_t> ReadCopiedBytes(std::string_view args) {
  const std::optional<int64_t> bytes = ReadKinetoCopiedBytes(args);
  return bytes ? bytes : ReadXlaCopiedBytes(args);
}

constexpr FactReaders kFactReaders{.copied_bytes = ReadCopiedBytes,
                                   .graph_node = ReadKinetoGraphNode,
                                   .allocation = ReadPyTorchAllocation,
                                   .kernel_type = KernelTypeOf,
                                   .operator_type = PyTorchOperatorType,
                                   .call_signature = ReadPyTorchSignature,
                                   .operator_call = ReadPyTorchCall,
                                   .autograd_number = ReadAutogradNumber,
                                   .launched_kernel = ReadKinetoLaunchedKernel,
                                   .captured_tokens = CapturedTokensOf,
                                   .module_names = PyTorchModuleNames,
                                   .is_package_frame = IsPythonPackageFrame};

// Numbers the distinct pairs of a dense id and a small detail. Most ids have only one or two.
class PairIndex {
 public:
  explicit PairIndex(size_t ids) : latest_(ids) {}

  // A new pair gets the next number.
  uint32_t NumberOf(uint32_t id, uint32_t detail) {
    Entry& latest = latest_[id];
    if (latest.number == kNone) {
      latest = {detail, count_++};
    } else if (latest.detail != detail) {
      others_.try_emplace(Key(id, latest.detail), latest.number);
      const auto [known, is_new] = others_.try_emplace(Key(id, detail), count_);
      if (is_new) ++count_;
      latest = {detail, known->second};
    }
    return latest.number;
  }

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();
  struct Entry {
    uint32_t detail = 0;
    uint32_t number = kNone;
  };

  static uint64_t Key(uint32_t id, uint32_t detail) { return uint64_t{id} << 32 | detail; }

  std::vector<Entry> latest_;
  std::unordered_map<uint64_t, uint32_t> others_;
  uint32_t count_ = 0;
};

class DialectInterpreter final : public Interpreter {
 public:
  void Classify(Trace& trace) override {
    using namespace slice_flag;
    Trace::Slices& slices = trace.slices;
    PairIndex index(trace.strings.size());
    const auto group_of = [&](SliceId slice) {
      return index.NumberOf(slices.category[slice],
                            2 * slices.track[slice] + (trace.Has(slice, kOnDevice) ? 1 : 0));
    };
    std::vector<SliceGroup> groups;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      if (group_of(slice) == groups.size())
        groups.push_back({slices.track[slice], trace.Category(slice), slices.kind[slice],
                          trace.Has(slice, kOnDevice)});
    }
    const Draft draft{trace, groups};
    for (const Dialect* dialect : kDialects) {
      if (dialect->classify(draft)) spoken_.push_back(dialect);
    }
    draft.NameProducer("Chrome JSON");
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      const SliceGroup& group = groups[group_of(slice)];
      const bool is_work = group.is_on_device && trace.Counts(slice);
      slices.kind[slice] = group.is_on_device && !is_work ? SliceKind::kNoWork : group.kind;
      if (group.python_mark != 0 && trace.Name(slice).starts_with(group.python_mark))
        slices.kind[slice] = SliceKind::kPython;
      slices.flags[slice] = (slices.flags[slice] & ~kOnDevice) | (is_work ? kOnDevice : 0);
    }
  }

  void Describe(Trace& trace) override {
    trace.meaning.facts = &kFactReaders;
    Label(trace);
    for (const Dialect* dialect : spoken_) {
      if (dialect->describe != nullptr) dialect->describe(trace);
    }
  }

 private:
  void Label(Trace& trace) const {
    constexpr uint32_t kKinds = static_cast<uint32_t>(SliceKind::kNoWork) + 1;
    Trace::Slices& slices = trace.slices;
    PairIndex index(trace.strings.size());
    const auto label_of = [&](SliceId slice) {
      return index.NumberOf(slices.name[slice], slices.category[slice] * kKinds +
                                                    static_cast<uint32_t>(slices.kind[slice]));
    };
    std::vector<SliceLabel> labels;
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      const uint32_t label = label_of(slice);
      if (label == labels.size())
        labels.push_back({trace.Name(slice), trace.Category(slice), trace.Kind(slice)});
      labels[label].example = slice;
    }
    SliceArgs args(trace);
    for (SliceLabel& label : labels) {
      for (const Dialect* dialect : spoken_) {
        if (dialect->label != nullptr) dialect->label(label, args);
      }
    }
    for (SliceId slice = 0; slice < trace.size(); ++slice) {
      const SliceLabel& label = labels[label_of(slice)];
      slices.kind[slice] = label.kind;
      slices.purpose[slice] = label.purpose;
    }
  }

  std::vector<const Dialect*> spoken_;
};

}  // namespace

Trace FinishWithDialects(TraceBuilder&& builder, const Progress& progress) {
  DialectInterpreter interpreter;
  return std::move(builder).Finish(progress, &interpreter);
}

}  // namespace loopscope::inline formats
