#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "frontend/tvmscript/evaluator.h"
#include "ir/module.h"

namespace loopscope::inline frontend::tvmscript {

/// Reads the statements of a graph function that TVM has lowered for its virtual machine, and gives
/// them back the form that they were lowered from.
///
///     storage = R.vm.alloc_storage(R.shape([32]), 0, "uint8")
///     alloc = R.vm.alloc_tensor(storage, 0, R.shape([8]), "float32")
///     cls.relu(x, alloc)
///     R.vm.kill_object(storage)
///
/// becomes `alloc = R.call_tir(cls.relu, (x,), R.Tensor((8,), "float32"))`. An allocation only
/// reserves a name, and the first kernel that writes it binds it. TVM's plan of memory is dropped.
/// The shape heap, in which TVM's machine keeps symbolic sizes, is worked out here as expressions.
class LoweredGraph {
 public:
  /// What this needs of the reader of the function.
  struct Reader {
    std::function<GraphExpr(const python::Expr&)> operand;
    /// Binds a value to a name, in the graph and in the evaluator.
    std::function<GraphVar(const std::string&, const GraphExpr&)> bind;
    /// The operator `R.reshape`, for a call, the text of its tensor, and its shape.
    std::function<GraphExpr(const python::Expr&, const python::Expr&, const Array<PrimExpr>&)>
        reshape;
  };

  /// `functions` are those of the module that have been read so far.
  LoweredGraph(Evaluator& evaluator, Array<BaseFunc> functions, Reader reader)
      : evaluator_(evaluator), functions_(std::move(functions)), reader_(std::move(reader)) {}

  /// Reads `name = call`, and returns true, if that is such a statement. What it cannot follow is
  /// an input error.
  bool Read(const std::string& name, const python::Expr& call);

  /// Whether it has read any. TVM erases the symbolic shapes in the types of such a function.
  bool is_lowered() const { return is_lowered_; }

 private:
  using Exprs = std::span<const python::Expr>;

  bool ReadStatement(const std::string& name, const python::Expr& call);
  bool ReadBuiltin(const std::string& name, const python::Expr& call);
  void Reserve(const std::string& name, const python::Expr& call, size_t shape_position);
  void CallKernel(const PrimFunc& kernel, Exprs arguments, const Array<PrimExpr>& sizes);
  void MatchShape(Exprs arguments);
  void RunShapeFunction(const PrimFunc& kernel);
  PrimExpr HeapValue(const python::Expr& code, const python::Expr& operand);
  void Withhold(const std::string& name, const char* reason);
  bool IsWithheld(const python::Expr& expr, const char* reason) const;
  Value Unwrapped(const python::Expr& expr);
  PrimFunc FindKernel(const python::Expr& callee);

  Evaluator& evaluator_;
  Array<BaseFunc> functions_;
  Reader reader_;
  bool is_lowered_ = false;
  bool has_views_ = false;
  std::map<std::string, GraphType> reserved_;
  std::map<int64_t, PrimExpr> heap_;
};

}  // namespace loopscope::inline frontend::tvmscript
