#include "reports/compare_report.h"

#include <set>

#include <ranges>
#include "analysis/conditions.h"
#include "document/qt_text.h"
#include "reports/step_report.h"
#include "support/markdown.h"

namespace loopscope {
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
    : comparison_(CompareRecords(before, after)),
      has_steps_{before.analysis.has_steps(), after.analysis.has_steps()},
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
  if (const int count = CountReshaped(comparison_))
    differences_.append({tr("shapes"), tr("%n operator(s) ran with other ones", nullptr, count)});
  if (before.analysis.shapes().empty() != after.analysis.shapes().empty())
    differences_.append({tr("shapes"), tr("only one has them, so rows are matched by name")});
  const Analysis& without = has_steps_[kAfter] ? before.analysis : after.analysis;
  if (!without.has_steps() && without.trace().size() > 0) {
    advice_ = StepReport::Advice(without, MakeOverview(without, 0)).front();
  }
}

QString CompareReport::Verdict() const {
  const auto& [before, after] = comparison_.steps;
  const QString change =
      tr("%1 → %2 (%3)")
          .arg(DurationText(before.median_ns), DurationText(after.median_ns),
               Percent(static_cast<double>(before.median_ns), static_cast<double>(after.median_ns))
                   .text);
  if (is_lopsided())
    return tr("Only one has steps, so a step is set against a whole recording: %1. %2")
        .arg(change, advice_);
  if (!has_steps_[kAfter])
    return tr("The whole recording: %1. Totals compare only if both hold the same work. %2")
        .arg(change, advice_)
        .trimmed();
  QString sureness = tr("too few to tell a change from noise");
  if (comparison_.is_significant)
    sureness = *comparison_.is_significant ? tr("the change is significant")
                                           : tr("the change is within noise");
  return tr("The median step: %1. Steps: %2 and %3; %4.")
      .arg(change, QString::number(before.count), QString::number(after.count), sureness);
}

Sheet CompareReport::Differences() const {
  Sheet sheet{{},
              {tr("What differs"), tr("Before → after")},
              {},
              tr("No difference of device, version or settings is recorded.")};
  for (const RunFacts::Fact& fact : differences_) sheet.Add({fact.name, fact.value});
  return sheet;
}

std::vector<SheetCell> CompareReport::Cells(const SheetCell& name, std::array<double, 2> ns) {
  return {name, SheetCell::Time(ns[kBefore]), SheetCell::Time(ns[kAfter]),
          SheetCell::Change(ns[kAfter] - ns[kBefore]), Percent(ns[kBefore], ns[kAfter])};
}

Sheet CompareReport::Split() const {
  Sheet sheet{{},
              {has_steps_[kAfter] ? tr("An average step") : tr("The recording"), tr("Before"),
               tr("After"), tr("Change"), tr("%")}};
  for (int part = 0; const QString& name : StepReport::PartNames()) {
    const std::array ns{static_cast<double>(comparison_.steps[kBefore].mean.parts()[part]),
                        static_cast<double>(comparison_.steps[kAfter].mean.parts()[part])};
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

std::vector<SheetCell> CompareReport::Cells(const ComparedRow& row, bool is_loop) {
  const auto& [before, after] = row.sides;
  const bool has_both = before.calls > 0 && after.calls > 0;
  SheetCell name = SheetCell::Name(row.name());
  if (has_both && LastingName(before.name) != LastingName(after.name))
    name = Arrow(ToQt(before.name), name.text);
  std::vector<SheetCell> cells = Cells(name, {before.ns, after.ns});
  QString verdict = before.calls == 0 ? tr("added") : tr("removed");
  if (has_both)
    verdict =
        !row.is_significant ? QString() : (*row.is_significant ? tr("significant") : tr("noise"));
  cells.emplace_back(verdict);
  if (row.is_significant.value_or(false))
    cells.back().tone = row.change_ns() > 0 ? SheetCell::Tone::kWorse : SheetCell::Tone::kBetter;
  if (is_loop) return cells;
  cells.emplace_back(Arrow(SheetCell::Count(before.calls).text, SheetCell::Count(after.calls).text),
                     after.calls);
  cells.push_back(has_both && before.calls != after.calls
                      ? Percent(before.ns / before.calls, after.ns / after.calls)
                      : SheetCell());
  cells.emplace_back(ToQt(row.shape));
  cells.emplace_back(
      row.has_other_kernels ? Kernels(before) + QStringLiteral(" → ") + Kernels(after) : QString());
  return cells;
}

Sheet CompareReport::Rows(size_t most_rows, std::vector<std::optional<size_t>>* indices) const {
  constexpr size_t kMostLoops = 5;
  Sheet sheet{{},
              {has_steps_[kAfter] ? tr("Self time in a step") : tr("Self time"), tr("Before"),
               tr("After"), tr("Change"), tr("%"), tr("Verdict"), tr("Calls"), tr("Each call"),
               tr("Shape"), tr("Kernels")}};
  const auto add = [&](std::vector<SheetCell> cells, int depth, std::optional<size_t> index = {},
                       FrameId frame = kNoFrame) {
    sheet.Add(std::move(cells), {.frame = frame}, depth);
    if (indices != nullptr) indices->push_back(index);
  };
  for (const bool is_on_gpu : {true, false}) {
    std::vector<size_t> rows;
    std::array<std::array<double, 2>, 2> sums{};  // Of all, and of those that are not shown.
    for (size_t index = 0; index < comparison_.rows.size(); ++index) {
      if (comparison_.rows[index].is_on_gpu != is_on_gpu) continue;
      rows.push_back(index);
      for (const Side side : kSides) {
        sums[0][side] += comparison_.rows[index].sides[side].ns;
        sums[1][side] += rows.size() > most_rows ? comparison_.rows[index].sides[side].ns : 0;
      }
    }
    if (rows.empty()) continue;
    add(Cells(is_on_gpu ? tr("On the GPU") : tr("On the host"), sums[0]), 0);
    for (const size_t index : rows | std::views::take(most_rows)) {
      const ComparedRow& row = comparison_.rows[index];
      add(Cells(row, false), 1, index);
      for (const ComparedRow& loop : row.loops | std::views::take(kMostLoops))
        add(Cells(loop, true), 2, index, loop.sides[kAfter].frame);
    }
    if (rows.size() > most_rows)
      add(Cells(tr("%Ln smaller change(s)", nullptr, static_cast<int>(rows.size() - most_rows)),
                sums[1]),
          1);
  }
  add(Cells(tr("Remainder: idle, less overlap"), comparison_.remainder_ns), 0);
  add(Cells(has_steps_[kAfter] ? tr("An average step") : tr("The recording"),
            {static_cast<double>(comparison_.steps[kBefore].mean.total_ns()),
             static_cast<double>(comparison_.steps[kAfter].mean.total_ns())}),
      0);
  return sheet;
}

Sheet CompareReport::KernelsOf(size_t row) const {
  Sheet sheet{{}, {tr("Side"), tr("Kernel")}};
  const auto& sides = comparison_.rows[row].sides;
  if (sides[kBefore].kernels == sides[kAfter].kernels) return sheet;
  for (const Side side : kSides) {
    for (const std::string& kernel : sides[side].kernels)
      sheet.Add({side == kBefore ? tr("Before") : tr("After"), SheetCell::Name(kernel)});
  }
  return sheet;
}

QString CompareReport::Markdown(size_t most_rows) const {
  const Sheet differences = Differences();
  return QStringList{
      differences.rows.empty() ? differences.when_empty + u'\n' : differences.Markdown(),
      ToQt(MarkdownText(Verdict().toStdString())) + u'\n', Split().Markdown(),
      Rows(most_rows).Markdown()}
      .join(u'\n');
}

}  // namespace loopscope
