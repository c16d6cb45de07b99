#pragma once

#include <unordered_map>

#include "ir/graph.h"
#include "ops/schedule.h"

namespace loopscope::ops {

/// A graph's kernels and their calls, for a front end to build where its nodes are.
class KernelCalls {
 public:
  /// Gives a name that is new in the module, from a stem.
  using Namer = std::function<std::string(const std::string&)>;

  /// A node of the graph, which owns some of its tensors.
  struct Owner {
    std::string op;
    std::string name;  ///< What tells it from the other nodes of its operator.
  };

  /// The operators whose work a kernel does, or the one operator and the step of it that it is.
  static std::vector<std::string> PartsOf(const KernelPlan& plan, const std::vector<Owner>& owners);

  KernelCalls(const Graph& graph, const std::vector<Tensor>& outputs,
              const std::vector<Owner>& owners, const Namer& name);

  /// Says what stands for a parameter or a weight.
  void Bind(const Tensor& tensor, GraphExpr value) { values_[tensor.get()] = std::move(value); }
  /// Null for a tensor that is not in memory.
  GraphExpr ValueOf(const Tensor& tensor) const;

  /// Why a node has no calls; empty if it has.
  std::string FateOf(size_t owner) const;
  bool HasCalls(size_t owner) const { return !calls_[owner].empty(); }
  /// The node whose call does the work of one that has none of its own.
  std::optional<size_t> FusedInto(size_t owner) const;
  /// Emits a node's calls in the current builder, and tells `after` of each.
  void Emit(size_t owner, SourceWriter& source,
            const std::function<void(const KernelPlan&)>& after = nullptr);
  /// Builds each distinct kernel, after `before` has been told of the node that first calls it.
  void BuildKernels(SourceWriter& source, Target target,
                    const std::function<void(size_t)>& before = nullptr) const;

 private:
  std::vector<KernelPlan> plans_;
  std::vector<std::string> kernels_;  // By plan.
  std::vector<size_t> distinct_;      // The first plan of each kernel.
  // By owner.
  std::vector<std::vector<size_t>> calls_;
  std::vector<std::optional<size_t>> fused_into_;  // The plan.
  std::unordered_map<const TensorNode*, GraphExpr> values_;
};

}  // namespace loopscope::ops
