#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/analysis.h"
#include "trace/region.h"
#include "trace/stack_profile.h"

namespace loopscope::inline analysis {

struct FlameOptions {
  bool of_gpu = false;  ///< Whether it divides the time of GPUs, or of the host's threads.
  bool is_bottom_up = false;
  std::optional<Region> region;  ///< Without one, it is of an average step.
  bool is_by_module = false;     ///< Whether backward work lies under the module that caused it.
};

/// Calls, merged by the names of those around them. Work on a GPU is inside its launch.
class FlameTree {
 public:
  /// Its figures are in the tree's `quantity()`, which is nanoseconds unless it is of a profile.
  struct Node {
    StringId name = 0;
    int32_t parent = -1;
    double total_ns = 0;
    double self_ns = 0;
    double before_ns = 0;           ///< The total of the same path in a baseline.
    std::vector<int32_t> children;  ///< Largest first. None is without time.
    FrameId frame = kNoFrame;       ///< If it is a sampled function or loop.
  };
  /// A tree that does not come from slices. Its nodes have only their own times and no children.
  struct Paths {
    StringTable names;
    std::vector<Node> nodes{1};
  };

  /// With a `baseline`, names are made alike across versions.
  FlameTree(const Analysis& analysis, const FlameOptions& options,
            const Analysis* baseline = nullptr);
  FlameTree(Paths paths, bool is_bottom_up);
  /// With a `baseline`, both should have names that are alike across versions.
  FlameTree(const StackProfile& profile, bool is_bottom_up, const StackProfile* baseline = nullptr);

  /// The root is the first, and has no name. A parent comes before its children.
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::string& NameOf(int32_t node) const { return Text(nodes_[node].name); }
  /// If so, its nodes have frames and no slices.
  bool is_of_paths() const { return analysis_ == nullptr; }
  Quantity quantity() const { return quantity_; }
  bool has_baseline() const { return has_baseline_; }

  /// For each node, whether its name contains `text`, in any case.
  std::vector<bool> Matching(std::string_view text) const;
  /// The time in which any of those is on the stack.
  double TimeUnder(const std::vector<bool>& matches) const;
  /// The calls that a node stands for, in order of time.
  std::vector<SliceId> SlicesOf(int32_t node) const;

 private:
  FlameTree(const Analysis& analysis, FlameOptions options, bool is_compared);
  const std::string& Text(StringId name) const {
    return names_ ? (*names_)[name] : path_names_[name];
  }
  void Arrange();
  void MatchWith(const FlameTree& before);
  bool Holds(SliceId slice) const;
  void Merge();
  void AddUp();
  void Invert();

  const Analysis* analysis_ = nullptr;  // Null for paths, as is the table of names.
  FlameOptions options_;
  std::unique_ptr<const NameTable> names_;
  StringTable path_names_;
  std::vector<Node> nodes_{1};
  std::vector<Node> top_down_;    // If `nodes_` are bottom-up.
  std::vector<int32_t> node_of_;  // Of each slice, top-down.
  bool has_baseline_ = false;
  Quantity quantity_ = Quantity::kNanoseconds;
};

}  // namespace loopscope::inline analysis
