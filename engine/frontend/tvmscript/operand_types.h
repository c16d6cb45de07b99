#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/ndarray.h"

// Type inference run backward: from an operator's result and other operands to one operand.

namespace loopscope::inline frontend::tvmscript {

inline constexpr int64_t kSymbolicExtent = -1;

struct TensorSketch {
  Shape shape;  ///< An extent may be `kSymbolicExtent`.
  DataType dtype;
};

/// One call of a graph operator, as far as the text gives its types.
struct OperatorUse {
  std::string name;  ///< As in "nn.conv2d".
  /// The tensors, by position. The items of a tuple that is the first argument count one by one.
  std::vector<std::optional<TensorSketch>> operands;
  std::vector<TensorSketch> results;  ///< At least one.
  /// The attribute at a position or with a keyword. It is empty if the call has none.
  std::function<std::vector<int64_t>(size_t, std::string_view)> integers;
  std::function<std::string(size_t, std::string_view)> text;
};

struct OperandType {
  enum class Certainty : uint8_t {
    kAssumed,     ///< Other types fit as well, and this is the usual one.
    kEquivalent,  ///< Other shapes fit as well, and all of them give the same work.
    kFixed,
  };
  TensorSketch type;  ///< It has no symbolic extent.
  Certainty certainty = Certainty::kFixed;
};

/// Nothing if the types leave an extent free, as they do for the rows of an embedding.
std::optional<OperandType> InferOperand(const OperatorUse& use, size_t position);

}  // namespace loopscope::inline frontend::tvmscript
