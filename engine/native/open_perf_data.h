#pragma once

#include <filesystem>

#include "record/record.h"
#include "support/byte_source.h"
#include "support/progress.h"

namespace loopscope::native {

/// Reads a perf.data as a recording, with the binaries that are on this machine.
Record OpenPerfData(ByteSource& bytes, const std::filesystem::path& path,
                    const Progress& progress = {});

}  // namespace loopscope::native
