#pragma once

#include <map>
#include <vector>

#include "attribution/attribution.h"

// The share of a step, or of a range, that belongs beside each line of code.

namespace loopscope::inline attribution {

/// By line of the source. The head of a function, loop or block, and a call, have all the time in
/// them; any other statement has its own.
std::map<int, double> HeatOfSource(const Record& record, const Attribution& times);

/// The same for one of a recording's files. A line has all that it calls or has inlined.
std::map<int, double> HeatOfFile(const ProgramRecord& program, const Attribution& times, int file);

/// By row of one of a kernel's listings. An instruction of machine code has its own samples, and a
/// loop in a script all the time in it. Any other row has that of the statement that it is from.
std::vector<double> HeatOfListing(const KernelRecord& kernel, const Listing& listing,
                                  const Attribution& times);

}  // namespace loopscope::inline attribution
