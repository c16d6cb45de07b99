#include "formats/sqlite/database.h"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <fstream>
#include <limits>

#include "support/error.h"

namespace loopscope::inline formats {
namespace {

Error DatabaseError(sqlite3* database) { return InputError("{}", sqlite3_errmsg(database)); }

// To read a database in WAL mode, SQLite makes two files beside it and leaves them there, which
// fails in a read-only folder. They are needed only if a log holds rows that the file lacks.
bool IsWalWithoutLog(const std::filesystem::path& path) {
  constexpr size_t kReadVersionAt = 19;
  constexpr char kWalVersion = 2;
  std::array<char, kReadVersionAt + 1> header{};
  std::ifstream(path, std::ios::binary).read(header.data(), header.size());
  if (header[kReadVersionAt] != kWalVersion) return false;
  std::error_code missing;
  const uintmax_t log_bytes = file_size(canonical(path, missing) += "-wal", missing);
  return missing || log_bytes == 0;
}

std::string FileAddress(const std::filesystem::path& path) {
  std::string address = "file://";
  for (const char c : absolute(path).string()) {
    const auto byte = static_cast<uint8_t>(c);
    address +=
        std::isalnum(byte) != 0 || c == '/' ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace

Statement::Statement(sqlite3* database, const std::string& sql)
    : handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* handle = nullptr;
  if (sqlite3_prepare_v2(database, sql.c_str(), -1, &handle, nullptr) != SQLITE_OK)
    throw DatabaseError(database);
  handle_.reset(handle);
  for (int i = 0; i < sqlite3_column_count(handle); ++i)
    columns_.emplace_back(sqlite3_column_name(handle, i));
}

bool Statement::Step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    throw DatabaseError(sqlite3_db_handle(handle_.get()));
  return status == SQLITE_ROW;
}

void Statement::Finish() {
  Step();
  sqlite3_reset(handle_.get());
}

int Statement::IndexOf(std::string_view column) const {
  const auto found = std::ranges::find(columns_, column);
  return found == columns_.end() ? -1 : static_cast<int>(found - columns_.begin());
}

std::optional<int64_t> Statement::Integer(std::string_view column) const {
  const int index = IndexOf(column);
  if (index < 0 || sqlite3_column_type(handle_.get(), index) == SQLITE_NULL) return std::nullopt;
  return sqlite3_column_int64(handle_.get(), index);
}

double Statement::Real(std::string_view column) const {
  return Integer(column) ? sqlite3_column_double(handle_.get(), IndexOf(column)) : NAN;
}

std::string_view Statement::Text(std::string_view column) const {
  const int index = IndexOf(column);
  const unsigned char* text = index < 0 ? nullptr : sqlite3_column_text(handle_.get(), index);
  if (text == nullptr) return "";
  return {reinterpret_cast<const char*>(text),
          static_cast<size_t>(sqlite3_column_bytes(handle_.get(), index))};
}

Json Statement::Value(int column) const {
  switch (sqlite3_column_type(handle_.get(), column)) {
    case SQLITE_INTEGER:
      return sqlite3_column_int64(handle_.get(), column);
    case SQLITE_FLOAT:
      return sqlite3_column_double(handle_.get(), column);
    case SQLITE_TEXT:
      return Text(columns_[column]);
    default:
      return nullptr;
  }
}

void Statement::Bind(int index, int64_t value) { sqlite3_bind_int64(handle_.get(), index, value); }

void Statement::Bind(int index, double value) { sqlite3_bind_double(handle_.get(), index, value); }

void Statement::Bind(int index, std::string_view value) {
  sqlite3_bind_text64(handle_.get(), index, value.empty() ? "" : value.data(), value.size(),
                      SQLITE_STATIC, SQLITE_UTF8);
}

void Statement::Bind(int index, const std::optional<int64_t>& value) {
  if (value) return Bind(index, *value);
  sqlite3_bind_null(handle_.get(), index);
}

Database::Database(const std::filesystem::path& path, Access access)
    : handle_(nullptr, sqlite3_close_v2) {
  sqlite3* handle = nullptr;
  const bool is_immutable = access == Access::kRead && IsWalWithoutLog(path);
  const std::string address = FileAddress(path) + (is_immutable ? "?immutable=1" : "");
  const int mode = access == Access::kRead ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  const int status = sqlite3_open_v2(address.c_str(), &handle,
                                     SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI | mode, nullptr);
  handle_.reset(handle);
  if (status != SQLITE_OK) throw DatabaseError(handle);
  // The first lets a file that is cut short be read as far as it goes. A new file is renamed into
  // place when it is whole, and so needs no journal.
  Execute(access == Access::kRead ? "PRAGMA writable_schema = ON" : "PRAGMA journal_mode = OFF");
}

void Database::Execute(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    throw DatabaseError(handle_.get());
}

Statement Database::SelectAll(std::string_view table) {
  const std::unique_ptr<char, void (*)(void*)> sql(
      sqlite3_mprintf(R"(SELECT * FROM "%w")", std::string(table).c_str()), sqlite3_free);
  return Prepare(sql.get());
}

std::optional<std::string> Database::Salvage(std::string_view table,
                                             const std::function<bool(const Statement&)>& visit) {
  constexpr int kMaxRowsInAPage = 1024;  // Past that many failures, the steps grow.
  constexpr int kMaxFailures = kMaxRowsInAPage + 32;
  const std::unique_ptr<char, void (*)(void*)> sql(
      sqlite3_mprintf(R"(SELECT *, rowid FROM "%w" WHERE rowid >= ?)", std::string(table).c_str()),
      sqlite3_free);
  std::optional<std::string> damage;
  int64_t next = std::numeric_limits<int64_t>::min();
  for (int failures = 0; failures < kMaxFailures; ++failures) {
    std::optional<Statement> row;
    const auto step = [&]() -> std::optional<bool> {
      try {
        if (!row) {
          row.emplace(Prepare(sql.get())).columns_.pop_back();
          row->Bind(1, next);
        }
        return row->Step();
      } catch (const Error& error) {
        damage = error.message();
        return std::nullopt;
      }
    };
    for (std::optional<bool> has_row; (has_row = step()); failures = 0) {
      if (!*has_row || !row || !visit(*row)) return damage;
      const int64_t id =
          sqlite3_column_int64(row->handle_.get(), static_cast<int>(row->columns_.size()));
      // Only a damaged file has ids out of order, and following them might never end.
      if (id < next || id > std::numeric_limits<int64_t>::max() / 2)
        return "its rows are out of order";
      next = id + 1;
    }
    next = std::max<int64_t>(next, 0) + (int64_t{1} << std::max(0, failures - kMaxRowsInAPage));
  }
  return damage;
}

std::vector<std::string> Database::Tables() {
  std::vector<std::string> tables;
  for (Statement row = Prepare("SELECT name FROM sqlite_master WHERE type = 'table'"); row.Step();)
    tables.emplace_back(row.Text("name"));
  return tables;
}

}  // namespace loopscope::inline formats
