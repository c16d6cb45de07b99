#pragma once

#include "ops/tensor.h"

// Some operators have no formula of the right complexity, because each element depends on the work
// for the one before: a running sum, a heap, a scatter. These are written as statements.

namespace loopscope::ops {

/// Writes the statements of one kernel. Expressions read the inputs as formulas do.
class Procedure {
 public:
  using Action = std::function<void()>;
  using Body = std::function<void(const PrimExpr&)>;

  virtual ~Procedure() = default;

  /// Iterations that do not depend on each other, and so may run on threads of their own. All other
  /// statements must be inside one of these, and they do not nest.
  virtual void ForEach(const Shape& shape, const std::function<void(const Index&)>& body) = 0;
  virtual void For(const std::string& name, const PrimExpr& extent, const Body& body) = 0;
  virtual void While(const PrimExpr& condition, const Action& body) = 0;
  virtual void If(const PrimExpr& condition, const Action& body) = 0;
  /// `body` gets the variable, to read and to assign.
  virtual void WithVariable(const std::string& name, const PrimExpr& initial, const Body& body) = 0;
  /// An element of the result, to read and to assign.
  virtual PrimExpr Result(const Index& index) = 0;
  virtual void Assign(const PrimExpr& target, const PrimExpr& value) = 0;
};

/// A row-major tensor that `steps` fills from `inputs`. They are written when the kernel is built,
/// so they must own what they use.
Tensor Computed(const Shape& shape, DataType dtype, const std::vector<Tensor>& inputs,
                std::function<void(Procedure&)> steps);

}  // namespace loopscope::ops
