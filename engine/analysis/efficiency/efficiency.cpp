#include "analysis/efficiency/efficiency.h"

#include <unordered_map>

#include "analysis/slice_places.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

constexpr double kNanosInASecond = 1e9;

// With only one of the two roofs, it is used for the work that it usually bounds.
RooflinePlace PlaceOf(const OperatorRow& row, const GpuPeaks& peaks) {
  using enum RooflinePlace::Bound;
  const auto time_at = [&](const std::optional<double>& amount, const std::optional<double>& rate) {
    return amount && rate
               ? std::optional(kNanosInASecond * static_cast<double>(row.calls) * *amount / *rate)
               : std::nullopt;
  };
  const std::optional<double> peak = peaks.FlopsOf(row.cost.precision);
  const std::optional<double> compute = time_at(row.cost.flops, peak);
  const std::optional<double> memory = time_at(row.cost.bytes, peaks.bytes);
  if (compute && memory)
    return {std::max(compute, memory), compute > memory ? kCompute : kMemory, peak};
  return {IsMatrixWork(row.work_class) ? compute : memory, kUnknown, peak};
}

class EfficiencyMeter {
 public:
  EfficiencyMeter(const Analysis& analysis, const PeakOverride& given)
      : analysis_(analysis), trace_(analysis.trace()) {
    for (const GpuDevice& device : analysis.devices()) AddPeaks(device, given);
    if (analysis.devices().empty()) AddPeaks({}, given);
    result_.steps.resize(analysis.marked().steps.size());
  }

  Efficiency Measure() && {
    classifier_.ForEach([this](const ClassifiedWork& work) {
      if (analysis_.IsInStep(work.slice)) step_work_ns_ += WeightedTime(work);
      // A step that lies in the range keeps its work, even if that runs later.
      if (!analysis_.StartsInRange(work.slice) && !analysis_.IsInStep(work.slice)) return;
      AddToClasses(work);
      const bool has_operator = AddToOperator(work);
      if (!has_operator) AddToKernel(work);
      result_.total_ns += work.ns;
      result_.operators_ns += has_operator ? work.ns : 0;
      result_.unlaunched_ns += !has_operator && work.launch == kNoSlice ? work.ns : 0;
      if (!IsReplayed(work)) return;
      result_.replayed_ns += work.ns;
      result_.replayed_with_operator_ns += has_operator ? work.ns : 0;
    });
    FinishRows();
    FinishUtilisation();
    Sort();
    return std::move(result_);
  }

 private:
  // What is summed for a row until all its calls are known.
  struct RowTotals {
    ClassTimes by_class{};
    double flops = 0;
    double bytes = 0;
    double model_flops = 0;  // Of the calls in steps, weighted by device.
    double in_steps_ns = 0;
    double matrix_in_steps_ns = 0;
    bool uses_tf32 = false;
  };
  using RowKey = std::tuple<std::string, std::string, std::string, size_t, std::optional<double>,
                            std::optional<double>>;
  struct KnownCall {
    size_t row = 0;
    OperatorCost cost;
  };

  void AddPeaks(const GpuDevice& device, const PeakOverride& given) {
    const auto known = std::ranges::find(result_.models, device.model);
    peaks_of_device_.push_back(known - result_.models.begin());
    if (known != result_.models.end()) return;
    result_.models.push_back(device.model);
    result_.peaks.push_back(FindPeaks(device, given));
  }

  bool IsReplayed(const ClassifiedWork& work) const {
    return work.launch != kNoSlice && trace_.PurposeOf(work.launch) == Purpose::kReplaying;
  }
  double WeightedTime(const ClassifiedWork& work) const {
    return analysis_.WeightOf(work.slice) * static_cast<double>(work.ns);
  }

  void AddToClasses(const ClassifiedWork& work) {
    const auto index = static_cast<size_t>(work.work_class);
    const auto add = [&](ClassBreakdown& breakdown) {
      breakdown.ns.at(index) += work.ns;
      breakdown.slices.push_back(work.slice);
    };
    add(result_.classes.at(index));
    if (work.launch != kNoSlice) add(result_.training_phases[places_.TrainingPhaseOf(work.launch)]);
    const std::optional<size_t> step = places_.StepOf({work.launch, work.slice});
    if (!step) return;
    add(result_.steps[*step]);
    if (const std::string& phase = analysis_.marked().steps[*step].phase; !phase.empty())
      add(result_.step_phases[phase]);
  }

  size_t RowFor(OperatorRow row) {
    // The cost of a call that depends on its step is averaged, and does not make a row.
    const bool varies = row.cost.basis == OperatorCost::Basis::kWholeContext;
    const auto [known, is_new] =
        row_of_key_.try_emplace({row.name, row.dims, row.dtype, row.peaks,
                                 varies ? 0 : row.cost.flops, varies ? 0 : row.cost.bytes},
                                totals_.size());
    if (is_new) {
      result_.operators.push_back(std::move(row));
      totals_.emplace_back();
    }
    return known->second;
  }

  // Parsing a call's shapes is slow, and most calls have shapes that were seen before.
  const KnownCall& CallOf(const ClassifiedWork& work) {
    const FactReaders* facts = trace_.meaning.facts;
    const WorkClass work_class = classifier_.TypeOfOperator(work.caller).work_class;
    const std::optional<size_t> step = work_class == WorkClass::kAttention
                                           ? places_.StepOf({work.launch, work.slice})
                                           : std::nullopt;
    const StepPhase* phase =
        step ? RowOf(trace_.meaning.phases, analysis_.marked().steps[*step].phase_range) : nullptr;
    const size_t peaks = peaks_of_device_[work.device];
    const std::string_view args = args_.Text(work.caller);
    const std::string_view dims = ShapeInName(trace_.Name(work.caller));
    const std::string& name = analysis_.names().Of(work.caller);
    std::string key = name;
    key.append(facts != nullptr ? facts->call_signature(args) : "").append(dims);
    key.append(std::to_string(PairKey(peaks, phase != nullptr ? phase->slice : kNoSlice)));
    const auto [known, is_new] = calls_.try_emplace(std::move(key));
    if (!is_new) return known->second;
    const OperatorCall call =
        facts != nullptr ? facts->operator_call(name, args, dims, phase) : OperatorCall();
    return known->second = {RowFor({name, call.dims, call.dtype, call.cost, work_class, peaks}),
                            call.cost};
  }

  void CountCall(const ClassifiedWork& work, const KnownCall& call) {
    ++result_.operators[call.row].calls;
    RowTotals& totals = totals_[call.row];
    totals.flops += call.cost.flops.value_or(0);
    totals.bytes += call.cost.bytes.value_or(0);
    if (call.cost.flops && IsMatrixWork(result_.operators[call.row].work_class) &&
        analysis_.IsInStep(work.slice) &&
        analysis_.ownership().PassOf(work.origin) != AutogradPass::kRecomputation)
      totals.model_flops +=
          analysis_.WeightOf(work.slice) * (*call.cost.flops - call.cost.repeated_flops);
  }

  bool AddToOperator(const ClassifiedWork& work) {
    size_t row = 0;
    if (const NamedOperator* named = RowOf(trace_.meaning.operators, work.slice)) {
      row = RowFor({.name = trace_.strings[named->name], .peaks = peaks_of_device_[work.device]});
      ++result_.operators[row].calls;
    } else if (work.caller != kNoSlice) {
      // A captured operator is called again by each replay.
      const auto [call, is_new] =
          open_calls_.try_emplace(PairKey(work.caller, IsReplayed(work) ? work.launch : kNoSlice));
      if (is_new) {
        const KnownCall& known = CallOf(work);
        CountCall(work, known);
        call->second = known.row;
      }
      row = call->second;
    } else {
      return false;
    }
    result_.operators[row].ns += work.ns;
    result_.operators[row].slices.push_back(work.slice);
    RowTotals& totals = totals_[row];
    totals.by_class.at(static_cast<size_t>(work.work_class)) += work.ns;
    totals.uses_tf32 = totals.uses_tf32 || work.uses_tf32;
    if (!analysis_.IsInStep(work.slice)) return true;
    totals.in_steps_ns += WeightedTime(work);
    if (IsMatrixWork(work.work_class)) totals.matrix_in_steps_ns += WeightedTime(work);
    return true;
  }

  // Replays with the same kernels in the same order are taken to be of one graph.
  std::pair<int64_t, int64_t> GraphNodeOf(const ClassifiedWork& work) {
    if (!node_of_work_.contains(work.slice)) {
      const std::vector<SliceId> pieces = WorkOfReplay(trace_, work.launch, args_);
      std::vector<StringId> names;
      names.reserve(pieces.size());
      for (const SliceId piece : pieces) names.push_back(trace_.slices.name[piece]);
      const int64_t graph = graphs_.try_emplace(std::move(names), graphs_.size()).first->second;
      for (int64_t place = 0; const SliceId piece : pieces) node_of_work_[piece] = {graph, place++};
    }
    return node_of_work_.extract(work.slice).mapped();
  }

  void AddToKernel(const ClassifiedWork& work) {
    const auto [graph, place] =
        IsReplayed(work) ? GraphNodeOf(work) : std::pair<int64_t, int64_t>(-1, -1);
    const auto [known, is_new] = kernel_of_key_.try_emplace(
        {analysis_.names().IdOf(work.slice), graph, place}, result_.kernels.size());
    if (is_new) {
      KernelRow& row = result_.kernels.emplace_back(
          KernelRow{analysis_.names().Of(work.slice), work.work_class});
      if (graph >= 0) {
        row.graph = graph;
        row.node = args_.GraphNode(work.slice).value_or(place);
      }
    }
    result_.kernels[known->second].ns += work.ns;
    result_.kernels[known->second].slices.push_back(work.slice);
    if (analysis_.IsInStep(work.slice) && IsMatrixWork(work.work_class))
      uncounted_ns_ += WeightedTime(work);
  }

  void FinishRows() {
    for (size_t index = 0; index < totals_.size(); ++index) {
      OperatorRow& row = result_.operators[index];
      const RowTotals& totals = totals_[index];
      if (row.cost.basis == OperatorCost::Basis::kWholeContext) {
        if (row.cost.flops) row.cost.flops = totals.flops / static_cast<double>(row.calls);
        if (row.cost.bytes) row.cost.bytes = totals.bytes / static_cast<double>(row.calls);
      }
      if (row.work_class == WorkClass::kOther)
        row.work_class = static_cast<WorkClass>(std::ranges::max_element(totals.by_class) -
                                                totals.by_class.begin());
      const GpuPeaks& peaks = result_.peaks[row.peaks];
      // Not every library's names tell TF32, but nothing else is that fast.
      const std::optional<double> plain = peaks.FlopsOf(Precision::kFloat32);
      if (row.cost.precision == Precision::kFloat32 && IsMatrixWork(row.work_class) &&
          (totals.uses_tf32 || (plain && peaks.FlopsOf(Precision::kTf32) > plain &&
                                row.PerSecond(row.cost.flops) > plain)))
        row.cost.precision = Precision::kTf32;
      row.place = PlaceOf(row, peaks);
      // The time of a transfer between the host and a device is not that of the device's memory.
      if (row.work_class == WorkClass::kCopy && HasTransfers(row)) row.place = {};
    }
  }

  bool HasTransfers(const OperatorRow& row) const {
    return std::ranges::any_of(row.slices, [this](SliceId slice) {
      return analysis_.Kind(slice) == SliceKind::kCopy &&
             trace_.PurposeOf(slice) != Purpose::kFilling &&
             trace_.PurposeOf(slice) != Purpose::kCopyingWithinDevice;
    });
  }

  void FinishUtilisation() {
    FlopsUtilisation& utilisation = result_.utilisation;
    double steps_ns = 0;
    for (const TraceStep& step : analysis_.steps())
      steps_ns += static_cast<double>(step.span.length());
    // A range without whole steps cuts through the calls at its edges.
    const bool cuts_calls = !analysis_.has_steps() && analysis_.range() != kAllTime;
    if (steps_ns <= 0 || step_work_ns_ <= 0 || cuts_calls) return;
    double at_peak_ns = 0;
    const bool has_peaks = std::ranges::any_of(result_.operators, [](const OperatorRow& row) {
      return IsMatrixWork(row.work_class) && row.place.peak_flops;
    });
    for (size_t index = 0; index < totals_.size(); ++index) {
      const OperatorRow& row = result_.operators[index];
      const RowTotals& totals = totals_[index];
      if (!row.cost.flops || !IsMatrixWork(row.work_class) ||
          (has_peaks && !row.place.peak_flops)) {
        uncounted_ns_ += totals.matrix_in_steps_ns;
        continue;
      }
      utilisation.flops += totals.model_flops / static_cast<double>(analysis_.steps().size());
      utilisation.coverage += totals.in_steps_ns / step_work_ns_;

      at_peak_ns += kNanosInASecond * totals.model_flops / row.place.peak_flops.value_or(1);
    }
    utilisation.coverage = std::min(utilisation.coverage, 1.0);
    utilisation.uncounted_share = std::min(uncounted_ns_ / step_work_ns_, 1.0);
    utilisation.exceeds_peak = has_peaks && at_peak_ns > steps_ns;
    if (has_peaks && at_peak_ns > 0 && !utilisation.exceeds_peak)
      utilisation.share = at_peak_ns / steps_ns;
  }

  void Sort() {
    std::ranges::stable_sort(result_.operators, std::greater(), [](const OperatorRow& row) {
      return std::pair(row.saving_ns(), row.ns);
    });
    std::ranges::stable_sort(result_.kernels, std::greater(), &KernelRow::ns);
  }

  const Analysis& analysis_;
  const Trace& trace_;
  WorkClassifier classifier_{analysis_};
  SliceArgs args_{trace_};
  SlicePlaces places_{analysis_};
  std::vector<size_t> peaks_of_device_;
  Efficiency result_;
  std::vector<RowTotals> totals_;  // One for each row of operators.
  std::map<RowKey, size_t> row_of_key_;
  std::unordered_map<std::string, KnownCall> calls_;  // By name and signature.
  std::unordered_map<uint64_t, size_t> open_calls_;   // The row of each call that has been counted.
  std::map<std::vector<StringId>, int64_t> graphs_;
  std::unordered_map<SliceId, std::pair<int64_t, int64_t>> node_of_work_;
  std::map<std::tuple<StringId, int64_t, int64_t>, size_t> kernel_of_key_;
  double step_work_ns_ = 0;
  double uncounted_ns_ = 0;
};

}  // namespace

std::optional<double> OperatorRow::PerSecond(const std::optional<double>& of_a_call) const {
  if (!of_a_call || ns <= 0) return std::nullopt;
  return kNanosInASecond * *of_a_call * static_cast<double>(calls) / static_cast<double>(ns);
}

std::optional<double> OperatorRow::share_of_peak() const {
  if (!place.roof_ns || exceeds_roof() || ns <= 0) return std::nullopt;
  return *place.roof_ns / static_cast<double>(ns);
}

std::optional<double> OperatorRow::saving_ns() const {
  if (!place.roof_ns || exceeds_roof()) return std::nullopt;
  return static_cast<double>(ns) - *place.roof_ns;
}

Efficiency MeasureEfficiency(const Analysis& analysis, const PeakOverride& given) {
  return EfficiencyMeter(analysis, given).Measure();
}

}  // namespace loopscope::inline analysis
