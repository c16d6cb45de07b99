#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "support/listing.h"
#include "support/progress.h"

namespace loopscope::inline record {

/// The files in `folder` that are named as TVM's `DumpIR` names them, such as `012_FuseOps.py`, in
/// order of number. None unless it has at least two.
std::vector<Listing> ReadPipeline(const std::filesystem::path& folder, const Progress& progress);

/// Where one dump stands among the others. Each number is an index of the dumps.
struct DumpLink {
  /// The dump of the module that this pass was given. The first dump of a module has none.
  std::optional<size_t> before;
  /// The first dump of its module, which all the passes of one build share.
  size_t build = 0;
  /// The pass that ran its build, if that is nested in the build of another module.
  std::optional<size_t> inside;
  bool is_unchanged = false;  ///< Its text is that of `before`.
};

/// A link for each dump. `DumpIR` numbers the passes of all modules in one sequence, so the file
/// before a dump is often of another module. This tells modules apart by their functions.
std::vector<DumpLink> LinkDumps(std::span<const Listing> dumps);

}  // namespace loopscope::inline record
