#pragma once

#include <functional>

#include "arith/affine_form.h"
#include "schedule/draft.h"

namespace loopscope::schedule {

/// The smallest box of a buffer that holds all that some accesses touch in one run of a statement.
/// It is also the shape of a copy of those elements. The copy has no axes of one element, and its
/// last axis is the one that the innermost loop walks, so a copy can be a transposition.
class Box {
 public:
  struct Axis {
    size_t source = 0;  ///< Which of the buffer's.
    PrimExpr start;
    PrimExpr extent;
    Ref<ForNode> walker;  ///< The innermost loop that moves along it. May be null.
    size_t depth = 0;     ///< Of that loop.
    /// It holds every index, even beyond the buffer's edge. If not, it is the buffer's whole axis.
    bool is_tight = false;
  };

  /// The statements of the accesses' paths from `depth` on are those of one run.
  Box(std::span<const arith::Access> accesses, size_t depth);

  /// One for each axis of the buffer.
  const std::vector<Axis>& all_axes() const { return all_; }
  /// Those of the copy. If there is none, its shape is that of one element.
  const std::vector<Axis>& axes() const { return kept_; }
  Array<PrimExpr> Shape() const;
  /// The indices in the copy of the buffer's element at `indices`.
  Array<PrimExpr> InCopy(const Array<PrimExpr>& indices) const;

  /// Makes a statement from an element's indices in the buffer and in the copy, and from what is
  /// known of the variables in them.
  using Body =
      std::function<Stmt(const Array<PrimExpr>&, const Array<PrimExpr>&, const arith::Bounds&)>;
  /// Loops over the box, which stand at `context`. Their names end in `suffix`.
  Stmt ForEachElement(Draft& draft, const arith::Context& context, const Origin& origin,
                      std::string_view suffix, const Body& body) const;

 private:
  std::vector<Axis> all_;
  std::vector<Axis> kept_;
};

/// `stmt` under guards, so that it runs only if `element` is inside its buffer.
Stmt IfInside(const arith::Element& element, const arith::Bounds& bounds, Stmt stmt);

/// Those of `accesses` that touch the memory of `buffer`. It fails if any goes through another view
/// of it, or is a vector.
std::vector<arith::Access> AccessesOf(const Buffer& buffer, std::vector<arith::Access> accesses);

/// `stmt`, with each access to `buffer` replaced by the element that `move` gives for its indices.
Stmt Redirected(const Stmt& stmt, const Buffer& buffer,
                const std::function<arith::Element(const Array<PrimExpr>&)>& move);

}  // namespace loopscope::schedule
