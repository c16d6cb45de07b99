#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/ndarray.h"

// Work that a library does in one call. It is plain data, so that operators can describe it and
// backends can do it without knowing each other.
//
// Its tensors are float32, or else it is an integer product or convolution: a uint8 input by int8
// weights, summed in int32. That may start with an int32 bias. Its other steps are in float32, and
// a result of 8 bits is then rounded and saturated.

namespace loopscope::inline ir {

/// Where the elements of a tensor lie in its memory.
struct Layout {
  /// So many neighbours along an axis, which lie together inside all of `order`.
  struct Block {
    int64_t axis = 0;
    int64_t size = 1;

    friend bool operator==(const Block&, const Block&) = default;
  };

  Shape shape;
  std::vector<int64_t> order;  ///< The axes, outermost first.
  std::vector<Block> blocks;   ///< Outermost first. An axis is padded to whole blocks.

  static Layout RowMajor(Shape shape);
  /// With axis 1 innermost.
  static Layout ChannelsLast(Shape shape);

  /// The number of blocks along each axis.
  Shape OuterShape() const;
  /// From one block to the next along each axis, in elements.
  Shape Strides() const;
  /// The extents of a row-major tensor that holds it.
  Shape StoredShape() const;
  /// Whether each element is in the same place: axes of one element may be anywhere.
  bool HasSameBytes(const Layout& other) const;
};

struct Primitive {
  enum class Kind : uint8_t {
    kMatMul,  ///< [..., M, K] by [..., K, N], of one rank. Leading axes may be broadcast.
    /// [N, C, ...] by [O, C, ...], or with groups by [G, O / G, C / G, ...].
    kConvolution,
    kTransposedConvolution,
    kMaxPool,
    kSumPool,
    kPermute,  ///< Copies into another layout.
    kUnfold,   ///< Copies the window of each result of a convolution into a row, channels last.
  };
  /// Element-wise work on the result. The first four each take the next operand, which has the
  /// result's rank and is broadcast.
  struct Step {
    enum class Kind : uint8_t {
      kAdd,
      kSubtract,
      kMultiply,
      kDivide,
      kAccumulate,  ///< Adds what the result held before.
      kLinear,      ///< a * x + b
      kClip,        ///< To [a, b].
      kLeakyRelu,   ///< With the slope a.
      kSigmoid,
      kTanh,
      kGelu,
      kGeluTanh,
      kHardSwish,
    };

    Kind kind = Kind::kAdd;
    float a = 0;
    float b = 0;

    bool has_operand() const { return kind <= Kind::kDivide; }
  };

  Kind kind = Kind::kMatMul;
  /// The input, the weights of a product or a convolution, and then those of the steps.
  std::vector<Layout> operands;
  Layout result;
  // One for each spatial axis. The padding at the end is whatever the result needs.
  Shape window;
  Shape strides;
  Shape dilations;
  Shape pads;
  std::vector<Step> epilogue;
  bool has_constant_weights = false;
  bool is_unfolded = false;  ///< The input is given as `Unfolding()` leaves it.

  std::vector<DataType> operand_types;  ///< Empty if all are float32.
  DataType result_type = DataType::Float(32);

  DataType TypeOf(size_t operand) const {
    return operand_types.empty() ? DataType::Float(32) : operand_types[operand];
  }
  bool is_integer() const { return TypeOf(0).is_integer(); }
  bool has_weights() const { return kind <= Kind::kTransposedConvolution; }
  /// Whether the first step adds one value for each channel, or for each column of a product.
  bool starts_with_bias() const;
  int64_t Groups() const;
  Shape PadsAtEnd() const;
  Primitive Unfolding() const;
  double Flops() const;
};

Primitive Permutation(Layout from, Layout to, DataType dtype = DataType::Float(32));

/// A line for each fact. Two primitives are the same exactly if their texts are.
std::string ToString(const Primitive& primitive);

}  // namespace loopscope::inline ir
