#include "views/inspector/facts_view.h"

#include <QHeaderView>

#include "document/qt_text.h"
#include "report/results/run_facts.h"

namespace loopscope::gui {

FactsView::FactsView(const Document& document) {
  setObjectName("runFacts");
  setAccessibleName(tr("Facts"));
  setColumnCount(2);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  SetHint(tr("What a trace says of itself appears here, or the wall time and method of a run."));
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    clear();
    for (const report::Fact& fact : report::FactsOf(document.record()))
      theme::AddRow(invisibleRootItem(), {ToQt(fact.name), ToQt(fact.value)});
  });
}

}  // namespace loopscope::gui

#include "moc_facts_view.cpp"
