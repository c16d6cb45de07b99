#pragma once

#include "analysis/overview.h"
#include "report/table.h"

// The findings of an overview, in words.

namespace loopscope::report {

/// A row for each finding, which leads to its slices. People are shown five columns: what it
/// costs, what happens, what to change, what that could gain, and why it may be overstated.
Table FindingTable(const Analysis& analysis, const Overview& overview);

/// A slice's name, short enough for a sentence.
Message NameInSentence(const std::string& name);
/// "the data loader (DataLoader.__next__)", as the end of "more time in ...".
Message HabitName(const Habit& habit);
Message OutOfMemoryText(const Message& device, int64_t bytes, const std::string& owner,
                        std::optional<int64_t> unused_bytes);
Message MemoryGrowthText(const Message& device, int64_t bytes, const std::string& keeper);
/// Why growth of the host's memory may be no leak.
Message HostGrowthCaveat();

}  // namespace loopscope::report
