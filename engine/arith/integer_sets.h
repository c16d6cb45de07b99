#pragma once

#include <isl/ctx.h>
#include <isl/set.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arith/accesses.h"
#include "ir/integer_ops.h"

// The bridge to isl, for the rest of this folder. The runs of a statement are written, in isl's own
// notation, as the integer points that satisfy the bounds of its loops and its guards.

namespace loopscope::arith {

using IslSet = std::unique_ptr<isl_set, decltype(&isl_set_free)>;

/// One question to isl, with a limit on the work that answering it may take. Past the limit, isl's
/// functions give null sets and errors, which callers take to mean "not known".
class IslQuery {
 public:
  IslQuery();

  /// Gives a name to a value that is the same in all runs of the question, such as a size.
  std::string Parameter(const PrimExpr& value);
  /// `body` is what stands between the braces of a set.
  IslSet Read(const std::string& body) const;

 private:
  std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> context_;
  std::vector<PrimExpr> parameters_;
};

/// A condition in isl's notation, and the variables of `Runs` that it uses, by their numbers.
struct Constraint {
  std::string text;
  std::vector<size_t> loops;
};

/// The runs of one node, with a variable for each loop of its context from `depth` on. The
/// variables of the loops further out are parameters of the query.
///
/// isl knows sums with constant coefficients, and their quotients, remainders, minima and maxima.
/// Any other value becomes a parameter if it cannot change from `depth` on. If it can, the
/// constraint that it is in is left out, so that the set holds more runs than there are.
class Runs {
 public:
  /// `prefix` begins the names of the variables. Those in `sizes` are written as numbers.
  Runs(IslQuery& query, const Context& context, size_t depth, std::string prefix,
       SizeBindings sizes);

  /// An integer expression of this context. Nothing if isl cannot express it.
  std::optional<std::string> Write(const PrimExpr& expr);

  std::vector<std::string> variables;
  std::vector<const StmtNode*> loops;  ///< One for each variable.
  std::vector<Constraint> constraints;
  bool has_dropped = false;  ///< A bound or a guard was left out, or there is a jump.
  bool has_opaque = false;   ///< A parameter stands for arithmetic, and may not take every value.

  /// All constraints as one.
  std::string Condition() const;

 private:
  struct Meaning {
    std::optional<Constraint> value;  // Nothing if isl cannot express it.
    bool varies = false;
  };

  void Enter(const Stmt& stmt, bool varies);
  void AddLoop(const Stmt& stmt, const Var& var, const PrimExpr& begin, const PrimExpr& end,
               int64_t step, bool varies);
  void Bind(const Var& var, const PrimExpr& value, bool varies);
  void AddGuard(const PrimExpr& condition, bool holds);
  std::optional<std::string> WriteAffine(const PrimExpr& expr);
  std::optional<std::string> WriteBinary(const BinaryNode& node);
  std::optional<std::string> WriteCondition(const PrimExpr& condition, bool holds);
  std::optional<int64_t> Number(const PrimExpr& expr) const;
  bool Varies(const PrimExpr& expr) const;

  IslQuery& query_;
  std::string prefix_;
  SizeBindings numbers_;
  std::map<const VarNode*, Meaning> meanings_;
  std::vector<size_t> used_;  // The loops in what has been written since the last constraint.
};

}  // namespace loopscope::arith
