#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ops/library_form.h"

namespace loopscope::ops {

/// One loop nest, which stores one tensor. Its formulas read only tensors that are in memory.
struct KernelPlan {
  Tensor result;
  /// The tensor whose loops it has: a reduction that `result` is worked out from, or `result`.
  Tensor loops;
  PrimExpr body;  ///< Of `loops`.
  /// If those two differ: an element of `result`, in the variables of `loops`, which it reads.
  PrimExpr epilogue;
  std::vector<Tensor> inputs;
  std::optional<LibraryForm> library_form;  ///< Of `result`.
  std::vector<size_t> owners;               ///< The nodes whose work it does, in order.
  /// The inputs whose indices may be out of bounds, each with the nodes that index it so.
  std::map<const TensorNode*, std::set<size_t>> indexers;
  /// What the kernel calls some of its inputs. The others are numbered.
  std::map<const TensorNode*, std::string> input_names;
};

/// The kernels that give `outputs`, in an order in which they can run. What no output needs is left
/// out, a formula with one reader is written into it, and element-wise work joins the reduction
/// before it, as far as a library could follow.
std::vector<KernelPlan> PlanKernels(const Graph& graph, const std::vector<Tensor>& outputs);

}  // namespace loopscope::ops
