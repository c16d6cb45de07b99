// SQLite makes no index of its own for a virtual table, so without help every join would be
// quadratic, and every grouping would sort. Here any column of integers or labels gets an index,
// which is a `RowOrder`, when a plan first wants one. A plan names one such column and the
// comparisons on it, and reads the stretch of that order that they allow. SQLite still tests each
// row itself, so a comparison that is unusual, such as that of an integer with a text, simply
// narrows nothing.

#include "query/virtual_table.h"

#include <fmt/ranges.h>
#include <sqlite3.h>

#include <array>
#include <span>

#include "query/row_order.h"
#include "support/error.h"

namespace loopscope::query {
namespace {

constexpr int kNoColumn = -1;

class IndexedTable {
 public:
  IndexedTable(Table table, std::exception_ptr& failure)
      : table_(std::move(table)),
        failure_(failure),
        values_(table_.columns.size()),
        orders_(table_.columns.size() + 1) {}

  const Table& table() const { return table_; }
  bool IsId(int column) const { return table_.columns[column].name == "id"; }
  ColumnType TypeOf(int column) const { return table_.columns[column].type; }

  const Values& ValuesOf(int column) {
    std::optional<Values>& values = values_[column];
    return values ? *values : values.emplace(table_.columns[column].values());
  }

  const RowOrder& OrderOf(int column) {
    std::optional<RowOrder>& order = orders_[column + 1];
    if (order) return *order;
    if (column == kNoColumn || IsId(column)) return order.emplace(table_.rows());
    if (const auto* labels = std::get_if<Labels>(&ValuesOf(column)))
      return order.emplace(table_.rows(), *labels);
    return order.emplace(table_.rows(), std::get<Integers>(ValuesOf(column)));
  }

  template <class Work>
  int Guarded(const Work& work) {
    try {
      work();
      return SQLITE_OK;
    } catch (...) {
      failure_ = std::current_exception();
      return SQLITE_ERROR;
    }
  }

 private:
  Table table_;
  std::exception_ptr& failure_;
  std::vector<std::optional<Values>> values_;
  std::vector<std::optional<RowOrder>> orders_;  // The first is the table's own.
};

struct TableHandle : sqlite3_vtab {
  IndexedTable* indexed = nullptr;
};

struct Cursor : sqlite3_vtab_cursor {
  const RowOrder* order = nullptr;
  size_t place = 0;
  size_t end = 0;
  size_t row = 0;
};

IndexedTable& Indexed(sqlite3_vtab* handle) { return *static_cast<TableHandle*>(handle)->indexed; }
Cursor& CursorOf(sqlite3_vtab_cursor* handle) { return *static_cast<Cursor*>(handle); }

class Planner {
 public:
  Planner(const IndexedTable& indexed, sqlite3_index_info& info) : indexed_(indexed), info_(info) {}

  void Plan() {
    const auto rows = static_cast<double>(indexed_.table().rows()) + 1;
    int column = kNoColumn;
    double expected = rows;
    for (int index = 0; index < info_.nConstraint; ++index) {
      if (!CanNarrow(index) || ExpectedRows(index, rows) >= expected) continue;
      column = info_.aConstraint[index].iColumn;
      expected = ExpectedRows(index, rows);
    }
    // To test each row costs less than to sort a large part of them.
    const int ordered = OrderedColumn();
    if (ordered != kNoColumn && ordered != column && expected >= rows * kConstantsShare) {
      column = ordered;
      expected = rows;
    }
    std::string comparisons;
    for (int index = 0; index < info_.nConstraint; ++index) {
      if (!CanNarrow(index) || info_.aConstraint[index].iColumn != column) continue;
      comparisons += static_cast<char>(info_.aConstraint[index].op);
      info_.aConstraintUsage[index].argvIndex = static_cast<int>(comparisons.size());
    }
    info_.idxNum = column;
    info_.idxStr = sqlite3_mprintf("%s", comparisons.c_str());
    info_.needToFreeIdxStr = 1;
    info_.orderByConsumed = ordered != kNoColumn && ordered == column ? 1 : 0;
    info_.estimatedRows = static_cast<int64_t>(expected) + 1;
    info_.estimatedCost = expected + 1;
  }

 private:
  static constexpr double kConstantsShare = 0.1;

  bool CanNarrow(int index) const {
    const auto& constraint = info_.aConstraint[index];
    if (constraint.usable == 0 || constraint.iColumn < 0) return false;
    const bool is_equality = constraint.op == SQLITE_INDEX_CONSTRAINT_EQ;
    if (indexed_.TypeOf(constraint.iColumn) == ColumnType::kLabels)
      return is_equality && sqlite3_stricmp(sqlite3_vtab_collation(&info_, index), "BINARY") == 0;
    const bool is_range = constraint.op == SQLITE_INDEX_CONSTRAINT_GT ||
                          constraint.op == SQLITE_INDEX_CONSTRAINT_GE ||
                          constraint.op == SQLITE_INDEX_CONSTRAINT_LT ||
                          constraint.op == SQLITE_INDEX_CONSTRAINT_LE;
    // A range is worth an index only where the rows are in that order already.
    const std::string& name = indexed_.table().columns[constraint.iColumn].name;
    return indexed_.TypeOf(constraint.iColumn) == ColumnType::kIntegers &&
           (is_equality || (is_range && (name == "id" || name == "start_ns")));
  }

  // These are guesses, of which only the order matters. What a join compares is more selective than
  // a constant, such as a kind or a step.
  double ExpectedRows(int index, double rows) const {
    constexpr double kJoinsShare = 0.001;
    const auto& constraint = info_.aConstraint[index];
    const std::string& name = indexed_.table().columns[constraint.iColumn].name;
    sqlite3_value* constant = nullptr;
    const bool is_constant = sqlite3_vtab_rhs_value(&info_, index, &constant) == SQLITE_OK;
    if (constraint.op != SQLITE_INDEX_CONSTRAINT_EQ) return rows * (is_constant ? 0.05 : 0.01);
    if (name == "id") return 0;
    if (name.ends_with("_id") || name.ends_with("_ns")) return std::min(2.0, rows * kJoinsShare);
    return rows * (is_constant ? kConstantsShare : kJoinsShare);
  }

  // The column by which the statement groups or sorts, if an index gives that order cheaply.
  int OrderedColumn() const {
    if (info_.nOrderBy != 1 || info_.aOrderBy[0].desc != 0 || info_.aOrderBy[0].iColumn < 0)
      return kNoColumn;
    const int column = info_.aOrderBy[0].iColumn;
    return indexed_.IsId(column) || indexed_.TypeOf(column) == ColumnType::kLabels ? column
                                                                                   : kNoColumn;
  }

  const IndexedTable& indexed_;
  sqlite3_index_info& info_;
};

template <class Getter, class Value>
void NarrowTo(Cursor& cursor, const Getter& values, int comparison, const Value& value) {
  const size_t equal =
      cursor.order->PartitionPoint([&](size_t row) { return values(row) < value; });
  const size_t above =
      cursor.order->PartitionPoint([&](size_t row) { return values(row) <= value; });
  if (comparison != SQLITE_INDEX_CONSTRAINT_LT && comparison != SQLITE_INDEX_CONSTRAINT_LE)
    cursor.place = std::max(cursor.place, comparison == SQLITE_INDEX_CONSTRAINT_GT ? above : equal);
  if (comparison != SQLITE_INDEX_CONSTRAINT_GT && comparison != SQLITE_INDEX_CONSTRAINT_GE)
    cursor.end = std::min(cursor.end, comparison == SQLITE_INDEX_CONSTRAINT_LT ? equal : above);
}

void Narrow(Cursor& cursor, const Values& values, int comparison, sqlite3_value* value) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_NULL) cursor.end = 0;
  if (const auto* integers = std::get_if<Integers>(&values); integers && type == SQLITE_INTEGER)
    NarrowTo(cursor, *integers, comparison, int64_t{sqlite3_value_int64(value)});
  if (const auto* labels = std::get_if<Labels>(&values); labels && type == SQLITE_TEXT) {
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    NarrowTo(cursor, *labels, comparison, std::string_view(text, sqlite3_value_bytes(value)));
  }
}

int MoveTo(Cursor& cursor, size_t place) {
  cursor.place = place;
  if (place < cursor.end) cursor.row = (*cursor.order)[place];
  return SQLITE_OK;
}

int Filter(sqlite3_vtab_cursor* handle, int column, const char* comparisons, int count,
           sqlite3_value** arguments) {
  IndexedTable& indexed = Indexed(handle->pVtab);
  return indexed.Guarded([&] {
    Cursor& cursor = CursorOf(handle);
    cursor.order = &indexed.OrderOf(column);
    cursor.place = 0;
    cursor.end = cursor.order->size();
    for (int index = 0; index < count; ++index)
      Narrow(cursor, indexed.ValuesOf(column), comparisons[index], arguments[index]);
    MoveTo(cursor, cursor.place);
  });
}

// A cell that is not written is null.
struct CellWriter {
  sqlite3_context* context;
  size_t row;

  void operator()(const Integers& values) const {
    if (const std::optional<int64_t> value = values(row)) sqlite3_result_int64(context, *value);
  }
  void operator()(const Reals& values) const {
    if (const std::optional<double> value = values(row)) sqlite3_result_double(context, *value);
  }
  void operator()(const Texts& values) const { Write(values(row), SQLITE_TRANSIENT); }
  void operator()(const Labels& values) const { Write(values(row), SQLITE_STATIC); }
  void Write(std::optional<std::string_view> text, sqlite3_destructor_type lifetime) const {
    if (text)
      sqlite3_result_text(context, text->empty() ? "" : text->data(),
                          static_cast<int>(text->size()), lifetime);
  }
};

int Connect(sqlite3* database, void* context, int /*count*/, const char* const* /*arguments*/,
            sqlite3_vtab** handle, char** /*error*/) {
  constexpr std::array kTypes{"INTEGER", "REAL", "TEXT", "TEXT"};
  auto* indexed = static_cast<IndexedTable*>(context);
  std::vector<std::string> columns;
  for (const Column& column : indexed->table().columns)
    columns.push_back(
        fmt::format("{} {}", column.name, kTypes.at(static_cast<size_t>(column.type))));
  const std::string schema = fmt::format("CREATE TABLE x ({})", fmt::join(columns, ", "));
  if (const int status = sqlite3_declare_vtab(database, schema.c_str()); status != SQLITE_OK)
    return status;
  *handle = new TableHandle{{}, indexed};
  return SQLITE_OK;
}

sqlite3_module MakeModule() {
  sqlite3_module module{};
  module.xCreate = module.xConnect = Connect;
  module.xDestroy = module.xDisconnect = [](sqlite3_vtab* handle) {
    delete static_cast<TableHandle*>(handle);
    return SQLITE_OK;
  };
  module.xBestIndex = [](sqlite3_vtab* handle, sqlite3_index_info* info) {
    return Indexed(handle).Guarded([&] { Planner(Indexed(handle), *info).Plan(); });
  };
  module.xOpen = [](sqlite3_vtab* /*table*/, sqlite3_vtab_cursor** handle) {
    *handle = new Cursor{};
    return SQLITE_OK;
  };
  module.xClose = [](sqlite3_vtab_cursor* handle) {
    delete &CursorOf(handle);
    return SQLITE_OK;
  };
  module.xFilter = Filter;
  module.xNext = [](sqlite3_vtab_cursor* handle) {
    return MoveTo(CursorOf(handle), CursorOf(handle).place + 1);
  };
  module.xEof = [](sqlite3_vtab_cursor* handle) {
    return CursorOf(handle).place >= CursorOf(handle).end ? 1 : 0;
  };
  module.xColumn = [](sqlite3_vtab_cursor* handle, sqlite3_context* context, int column) {
    IndexedTable& indexed = Indexed(handle->pVtab);
    return indexed.Guarded(
        [&] { std::visit(CellWriter{context, CursorOf(handle).row}, indexed.ValuesOf(column)); });
  };
  module.xRowid = [](sqlite3_vtab_cursor* handle, sqlite3_int64* id) {
    *id = static_cast<sqlite3_int64>(CursorOf(handle).row);
    return SQLITE_OK;
  };
  return module;
}

}  // namespace

void AddVirtualTable(sqlite3* database, Table table, std::exception_ptr& failure) {
  static const sqlite3_module kModule = MakeModule();
  const std::string module = "loopscope_" + table.name;
  const std::string create = fmt::format("CREATE VIRTUAL TABLE {} USING {}", table.name, module);
  sqlite3_create_module_v2(database, module.c_str(), &kModule,
                           new IndexedTable(std::move(table), failure),
                           [](void* context) { delete static_cast<IndexedTable*>(context); });
  if (sqlite3_exec(database, create.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK)
    throw MisuseError("{}: {}", create, sqlite3_errmsg(database));
}

}  // namespace loopscope::query
