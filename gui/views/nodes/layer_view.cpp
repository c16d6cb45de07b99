#include "views/nodes/layer_view.h"

#include "report/results/model_totals.h"

namespace loopscope::gui {

LayerView::LayerView(Document& document) : ReportView(document, "layers", tr("Layers"), nullptr) {}

Question LayerView::MakeQuestion() {
  return
      [this, snapshot = document().snapshot()](const AnalysedRecord& one) -> std::function<void()> {
        report::Report report;
        report::AddModelTotals(one.record, snapshot.times(), 0, report);
        if (report.items().empty())
          return HintAnswer(tr("Run a model to see the time of each layer."));
        report.Say(
            report::Tr("Each node counts with its median time, so the shares leave out stalls and "
                       "may not add up. A rate counts only products and convolutions."));
        return [this, report] { Show(report); };
      };
}

}  // namespace loopscope::gui

#include "moc_layer_view.cpp"
