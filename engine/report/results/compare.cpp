#include "report/results/compare.h"

#include <fmt/format.h>
#include <map>
#include <ranges>

#include "analysis/phase_comparison.h"
#include "report/results/model_totals.h"
#include "report/results/problems.h"
#include "report/results/recording_advice.h"
#include "report/results/steps.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Value Percent(double before, double after) {
  if (before <= 0 || after <= 0) return {};
  const double percent = 100 * (after / before - 1);
  return Value::Figure(fmt::format("{}{}%", percent < 0 ? "−" : "+", Fixed(std::abs(percent), 1)),
                       percent);
}

const char* VerdictKey(ChangeVerdict verdict) {
  switch (verdict) {
    case ChangeVerdict::kUntested:
      break;
    case ChangeVerdict::kNoise:
      return "noise";
    case ChangeVerdict::kSmall:
      return "small";
    case ChangeVerdict::kDrift:
      return "drift";
    case ChangeVerdict::kSlowSteps:
      return "slow_steps";
    case ChangeVerdict::kShift:
      return "shift";
    case ChangeVerdict::kStall:
      return "stall";
  }
  return "untested";
}

Message KernelsText(const ComparedRow::Half& half) {
  if (half.kernels.empty()) return {};
  const Message first = Abbreviate(ShortName(half.kernels[0]), 26);
  return half.kernels.size() == 1 ? first : Tr("%1 +%2").Arg(first, half.kernels.size() - 1);
}

// Programs get the rows in the order of their change, and not by side or with subtotals.
Table ComparedRowData(std::span<const ComparedRow> rows) {
  Table table;
  for (const ComparedRow& row : rows) {
    const auto& [before, after] = row.sides;
    const bool has_kernels = !before.kernels.empty() || !after.kernels.empty();
    table.Add({{"name", row.name()},
               {"before_ns", Value::Time(before.ns)},
               {"after_ns", Value::Time(after.ns)},
               {"significant", row.is_significant()},
               {"verdict", VerdictKey(row.verdict)},
               {"status", before.calls == 0 ? "added" : (after.calls == 0 ? "removed" : "matched")},
               {"shape", row.shape},
               {"on_gpu", row.is_on_gpu},
               {"before_calls", before.calls},
               {"after_calls", after.calls},
               {"before_kernels", has_kernels ? Value::Data(before.kernels) : Value()},
               {"after_kernels", has_kernels ? Value::Data(after.kernels) : Value()},
               {"frame", after.frame != kNoFrame ? Value(after.frame) : Value()},
               {"loops", row.loops.empty() ? Value() : ComparedRowData(row.loops)}});
  }
  return table;
}

Fields StallFields(const std::optional<StallChange>& stalls) {
  if (!stalls) return {{"stalls", nullptr}};
  return Under("stalls", {{"side", stalls->is_after ? "after" : "before"},
                          {"count", stalls->count},
                          {"period", stalls->period > 0 ? Value(stalls->period) : nullptr},
                          {"each_ns", Value::Time(stalls->each_ns)}});
}

Fields StepChangeFields(const Comparison& steps, bool is_disturbed) {
  return Under("before", StatisticsFields(steps.steps[kBefore])) +
         Under("after", StatisticsFields(steps.steps[kAfter])) +
         Fields{{"change", is_disturbed ? nullptr : Value(steps.change())},
                {"mean_change", is_disturbed ? nullptr : Value(steps.mean_change())},
                {"comparable", steps.is_comparable() && !is_disturbed},
                {"significant", steps.is_significant()},
                {"verdict", VerdictKey(steps.verdict)}};
}

}  // namespace

CompareReport::CompareReport(const AnalysedRecord& before, const AnalysedRecord& after)
    : phases_(CompareEachPhase(before.analysis, after.analysis,
                               [&](const Analysis& earlier, const Analysis& later) {
                                 return CompareRecords({before.record, earlier},
                                                       {after.record, later});
                               })),
      phases_of_{before.analysis.phases(), after.analysis.phases()},
      is_disturbed_{before.record.is_disturbed(), after.record.is_disturbed()},
      has_unlike_profilers_(HaveUnlikeProfilers(before.record, after.record)),
      has_unprofiled_steps_(ComparesUnprofiledSteps(before, after)),
      why_no_change_(WhyNoChange(before.record, after.record)),
      differences_(DifferencesOf(before, after, phases_)) {
  constexpr double kLeastLayerShare = 0.02;
  // Layers have the times of a median step of the whole run.
  if (const StepChoice& choice = after.analysis.choice(); !choice.from && !choice.to)
    layers_ = LayerChanges(before.record, after.record, kLeastLayerShare);
  std::vector<Problem> problems = before.record.trace.problems;
  for (const Problem& problem : after.record.trace.problems) MergeProblem(problems, problem);
  doubt_ = Doubt(problems);
  const Analysis& without = has_steps() ? before.analysis : after.analysis;
  if (!without.has_steps() && without.trace().size() > 0) {
    advice_ = RecordingAdvice(without, MakeOverview(without, 0)).front();
  }
}

Message CompareReport::Verdict() const {
  if (is_disturbed()) return Tr("%1 Measure again when it is idle.").Arg(why_no_change_);
  Messages sentences{StepsVerdict(), ProfilersText(), LeftOut(), doubt_};
  if (!comparison().phase.empty())
    sentences.insert(sentences.begin(), Tr("These are the %1 steps.").Arg(comparison().phase));
  for (const Comparison& other : phases_ | std::views::drop(1)) {
    if (other.has_unlike_batches) {
      sentences.push_back(UnlikeBatchesText(other));
      continue;
    }
    const Message word = Word(other.verdict);
    sentences.push_back(Tr("The median %1 step changes by %2%3.")
                            .Arg(other.phase, Percent(1, 1 + other.change()).text(),
                                 word.empty() ? Message() : Tr(" (%1)").Arg(word)));
  }
  return Sentences(sentences);
}

Message CompareReport::StepsVerdict() const {
  const auto& [before, after] = comparison().steps;
  const auto change = [](double from, double to) {
    return Tr("%1 → %2 (%3)").Arg(TimeText(from), TimeText(to), Percent(from, to).text());
  };
  if (comparison().has_steps[kBefore] != comparison().has_steps[kAfter])
    return Tr("Only one has steps, so the two are not comparable: a step would be set against a "
              "whole recording. %1")
        .Arg(advice_);
  if (comparison().has_unlike_phases)
    return Tr("The two are not comparable: their steps are of different phases.");
  if (comparison().has_unlike_batches) return UnlikeBatchesText(comparison());
  if (const std::optional<UnequalWork>& work = comparison().unequal_work)
    return Sentences({UnequalWorkText(*work), advice_});
  const Message median =
      change(static_cast<double>(before.median_ns), static_cast<double>(after.median_ns));
  if (!has_steps())
    return Tr("The whole recording: %1. Totals compare only if both hold the same work. %2")
        .Arg(median, advice_);
  return Tr("The median step: %1. The mean: %2. Steps: %3 and %4; %5. %6")
      .Arg(median, change(comparison().mean_ns[kBefore], comparison().mean_ns[kAfter]),
           std::to_string(before.count), std::to_string(after.count), Sureness(), StallText());
}

Message CompareReport::ProfilersText() const {
  if (!has_unlike_profilers_) return {};
  return has_unprofiled_steps_
             ? Tr("These are the runs with profiling off. The tables give no changes, because "
                  "their times include the different overheads of two profilers.")
             : Tr("These times include the different overheads of two profilers, so no change is "
                  "confirmed. Compare the whole runs to get their times with profiling off.");
}

Message CompareReport::LeftOut() const {
  constexpr double kLeastShare = 0.02;
  const Comparison& steps = comparison();
  if (!steps.is_comparable() || !has_steps()) return {};
  Messages sentences;
  if (std::ranges::max(steps.between_ns) > kLeastShare * std::ranges::min(steps.mean_ns))
    sentences.push_back(
        Tr("Between steps, %1 → %2 pass, which these figures leave out. With that time, the "
           "mean changes by %3.")
            .Arg(TimeText(steps.between_ns[kBefore]), TimeText(steps.between_ns[kAfter]),
                 Percent(1, 1 + steps.loop_change()).text()));
  if (steps.warm_up[kBefore] != steps.warm_up[kAfter])
    sentences.push_back(Tr("Steps left out as warm-up: %1 and %2.")
                            .Arg(steps.warm_up[kBefore])
                            .Arg(steps.warm_up[kAfter]));
  return Sentences(sentences);
}

Message CompareReport::Sureness() const {
  if (comparison().verdict == ChangeVerdict::kStall) return Tr("the mean's change is significant");
  // Slow steps leave the mean in doubt, and have a sentence of their own.
  const Message subject = comparison().verdict == ChangeVerdict::kSlowSteps || comparison().stalls
                              ? Tr("the median's change")
                              : Tr("the change");
  switch (comparison().median_verdict) {
    case ChangeVerdict::kNoise:
      return Tr("%1 is within noise").Arg(subject);
    case ChangeVerdict::kSmall:
      return Tr("%1 is too small to matter").Arg(subject);
    case ChangeVerdict::kDrift:
      if (has_unprofiled_steps_)
        return Tr("%1 is not confirmed, because a machine can drift this far between two runs")
            .Arg(subject);
      return Tr("%1 is not confirmed, because a machine can drift this far between two runs and "
                "most of it is in rows that do not stand out. Record both again, in turns")
          .Arg(subject);
    case ChangeVerdict::kShift:
      return Tr("%1 is significant").Arg(subject);
    default:
      if (has_unlike_profilers_ && !has_unprofiled_steps_) return Tr("the change is not tested");
      return Tr("too few to tell a change from noise");
  }
}

Message CompareReport::StallText() const {
  const std::optional<StallChange>& stalls = comparison().stalls;
  if (!stalls) return {};
  const Message side = stalls->is_after ? Tr("The later recording") : Tr("The earlier recording");
  const Message each = TimeText(stalls->each_ns);
  if (stalls->period > 0) {
    const Message pattern =
        Tr("%1 stalls for about %2 once in every %3 steps.").Arg(side, each).Arg(stalls->period);
    if (stalls->is_confirmed) return Tr("%1 A stall that is so regular is not noise.").Arg(pattern);
    return Tr("%1 The other stalls nearly as much, or is too short to show whether it does, so a "
              "change is not confirmed.")
        .Arg(pattern);
  }
  if (stalls->steps >= 2 * stalls->count)
    return Tr("%1 has %2 slow steps, which come in runs and take about %3 longer each. They move "
              "the mean. The cause may be the program or a busy machine; record again to tell.")
        .Arg(side, std::to_string(stalls->steps), TimeText(stalls->step_ns));
  if (stalls->count == 1)
    return Tr("%1 stalls once, for %2, which moves the mean. One stall may be an accident or may "
              "recur; record more steps to tell.")
        .Arg(side, each);
  return Tr("%1 stalls %2 times, for about %3, which moves the mean. No regular interval shows, so "
            "the cause may be the program or a busy machine; record again to tell.")
      .Arg(side, std::to_string(stalls->count), each);
}

Message CompareReport::UnequalWorkText(const UnequalWork& work) const {
  const auto counts = [](const std::array<double, 2>& calls) {
    return Tr("%1 and %2").Arg(CountText(calls[kBefore]), CountText(calls[kAfter]));
  };
  const bool has_ranks =
      comparison().steps[kBefore].count > 1 || comparison().steps[kAfter].count > 1;
  return Tr("The two are not comparable: they have no steps, and hold different amounts of work. "
            "%1 %2 calls %3, and %4 of %5. To compare step by step, mark the steps with a kernel "
            "or range that comes once in each (--step, or Choose Steps in the window).")
      .Arg(has_ranks ? Tr("On an average rank, they have") : Tr("They have"),
           counts(work.all_calls), work.is_on_gpu ? Tr("on the GPU") : Tr("on the host"),
           counts(work.calls), Abbreviate(ShortName(work.name), 50));
}

Message CompareReport::UnlikeBatchesText(const Comparison& phase) {
  return Tr("The %1 steps are not comparable: the median one has %2 and %3 tokens, which may "
            "explain its change of %4. Record both under the same load.")
      .Arg(phase.phase, std::to_string(phase.tokens[kBefore].value_or(0)),
           std::to_string(phase.tokens[kAfter].value_or(0)), Percent(1, 1 + phase.change()).text());
}

const Comparison& CompareReport::GatedPhase(double percent) const {
  const auto failed = std::ranges::find_if(phases_, [percent](const Comparison& one) {
    return one.is_comparable() && one.Gate(percent) != GateResult::kPassed;
  });
  return failed != phases_.end() ? *failed : comparison();
}

Message CompareReport::GateMessage(double percent) const {
  if (is_disturbed())
    return Tr("a busy machine disturbed a run, so --fail-above has nothing to test; measure again");
  Messages parts{GateReason(percent)};
  for (const Comparison& phase : phases_) {
    if (comparison().is_comparable() && phase.has_unlike_batches)
      parts.push_back(
          Tr("the %1 steps were not tested, since their batches differ in size").Arg(phase.phase));
  }
  return Join(parts, "; ");
}

Message CompareReport::GateReason(double percent) const {
  const Comparison& gated = GatedPhase(percent);
  const auto grew = [percent](const Message& text, double change) {
    return text.Arg(Fixed(100 * change, 1)).Arg(percent);
  };
  Message message;
  switch (gated.Gate(percent)) {
    case GateResult::kPassed:
      if (100 * gated.mean_change() <= percent) return {};
      return grew(
          Tr("the mean step grew by %1%, which is over the limit of %2%, but the steps vary too "
             "much to tell; record more of them"),
          gated.mean_change());
    case GateResult::kNotComparable:
      if (gated.has_unlike_batches)
        return Tr("the batches differ in size, so --fail-above has nothing to test");
      if (gated.has_unlike_phases)
        return Tr("the two have no phase in common, so --fail-above has nothing to test");
      return gated.unequal_work
                 ? Tr("the two are not comparable, since they hold different amounts of work, so "
                      "--fail-above has nothing to test; name their steps with --step")
                 : Tr("only one of the two has steps, so --fail-above has nothing to test");
    case GateResult::kMedianGrew:
      message = grew(Tr("the median step grew by %1%, and the limit is %2%"), gated.change());
      break;
    case GateResult::kMeanGrew:
      message = grew(Tr("the mean step grew by %1%, and the limit is %2%"), gated.mean_change());
      break;
    case GateResult::kLoopGrew:
      return grew(
          Tr("with the time between steps, the mean step grew by %1%, and the limit is %2%"),
          gated.loop_change());
  }
  if (!gated.phase.empty()) message = Tr("%1: %2").Arg(gated.phase, message);
  return gated.is_significant().has_value() ? message
                                            : Tr("%1; the change is not confirmed").Arg(message);
}

Message CompareReport::Word(ChangeVerdict verdict) {
  switch (verdict) {
    case ChangeVerdict::kUntested:
      break;
    case ChangeVerdict::kNoise:
      return Tr("noise");
    case ChangeVerdict::kSmall:
      return Tr("small");
    case ChangeVerdict::kDrift:
      return Tr("may be drift");
    case ChangeVerdict::kSlowSteps:
      return Tr("slow steps");
    case ChangeVerdict::kShift:
      return Tr("significant");
    case ChangeVerdict::kStall:
      return Tr("periodic stall");
  }
  return {};
}

Fields CompareReport::ChangeFields(const Field& name, std::array<double, 2> ns) const {
  for (double& time : ns) time = std::round(time);  // Equal sums may differ in their last bits.
  // The totals of unlike work are facts, but their difference is not a change.
  const bool has_change = is_comparable() && !has_unlike_profilers_;
  return {name,
          {Tr("Before"), Value::Time(ns[kBefore])},
          {Tr("After"), Value::Time(ns[kAfter])},
          {Tr("Change"), has_change ? Value::TimeChange(ns[kAfter] - ns[kBefore]) : Value()},
          {Tr("%"), has_change ? Percent(ns[kBefore], ns[kAfter]) : Value()}};
}

Table CompareReport::Phases() const {
  Table table;
  std::map<std::string, std::array<StepStatistics, 2>> by_name;
  for (const Side side : kSides) {
    for (const PhaseStatistics& phase : phases_of_[side]) by_name[phase.name][side] = phase.steps;
  }
  if (by_name.size() < 2) return table;
  for (auto& [name, steps] : by_name) {
    Message verdict;
    if (const auto compared = std::ranges::find(phases_, name, &Comparison::phase);
        compared != phases_.end()) {
      steps = compared->steps;
      verdict = compared->has_unlike_batches ? Tr("other batches") : Word(compared->verdict);
    }
    const auto& [before, after] = steps;
    table.Add({{Tr("The median step"), name},
               {Tr("Before"), before.count > 0 ? Value::Time(before.median_ns) : Value()},
               {Tr("After"), after.count > 0 ? Value::Time(after.median_ns) : Value()},
               {Tr("%"), Percent(static_cast<double>(before.median_ns),
                                 static_cast<double>(after.median_ns))},
               {Tr("Steps"), Arrow(std::to_string(before.count), std::to_string(after.count))},
               {Tr("Verdict"), verdict}});
  }
  return table;
}

Table CompareReport::Split() const {
  Table table;
  const Message title = has_steps() ? Tr("An average step") : Tr("The recording");
  for (int part = 0; const Message& name : PartNames()) {
    const std::array ns{static_cast<double>(comparison().steps[kBefore].mean.parts()[part]),
                        static_cast<double>(comparison().steps[kAfter].mean.parts()[part])};
    if (ns[kBefore] + ns[kAfter] > 0) table.Add(ChangeFields({title, name}, ns));
    ++part;
  }
  return table;
}

Message CompareReport::RowsTitle() const {
  return has_steps() ? Tr("Self time in a step") : Tr("Self time");
}

Fields CompareReport::RowFields(const ComparedRow& row, bool is_loop) const {
  const auto& [before, after] = row.sides;
  const bool has_both = before.calls > 0 && after.calls > 0;
  Value name = Value::Name(row.name());
  if (has_both && VersionIndependentName(before.name) != VersionIndependentName(after.name))
    name = Arrow(before.name, name.text());
  Message verdict = before.calls == 0 ? Tr("added") : Tr("removed");
  if (has_both)
    verdict = Word(row.verdict);
  else if (row.verdict == ChangeVerdict::kStall)
    verdict = Tr("%1, %2").Arg(verdict, Word(row.verdict));
  Value::Tone tone = Value::Tone::kPlain;
  if (row.is_significant().value_or(false))
    tone = row.change_ns() > 0 ? Value::Tone::kWorse : Value::Tone::kBetter;
  Fields fields = ChangeFields({RowsTitle(), name}, {before.ns, after.ns});
  fields.emplace_back(Tr("Verdict"), Value(verdict).WithTone(tone));
  if (is_loop) return fields;
  const bool shows_each_call = has_both && !is_disturbed() && !has_unlike_profilers_ &&
                               (before.calls != after.calls || comparison().unequal_work);
  return fields +
         Fields{{Tr("Calls"), Value::Figure(Arrow(CountText(before.calls), CountText(after.calls)),
                                            after.calls)},
                {Tr("Each call"), shows_each_call
                                      ? Percent(before.ns / before.calls, after.ns / after.calls)
                                      : Value()},
                {Tr("Shape"), row.shape},
                {Tr("Kernels"), row.has_other_kernels
                                    ? Tr("%1 → %2").Arg(KernelsText(before), KernelsText(after))
                                    : Message()}};
}

Table CompareReport::Rows(size_t max_rows, std::vector<std::optional<size_t>>* indices) const {
  constexpr size_t kMaxLoops = 5;
  Table table;
  const auto add = [&](Fields fields, int depth, std::optional<size_t> index = {},
                       FrameId frame = kNoFrame) {
    table.Add(std::move(fields), {{.frame = frame}, depth});
    if (indices != nullptr) indices->push_back(index);
  };
  const auto sum = [this](const Message& name, std::array<double, 2> ns) {
    return ChangeFields({RowsTitle(), name}, ns);
  };
  for (const bool is_on_gpu : {true, false}) {
    std::vector<size_t> rows;
    std::array<std::array<double, 2>, 2> sums{};  // Of all, and of those that are not shown.
    for (size_t index = 0; index < comparison().rows.size(); ++index) {
      if (comparison().rows[index].is_on_gpu != is_on_gpu) continue;
      rows.push_back(index);
      for (const Side side : kSides) {
        sums[0][side] += comparison().rows[index].sides[side].ns;
        sums[1][side] += rows.size() > max_rows ? comparison().rows[index].sides[side].ns : 0;
      }
    }
    if (rows.empty()) continue;
    const Message host = comparison().omits_background_threads
                             ? Tr("On the host, without background threads")
                             : Tr("On the host");
    add(sum(is_on_gpu ? Tr("On the GPU") : host, sums[0]), 0);
    for (const size_t index : rows | std::views::take(max_rows)) {
      const ComparedRow& row = comparison().rows[index];
      add(RowFields(row, false), 1, index);
      for (const ComparedRow& loop : row.loops | std::views::take(kMaxLoops))
        add(RowFields(loop, true), 2, index, loop.sides[kAfter].frame);
    }
    if (rows.size() > max_rows)
      add(sum(Tr("%Ln smaller change(s)", rows.size() - max_rows), sums[1]), 1);
  }
  add(sum(Tr("Remainder: idle, less overlap"), comparison().remainder_ns), 0);
  add(sum(has_steps() ? Tr("An average step") : Tr("The recording"),
          {static_cast<double>(comparison().steps[kBefore].mean.total_ns()),
           static_cast<double>(comparison().steps[kAfter].mean.total_ns())}),
      0);
  return table;
}

Table CompareReport::KernelsOf(size_t row) const {
  Table table;
  const auto& sides = comparison().rows[row].sides;
  if (sides[kBefore].kernels == sides[kAfter].kernels) return table;
  for (const Side side : kSides) {
    for (const std::string& kernel : sides[side].kernels) {
      table.Add({{Tr("Side", "of a comparison"), side == kBefore ? Tr("Before") : Tr("After")},
                 {Tr("Kernel"), Value::Name(kernel)}});
    }
  }
  return table;
}

Fields CompareReport::Figures(size_t max_rows) const {
  const Comparison& steps = comparison();
  Table phases;
  for (const Comparison& phase : phases_) {
    if (!phase.phase.empty())
      phases.Add(Fields{{"name", phase.phase}} + StepChangeFields(phase, false));
  }
  const auto rows = std::span(steps.rows).first(std::min(max_rows, steps.rows.size()));
  std::array rest{steps.steps[kBefore].mean.total_ns(), steps.steps[kAfter].mean.total_ns()};
  for (const ComparedRow& row : rows) {
    for (const Side side : kSides) rest[side] -= std::llround(row.sides[side].ns);
  }
  return StepChangeFields(steps, is_disturbed()) + StallFields(steps.stalls) +
         Fields{{"between_steps.before_ns", Value::Time(steps.between_ns[kBefore])},
                {"between_steps.after_ns", Value::Time(steps.between_ns[kAfter])},
                {"disturbed", is_disturbed()},
                {"phase", Value::TextOrNull(steps.phase)},
                {"phases", std::move(phases)},
                {"rows", ComparedRowData(rows)},
                {"remainder.before_ns", Value::Time(rest[kBefore])},
                {"remainder.after_ns", Value::Time(rest[kAfter])}};
}

Report CompareReport::ToReport(RowLimit limit) const {
  Report report;
  // That a run is disturbed must be the first thing that is read.
  if (is_disturbed()) report.Say(Verdict(), "message");
  report.Add(Differences());
  if (!is_disturbed()) report.Say(Verdict(), "message");
  report.Add(Phases());
  report.Add(Split());
  if (!layers_.rows.empty()) report.Add(layers_);
  report.Add(Rows(limit.for_people));
  report.Set(Figures(limit.for_programs));
  return report;
}

}  // namespace loopscope::report
