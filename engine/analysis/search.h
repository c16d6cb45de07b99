#pragma once

#include <string_view>
#include <vector>

#include "support/progress.h"
#include "trace/region.h"

namespace loopscope::inline analysis {

/// The slices whose name or category contains `query`, in order of time. After "arg:", it is looked
/// for in their arguments. The case of ASCII letters does not matter.
std::vector<SliceId> Search(const Trace& trace, std::string_view query,
                            const Progress& progress = {});

/// The slices of exactly this name, in order of time.
std::vector<SliceId> SlicesNamed(const Trace& trace, std::string_view name,
                                 const Region& region = {});

/// One flag for each track: whether "process / track" contains any of `words`, in any case.
std::vector<bool> TracksMatching(const Trace& trace, std::span<const std::string> words);

}  // namespace loopscope::inline analysis
