#pragma once

#include "native/function_table.h"
#include "record/record.h"

namespace loopscope::native {

/// Finds the functions, loops and lines of the samples, and fills in the rest of `recording`. The
/// record that it returns has no timeline yet, and its samples keep their times.
Record DescribeSamples(CollectedSamples collected, CodeImages& images, SamplingContext context,
                       Recording recording);

}  // namespace loopscope::native
