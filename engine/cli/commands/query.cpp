#include "report/results/query.h"

#include "cli/analysis_command.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "query/examples.h"
#include "query/trace_tables.h"
#include "session/lazy_analysis.h"

namespace loopscope::cli {

int QueryCommand(Options& options) {
  options.Add(
      "sql",
      Tr("One SELECT over the tables slice, step, gap, collective, flow, counter and metadata."),
      "TEXT");
  report::Messages names;
  for (const query::Example& example : query::Examples()) names.emplace_back(example.name);
  options.Add("example", Tr("Runs a query that comes with Loopscope: %1.").Arg(Join(names)),
              "NAME");
  AnalysisCommand command(options, 100);
  if (options.Has("sql") == options.Has("example"))
    throw InputError("query needs either --sql TEXT or --example NAME");
  const std::string sql =
      options.Has("sql") ? options.Text("sql") : query::ExampleCalled(options.Text("example")).sql;
  const std::shared_ptr<const Record> record = command.ReadAll();
  const session::LazyAnalysis analysis(record, command.choice());
  // A choice of steps that does not fit is an error, even if this query has no use for steps.
  if (command.choice() != StepChoice()) analysis.Get();
  query::SqlSession session(
      query::TraceTables(record->trace, [&]() -> const Analysis& { return analysis.Get(); }));
  const bool is_json = WantsJson(options);
  const report::RowLimit top = command.top();
  return command.Finish(report::QueryReport(
      *session.Run(sql, is_json ? top.for_programs : top.for_people), top.for_people, is_json));
}

}  // namespace loopscope::cli
