#include "report/results/efficiency.h"

#include <fmt/format.h>

#include <cmath>

#include "analysis/efficiency/collective_rates.h"
#include "analysis/slice_places.h"
#include "report/results/problems.h"
#include "report/results/recording_advice.h"
#include "report/results/steps.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Value ClassValue(WorkClass work_class) {
  return Value(ClassKey(work_class)).ShownAs(ClassName(work_class));
}

// Programs get a whole number.
Value WithUnit(const std::optional<double>& amount, std::string_view unit) {
  if (!amount) return nullptr;
  const int64_t whole = std::llround(*amount);
  return unit == "B" ? Value::Bytes(whole)
                     : Value(whole).ShownAs(Value::Figure(FormatQuantity(*amount, unit), amount));
}

Value FlopsRate(const std::optional<double>& rate) {
  return rate ? Value(*rate).ShownAs(Value::Figure(FormatQuantity(*rate, "FLOP/s"), rate))
              : nullptr;
}

Value ByteRate(const std::optional<double>& rate) { return rate ? Value::Rate(*rate) : nullptr; }

// "[[512],[141,512],[]]" reads "512, 141×512".
Value DimsValue(const std::string& text) {
  if (text.empty()) return nullptr;
  const Json dims = Json::parse(text);
  Messages shapes;
  for (const Json& shape : dims) {
    Messages sizes;
    for (const Json& size : shape) sizes.emplace_back(JsonText(size));
    shapes.push_back(
        Join(sizes, shape.is_array() && !shape.empty() && shape[0].is_array() ? " " : "×"));
  }
  return Value::Data(dims).ShownAs(Join(shapes));
}

Value BoundValue(const OperatorRow& row) {
  if (row.place.bound == RooflinePlace::Bound::kUnknown) return nullptr;
  return row.place.bound == RooflinePlace::Bound::kCompute ? Value("compute").ShownAs(Tr("compute"))
                                                           : Value("memory").ShownAs(Tr("memory"));
}

Value RowNote(const OperatorRow& row) {
  if (row.exceeds_roof()) return Value("above_roof").ShownAs(Tr("above the roof"));
  if (row.cost.basis == OperatorCost::Basis::kExact || (!row.cost.flops && !row.cost.bytes))
    return nullptr;
  return row.cost.basis == OperatorCost::Basis::kEstimated
             ? Value("estimated").ShownAs(Tr("estimated"))
             : Value("whole_context").ShownAs(Tr("at most"));
}

// Without a device the time is the host's, and has a key of its own.
Fields TimeFields(const Analysis& analysis, int64_t ns) {
  if (!analysis.devices().empty()) return {{"gpu_ns", Tr("Time"), Value::Time(ns)}};
  return {{"gpu_ns", nullptr}, {"host_ns", Tr("Time"), Value::Time(ns)}};
}

// It leads to the longest piece in the median step. The first may be a fill in the warm-up.
SelectionTarget TargetOfWork(const Analysis& analysis, const std::vector<SliceId>& work) {
  SelectionTarget target = TargetOfSlices(work);
  if (work.empty() || analysis.steps().empty()) return target;
  const auto median = static_cast<int32_t>(analysis.MedianStep());
  target.slice = std::ranges::max(work, {}, [&](SliceId slice) {
    return std::pair(analysis.StepOf(slice) == median, analysis.trace().slices.duration[slice]);
  });
  return target;
}

Table ClassTable(const Analysis& analysis, const Efficiency& efficiency) {
  std::vector<size_t> order;
  for (size_t index = 0; index < kWorkClasses; ++index) {
    if (!efficiency.classes.at(index).slices.empty()) order.push_back(index);
  }
  const auto time_of = [&](size_t index) { return efficiency.classes.at(index).ns.at(index); };
  std::ranges::stable_sort(order, std::greater(), time_of);
  Table table{.key = "classes", .title = Tr("Classes")};
  for (const size_t index : order) {
    const std::vector<SliceId>& slices = efficiency.classes.at(index).slices;
    table.Add(Fields{{"name", Tr("Class"), ClassValue(static_cast<WorkClass>(index))}} +
                  TimeFields(analysis, time_of(index)) +
                  Fields{{"share", Tr("Share"), Value::Share(time_of(index), efficiency.total_ns)},
                         {"count", Tr("Count"), slices.size()}},
              {TargetOfWork(analysis, slices)});
  }
  return table;
}

Table EfficiencyRows(const Analysis& analysis, const Efficiency& efficiency, RowLimit limit) {
  Table table{.key = "rows", .title = Tr("Operators")};
  for (size_t index = 0; index < std::min(limit.for_programs, efficiency.operators.size());
       ++index) {
    const OperatorRow& row = efficiency.operators[index];
    const std::optional<double> share = row.share_of_peak();
    const std::optional<double> saving = row.saving_ns();
    const std::string_view precision =
        IsMatrixWork(row.work_class) ? PrecisionName(row.cost.precision) : "";
    table.Add(
        Fields{{"name", Tr("Operator"), Value::Name(row.name)},
               {"saving_ns", Tr("Could save"), saving ? Value::Time(*saving) : nullptr}} +
            TimeFields(analysis, row.ns) +
            Fields{{"share_of_peak", Tr("Of peak"), share ? Value::Fraction(*share) : nullptr},
                   {"bound", Tr("Bound"), BoundValue(row)},
                   {"flops_per_second", Tr("FLOP rate"),
                    FlopsRate(row.PerSecond(row.cost.flops))
                        .ShownAs(row.cost.flops > 0 ? FlopsRate(row.PerSecond(row.cost.flops))
                                                    : Value())},
                   {"bytes_per_second", Tr("Bandwidth"), ByteRate(row.PerSecond(row.cost.bytes))},
                   {"calls", Tr("Calls"), row.calls},
                   {"dims", Tr("Shapes"), DimsValue(row.dims)},
                   {"precision", Tr("Precision"), Value::TextOrNull(std::string(precision))},
                   {"note", Tr("Note"), RowNote(row)},
                   {"dtype", Value::TextOrNull(row.dtype)},
                   {"class", ClassValue(row.work_class)},
                   {"flops", WithUnit(row.cost.flops, "FLOP")},
                   {"bytes", WithUnit(row.cost.bytes, "B")},
                   {"device", efficiency.models.size() > 1 ? Tr("Device") : Message(),
                    Value::TextOrNull(efficiency.models[row.peaks])}},
        {TargetOfWork(analysis, row.slices), 0, limit.AudienceOf(index)});
  }
  return table;
}

Table KernelsWithoutOperator(const Analysis& analysis, const Efficiency& efficiency,
                             RowLimit limit) {
  Table table{.key = "kernels", .title = Tr("Without an operator")};
  for (size_t index = 0; index < std::min(limit.for_programs, efficiency.kernels.size()); ++index) {
    const KernelRow& row = efficiency.kernels[index];
    table.Add(Fields{{"name", Tr("Work without an operator"), Value::Name(row.name)},
                     {"graph", Tr("Graph"), row.graph},
                     {"node", Tr("Node"), row.node},
                     {"class", Tr("Class"), ClassValue(row.work_class)},
                     {"calls", Tr("Calls"), row.slices.size()}} +
                  TimeFields(analysis, row.ns),
              {TargetOfWork(analysis, row.slices), 0, limit.AudienceOf(index)});
  }
  return table;
}

// People get a column only for the classes that the trace has.
void AddBreakdown(const Efficiency& efficiency, Fields fields, const ClassBreakdown& breakdown,
                  Row row, Table& table) {
  for (size_t index = 0; index < kWorkClasses; ++index) {
    const auto work_class = static_cast<WorkClass>(index);
    Field& field = fields.emplace_back(fmt::format("{}_ns", ClassKey(work_class)),
                                       Value::Time(breakdown.ns.at(index)));
    if (!efficiency.classes.at(index).slices.empty()) field.title = ClassName(work_class);
  }
  row.target.slices = TargetOfSlices(breakdown.slices).slices;
  table.Add(std::move(fields), std::move(row));
}

Table ClassesByPhase(const Efficiency& efficiency) {
  Table table{.key = "phases", .title = Tr("By phase")};
  for (const auto& [name, breakdown] : efficiency.step_phases)
    AddBreakdown(efficiency, {{"name", Tr("Phase"), name}}, breakdown, {}, table);
  // A forward pass alone is not training.
  if (!efficiency.training_phases.contains(Purpose::kBackward)) return table;
  using enum Purpose;
  for (const Purpose phase : {kDataLoading, kForward, kBackward, kOptimizer, kNone}) {
    const auto own = efficiency.training_phases.find(phase);
    if (own == efficiency.training_phases.end()) continue;
    const Value name = phase == kNone
                           ? Value("other").ShownAs(Tr("other"))
                           : Value(TrainingPhaseKey(phase)).ShownAs(TrainingPhaseName(phase));
    AddBreakdown(efficiency, {{"name", Tr("Phase"), name}}, own->second, {}, table);
  }
  return table;
}

Table ClassesByStep(const Analysis& analysis, const Efficiency& efficiency, RowLimit limit) {
  Table table{.key = "steps", .title = Tr("By step")};
  for (size_t index = 0; index < efficiency.steps.size(); ++index) {
    const TraceStep& step = analysis.marked().steps[index];
    AddBreakdown(efficiency,
                 {{"name", Tr("Step"), Value::Name(analysis.trace().Name(step.slice))},
                  {"rank", analysis.ranks().size() > 1 ? Tr("Rank") : Message(),
                   analysis.ranks()[step.rank].label},
                  {"phase", Tr("Phase"), Value::TextOrNull(step.phase)},
                  {"steady", step.is_steady()},
                  {Tr("Left out"), StepState(step)}},
                 efficiency.steps[index], {{step.slice, step.span}, 0, limit.AudienceOf(index)},
                 table);
  }
  return table;
}

Table CollectiveRateTable(const Analysis& analysis, RowLimit limit) {
  Table table{.key = "collectives", .title = Tr("Collectives")};
  for (size_t index = 0; const CollectiveRate& rate : FindCollectiveRates(analysis)) {
    const std::optional<double> bandwidth = BusBandwidth(rate.what, rate.median_ns);
    const Value exact = ByteRate(bandwidth);
    table.Add({{"name", Tr("Collective"), Value::Name(rate.what.name)},
               {"bytes", Tr("Size"), rate.what.bytes ? Value::Bytes(*rate.what.bytes) : nullptr},
               {"ranks", Tr("Ranks"), rate.what.group_size},
               {"calls", Tr("Calls"), rate.slices.size()},
               {"total_ns", Tr("Time"), Value::Time(rate.ns)},
               {"median_ns", Tr("Median"), Value::Time(rate.median_ns)},
               {"bus_bytes_per_second", Tr("Bus bandwidth"),
                bandwidth && rate.may_include_waits
                    ? exact.ShownAs(Value::Figure(Tr("≥ %1").Arg(exact.text()), bandwidth))
                    : exact},
               {"lower_bound", rate.may_include_waits}},
              {TargetOfSlices(rate.slices), 0, limit.AudienceOf(index++)});
  }
  return table;
}

Message PeaksText(const Analysis& analysis, const Efficiency& efficiency, size_t index) {
  const GpuPeaks& peaks = efficiency.peaks[index];
  Messages figures;
  for (size_t precision = 0; precision < kKnownPrecisions; ++precision) {
    const bool is_used = std::ranges::any_of(efficiency.operators, [&](const OperatorRow& row) {
      return row.peaks == index && IsMatrixWork(row.work_class) &&
             row.cost.precision == static_cast<Precision>(precision);
    });
    if (const std::optional<double> flops = peaks.flops.at(precision); is_used && flops)
      figures.push_back(Tr("%1 in %2")
                            .Arg(FormatQuantity(*flops, "FLOP/s"),
                                 std::string(PrecisionName(static_cast<Precision>(precision)))));
  }
  if (peaks.bytes) figures.emplace_back(FormatQuantity(*peaks.bytes, "B/s"));
  if (peaks.is_overridden) return Tr("Peaks, with those that you gave: %1.").Arg(Join(figures));
  if (!peaks.name.empty()) return Tr("Peaks of the %1: %2.").Arg(peaks.name, Join(figures));
  if (analysis.devices().empty())
    return Tr("There is no GPU work, so the times are the host's, and the peaks are not known.");
  const std::string& model = efficiency.models[index];
  return Sentences({model.empty() ? Tr("The trace does not name its device.")
                                  : Tr("The peaks of the %1 are not known.").Arg(model),
                    Tr("For shares of the peak, give your own peaks (in the window's two fields, "
                       "or with --peak-tflops and --peak-gbps).")});
}

Table PeakTable(const Efficiency& efficiency) {
  Table table{.key = "peaks"};
  for (size_t index = 0; const GpuPeaks& peaks : efficiency.peaks) {
    Fields fields{{"device", Value::TextOrNull(efficiency.models[index++])},
                  {"name", Value::TextOrNull(peaks.name)},
                  {"source", Value::TextOrNull(peaks.source)},
                  {"overridden", peaks.is_overridden},
                  {"bytes_per_second", peaks.bytes}};
    for (size_t precision = 0; precision < kKnownPrecisions; ++precision)
      fields.emplace_back(
          fmt::format("flops_per_second.{}", PrecisionName(static_cast<Precision>(precision))),
          peaks.flops.at(precision));
    table.Add(std::move(fields), {.audience = Audience::kPrograms});
  }
  return table;
}

Message UtilisationText(const Analysis& analysis, const Efficiency& efficiency) {
  constexpr double kMuch = 0.02;
  const FlopsUtilisation& utilisation = efficiency.utilisation;
  // Work of no known class may be matrix work too.
  const bool has_unknown_work = 10 * efficiency.classes.back().ns.back() > efficiency.total_ns;
  if (utilisation.flops <= 0) return {};
  const std::string flops = FormatQuantity(utilisation.flops, "FLOP");
  const bool lacks_work = utilisation.uncounted_share >= kMuch;
  const Message count =
      (analysis.has_steps()
           ? Tr("A step has %1 of model work, in operators that take %2 of all work's time.")
           : Tr("The recording has %1 of model work, in operators that take %2 of all work's "
                "time."))
          .Arg(flops, ShareText(utilisation.coverage));
  return Sentences(
      {utilisation.share
           ? (lacks_work || has_unknown_work ? Tr("Model FLOPs utilisation: at least %1.")
                                             : Tr("Model FLOPs utilisation: %1."))
                 .Arg(ShareText(*utilisation.share))
           : Message(),
       count,
       utilisation.exceeds_peak
           ? Tr("That is more than the peak allows, so the peak or the count is wrong.")
           : Message(),
       lacks_work ? Tr("Another %1 is in GEMMs, attention or convolutions whose FLOPs or peak are "
                       "not known.")
                        .Arg(ShareText(utilisation.uncounted_share))
                  : Message()});
}

Messages EfficiencyAdvice(const Analysis& analysis, const Efficiency& efficiency) {
  const auto any_row = [&](const auto& is_so) {
    return std::ranges::any_of(efficiency.operators, is_so);
  };
  Messages advice;
  const int64_t unjoined_ns = efficiency.replayed_ns - efficiency.replayed_with_operator_ns;
  if (100 * efficiency.operators_ns < 99 * efficiency.total_ns || unjoined_ns > 0)
    advice.push_back(Sentences(
        {Tr("The table of operators covers %1 of the time, %2 of %3.")
             .Arg(Value::Share(efficiency.operators_ns, efficiency.total_ns).text(),
                  TimeText(efficiency.operators_ns), TimeText(efficiency.total_ns)),
         unjoined_ns > 0 ? WithoutCapture(analysis) : Message(),
         100 * efficiency.unlaunched_ns >= efficiency.total_ns && efficiency.operators_ns > 0
             ? Tr("%1 has no recorded launch, as when it was queued before the recording.")
                   .Arg(TimeText(efficiency.unlaunched_ns))
             : Message()}));
  if (!any_row([](const OperatorRow& row) { return !row.dims.empty(); })) {
    advice.push_back(
        analysis.shapes().empty()
            ? WithoutShapes(analysis.trace())
            : Tr("No FLOPs. The trace has shapes, but Loopscope has no formula for its operators. "
                 "For ONNX Runtime's profile, open the model together with it."));
  } else if (any_row([](const OperatorRow& row) {
               return IsMatrixWork(row.work_class) && !row.dims.empty() && !row.cost.bytes;
             })) {
    advice.push_back(Tr(
        "Some GEMMs, attention or convolutions have no rates. Their inputs do not settle their "
        "cost, or the recording lacks their types and settings, which PyTorch has from 2.1 on."));
  }
  if (any_row([](const OperatorRow& row) { return row.exceeds_roof(); }))
    advice.push_back(Tr(
        "A row above the roof gets no share. Its data were in the cache, or it did less than its "
        "shapes suggest, or the peak is too low."));
  if (any_row([](const OperatorRow& row) {
        return row.cost.basis == OperatorCost::Basis::kWholeContext;
      }))
    advice.push_back(
        Tr("Paged attention is counted as if every layer read the whole context. With sliding "
           "windows or a shared prefix, its rates are lower than shown."));
  return advice;
}

}  // namespace

Message ClassName(WorkClass work_class) {
  const Messages names{Tr("GEMM"),          Tr("Attention"),    Tr("Convolution"),
                       Tr("Normalisation"), Tr("Element-wise"), Tr("Reduction"),
                       Tr("Communication"), Tr("Copy"),         Tr("Other")};
  return names.at(static_cast<size_t>(work_class));
}

Report EfficiencyReport(const Analysis& analysis, const Efficiency& efficiency, RowLimit limit) {
  const FlopsUtilisation& utilisation = efficiency.utilisation;
  const bool has_flops = utilisation.flops > 0;
  Report report;
  report.Set({{"total_ns", Value::Time(efficiency.total_ns)},
              {"operators_ns", Value::Time(efficiency.operators_ns)},
              {"replayed_ns", Value::Time(efficiency.replayed_ns)},
              {"replayed_with_operator_ns", Value::Time(efficiency.replayed_with_operator_ns)},
              {"mfu", utilisation.share},
              {"mfu_coverage", has_flops ? Value(utilisation.coverage) : nullptr},
              {"mfu_uncounted", has_flops ? Value(utilisation.uncounted_share) : nullptr},
              {"step_flops", has_flops ? WithUnit(utilisation.flops, "FLOP") : nullptr},
              {"advice", Table()}});
  report.Add(PeakTable(efficiency));
  report.Say(Doubt(analysis.trace().problems));
  if (efficiency.total_ns == 0)
    report.Say(analysis.range() == kAllTime ? Tr("There are no kernels or operators to measure.")
                                            : Tr("No kernel or operator starts in the range."));
  report.Say(UtilisationText(analysis, efficiency));
  for (size_t index = 0; index < efficiency.peaks.size() && !efficiency.operators.empty(); ++index)
    report.Say(PeaksText(analysis, efficiency, index));
  if (efficiency.total_ns > 0 && analysis.marked().steps.size() > 1)
    report.Say(
        Tr("The times of classes and operators are totals over all steps, including any warm-up."));
  report.Add(ClassTable(analysis, efficiency));
  report.Add(EfficiencyRows(analysis, efficiency, limit));
  report.Add(KernelsWithoutOperator(analysis, efficiency, limit));
  report.Add(ClassesByPhase(efficiency));
  report.Add(ClassesByStep(analysis, efficiency, limit));
  report.Add(CollectiveRateTable(analysis, limit));
  report.Add(BatchTable(analysis));
  if (efficiency.total_ns == 0) return report;
  for (const Message& advice : EfficiencyAdvice(analysis, efficiency))
    report.Say(advice, "advice[]");
  return report;
}

}  // namespace loopscope::report
