#include "views/problems/disturbed_banner.h"

#include "document/qt_text.h"
#include "report/results/run_facts.h"
#include "theme/theme.h"

namespace loopscope::gui {

DisturbedBanner::DisturbedBanner(const Document& document)
    : Banner("disturbedMessage", theme::MatchColour) {
  connect(&document, &Document::RecordChanged, this, [this, &document] {
    const QString warning = ToQt(report::DisturbanceWarning(document.record()));
    warning.isEmpty() ? hide() : ShowMessage(warning);
  });
}

}  // namespace loopscope::gui
