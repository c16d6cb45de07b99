#include "reports/step_report.h"

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

enum class Producer : uint8_t { kPyTorch, kNsight, kOnnxRuntime, kLoopscope, kOther };

Producer ProducerOf(const Trace& trace) {
  constexpr std::array kNames{"PyTorch", "Nsight Systems", "ONNX Runtime", "Loopscope"};
  return static_cast<Producer>(
      std::ranges::find(kNames, trace.sources.empty() ? "" : trace.sources[0].producer) -
      kNames.begin());
}

SelectionTarget NameTarget(const Analysis& analysis, const std::string& name) {
  return {.slices = [&analysis, name] { return SlicesInSteps(analysis, name); }};
}

}  // namespace

QStringList StepReport::Devices(const Analysis& analysis) {
  // Each cycle of a profiler records the same devices again.
  std::vector<const GpuDevice*> devices;
  for (const GpuDevice& device : analysis.devices()) {
    const auto is_first_of_rank = [&](uint32_t cycle) {
      const std::vector<RankCycle>& cycles = analysis.cycles();
      return std::ranges::find(cycles, cycles[cycle].rank, &RankCycle::rank) ==
             cycles.begin() + cycle;
    };
    if (device.cycles.empty() || std::ranges::any_of(device.cycles, is_first_of_rank))
      devices.push_back(&device);
  }
  std::map<std::string, int> models;
  for (const GpuDevice* device : devices)
    ++models[!device->model.empty() ? device->model
                                    : (devices.size() == 1 ? device->name : device->type)];
  QStringList parts;
  for (const auto& [model, count] : models)
    parts << (count == 1 ? ToQt(model) : tr("%1 × %2").arg(count).arg(ToQt(model)));
  if (FindProblem(analysis.trace().problems, ProblemKind::kUnknownDevice) != nullptr)
    parts << tr("a device that is not understood");
  return parts.empty() ? QStringList(tr("no GPU")) : parts;
}

QString StepReport::Headline(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  QStringList parts;
  for (const Source& source : trace.sources) parts << ToQt(source.producer);
  parts.removeDuplicates();
  parts.removeAll(QString());
  const int ranks = static_cast<int>(analysis.ranks().size());
  std::optional<int64_t> world_size;
  for (const TraceRank& rank : analysis.ranks()) world_size = std::max(world_size, rank.world_size);
  if (world_size > ranks) {
    parts << tr("%1 of %2 ranks").arg(ranks).arg(world_size.value_or(0));
  } else if (ranks > 1) {
    parts << tr("%n rank(s)", nullptr, ranks);
  }
  parts << Devices(analysis);
  parts << (trace.problems.empty()
                ? tr("no problems")
                : tr("%n kind(s) of problem", nullptr, static_cast<int>(trace.problems.size())));
  return parts.join(QStringLiteral(" · "));
}

QString StepReport::PhaseText(const Analysis& analysis) {
  if (analysis.phase().empty()) return {};
  const QString phase = ToQt(analysis.phase());
  if (analysis.phases().size() > 1)
    return tr("These figures are of the %1 steps; the other phases are kept apart.").arg(phase);
  const StepPhase* row =
      RowOf(analysis.trace().meaning.phases, analysis.steps()[analysis.MedianStep()].phase_range);
  QStringList facts;
  if (row != nullptr && row->prefill_requests > 0)
    facts << tr("%Ln request(s) in prefill", nullptr,
                static_cast<int>(row->prefill_requests.value_or(0)));
  if (row != nullptr && row->decode_requests > 0)
    facts << tr("%Ln request(s) in decode", nullptr,
                static_cast<int>(row->decode_requests.value_or(0)));
  if (row != nullptr && row->tokens > 0)
    facts << tr("%Ln token(s)", nullptr, static_cast<int>(row->tokens.value_or(0)));
  return facts.empty() ? tr("The phase is %1.").arg(phase)
                       : tr("The phase is %1, and the median step has %2.")
                             .arg(phase, facts.join(QStringLiteral(", ")));
}

QString StepReport::Times(const Analysis& analysis) {
  const StepStatistics steady = StatisticsOf(analysis.steps());
  if (!analysis.has_steps())
    return (analysis.range() == kAllTime ? tr("No whole step: times are of the recording, %1.")
                                         : tr("No whole step: times are of the range, %1."))
        .arg(DurationText(steady.median_ns));
  const QString marker =
      ToQt(Abbreviate(SheetCell::Name(analysis.marked().marker).text.toStdString(), 40));
  QString text =
      steady.count == 1
          ? tr("One step (%1) of %2.").arg(marker, DurationText(steady.median_ns))
          : tr("%L1 steps (%2): median %3, p95 %4.")
                .arg(steady.count)
                .arg(marker, DurationText(steady.median_ns), DurationText(steady.p95_ns));
  if (analysis.ranks().size() > 1) text = tr("%1 That is over all ranks.").arg(text);
  if (analysis.marked().end_with_work)
    text = tr("%1 Each lasts until its work on the device ends.").arg(text);
  text = (text + u' ' + PhaseText(analysis)).trimmed();
  QStringList left_out;
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_warm_up))
    left_out << tr("%1 warm-up").arg(count);
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_cut_off))
    left_out << tr("%1 cut off").arg(count);
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_incomplete))
    left_out << tr("%1 whose work is not all recorded").arg(count);
  return left_out.empty() ? text
                          : tr("%1 Left out: %2.").arg(text, left_out.join(QStringLiteral(", ")));
}

QString StepReport::HiddenCommunication(const Analysis& analysis) {
  const TimeSplit mean = StatisticsOf(analysis.steps()).mean;
  if (mean.hidden_communication_ns <= mean.total_ns() / 50) return {};
  return tr("%1 of communication is hidden behind compute, and counts as compute.")
      .arg(DurationText(mean.hidden_communication_ns));
}

QStringList StepReport::PartNames() {
  return {tr("Compute"), tr("Copy"), tr("Communication"), tr("Idle")};
}

QString StepReport::StateOf(const TraceStep& step) {
  if (step.is_cut_off) return tr("cut off");
  if (step.is_incomplete) return tr("incomplete");
  return step.is_warm_up ? tr("warm-up") : QString();
}

Sheet StepReport::Phases(const Analysis& analysis) {
  Sheet sheet{{}, {tr("Phase"), tr("Steps"), tr("Median"), tr("p95")}};
  if (analysis.phases().size() < 2) return sheet;
  for (const auto& [name, steps] : analysis.phases())
    sheet.Add({ToQt(name), SheetCell::Count(steps.count), SheetCell::Time(steps.median_ns),
               SheetCell::Time(steps.p95_ns)});
  return sheet;
}

Sheet StepReport::Split(const Analysis& analysis) {
  const TimeSplit mean = StatisticsOf(analysis.steps()).mean;
  QString where = tr("On the host");
  if (!analysis.devices().empty())
    where = (analysis.devices().size() > 1 ? tr("On a mean %1") : tr("On the %1"))
                .arg(ToQt(analysis.devices()[0].type));
  Sheet sheet{analysis.has_steps() ? tr("An average step") : tr("The recording"),
              {where, tr("Time"), tr("Share")}};
  constexpr std::array kKinds{SliceKind::kCompute, SliceKind::kCopy, SliceKind::kCommunication};
  for (int part = 0; const int64_t ns : mean.parts()) {
    SelectionTarget target;
    if (std::cmp_less(part, kKinds.size()) && !analysis.devices().empty()) {
      target.slices = [&analysis, kind = kKinds[part]] {
        std::vector<SliceId> slices;
        for (SliceId slice = 0; slice < analysis.trace().size(); ++slice) {
          if (analysis.Kind(slice) == kind && analysis.IsInStep(slice)) slices.push_back(slice);
        }
        return slices;
      };
    } else if (!analysis.steps().empty()) {
      const TraceStep& median = analysis.steps()[analysis.MedianStep()];
      target = {median.slice, median.span};
    }
    sheet.Add({PartNames()[part++], SheetCell::Time(ns), SheetCell::Share(ns, mean.total_ns())},
              target);
  }
  return sheet;
}

Sheet StepReport::Steps(const Analysis& analysis) {
  Sheet sheet{{},
              QStringList{tr("Step"), tr("Rank"), tr("Start"), tr("Time")} + PartNames()
                  << tr("Phase") << tr("Left out"),
              {},
              WithoutSteps(analysis)};
  for (const TraceStep& step : analysis.marked().steps) {
    std::vector<SheetCell> cells{SheetCell::Name(analysis.trace().Name(step.slice)),
                                 ToQt(analysis.ranks()[step.rank].label),
                                 SheetCell::Time(step.span.begin - analysis.trace().start_time),
                                 SheetCell::Time(step.span.length())};
    for (const int64_t ns : step.split.parts()) cells.push_back(SheetCell::Time(ns));
    cells.emplace_back(ToQt(step.phase));
    cells.emplace_back(StateOf(step));
    sheet.Add(std::move(cells), {step.slice, step.span});
  }
  return sheet;
}

Sheet StepReport::Operators(const Analysis& analysis, const Overview& overview) {
  const bool has_gpu = !analysis.devices().empty();
  Sheet sheet{
      tr("Top operators"),
      {tr("Operator"), tr("Calls"), tr("Self"), has_gpu ? tr("Launched") : tr("Of a step")}};
  for (const NameCost& row : overview.operators) {
    sheet.Add({SheetCell::Name(row.name), SheetCell::Count(row.calls), SheetCell::Time(row.self_ns),
               has_gpu ? SheetCell::Time(row.gpu_ns)
                       : SheetCell::Share(row.self_ns,
                                          static_cast<double>(overview.steps.mean.total_ns()))},
              NameTarget(analysis, row.name));
  }
  return sheet;
}

Sheet StepReport::Kernels(const Analysis& analysis, const Overview& overview) {
  Sheet sheet{tr("Top kernels"),
              {tr("Kernel"), tr("Calls"), tr("Time"),
               analysis.has_steps() ? tr("Of a step") : tr("Of all")}};
  for (const NameCost& row : overview.kernels) {
    sheet.Add({SheetCell::Name(row.name), SheetCell::Count(row.calls), SheetCell::Time(row.self_ns),
               SheetCell::Share(row.self_ns, static_cast<double>(overview.steps.mean.total_ns()))},
              NameTarget(analysis, row.name));
  }
  return sheet;
}

QString StepReport::Coverage(const Analysis& analysis, const WorkFacts& work) {
  constexpr double kNearlyAll = 0.9;
  if (work.attributed_ns >= kNearlyAll * work.work_ns ||
      ProducerOf(analysis.trace()) == Producer::kLoopscope)
    return {};
  const QString covers = tr("The table of operators covers only %1 of the device's %2.")
                             .arg(DurationText(work.attributed_ns), DurationText(work.work_ns));
  if (2 * work.replayed_ns < work.work_ns - work.attributed_ns)
    return work.attributed_ns > 0 ? tr("%1 The rest has no recorded operator.").arg(covers)
                                  : QString();
  return tr("%1 Graph replays (× %2) run %3 pieces of work for %4, and their operators are only in "
            "a recording of the capture.")
      .arg(covers, SheetCell::Count(work.replays).text, SheetCell::Count(work.replayed_pieces).text,
           DurationText(work.replayed_ns));
}

QStringList StepReport::Advice(const Analysis& analysis, const Overview& overview) {
  QStringList advice;
  if (!analysis.has_steps()) advice << WithoutSteps(analysis);
  if (!overview.possible_marker.empty())
    advice.back() += u' ' + tr("The kernel %1 repeats, and could mark them.")
                                .arg(ToQt(Abbreviate(overview.possible_marker, 70)));
  constexpr double kMuchOutside = 0.2;
  if (overview.work.share_outside_steps >= kMuchOutside)
    advice << tr("%1 of the device's work was launched outside every step, and is in none of these "
                 "figures.")
                  .arg(ShareText(overview.work.share_outside_steps));
  if (const QString coverage = Coverage(analysis, overview.work); !coverage.isEmpty())
    advice << coverage;
  if (ProducerOf(analysis.trace()) == Producer::kLoopscope) return advice;
  if (analysis.devices().empty()) advice << WithoutGpu(analysis.trace());
  if (!overview.has_shapes) advice << WithoutShapes(analysis.trace());
  return advice;
}

QString StepReport::WithoutSteps(const Analysis& analysis) {
  if (const std::string& marker = analysis.marked().dispatching_marker; !marker.empty())
    return tr("The ranges called %1 are not taken for steps, because they end before other threads "
              "have done their work. Wait for the result inside each, as block_until_ready() does "
              "in JAX.")
        .arg(ToQt(Abbreviate(marker, 40)));
  if (analysis.range() != kAllTime && !analysis.marked().marker.empty())
    return tr("No steady step lies wholly inside the range.");
  if (!analysis.marked().steps.empty())
    return tr("Every step is warm-up or cut off. Record more of them.");
  switch (ProducerOf(analysis.trace())) {
    case Producer::kPyTorch:
      return tr(
          "No steps. Give the profiler a schedule and call its step(), or name a slice that marks "
          "them.");
    case Producer::kNsight:
      return tr(
          "No steps. Put an NVTX range around each and record with --trace=cuda,nvtx, or name a "
          "slice that marks them.");
    default:
      return tr(
          "No steps. Record a range called \"step\" around each, or name a slice that marks them.");
  }
}

QString StepReport::WithoutGpu(const Trace& trace) {
  if (FindProblem(trace.problems, ProblemKind::kUnknownDevice) != nullptr)
    return tr(
        "The trace has a device whose events Loopscope does not understand. The timeline and "
        "the summary show them.");
  switch (ProducerOf(trace)) {
    case Producer::kPyTorch:
      return tr(
          "No GPU work. To record it, add ProfilerActivity.CUDA to the profiler's activities.");
    case Producer::kNsight:
      return tr("No GPU work. Record with --trace=cuda.");
    case Producer::kOnnxRuntime:
      return tr(
          "No GPU work. ONNX Runtime records kernels only if it was built with "
          "--enable_cuda_profiling.");
    case Producer::kLoopscope:
      return tr("No GPU work. Run on the backend cuda.");
    default:
      return tr("No GPU work. PyTorch's profiler and Nsight Systems record it.");
  }
}

QString StepReport::WithoutShapes(const Trace& trace) {
  switch (ProducerOf(trace)) {
    case Producer::kPyTorch:
      return tr("No shapes. Record with record_shapes=True.");
    case Producer::kNsight:
      return tr("No shapes. In PyTorch, use emit_nvtx(record_shapes=True).");
    default:
      return tr("No shapes. PyTorch's profiler and ONNX Runtime record them.");
  }
}

QString StepReport::WithoutMemory(const Trace& trace) {
  return ProducerOf(trace) == Producer::kLoopscope
             ? tr("This run passed no tensor from one call to another.")
             : tr("No memory events. PyTorch's profiler records them with profile_memory=True.");
}

}  // namespace loopscope::gui
