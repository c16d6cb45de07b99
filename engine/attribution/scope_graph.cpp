#include "attribution/scope_graph.h"

#include <cmath>
#include <map>

namespace loopscope::inline attribution {

namespace {

// "uint8[1, 128]" becomes "uint8 1×128". Most tensors are float32, so that is left out.
std::string ShapeLabel(const std::string& type) {
  const size_t open = type.find('[');
  if (open == std::string::npos) return "";
  std::string element = type.substr(0, open);
  std::string shape;
  for (const char c : type.substr(open + 1)) {
    if (c == ',') shape += "×";
    if (c >= '0' && c <= '9') shape += c;
  }
  if (shape.empty()) return element;
  return element == "float32" ? shape : element + " " + shape;
}

}  // namespace

size_t ScopeGraph::Add(size_t parent, std::string label, FrameId frame) {
  boxes_.push_back({std::move(label), frame, parent});
  return boxes_[parent].children.emplace_back(boxes_.size() - 1);
}

ScopeGraph::ScopeGraph(const ProgramRecord& program, const Attribution& times) {
  std::map<std::pair<size_t, std::string>, size_t> scopes;
  const auto scope_of = [&](const auto& self, const FrameRecord* frame) -> size_t {
    if (frame == nullptr) return kRoot;
    if (const auto known = by_frame_.find(frame->id); known != by_frame_.end())
      return known->second;
    const size_t outer = self(self, program.Find(frame->parent));
    if (frame->function.empty() && frame->kind() != FrameKind::kNameScope) return outer;
    const std::string& label = frame->function.empty() ? frame->label : frame->function;
    size_t& box = scopes[{outer, label}];
    if (box == kRoot || !frame->function.empty()) box = Add(outer, label, frame->id);
    return by_frame_[frame->id] = box;
  };
  for (const DataflowNode& node : program.dataflow) {
    const std::optional<size_t> index = program.IndexOf(node.frame);
    if (!index || node.is_constant) continue;
    const FrameRecord& frame = program.frames[*index];
    const size_t scope = scope_of(scope_of, program.Find(frame.parent));
    const std::string name = node.name.substr(node.name.rfind('/') + 1);
    const size_t box = Add(
        scope, name.find(node.op) != std::string::npos ? name : node.op + " " + name, node.frame);
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      if (by_frame_.contains(node.inputs[i]))
        edges_.emplace_back(Edge(by_frame_[node.inputs[i]], box),
                            i < node.input_types.size() ? ShapeLabel(node.input_types[i]) : "");
    }
    by_frame_[node.frame] = box;
    for (size_t around = box;; around = boxes_[around].parent) {
      ++boxes_[around].nodes;
      boxes_[around].ns += times.OfFrame(*index).ns;
      if (around == kRoot) break;
    }
  }
  Tidy(kRoot);
}

void ScopeGraph::Tidy(size_t box) {
  constexpr size_t kMaxMembers = 48;
  for (const size_t child : std::vector(boxes_[box].children)) {
    Tidy(child);
    if (boxes_[child].nodes != 1 || boxes_[child].children.empty()) continue;
    // A scope of one node is shown as that node.
    const size_t only = boxes_[child].children[0];
    boxes_[only].label = boxes_[child].label + "/" + boxes_[only].label;
    boxes_[only].parent = box;
    boxes_[child] = {.parent = only};
    std::ranges::replace(boxes_[box].children, child, only);
  }
  while (boxes_[box].children.size() > kMaxMembers) {
    const std::vector<size_t> members = std::exchange(boxes_[box].children, {});
    const size_t length = std::min<size_t>(kMaxMembers, std::ceil(std::sqrt(members.size())));
    for (size_t first = 0; first < members.size(); first += length) {
      const std::span run =
          std::span(members).subspan(first, std::min(length, members.size() - first));
      const std::string from = boxes_[run.front()].label;
      const std::string to = boxes_[run.back()].label;
      constexpr std::string_view kDots = " … ";
      const size_t dots = to.rfind(kDots);
      const size_t group = Add(box,
                               from.substr(0, from.find(kDots))
                                   .append(kDots)
                                   .append(to.substr(dots == to.npos ? 0 : dots + kDots.size())),
                               boxes_[run.front()].frame);
      boxes_[group].children.assign(run.begin(), run.end());
      for (const size_t member : run) {
        boxes_[member].parent = group;
        boxes_[group].nodes += boxes_[member].nodes;
        boxes_[group].ns += boxes_[member].ns;
      }
    }
  }
}

std::set<size_t> ScopeGraph::OpenAtFirst() const {
  std::set<size_t> open{kRoot};
  for (size_t box = kRoot; boxes_[box].children.size() == 1;) {
    box = boxes_[box].children[0];
    if (!boxes_[box].children.empty()) open.insert(box);
  }
  return open;
}

size_t ScopeGraph::Shown(size_t box, const std::set<size_t>& open) const {
  size_t shown = box;
  for (; box != kRoot; box = boxes_[box].parent) {
    if (!open.contains(box)) shown = box;
  }
  return shown;
}

std::map<ScopeGraph::Edge, std::string> ScopeGraph::Edges(const std::set<size_t>& open) const {
  constexpr std::string_view kMore = ", …";
  std::map<Edge, std::string> shown;
  for (const auto& [ends, shape] : edges_) {
    const Edge edge(Shown(ends.first, open), Shown(ends.second, open));
    if (edge.first == edge.second) continue;
    std::string& label = shown.try_emplace(edge, shape).first->second;
    if (label != shape && !label.ends_with(kMore)) label += label.empty() ? shape : kMore;
  }
  return shown;
}

std::set<size_t> ScopeGraph::Around(size_t box) const {
  std::set<size_t> around;
  while (box != kRoot) around.insert(box = boxes_[box].parent);
  return around;
}

size_t ScopeGraph::BoxOf(const ProgramRecord& program, FrameId frame) const {
  const FrameRecord* start = program.Find(frame);
  for (const FrameRecord* at = start; at != nullptr; at = program.Find(at->parent)) {
    if (at->kind() != FrameKind::kKernel) continue;
    const auto call = std::ranges::find(program.frames, at->id, &FrameRecord::callee);
    if (call != program.frames.end()) start = &*call;
  }
  for (const FrameRecord* at = start; at != nullptr; at = program.Find(at->parent)) {
    if (const auto found = by_frame_.find(at->id); found != by_frame_.end()) return found->second;
  }
  return kRoot;
}

}  // namespace loopscope::inline attribution
