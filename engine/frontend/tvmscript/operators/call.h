#pragma once

#include "frontend/tvmscript/value.h"
#include "ops/operator.h"

// Relax's graph operators. Each only translates its arguments for the operator library.

namespace loopscope::inline frontend::tvmscript {

using ops::Integers;
using ops::Reals;
using ops::Tensor;
using ops::Tensors;

/// The arguments of one operator, each by its position and its keyword.
class OperatorCall {
 public:
  struct Resolver {
    std::function<Tensors(const GraphExpr&)> tensors;  ///< Of a tensor, or of a tuple of them.
    std::function<int64_t(const PrimExpr&)> size;
  };

  OperatorCall(Arguments& arguments, Resolver resolver)
      : arguments_(arguments), resolver_(std::move(resolver)) {}

  const Value* Find(size_t position, std::string_view keyword) {
    return arguments_.Optional(position, keyword);
  }
  Tensor Input(size_t position, std::string_view keyword);
  /// The first argument, by any of the names that TVM gives it.
  Tensor First();
  Tensors Inputs(size_t position, std::string_view keyword);
  /// A tensor, or a number as one of `dtype`.
  Tensor InputOrNumber(size_t position, std::string_view keyword, DataType dtype);

  /// Without a default, the argument must be there.
  Integers Ints(size_t position, std::string_view keyword, std::optional<Integers> otherwise = {});
  int64_t Int(size_t position, std::string_view keyword, std::optional<int64_t> otherwise = {});
  /// One for each of `count` axes, or one for them all.
  Integers PerAxis(size_t position, std::string_view keyword, size_t count, int64_t otherwise);
  double Real(size_t position, std::string_view keyword, std::optional<double> otherwise = {});
  std::string Text(size_t position, std::string_view keyword, const std::string& otherwise);
  /// "void" means the default too.
  DataType Type(size_t position, std::string_view keyword, DataType otherwise);

 private:
  Arguments& arguments_;
  Resolver resolver_;
};

using Attributes = std::map<std::string, ops::Attribute>;

/// Applies an operator of the library, in its latest version.
Tensors ApplyAll(const char* name, Tensors inputs, Attributes attributes = {}, size_t outputs = 1);
inline Tensor Apply(const char* name, Tensors inputs, Attributes attributes = {}) {
  return ApplyAll(name, std::move(inputs), std::move(attributes)).at(0);
}

Tensor Scalar(double value, DataType dtype);

struct GraphOperator {
  std::function<Tensors(OperatorCall&)> apply;
  bool gives_tuple = false;
};
using GraphOperators = std::map<std::string, GraphOperator, std::less<>>;

/// By name, as in "R.nn.relu"; or null.
const GraphOperator* FindGraphOperator(std::string_view name);

void AddMaths(GraphOperators& table);
void AddManipulations(GraphOperators& table);
void AddLayers(GraphOperators& table);

}  // namespace loopscope::inline frontend::tvmscript
