#pragma once

#include <QTabWidget>

#include "charts/flame_chart.h"
#include "charts/table_view.h"
#include "trace/memory_history.h"

namespace loopscope::gui {

/// What is alive at one moment: by owner, by stack and block by block. A snapshot has its segments
/// here too.
class MomentTabs : public QTabWidget {
  Q_OBJECT

 public:
  static constexpr report::RowLimit kRows{500, 500};

  explicit MomentTabs(Document& document);

  /// `blocks` is shown in place of the history's own list, if there is one.
  void Show(const std::shared_ptr<const MemoryHistory>& history, Moment moment,
            std::optional<report::Table> blocks);

 private:
  TableView* owners_;
  FlameChart* stacks_ = new FlameChart;
  TableView* blocks_;
  TableView* segments_;
  Task task_;
};

}  // namespace loopscope::gui
