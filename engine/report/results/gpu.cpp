#include "report/results/gpu.h"

#include "analysis/host_path.h"
#include "analysis/statistics.h"

#include <algorithm>
#include <array>
#include <map>

#include "report/results/recording_advice.h"
#include "report/results/steps.h"

namespace loopscope::report {
namespace {

Value CauseValue(GapCause cause) {
  const Messages names{Tr("waiting for the host"), Tr("after a sync"), Tr("another stream"),
                       Tr("launch latency"),       Tr("not recorded"), Tr("queued, cause unknown"),
                       Tr("inside a graph"),       Tr("graph capture")};
  return Value(GapCauseKey(cause)).ShownAs(names.at(static_cast<size_t>(cause)));
}

// Programs get the name as the file has it, and people the one that analyses group by.
Value SliceName(const Analysis& analysis, SliceId slice) {
  if (slice == kNoSlice) return nullptr;
  return Value(analysis.trace().Name(slice)).ShownAs(Value::Name(analysis.names().Of(slice)));
}

Value OperatorOfWork(const Analysis& analysis, SliceId work) {
  const Trace& trace = analysis.trace();
  const NamedOperator* named = RowOf(trace.meaning.operators, work);
  return named != nullptr ? Value::Name(trace.strings[named->name])
                          : SliceName(analysis, analysis.OperatorAround(trace.LaunchOf(work)));
}

Table IdleTable(const GpuReport& gpu, const Field& device) {
  Table table{.is_object = true};
  for (size_t index = 0; index < kGapCauses; ++index) {
    const auto& [count, parts, ns, longest, after_longest] = gpu.idle[index];
    const auto cause = static_cast<GapCause>(index);
    const auto after_each = [device = gpu.device, cause, span = gpu.span] {
      std::vector<SliceId> slices;
      for (const GpuGap& gap : device->GapsIn(span)) {
        const auto has_cause = [&](const GapPart& part) {
          return part.cause == cause && part.span.Overlap(span) > 0;
        };
        if (has_cause(gap.late()) || has_cause(gap.rest())) slices.push_back(gap.next);
      }
      return slices;
    };
    table.Add({{Tr("Cause"), CauseValue(cause)},
               {"count", count},
               {Tr("Gaps"), parts},
               {"total_ns", Tr("Time"), Value::Time(ns)},
               {Tr("Of idle"), Value::Share(ns, gpu.split.idle_ns)},
               {Tr("Longest"), Value::Time(longest.length())},
               device},
              {.target = {after_longest, longest, after_each},
               .audience = ns > 0 ? Audience::kAll : Audience::kPrograms,
               .key = GapCauseKey(static_cast<GapCause>(index))});
  }
  return table;
}

Table DelayTable(const Analysis& analysis, const GpuReport& gpu, const Field& device) {
  constexpr std::array kKeys{"p50", "p99", "max"};
  const Messages names{Tr("median"), Tr("p99"), Tr("longest")};
  Table table{.is_object = true};
  for (size_t index = 0; index < gpu.delays.size(); ++index) {
    const LaunchDelay& delay = gpu.delays[index];
    const int64_t start = analysis.trace().slices.start[delay.work];
    SelectionTarget target{delay.work};
    if (delay.ns > 0) target.span = {start - delay.ns, start};
    table.Add({{Tr("From launch to start"), names.at(index)},
               {".", Tr("Delay"), Value::Time(delay.ns)},
               {Tr("Kernel"), SliceName(analysis, delay.work)},
               device},
              {.target = target, .key = kKeys.at(index)});
  }
  return table;
}

Table CopyTable(const GpuReport& gpu, const Field& device) {
  Table table;
  for (const CopyTotals& copy : gpu.copies) {
    const double rate = 1e9 * static_cast<double>(copy.bytes) / static_cast<double>(copy.sized_ns);
    table.Add(
        {{"name", Tr("Copy"), copy.name},
         {"count", Tr("Count"), copy.slices.size()},
         {"total_ns", Tr("Time"), Value::Time(copy.total_ns)},
         {"bytes", Tr("Size"),
          copy.bytes > 0 ? Value::Bytes(copy.bytes) : Value(copy.bytes).ShownAs({})},
         {"bytes_per_second", Tr("Bandwidth"), copy.sized_ns > 0 ? Value::Rate(rate) : nullptr},
         device},
        {TargetOfSlices(copy.slices)});
  }
  return table;
}

// People get the costliest nodes below their graph, each with its mean.
void AddCostliestNodes(const Analysis& analysis, const GraphTotals& graph, Table& table) {
  constexpr size_t kMaxNodes = 10;
  std::vector<GraphNodeTotals> nodes(std::min(kMaxNodes, graph.nodes.size()));
  std::ranges::partial_sort_copy(graph.nodes, nodes, std::greater(), &GraphNodeTotals::total_ns,
                                 &GraphNodeTotals::total_ns);
  for (const GraphNodeTotals& node : nodes) {
    const int64_t replays = std::ssize(node.slices);
    table.Add({{Tr("First kernel"),
                Tr("node %1: %2").Arg(node.id, SliceName(analysis, node.slices[0]).text())},
               {"replays", Tr("Replays"), replays},
               {"busy_ns", Tr("Busy"), Value::Time(node.total_ns / replays)}},
              {TargetOfSlices(node.slices), 1, Audience::kPeople});
  }
}

Table GraphTable(const Analysis& analysis, const GpuReport& gpu, const Field& device) {
  const Trace& trace = analysis.trace();
  Table table;
  for (const GraphTotals& graph : gpu.graphs) {
    const int64_t replays = std::ssize(graph.launches);
    const auto shown_as_mean = [replays](int64_t ns) {
      return Value(ns).ShownAs(Value::Time(ns / replays));
    };
    Table nodes;
    for (const GraphNodeTotals& node : graph.nodes) {
      nodes.Add({{"id", node.id},
                 {"name", trace.Name(node.slices[0])},
                 {"count", node.slices.size()},
                 {"total_ns", Value::Time(node.total_ns)}});
    }
    const std::span<const Link> kernels = trace.launches.From(graph.launches[0]);
    SelectionTarget target = TargetOfSlices(graph.launches);
    target.span = {trace.slices.start[target.slice], trace.End(kernels.back().to)};
    table.Add({{Tr("First kernel"), SliceName(analysis, kernels[0].to)},
               {"replays", Tr("Replays"), replays},
               {"kernels", Tr("Kernels", "how many"), graph.kernels},
               {"launch_ns", Tr("Launch"), shown_as_mean(graph.launch_ns)},
               {"span_ns", Tr("Span"), shown_as_mean(graph.span_ns)},
               {"busy_ns", Tr("Busy"), shown_as_mean(graph.busy_ns)},
               {"nodes", std::move(nodes)},
               device},
              {target});
    AddCostliestNodes(analysis, graph, table);
  }
  return table;
}

}  // namespace

Table GpuTables::Gaps(const Analysis& analysis, std::span<const GpuGap> gaps, const Field& device) {
  const Trace& trace = analysis.trace();
  Table table;
  for (const GpuGap& gap : gaps) {
    const Value since_start = Value::Time(gap.span.begin - trace.start_time);
    table.Add({{"duration_ns", Tr("Gap"), Value::Time(gap.span.length())},
               {"start_ns", Tr("At"), Value(gap.span.begin).ShownAs(since_start)},
               {"late_ns", Value::Time(gap.late_ns)},
               {"cause", Tr("Cause"), CauseValue(gap.cause())},
               {"host", Tr("The host was in"), SliceName(analysis, HostDuring(analysis, gap))},
               {"sync", Tr("Sync before"), SliceName(analysis, gap.sync)},
               {"next", Tr("Next work"), SliceName(analysis, gap.next)},
               {"operator", Tr("Its operator"), OperatorOfWork(analysis, gap.next)},
               device},
              {{gap.next, gap.span}});
  }
  return table;
}

GpuTables::GpuTables()
    : devices{"devices", Tr("Devices")},
      idle{"", Tr("Why it waits"), Tr("The GPU never waits.")},
      gaps{"", Tr("Longest gaps"), Tr("The GPU never waits.")},
      path{"", Tr("Critical path")},
      delays{"", Tr("Launch delay"), Tr("No kernel has its launch.")},
      copies{"", Tr("Copies"), Tr("There are no copies.")},
      graphs{"", Tr("Graph replays"), Tr("No graph is replayed.")},
      path_totals{"critical_paths"} {}

void GpuTables::Add(const Analysis& analysis, const GpuReport& gpu, const std::string& name,
                    bool is_only) {
  const Field device{Tr("Device"), is_only ? "" : name};
  const auto also_in = [](Table& all, Table own) {
    all.Append(own);
    return Value(std::move(own));
  };
  const auto all_work = [device = gpu.device] {
    std::vector<SliceId> slices;
    slices.reserve(device->work.size());
    for (const Link& link : device->work) slices.push_back(link.to);
    return slices;
  };
  const TimeSplit& split = gpu.split;
  const int64_t hidden = split.hidden_communication_ns;
  const int64_t communication = split.communication_ns + hidden;
  devices.Add(
      {{"name", Tr("Device"), name},
       {"type", gpu.device->type},
       {"start_ns", gpu.span.begin},
       {"span_ns", Tr("Span"), Value::Time(gpu.span.length())},
       {"busy_ns", Tr("Busy"),
        Value(split.busy_ns()).ShownAs(Value::Share(split.busy_ns(), split.total_ns()))},
       {"idle_ns", Tr("Idle"), Value::Time(split.idle_ns)},
       {"compute_ns", Tr("Compute"), Value::Time(split.compute_ns)},
       {"copy_ns", Tr("Copy"), Value::Time(split.copy_ns)},
       {"communication_ns", Tr("Communication"), Value::Time(split.communication_ns)},
       {"hidden_communication_ns", Tr("Hidden"),
        Value(hidden).ShownAs(communication > 0 ? Value::Share(hidden, communication) : Value())},
       {"kernels", Tr("Kernels", "how many"), gpu.kernels},
       {"kernels_with_launch", Tr("With launch"), gpu.kernels_with_launch},
       {"model", Tr("Model"), gpu.device->model},
       {"idle", also_in(idle, IdleTable(gpu, device))},
       {"gaps", also_in(gaps, Gaps(analysis, gpu.gaps, device))},
       {"launch_delay_ns",
        gpu.delays.empty() ? nullptr : also_in(delays, DelayTable(analysis, gpu, device))},
       {"copies", also_in(copies, CopyTable(gpu, device))},
       {"graphs", also_in(graphs, GraphTable(analysis, gpu, device))}},
      {{.span = gpu.span, .slices = all_work}});
}

void GpuTables::AddPath(const Analysis& analysis, std::span<const PathPart> parts,
                        const std::string& step) {
  constexpr size_t kMaxNames = 5;
  constexpr std::array kKeys{"host_ns", "compute_ns", "copy_ns", "communication_ns", "latency_ns"};
  Fields totals{{"step", step}, {"start_ns", parts.empty() ? 0 : parts.front().span.begin}};
  for (size_t kind = 0; const int64_t ns : TimeByKind(parts))
    totals.emplace_back(kKeys.at(kind++), Value::Time(ns));
  path_totals.Add(std::move(totals));
  if (parts.empty()) return;
  const TimeSpan whole{parts.front().span.begin, parts.back().span.end};
  const Messages kinds{Tr("Host"), Tr("Compute"), Tr("Copy"), Tr("Communication"), Tr("Latency")};
  const auto add = [&](const Value& title, const std::vector<PathPart>& some, int depth) {
    int64_t ns = 0;
    std::vector<SliceId> slices;
    for (const PathPart& part : some) {
      ns += part.span.length();
      if (part.slice != kNoSlice) slices.push_back(part.slice);
    }
    const PathPart longest =
        std::ranges::max(some, {}, [](const PathPart& part) { return part.span.length(); });
    SelectionTarget target = TargetOfSlices(std::move(slices));
    std::tie(target.slice, target.span) = std::pair(longest.slice, longest.span);
    path.Add({{Tr("On the path"), title},
              {Tr("Time"), Value::Time(ns)},
              {Tr("Share"), Value::Share(ns, whole.length())},
              {Tr("Parts"), some.size()},
              {Tr("Step"), depth == 0 ? step : ""}},
             {target, depth});
  };
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    std::vector<PathPart> all;
    std::map<std::optional<StringId>, std::pair<int64_t, std::vector<PathPart>>> by_name;
    for (const PathPart& part : parts) {
      if (part.kind != static_cast<PathKind>(kind)) continue;
      all.push_back(part);
      if (part.kind == PathKind::kLatency) continue;
      for (const PathPart& work :
           part.kind == PathKind::kHost ? DivideHostPart(analysis, part) : std::vector{part}) {
        std::optional<StringId> name;
        if (work.slice != kNoSlice) name = analysis.names().IdOf(work.slice);
        auto& [ns, named] = by_name[name];
        ns += work.span.length();
        named.push_back(work);
      }
    }
    if (!all.empty()) add(kinds[kind], all, 0);
    for (size_t i = 0; i < kMaxNames && !by_name.empty(); ++i) {
      const auto top = by_name.extract(
          std::ranges::max_element(by_name, {}, [](const auto& one) { return one.second.first; }));
      const std::optional<StringId> name = top.key();
      add(name ? Value::Name(analysis.names()[*name]) : Value(Tr("code that is not recorded")),
          top.mapped().second, 1);
    }
  }
}

void GpuTables::AddAll(const Analysis& analysis, size_t max_gaps, bool has_peers) {
  // In a trace of several files, the name of a device has that of its file already.
  const std::string file =
      has_peers && analysis.trace().sources.size() == 1 ? analysis.ranks()[0].label + ": " : "";
  devices.when_empty = analysis.devices().empty() ? WithoutGpu(analysis.trace())
                                                  : Tr("No GPU is at work in the range.");
  for (const GpuReport& gpu : ReportGpus(analysis, max_gaps, analysis.range()))
    Add(analysis, gpu, file + gpu.device->name, !has_peers && analysis.devices().size() == 1);
  const std::vector<TraceStep>& steps = analysis.steps();
  std::map<uint32_t, std::vector<size_t>> steps_of_cycle;
  for (size_t step = 0; step < steps.size() && !analysis.devices().empty(); ++step)
    steps_of_cycle[steps[step].cycle].push_back(step);
  for (const auto& [cycle, own] : steps_of_cycle) {
    const size_t median =
        own[IndexOfMedian(own, [&](size_t step) { return steps[step].span.length(); })];
    const std::string rank = has_peers || analysis.ranks().size() > 1
                                 ? analysis.ranks()[steps[median].rank].label + ": "
                                 : "";
    AddPath(analysis, CriticalPath(analysis, median),
            rank + (analysis.has_steps() ? analysis.trace().Name(steps[median].slice) : ""));
  }
}

Report GpuTables::ToReport(const Message& doubt) const {
  Report report;
  report.Say(doubt);
  report.Add(devices);
  for (const Table* table : {&idle, &gaps, &path, &delays, &copies, &graphs}) {
    if (table->has_shown_rows()) report.Add(*table);
  }
  report.Add(path_totals);
  return report;
}

}  // namespace loopscope::report
