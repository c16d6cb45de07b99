#pragma once

#include <exception>

#include "query/table.h"

struct sqlite3;

namespace loopscope::query {

/// Makes `table` a read-only table of `database`. An exception cannot pass through SQLite, so one
/// that a column throws is left in `failure`, which must outlast the database.
void AddVirtualTable(sqlite3* database, Table table, std::exception_ptr& failure);

}  // namespace loopscope::query
