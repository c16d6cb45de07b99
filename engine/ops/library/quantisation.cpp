// Conversions between floats and integers.

#include "ops/library/quantised.h"

namespace loopscope::ops {
namespace {

PrimExpr Saturated(const PrimExpr& scaled, const PrimExpr& zero, bool has_four_bits = false) {
  const PrimExpr shifted = Apply(Intrinsic::kRoundTiesEven, AsFloat(scaled)) + AsFloat(zero);
  const int low = zero->dtype.is_signed() ? -8 : 0;
  return Cast(zero->dtype, has_four_bits
                               ? Min(Max(shifted, low), low + 15)
                               : Min(Max(shifted, AsFloat(Identity(Reducer::kMax, zero->dtype))),
                                     AsFloat(Identity(Reducer::kMin, zero->dtype))));
}

// The scale or the zero point of an element.
PrimExpr ParameterAt(const Tensor& parameter, const Quantised& how, const Index& i,
                     const Shape& shape) {
  if (how.block <= 0) return AlongAxis(parameter, i, how.axis, shape);
  const int64_t axis = NormalAxes({how.axis}, std::ssize(shape))[0];
  if (parameter.shape() != Replaced(shape, axis, (shape[axis] + how.block - 1) / how.block))
    throw InputError("{} does not fit [{}] in blocks of {}",
                     TensorTypeText(parameter.dtype(), parameter.shape()), fmt::join(shape, ", "),
                     how.block);
  return parameter(Replaced(i, axis, FloorDiv(i[axis], how.block)));
}

std::optional<double> OnlyValue(const Tensor& tensor) {
  if (!tensor) return 0;
  return tensor->value && tensor.size() == 1 ? std::optional(tensor->value->Get(0)) : std::nullopt;
}

bool IsKnownSame(const Tensor& a, const Tensor& b) {
  return a.get() == b.get() || (OnlyValue(a) && OnlyValue(a) == OnlyValue(b));
}

Quantised ParametersOf(const Node& node) {
  return {node[0], node[1], node.Optional(2), node.Int("axis", 1), node.Int("block_size", 0)};
}

Tensors QuantizeLinear(const Node& node) {
  node.Int("saturate", 1);
  Quantised like = ParametersOf(node);
  const int64_t code = node.Int("output_dtype", 0);
  if (!like.zero) {
    const bool has_four_bits = code == kUint4 || code == kInt4;
    const DataType narrow = code == kInt4 ? DataType::Int(8) : DataType::UInt(8);
    like.zero = Known(Zeros(like.block > 0 ? like.scale.shape() : Shape(),
                            code == 0 || has_four_bits ? narrow : ElementType(code)));
    like.zero->has_four_bits = has_four_bits;
  }
  if (!like.zero.dtype().is_integer()) throw InputError("it can quantise only to integers");
  const int64_t precision = node.Int("precision", 0);
  if (precision == 0 || ElementType(precision) == DataType::Float(32))
    return {Quantise(node[0], like)};
  const Tensor quotient = Map(node[0].shape(), [&](const Index& i) {
    const DataType dtype = ElementType(precision);
    return Cast(dtype, node[0](i)) / Cast(dtype, ParameterAt(like.scale, like, i, node[0].shape()));
  });
  like.scale = Map(like.scale.shape(), [](const Index&) { return FloatImm(1); });
  return {Quantise(quotient, like)};
}

Tensors DequantizeLinear(const Node& node) {
  const int64_t code = node.Int("output_dtype", 0);
  return {Dequantise(ParametersOf(node), code != 0 ? ElementType(code) : node[1].dtype())};
}

}  // namespace

Tensor Dequantise(Quantised integers, DataType dtype) {
  const Tensor& values = integers.values;
  if (!values.dtype().is_integer()) throw InputError("it can dequantise only integers");
  Tensor result = Map(values.shape(), [&](const Index& i) {
    PrimExpr value = Cast(DataType::Int(32), values(i));
    if (OnlyValue(integers.zero) != 0)
      value = value - Cast(value->dtype, ParameterAt(integers.zero, integers, i, values.shape()));
    return Cast(dtype, AsFloat(value) * ParameterAt(integers.scale, integers, i, values.shape()));
  });
  if (!integers.has_one_scale() || integers.block > 0) integers.axis = values.Axis(integers.axis);
  result->quantised = std::make_shared<Quantised>(std::move(integers));
  return result;
}

Tensor Quantise(const Tensor& x, const Quantised& like) {
  const Quantised* from = x.dtype() == DataType::Float(32) ? x->quantised.get() : nullptr;
  const bool is_plain = like.has_one_scale() && !like.zero->has_four_bits;
  if (from != nullptr && is_plain && from->values.dtype() == like.zero.dtype() &&
      from->has_one_scale() && IsKnownSame(from->scale, like.scale) &&
      IsKnownSame(from->zero, like.zero))
    return from->values;
  // The sums of a product are requantised by one multiplication.
  const bool is_of_sums = from != nullptr && is_plain && from->values.dtype() == DataType::Int(32);
  Tensor source = x;
  if (is_of_sums) {
    Quantised sums = *from;
    sums.scale = Elementwise({from->scale, Reshaped(like.scale, {})},
                             [](const Index& v) { return AsFloat(v[0]) / AsFloat(v[1]); });
    source = Dequantise(sums);
  }
  Tensor result = Map(x.shape(), [&](const Index& i) {
    const PrimExpr scale = Widened(ParameterAt(like.scale, like, i, x.shape()));
    return Saturated(is_of_sums ? source(i) : source(i) / scale,
                     ParameterAt(like.zero, like, i, x.shape()), like.zero->has_four_bits);
  });
  result->has_four_bits = like.zero->has_four_bits;
  const std::optional<double> scale = is_of_sums ? 1 : OnlyValue(like.scale);
  if (const std::optional<double> zero = OnlyValue(like.zero); is_plain && scale && zero)
    result->activation = {Primitive::Step::Kind::kLinear, static_cast<float>(1 / *scale),
                          static_cast<float>(*zero)};
  return result;
}

Quantised QuantiseDynamically(const Tensor& x) {
  constexpr int kSteps = 255;
  const auto extreme = [&](Reducer reducer, const char* name) {
    return Reshaped(Named(ReduceOver(reducer, x.shape(), PlainOrder(x.rank()), x), name), {});
  };
  const Tensor low = extreme(Reducer::kMin, "min");
  const Tensor scale = Elementwise({low, extreme(Reducer::kMax, "max")}, [](const Index& v) {
    const PrimExpr range = Max(v[1], 0) - Min(v[0], 0);
    return Choose(Greater(range, 0), range / kSteps, 1);
  });
  const Tensor zero = Elementwise({low, scale}, [](const Index& v) {
    return Saturated(0 - Min(v[0], 0) / v[1], IntImm(0, DataType::UInt(8)));
  });
  return {Quantise(x, {.scale = scale, .zero = zero}), scale, zero};
}

const Quantised* EightBitsOf(const Tensor& x) {
  const Quantised* integers = x->quantised.get();
  return integers != nullptr && integers->values.dtype().bits() == 8 && integers->block == 0
             ? integers
             : nullptr;
}

bool HasOneScale(const Tensor& x) {
  return EightBitsOf(x) != nullptr && x->quantised->has_one_scale();
}

bool KeepsOrderOfIntegers(const Tensor& x) {
  return HasOneScale(x) && OnlyValue(x->quantised->scale).value_or(0) > 0;
}

Tensor OnIntegers(const Tensor& x, const std::function<Tensor(const Tensor&)>& pick) {
  Quantised integers = *x->quantised;
  integers.values = pick(integers.values);
  return Dequantise(integers, x.dtype());
}

void AddQuantisation(OperatorTable& table) {
  for (const std::string domain : {"", "com.microsoft."}) {
    table[domain + "QuantizeLinear"] = QuantizeLinear;
    table[domain + "DequantizeLinear"] = DequantizeLinear;
  }
  table["DynamicQuantizeLinear"] = [](const Node& n) -> Tensors {
    const Quantised integers = QuantiseDynamically(n[0]);
    return {integers.values, integers.scale, integers.zero};
  };
}

}  // namespace loopscope::ops
