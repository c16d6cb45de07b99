#include "cli/node_report.h"

#include "analysis/statistics.h"
#include "cli/table.h"
#include "document/node_text.h"

namespace loopscope::gui {

Json BackendsJson(const BackendTable& table) {
  Json rows = Json::array();
  for (const BackendTable::Row& row : table.rows) {
    Json backends = Json::object();
    for (const BackendTable::Cell& cell : row.cells) {
      if (cell.trial == nullptr) continue;
      const TrialRecord& trial = *cell.trial;
      backends[trial.backend] = !cell.has_time() ? Json{{"refusal", trial.refusal}}
                                                 : Json{{"call_ns", SpreadOf(trial.call_ns).median},
                                                        {"calls", trial.call_ns.size()},
                                                        {"layout_ns", trial.layout_ns},
                                                        {"pack_ns", trial.pack_ns},
                                                        {"error", trial.error},
                                                        {"implementation", trial.implementation}};
    }
    rows.push_back({{"frame", row.frame},
                    {"node", row.node},
                    {"kernel", row.kernel},
                    {"backends", std::move(backends)},
                    {"winner", row.winner ? Json(table.backends[*row.winner]) : Json()},
                    {"within_noise", row.is_close},
                    {"error", row.error},
                    {"ran_on", row.ran_on}});
  }
  return rows;
}

void PrintBackends(const BackendTable& table) {
  if (table.rows.empty()) return;
  QList<QStringList> rows{NodeText::Header(table)};
  for (const BackendTable::Row& row : table.rows) {
    if (row.winner) rows << NodeText::Cells(table, row);
  }
  if (rows.size() == 1) return;
  Print({});
  PrintTable("ll" + std::string(table.backends.size(), 'r') + "lrl", rows);
  Print(NodeText::Totals(table));
}

Json ProfileJson(const ProgramRecord& model, const NodeProfile& profile) {
  const auto names = [&](const std::vector<size_t>& nodes) {
    Json list = Json::array();
    for (const size_t node : nodes) list.push_back(model.dataflow[node].name);
    return list;
  };
  Json nodes = Json::array();
  for (const NodeProfile::Node& node : profile.nodes) {
    const bool is_matched = node.match != NodeProfile::Match::kNone;
    nodes.push_back({{"name", node.name},
                     {"op", node.op},
                     {"time_ns", std::llround(node.ns)},
                     {"time_of", ToString(node.time_of)},
                     {"match", ToString(node.match)},
                     {"node", is_matched ? Json(model.dataflow[node.anchor].name) : Json()},
                     {"frame", is_matched ? Json(model.dataflow[node.anchor].frame) : Json()},
                     {"fused", names(node.fused)}});
  }
  return {{"runs", profile.runs},
          {"run_ns", std::llround(profile.run_ns)},
          {"nodes", std::move(nodes)},
          {"absent", names(profile.absent)}};
}

void PrintProfile(const ProgramRecord& model, const NodeProfile& profile) {
  QList<QStringList> rows{NodeText::ProfileHeader()};
  for (const NodeProfile::Node& node : profile.nodes) rows << NodeText::Cells(model, profile, node);
  for (const size_t absent : profile.absent) rows << NodeText::AbsentCells(model.dataflow[absent]);
  Print({});
  PrintTable("llrrll", rows);
  Print(NodeText::Totals(profile));
}

}  // namespace loopscope::gui
