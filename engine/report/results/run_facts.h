#pragma once

#include <vector>

#include "attribution/attribution.h"
#include "record/record.h"
#include "report/table.h"

// What was measured, and how.

namespace loopscope::report {

struct Fact {
  Message name;
  Message value;
};
using Facts = std::vector<Fact>;

/// Of its run, or of the files that its trace came from. Empty for a program that has not run.
Facts FactsOf(const Record& record);
/// What was not the same for two runs, each as "from this to that".
Facts RunDifferences(const Record& before, const Record& after);

/// The record in one sentence.
Message RecordHeadline(const Record& record);
Message CheckText(const CheckResult& check, const std::string& judge = "reference");
/// The backend whose results those of a run were checked against.
std::string JudgeOf(const RunInfo& run);
/// A phrase for each result that differs from the user's file.
Messages UnexpectedResults(const RunInfo& run);
Message SamplingText(const Record& record, const RunInfo& run);
/// Says that a run is disturbed, and why. It is empty for any other record.
Message DisturbanceWarning(const Record& record);
/// Says why two records get no change between them. It is empty unless either is disturbed.
Message WhyNoChange(const Record& before, const Record& after);
/// Says what the times of a range rest on.
Message RangeText(const Attribution& times);

}  // namespace loopscope::report
