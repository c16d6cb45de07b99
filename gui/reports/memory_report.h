#pragma once

#include <QCoreApplication>

#include "analysis/memory_use.h"
#include "reports/sheet.h"

namespace loopscope::gui {

class MemoryReport {
  Q_DECLARE_TR_FUNCTIONS(MemoryReport)

 public:
  /// With its rank, if `has_peers`.
  static QString Title(const Analysis& analysis, const MemoryUse& use, bool has_peers);
  /// The peak, and any failed request or steady growth.
  static QString Peak(const Analysis& analysis, const MemoryUse& use);
  static Sheet Alive(const Analysis& analysis, const MemoryUse& use, size_t most_rows);
};

}  // namespace loopscope::gui
