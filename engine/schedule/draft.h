#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "arith/accesses.h"
#include "arith/bounds.h"
#include "ir/module.h"

namespace loopscope::schedule {

/// What a step may change besides the speed.
enum class Caveat : uint8_t { kRounding, kPrecision, kNaN, kNoAlias, kVectorMaths };

/// A loop, and where it stands.
struct LoopSite {
  Ref<ForNode> loop;
  arith::Context around;

  /// Where its body stands.
  arith::Context Inside() const;
  std::vector<arith::Access> Accesses() const { return arith::ListAccesses(loop->body, Inside()); }
};

/// An extent that a split made by an exact division.
struct Quotient {
  PrimExpr result;
  PrimExpr dividend;
  int64_t divisor = 1;
};

/// A kernel between two steps. Each step rebuilds the statements that it changes, so a loop is
/// known by its variable, which no other loop of a draft has.
class Draft {
 public:
  explicit Draft(PrimFunc original) : kernel(std::move(original)) {}

  /// In the order of the text.
  std::vector<LoopSite> Loops() const;
  LoopSite Find(const Var& var) const;

  /// The loops of one nest that a step names. `j#2` is the second loop called `j`. A name that is
  /// unknown or ambiguous is an input error that lists the choices.
  std::vector<Var> Resolve(std::span<const std::string> names) const;
  Var Resolve(const std::string& name) const { return Resolve({&name, 1})[0]; }
  /// The shortest name that resolves to this loop.
  std::string NameOf(const Var& var) const;
  /// The buffer of this name, or else the one that the block of this name writes.
  Buffer ResolveBuffer(const std::string& name, const Stmt& within) const;

  void Replace(const Stmt& old, const Stmt& replacement);
  /// `stem`, with a number if something in the kernel has that name already.
  std::string FreshName(const std::string& stem) const;
  /// The variable of a loop that copies a part of the work of `leader`, and so takes its kind.
  Var Follower(const Var& leader, std::string_view suffix);
  /// Notes that the accesses in `stmt` change their order, which matters if arguments overlap.
  void NoteReordering(const Stmt& stmt);

  PrimFunc kernel;
  std::set<Caveat> caveats;
  /// Each follower, and the loop that it follows.
  std::vector<std::pair<Var, Var>> followers;
  std::vector<Quotient> quotients;
  /// Some numbers of the kernel were worked out from its extents, other than by `quotients`.
  bool has_fixed_sizes = false;
};

/// What the statements around a place imply of its variables.
arith::Bounds BoundsAt(const arith::Context& context);

/// Whether `part` is `whole`, or is inside it.
bool Holds(const Stmt& whole, const ObjectRef& part);

/// A serial loop from zero.
ObjectPtr<ForNode> MakeLoop(const Origin& origin, const Var& var, const PrimExpr& extent,
                            const Stmt& body);
/// A declaration that allocates `buffer`.
Stmt Declare(const Origin& origin, const Buffer& buffer, const Stmt& body);
Stmt MakeStore(const Origin& origin, const arith::Element& element, const PrimExpr& value);
/// `value`, in the type of `like`.
PrimExpr NumberLike(int64_t value, const PrimExpr& like);
/// The value of a loop's variable in the iteration that has this number, and the reverse.
PrimExpr ValueInIteration(const ForNode& loop, const PrimExpr& number);
PrimExpr IterationNumber(const ForNode& loop);

}  // namespace loopscope::schedule
