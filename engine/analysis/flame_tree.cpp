#include "analysis/flame_tree.h"

#include <unordered_map>

#include "support/text.h"
#include "trace/clipped_time.h"

namespace loopscope::inline analysis {
namespace {

// An outermost backward node goes under the module of its forward operator. Any other slice stays
// under its parent.
SliceId CallerByModule(const Trace& trace, const Ownership& ownership, SliceId slice) {
  const SliceId parent = trace.slices.parent[slice];
  if (ownership.PassOf(slice) != AutogradPass::kBackward) return parent;
  const std::span<const Link> forward = ownership.backward().To(slice);
  if (forward.empty() || (parent != kNoSlice && ownership.ForwardOf(parent) == forward[0].from))
    return parent;
  SliceId call = forward[0].from;
  while (call != kNoSlice && trace.PurposeOf(call) != Purpose::kModule)
    call = trace.slices.parent[call];
  return call != kNoSlice ? call : parent;
}

FlameTree::Paths PathsOf(const StackProfile& profile) {
  const CallTree& calls = *profile.calls;
  const std::vector<double> totals = profile.Totals();
  FlameTree::Paths paths;
  std::vector<int32_t> node_of(calls.size());
  for (CallId call = 1; call < calls.size(); ++call) {
    if (totals[call] <= 0) continue;
    node_of[call] = static_cast<int32_t>(paths.nodes.size());
    paths.nodes.push_back({.name = paths.names.Intern(calls.NameOf(call)),
                           .parent = node_of[calls.CallerOf(call)],
                           .self_ns = profile.weights[call]});
  }
  return paths;
}

}  // namespace

FlameTree::FlameTree(const Analysis& analysis, FlameOptions options, bool is_compared)
    : analysis_(&analysis),
      options_(std::move(options)),
      names_(std::make_unique<NameTable>(analysis.trace(),
                                         is_compared ? VersionIndependentName : PlainName)) {
  Merge();
  Arrange();
}

FlameTree::FlameTree(Paths paths, bool is_bottom_up)
    : options_{.is_bottom_up = is_bottom_up},
      path_names_(std::move(paths.names)),
      nodes_(std::move(paths.nodes)) {
  Arrange();
}

void FlameTree::Arrange() {
  AddUp();
  if (options_.is_bottom_up) Invert();
  for (int32_t node = 1; node < std::ssize(nodes_); ++node) {
    if (nodes_[node].total_ns > 0) nodes_[nodes_[node].parent].children.push_back(node);
  }
  for (Node& node : nodes_)
    std::ranges::stable_sort(node.children, std::greater(),
                             [this](int32_t child) { return nodes_[child].total_ns; });
}

FlameTree::FlameTree(const Analysis& analysis, const FlameOptions& options,
                     const Analysis* baseline)
    : FlameTree(analysis, options, baseline != nullptr) {
  if (baseline != nullptr)
    MatchWith({*baseline, {options.of_gpu, options.is_bottom_up, {}, options.is_by_module}, true});
}

FlameTree::FlameTree(const StackProfile& profile, bool is_bottom_up, const StackProfile* baseline)
    : FlameTree(PathsOf(profile), is_bottom_up) {
  quantity_ = profile.quantity;
  if (baseline != nullptr) MatchWith({*baseline, is_bottom_up});
}

void FlameTree::MatchWith(const FlameTree& before) {
  has_baseline_ = true;
  for (std::vector<std::pair<int32_t, int32_t>> pairs{{0, 0}}; !pairs.empty();) {
    const auto [was, is] = pairs.back();
    pairs.pop_back();
    nodes_[is].before_ns = before.nodes_[was].total_ns;
    std::unordered_map<std::string_view, int32_t> old;
    for (const int32_t child : before.nodes_[was].children) old[before.NameOf(child)] = child;
    for (const int32_t child : nodes_[is].children) {
      if (const auto same = old.find(NameOf(child)); same != old.end())
        pairs.emplace_back(same->second, child);
    }
  }
}

bool FlameTree::Holds(SliceId slice) const {
  return options_.region ? options_.region->Holds(analysis_->trace(), slice)
                         : analysis_->StepOf(slice) >= 0;
}

void FlameTree::Merge() {
  const Trace& trace = analysis_->trace();
  const double scale =
      options_.region ? 1 : 1 / std::max(1.0, static_cast<double>(analysis_->steps().size()));
  std::unordered_map<uint64_t, int32_t> known;
  node_of_.resize(trace.size());
  const auto child_of = [&](int32_t parent, StringId name) {
    const auto [node, is_new] =
        known.try_emplace(PairKey(parent, name), static_cast<int32_t>(nodes_.size()));
    if (is_new) nodes_.push_back({name, parent});
    return node->second;
  };
  const auto add = [&](SliceId slice, SliceId outer, bool has_time) {
    int32_t parent = outer != kNoSlice ? node_of_[outer] : 0;
    // An operator of XLA may have no slice, and be named only by its kernels.
    if (const NamedOperator* named = RowOf(trace.meaning.operators, slice)) {
      const StringId name = names_->IdOfString(named->name);
      if (name != names_->IdOf(slice) && (parent == 0 || name != nodes_[parent].name))
        parent = child_of(parent, name);
    }
    node_of_[slice] = child_of(parent, names_->IdOf(slice));
    if (!has_time || !Holds(slice)) return;
    nodes_[node_of_[slice]].self_ns +=
        scale * (options_.region ? 1 : analysis_->WeightOf(slice)) *
        static_cast<double>(options_.region ? SelfTimeInside(trace, slice, *options_.region)
                                            : trace.slices.self[slice]);
  };
  const Ownership* ownership = options_.is_by_module ? &analysis_->ownership() : nullptr;
  const bool has_captures = !analysis_->captures().origins.all().empty();
  for (const SliceId slice : trace.ids()) {
    const SliceId parent = trace.slices.parent[slice];
    if (IsHostWork(analysis_->Kind(slice))) {
      add(slice, ownership != nullptr ? CallerByModule(trace, *ownership, slice) : parent,
          !options_.of_gpu);
    } else if (has_captures && IsHostWork(trace.Kind(slice)) && trace.Counts(slice)) {
      add(slice, parent, false);
    } else if (analysis_->Kind(slice) == SliceKind::kNoWork && parent != kNoSlice) {
      node_of_[slice] = node_of_[parent];
    }
  }
  if (!options_.of_gpu) return;
  for (const GpuDevice& device : analysis_->devices()) {
    // The runtime's call adds nothing to a path, unless it replays a graph.
    for (const Link& link : device.work) {
      const SliceId launch = analysis_->OriginOf(link);
      const bool is_plain = launch != kNoSlice && trace.Kind(launch) == SliceKind::kRuntime &&
                            trace.PurposeOf(launch) != Purpose::kReplaying;
      add(link.to, is_plain ? trace.CallerOf(launch) : launch, true);
    }
  }
}

void FlameTree::AddUp() {
  for (size_t index = nodes_.size(); index-- > 0;) {
    Node& node = nodes_[index];
    node.total_ns += node.self_ns;
    if (index > 0) nodes_[node.parent].total_ns += node.total_ns;
  }
}

// Each level groups the stacks that have come so far by their next caller.
void FlameTree::Invert() {
  constexpr double kLeastShare = 1e-5;  // The callers of less could never be seen.
  // Each level visits every stack that reaches it, so a deep recursion would take quadratic time.
  constexpr int kMaxCallers = 500;
  struct Stack {
    int32_t next;
    double ns;
    int callers = 0;
  };
  top_down_ = std::exchange(nodes_, std::vector<Node>(1));
  nodes_[0].total_ns = top_down_[0].total_ns;
  std::vector<std::pair<int32_t, std::vector<Stack>>> pending(1);
  for (int32_t node = 1; node < std::ssize(top_down_); ++node) {
    if (top_down_[node].self_ns > 0) pending[0].second.push_back({node, top_down_[node].self_ns});
  }
  while (!pending.empty()) {
    StopIfCancelled();
    const auto [parent, stacks] = std::move(pending.back());
    pending.pop_back();
    std::map<StringId, std::vector<Stack>> by_name;
    std::map<StringId, FrameId> frames;
    for (const Stack& stack : stacks) {
      if (stack.next <= 0 || stack.callers > kMaxCallers) continue;
      const Node& caller = top_down_[stack.next];
      frames.emplace(caller.name, caller.frame);
      by_name[caller.name].push_back({caller.parent, stack.ns, stack.callers + 1});
    }
    for (auto& [name, group] : by_name) {
      Node& node = nodes_.emplace_back(Node{name, parent});
      node.frame = frames[name];
      for (const Stack& stack : group) node.total_ns += stack.ns;
      if (parent == 0) node.self_ns = node.total_ns;
      if (node.total_ns >= kLeastShare * nodes_[0].total_ns)
        pending.emplace_back(nodes_.size() - 1, std::move(group));
    }
  }
}

std::vector<bool> FlameTree::Matching(std::string_view text) const {
  const std::string wanted = Lowered(text);
  std::vector<bool> by_name(names_ ? names_->size() : path_names_.size());
  for (StringId id = 0; id < by_name.size() && !wanted.empty(); ++id)
    by_name[id] = Lowered(Text(id)).find(wanted) != std::string::npos;
  std::vector<bool> matches(nodes_.size());
  for (size_t node = 1; node < nodes_.size(); ++node) matches[node] = by_name[nodes_[node].name];
  return matches;
}

double FlameTree::TimeUnder(const std::vector<bool>& matches) const {
  std::vector<bool> is_counted(nodes_.size());
  double time = 0;
  for (size_t node = 1; node < nodes_.size(); ++node) {
    const bool is_inside = is_counted[nodes_[node].parent];
    is_counted[node] = is_inside || matches[node];
    if (matches[node] && !is_inside) time += nodes_[node].total_ns;
  }
  return time;
}

std::vector<SliceId> FlameTree::SlicesOf(int32_t node) const {
  if (analysis_ == nullptr) return {};
  std::vector<bool> is_wanted(std::max(nodes_.size(), top_down_.size()));
  is_wanted[node] = top_down_.empty();
  std::vector<StringId> path;  // From the caller to the callee.
  for (int32_t at = node; at > 0; at = nodes_[at].parent) path.push_back(nodes_[at].name);
  for (int32_t leaf = 1; leaf < std::ssize(top_down_); ++leaf) {
    auto name = path.rbegin();
    for (int32_t at = leaf; at > 0 && name != path.rend() && top_down_[at].name == *name;
         at = top_down_[at].parent)
      ++name;
    is_wanted[leaf] = name == path.rend();
  }
  std::vector<SliceId> slices;
  for (SliceId slice = 0; node > 0 && slice < std::ssize(node_of_); ++slice) {
    if (is_wanted[node_of_[slice]] && analysis_->Kind(slice) != SliceKind::kNoWork)
      slices.push_back(slice);
  }
  // An operator without slices stands for its kernels.
  if (slices.empty() && node > 0 && top_down_.empty()) {
    for (const NamedOperator& work : analysis_->trace().meaning.operators) {
      if (nodes_[node_of_[work.slice]].parent == node) slices.push_back(work.slice);
    }
  }
  // A frame that lies around the steps, or on a track outside the region, has no call inside.
  if (std::ranges::any_of(slices, [this](SliceId slice) { return Holds(slice); }))
    std::erase_if(slices, [this](SliceId slice) { return !Holds(slice); });
  return slices;
}

}  // namespace loopscope::inline analysis
