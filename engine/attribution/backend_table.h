#pragma once

#include <optional>

#include "attribution/runtime_comparison.h"

namespace loopscope::inline attribution {

/// A run's trials, with a row for each call and a column for each backend. It points into the
/// record.
struct BackendTable {
  struct Cell {
    const TrialRecord* trial = nullptr;  ///< Null if the kernel is nothing that a library does.
    double ns = 0;                       ///< The median call, with its layout changes.

    bool has_time() const { return trial != nullptr && !trial->call_ns.empty(); }
  };
  struct Row {
    FrameId frame = kNoFrame;
    std::string node;  ///< The model's node that the call is under, or else its own label.
    std::string kernel;
    std::string ran_on;
    std::string caveat;  ///< Of its node.
    std::vector<Cell> cells;
    std::optional<size_t> winner;  ///< Nothing if only one backend ran it.
    bool is_close = false;         ///< The next best is within the noise, or the run is disturbed.
    double error = 0;              ///< The largest of any library.
    double ran_ns = 0;             ///< Of the backend that it ran on.
  };

  explicit BackendTable(const Record& record);

  RuntimeComparison runtime;
  std::vector<std::string> backends;            ///< Those with compilers come first.
  std::vector<Row> rows;                        ///< In the order of the program.
  std::map<std::string, std::string> versions;  ///< Of those that have one.
  std::optional<int64_t> runtime_ns;            ///< ONNX Runtime's median step, if it ran too.
  /// Of a step with each backend, where the first one runs what it does not.
  std::vector<double> totals;
  double best_total = 0;
  double error = 0;
  bool is_disturbed = false;  ///< A busy machine may have decided every winner.
};

}  // namespace loopscope::inline attribution
