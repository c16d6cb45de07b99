#include "summary/durations_view.h"

#include <ranges>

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
      insides_(new SheetView(document, "insides")) {
  InColumn({InSplitter(Qt::Vertical, {{histogram_, 45}, {insides_, 55}})}, 0, body());
  connect(histogram_, &Chart::Chosen, this, [this, &document](int bar) {
    const std::span<const Durations::Call> calls = histogram_->CallsOf(bar);
    document.Follow({.slice = calls.back().slice, .slices = [calls, owner = durations_] {
                       std::vector<SliceId> slices;
                       for (const Durations::Call& call : calls) slices.push_back(call.slice);
                       std::ranges::sort(slices);
                       return slices;
                     }});
  });
  connect(&document, &Document::SelectionChanged, this, &DurationsView::ShowInsides);
}

void DurationsView::ShowRow(const std::optional<SummaryRow>& row, GroupBy group_by) {
  row_ = row;
  group_by_ = group_by;
  AskAgain();
}

Document::Question DurationsView::MakeQuestion() {
  document().queries().Cancel(insides_);
  return [this, row = row_, group_by = group_by_,
          scope = document().scope()](const AnalysedRecord& one) -> std::function<void()> {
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
          {.when_empty = tr("Click a bar to set its slowest call beside a median one.")});
      ShowBody();
      ShowInsides();
    };
  };
}

void DurationsView::ShowInsides() {
  static constexpr size_t kMaxRows = 100;
  const SliceId slice = document().selection().slice;
  if (!has_answer() || slice == kNoSlice || slice == compared_ || insides_->hasFocus()) return;
  const Durations::Call call{document().trace().slices.duration[slice], slice};
  if (!std::ranges::binary_search(durations_->Between(0, HUGE_VAL), call)) return;
  compared_ = slice;
  histogram_->Mark(call.ns);
  document().Ask(insides_, [this, call, median = durations_->At(0.5)](const AnalysedRecord& one) {
    Sheet sheet{{}, {tr("Self time in"), tr("This call"), tr("Median"), tr("Excess")}};
    const auto add = [&](const SheetCell& name, std::array<int64_t, 2> ns, SliceId target) {
      sheet.Add({name, SheetCell::Time(ns[0]), SheetCell::Time(ns[1]),
                 SheetCell::Change(static_cast<double>(ns[0] - ns[1]))},
                {target});
    };
    add(tr("The whole call"), {call.ns, median.ns}, call.slice);
    sheet.Add({tr("The median call"), {}, SheetCell::Time(median.ns)}, {median.slice});
    const std::vector<InsideRow> rows = CompareInsides(one.analysis, {call.slice, median.slice});
    for (const InsideRow& row : rows | std::views::take(kMaxRows))
      add(SheetCell::Name(row.name), row.ns, row.longest);
    return [this, sheet] { insides_->Show(sheet); };
  });
}

}  // namespace loopscope::gui

#include "moc_durations_view.cpp"
