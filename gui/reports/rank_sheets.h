#pragma once

#include <QCoreApplication>

#include "analysis/rank_summary.h"
#include "reports/sheet.h"

namespace loopscope::gui {

class RankSheets {
  Q_DECLARE_TR_FUNCTIONS(RankSheets)

 public:
  /// Who the straggler is, or why there is none.
  static QString Verdict(const RankReport& report);
  static Sheet Ranks(const RankReport& report);
  static Sheet Collectives(const RankReport& report, size_t most_rows);

 private:
  static QString Straggler(const RankReport& report);
};

}  // namespace loopscope::gui
