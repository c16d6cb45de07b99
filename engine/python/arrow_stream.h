#pragma once

#include <cstdint>
#include <memory>

#include "query/table.h"

// Arrow's C stream interface, which pyarrow, pandas, Polars and DuckDB read. Its specification
// fixes the layout of these structures, so that a producer needs no Arrow library.

// NOLINTBEGIN(readability-identifier-naming)
struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};
// NOLINTEND(readability-identifier-naming)

namespace loopscope::python {

/// A table in Arrow's layout. It refers to nothing, so it may outlast the trace that it is from.
struct ArrowTable;

/// Labels become a dictionary, in order of their texts.
std::shared_ptr<const ArrowTable> ToArrow(const query::Table& table);

/// A stream of one batch, which shares the table's memory until its reader lets go of it.
ArrowArrayStream StreamOf(std::shared_ptr<const ArrowTable> table);

}  // namespace loopscope::python
