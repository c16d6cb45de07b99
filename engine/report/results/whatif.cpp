#include "report/results/whatif.h"

#include <fmt/format.h>

#include "report/results/problems.h"
#include "report/results/recording_advice.h"
#include "report/results/steps.h"
#include "support/error.h"

namespace loopscope::report {
namespace {

std::string SignedShare(double fraction) {
  return fmt::format("{}{}%", fraction <= -0.0005 ? "−" : (fraction >= 0.0005 ? "+" : ""),
                     Fixed(100 * std::abs(fraction), 1));
}

void RefuseEmptyChanges(std::span<const WhatIf> changes, const Prediction& prediction) {
  using enum WhatIf::Subject;
  for (size_t index = 0; index < changes.size(); ++index) {
    const WhatIf& change = changes[index];
    if (!prediction.matches[index].slices.empty()) continue;
    if (change.subject == kName)
      throw InputError("no slice has a name that matches the regular expression '{}'", change.text);
    if (change.subject == kCalls) throw InputError("no slice is called '{}'", change.text);
    if (change.subject == kClass) throw InputError("no work is of the class '{}'", change.text);
    if (change.subject == kModule)
      throw InputError("no module has the path, name or class '{}'", change.text);
  }
}

Message PredictionText(const ReplayGraph& graph, const Prediction& prediction, bool has_changes) {
  const Analysis& analysis = graph.analysis();
  const double error =
      prediction.measured_ns > 0 ? prediction.replayed_ns / prediction.measured_ns - 1 : 0;
  Message replay =
      (analysis.has_steps()
           ? Tr("An average step takes %1. Replayed unchanged, it takes %2 (error: %3).")
           : Tr("The recording takes %1. Replayed unchanged, it takes %2 (error: %3)."))
          .Arg(TimeText(prediction.measured_ns), TimeText(prediction.replayed_ns),
               SignedShare(error));
  if (!has_changes) return replay;
  if (!prediction.predicted_ns)
    return Sentences(
        {!graph.is_connected() && !graph.programs().empty()
             ? Tr("There is no prediction. Much of the device's work has no recorded launch, so "
                  "the trace does not say how the host and the device wait for each other.")
             : Tr("There is no prediction. Most of that time is on other threads than the one "
                  "that runs the steps, and the trace does not say who waits for them."),
         replay});
  const double change = *prediction.predicted_ns - prediction.replayed_ns;
  return Sentences({Tr("Predicted: %1, a change of %2 (%3).")
                        .Arg(TimeText(*prediction.predicted_ns), Value::TimeChange(change).text(),
                             SignedShare(change / std::max(prediction.replayed_ns, 1.0))),
                    replay});
}

Messages PredictionCaveats(const ReplayGraph& graph, const Prediction& prediction) {
  constexpr double kMuch = 0.05;
  const Analysis& analysis = graph.analysis();
  const Trace& trace = analysis.trace();
  Messages caveats;
  if (prediction.unexplained_ns >= kMuch * prediction.replayed_ns && prediction.unexplained_ns > 0)
    caveats.push_back(
        Tr("%1 of this is waiting whose cause the trace does not give. The replay keeps "
           "those waits as they are.")
            .Arg(TimeText(prediction.unexplained_ns)));
  if (prediction.matches.empty()) return caveats;
  if (graph.guesses_waits())
    caveats.push_back(
        Tr("The trace does not say which streams wait for which, so that is inferred from the "
           "order and the times of their work."));
  const bool lacks_ranks =
      std::ranges::any_of(trace.meaning.collectives, [&](const Collective& one) {
        return graph.collectives().empty() || one.group_size > std::ssize(analysis.ranks());
      });
  if (lacks_ranks)
    caveats.push_back(
        Tr("Collectives keep their recorded times, including any wait for ranks that "
           "are not loaded."));
  if (!analysis.devices().empty() && trace.Contains(SliceKind::kPython))
    caveats.push_back(
        Tr("Recording Python stacks slows the host, so it limits this prediction more "
           "than it would limit the program."));
  for (const Scenario::Matches& matches : prediction.matches) {
    if (prediction.predicted_ns && matches.unreplayed_ns > 0)
      caveats.push_back(
          Tr("The prediction leaves out %1 on other threads, since the trace does not "
             "say who waits for them.")
              .Arg(TimeText(matches.unreplayed_ns / std::ssize(analysis.steps()))));
  }
  return caveats;
}

Table ChangeTable(const Analysis& analysis, std::span<const WhatIf> changes,
                  const Prediction& prediction) {
  constexpr std::array kSubjects{"name",          "class", "module", "launch_overhead",
                                 "communication", "name"};
  Table table{.key = "changes", .title = Tr("Changes")};
  for (size_t index = 0; index < changes.size(); ++index) {
    const Scenario::Matches& matches = prediction.matches[index];
    table.Add({{Tr("Change"), ChangeText(changes[index])},
               {"subject", kSubjects.at(static_cast<size_t>(changes[index].subject))},
               {"text", Value::TextOrNull(changes[index].text)},
               {"factor", changes[index].factor},
               {"slices", Tr("Slices"), matches.slices.size()},
               {"ns", analysis.has_steps() ? Tr("Their time in a step") : Tr("Their time"),
                Value::Time(matches.ns / std::ssize(analysis.steps()))}},
              {TargetOfSlices(matches.slices)});
  }
  return table;
}

Table PredictedSteps(const Analysis& analysis, const Prediction& prediction, RowLimit limit) {
  Table table{.key = "steps", .title = Tr("Steps")};
  if (!analysis.has_steps() || !prediction.predicted_ns || prediction.matches.empty()) return table;
  for (size_t index = 0; const TraceStep& step : analysis.steps()) {
    table.Add({{"name", Tr("Step"), Value::Name(analysis.trace().Name(step.slice))},
               {"rank", analysis.ranks().size() > 1 ? Tr("Rank") : Message(),
                analysis.ranks()[step.rank].label},
               {"measured_ns", Tr("Measured"), Value::Time(step.span.length())},
               {"predicted_ns", Tr("Predicted"), Value::Time(prediction.steps[index].length())}},
              {{step.slice, step.span}, 0, limit.AudienceOf(index)});
    ++index;
  }
  return table;
}

}  // namespace

Message ChangeText(const WhatIf& change) {
  if (change.subject == WhatIf::Subject::kLaunchOverhead) return Tr("no launch overhead");
  if (change.subject == WhatIf::Subject::kCommunication) return Tr("communication fully hidden");
  const std::string name =
      change.subject == WhatIf::Subject::kCalls ? ShortName(change.text) : change.text;
  return change.factor == 0 ? Tr("without %1").Arg(name)
                            : Tr("%1 × %2").Arg(name, fmt::format("{:g}", change.factor));
}

Report WhatIfReport(const ReplayGraph& graph, std::span<const WhatIf> changes, RowLimit steps) {
  const Analysis& analysis = graph.analysis();
  if (analysis.steps().empty()) throw InputError("there is no timeline to replay");
  const Prediction prediction = Predict(graph, changes);
  RefuseEmptyChanges(changes, prediction);
  const std::optional<double> predicted = prediction.predicted_ns;
  Report report;
  report.Set({{"measured_ns", Value::Time(prediction.measured_ns)},
              {"replayed_ns", Value::Time(prediction.replayed_ns)},
              {"predicted_ns", predicted ? Value::Time(*predicted) : nullptr},
              {"gain_ns", predicted ? Value::Time(prediction.replayed_ns - *predicted) : nullptr},
              {"unexplained_ns", Value::Time(prediction.unexplained_ns)},
              {"phase", Value::TextOrNull(analysis.phase())},
              {"caveats", Table()}});
  report.Say(PredictionText(graph, prediction, !changes.empty()), "message");
  report.Say(Doubt(analysis.trace().problems));
  if (analysis.phases().size() > 1) report.Say(StepTimes(analysis));
  report.Add(ChangeTable(analysis, changes, prediction));
  report.Add(PredictedSteps(analysis, prediction, steps));
  for (const Message& caveat : PredictionCaveats(graph, prediction))
    report.Say(caveat, "caveats[]");
  return report;
}

}  // namespace loopscope::report
