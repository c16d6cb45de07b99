#include "report/results/recording_changes.h"

#include "analysis/statistics.h"
#include "attribution/recording_matches.h"
#include "attribution/recording_times.h"
#include "report/results/loop_text.h"

namespace loopscope::report {
namespace {

// A count of samples varies by its square root, whatever else the recording has.
TreeNodeTime CountedTime(const Attribution& times, double ns, int64_t samples) {
  constexpr double kZ = 1.96;
  const double each = times.whole_ns() / std::max(1.0, static_cast<double>(times.samples()));
  const double margin = kZ * each * std::sqrt(static_cast<double>(samples + 1));
  return {.ns = ns,
          .low_ns = ns - margin,
          .high_ns = ns + margin,
          .noise = RecordingTimes::kAssumedDrift};
}

struct RecordedSide {
  const OpenedRecording& opened;
  const Attribution& times;

  TreeNodeTime SelfOf(size_t node) const {
    return node == kNoTreeNode ? CountedTime(times, 0, 0)
                               : CountedTime(times, times[node].self_ns, times[node].self_samples);
  }
  const FrameRecord& FrameAt(size_t node) const {
    return opened.program.frames[times.loop_tree()[node].frame];
  }
};

struct ChangedNode {
  size_t before = kNoTreeNode;
  size_t after = kNoTreeNode;
  Change change;
};

// The largest change first.
std::vector<ChangedNode> ChangedNodes(const RecordedSide& before, const RecordedSide& after) {
  const std::vector<size_t> matches = MatchRecordings(before.opened, after.opened);
  std::vector<bool> is_matched(before.times.loop_tree().size());
  std::vector<ChangedNode> nodes;
  for (size_t node = 0; node < matches.size(); ++node) {
    nodes.push_back({matches[node], node});
    if (matches[node] != kNoTreeNode) is_matched[matches[node]] = true;
  }
  for (size_t node = 0; node < is_matched.size(); ++node) {
    if (!is_matched[node]) nodes.push_back({node});
  }
  for (ChangedNode& node : nodes)
    node.change = ChangeBetween(before.SelfOf(node.before), after.SelfOf(node.after));
  std::erase_if(nodes,
                [](auto& node) { return node.change.before_ns + node.change.after_ns == 0; });
  std::ranges::stable_sort(nodes, std::greater(), [](const ChangedNode& node) {
    return std::abs(node.change.after_ns - node.change.before_ns);
  });
  return nodes;
}

Fields ChangedFields(const RecordedSide& before, const RecordedSide& after, const ChangedNode& node,
                     bool has_verdict) {
  const bool is_matched = node.before != kNoTreeNode && node.after != kNoTreeNode;
  const RecordedSide& side = node.after != kNoTreeNode ? after : before;
  const size_t own = node.after != kNoTreeNode ? node.after : node.before;
  const size_t function = side.times.loop_tree()[own].function;
  const FrameRecord& frame = side.FrameAt(own);
  const auto time = [](size_t tree_node, double ns) {
    return tree_node == kNoTreeNode ? Value(nullptr) : Value::Time(ns);
  };
  const auto vectors = [](const RecordedSide& of, size_t tree_node) {
    return tree_node == kNoTreeNode ? Message() : LoopText(of.times, tree_node).Vectors();
  };
  Message verdict = node.after != kNoTreeNode ? Tr("only after") : Tr("only before");
  if (is_matched) verdict = LoopText::Short(node.change);
  if (is_matched && !has_verdict) {
    verdict = Tr("%1 → %2").Arg(ShareText(before.times.Share(node.change.before_ns)),
                                ShareText(after.times.Share(node.change.after_ns)));
  }
  const bool is_clear = is_matched && has_verdict && node.change.ExceedsNoise();
  const bool is_worse = node.change.after_ns > node.change.before_ns;
  const Value::Tone tone = is_worse ? Value::Tone::kWorse : Value::Tone::kBetter;
  return {
      {"function", Tr("Function"), Value::Name(side.FrameAt(function).function)},
      {"label", Tr("Loop"),
       own == function ? Value(nullptr).ShownAs(Tr("outside its loops")) : Value(frame.label)},
      {"file", frame.file >= 0 ? Value(side.opened.recording.files[frame.file].path) : nullptr},
      {"line", frame.line > 0 ? Value(frame.line) : nullptr},
      {"before_ns", Tr("Before"), time(node.before, node.change.before_ns)},
      {"after_ns", Tr("After"), time(node.after, node.change.after_ns)},
      {"noise_ns", Value::Time(node.change.noise_ns)},
      {"exceeds_noise", is_matched && has_verdict ? Value(is_clear) : nullptr},
      {has_verdict ? Tr("Change") : Tr("Share"),
       Value::Figure(verdict, node.change.after_ns - node.change.before_ns)
           .WithTone(is_clear ? tone : Value::Tone::kPlain)},
      {Tr("Vectors"),
       Join(WithoutRepeats({vectors(before, node.before), vectors(after, node.after)}), " → ")}};
}

}  // namespace

Change RecordingChange(const Attribution& before, const Attribution& after) {
  return ChangeBetween(CountedTime(before, before.whole_ns(), before.samples()),
                       CountedTime(after, after.whole_ns(), after.samples()));
}

void AddRecordingChanges(const OpenedRecording& before, const Attribution& times_before,
                         const OpenedRecording& after, const Attribution& times_after,
                         RowLimit limit, Report& report) {
  const bool has_verdict = MayHaveSameWork(before, after);
  const Change whole = RecordingChange(times_before, times_after);
  report.Set(
      Under("sampled", {{"before_ns", Value::Time(whole.before_ns)},
                        {"after_ns", Value::Time(whole.after_ns)},
                        {"noise_ns", Value::Time(whole.noise_ns)},
                        {"exceeds_noise", has_verdict ? Value(whole.ExceedsNoise()) : nullptr}}));
  if (has_verdict) {
    report.Say(Tr("Processor time: %1.").Arg(LoopText::Long(whole)));
    report.AddLine(
        Tr("These are totals of one run each, so both must have done the same work. Drift of 10% "
           "between runs is assumed."));
  } else {
    report.Say(
        Tr("Only the shares of loops are compared, since the two may have done different amounts "
           "of work. One "
           "was stopped or attached to, or they differ in how they ended or in their number of "
           "steps."));
  }
  const Recording& was = before.recording;
  const Recording& is = after.recording;
  if (was.method != is.method)
    report.AddLine(Tr("The samplers differ, and may not count the kernel's time alike."));
  if (was.processor != is.processor && was.method == is.method)
    report.AddLine(Tr("The processors differ."));
  const RecordedSide old_side{before, times_before};
  const RecordedSide new_side{after, times_after};
  Table table{.key = "loops", .title = Tr("Self time of loops")};
  for (const ChangedNode& node : ChangedNodes(old_side, new_side)) {
    if (table.rows.size() == limit.for_programs) break;
    table.Add(
        ChangedFields(old_side, new_side, node, has_verdict),
        {{.frame = node.after != kNoTreeNode ? times_after.loop_tree()[node.after].id : kNoFrame},
         0,
         limit.AudienceOf(table.rows.size())});
  }
  report.Add(std::move(table));
}

}  // namespace loopscope::report
