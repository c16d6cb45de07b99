#include "cli/commands.h"
#include "cli/loop_report.h"
#include "cli/run_report.h"
#include "cli/table.h"
#include "document/run_facts.h"
#include "formats/read_trace.h"
#include "record/record_file.h"
#include "trace/given_range.h"

namespace loopscope::gui {
namespace {

Json FunctionsJson(const RunInfo& run, const Attribution& times) {
  std::vector<std::pair<int64_t, std::string>> functions;
  for (const KernelRecord& kernel : run.kernels) {
    const size_t tree_node = times.loop_tree().IndexOf(kernel.frame);
    if (tree_node != kNoTreeNode && times[tree_node].samples > 0)
      functions.emplace_back(times[tree_node].samples, kernel.name);
  }
  std::ranges::sort(functions, std::greater());
  Json rows = Json::array();
  for (const auto& [samples, name] : functions) {
    rows.push_back(
        {{"name", name},
         {"module", nullptr},  // Generated code is in no file.
         {"self_share", static_cast<double>(samples) / static_cast<double>(times.samples())}});
  }
  return rows;
}

Attribution TimesAskedFor(const Record& record, const Usage& usage) {
  Attribution whole(record);
  if (!usage.Has("from") && !usage.Has("to")) return whole;
  const Region range = GivenRange(record.trace, usage.Duration("from"), usage.Duration("to"));
  if (!Attribution::CanNarrow(record))
    throw InputError(
        "the run was saved without the times of its samples, so it has loop times "
        "only as a whole; run it again");
  return {record, whole, range};
}

}  // namespace

int LoopsCommand(Usage& usage) {
  usage.AddOption("from",
                  Cli::tr("Analyses what happens after this time from the start, such as 1.5ms."),
                  "TIME");
  usage.AddOption("to", Cli::tr("Analyses what happens before this time from the start."), "TIME");
  usage.AddJsonOption();
  const std::string path = usage.Parse("RUN.json", Cli::tr("A saved run."))[0].toStdString();
  const Record record = NamingFile(path, [&] { return RecordOf(ReadTraceFile(path)); });
  if (!record.run) {
    for (const Problem& problem : record.trace.problems) PrintMessage(ProblemText(problem));
    throw InputError("this is not a saved run, so it has no loops").InFile(path);
  }
  const RunInfo& run = *record.run;
  const Attribution times = TimesAskedFor(record, usage);
  if (usage.Has("json")) {
    Json result = RunJson(record, run, times);
    result["whole_ns"] = times.whole_ns();
    result["functions"] = FunctionsJson(run, times);
    result["loops"] = LoopsJson(record, times, {});
    PrintJson(result);
    return kExitDone;
  }
  PrintWarning(record);
  PrintTable("l",
             {{times.is_of_range() ? RunFacts::RangeText(times) : RunFacts::Headline(record)}});
  if (!times.is_of_range()) Print(Cli::tr("Samples: %1").arg(RunFacts::SamplingText(record, run)));
  PrintLoops(record, times, {});
  PrintAdvice(run);
  return kExitDone;
}

}  // namespace loopscope::gui
