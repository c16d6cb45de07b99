#include <limits>

#include "analysis/summary.h"
#include "cli/commands.h"
#include "cli/table.h"
#include "record/record_file.h"
#include "support/file.h"

namespace loopscope {
namespace {

GroupBy GroupByFrom(const Usage& usage) {
  const std::string word = usage.Has("by") ? usage.Text("by").toStdString() : "name";
  if (word == "name") return GroupBy::kName;
  if (word == "category") return GroupBy::kCategory;
  if (word == "shape") return GroupBy::kShape;
  throw InputError("--by takes name, category or shape, not '{}'", word);
}

Json SummaryJson(const Summary& summary, const std::vector<SummaryRow>& rows, bool with_shape) {
  Json result{{"slices", summary.slices()}, {"rows", Json::array()}, {"problems", Json::array()}};
  for (const SummaryRow& row : rows) {
    result["rows"].push_back({{"name", row.name},
                              {"count", row.count},
                              {"total_ns", row.total_ns},
                              {"self_ns", row.self_ns}});
    if (with_shape) result["rows"].back()["shape"] = row.shape;
  }
  for (const Problem& problem : summary.problems()) {
    result["problems"].push_back(
        {{"kind", problem.kind}, {"count", problem.count}, {"message", problem.message}});
  }
  return result;
}

void PrintSummary(const Summary& summary, const std::vector<SummaryRow>& rows, bool with_shape) {
  QList<QStringList> table{{Cli::tr("Name"), Cli::tr("Count"), Cli::tr("Total"), Cli::tr("Self"),
                            Cli::tr("Mean"), with_shape ? Cli::tr("Shape") : QString()}};
  for (const SummaryRow& row : rows) {
    table.append({ToQt(row.name), QString::number(row.count), DurationText(row.total_ns),
                  DurationText(row.self_ns), DurationText(row.total_ns / row.count),
                  ToQt(row.shape)});
  }
  PrintTable("lrrrrl", table);
  Print(Cli::tr("\nSlices: %1").arg(summary.slices()));
  for (const Problem& problem : summary.problems()) {
    Print(Cli::tr("Problem %1 (%2 times): %3")
              .arg(ToQt(problem.kind), QString::number(problem.count), ToQt(problem.message)));
  }
}

}  // namespace

int SummaryCommand(Usage& usage) {
  usage.AddOption("top", Cli::tr("Gives only the N largest rows."), "N");
  usage.AddOption("by", Cli::tr("What makes a row. Default: name."), "name|category|shape");
  usage.AddJsonOption();
  const QStringList files = usage.Parse("TRACE...", Cli::tr("Saved runs."));
  const int64_t top = usage.Integer("top", 0, std::numeric_limits<int>::max())
                          .value_or(std::numeric_limits<int>::max());
  const GroupBy group_by = GroupByFrom(usage);
  Summary summary(group_by);
  for (const QString& file : files) {
    const std::string path = file.toStdString();
    summary.Add(NamingFile(path, [&] { return DecodeRecord(ReadFile(path)); }).trace);
  }
  std::vector<SummaryRow> rows = summary.Rows();
  rows.resize(std::min(top, std::ssize(rows)));
  if (usage.Has("json")) {
    PrintJson(SummaryJson(summary, rows, group_by == GroupBy::kShape));
  } else {
    PrintSummary(summary, rows, group_by == GroupBy::kShape);
  }
  return kExitDone;
}

}  // namespace loopscope
