#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "record/record.h"
#include "report/report.h"

namespace loopscope::cli {

/// While it lives, a subcommand that runs on this thread reads no file and prints nothing. It takes
/// its inputs from here, and leaves its results here. So Python has the very commands of the shell.
class Embedding {
 public:
  /// The second input, if any, is the other side of a comparison.
  explicit Embedding(std::vector<std::shared_ptr<const Record>> records);
  Embedding(const Embedding&) = delete;
  Embedding& operator=(const Embedding&) = delete;
  ~Embedding();

  /// That of this thread, or null.
  static Embedding* Current();

  const std::vector<std::shared_ptr<const Record>> inputs;
  std::optional<report::Report> report;
  std::vector<std::string> messages;
};

}  // namespace loopscope::cli
