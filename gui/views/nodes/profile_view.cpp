#include "views/nodes/profile_view.h"

#include "charts/table_items.h"
#include "report/results/nodes.h"
#include "theme/theme.h"

namespace loopscope::gui {

ProfileView::ProfileView(Document& document)
    : NodeTable(document, "profile", tr("Profile"),
                tr("With a model open, File > Lay a Profile over the Model shows ONNX Runtime's "
                   "times on its nodes.")) {}

void ProfileView::Fill() {
  enum Column : uint8_t { kTime = 2, kShare, kMatch };
  const ProgramRecord& model = document().record().program;
  NodeProfile profile = document().times().profile();
  std::ranges::stable_sort(profile.nodes, std::greater(), &NodeProfile::Node::ns);
  const report::Table table = report::ProfiledNodes(model, profile);
  Start(table, report::ProfileTotals(profile));
  auto next = table.rows.begin();
  for (const NodeProfile::Node& node : profile.nodes) {
    std::vector<FrameId> frames;
    if (node.match != NodeProfile::Match::kNone)
      frames.push_back(model.dataflow[node.anchor].frame);
    for (const size_t other : node.fused) frames.push_back(model.dataflow[other].frame);
    QTreeWidgetItem* row =
        Add(TextsOf(table, *next++), frames, node.slices.empty() ? kNoSlice : node.slices.back());
    SetNumber(row, kTime, node.ns);
    SetNumber(row, kShare, node.ns);
    row->setData(kShare, theme::kHeatRole, document().times().Share(node.ns));
    if (frames.empty()) row->setForeground(kMatch, theme::ErrorText());
  }
  for (const size_t absent : profile.absent)
    Add(TextsOf(table, *next++), {model.dataflow[absent].frame})
        ->setForeground(kMatch, theme::MutedText());
}

}  // namespace loopscope::gui

#include "moc_profile_view.cpp"
