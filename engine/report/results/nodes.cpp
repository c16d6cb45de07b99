#include "report/results/nodes.h"

#include <fmt/format.h>
#include <cmath>

#include "analysis/statistics.h"
#include "report/from_english.h"

namespace loopscope::report {
namespace {

std::string Scientific(double number) { return fmt::format("{:.1e}", number); }

Message WithVersion(const BackendTable& table, const std::string& backend) {
  const auto version = table.versions.find(backend);
  return version != table.versions.end() ? backend + " " + version->second : backend;
}

bool HasWinners(const BackendTable& table) {
  return std::ranges::any_of(table.rows, [](const auto& row) { return row.winner.has_value(); });
}

// The calls of a group that have a row, the costliest first. A call that only prepares another's
// input has none, because its time is in that one's.
std::vector<FrameId> RowsOfGroup(const BackendTable& table, const RuntimeComparison::Group& group) {
  std::vector<FrameId> calls = group.calls;
  std::erase_if(calls, [&](FrameId call) {
    return !std::ranges::binary_search(table.rows, call, {}, &BackendTable::Row::frame);
  });
  return calls;
}

// A group's time stands once, on the row of its costliest call.
Value RuntimeCell(const BackendTable& table, const BackendTable::Row& row) {
  const RuntimeComparison::Group* group = table.runtime.GroupOf(row.frame);
  if (group == nullptr) return Value::Figure(std::string("–"));
  const std::vector<FrameId> rows = RowsOfGroup(table, *group);
  if (rows[0] != row.frame) return Value::Figure(Tr("fused"));
  if (rows.size() == 1) return Value::Time(group->runtime_ns);
  return Value::Figure(Tr("%1 for %n row(s)", rows.size()).Arg(TimeText(group->runtime_ns)),
                       group->runtime_ns);
}

Table TrialData(const BackendTable& all, const BackendTable::Row& row) {
  Table table{.is_object = true};
  for (const BackendTable::Cell& cell : row.cells) {
    if (cell.trial == nullptr) continue;
    const TrialRecord& trial = *cell.trial;
    table.Add(!cell.has_time() ? Fields{{"refusal", trial.refusal}}
                               : Fields{{"call_ns", SpreadOf(trial.call_ns).median},
                                        {"calls", trial.call_ns.size()},
                                        {"layout_ns", trial.layout_ns},
                                        {"pack_ns", trial.pack_ns},
                                        {"error", trial.error},
                                        {"implementation", trial.implementation}},
              {.key = trial.backend});
  }
  if (const RuntimeComparison::Group* group = all.runtime.GroupOf(row.frame)) {
    const bool is_first = group->calls[0] == row.frame;
    table.Add(
        {{"call_ns", is_first ? Value::Time(group->runtime_ns) : nullptr},
         {"own_ns", is_first ? Value::Time(group->own_ns) : nullptr},
         {"frames", Value::Data(group->calls)},
         {"implementation", fmt::format("ONNX Runtime, {}", fmt::join(group->runtime_ops, ", "))}},
        {.key = std::string(RuntimeTimes::kBackend)});
  }
  return table;
}

}  // namespace

Message CallRemark(const RuntimeComparison& runtime, FrameId call, const std::string& caveat) {
  Messages parts;
  const RuntimeComparison::Group* group = runtime.GroupOf(call);
  if (group != nullptr && group->is_slow && group->calls[0] == call)
    parts.push_back(Tr("this work takes %1, and %2 in ONNX Runtime")
                        .Arg(TimeText(group->own_ns), TimeText(group->runtime_ns)));
  if (!caveat.empty()) parts.emplace_back(caveat);
  return parts.empty() ? Message() : Tr("not representative: %1").Arg(Join(parts, "; "));
}

Message RuntimeDetails(const RuntimeComparison::Group* group) {
  if (group == nullptr) return Tr("ONNX Runtime has no node that is known to do this work.");
  return Tr("ONNX Runtime does the work of %n call(s) in %1, as %2. Here it takes %3. Both are "
            "times within a whole run.",
            group->calls.size())
      .Arg(TimeText(group->runtime_ns),
           Join({group->runtime_ops.begin(), group->runtime_ops.end()}), TimeText(group->own_ns));
}

Table BackendTimes(const BackendTable& table, bool is_complete) {
  Table times{.key = "nodes", .layout = Table::Layout::kWhole};
  const bool has_remarks = std::ranges::any_of(table.rows, [&](const BackendTable::Row& row) {
    return !CallRemark(table.runtime, row.frame, row.caveat).empty();
  });
  const bool has_winners = HasWinners(table);
  for (const BackendTable::Row& row : table.rows) {
    Fields fields{{"frame", row.frame},
                  {"node", Tr("Node"), row.node},
                  {"kernel", Tr("Kernel"), row.kernel},
                  {"backends", TrialData(table, row)}};
    for (size_t backend = 0; const BackendTable::Cell& cell : row.cells) {
      fields.emplace_back(WithVersion(table, table.backends[backend++]),
                          cell.has_time() ? Value::Time(cell.ns) : Value::Figure(std::string("–")));
    }
    if (table.runtime_ns)
      fields.emplace_back(WithVersion(table, std::string(RuntimeTimes::kBackend)),
                          RuntimeCell(table, row));
    const Message remark = CallRemark(table.runtime, row.frame, row.caveat);
    const RuntimeComparison::Group* group = table.runtime.GroupOf(row.frame);
    const bool is_compared = row.winner || !remark.empty() || group != nullptr;
    const Message winner = row.winner ? table.backends[*row.winner] : "";
    times.Add(
        fields + Fields{{"winner", has_winners ? Tr("Winner") : Message(),
                         Value::TextOrNull(winner).ShownAs(row.is_close ? Tr("≈ %1").Arg(winner)
                                                                        : winner)},
                        {"within_noise", row.is_close},
                        {"error", has_winners ? Tr("Error") : Message(),
                         Value(row.error).ShownAs(
                             Value::Figure(row.winner ? Scientific(row.error) : "", row.error))},
                        {"ran_on", Tr("Ran on"), row.ran_on},
                        {"note", has_remarks ? Tr("Note") : Message(), Value::TextOrNull(remark)}},
        {{.frame = row.frame},
         0,
         is_complete || is_compared ? Audience::kAll : Audience::kPrograms});
  }
  return times;
}

Message BackendDetails(const BackendTable::Cell& cell) {
  if (cell.trial == nullptr)
    return Tr("It was not recognised as a product, convolution or pooling.");
  const TrialRecord& trial = *cell.trial;
  if (!cell.has_time()) return Tr("Not run, as %1.").Arg(FromEnglish(trial.refusal));
  const Spread<int64_t> spread = SpreadOf(trial.call_ns);
  Messages lines{Tr("%1 median (%2 to %3) over %n call(s)", trial.call_ns.size())
                     .Arg(TimeText(spread.median), TimeText(spread.min), TimeText(spread.max))};
  if (trial.layout_ns > 0)
    lines.push_back(Tr("and %1 for padding and layout changes").Arg(TimeText(trial.layout_ns)));
  if (trial.pack_ns > 0)
    lines.push_back(Tr("Packing the weights, once: %1").Arg(TimeText(trial.pack_ns)));
  if (!trial.implementation.empty())
    lines.push_back(Tr("Relative error: %1").Arg(Scientific(trial.error)));
  if (!trial.implementation.empty()) lines.push_back(Tr("Opaque: %1").Arg(trial.implementation));
  return Join(lines, "\n");
}

Message BackendTotals(const BackendTable& table) {
  Messages totals;
  for (size_t column = 0; column < table.backends.size(); ++column)
    totals.push_back(Tr("%1 %2").Arg(table.backends[column], TimeText(table.totals[column])));
  Message alone =
      Tr("Each kernel alone, with warm caches. In all: %1; the winners %2. Largest error %3.")
          .Arg(Join(totals), TimeText(table.best_total))
          .Arg(Scientific(table.error));
  if (!HasWinners(table))
    alone = Tr("Each kernel alone, with warm caches. In all: %1.").Arg(Join(totals));
  else if (table.is_disturbed)
    alone = Sentences({alone, Tr("The machine was busy, so no winner can be trusted.")});
  if (!table.runtime_ns) return alone;
  return Sentences({alone, Tr("ONNX Runtime's times are from a whole run, which takes %1.")
                               .Arg(TimeText(*table.runtime_ns))});
}

Table ProfiledNodes(const ProgramRecord& model, const NodeProfile& profile) {
  const Messages matches{Tr("by name"), Tr("by derived name"), Tr("guessed"), Tr("unmatched")};
  Table table{.key = "profile.nodes", .layout = Table::Layout::kWhole};
  const auto add = [&](const std::string& name, const std::string& op, const Value& time,
                       const Value& share, const Value& match, const Value& in_model,
                       const Fields& more, Row row) {
    table.Add(Fields{{"name", Tr("In the profile"), name},
                     {"op", Tr("Type"), op},
                     {"time_ns", Tr("Time"), time},
                     {Tr("Share"), share},
                     {"match", Tr("Match"), match},
                     {"node", Tr("In the model"), in_model}} +
                  more,
              std::move(row));
  };
  for (const NodeProfile::Node& node : profile.nodes) {
    const DataflowNode* anchor =
        node.match != NodeProfile::Match::kNone ? &model.dataflow[node.anchor] : nullptr;
    Table fused;
    Messages fused_types;
    for (const size_t other : node.fused) {
      fused.Add({{".", model.dataflow[other].name}});
      fused_types.emplace_back(model.dataflow[other].op);
    }
    Message where = anchor != nullptr ? anchor->name : "";
    if (!fused_types.empty()) where = Tr("%1, fused with %2").Arg(where, Join(fused_types));
    Value time = Value::Time(node.ns);
    if (node.time_of == NodeProfile::TimeOf::kLaunch)
      time = time.ShownAs(Value::Figure(Tr("%1 (launch)").Arg(time.text()), node.ns));
    add(node.name, node.op, time, Value::Share(node.ns, std::max(profile.run_ns, 1.0)),
        Value(ToString(node.match)).ShownAs(matches[static_cast<int>(node.match)]),
        (anchor != nullptr ? Value(anchor->name) : nullptr).ShownAs(where),
        {{"time_of", ToString(node.time_of)},
         {"frame", anchor != nullptr ? Value(anchor->frame) : nullptr},
         {"fused", std::move(fused)}},
        {{.slice = node.slices.empty() ? kNoSlice : node.slices.back(),
          .frame = anchor != nullptr ? anchor->frame : kNoFrame}});
  }
  for (const size_t absent : profile.absent) {
    const DataflowNode& node = model.dataflow[absent];
    add("", node.op, {}, {}, Tr("not in the profile"), node.name, {},
        {{.frame = node.frame}, 0, Audience::kPeople});
  }
  return table;
}

Message ProfileTotals(const NodeProfile& profile) {
  double matched = 0;
  size_t fused = 0;
  for (const NodeProfile::Node& node : profile.nodes) {
    if (node.match != NodeProfile::Match::kNone) matched += node.ns;
    fused += node.fused.size();
  }
  Message totals =
      (profile.is_of_layers
           ? Tr("TensorRT: %1, mean of %n run(s); %2 is on the model's nodes. Fused: %3. "
                "Unmatched: %4 of the profile, %5 of the model.",
                profile.runs)
           : Tr("ONNX Runtime: %1, mean of %n run(s); %2 is on the model's nodes. Fused: %3. "
                "Unmatched: %4 of the profile, %5 of the model.",
                profile.runs))
          .Arg(TimeText(profile.run_ns), ShareText(matched / std::max(profile.run_ns, 1.0)))
          .Arg(fused)
          .Arg(std::ranges::count(profile.nodes, NodeProfile::Match::kNone,
                                  &NodeProfile::Node::match))
          .Arg(profile.absent.size());
  const int64_t launches =
      std::ranges::count(profile.nodes, NodeProfile::TimeOf::kLaunch, &NodeProfile::Node::time_of);
  if (launches == 0) return totals;
  return Sentences(
      {totals,
       Tr("Nodes on a GPU without recorded kernels: %1. Their times are of launches, and not of "
          "the work on the GPU.")
           .Arg(launches)});
}

}  // namespace loopscope::report
