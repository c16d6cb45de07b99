#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace loopscope::inline trace {

/// Measurements that have no start times, and so are never drawn on a timeline.
struct Table {
  enum class Holds : uint8_t {
    kOperators,  ///< The times of operators, on whichever device.
    kLayers,     ///< The times of a model's layers on a GPU, in an average run.
    /// Kernels that were each run alone, to measure them. Their times add up to no step, so beside
    /// a timeline they only describe its kernels. The `shape` of a row is its grid.
    kLaunches,
    kNoTimes,  ///< It is only shown and exported.
  };
  /// In a table of launches, the columns that most users want come first, and these are all of
  /// them.
  static constexpr size_t kLeadingColumns = 7;

  struct Row {
    std::vector<std::string> cells;  ///< As the file has them, one for each column.
    // What a summary takes from the row.
    std::string name;
    std::string category;
    std::string shape;
    int64_t count = 1;
    int64_t total_ns = 0;
    std::vector<std::string> nodes;  ///< For a layer, the model's nodes that its name gives.
  };

  uint32_t source = 0;
  std::vector<std::string> columns;
  std::vector<Row> rows;
  Holds holds = Holds::kOperators;
};

/// The rows of all, under the columns of any.
Table JoinedTable(std::span<const Table> tables);

}  // namespace loopscope::inline trace
