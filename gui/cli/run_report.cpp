#include "cli/run_report.h"

#include "cli/analysis_usage.h"
#include "cli/table.h"
#include "document/run_facts.h"
#include "record/record_file.h"

namespace loopscope::gui {
namespace {

Json LoadJson(const std::optional<MachineLoad>& load) {
  if (!load) return {};
  return {{"wall_ns", load->wall_ns},
          {"cpu_ns", load->cpu_ns},
          {"involuntary_switches", load->involuntary_switches},
          {"waited_ns", JsonOrNull(load->waited_ns)},
          {"others_ns", JsonOrNull(load->others_ns)},
          {"throttled_ns", JsonOrNull(load->throttled_ns)},
          {"stolen_share", JsonOrNull(load->stolen_share)},
          {"lost_share", load->lost_share()}};
}

Json AdviceJson(const Advice& advice) {
  return {{"kind", ToString(advice.kind)},
          {"function", JsonOrNull(advice.function)},
          {"line", advice.line > 0 ? Json(advice.line) : Json()},
          {"var", JsonOrNull(advice.var)},
          {"frame", advice.frame != kNoFrame ? Json(advice.frame) : Json()},
          {"message", advice.message},
          {"remedy", JsonOrNull(advice.remedy)}};
}

}  // namespace

Json DisturbedJson(const Record& record) {
  if (!record.run || (!record.run->load && !record.run->disturbed)) return {};
  return record.run->disturbed;
}

Json RunJson(const Record& record, const RunInfo& run, const Attribution& times) {
  const Sampling& sampling = run.sampling;
  Json result{{"disturbed", DisturbedJson(record)},
              {"load", LoadJson(run.load)},
              {"sampling",
               {{"method", sampling.method},
                {"why_not_perf", sampling.why_not_perf},
                {"period_ns", sampling.period_ns},
                {"runs", sampling.runs},
                {"samples", times.samples()},
                {"maths_samples", sampling.maths_samples},
                {"lost", record.samples ? Json(record.samples->lost) : Json()}}},
              {"advice", Json::array()}};
  for (const Advice& advice : run.advice) result["advice"].push_back(AdviceJson(advice));
  return result;
}

void PrintWarning(const Record& record) {
  if (const QString warning = RunFacts::Warning(record); !warning.isEmpty()) Print(warning + u'\n');
}

void WarnOfDisturbedRuns(const Trace& trace) {
  for (const auto& source : trace.sources) {
    if (!source.metadata.contains("loopscope")) continue;
    Trace header;
    header.sources = {source};
    if (const QString warning = RunFacts::Warning(RecordOf(std::move(header))); !warning.isEmpty())
      PrintMessage(ToQt(source.path) + QStringLiteral(": ") + warning);
  }
}

void PrintAdvice(const RunInfo& run) {
  for (const Advice& advice : run.advice) {
    QStringList place{ToQt(advice.function)};
    if (advice.line > 0) place << Cli::tr("line %1").arg(advice.line);
    if (!advice.var.empty()) place << Cli::tr("loop %1").arg(ToQt(advice.var));
    place.removeAll(QString());
    QList<QStringList> lines{
        {Cli::tr("Advice (%1) %2")
             .arg(ToQt(ToString(advice.kind)), place.join(QStringLiteral(", ")))},
        {QStringLiteral("  ") + ToQt(advice.message)}};
    if (!advice.remedy.empty()) lines.append({QStringLiteral("  ") + ToQt(advice.remedy)});
    Print({});
    PrintTable("l", lines);
  }
}

}  // namespace loopscope::gui
