#include "views/summary/durations_view.h"

#include <ranges>

#include "attribution/frame_times.h"
#include "charts/parts.h"

namespace loopscope::gui {

Summary::Filter SummaryFilter(const Record& record, const std::optional<Region>& scope) {
  return [&record, scope, only_steps = record.run && RangeOf(scope) == kAllTime](SliceId slice) {
    return (!scope || scope->Holds(record.trace, slice)) &&
           (!only_steps || IsStepOrCall(record.trace, slice));
  };
}

DurationsView::DurationsView(Document& document)
    : AnalysisView(document, "durations", tr("Durations")),
      insides_(new TableView(document, "insides")) {
  InColumn({InSplitter(Qt::Vertical, {{histogram_, 45}, {insides_, 55}})}, 0, body());
  connect(histogram_, &Chart::Chosen, this, [this, &document](int bar) {
    const std::span<const Durations::Call> calls = histogram_->CallsOf(bar);
    document.selection().Follow(
        {.slice = calls.back().slice, .slices = [calls, owner = durations_] {
           std::vector<SliceId> slices;
           for (const Durations::Call& call : calls) slices.push_back(call.slice);
           std::ranges::sort(slices);
           return slices;
         }});
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &DurationsView::ShowInsides);
}

void DurationsView::ShowRow(const std::optional<SummaryRow>& row, GroupBy group_by) {
  row_ = row;
  group_by_ = group_by;
  AskAgain();
}

Question DurationsView::MakeQuestion() {
  insides_task_.Cancel();
  return [this, row = row_, group_by = group_by_, scope = document().selection().scope()](
             const AnalysedRecord& one) -> std::function<void()> {
    if (!row) return HintAnswer(tr("Choose a row to see how long its calls take."));
    const Trace& trace = one.record.trace;
    const auto durations = std::make_shared<const Durations>(
        trace, SlicesOfRow(trace, group_by, *row, SummaryFilter(one.record, scope)));
    if (durations->empty()) return HintAnswer(tr("The file has only this row's total."));
    return [this, durations] {
      durations_ = durations;
      compared_ = kNoSlice;
      histogram_->Show({{{}, durations}});
      insides_->Show(
          {.when_empty =
               tr("Click a bar to set its slowest call beside a median one.").toStdString()});
      ShowBody();
      ShowInsides();
    };
  };
}

void DurationsView::ShowInsides() {
  static constexpr size_t kMaxRows = 100;
  const SliceId slice = document().selection().current().slice;
  if (!has_answer() || slice == kNoSlice || slice == compared_ || insides_->hasFocus()) return;
  const Durations::Call call{document().trace().slices.duration[slice], slice};
  if (!std::ranges::binary_search(durations_->Between(0, HUGE_VAL), call)) return;
  compared_ = slice;
  histogram_->Mark(call.ns);
  insides_task_.Start(Ask(
      document().snapshot(), [this, call, median = durations_->At(0.5)](const AnalysedRecord& one) {
        using report::Value;
        const auto title = [](const QString& text) { return report::Message(text.toStdString()); };
        report::Table table;
        const auto add_cells = [&](const Value& name, const Value& own, int64_t usual,
                                   const Value& excess, SliceId target) {
          table.Add({{title(tr("Self time in")), name},
                     {title(tr("This call")), own},
                     {title(tr("Median")), Value::Time(usual)},
                     {title(tr("Excess")), excess}},
                    {{target}});
        };
        const auto add = [&](const Value& name, std::array<int64_t, 2> ns, SliceId target) {
          add_cells(name, Value::Time(ns[0]), ns[1],
                    Value::TimeChange(static_cast<double>(ns[0] - ns[1])), target);
        };
        add(title(tr("The whole call")), {call.ns, median.ns}, call.slice);
        add_cells(title(tr("The median call")), {}, median.ns, {}, median.slice);
        const std::vector<InsideRow> rows =
            CompareInsides(one.analysis, {call.slice, median.slice});
        for (const InsideRow& row : rows | std::views::take(kMaxRows))
          add(Value::Name(row.name), row.ns, row.longest);
        return [this, table] { insides_->Show(table); };
      }));
}

}  // namespace loopscope::gui

#include "moc_durations_view.cpp"
