#pragma once

#include <vector>

#include "ir/stmt.h"

// What the passes for a GPU ask about memory.

namespace loopscope::gpu {

struct Access {
  Buffer buffer;
  Array<PrimExpr> indices;
  bool writes = false;
  const StmtNode* statement = nullptr;
  std::vector<Stmt> path;  ///< From the statement that was asked about down to `statement`.
};

/// In the order of the text.
std::vector<Access> ListAccesses(const Stmt& stmt);

/// An index as a sum: a constant, and multiples of parts that are no sums.
struct LinearForm {
  explicit LinearForm(const PrimExpr& index) { Add(index, 1); }
  LinearForm() = default;

  void Add(const PrimExpr& expr, int64_t times);
  PrimExpr Build() const;
  bool IsSameAs(const LinearForm& other) const;

  int64_t constant = 0;
  std::vector<std::pair<PrimExpr, int64_t>> terms;
};

}  // namespace loopscope::gpu
