#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace loopscope::inline trace {

/// Measurements that have no start times, and so are never drawn on a timeline.
struct Table {
  struct Row {
    std::vector<std::string> cells;  ///< As the file has them, one for each column.
    // What a summary takes from the row.
    std::string name;
    std::string category;
    std::string shape;
    int64_t count = 1;
    int64_t total_ns = 0;
  };

  uint32_t source = 0;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

/// The rows of all, under the columns of any.
Table JoinedTable(std::span<const Table> tables);

}  // namespace loopscope::inline trace
