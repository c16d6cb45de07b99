#include "report/results/overview.h"

#include <fmt/format.h>
#include <array>

#include "analysis/slice_places.h"
#include "report/results/findings.h"
#include "report/results/problems.h"
#include "report/results/recording_advice.h"
#include "report/results/steps.h"

namespace loopscope::report {
namespace {

SelectionTarget NameTarget(const Analysis& analysis, const std::string& name) {
  return {.slices = [&analysis, name] { return SlicesInSteps(analysis, name); }};
}

Table OperatorTable(const Analysis& analysis, const Overview& overview) {
  const bool has_gpu = !analysis.devices().empty();
  const auto step_ns = static_cast<double>(overview.steps.mean.total_ns());
  Table table{.key = "operators", .title = Tr("Top operators")};
  for (const NameCost& row : overview.operators) {
    table.Add({{"name", Tr("Operator"), Value::Name(row.name)},
               {"calls", Tr("Calls"), row.calls},
               {"self_ns", Tr("Self"), Value::Time(row.self_ns)},
               {"gpu_ns", has_gpu ? Tr("Launched") : Message(), Value::Time(row.gpu_ns)},
               {Tr("Of a step"), has_gpu ? Value() : Value::Share(row.self_ns, step_ns)}},
              {NameTarget(analysis, row.name)});
  }
  return table;
}

Table KernelTable(const Analysis& analysis, const Overview& overview) {
  const auto step_ns = static_cast<double>(overview.steps.mean.total_ns());
  Table table{.key = "kernels", .title = Tr("Top kernels")};
  for (const NameCost& row : overview.kernels) {
    table.Add({{"name", Tr("Kernel"), Value::Name(row.name)},
               {"calls", Tr("Calls"), row.calls},
               {"self_ns", Tr("Time"), Value::Time(row.self_ns)},
               {"gpu_ns", Value::Time(row.gpu_ns)},
               {analysis.has_steps() ? Tr("Of a step") : Tr("Of all"),
                Value::Share(row.self_ns, step_ns)}},
              {NameTarget(analysis, row.name)});
  }
  return table;
}

Fields OverviewFacts(const Analysis& analysis, const Overview& overview) {
  Table devices;
  for (const GpuDevice& device : analysis.devices())
    devices.Add({{"name", device.name}, {"model", device.model}, {"type", device.type}});
  Table idle{.is_object = true};
  for (const PhaseIdle& one : overview.idle_by_phase) {
    idle.Add({{".", Value::Time(one.ns)}},
             {.key = fmt::format("{}_ns", TrainingPhaseKey(one.phase))});
  }
  return Fields{{"producer", analysis.trace().sources[0].producer},
                {"devices", std::move(devices)},
                {"marker", analysis.has_steps() ? Value(analysis.marked().marker) : nullptr},
                {"phase", Value::TextOrNull(analysis.phase())},
                {"idle_by_phase", std::move(idle)}} +
         Under("steady", StatisticsFields(overview.steps));
}

}  // namespace

Table SplitTable(const Analysis& analysis) {
  const TimeSplit mean = StatisticsOf(analysis.steps()).mean;
  Message where = Tr("On the host");
  if (!analysis.devices().empty())
    where = (analysis.devices().size() > 1 ? Tr("On a mean %1") : Tr("On the %1"))
                .Arg(analysis.devices()[0].type);
  Table table{.title = analysis.has_steps() ? Tr("An average step") : Tr("The recording")};
  constexpr std::array kKinds{SliceKind::kCompute, SliceKind::kCopy, SliceKind::kCommunication};
  for (int part = 0; const int64_t ns : mean.parts()) {
    SelectionTarget target;
    if (std::cmp_less(part, kKinds.size()) && !analysis.devices().empty()) {
      target.slices = [&analysis, kind = kKinds[part]] {
        std::vector<SliceId> slices;
        for (const SliceId slice : analysis.trace().ids()) {
          if (analysis.Kind(slice) == kind && analysis.IsInStep(slice)) slices.push_back(slice);
        }
        return slices;
      };
    } else if (!analysis.steps().empty()) {
      const TraceStep& median = analysis.steps()[analysis.MedianStep()];
      target = {median.slice, median.span};
    }
    table.Add({{where, PartNames()[part++]},
               {Tr("Time"), Value::Time(ns)},
               {Tr("Share"), Value::Share(ns, mean.total_ns())}},
              {target});
  }
  return table;
}

Message HiddenCommunication(const Analysis& analysis) {
  const TimeSplit mean = StatisticsOf(analysis.steps()).mean;
  if (mean.hidden_communication_ns <= mean.total_ns() / 50) return {};
  return Tr("%1 of communication is hidden behind compute, and counts as compute.")
      .Arg(TimeText(mean.hidden_communication_ns));
}

Report OverviewReport(const Analysis& analysis, const Overview& overview) {
  const bool has_timeline = !analysis.steps().empty();
  Report report;
  report.Set(OverviewFacts(analysis, overview));
  report.Say(TraceHeadline(analysis));
  report.Say(has_timeline ? StepTimes(analysis) : Tr("It has no timeline. See loopscope summary."));
  if (has_timeline) report.Say(Doubt(analysis.trace().problems));
  report.Add(PhaseTable(analysis.phases()));
  if (has_timeline) {
    report.Add(SplitTable(analysis));
    report.Say(HiddenCommunication(analysis));
  }
  report.Add(FindingTable(analysis, overview));
  report.Add(OperatorTable(analysis, overview));
  report.Add(KernelTable(analysis, overview));
  report.Set({{"advice", Table()}});
  for (const Message& advice : RecordingAdvice(analysis, overview))
    has_timeline ? report.Say(advice, "advice[]") : report.Set({{"advice[]", advice}});
  return report;
}

}  // namespace loopscope::report
