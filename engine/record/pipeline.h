#pragma once

#include <filesystem>
#include <vector>

#include "support/listing.h"
#include "support/progress.h"

namespace loopscope {

/// The files in `folder` that are named as TVM's `DumpIR` names them, such as `012_FuseOps.py`, in
/// order of number. None unless it has at least two.
std::vector<Listing> ReadPipeline(const std::filesystem::path& folder, const Progress& progress);

}  // namespace loopscope
