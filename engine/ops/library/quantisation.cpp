// Integer products are taken in int32, with no special instructions.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

PrimExpr AsFloat(const PrimExpr& x) { return Cast(DataType::Float(32), x); }

PrimExpr Quantised(const PrimExpr& scaled, const PrimExpr& zero) {
  const PrimExpr shifted = Apply(Intrinsic::kRoundTiesEven, AsFloat(scaled)) + AsFloat(zero);
  return Cast(zero->dtype, Min(Max(shifted, AsFloat(Identity(Reducer::kMax, zero->dtype))),
                               AsFloat(Identity(Reducer::kMin, zero->dtype))));
}

// A scale or a zero point: one for all, for each index along the axis, or for each block along it.
PrimExpr QuantisationParameter(const Node& node, size_t input, const Index& i) {
  const int64_t axis = node.Int("axis", 1);
  const int64_t block = node.Int("block_size", 0);
  if (block <= 0) return AlongAxis(node[input], i, axis, node[0].shape());
  return node[input](Replaced(i, node[0].Axis(axis), FloorDiv(i[node[0].Axis(axis)], block)));
}

Tensors QuantizeLinear(const Node& node) {
  node.Int("saturate", 1);
  const int64_t code = node.Int("output_dtype", 0);
  return {Map(node[0].shape(), [&](const Index& i) {
    const PrimExpr zero = node.Has(2)
                              ? QuantisationParameter(node, 2, i)
                              : IntImm(0, code != 0 ? ElementType(code) : DataType::UInt(8));
    return Quantised(node[0](i) / Widened(QuantisationParameter(node, 1, i)), zero);
  })};
}

Tensors DequantizeLinear(const Node& node) {
  return {Map(node[0].shape(), [&](const Index& i) {
    const PrimExpr value = Cast(DataType::Int(32), node[0](i));
    return Cast(node[1].dtype(),
                AsFloat(node.Has(2) ? value - Cast(value->dtype, QuantisationParameter(node, 2, i))
                                    : value) *
                    QuantisationParameter(node, 1, i));
  })};
}

Tensors DynamicQuantizeLinear(const Node& node) {
  constexpr int kSteps = 255;
  const Tensor& x = node[0];
  const auto extreme = [&](Reducer reducer) {
    return Reshaped(ReduceOver(reducer, x.shape(), PlainOrder(x.rank()), x), {});
  };
  const Tensor low = extreme(Reducer::kMin);
  const Tensor scale = Elementwise({low, extreme(Reducer::kMax)}, [](const Index& v) {
    const PrimExpr range = Max(v[1], 0) - Min(v[0], 0);
    return Choose(Greater(range, 0), range / kSteps, 1);
  });
  const Tensor zero = Elementwise({low, scale}, [](const Index& v) {
    return Quantised(0 - Min(v[0], 0) / v[1], IntImm(0, DataType::UInt(8)));
  });
  return {
      Elementwise({x, scale, zero}, [](const Index& v) { return Quantised(v[0] / v[1], v[2]); }),
      scale, zero};
}

Tensor Centred(const Node& node, size_t input, size_t zero, int64_t axis) {
  const Tensor& x = node[input];
  return Map(x.shape(), [&](const Index& i) {
    const PrimExpr value = Cast(DataType::Int(32), x(i));
    return node.Has(zero) ? value - Cast(value->dtype, AlongAxis(node[zero], i, axis, x.shape()))
                          : value;
  });
}

// The inputs are laid out as both QLinear operators have them.
Tensors Requantised(const Node& node, const Tensor& sums, int64_t left_axis, int64_t right_axis) {
  return {Map(sums.shape(), [&](const Index& i) {
    const auto parameter = [&](size_t input, int64_t axis) {
      return AlongAxis(node[input], i, axis, sums.shape());
    };
    const PrimExpr sum = node.Has(8) ? sums(i) + parameter(8, right_axis) : sums(i);
    return Quantised(AsFloat(sum) * (AsFloat(parameter(1, left_axis)) * parameter(4, right_axis) /
                                     parameter(6, left_axis)),
                     parameter(7, left_axis));
  })};
}

}  // namespace

void AddQuantisation(OperatorTable& table) {
  table.insert({{"QuantizeLinear", QuantizeLinear},
                {"DequantizeLinear", DequantizeLinear},
                {"DynamicQuantizeLinear", DynamicQuantizeLinear}});
  table["MatMulInteger"] = [](const Node& n) -> Tensors {
    return {MatMul(Centred(n, 0, 2, -2), Centred(n, 1, 3, -1))};
  };
  table["ConvInteger"] = [](const Node& n) -> Tensors {
    return {Convolve(n, Centred(n, 0, 2, 1), Centred(n, 1, 3, 0))};
  };
  table["QLinearMatMul"] = [](const Node& n) {
    return Requantised(n, MatMul(Centred(n, 0, 2, -2), Centred(n, 3, 5, -1)), -2, -1);
  };
  table["QLinearConv"] = [](const Node& n) {
    return Requantised(n, Convolve(n, Centred(n, 0, 2, 1), Centred(n, 3, 5, 0)), 1, 1);
  };
}

}  // namespace loopscope::ops
