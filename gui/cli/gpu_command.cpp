#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/gpu_sheets.h"
#include "reports/step_report.h"

namespace loopscope::gui {
namespace {

constexpr std::array kCauseKeys{"host",    "sync",   "stream", "launch",
                                "unknown", "queued", "graph",  "capture"};
constexpr std::array kPathKeys{"host", "compute", "copy", "communication", "latency"};

Json NameJson(const Trace& trace, SliceId slice) {
  return slice != kNoSlice ? Json(trace.Name(slice)) : Json();
}

Json GpuJson(const Analysis& analysis, const GpuReport& report, const std::string& name) {
  const Trace& trace = analysis.trace();
  Json device{{"name", name},
              {"model", report.device->model},
              {"type", report.device->type},
              {"start_ns", report.span.begin},
              {"span_ns", report.span.length()},
              {"busy_ns", report.split.busy_ns()}};
  device.update(SplitJson(report.split));
  device.update({{"kernels", report.kernels},
                 {"kernels_with_launch", report.kernels_with_launch},
                 {"idle", Json::object()},
                 {"gaps", Json::array()},
                 {"launch_delay_ns", nullptr},
                 {"copies", Json::array()},
                 {"graphs", Json::array()}});
  for (size_t cause = 0; cause < kGapCauses; ++cause)
    device["idle"][kCauseKeys[cause]] = {{"count", report.idle[cause].count},
                                         {"total_ns", report.idle[cause].ns}};
  for (const GpuGap& gap : report.gaps) {
    device["gaps"].push_back(
        {{"start_ns", gap.span.begin},
         {"duration_ns", gap.span.length()},
         {"late_ns", gap.late_ns},
         {"cause", kCauseKeys.at(static_cast<size_t>(gap.cause()))},
         {"next", trace.Name(gap.next)},
         {"operator", NameJson(trace, analysis.OperatorAround(trace.LaunchOf(gap.next)))},
         {"host", NameJson(trace, HostDuring(analysis, gap))},
         {"sync", NameJson(trace, gap.sync)}});
  }
  for (size_t i = 0; i < report.delays.size(); ++i)
    device["launch_delay_ns"][std::array{"p50", "p99", "max"}.at(i)] = report.delays[i].ns;
  for (const CopyTotals& copy : report.copies) {
    device["copies"].push_back(
        {{"name", copy.name},
         {"count", copy.slices.size()},
         {"total_ns", copy.total_ns},
         {"bytes", copy.bytes},
         {"bytes_per_second", copy.sized_ns > 0 ? Json(1e9 * static_cast<double>(copy.bytes) /
                                                       static_cast<double>(copy.sized_ns))
                                                : Json()}});
  }
  for (const GraphTotals& graph : report.graphs) {
    device["graphs"].push_back({{"replays", graph.launches.size()},
                                {"kernels", graph.kernels},
                                {"launch_ns", graph.launch_ns},
                                {"span_ns", graph.span_ns},
                                {"busy_ns", graph.busy_ns},
                                {"nodes", Json::array()}});
    for (const GraphNodeTotals& node : graph.nodes) {
      device["graphs"].back()["nodes"].push_back({{"id", node.id},
                                                  {"name", trace.Name(node.slices[0])},
                                                  {"count", node.slices.size()},
                                                  {"total_ns", node.total_ns}});
    }
  }
  return device;
}

Json PathJson(std::span<const PathPart> path, const std::string& step) {
  Json result{{"step", step}, {"start_ns", path.empty() ? 0 : path.front().span.begin}};
  for (size_t kind = 0; const int64_t ns : TimeByKind(path))
    result[fmt::format("{}_ns", kPathKeys.at(kind++))] = ns;
  return result;
}

}  // namespace

int GpuCommand(Usage& usage) {
  AnalysisUsage command(usage, 10);
  Json result{{"devices", Json::array()}, {"critical_paths", Json::array()}};
  GpuSheets sheets;
  command.ForEach([&](const Analysis& analysis) {
    const std::string file = command.has_several() ? analysis.ranks()[0].label + ": " : "";
    sheets.devices.when_empty = analysis.devices().empty()
                                    ? StepReport::WithoutGpu(analysis.trace())
                                    : Cli::tr("No GPU is at work in the range.");
    for (const GpuReport& report : ReportGpus(analysis, command.top(), analysis.range())) {
      result["devices"].push_back(GpuJson(analysis, report, file + report.device->name));
      sheets.Add(analysis, report, ToQt(file + report.device->name),
                 file.empty() && analysis.devices().size() == 1);
    }
    if (analysis.devices().empty() || analysis.steps().empty()) return;
    const size_t median = analysis.MedianStep();
    const std::vector<PathPart> path = CriticalPath(analysis, median);
    const std::string step =
        file + (analysis.has_steps() ? analysis.trace().Name(analysis.steps()[median].slice) : "");
    result["critical_paths"].push_back(PathJson(path, step));
    sheets.AddPath(analysis, path, ToQt(step));
  });
  command.Print(command.Doubt());
  for (const Sheet& sheet : sheets.All()) {
    if (!sheet.rows.empty() || sheet.title == sheets.devices.title) command.Print(sheet);
  }
  return command.Finish(result);
}

}  // namespace loopscope::gui
