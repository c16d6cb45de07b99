#include "report/results/steps.h"

#include <re2/re2.h>

#include "analysis/serving_batches.h"
#include "report/results/recording_advice.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Messages DeviceNames(const Analysis& analysis) {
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
  for (const GpuDevice* device : devices) {
    // The name of a device that is only a process ends with its id, which would read as a count.
    std::string name = devices.size() == 1 ? device->name : device->type;
    RE2::Replace(&name, R"( \(\d+\)$)", "");
    ++models[device->model.empty() ? name : device->model];
  }
  Messages parts;
  for (const auto& [model, count] : models)
    parts.push_back((count == 1 ? model : Tr("%1 × %2").Arg(count).Arg(model)));
  if (FindProblem(analysis.trace().problems, ProblemKind::kUnknownDevice) != nullptr)
    parts.push_back(Tr("a device that is not understood"));
  return parts.empty() ? Messages{Tr("no GPU")} : parts;
}

Message PhaseText(const Analysis& analysis) {
  if (analysis.phase().empty()) return {};
  const Message phase = analysis.phase();
  if (analysis.phases().size() > 1)
    return Tr("These figures are of the %1 steps; the other phases are kept apart.").Arg(phase);
  const StepPhase* row =
      RowOf(analysis.trace().meaning.phases, analysis.steps()[analysis.MedianStep()].phase_range);
  Messages facts;
  if (row != nullptr && row->prefill_requests > 0)
    facts.push_back(Tr("%Ln request(s) in prefill", row->prefill_requests.value_or(0)));
  if (row != nullptr && row->decode_requests > 0)
    facts.push_back(Tr("%Ln request(s) in decode", row->decode_requests.value_or(0)));
  if (row != nullptr && row->tokens > 0)
    facts.push_back(Tr("%Ln token(s)", row->tokens.value_or(0)));
  return facts.empty() ? Tr("The phase is %1.").Arg(phase)
                       : Tr("The phase is %1, and the median step has %2.").Arg(phase, Join(facts));
}

}  // namespace

Message TraceHeadline(const Analysis& analysis) {
  const Trace& trace = analysis.trace();
  Messages parts;
  for (const Source& source : trace.sources) parts.emplace_back(source.producer);
  parts = WithoutRepeats(parts);
  const int ranks = static_cast<int>(analysis.ranks().size());
  std::optional<int64_t> world_size;
  for (const TraceRank& rank : analysis.ranks()) world_size = std::max(world_size, rank.world_size);
  if (world_size > ranks) {
    parts.push_back(Tr("%1 of %2 ranks").Arg(ranks).Arg(world_size.value_or(0)));
  } else if (ranks > 1) {
    parts.push_back(Tr("%n rank(s)", ranks));
  }
  parts.push_back(Join(DeviceNames(analysis)));
  parts.push_back((trace.problems.empty() ? Tr("no problems")
                                          : Tr("%n kind(s) of problem", trace.problems.size())));
  return Join(parts, " · ");
}

Message StepTimes(const Analysis& analysis) {
  const StepStatistics steady = StatisticsOf(analysis.steps());
  if (!analysis.has_steps())
    return (analysis.range() == kAllTime ? Tr("No whole step: times are of the recording, %1.")
                                         : Tr("No whole step: times are of the range, %1."))
        .Arg(TimeText(steady.median_ns));
  const Message marker = Abbreviate(ShortName(analysis.marked().marker), 40);
  Message text = steady.count == 1
                     ? Tr("One step (%1) of %2.").Arg(marker, TimeText(steady.median_ns))
                     : Tr("%L1 steps (%2): median %3, p95 %4.")
                           .Arg(steady.count)
                           .Arg(marker, TimeText(steady.median_ns), TimeText(steady.p95_ns));
  if (analysis.ranks().size() > 1) text = Tr("%1 That is over all ranks.").Arg(text);
  if (analysis.marked().end_with_work)
    text = Tr("%1 Each lasts until its work on the device ends.").Arg(text);
  text = Sentences({text, PhaseText(analysis)});
  Messages left_out;
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_warm_up))
    left_out.push_back(Tr("%1 warm-up").Arg(count));
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_cut_off))
    left_out.push_back(Tr("%1 cut off").Arg(count));
  if (const auto count = std::ranges::count_if(analysis.marked().steps, &TraceStep::is_incomplete))
    left_out.push_back(Tr("%1 whose work is not all recorded").Arg(count));
  return left_out.empty() ? text : Tr("%1 Left out: %2.").Arg(text, Join(left_out));
}

Messages PartNames() { return {Tr("Compute"), Tr("Copy"), Tr("Communication"), Tr("Idle")}; }

Message TrainingPhaseName(Purpose phase) {
  switch (phase) {
    case Purpose::kForward:
      return Tr("forward");
    case Purpose::kBackward:
      return Tr("backward");
    case Purpose::kOptimizer:
      return Tr("optimizer");
    default:
      return Tr("data loading");
  }
}

Message StepState(const TraceStep& step) {
  if (step.is_cut_off) return Tr("cut off");
  if (step.is_incomplete) return Tr("incomplete");
  return step.is_warm_up ? Tr("warm-up") : Message();
}

Fields SplitFields(const TimeSplit& split) {
  const Messages names = PartNames();
  return {{"compute_ns", names[0], Value::Time(split.compute_ns)},
          {"copy_ns", names[1], Value::Time(split.copy_ns)},
          {"communication_ns", names[2], Value::Time(split.communication_ns)},
          {"idle_ns", names[3], Value::Time(split.idle_ns)},
          {"hidden_communication_ns", Value::Time(split.hidden_communication_ns)}};
}

Fields StatisticsFields(const StepStatistics& steps) {
  return Fields{{"count", steps.count},
                {"median_ns", Value::Time(steps.median_ns)},
                {"p95_ns", Value::Time(steps.p95_ns)},
                {"min_ns", Value::Time(steps.min_ns)},
                {"max_ns", Value::Time(steps.max_ns)},
                {"mean_ns", Value::Time(steps.mean.total_ns())}} +
         Under("split", SplitFields(steps.mean));
}

Table PhaseTable(std::span<const PhaseStatistics> phases) {
  Table table{.key = "phases"};
  for (const auto& [name, steps] : phases) {
    table.Add({{"name", Tr("Phase"), name},
               {"steps", Tr("Steps"), steps.count},
               {"median_ns", Tr("Median"), Value::Time(steps.median_ns)},
               {"p95_ns", Tr("p95"), Value::Time(steps.p95_ns)},
               {"mean_ns", Value::Time(steps.mean.total_ns())}},
              {.audience = phases.size() > 1 ? Audience::kAll : Audience::kPrograms});
  }
  return table;
}

Table BatchTable(const Analysis& analysis) {
  Table table{.key = "batches", .title = Tr("Batches")};
  for (const ServingBatch& batch : FindServingBatches(analysis)) {
    const std::optional<double> token_ns = batch.token_ns();
    table.Add({{"phase", Tr("Phase"), batch.phase},
               {"requests", Tr("Requests"), batch.requests},
               {"steps", Tr("Steps"), batch.steps.size()},
               {"tokens", Tr("Tokens"), batch.tokens},
               {"median_ns", Tr("Median"), Value::Time(batch.median_ns)},
               {"ns_per_token", Tr("Per token"), token_ns ? Value::Time(*token_ns) : nullptr},
               {"tokens_per_second", Tr("Tokens a second"),
                token_ns > 0 ? Value(1e9 / token_ns.value_or(1)) : nullptr}},
              {TargetOfSlices(batch.steps)});
  }
  return table;
}

void StepsReport::Add(const Analysis& analysis, bool has_peers) {
  const bool shows_rank = has_peers || analysis.ranks().size() != 1;
  Table table{.key = "steps", .when_empty = WithoutSteps(analysis)};
  for (const TraceStep& step : analysis.marked().steps) {
    if (step.is_steady()) steady_by_phase_[step.phase].push_back(step);
    const Value start = Value::Time(step.span.begin - analysis.trace().start_time);
    const Value phase = StepPhase::IsOfServing(step.phase) ? Value(step.phase) : Value(nullptr);
    table.Add(
        Fields{{"name", Tr("Step"), Value::Name(analysis.trace().Name(step.slice))},
               {"rank", shows_rank ? Tr("Rank") : Message(), analysis.ranks()[step.rank].label},
               {"start_ns", Tr("Start"), Value(step.span.begin).ShownAs(start)},
               {"duration_ns", Tr("Time"), Value::Time(step.span.length())}} +
            SplitFields(step.split) +
            Fields{{"phase", Tr("Phase"), phase.ShownAs(step.phase)},
                   {Tr("Left out"), StepState(step)},
                   {"warm_up", step.is_warm_up},
                   {"cut_off", step.is_cut_off},
                   {"incomplete", step.is_incomplete}},
        {{step.slice, step.span}});
  }
  report_.Add(std::move(table));
  report_.Add(BatchTable(analysis));
  if (!analysis.marked().steps.empty()) report_.Say(StepTimes(analysis));
}

Report StepsReport::Finish(const std::string& phase) && {
  const auto total = [](const StepStatistics& steps) {
    return steps.count * steps.mean.total_ns();
  };
  std::vector<PhaseStatistics> phases;
  StepStatistics steady;
  for (const auto& [name, steps] : steady_by_phase_) {
    const StepStatistics statistics = StatisticsOf(steps);
    if (!name.empty()) phases.push_back({name, statistics});
    if (phase.empty() ? total(statistics) >= total(steady) : name == phase) steady = statistics;
  }
  report_.Set(Under("steady", StatisticsFields(steady)));
  report_.Set({{"phases", PhaseTable(phases)}});
  return std::move(report_);
}

}  // namespace loopscope::report
