#include "python/arrow_stream.h"

#include "query/row_order.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace loopscope::python {

struct ArrowTable {
  struct Array {
    std::string name;
    const char* format = "+s";  // A structure, whose children are the columns.
    size_t length = 0;
    size_t nulls = 0;
    std::vector<const void*> buffers{
        nullptr};  // The first has a bit for each row that is not null.
    std::vector<std::shared_ptr<const void>> storage;
    std::vector<Array> children;
    std::unique_ptr<Array> dictionary;

    template <class Item>
    const void* Keep(std::vector<Item> items) {
      items.reserve(1);  // Some readers refuse a null pointer even for no items.
      const auto kept = std::make_shared<const std::vector<Item>>(std::move(items));
      storage.push_back(kept);
      return kept->data();
    }
  };

  Array root;
};

namespace {

using Array = ArrowTable::Array;

// Calls `add` with the value of each row, or with an empty one for null.
template <class Getter, class Add>
Array ArrayOfRows(const char* format, size_t rows, const Getter& values, const Add& add) {
  Array array{.format = format, .length = rows};
  std::vector<uint8_t> is_valid((rows + 7) / 8);
  for (size_t row = 0; row < rows; ++row) {
    const auto value = values(row);
    is_valid[row / 8] |= static_cast<uint8_t>(value.has_value()) << (row % 8);
    array.nulls += value ? 0 : 1;
    add(value.value_or(typename decltype(value)::value_type()));
  }
  if (array.nulls > 0) array.buffers[0] = array.Keep(std::move(is_valid));
  return array;
}

template <class Number, class Getter>
Array NumberArray(const char* format, size_t rows, const Getter& values) {
  std::vector<Number> numbers;
  numbers.reserve(rows);
  Array array =
      ArrayOfRows(format, rows, values, [&](Number number) { numbers.push_back(number); });
  array.buffers.push_back(array.Keep(std::move(numbers)));
  return array;
}

struct ArrayMaker {
  size_t rows;

  Array operator()(const query::Integers& values) const {
    return NumberArray<int64_t>("l", rows, values);
  }
  Array operator()(const query::Reals& values) const {
    return NumberArray<double>("g", rows, values);
  }
  Array operator()(const query::Texts& values) const {
    std::vector<int64_t> offsets{0};
    std::vector<char> bytes;
    Array array = ArrayOfRows("U", rows, values, [&](std::string_view text) {
      bytes.insert(bytes.end(), text.begin(), text.end());
      offsets.push_back(std::ssize(bytes));
    });
    array.buffers.push_back(array.Keep(std::move(offsets)));
    array.buffers.push_back(array.Keep(std::move(bytes)));
    return array;
  }
  Array operator()(const query::Labels& values) const {
    std::vector<int32_t> labels(rows);
    std::vector<bool> is_seen(values.count);
    std::vector<int32_t> used;
    for (size_t row = 0; row < rows; ++row) {
      const int32_t label = labels[row] = values.label_of(row);
      if (label == query::Labels::kNull || is_seen[label]) continue;
      is_seen[label] = true;
      used.push_back(label);
    }
    const auto ranked = query::RankLabels(values, std::move(used));
    Array array = NumberArray<int32_t>("i", rows, [&](size_t row) {
      return labels[row] != query::Labels::kNull ? std::optional(ranked.second[labels[row]])
                                                 : std::nullopt;
    });
    array.dictionary = std::make_unique<Array>(ArrayMaker{ranked.first.size()}(
        query::Texts([&](size_t row) { return ranked.first[row]; })));
    return array;
  }
};

// What one exported schema or array owns. A reader may move a child out and release it later, so
// each keeps the table by itself.
template <class Exported>
struct Owned {
  std::shared_ptr<const ArrowTable> table;
  std::vector<Exported> parts;  // The children, or else the dictionary.
  std::vector<Exported*> children;
};

template <class Exported>
Exported Export(const std::shared_ptr<const ArrowTable>& table, const Array& array) {
  constexpr int64_t kNullable = 2;
  auto owned = std::make_unique<Owned<Exported>>();
  owned->table = table;
  for (const Array& child : array.children) owned->parts.push_back(Export<Exported>(table, child));
  for (Exported& part : owned->parts) owned->children.push_back(&part);
  Exported exported{};
  if (array.dictionary)
    exported.dictionary = &owned->parts.emplace_back(Export<Exported>(table, *array.dictionary));
  exported.n_children = std::ssize(owned->children);
  exported.children = owned->children.data();
  if constexpr (std::is_same_v<Exported, ArrowSchema>) {
    exported.format = array.format;
    exported.name = array.name.c_str();
    exported.flags = kNullable;
  } else {
    exported.length = static_cast<int64_t>(array.length);
    exported.null_count = static_cast<int64_t>(array.nulls);
    exported.n_buffers = std::ssize(array.buffers);
    exported.buffers = const_cast<const void**>(array.buffers.data());
  }
  exported.private_data = owned.release();
  exported.release = [](Exported* released) {
    const std::unique_ptr<Owned<Exported>> own(
        static_cast<Owned<Exported>*>(released->private_data));
    for (Exported& part : own->parts) {
      if (part.release != nullptr) part.release(&part);
    }
    released->release = nullptr;
  };
  return exported;
}

struct StreamState {
  std::shared_ptr<const ArrowTable> table;
  bool has_ended = false;
};

StreamState& StateOf(ArrowArrayStream* stream) {
  return *static_cast<StreamState*>(stream->private_data);
}

}  // namespace

std::shared_ptr<const ArrowTable> ToArrow(const query::Table& table) {
  const auto arrow = std::make_shared<ArrowTable>();
  Array& root = arrow->root;
  root.length = table.rows();
  root.children.resize(table.columns.size());
  // The last columns need the analyses, and so take longest.
  InParallel(table.columns.size(), [&](size_t turn) {
    StopIfCancelled();
    const size_t index = table.columns.size() - 1 - turn;
    root.children[index] = std::visit(ArrayMaker{root.length}, table.columns[index].values());
    root.children[index].name = table.columns[index].name;
  });
  return arrow;
}

ArrowArrayStream StreamOf(std::shared_ptr<const ArrowTable> table) {
  return {.get_schema =
              [](ArrowArrayStream* stream, ArrowSchema* schema) {
                *schema = Export<ArrowSchema>(StateOf(stream).table, StateOf(stream).table->root);
                return 0;
              },
          .get_next =
              [](ArrowArrayStream* stream, ArrowArray* batch) {
                StreamState& state = StateOf(stream);
                *batch = std::exchange(state.has_ended, true)
                             ? ArrowArray{}
                             : Export<ArrowArray>(state.table, state.table->root);
                return 0;
              },
          .get_last_error = [](ArrowArrayStream*) -> const char* { return nullptr; },
          .release =
              [](ArrowArrayStream* stream) {
                delete &StateOf(stream);
                stream->release = nullptr;
              },
          .private_data = new StreamState{std::move(table)}};
}

}  // namespace loopscope::python
