#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/analysis.h"

namespace loopscope::inline analysis {

/// The calls of one name, in an average step and on a mean device.
struct NameCost {
  std::string name;
  double calls = 0;
  /// The time in which at least one call runs, outside the slices nested in it. Calls that run side
  /// by side count once, so that this never exceeds the step.
  double self_ns = 0;
  double gpu_ns = 0;  ///< Of the work that it launched itself.
  SliceId longest = kNoSlice;
};

/// Adds up the slices of an analysis's steps by name.
class NameTotals {
 public:
  explicit NameTotals(const Analysis& analysis);

  /// The costliest names of some kinds: by the device time that they launched, then by their own.
  std::vector<NameCost> OnHost(size_t count, const std::function<bool(SliceId)>& is_wanted) const;
  std::vector<NameCost> OnDevice(size_t count, const std::function<bool(SliceId)>& is_wanted) const;

  /// In an average step: the summed time of device work, and the part that has an operator.
  double work_ns() const { return work_ns_ / steps_; }
  double attributed_ns() const { return attributed_ns_ / steps_; }

 private:
  struct Total {
    double calls = 0;
    double self_ns = 0;
    double gpu_ns = 0;
    SliceId longest = kNoSlice;
    bool is_on_several_tracks = false;
    bool is_counted_on_device = false;
    int64_t covered_until = kAllTime.begin;
  };

  void AddHostSlices();
  void AddDevice(const GpuDevice& device);
  double WallTimeOf(StringId name) const;
  std::vector<StringId> Ranked(const std::vector<Total>& totals, size_t count,
                               const std::function<bool(SliceId)>& is_wanted) const;
  NameCost RowOf(StringId name, const Total& total) const;

  const Analysis& analysis_;
  const Trace& trace_;
  double steps_;
  std::vector<Total> host_;  // By name.
  std::vector<Total> device_;
  double work_ns_ = 0;
  double attributed_ns_ = 0;
};

/// The slices of a row: the calls of that name in the steps, or the work of that operator.
std::vector<SliceId> SlicesInSteps(const Analysis& analysis, std::string_view name);

}  // namespace loopscope::inline analysis
