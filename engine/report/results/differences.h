#pragma once

#include <span>

#include "attribution/compare_records.h"
#include "report/results/run_facts.h"

// What differs between the two sides of a comparison, and could explain a change in their times.

namespace loopscope::report {

/// "before → after", or just one of them if they are equal.
Message Arrow(const Message& before, const Message& after);

/// `phases` has the comparison of each phase, with the main one first.
Facts DifferencesOf(const AnalysedRecord& before, const AnalysedRecord& after,
                    std::span<const Comparison> phases);

/// The key "differences", with a member for each fact under its English name.
Table DifferenceTable(const Facts& differences);

}  // namespace loopscope::report
