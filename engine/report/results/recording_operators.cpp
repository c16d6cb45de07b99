#include "report/results/recording_operators.h"

#include <ranges>

#include "analysis/search.h"
#include "record/recorded_stacks.h"
#include "report/results/recording_facts.h"

namespace loopscope::report {
namespace {

struct OperatorCode {
  int64_t samples = 0;
  double ns = 0;
  double waiting_ns = 0;
  double in_loops_ns = 0;
  // A function has its own samples, and those that are charged to its loops.
  std::map<size_t, double> functions;
  std::map<size_t, double> charged_to_callers;
};

std::map<std::string, OperatorCode> CodeByOperator(const OpenedRecording& opened,
                                                   const RecordingTimes& times) {
  const RecordedStacks stacks(opened.recording, opened.samples);
  std::map<std::string, OperatorCode> operators;
  for (const RecordingTimes::Group& group : times.groups) {
    if (group.call == kNoSlice || opened.trace.MarksStep(group.call)) continue;
    OperatorCode& code = operators[opened.trace.Name(group.call)];
    code.samples += group.samples;
    code.ns += group.ns;
    if (stacks.IsWaiting(group.place, group.stack)) {
      code.waiting_ns += group.ns;
      continue;
    }
    const Recording::Place& charged = stacks.ChargedPlace(group.place, group.stack);
    const size_t own = opened.recording.places[group.place].function;
    if (stacks.IsInLoop(charged)) code.in_loops_ns += group.ns;
    code.functions[own] += group.ns;
    if (charged.function == own) continue;
    code.functions[charged.function] += group.ns;
    code.charged_to_callers[own] += group.ns;
  }
  return operators;
}

template <class Map, class Weight>
auto HeaviestFirst(const Map& items, const Weight& weight) {
  std::vector<std::pair<typename Map::key_type, typename Map::mapped_type>> sorted(items.begin(),
                                                                                   items.end());
  std::ranges::stable_sort(sorted, std::greater(), [&](auto& item) { return weight(item.second); });
  return sorted;
}

}  // namespace

Table NativeOperatorTable(const OpenedRecording& opened, const Attribution& times,
                          std::string key) {
  constexpr double kLeastShare = 0.005;
  constexpr double kLeastPart = 0.1;
  constexpr int kMostFunctionsShown = 3;
  Table table{.key = std::move(key), .title = Tr("Native code under the operators")};
  for (const auto& [name, code] : HeaviestFirst(CodeByOperator(opened, *times.recording()),
                                                [](const OperatorCode& one) { return one.ns; })) {
    const auto functions = HeaviestFirst(code.functions, std::identity());
    std::vector<std::string> names;
    std::vector<double> shares;
    for (const auto& [function, ns] : functions) {
      names.push_back(opened.recording.functions[function].name);
      shares.push_back(times.Share(ns));
    }
    const bool is_shown = times.Share(code.ns) >= kLeastShare;
    const auto calls = [&trace = opened.trace, name] { return SlicesNamed(trace, name, {}); };
    table.Add({{"name", Tr("Operator and function"), Value::Name(name)},
               {"total_ns", Tr("Time"), Value::Time(code.ns)},
               {"share", Tr("Share"), Value::Fraction(times.Share(code.ns))},
               {"samples", code.samples},
               {"waiting_share", Value::Fraction(times.Share(code.waiting_ns))},
               {"loop_share", Value::Fraction(times.Share(code.in_loops_ns))},
               {"functions", Value::Data(names)},
               {"function_shares", Value::Data(shares)}},
              {{.slices = calls}, 0, is_shown ? Audience::kAll : Audience::kPrograms});
    const auto add_part = [&](Value label, double ns, const Message& module, FrameId frame) {
      if (!is_shown || ns < kLeastPart * code.ns) return;
      table.Add({{"name", Tr("Operator and function"), std::move(label)},
                 {"total_ns", Tr("Time"), Value::Time(ns)},
                 {"share", Tr("Share"), Value::Fraction(times.Share(ns))},
                 {Tr("Module"), module}},
                {{.slices = calls, .frame = frame}, 1, Audience::kPeople});
    };
    for (const auto& [id, ns] : functions | std::views::take(kMostFunctionsShown)) {
      const Recording::Function& function = opened.recording.functions[id];
      const auto called = code.charged_to_callers.find(id);
      const bool is_counted_twice =
          called != code.charged_to_callers.end() && 2 * called->second > ns;
      add_part(Value::Name(function.name), ns,
               Join({opened.recording.modules[function.module].name,
                     is_counted_twice ? Tr("also in its caller's time") : Message()},
                    "; "),
               function.frame);
    }
    add_part(Tr("waiting for other threads"), code.waiting_ns, {}, kNoFrame);
  }
  return table;
}

void AddNativeCodeOfSteps(const OpenedRecording& opened, const Attribution& whole,
                          const Analysis& analysis, Report& overview) {
  SampleChoice in_steps;
  for (const SliceId slice : opened.trace.ids()) {
    if (analysis.Kind(slice) <= SliceKind::kAnnotation && analysis.IsInStep(slice))
      in_steps.calls.push_back(slice);
  }
  if (in_steps.calls.empty()) return;
  Table table = NativeOperatorTable(opened, Attribution(opened, whole, in_steps), "native");
  table.title = analysis.has_steps() ? Tr("Native code, summed over these steps and all threads")
                                     : Tr("Native code, summed over all threads");
  overview.Add(std::move(table));
  overview.Say(WorkerCaveat(whole));
}

Report NativeOperatorsReport(const OpenedRecording& opened, const Attribution& times) {
  Report report;
  Table table = NativeOperatorTable(opened, times, "operators");
  if (!opened.trace.has_traced_work()) {
    report.Say(Tr("No trace is joined. Record with --trace to see the code under each operator."));
    return report;
  }
  double covered = 0;
  for (const Row& row : table.rows)
    covered += row.depth == 0 ? table.At(row, "share").number().value_or(0) : 0;
  report.Say(Sentences({ChosenSamplesText(opened.trace, *times.recording()),
                        Tr("%1 of it ran under operators.").Arg(ShareText(covered)),
                        WorkerCaveat(times)}));
  report.Add(std::move(table));
  return report;
}

}  // namespace loopscope::report
