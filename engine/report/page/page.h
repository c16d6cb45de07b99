#pragma once

#include <filesystem>
#include <string>

#include "attribution/compare_records.h"

namespace loopscope::report {

struct PageOptions {
  /// What the record is compared with, if anything.
  const AnalysedRecord* baseline = nullptr;
  /// Leaves out host names, user paths and environment variables, as an export does.
  bool anonymise = false;
};

/// All that there is to say of a trace, a run or a recording, as one HTML page that needs no other
/// file and no network.
std::string ReportPage(const AnalysedRecord& shown, const PageOptions& options);

/// Refuses a name that does not end in `.html`, which might be that of a trace.
void CheckPageName(const std::filesystem::path& path);

}  // namespace loopscope::report
