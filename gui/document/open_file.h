#pragma once

#include <memory>
#include <string>

#include "record/record.h"
#include "support/progress.h"

namespace loopscope {

struct OpenedFile {
  std::shared_ptr<const Record> record;
  /// The text that a run executes. Empty for a saved run whose source was cut short.
  std::string runnable_source;
};

/// The bytes of a file, or of a bundled example, whose path starts with ":/".
std::string ReadFileOrExample(const std::string& path);

/// Reads a program or a saved run, told apart by content. Nothing is executed.
OpenedFile OpenFile(const std::string& path, const Progress& progress);

}  // namespace loopscope
