#include "views/timeline/guides.h"

#include "analysis/efficiency/work_classes.h"
#include "analysis/queue_depth.h"
#include "analysis/training_phases.h"
#include "document/qt_text.h"
#include "report/results/steps.h"

namespace loopscope::gui {
namespace {

std::vector<Guides::Stretch> StepsOfCycle(const Analysis& analysis, uint32_t cycle) {
  std::vector<Guides::Stretch> steps;
  for (const TraceStep& step : analysis.marked().steps) {
    if (step.cycle != cycle) continue;
    QStringList parts{DurationText(step.span.length()), ToQt(step.phase),
                      step.is_steady() ? QString() : ToQt(report::StepState(step)),
                      ToQt(Abbreviate(report::ShortName(analysis.trace().Name(step.slice)), 60))};
    parts.removeAll(QString());
    steps.push_back({step.span, parts.join(QStringLiteral(" · ")), step.slice, Purpose::kStep,
                     step.is_steady()});
  }
  return steps;
}

// Each phase becomes the stretch of the work that it launched. Streams run side by side, so a phase
// is cut to begin where the one before it ends.
std::vector<Guides::Stretch> OnDevices(const Analysis& analysis, uint32_t cycle,
                                       std::span<const Guides::Stretch> on_host) {
  const Trace& trace = analysis.trace();
  std::vector<TimeSpan> spans(on_host.size(), {kAllTime.end, kAllTime.begin});
  for (const auto& [launch, work] : trace.launches.all()) {
    const Guides::Stretch* phase = StretchAt(on_host, trace.slices.start[launch]);
    if (phase == nullptr || analysis.CycleOf(launch) != cycle) continue;
    TimeSpan& span = spans[phase - on_host.data()];
    span = {std::min(span.begin, trace.slices.start[work]), std::max(span.end, trace.End(work))};
  }
  std::vector<Guides::Stretch> phases;
  for (size_t index = 0; index < spans.size(); ++index) {
    Guides::Stretch phase = on_host[index];
    phase.span = spans[index];
    if (!phases.empty()) phase.span.begin = std::max(phase.span.begin, phases.back().span.end);
    if (phase.span.begin < phase.span.end) phases.push_back(std::move(phase));
  }
  return phases;
}

}  // namespace

Guides::Guides(const Snapshot& snapshot) : analysis(snapshot.analysis()) {
  const Analysis& analysed = analysis->Get();
  const Trace& trace = analysed.trace();
  for (const GpuDevice& device : analysed.devices()) {
    if (!device.work.empty())
      loads.push_back({&device, trace.ProcessOf(device.work[0].to), QueueDepth(trace, device)});
  }
  // A run's steps are the first lane of its first track already.
  if (analysed.steps().empty() || snapshot.record().run) return;
  const TraceStep& median = analysed.steps()[analysed.MedianStep()];
  if (analysed.has_steps()) typical_step = median.span;
  ruler_rank = ToQt(analysed.LabelAmongRanks(median.rank));
  rulers.push_back(StepsOfCycle(analysed, median.cycle));
  rulers.emplace_back();
  const std::vector<std::vector<PhaseRange>> phases = FindTrainingPhases(analysed);
  for (const PhaseRange& phase : phases.at(median.cycle))
    rulers.back().push_back(
        {phase.span, ToQt(report::TrainingPhaseName(phase.purpose)), phase.range, phase.purpose});
  is_in_device_time = analysed.has_steps() && analysed.marked().end_with_work;
  if (is_in_device_time) rulers.back() = OnDevices(analysed, median.cycle, rulers.back());
  // Phases outside all steps, as of a graph's capture, would leave a line that is empty in each.
  if (std::ranges::none_of(rulers.back(),
                           [&](const Stretch& one) { return one.span.Overlap(median.span) > 0; }))
    rulers.pop_back();
  std::erase_if(rulers, [](const std::vector<Stretch>& ruler) { return ruler.empty(); });
}

const Guides::Stretch* StretchAt(std::span<const Guides::Stretch> ruler, int64_t time) {
  const auto next = std::ranges::partition_point(
      ruler, [time](const Guides::Stretch& one) { return one.span.begin <= time; });
  return next != ruler.begin() && time < next[-1].span.end ? &next[-1] : nullptr;
}

SliceClasses ClassesOfSlices(const Analysis& analysis) {
  SliceClasses classes(analysis.trace().size());
  WorkClassifier(analysis).ForEach(
      [&](const ClassifiedWork& work) { classes[work.slice] = work.work_class; });
  return classes;
}

}  // namespace loopscope::gui
