#include "nodes/profile_view.h"

#include "document/node_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

ProfileView::ProfileView(Document& document)
    : NodeTable(document, "profile", tr("Profile"),
                tr("With a model open, File > Lay a Profile over the Model shows ONNX Runtime's "
                   "times on its nodes.")) {}

void ProfileView::Fill() {
  enum Column : uint8_t { kTime = 2, kShare, kMatch };
  const ProgramRecord& model = document().record().program;
  const NodeProfile& profile = document().times().profile();
  Start(NodeText::ProfileHeader(), NodeText::Totals(profile));
  std::vector<NodeProfile::Node> nodes = profile.nodes;
  std::ranges::stable_sort(nodes, std::greater(), &NodeProfile::Node::ns);
  for (const NodeProfile::Node& node : nodes) {
    std::vector<FrameId> frames;
    if (node.match != NodeProfile::Match::kNone)
      frames.push_back(model.dataflow[node.anchor].frame);
    for (const size_t other : node.fused) frames.push_back(model.dataflow[other].frame);
    QTreeWidgetItem* row = Add(NodeText::Cells(model, profile, node), frames, node.slices.back());
    SetNumber(row, kTime, node.ns);
    SetNumber(row, kShare, node.ns);
    row->setData(kShare, theme::kHeatRole, document().times().Share(node.ns));
    if (frames.empty()) row->setForeground(kMatch, theme::ErrorText());
  }
  for (const size_t absent : profile.absent)
    Add(NodeText::AbsentCells(model.dataflow[absent]), {model.dataflow[absent].frame})
        ->setForeground(kMatch, theme::MutedText());
}

}  // namespace loopscope::gui

#include "moc_profile_view.cpp"
