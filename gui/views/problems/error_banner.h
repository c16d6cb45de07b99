#pragma once

#include "document/document.h"
#include "views/problems/banner.h"

namespace loopscope::gui {

/// Shows why the last job failed, until it is dismissed or the next job starts.
class ErrorBanner : public Banner {
  Q_OBJECT

 public:
  explicit ErrorBanner(const Document& document);
};

}  // namespace loopscope::gui
