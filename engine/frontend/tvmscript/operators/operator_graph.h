#pragma once

#include <unordered_map>

#include "frontend/program.h"
#include "frontend/tvmscript/operators/call.h"
#include "ops/kernel_calls.h"

namespace loopscope::inline frontend::tvmscript {

/// The graph operators of one `R.function`, which is read twice.
///
/// The first reading is thrown away. It applies the operators, and shows which of their results
/// anything else reads, so that the rest can be fused. The second builds the frames: for a run with
/// the calls of kernels, and otherwise with each operator as it was written.
class OperatorGraph {
 public:
  explicit OperatorGraph(Bindings bindings) : bindings_(std::move(bindings)) {}

  /// Ends the first reading, which gave `function`.
  void Plan(const GraphFuncNode& function, const ops::KernelCalls::Namer& name);
  /// After the second, beside its function.
  void BuildKernels() const;

  /// Whether to call `AsWritten` and leave the arguments unread, instead of `Apply`.
  bool keeps_text() const { return is_planned_ && !bindings_.is_for_run; }

  /// Each variable, as it is made. `value` is null for a parameter.
  void Define(const GraphVar& var, const GraphExpr& value);
  /// `read` evaluates the arguments. Whatever does not fit is an input error.
  GraphExpr Apply(const python::Expr& call, const std::string& name,
                  const std::function<Arguments()>& read);
  /// Null if it is not known. It throws what `Apply` did.
  GraphType AsWritten(const python::Expr& call) const;

 private:
  // What a variable holds.
  struct Item {
    Tensor tensor;
    std::optional<std::vector<Item>> fields;
    std::string problem;  // Why it is neither. Empty if that has been said elsewhere.
  };
  struct Applied {
    size_t owner = 0;
    std::optional<Tensors> results;  // Nothing while they wait for a size or a blocker.
    std::string problem;
    GraphType type;
  };

  Item OfType(const GraphType& type, const std::string& name);
  Item ItemOf(const GraphExpr& value);
  Tensors TensorsOf(const GraphExpr& value);
  int64_t SizeOf(const PrimExpr& size) const;
  void TakeSizesFromFile(const GraphVar& parameter);
  void Trace(Applied& applied, const std::string& name, Arguments& arguments);
  void Bind(const Item& item, const GraphExpr& value);
  GraphExpr Results(const Applied& applied, bool is_tuple);

  Bindings bindings_;
  bool is_planned_ = false;
  ops::Graph graph_;
  std::unordered_map<const python::Expr*, Applied> applied_;
  // By owner.
  std::vector<std::string> names_;
  std::vector<const python::Expr*> calls_;
  std::unordered_map<const Object*, Item> items_;
  std::vector<GraphVar> vars_;  // Of the first reading, which `items_` would not keep alive.
  /// For each variable in turn, the parameters of the graph that it stands for.
  std::vector<Item> parameters_;
  size_t next_var_ = 0;
  std::unordered_map<const ops::TensorNode*, Tensor> stored_;
  std::optional<ops::KernelCalls> kernels_;
};

}  // namespace loopscope::inline frontend::tvmscript
