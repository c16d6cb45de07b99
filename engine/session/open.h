#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "record/record.h"
#include "support/progress.h"

// Opening any file, which is told apart by its content. Nothing in it is ever executed.

namespace loopscope::session {

/// As the system has them, which need not be UTF-8. One that starts with ":/" names a bundled file,
/// such as ":/examples/matmul.py".
using Paths = std::vector<std::string>;

inline bool IsBundled(std::string_view path) { return path.starts_with(":/"); }
/// Where a file is on the disk.
std::filesystem::path Locate(const std::string& path);

/// A program, before a front end has read it.
struct ProgramFile {
  enum class Format : uint8_t { kScript, kModel };

  std::string path;
  Format format = Format::kScript;
  /// Empty for a model in a plain file, whose weights are read only when they are needed.
  std::string bytes;
};

struct Opened {
  /// `ContentsOf` says what it is.
  std::shared_ptr<const Record> record;
  /// What a run would execute. Traces have none, nor has a saved run whose source was cut short.
  std::optional<ProgramFile> program;
};

struct OpenOptions {
  /// Reads a program. The front ends are in the engine's other half, so the caller brings them.
  std::function<ProgramRecord(const ProgramFile&)> describe;
  /// If it is set, it may change a trace or a saved run's timeline before that becomes a record.
  std::function<Trace(Trace)> adjust;
};

/// Reads a program, a saved run, a folder of dumps, a model with its profile, or traces as one.
Opened Open(const Paths& paths, const OpenOptions& options, const Progress& progress = {});

/// Reads a file that must be a program.
ProgramFile ReadProgramFile(const std::string& path);
/// Reads a file or folder that must have times: traces, a saved run or recording, or a perf.data.
Record ReadRecord(const std::string& path, const Progress& progress = {});

/// It is false for a pipe, since a look would use that up.
bool IsModelFile(const std::string& path);

/// Which of these files open together: all the traces, and each program alone. A model and one
/// trace stay together.
std::vector<Paths> GroupForOpening(const Paths& paths);

/// Refuses a place where a run of `program` must not be saved, or cannot be.
void CheckSavePath(const std::string& output, const std::string& program,
                   const RunSettings& settings);

}  // namespace loopscope::session
