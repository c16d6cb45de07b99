#include "problems/disturbed_banner.h"

#include "document/run_facts.h"
#include "theme/theme.h"

namespace loopscope::gui {

DisturbedBanner::DisturbedBanner(const Document& document)
    : Banner("disturbedMessage", theme::MatchColour) {
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    const QString warning = RunFacts::Warning(document.record());
    warning.isEmpty() ? hide() : ShowMessage(warning);
  });
}

}  // namespace loopscope::gui
