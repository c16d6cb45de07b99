#pragma once

#include <exception>
#include <mutex>

#include "query/table.h"
#include "trace/string_table.h"

struct sqlite3;

namespace loopscope::query {

/// The rows of a statement. As in SQLite, each cell has a type of its own.
struct SqlResult {
  /// A blob becomes its bytes in hexadecimal digits.
  using Cell = std::variant<std::monostate, int64_t, double, const std::string*>;

  SqlResult() = default;
  SqlResult(const SqlResult&) = delete;
  SqlResult& operator=(const SqlResult&) = delete;

  std::vector<std::string> columns;
  std::vector<ColumnType>
      declared;             ///< For each column. It matters only if all its cells are null.
  std::vector<Cell> cells;  ///< Row by row.
  StringTable texts;        ///< What the cells point to.
  bool has_more = false;    ///< Whether the limit on rows has left some out.

  size_t rows() const { return columns.empty() ? 0 : cells.size() / columns.size(); }
  const Cell& At(size_t row, size_t column) const { return cells[row * columns.size() + column]; }
};

/// Null is "", and a real has the fewest digits that give it back.
std::string CellText(const SqlResult::Cell& cell);
/// Each column gets the widest type of its cells: integer, then real, then text.
Table TableOf(const std::shared_ptr<const SqlResult>& result);

/// Answers SQL about some tables, and keeps the indices that it makes for later statements. A
/// statement can only read, and cannot reach a file. Any thread may ask, one at a time.
class SqlSession {
 public:
  explicit SqlSession(std::vector<Table> tables);

  /// `sql` is one statement. It can be cancelled through a `CancellationScope`.
  std::shared_ptr<const SqlResult> Run(const std::string& sql, size_t most_rows = SIZE_MAX);

 private:
  [[noreturn]] void ThrowFailure();

  std::mutex mutex_;
  std::string table_names_;
  std::exception_ptr failure_;
  bool is_refused_ = false;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace loopscope::query
