#include "reports/step_report.h"

#include "document/qt_text.h"

namespace loopscope {
namespace {

enum class Producer : uint8_t { kPyTorch, kNsight, kOnnxRuntime, kLoopscope, kOther };

Producer ProducerOf(const Trace& trace) {
  constexpr std::array kNames{"PyTorch", "Nsight Systems", "ONNX Runtime", "Loopscope"};
  return static_cast<Producer>(
      std::ranges::find(kNames, trace.sources.empty() ? "" : trace.sources[0].producer) -
      kNames.begin());
}

Lead NameLead(const Analysis& analysis, const std::string& name) {
  return {.slices = [&analysis, name] { return SlicesInSteps(analysis, name); }};
}

}  // namespace

QString StepReport::Headline(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  QStringList parts;
  for (const Source& source : trace.sources) parts << ToQt(source.producer);
  parts.removeDuplicates();
  parts.removeAll(QString());
  if (analysis.ranks().size() > 1)
    parts << tr("%n rank(s)", nullptr, static_cast<int>(analysis.ranks().size()));
  std::map<std::string, int> models;
  for (const GpuDevice& device : analysis.devices())
    ++models[device.model.empty() && analysis.devices().size() == 1 ? device.name : device.model];
  for (const auto& [model, count] : models) {
    const QString name = model.empty() ? tr("GPU") : ToQt(model);
    parts << (count == 1 ? name : tr("%1 × %2").arg(count).arg(name));
  }
  if (models.empty()) parts << tr("no GPU");
  parts << (trace.problems.empty()
                ? tr("no problems")
                : tr("%n kind(s) of problem", nullptr, static_cast<int>(trace.problems.size())));
  return parts.join(QStringLiteral(" · "));
}

QString StepReport::Times(const Analysis& analysis) {
  const StepStatistics steady = StatisticsOf(analysis.steps());
  if (!analysis.has_steps())
    return tr("No whole step: times are of the recording, %1.").arg(DurationText(steady.median_ns));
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
    text = tr("%1 Each lasts until its work on the GPU ends.").arg(text);
  QStringList left_out;
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_warm_up))
    left_out << tr("%1 warm-up").arg(count);
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_cut_off))
    left_out << tr("%1 cut off").arg(count);
  return left_out.empty() ? text
                          : tr("%1 Left out: %2.").arg(text, left_out.join(QStringLiteral(", ")));
}

QStringList StepReport::PartNames() {
  return {tr("Compute"), tr("Copy"), tr("Communication"), tr("Idle")};
}

QString StepReport::StateOf(const TraceStep& step) {
  if (step.is_cut_off) return tr("cut off");
  return step.is_warm_up ? tr("warm-up") : QString();
}

Sheet StepReport::Split(const Analysis& analysis) {
  const TimeSplit mean = StatisticsOf(analysis.steps()).mean;
  Sheet sheet{
      analysis.has_steps() ? tr("An average step") : tr("The recording"),
      {analysis.devices().empty() ? tr("On the host") : tr("On the GPU"), tr("Time"), tr("Share")}};
  constexpr std::array kRoles{SliceRole::kCompute, SliceRole::kCopy, SliceRole::kCommunication};
  for (int part = 0; const int64_t ns : mean.parts()) {
    Lead lead;
    if (std::cmp_less(part, kRoles.size()) && !analysis.devices().empty()) {
      lead.slices = [&analysis, role = kRoles[part]] {
        std::vector<SliceId> slices;
        for (SliceId slice = 0; slice < analysis.trace().size(); ++slice) {
          if (analysis.Role(slice) == role && analysis.IsInStep(slice)) slices.push_back(slice);
        }
        return slices;
      };
    } else if (!analysis.steps().empty()) {
      const TraceStep& median = analysis.steps()[analysis.MedianStep()];
      lead = {median.slice, median.span};
    }
    sheet.Add({PartNames()[part++], SheetCell::Time(ns), SheetCell::Share(ns, mean.total_ns())},
              lead);
  }
  return sheet;
}

Sheet StepReport::Steps(const Analysis& analysis) {
  Sheet sheet{{},
              QStringList{tr("Step"), tr("Rank"), tr("Start"), tr("Time")} + PartNames()
                  << tr("Left out"),
              {},
              WithoutSteps(analysis)};
  for (const TraceStep& step : analysis.marked().steps) {
    std::vector<SheetCell> cells{SheetCell::Name(analysis.trace().Name(step.slice)),
                                 ToQt(analysis.ranks()[step.rank].label),
                                 SheetCell::Time(step.span.begin - analysis.trace().start_time),
                                 SheetCell::Time(step.span.length())};
    for (const int64_t ns : step.split.parts()) cells.push_back(SheetCell::Time(ns));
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
              NameLead(analysis, row.name));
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
              NameLead(analysis, row.name));
  }
  return sheet;
}

QString StepReport::Cost(const Analysis& analysis, const Overview& overview,
                         const Finding& finding) {
  return (analysis.has_steps() ? tr("%1 a step (%2)") : tr("%1 (%2)"))
      .arg(DurationText(finding.ns),
           SheetCell::Share(finding.ns, static_cast<double>(overview.steps.mean.total_ns())).text);
}

QString StepReport::Sentence(const Finding& finding) {
  using enum Finding::Kind;
  const QString name = ToQt(Abbreviate(SheetCell::Name(finding.subject).text.toStdString(), 70));
  const QString count = SheetCell::Count(finding.count).text;
  const QString longest = DurationText(finding.span.value_or(TimeSpan()).length());
  const QString where = name.isEmpty() ? tr("The longest gap is %1.").arg(longest)
                                       : tr("The longest gap, %1, is in %2.").arg(longest, name);
  switch (finding.kind) {
    case kHostGaps:
      return tr("The GPU waits for the host to launch its next work. %1").arg(where);
    case kSyncGaps:
      return tr("The GPU runs dry because the host waited for it. The longest gap, %1, follows %2.")
          .arg(longest, name);
    case kStreamGaps:
      return tr("Queued work waits for another stream or an event. %1").arg(where);
    case kLaunchGaps:
      return tr("Gaps between back-to-back kernels add up: there are %1. Fewer, larger kernels "
                "would save them.")
          .arg(count);
    case kUnknownGaps:
      return tr("The GPU is idle before work whose launch was not recorded. %1").arg(where);
    case kCommunication:
      return tr("Communication is not hidden behind compute. Most is %1.").arg(name);
    case kCopies:
      return tr("Copies are not hidden behind other work. Most is %1.").arg(name);
    case kKernel:
      return tr("The costliest kernel is %1 (× %2).").arg(name, count);
    case kOperator:
      return tr("The costliest operator is %1 (× %2).").arg(name, count);
    case kAllocation:
      return tr("The host is held up in %1 (× %2).").arg(name, count);
    case kOutsideGpuWork:
      return tr(
          "This is before the GPU's first recorded work, or after its last. It counts as idle, but "
          "work that was queued before the recording may be missing.");
    case kOutsideOperators:
      if (!name.isEmpty()) return tr("No operator is running. Most of this is in %1.").arg(name);
      return tr("No operator is running: this goes to the framework, Python or waiting.");
    case kSlowSteps:
      return tr("Slow steps raise the mean. %n step(s) took over 1.25 times the median, and the "
                "slowest %1.",
                nullptr, static_cast<int>(finding.count))
          .arg(longest);
    case kStraggler:
      return tr("In collectives, other ranks wait for %1.").arg(name);
  }
  return {};
}

QStringList StepReport::Advice(const Analysis& analysis, const Overview& overview) {
  QStringList advice;
  if (!analysis.has_steps()) advice << WithoutSteps(analysis);
  if (!overview.possible_marker.empty())
    advice.back() += u' ' + tr("The kernel %1 repeats, and could mark them.")
                                .arg(ToQt(Abbreviate(overview.possible_marker, 70)));
  if (ProducerOf(analysis.trace()) == Producer::kLoopscope) return advice;
  if (analysis.devices().empty()) advice << WithoutGpu(analysis.trace());
  if (!overview.has_shapes) advice << WithoutShapes(analysis.trace());
  return advice;
}

QString StepReport::WithoutSteps(const Analysis& analysis) {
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

}  // namespace loopscope
