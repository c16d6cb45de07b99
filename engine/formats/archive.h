#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "support/byte_source.h"

namespace loopscope::inline formats {

/// Whether these bytes are a tar or zip archive, or are compressed with xz or bzip2.
bool IsArchive(std::string_view head);

/// Visits each plain file of an archive with its path and its bytes, in the archive's order.
/// Nothing is written to disk. A compressed file that is no archive is one file without a path.
/// Returns why the reading stopped early, or "".
std::string ForEachArchived(ByteSource& bytes,
                            const std::function<void(const std::string&, ByteSource&)>& visit);

}  // namespace loopscope::inline formats
