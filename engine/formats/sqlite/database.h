#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.h"

struct sqlite3;
struct sqlite3_stmt;

namespace loopscope::inline formats {

/// A prepared statement. Columns are found by name, and one that a table lacks reads as null,
/// because the columns of an export depend on the version that wrote it.
class Statement {
 public:
  Statement(sqlite3* database, const std::string& sql);

  /// Moves to the next row, and returns whether there is one.
  bool Step();
  /// Parameters count from 1. Text must last until `Run`.
  void Bind(int index, int64_t value);
  void Bind(int index, double value);
  void Bind(int index, std::string_view value);
  void Bind(int index, const std::optional<int64_t>& value);
  /// Runs a statement that gives no rows.
  template <class... Values>
  void Run(const Values&... values) {
    [[maybe_unused]] int index = 0;
    (Bind(++index, values), ...);
    Finish();
  }

  const std::vector<std::string>& columns() const { return columns_; }
  bool Has(std::string_view column) const { return IndexOf(column) >= 0; }
  std::optional<int64_t> Integer(std::string_view column) const;
  double Real(std::string_view column) const;
  /// Lasts until the next step.
  std::string_view Text(std::string_view column) const;
  /// A blob is null.
  Json Value(int column) const;

 private:
  friend class Database;

  int IndexOf(std::string_view column) const;

  void Finish();

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  std::vector<std::string> columns_;
};

/// Any failure is an input error with SQLite's reason.
class Database {
 public:
  enum class Access : uint8_t { kRead, kWrite };
  Database(const std::filesystem::path& path, Access access);

  void Execute(const std::string& sql);
  Statement Prepare(const std::string& sql) { return {handle_.get(), sql}; }
  Statement SelectAll(std::string_view table);
  /// Visits each row that can be read, passing over damaged pages, until `visit` returns false.
  /// Returns what was wrong, if anything.
  std::optional<std::string> Salvage(std::string_view table,
                                     const std::function<bool(const Statement&)>& visit);
  /// Without views, which could take any time.
  std::vector<std::string> Tables();

 private:
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace loopscope::inline formats
