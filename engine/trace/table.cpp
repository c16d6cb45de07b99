#include "trace/table.h"

#include <algorithm>

namespace loopscope::inline trace {

Table JoinedTable(std::span<const Table> tables) {
  Table joined;
  for (const Table& table : tables) {
    std::vector<size_t> places;
    for (const std::string& column : table.columns) {
      places.push_back(std::ranges::find(joined.columns, column) - joined.columns.begin());
      if (places.back() == joined.columns.size()) joined.columns.push_back(column);
    }
    for (const Table::Row& row : table.rows) {
      std::vector<std::string>& cells = joined.rows.emplace_back(row).cells;
      cells.assign(joined.columns.size(), "");
      for (size_t i = 0; i < places.size(); ++i) cells[places[i]] = row.cells[i];
    }
  }
  for (Table::Row& row : joined.rows) row.cells.resize(joined.columns.size());
  return joined;
}

}  // namespace loopscope::inline trace
