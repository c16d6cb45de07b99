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
  theme::WrapLastColumn(*this);
  header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  SetHint(tr("What a trace says of itself appears here, or the wall time and method of a run."));
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    clear();
    const std::vector<Source>& sources = document.trace().sources;
    QTreeWidgetItem* metadata = nullptr;
    for (const report::Fact& fact : report::FactsOf(document.record())) {
      const bool is_metadata =
          sources.size() == 1 && sources[0].metadata.contains(fact.name.Text());
      if (is_metadata && metadata == nullptr)
        metadata = theme::AddRow(invisibleRootItem(), {tr("The file's metadata")});
      theme::AddRow(is_metadata ? metadata : invisibleRootItem(),
                    {ToQt(fact.name), ToQt(fact.value)});
    }
    setRootIsDecorated(metadata != nullptr);
  });
}

}  // namespace loopscope::gui

#include "moc_facts_view.cpp"
