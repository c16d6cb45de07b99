#include "analysis/ownership/ownership.h"

#include <map>
#include <set>
#include <unordered_map>

#include "analysis/names.h"
#include "support/parallel.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

struct NumberedOperator {
  SliceId slice = kNoSlice;
  AutogradNumber number;
};

// In order of their slices.
std::vector<NumberedOperator> ReadAutogradNumbers(const Trace& trace) {
  if (trace.meaning.facts == nullptr) return {};
  std::vector<std::vector<NumberedOperator>> parts(WorkerCount());
  const auto first_of = [&](size_t part) {
    return static_cast<SliceId>(trace.size() * part / parts.size());
  };
  InParallel(parts.size(), [&](size_t part) {
    SliceArgs args(trace);
    for (SliceId slice = first_of(part), end = first_of(part + 1); slice < end; ++slice) {
      if (trace.Kind(slice) != SliceKind::kOperator) continue;
      if (const auto number = trace.meaning.facts->autograd_number(args.Text(slice)))
        parts[part].push_back({slice, *number});
    }
  });
  StopIfCancelled();
  for (size_t part = 1; part < parts.size(); ++part)
    parts[0].insert(parts[0].end(), parts[part].begin(), parts[part].end());
  return std::move(parts[0]);
}

// Every operator records the number that its thread's next node will get, so the last one with a
// number is the one that created the node. A backward node gives autograd's id of that thread, and
// nothing says which track that is. It is taken to be the one that has most of the numbers, and of
// two that have as many, the one that had them last.
Links LinkBackwardNodes(const Trace& trace, std::span<const NumberedOperator> operators) {
  struct Candidates {
    std::vector<Link> links;
    double distance = 0;
  };
  // By a process and a number, the last operator of each track.
  std::unordered_map<uint64_t, std::vector<SliceId>> creators;
  std::map<std::pair<uint32_t, int64_t>, std::map<TrackId, Candidates>> by_thread_id;
  for (const auto& [slice, number] : operators) {
    const uint32_t process = trace.ProcessOf(slice);
    std::vector<SliceId>& known =
        creators[PairKey(process, static_cast<uint32_t>(number.sequence))];
    if (number.forward_thread == 0) {
      std::erase_if(known, [&, track = trace.slices.track[slice]](SliceId other) {
        return trace.slices.track[other] == track;
      });
      known.push_back(slice);
      continue;
    }
    for (const SliceId creator : known) {
      Candidates& of_track =
          by_thread_id[{process, number.forward_thread}][trace.slices.track[creator]];
      of_track.links.push_back({creator, slice});
      of_track.distance += slice - creator;
    }
  }
  std::vector<Link> links;
  for (const auto& [thread_id, by_track] : by_thread_id) {
    const auto best = std::ranges::max_element(by_track, {}, [](const auto& track) {
      return std::pair(track.second.links.size(), -track.second.distance);
    });
    links.insert(links.end(), best->second.links.begin(), best->second.links.end());
  }
  return Links(std::move(links));
}

// The numbers of forward operators advance only while they create nodes. Inside a backward node
// that means recomputation, unless it is for a gradient of a gradient. Then the new nodes run
// later, or most nodes make some. Returns the recomputed operators.
std::set<SliceId> FindRecomputedOperators(const Trace& trace,
                                          std::span<const NumberedOperator> operators,
                                          const Links& backward) {
  std::map<SliceId, std::vector<NumberedOperator>> inside;  // By the innermost backward node.
  std::vector<std::vector<SliceId>> running(trace.tracks.size());
  size_t nodes = 0;
  for (const NumberedOperator& one : operators) {
    std::vector<SliceId>& stack = running[trace.slices.track[one.slice]];
    while (!stack.empty() && trace.End(stack.back()) <= trace.slices.start[one.slice])
      stack.pop_back();
    if (one.number.forward_thread != 0) {
      nodes += stack.empty() || stack.back() != trace.slices.parent[one.slice] ? 1 : 0;
      stack.push_back(one.slice);
    } else if (!stack.empty()) {
      inside[stack.back()].push_back(one);
    }
  }
  std::erase_if(inside, [&](const auto& node) {
    const auto runs_later = [&](const NumberedOperator& one) {
      const std::span<const Link> links = backward.From(one.slice);
      return !links.empty() && trace.slices.start[links[0].to] >= trace.End(node.first);
    };
    return node.second.front().number.sequence == node.second.back().number.sequence ||
           std::ranges::any_of(node.second, runs_later);
  });
  std::set<SliceId> recomputed;
  if (3 * inside.size() > nodes) return recomputed;
  for (const auto& [node, own] : inside) {
    for (const NumberedOperator& one : own) recomputed.insert(one.slice);
  }
  return recomputed;
}

class ModuleIndex {
 public:
  ModuleIndex(const Trace& trace, std::vector<ModelModule>& modules)
      : trace_(trace), modules_(modules) {}

  int32_t Called(SliceId call, int32_t parent) {
    const StringId name = trace_.slices.name[call];
    const auto [known, is_new] =
        children_.try_emplace(PairKey(parent, name), static_cast<int32_t>(modules_.size()));
    if (is_new) {
      const auto [instance, class_name] = trace_.meaning.facts->module_names(trace_.Name(call));
      modules_.push_back({std::string(instance), std::string(class_name), parent});
    }
    return latest_[PairKey(trace_.ProcessOf(call), name)] = known->second;
  }

  int32_t CalledAgain(SliceId call) {
    const auto known = latest_.find(PairKey(trace_.ProcessOf(call), trace_.slices.name[call]));
    return known != latest_.end() ? known->second : Called(call, -1);
  }

 private:
  const Trace& trace_;
  std::vector<ModelModule>& modules_;
  std::unordered_map<uint64_t, int32_t> children_;  // By a parent and a name.
  std::unordered_map<uint64_t, int32_t> latest_;    // By a process and a name.
};

}  // namespace

Ownership::Ownership(const Trace& trace)
    : trace_(trace), module_of_(trace.size(), -1), pass_of_(trace.size()) {
  using enum AutogradPass;
  const std::vector<NumberedOperator> numbered = ReadAutogradNumbers(trace);
  backward_ = LinkBackwardNodes(trace, numbered);
  const std::set<SliceId> recomputed = FindRecomputedOperators(trace, numbered, backward_);
  ModuleIndex index(trace, modules_);
  std::vector<bool> is_in_module_call(trace.size());  // Within the same pass.
  auto next = numbered.begin();
  for (const SliceId slice : trace.ids()) {
    if (!IsHostWork(trace.Kind(slice))) continue;
    int32_t& module = module_of_[slice];
    AutogradPass& pass = pass_of_[slice];
    if (const SliceId parent = trace.slices.parent[slice]; parent != kNoSlice) {
      module = module_of_[parent];
      pass = pass_of_[parent];
      is_in_module_call[slice] = is_in_module_call[parent];
    }
    const bool is_numbered = next != numbered.end() && next->slice == slice;
    const bool is_node = is_numbered && next->number.forward_thread != 0;
    if (is_numbered) ++next;
    const Purpose purpose = trace.PurposeOf(slice);
    if (is_node || (purpose == Purpose::kBackward && trace.Kind(slice) == SliceKind::kOperator)) {
      const std::span<const Link> forward = backward_.To(slice);
      module = forward.empty() ? -1 : module_of_[forward[0].from];
      pass = is_node || numbered.empty() ? kBackward : kAccumulation;
      is_in_module_call[slice] = false;
    } else if (purpose == Purpose::kModule && trace.meaning.facts != nullptr) {
      const bool lacks_parents = pass != kForward && !is_in_module_call[slice];
      module = lacks_parents ? index.CalledAgain(slice) : index.Called(slice, module);
      if (pass != kForward) pass = kRecomputation;
      is_in_module_call[slice] = true;
    } else if (is_numbered && recomputed.contains(slice)) {
      pass = kRecomputation;
    }
  }
  for (const Link& early : trace.early_calls.all()) {
    module_of_[early.from] = module_of_[early.to];
    pass_of_[early.from] = pass_of_[early.to];
  }
}

std::string Ownership::PathOf(int32_t module) const {
  std::string path = modules_[module].name;
  while ((module = modules_[module].parent) >= 0) path.insert(0, modules_[module].name + '/');
  return path;
}

std::vector<bool> Ownership::WithDescendants(const std::function<bool(int32_t)>& is_chosen) const {
  std::vector<bool> chosen(modules_.size());
  for (int32_t index = 0; index < std::ssize(modules_); ++index) {
    const int32_t parent = modules_[index].parent;
    chosen[index] = (parent >= 0 && chosen[parent]) || is_chosen(index);
  }
  return chosen;
}

SliceId Ownership::ForwardOf(SliceId slice) const {
  for (; PassOf(slice) == AutogradPass::kBackward; slice = trace_.CallerOf(slice)) {
    if (const std::span<const Link> links = backward_.To(slice); !links.empty())
      return links[0].from;
  }
  return kNoSlice;
}

CallingFrames::CallingFrames(const Trace& trace, SliceId slice) {
  for (; slice != kNoSlice && users == kNoSlice; slice = trace.CallerOf(slice)) {
    if (trace.Kind(slice) != SliceKind::kPython || trace.PurposeOf(slice) != Purpose::kNone)
      continue;
    if (trace.meaning.facts == nullptr ||
        !trace.meaning.facts->is_package_frame(trace.Name(slice))) {
      users = slice;
    } else if (library == kNoSlice) {
      library = slice;
    }
  }
}

}  // namespace loopscope::inline analysis
