#include "reports/compare_report.h"

#include <ranges>
#include <set>

#include "analysis/conditions.h"
#include "analysis/phase_comparison.h"
#include "document/qt_text.h"
#include "reports/finding_text.h"
#include "reports/step_report.h"
#include "support/markdown.h"

namespace loopscope::gui {
namespace {

QString Arrow(const QString& before, const QString& after) {
  return before == after ? before : before + QStringLiteral(" → ") + after;
}

SheetCell Percent(double before, double after) {
  if (before <= 0 || after <= 0) return {};
  const double percent = 100 * (after / before - 1);
  return {QString::asprintf("%+.1f%%", percent).replace(u'-', u'−'), percent};
}

// How many operators both have, but with shapes that only one has.
int CountReshaped(const Comparison& comparison) {
  std::map<std::string_view, std::array<bool, 2>> alone;
  for (const ComparedRow& row : comparison.rows) {
    for (const Side side : kSides)
      alone[row.name()][side] |= !row.shape.empty() && row.sides[1 - side].calls == 0;
  }
  return static_cast<int>(std::ranges::count_if(
      alone, [](const auto& one) { return one.second[kBefore] && one.second[kAfter]; }));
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
      why_no_change_(RunFacts::WhyNoChange(before.record, after.record)),
      differences_(RunFacts::Differences(before.record, after.record)) {
  if (!before.record.run || !after.record.run) {
    std::array conditions{ConditionsOf(before.analysis), ConditionsOf(after.analysis)};
    std::set<std::pair<bool, std::string>> keys;
    for (const auto& side : conditions) {
      for (const auto& [key, value] : side) keys.emplace(key != "device", key);
    }
    for (const auto& [is_minor, key] : keys) {
      const auto text = [&, &name = key](Side side) {
        return conditions[side][name].empty() ? tr("none") : ToQt(conditions[side][name]);
      };
      if (text(kBefore) != text(kAfter))
        differences_.append({ToQt(key), Arrow(text(kBefore), text(kAfter))});
    }
  } else if (before.record.run->machine.loopscope_version !=
             after.record.run->machine.loopscope_version) {
    differences_.append(
        {tr("Loopscope"), Arrow(ToQt(before.record.run->machine.loopscope_version),
                                ToQt(after.record.run->machine.loopscope_version))});
  }
  if (const int count = CountReshaped(comparison()))
    differences_.append({tr("shapes"), tr("%n operator(s) ran with other ones", nullptr, count)});
  if (before.analysis.shapes().empty() != after.analysis.shapes().empty())
    differences_.append({tr("shapes"), tr("only one has them, so rows are matched by name")});
  for (const Comparison& phase : phases_) {
    if (const auto [earlier, later] = phase.tokens; earlier && later && earlier != later)
      differences_.append({&phase == &comparison()
                               ? tr("tokens in the median step")
                               : tr("tokens in the median %1 step").arg(ToQt(phase.phase)),
                           Arrow(QString::number(*earlier), QString::number(*later))});
  }
  std::vector<Problem> problems = before.record.trace.problems;
  for (const Problem& problem : after.record.trace.problems) MergeProblem(problems, problem);
  doubt_ = FindingText::Doubt(problems);
  const Analysis& without = has_steps() ? before.analysis : after.analysis;
  if (!without.has_steps() && without.trace().size() > 0) {
    advice_ = StepReport::Advice(without, MakeOverview(without, 0)).front();
  }
}

QString CompareReport::Verdict() const {
  if (is_disturbed()) return tr("%1 Measure again when it is idle.").arg(why_no_change_);
  QStringList sentences{StepsVerdict(), LeftOut(), doubt_};
  if (!comparison().phase.empty())
    sentences.prepend(tr("These are the %1 steps.").arg(ToQt(comparison().phase)));
  for (const Comparison& other : phases_ | std::views::drop(1)) {
    if (other.has_unlike_batches) {
      sentences << UnlikeBatchesText(other);
      continue;
    }
    const QString word = Word(other.verdict);
    sentences << tr("The median %1 step changes by %2%3.")
                     .arg(ToQt(other.phase), Percent(1, 1 + other.change()).text,
                          word.isEmpty() ? QString() : tr(" (%1)").arg(word));
  }
  sentences.removeAll(QString());
  return sentences.join(u' ');
}

QString CompareReport::StepsVerdict() const {
  const auto& [before, after] = comparison().steps;
  const auto change = [](double from, double to) {
    return tr("%1 → %2 (%3)")
        .arg(SheetCell::Time(from).text, SheetCell::Time(to).text, Percent(from, to).text);
  };
  if (comparison().has_steps[kBefore] != comparison().has_steps[kAfter])
    return tr("Only one has steps, so the two are not comparable: a step would be set against a "
              "whole recording. %1")
        .arg(advice_)
        .trimmed();
  if (comparison().has_unlike_phases)
    return tr("The two are not comparable: their steps are of different phases.");
  if (comparison().has_unlike_batches) return UnlikeBatchesText(comparison());
  if (const std::optional<UnequalWork>& work = comparison().unequal_work)
    return (UnequalWorkText(*work) + u' ' + advice_).trimmed();
  const QString median =
      change(static_cast<double>(before.median_ns), static_cast<double>(after.median_ns));
  if (!has_steps())
    return tr("The whole recording: %1. Totals compare only if both hold the same work. %2")
        .arg(median, advice_)
        .trimmed();
  return tr("The median step: %1. The mean: %2. Steps: %3 and %4; %5. %6")
      .arg(median, change(comparison().mean_ns[kBefore], comparison().mean_ns[kAfter]),
           QString::number(before.count), QString::number(after.count), Sureness(), StallText())
      .trimmed();
}

QString CompareReport::LeftOut() const {
  constexpr double kLeastShare = 0.02;
  const Comparison& steps = comparison();
  if (!steps.is_comparable() || !has_steps()) return {};
  QStringList sentences;
  if (std::ranges::max(steps.between_ns) > kLeastShare * std::ranges::min(steps.mean_ns))
    sentences
        << tr("Between steps, %1 → %2 pass, which these figures leave out. With that time, the "
              "mean changes by %3.")
               .arg(DurationText(steps.between_ns[kBefore]), DurationText(steps.between_ns[kAfter]),
                    Percent(1, 1 + steps.loop_change()).text);
  if (steps.warm_up[kBefore] != steps.warm_up[kAfter])
    sentences << tr("Steps left out as warm-up: %1 and %2.")
                     .arg(steps.warm_up[kBefore])
                     .arg(steps.warm_up[kAfter]);
  return sentences.join(u' ');
}

QString CompareReport::Sureness() const {
  if (comparison().verdict == ChangeVerdict::kStall) return tr("the mean's change is significant");
  // Slow steps leave the mean in doubt, and have a sentence of their own.
  const QString subject = comparison().verdict == ChangeVerdict::kSlowSteps || comparison().stalls
                              ? tr("the median's change")
                              : tr("the change");
  switch (comparison().median_verdict) {
    case ChangeVerdict::kNoise:
      return tr("%1 is within noise").arg(subject);
    case ChangeVerdict::kSmall:
      return tr("%1 is too small to matter").arg(subject);
    case ChangeVerdict::kDrift:
      return tr("%1 is not confirmed, because a machine can drift this far between two runs and "
                "most of it is in rows that do not stand out. Record both again, in turns")
          .arg(subject);
    case ChangeVerdict::kShift:
      return tr("%1 is significant").arg(subject);
    default:
      return tr("too few to tell a change from noise");
  }
}

QString CompareReport::StallText() const {
  const std::optional<StallChange>& stalls = comparison().stalls;
  if (!stalls) return {};
  const QString side = stalls->is_after ? tr("The later recording") : tr("The earlier recording");
  const QString each = SheetCell::Time(stalls->each_ns).text;
  if (stalls->period > 0) {
    const QString pattern =
        tr("%1 stalls for about %2 once in every %3 steps.").arg(side, each).arg(stalls->period);
    if (stalls->is_confirmed) return tr("%1 A stall that is so regular is not noise.").arg(pattern);
    return tr("%1 The other stalls nearly as much, or is too short to show whether it does, so a "
              "change is not confirmed.")
        .arg(pattern);
  }
  if (stalls->steps >= 2 * stalls->count)
    return tr("%1 has %2 slow steps, which come in runs and take about %3 longer each. They move "
              "the "
              "mean. The cause may be the program or a busy machine; record again to tell.")
        .arg(side, QString::number(stalls->steps), DurationText(stalls->step_ns));
  if (stalls->count == 1)
    return tr("%1 stalls once, for %2, which moves the mean. One stall may be an accident or may "
              "recur; record more steps to tell.")
        .arg(side, each);
  return tr("%1 stalls %2 times, for about %3, which moves the mean. No regular interval shows, so "
            "the cause may be the program or a busy machine; record again to tell.")
      .arg(side, QString::number(stalls->count), each);
}

QString CompareReport::UnequalWorkText(const UnequalWork& work) const {
  const auto counts = [](const std::array<double, 2>& calls) {
    return tr("%1 and %2")
        .arg(SheetCell::Count(calls[kBefore]).text, SheetCell::Count(calls[kAfter]).text);
  };
  const bool has_ranks =
      comparison().steps[kBefore].count > 1 || comparison().steps[kAfter].count > 1;
  return tr("The two are not comparable: they have no steps, and hold different amounts of work. "
            "%1 %2 calls %3, and %4 of %5. To compare step by step, give "
            "--step the name of a kernel or range that comes once in each.")
      .arg(has_ranks ? tr("On an average rank, they have") : tr("They have"),
           counts(work.all_calls), work.is_on_gpu ? tr("on the GPU") : tr("on the host"),
           counts(work.calls), ToQt(Abbreviate(SheetCell::Name(work.name).text.toStdString(), 50)));
}

QString CompareReport::UnlikeBatchesText(const Comparison& phase) {
  return tr("The %1 steps are not comparable: the median one has %2 and %3 tokens, which may "
            "explain its change of %4. Record both under the same load.")
      .arg(ToQt(phase.phase), QString::number(phase.tokens[kBefore].value_or(0)),
           QString::number(phase.tokens[kAfter].value_or(0)), Percent(1, 1 + phase.change()).text);
}

const Comparison& CompareReport::GatedPhase(double percent) const {
  const auto failed = std::ranges::find_if(phases_, [percent](const Comparison& one) {
    return one.is_comparable() && one.Gate(percent) != GateResult::kPassed;
  });
  return failed != phases_.end() ? *failed : comparison();
}

QString CompareReport::GateMessage(double percent) const {
  if (is_disturbed())
    return tr("a busy machine disturbed a run, so --fail-above has nothing to test; measure again");
  QStringList parts{GateReason(percent)};
  for (const Comparison& phase : phases_) {
    if (comparison().is_comparable() && phase.has_unlike_batches)
      parts << tr("the %1 steps were not tested, since their batches differ in size")
                   .arg(ToQt(phase.phase));
  }
  parts.removeAll(QString());
  return parts.join(QStringLiteral("; "));
}

QString CompareReport::GateReason(double percent) const {
  const Comparison& gated = GatedPhase(percent);
  const auto grew = [percent](const QString& text, double change) {
    return text.arg(100 * change, 0, 'f', 1).arg(percent);
  };
  QString message;
  switch (gated.Gate(percent)) {
    case GateResult::kPassed:
      if (100 * gated.mean_change() <= percent) return {};
      return grew(
          tr("the mean step grew by %1%, which is over the limit of %2%, but the steps vary too "
             "much to tell; record more of them"),
          gated.mean_change());
    case GateResult::kNotComparable:
      if (gated.has_unlike_batches)
        return tr("the batches differ in size, so --fail-above has nothing to test");
      if (gated.has_unlike_phases)
        return tr("the two have no phase in common, so --fail-above has nothing to test");
      return gated.unequal_work
                 ? tr("the two are not comparable, since they hold different amounts of work, so "
                      "--fail-above has nothing to test; name their steps with --step")
                 : tr("only one of the two has steps, so --fail-above has nothing to test");
    case GateResult::kMedianGrew:
      message = grew(tr("the median step grew by %1%, and the limit is %2%"), gated.change());
      break;
    case GateResult::kMeanGrew:
      message = grew(tr("the mean step grew by %1%, and the limit is %2%"), gated.mean_change());
      break;
    case GateResult::kLoopGrew:
      return grew(
          tr("with the time between steps, the mean step grew by %1%, and the limit is %2%"),
          gated.loop_change());
  }
  if (!gated.phase.empty()) message = tr("%1: %2").arg(ToQt(gated.phase), message);
  return gated.is_significant().has_value() ? message
                                            : tr("%1; the change is not confirmed").arg(message);
}

QString CompareReport::Word(ChangeVerdict verdict) {
  switch (verdict) {
    case ChangeVerdict::kUntested:
      break;
    case ChangeVerdict::kNoise:
      return tr("noise");
    case ChangeVerdict::kSmall:
      return tr("small");
    case ChangeVerdict::kDrift:
      return tr("may be drift");
    case ChangeVerdict::kSlowSteps:
      return tr("slow steps");
    case ChangeVerdict::kShift:
      return tr("significant");
    case ChangeVerdict::kStall:
      return tr("periodic stall");
  }
  return {};
}

Sheet CompareReport::Differences() const {
  Sheet sheet{{},
              {tr("What differs"), tr("Before → after")},
              {},
              tr("No difference of device, version or settings is recorded.")};
  for (const RunFacts::Fact& fact : differences_) sheet.Add({fact.name, fact.value});
  return sheet;
}

std::vector<SheetCell> CompareReport::Cells(const SheetCell& name, std::array<double, 2> ns) const {
  for (double& time : ns) time = std::round(time);  // Equal sums may differ in their last bits.
  // The totals of unlike work are facts, but their difference is not a change.
  if (!is_comparable())
    return {name, SheetCell::Time(ns[kBefore]), SheetCell::Time(ns[kAfter]), {}, {}};
  return {name, SheetCell::Time(ns[kBefore]), SheetCell::Time(ns[kAfter]),
          SheetCell::Change(ns[kAfter] - ns[kBefore]), Percent(ns[kBefore], ns[kAfter])};
}

Sheet CompareReport::Phases() const {
  Sheet sheet{
      {}, {tr("The median step"), tr("Before"), tr("After"), tr("%"), tr("Steps"), tr("Verdict")}};
  std::map<std::string, std::array<StepStatistics, 2>> by_name;
  for (const Side side : kSides) {
    for (const PhaseStatistics& phase : phases_of_[side]) by_name[phase.name][side] = phase.steps;
  }
  if (by_name.size() < 2) return sheet;
  for (auto& [name, steps] : by_name) {
    const auto compared = std::ranges::find(phases_, name, &Comparison::phase);
    if (compared != phases_.end()) steps = compared->steps;
    const auto time = [](const StepStatistics& side) {
      return side.count > 0 ? SheetCell::Time(side.median_ns) : SheetCell();
    };
    sheet.Add(
        {ToQt(name), time(steps[kBefore]), time(steps[kAfter]),
         Percent(static_cast<double>(steps[kBefore].median_ns),
                 static_cast<double>(steps[kAfter].median_ns)),
         Arrow(QString::number(steps[kBefore].count), QString::number(steps[kAfter].count)),
         compared == phases_.end()
             ? QString()
             : (compared->has_unlike_batches ? tr("other batches") : Word(compared->verdict))});
  }
  return sheet;
}

Sheet CompareReport::Split() const {
  Sheet sheet{{},
              {has_steps() ? tr("An average step") : tr("The recording"), tr("Before"), tr("After"),
               tr("Change"), tr("%")}};
  for (int part = 0; const QString& name : StepReport::PartNames()) {
    const std::array ns{static_cast<double>(comparison().steps[kBefore].mean.parts()[part]),
                        static_cast<double>(comparison().steps[kAfter].mean.parts()[part])};
    if (ns[kBefore] + ns[kAfter] > 0) sheet.Add(Cells(name, ns));
    ++part;
  }
  return sheet;
}

QString CompareReport::Kernels(const ComparedRow::Half& half) {
  if (half.kernels.empty()) return {};
  const QString first = ToQt(Abbreviate(SheetCell::Name(half.kernels[0]).text.toStdString(), 26));
  return half.kernels.size() == 1 ? first : tr("%1 +%2").arg(first).arg(half.kernels.size() - 1);
}

std::vector<SheetCell> CompareReport::Cells(const ComparedRow& row, bool is_loop) const {
  const auto& [before, after] = row.sides;
  const bool has_both = before.calls > 0 && after.calls > 0;
  SheetCell name = SheetCell::Name(row.name());
  if (has_both && VersionIndependentName(before.name) != VersionIndependentName(after.name))
    name = Arrow(ToQt(before.name), name.text);
  std::vector<SheetCell> cells = Cells(name, {before.ns, after.ns});
  QString verdict = before.calls == 0 ? tr("added") : tr("removed");
  if (has_both)
    verdict = Word(row.verdict);
  else if (row.verdict == ChangeVerdict::kStall)
    verdict = tr("%1, %2").arg(verdict, Word(row.verdict));
  cells.emplace_back(verdict);
  if (row.is_significant().value_or(false))
    cells.back().tone = row.change_ns() > 0 ? SheetCell::Tone::kWorse : SheetCell::Tone::kBetter;
  if (is_loop) return cells;
  cells.emplace_back(Arrow(SheetCell::Count(before.calls).text, SheetCell::Count(after.calls).text),
                     after.calls);
  cells.push_back(has_both && !is_disturbed() &&
                          (before.calls != after.calls || comparison().unequal_work)
                      ? Percent(before.ns / before.calls, after.ns / after.calls)
                      : SheetCell());
  cells.emplace_back(ToQt(row.shape));
  cells.emplace_back(
      row.has_other_kernels ? Kernels(before) + QStringLiteral(" → ") + Kernels(after) : QString());
  return cells;
}

Sheet CompareReport::Rows(size_t most_rows, std::vector<std::optional<size_t>>* indices) const {
  constexpr size_t kMaxLoops = 5;
  Sheet sheet{{},
              {has_steps() ? tr("Self time in a step") : tr("Self time"), tr("Before"), tr("After"),
               tr("Change"), tr("%"), tr("Verdict"), tr("Calls"), tr("Each call"), tr("Shape"),
               tr("Kernels")}};
  const auto add = [&](std::vector<SheetCell> cells, int depth, std::optional<size_t> index = {},
                       FrameId frame = kNoFrame) {
    sheet.Add(std::move(cells), {.frame = frame}, depth);
    if (indices != nullptr) indices->push_back(index);
  };
  for (const bool is_on_gpu : {true, false}) {
    std::vector<size_t> rows;
    std::array<std::array<double, 2>, 2> sums{};  // Of all, and of those that are not shown.
    for (size_t index = 0; index < comparison().rows.size(); ++index) {
      if (comparison().rows[index].is_on_gpu != is_on_gpu) continue;
      rows.push_back(index);
      for (const Side side : kSides) {
        sums[0][side] += comparison().rows[index].sides[side].ns;
        sums[1][side] += rows.size() > most_rows ? comparison().rows[index].sides[side].ns : 0;
      }
    }
    if (rows.empty()) continue;
    add(Cells(is_on_gpu ? tr("On the GPU") : tr("On the host"), sums[0]), 0);
    for (const size_t index : rows | std::views::take(most_rows)) {
      const ComparedRow& row = comparison().rows[index];
      add(Cells(row, false), 1, index);
      for (const ComparedRow& loop : row.loops | std::views::take(kMaxLoops))
        add(Cells(loop, true), 2, index, loop.sides[kAfter].frame);
    }
    if (rows.size() > most_rows)
      add(Cells(tr("%Ln smaller change(s)", nullptr, static_cast<int>(rows.size() - most_rows)),
                sums[1]),
          1);
  }
  add(Cells(tr("Remainder: idle, less overlap"), comparison().remainder_ns), 0);
  add(Cells(has_steps() ? tr("An average step") : tr("The recording"),
            {static_cast<double>(comparison().steps[kBefore].mean.total_ns()),
             static_cast<double>(comparison().steps[kAfter].mean.total_ns())}),
      0);
  return sheet;
}

Sheet CompareReport::KernelsOf(size_t row) const {
  Sheet sheet{{}, {tr("Side"), tr("Kernel")}};
  const auto& sides = comparison().rows[row].sides;
  if (sides[kBefore].kernels == sides[kAfter].kernels) return sheet;
  for (const Side side : kSides) {
    for (const std::string& kernel : sides[side].kernels)
      sheet.Add({side == kBefore ? tr("Before") : tr("After"), SheetCell::Name(kernel)});
  }
  return sheet;
}

QString CompareReport::Markdown(size_t most_rows) const {
  const Sheet differences = Differences();
  QStringList parts{
      differences.rows.empty() ? differences.when_empty + u'\n' : differences.Markdown(),
      ToQt(MarkdownText(Verdict().toStdString())) + u'\n'};
  if (const Sheet phases = Phases(); !phases.rows.empty()) parts << phases.Markdown();
  return (parts << Split().Markdown() << Rows(most_rows).Markdown()).join(u'\n');
}

}  // namespace loopscope::gui
