#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ir/make_expr.h"
#include "ir/primitive.h"
#include "runtime/ndarray.h"

// What operators are written in: a tensor is a formula for one of its elements. Which of them get
// memory, and in what loops, is decided later, for a whole graph.

namespace loopscope::ops {

using Index = std::vector<PrimExpr>;
using Axes = std::vector<int64_t>;

enum class Reducer : uint8_t { kNone, kSum, kProduct, kMin, kMax };

class Procedure;
struct DotInstruction;
struct LibraryForm;
struct Quantised;
struct TensorNode;

class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(std::shared_ptr<TensorNode> node) : node_(std::move(node)) {}

  explicit operator bool() const { return node_ != nullptr; }
  TensorNode* get() const { return node_.get(); }
  TensorNode* operator->() const { return node_.get(); }

  const Shape& shape() const;
  DataType dtype() const;
  int64_t rank() const { return std::ssize(shape()); }
  int64_t size() const;
  /// A negative axis counts from the end. One that it does not have is an input error.
  int64_t Axis(int64_t axis) const;
  int64_t extent(int64_t axis) const { return shape()[Axis(axis)]; }

  /// One element, for use in the formula of another tensor.
  PrimExpr operator()(const Index& index) const;
  /// The same, with the index of a larger tensor that this one is broadcast to.
  PrimExpr Spread(const Index& index) const;

 private:
  std::shared_ptr<TensorNode> node_;
};

struct TensorNode {
  std::string name;  ///< Of a parameter or a constant, or of one step of an operator.
  Shape shape;
  DataType dtype;
  Buffer buffer;  ///< Stands for this tensor in formulas.
  /// The axes in the order that memory has them.
  Axes order;
  /// The elements, row-major, if they are known without a run.
  NDArray value;
  bool is_constant = false;  ///< It depends on no parameter.
  bool is_stored = false;    ///< Its readers need it in memory.
  size_t owner = 0;          ///< The graph's node that made it.

  // The formula, unless it is a parameter or has a value.
  std::vector<Var> vars;
  std::vector<Var> reduced_vars;
  Shape reduced_shape;
  Reducer reducer = Reducer::kNone;
  PrimExpr body;
  std::vector<Tensor> inputs;
  /// The input that it reads at indices which only a run gives, and which may be out of bounds.
  const TensorNode* indexed = nullptr;
  /// Statements that stand in for the formula, whose `body` then gives only the type.
  std::function<void(Procedure&)> procedure;

  // Of a sum of products, input by weights.
  double terms = 0;  ///< The products in each element, less any that padding adds.
  /// The weights are padded to whole blocks of so many results along the innermost axis.
  int64_t column_block = 0;
  /// The last reduced axis is that of this instruction's terms, which lie together in both factors.
  const DotInstruction* dot = nullptr;

  /// The integers that it was worked out from, which later operators may use in its place.
  std::shared_ptr<const Quantised> quantised;
  Tensor unrounded;  ///< Of a softmax in half precision. A product reads that, and saves a pass.
  bool has_four_bits = false;  ///< Its 8-bit type stands for ONNX's int4 or uint4.
  std::string caveat;          ///< Why the time of its kernel may not be that of a real engine's.

  // The same in a library's terms, where the formula would not show it.
  std::shared_ptr<const LibraryForm> library_form;
  std::optional<Primitive::Step> activation;
};

inline const Shape& Tensor::shape() const { return node_->shape; }
inline DataType Tensor::dtype() const { return node_->dtype; }

/// Collects the tensors that are made on this thread while it exists, each after its inputs.
class Graph {
 public:
  Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  static Graph& Current();

  std::vector<Tensor> tensors;
  size_t owner = 0;  ///< Of the next tensors.
};

Tensor Parameter(const std::string& name, const Shape& shape, DataType dtype);
Tensor Known(const NDArray& value, const std::string& name = "");
Tensor KnownIntegers(const std::vector<int64_t>& values, Shape shape,
                     DataType dtype = DataType::Int(64));

using Formula = std::function<PrimExpr(const Index&)>;
using ReducedFormula = std::function<PrimExpr(const Index& index, const Index& reduced)>;

/// Without an `order`, it takes that of an input that it reads axis by axis, and may be folded.
Tensor Map(const Shape& shape, const Formula& formula, const Axes& order = {});
/// Half-precision floats are accumulated in float32, but the terms and the result have the type of
/// `formula`. So a formula widens its operands, unless the sum is the operator's last step.
Tensor Reduce(Reducer reducer, const Shape& shape, const Shape& reduced,
              const ReducedFormula& formula, const Axes& order = {});

/// `tensor` in memory with its axes in this order; by default, row-major.
Tensor Stored(const Tensor& tensor, Axes order = {});
Tensor Named(Tensor tensor, const std::string& name);

Axes PlainOrder(int64_t rank);
int64_t Product(std::span<const int64_t> extents);

}  // namespace loopscope::ops
