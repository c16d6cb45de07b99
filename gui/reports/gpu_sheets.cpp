#include "reports/gpu_sheets.h"

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

SheetCell SliceName(const Analysis& analysis, SliceId slice) {
  return slice != kNoSlice ? SheetCell::Name(analysis.names().Of(slice)) : SheetCell();
}

SelectionTarget ListTarget(std::vector<SliceId> slices) {
  std::ranges::sort(slices);
  const SliceId first = slices.front();
  return {.slice = first, .slices = [slices = std::move(slices)] { return slices; }};
}

}  // namespace

GpuSheets::GpuSheets()
    : devices{tr("Devices"),
              {tr("Device"), tr("Span"), tr("Busy"), tr("Idle"), tr("Compute"), tr("Copy"),
               tr("Communication"), tr("Hidden"), tr("Kernels"), tr("With launch"), tr("Model")}},
      idle{tr("Why it waits"),
           {tr("Cause"), tr("Gaps"), tr("Time"), tr("Of idle"), tr("Longest"), tr("Device")},
           {},
           tr("The GPU never waits.")},
      gaps{tr("Longest gaps"),
           {tr("Gap"), tr("At"), tr("Cause"), tr("The host was in"), tr("Sync before"),
            tr("Next work"), tr("Its operator"), tr("Device")},
           {},
           tr("The GPU never waits.")},
      path{tr("Critical path"),
           {tr("On the path"), tr("Time"), tr("Share"), tr("Parts"), tr("Step")}},
      delays{tr("Launch delay"),
             {tr("From launch to start"), tr("Delay"), tr("Kernel"), tr("Device")},
             {},
             tr("No kernel has its launch.")},
      copies{tr("Copies"),
             {tr("Copy"), tr("Count"), tr("Time"), tr("Size"), tr("Bandwidth"), tr("Device")},
             {},
             tr("There are no copies.")},
      graphs{tr("Graph replays"),
             {tr("First kernel"), tr("Replays"), tr("Kernels"), tr("Launch"), tr("Span"),
              tr("Busy"), tr("Device")},
             {},
             tr("No graph is replayed.")} {}

QString GpuSheets::CauseName(GapCause cause) {
  return QStringList{tr("waiting for the host"), tr("after a sync"), tr("another stream"),
                     tr("launch latency"),       tr("not recorded"), tr("queued, cause unknown"),
                     tr("inside a graph"),       tr("graph capture")}
      .at(static_cast<int>(cause));
}

void GpuSheets::AddGaps(const Analysis& analysis, const GpuReport& report, const QString& name) {
  for (size_t index = 0; index < kGapCauses; ++index) {
    const auto& [count, parts, ns, longest, after_longest] = report.idle[index];
    if (ns == 0) continue;
    const auto cause = static_cast<GapCause>(index);
    const auto after_each = [device = report.device, cause, span = report.span] {
      std::vector<SliceId> slices;
      for (const GpuGap& gap : device->GapsIn(span)) {
        const auto has_cause = [&](const GapPart& part) {
          return part.cause == cause && part.span.Overlap(span) > 0;
        };
        if (has_cause(gap.late()) || has_cause(gap.rest())) slices.push_back(gap.next);
      }
      return slices;
    };
    idle.Add({CauseName(cause), SheetCell::Count(parts), SheetCell::Time(ns),
              SheetCell::Share(ns, report.split.idle_ns), SheetCell::Time(longest.length()), name},
             {after_longest, longest, after_each});
  }
  for (const GpuGap& gap : report.gaps) {
    gaps.Add(
        {SheetCell::Time(gap.span.length()),
         SheetCell::Time(gap.span.begin - analysis.trace().start_time), CauseName(gap.cause()),
         SliceName(analysis, HostDuring(analysis, gap)), SliceName(analysis, gap.sync),
         SliceName(analysis, gap.next),
         SliceName(analysis, analysis.OperatorAround(analysis.trace().LaunchOf(gap.next))), name},
        {gap.next, gap.span});
  }
}

void GpuSheets::Add(const Analysis& analysis, const GpuReport& report, const QString& name,
                    bool is_only) {
  const TimeSplit& split = report.split;
  const int64_t communication = split.communication_ns + split.hidden_communication_ns;
  devices.Add({name, SheetCell::Time(report.span.length()),
               SheetCell::Share(split.busy_ns(), split.total_ns()), SheetCell::Time(split.idle_ns),
               SheetCell::Time(split.compute_ns), SheetCell::Time(split.copy_ns),
               SheetCell::Time(split.communication_ns),
               communication > 0 ? SheetCell::Share(split.hidden_communication_ns, communication)
                                 : SheetCell(),
               SheetCell::Count(report.kernels), SheetCell::Count(report.kernels_with_launch),
               ToQt(report.device->model)},
              {.span = report.span, .slices = [device = report.device] {
                 std::vector<SliceId> slices;
                 slices.reserve(device->work.size());
                 for (const Link& link : device->work) slices.push_back(link.to);
                 return slices;
               }});
  const QString device = is_only ? QString() : name;
  AddGaps(analysis, report, device);
  for (int i = 0; const LaunchDelay& delay : report.delays) {
    const int64_t start = analysis.trace().slices.start[delay.work];
    delays.Add({QStringList{tr("median"), tr("p99"), tr("longest")}.at(i++),
                SheetCell::Time(delay.ns), SliceName(analysis, delay.work), device},
               {delay.work,
                delay.ns > 0 ? std::optional(TimeSpan{start - delay.ns, start}) : std::nullopt});
  }
  for (const CopyTotals& copy : report.copies) {
    const double rate = 1e9 * static_cast<double>(copy.bytes) / static_cast<double>(copy.sized_ns);
    copies.Add(
        {ToQt(copy.name), SheetCell::Count(std::ssize(copy.slices)), SheetCell::Time(copy.total_ns),
         copy.bytes > 0 ? SheetCell::Bytes(copy.bytes) : SheetCell(),
         copy.sized_ns > 0 ? SheetCell::Rate(rate) : SheetCell(), device},
        ListTarget(copy.slices));
  }
  for (const GraphTotals& graph : report.graphs) {
    const int64_t replays = std::ssize(graph.launches);
    const std::span<const Link> kernels = analysis.trace().launches.From(graph.launches[0]);
    SelectionTarget target = ListTarget(graph.launches);
    target.span = {analysis.trace().slices.start[target.slice],
                 analysis.trace().End(kernels.back().to)};
    graphs.Add({SliceName(analysis, kernels[0].to), SheetCell::Count(replays),
                SheetCell::Count(graph.kernels), SheetCell::Time(graph.launch_ns / replays),
                SheetCell::Time(graph.span_ns / replays), SheetCell::Time(graph.busy_ns / replays),
                device},
               target);
    AddNodes(analysis, graph);
  }
}

void GpuSheets::AddNodes(const Analysis& analysis, const GraphTotals& graph) {
  constexpr size_t kMaxNodes = 10;
  std::vector<GraphNodeTotals> nodes(std::min(kMaxNodes, graph.nodes.size()));
  std::ranges::partial_sort_copy(graph.nodes, nodes, std::greater(), &GraphNodeTotals::total_ns,
                                 &GraphNodeTotals::total_ns);
  for (const GraphNodeTotals& node : nodes) {
    const int64_t replays = std::ssize(node.slices);
    graphs.Add({tr("node %1: %2").arg(node.id).arg(SliceName(analysis, node.slices[0]).text),
                SheetCell::Count(replays),
                {},
                {},
                {},
                SheetCell::Time(node.total_ns / replays)},
               ListTarget(node.slices), 1);
  }
}

void GpuSheets::AddPath(const Analysis& analysis, std::span<const PathPart> parts,
                        const QString& name) {
  constexpr size_t kMaxNames = 5;
  if (parts.empty()) return;
  const TimeSpan whole{parts.front().span.begin, parts.back().span.end};
  const QStringList kinds{tr("Host"), tr("Compute"), tr("Copy"), tr("Communication"),
                          tr("Latency")};
  const auto add = [&](const SheetCell& title, const std::vector<PathPart>& some, int depth) {
    int64_t ns = 0;
    std::vector<SliceId> slices;
    for (const PathPart& part : some) ns += part.span.length(), slices.push_back(part.slice);
    const PathPart longest =
        std::ranges::max(some, {}, [](const PathPart& part) { return part.span.length(); });
    SelectionTarget target = ListTarget(std::move(slices));
    std::tie(target.slice, target.span) = std::pair(longest.slice, longest.span);
    path.Add({title, SheetCell::Time(ns), SheetCell::Share(ns, whole.length()),
              SheetCell::Count(std::ssize(some)), depth == 0 ? name : QString()},
             target, depth);
  };
  for (int kind = 0; kind < kinds.size(); ++kind) {
    std::vector<PathPart> all;
    std::map<StringId, std::pair<int64_t, std::vector<PathPart>>> by_name;
    for (const PathPart& part : parts) {
      if (part.kind != static_cast<PathKind>(kind)) continue;
      all.push_back(part);
      if (part.kind == PathKind::kLatency) continue;
      for (const PathPart& work :
           part.kind == PathKind::kHost ? OperatorsIn(analysis, part) : std::vector{part}) {
        auto& [ns, named] = by_name[analysis.names().IdOf(work.slice)];
        ns += work.span.length();
        named.push_back(work);
      }
    }
    if (!all.empty()) add(kinds[kind], all, 0);
    for (size_t i = 0; i < kMaxNames && !by_name.empty(); ++i) {
      const auto top = by_name.extract(
          std::ranges::max_element(by_name, {}, [](const auto& one) { return one.second.first; }));
      add(SheetCell::Name(analysis.names()[top.key()]), top.mapped().second, 1);
    }
  }
}

}  // namespace loopscope::gui
