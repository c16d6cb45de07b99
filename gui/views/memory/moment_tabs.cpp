#include "views/memory/moment_tabs.h"

#include <QScrollArea>
#include <QTabBar>

#include "report/results/memory_history.h"
#include "theme/theme.h"

namespace loopscope::gui {

MomentTabs::MomentTabs(Document& document)
    : owners_(new TableView(document, "memoryOwners")),
      blocks_(new TableView(document, "alive")),
      segments_(new TableView(document, "segments")),
      task_(document.queries()) {
  setObjectName("memoryTabs");
  setAccessibleName(tr("What is alive"));
  setDocumentMode(true);
  tabBar()->setProperty(theme::kIsInnerTabs, true);
  stacks_->setObjectName("memoryStacks");
  addTab(owners_, tr("By Owner"));
  addTab(stacks_->InScrollArea(), tr("By Stack"));
  addTab(blocks_, tr("Blocks"));
  addTab(segments_, tr("Segments at the Dump"));
}

void MomentTabs::Show(const std::shared_ptr<const MemoryHistory>& history, Moment moment,
                      std::optional<report::Table> blocks) {
  setTabVisible(indexOf(segments_), !history->segments.empty());
  task_.Start([this, history, moment, blocks = std::move(blocks)](const Progress&) {
    return [this, owners = report::MemoryOwnersTable(*history, moment, kRows),
            tree = std::make_shared<FlameTree>(StacksAt(*history, moment), false),
            blocks = blocks ? *blocks : report::MemoryBlocksTable(*history, moment, kRows),
            segments = report::SegmentsTable(*history, kRows)] {
      owners_->Show(owners);
      stacks_->Show(tree);
      blocks_->Show(blocks);
      segments_->Show(segments);
    };
  });
}

}  // namespace loopscope::gui

#include "moc_moment_tabs.cpp"
