#pragma once

#include "document/document.h"
#include "views/problems/banner.h"

namespace loopscope::gui {

/// Says that the run on screen was measured on a busy machine, for as long as it is on screen.
class DisturbedBanner : public Banner {
 public:
  explicit DisturbedBanner(const Document& document);
};

}  // namespace loopscope::gui
