#include "inspector/run_view.h"

#include <QHeaderView>

#include "document/run_facts.h"

namespace loopscope {

RunView::RunView(const Document& document) {
  setObjectName("runFacts");
  setAccessibleName(tr("Run"));
  setColumnCount(2);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  SetHint(tr("After a run, its wall time, spread and method appear here."));
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    clear();
    for (const RunFacts::Fact& fact : RunFacts::Of(document.record()))
      theme::AddRow(invisibleRootItem(), {fact.name, fact.value});
  });
}

}  // namespace loopscope

#include "moc_run_view.cpp"
