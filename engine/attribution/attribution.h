#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "attribution/node_profile.h"
#include "attribution/range_samples.h"
#include "record/loop_tree.h"
#include "record/record.h"

namespace loopscope::inline attribution {

/// The time of a frame or a loop in a median step, or in a range of the timeline.
///
/// Timers give that of each call and each parallel loop, and samples divide it among what is
/// inside. So `ns` is always wall time, and a tree node never has more than the one around it.
struct TreeNodeTime {
  enum class Source : uint8_t { kNone, kTimed, kSampled };
  Source source = Source::kNone;
  double ns = 0;
  double self_ns = 0;    ///< Outside the loops within it.
  double thread_ns = 0;  ///< Summed over the threads.
  double low_ns = 0;     ///< With `high_ns`, the 95% confidence interval of `ns`.
  double high_ns = 0;
  double noise = 0;  ///< Of its timers, from run to run, as a fraction.
  double ns_per_sample = 0;
  int64_t calls = 0;  ///< Of a call or a function, over all steps.
  int64_t samples = 0;
  int64_t self_samples = 0;
  int vector_bits = 0;  ///< The width at which most of its samples ran; 0 for scalar code.

  bool is_measured() const { return source != Source::kNone; }
};

/// A loop of a kernel that was sampled.
struct LoopTime {
  size_t tree_node = 0;
  LoopFacts facts;
  std::optional<ParallelTimes> parallel;
  ParallelStep parallel_step;  ///< Of `parallel`, in a median step.
  /// Its operations would have to run faster than the machine can, so the compiler must have
  /// removed some. `facts.flops` is then NaN.
  bool is_above_peak = false;

  /// Iterations each time that it starts.
  double Trips() const {
    return std::isnormal(facts.entries) ? facts.iterations / facts.entries : facts.trips;
  }
  /// How much longer the slowest worker took than an even share would have, as a fraction.
  double Imbalance() const;
};

struct RecordingTimes;
struct SampleChoice;

/// Where a run's time lands in its program. It refers to the record by index only.
class Attribution {
 public:
  Attribution() = default;
  /// Of the whole run, in a median step.
  explicit Attribution(const Record& record);
  /// Of a range of time, on every thread. Its times are totals, and its shares are of the time in
  /// the range during which the program was timed or sampled. The work that was done there is not
  /// known. `whole` is of the same record. Unless that passes `CanNarrow`, the range has no
  /// samples.
  Attribution(const Record& record, const Attribution& whole, const Region& range);
  /// Of some of a recording's samples. Its times, like those of the whole recording, are totals
  /// over all threads.
  Attribution(const OpenedRecording& opened, const Attribution& whole, const SampleChoice& choice);

  /// Null unless it is of a recording.
  const RecordingTimes* recording() const { return recording_.get(); }

  /// Whether its loops were found in machine code, as in a recording or a run on ONNX Runtime.
  bool is_of_foreign_code() const { return recording_ || is_on_runtime_; }

  /// Whether the record is a recording, or a run whose samples, if it has any, have times.
  static bool CanNarrow(const Record& record);
  bool is_of_range() const { return is_of_range_; }

  const LoopTree& loop_tree() const { return loop_tree_; }
  const TreeNodeTime& operator[](size_t tree_node) const { return times_[tree_node]; }
  const TreeNodeTime& OfFrame(size_t frame) const { return times_[loop_tree_.OfFrame(frame)]; }
  /// In the order of the text.
  const std::vector<LoopTime>& loops() const { return loops_; }
  const LoopTime* LoopAt(size_t tree_node) const;
  /// Whether it is one of those, or a `while` or a thread launch in a sampled kernel. In a
  /// recording it is any loop that has samples.
  bool HasRow(size_t tree_node) const {
    return loop_tree_[tree_node].repeats && times_[tree_node].is_measured() &&
           (!recording_ || times_[tree_node].samples > 0);
  }

  /// The samples of each row of a kernel's machine code.
  std::span<const int64_t> SamplesByRow(const KernelRecord& kernel) const;

  /// What shares are fractions of: the median step, or the measured part of the range.
  double whole_ns() const { return step_ns_; }
  /// A time as a fraction of that.
  double Share(double ns) const { return step_ns_ > 0 ? ns / step_ns_ : 0; }
  /// All that were taken in kernels. Of the whole run, also those in maths calls of no known loop.
  int64_t samples() const { return samples_; }
  double steps() const { return steps_; }
  /// The source of the times of a model that has not been run here, if it has any.
  const NodeProfile& profile() const { return profile_; }
  /// The loops, the most self time first; or where there are none, the calls.
  std::vector<size_t> Hottest() const;

 private:
  void AddRecording(const OpenedRecording& opened, const SampleChoice& choice,
                    const RecordingTimes* whole);
  void AddProfile(const ProgramRecord& model);
  /// Returns, for each kernel's tree node, the ratio of its median time to its mean.
  std::map<size_t, double> AddTimers(const Record& record);
  void CountSamples(const KernelRecord& kernel, size_t root);
  void DivideTime(size_t root);
  void DropImpossibleCounts(double peak_flops_per_thread);
  void AddTimersIn(const Record& record, const Region& range, bool has_untimed_runs);
  void DivideRange(const KernelRecord& kernel, const RangeSamples::Kernel& samples,
                   const Attribution& whole, double untimed_runs_ns);

  LoopTree loop_tree_;
  std::vector<TreeNodeTime> times_;
  std::vector<LoopTime> loops_;
  NodeProfile profile_;
  double steps_ = 1;
  double step_ns_ = 0;
  int64_t samples_ = 0;
  bool is_of_range_ = false;
  bool is_on_runtime_ = false;
  std::map<FrameId, std::vector<int64_t>> range_rows_;  // The samples of each kernel.
  std::shared_ptr<const RecordingTimes> recording_;
};

/// The kernel that a tree node is in, or that it calls; or null.
const KernelRecord* KernelAt(const Record& record, const LoopTree& loop_tree, size_t tree_node);

}  // namespace loopscope::inline attribution
