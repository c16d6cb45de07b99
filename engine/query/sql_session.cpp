#include "query/sql_session.h"

#include <fmt/ranges.h>
#include <sqlite3.h>

#include <span>

#include "query/virtual_table.h"
#include "support/progress.h"

namespace loopscope::query {
namespace {

using PreparedStatement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

bool OnlyReads(int action, const char* subject) {
  const auto is = [subject](const char* name) { return sqlite3_stricmp(subject, name) == 0; };
  if (action == SQLITE_PRAGMA) return is("table_info") || is("table_list");
  // A table-valued function, such as json_each, asks for this as it declares its columns. A
  // statement that would really write the schema is refused by SQLite itself.
  if (action == SQLITE_UPDATE) return is("sqlite_master");
  return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION ||
         action == SQLITE_RECURSIVE;
}

SqlResult::Cell CellOf(sqlite3_stmt* statement, int column, StringTable& texts) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL) return {};
  if (type == SQLITE_INTEGER) return int64_t{sqlite3_column_int64(statement, column)};
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, column);
  const auto* first = static_cast<const uint8_t*>(sqlite3_column_blob(statement, column));
  const auto size = static_cast<size_t>(sqlite3_column_bytes(statement, column));
  if (type == SQLITE_BLOB)
    return &texts[texts.Intern(fmt::format("{:02x}", fmt::join(std::span(first, size), "")))];
  return &texts[texts.Intern(size > 0 ? std::string_view(reinterpret_cast<const char*>(first), size)
                                      : "")];
}

ColumnType DeclaredType(sqlite3_stmt* statement, int column) {
  const char* type = sqlite3_column_decltype(statement, column);
  if (type == nullptr || std::string_view(type) == "INTEGER") return ColumnType::kIntegers;
  return std::string_view(type) == "REAL" ? ColumnType::kReals : ColumnType::kTexts;
}

Column ResultColumn(const std::shared_ptr<const SqlResult>& result, size_t column) {
  size_t widest = 0;
  for (size_t row = 0; row < result->rows(); ++row)
    widest = std::max(widest, result->At(row, column).index());
  const ColumnType type =
      widest > 0 ? static_cast<ColumnType>(widest - 1) : result->declared[column];
  const auto integers = [result, column](size_t row) {
    const auto* integer = std::get_if<int64_t>(&result->At(row, column));
    return integer != nullptr ? std::optional(*integer) : std::nullopt;
  };
  const auto reals = [result, column, integers](size_t row) -> std::optional<double> {
    const auto* real = std::get_if<double>(&result->At(row, column));
    return real != nullptr ? std::optional(*real) : std::optional<double>(integers(row));
  };
  const auto texts = [result, column,
                      text = std::string()](size_t row) mutable -> std::optional<std::string_view> {
    const SqlResult::Cell& cell = result->At(row, column);
    if (std::holds_alternative<std::monostate>(cell)) return std::nullopt;
    text = CellText(cell);
    return text;
  };
  const std::string& name = result->columns[column];
  if (type == ColumnType::kIntegers) return {name, [integers] { return Integers(integers); }};
  if (type == ColumnType::kReals) return {name, [reals] { return Reals(reals); }};
  return {name, [texts] { return Texts(texts); }};
}

}  // namespace

std::string CellText(const SqlResult::Cell& cell) {
  if (const auto* integer = std::get_if<int64_t>(&cell)) return std::to_string(*integer);
  if (const auto* real = std::get_if<double>(&cell)) return fmt::to_string(*real);
  const auto* text = std::get_if<const std::string*>(&cell);
  return text != nullptr ? **text : "";
}

Table TableOf(const std::shared_ptr<const SqlResult>& result) {
  Table table{.rows = [result] { return result->rows(); }};
  for (size_t column = 0; column < result->columns.size(); ++column)
    table.columns.push_back(ResultColumn(result, column));
  return table;
}

SqlSession::SqlSession(std::vector<Table> tables) : database_(nullptr, sqlite3_close_v2) {
  constexpr int kInstructionsBetweenChecks = 50'000;
  sqlite3* database = nullptr;
  const int status =
      sqlite3_open_v2(":memory:", &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(database);
  if (status != SQLITE_OK) throw std::bad_alloc();
  // Otherwise a mistyped "column" would be taken for a text, and give a wrong answer in silence.
  sqlite3_db_config(database, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  for (Table& table : tables) {
    table_names_ += (table_names_.empty() ? "" : ", ") + table.name;
    AddVirtualTable(database, std::move(table), failure_);
  }
  sqlite3_set_authorizer(
      database,
      [](void* is_refused, int action, const char* subject, const char*, const char*, const char*) {
        if (OnlyReads(action, subject)) return SQLITE_OK;
        *static_cast<bool*>(is_refused) = true;
        return SQLITE_DENY;
      },
      &is_refused_);
  sqlite3_progress_handler(
      database, kInstructionsBetweenChecks,
      [](void* failure) {
        try {
          StopIfCancelled();
          return 0;
        } catch (const Error&) {
          *static_cast<std::exception_ptr*>(failure) = std::current_exception();
          return 1;
        }
      },
      &failure_);
}

void SqlSession::ThrowFailure() {
  if (failure_) std::rethrow_exception(failure_);
  const std::string_view reason = sqlite3_errmsg(database_.get());
  if (is_refused_ || reason.ends_with("may not be modified"))
    throw InputError("SQL: a query can only read the trace");
  if (reason.starts_with("no such table"))
    throw InputError("SQL: {}. The tables are: {}", reason, table_names_);
  if (reason.starts_with("no such column"))
    throw InputError(
        "SQL: {}. Texts go in 'single quotes', and PRAGMA table_info(slice) lists a table's "
        "columns",
        reason);
  if (reason == "malformed JSON")
    throw InputError(
        "SQL: {}. A slice without arguments has an empty args, so read nullif(args, '')", reason);
  throw InputError("SQL: {}", reason);
}

std::shared_ptr<const SqlResult> SqlSession::Run(const std::string& sql, size_t most_rows) {
  const std::scoped_lock lock(mutex_);
  failure_ = nullptr;
  is_refused_ = false;
  const char* rest = sql.c_str();
  // It is null once only comments and semicolons are left.
  const auto prepare_next = [&] {
    sqlite3_stmt* handle = nullptr;
    while (handle == nullptr && *rest != '\0') {
      if (sqlite3_prepare_v2(database_.get(), rest, -1, &handle, &rest) != SQLITE_OK)
        ThrowFailure();
    }
    return PreparedStatement(handle, sqlite3_finalize);
  };
  const PreparedStatement statement = prepare_next();
  if (!statement) throw InputError("SQL: there is no statement");
  if (prepare_next()) throw InputError("SQL: give one statement at a time");
  if (sqlite3_stmt_readonly(statement.get()) == 0)
    throw InputError("SQL: a query can only read the trace");
  const auto result = std::make_shared<SqlResult>();
  const int columns = sqlite3_column_count(statement.get());
  for (int column = 0; column < columns; ++column) {
    result->columns.emplace_back(sqlite3_column_name(statement.get(), column));
    result->declared.push_back(DeclaredType(statement.get(), column));
  }
  for (int status = 0; (status = sqlite3_step(statement.get())) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) ThrowFailure();
    result->has_more = result->rows() == most_rows;
    if (result->has_more) break;
    for (int column = 0; column < columns; ++column)
      result->cells.push_back(CellOf(statement.get(), column, result->texts));
  }
  return result;
}

}  // namespace loopscope::query
