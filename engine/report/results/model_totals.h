#pragma once

#include "attribution/model_totals.h"
#include "report/report.h"

namespace loopscope::report {

/// A model's time by layer and by type of operator, with the rate of its arithmetic. People get
/// only the layers with at least `least_share` of a step. It adds nothing for another program.
void AddModelTotals(const Record& record, const Attribution& times, double least_share,
                    Report& report);

/// The layers of two models side by side, matched by their names. It is empty unless both are
/// models with times, and have a layer in common.
Table LayerChanges(const Record& before, const Record& after, double least_share);

}  // namespace loopscope::report
