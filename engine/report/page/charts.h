#pragma once

#include "analysis/flame_tree.h"
#include "report/render.h"

namespace loopscope::report {

/// A flame graph or a timeline, as the data that resources/report/chart.js draws. Both are tracks
/// of nested boxes along one axis.
class Chart {
 public:
  explicit Chart(TextFilter filter) : filter_(std::move(filter)) {}

  void AddFlameGraph(const FlameTree& tree);
  /// The median step of a trace, from its start until its work ends. `side` comes before the title
  /// of each track, unless it is empty.
  void AddMedianStep(const Analysis& analysis, const Message& side);

  /// How many of the shortest slices were left out to keep the page small.
  int64_t left_out() const { return left_out_; }
  /// It is safe inside a `script` element.
  std::string Text() const;

 private:
  StringId NameId(const std::string& name);
  bool is_full() const;

  TextFilter filter_;
  Json tracks_ = Json::array();
  StringTable names_;
  std::vector<std::string> shown_names_;
  size_t name_bytes_ = 0;
  std::string unit_ = "ns";
  double length_ = 0;
  int64_t left_out_ = 0;
};

}  // namespace loopscope::report
