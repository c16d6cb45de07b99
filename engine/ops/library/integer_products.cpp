// Products and convolutions of 8-bit integers.
//
// The processor multiplies unsigned inputs by signed weights, and knows no zero points. So operands
// of the other sign are moved by 128, together with their zero points, and those are taken out of
// the sum of K terms:
//
//     sum (x - zx) (w - zw)  =  sum x w  -  zx (sum w - K zw)  -  zw sum x
//
// The second term is one number for each column, and joins the bias. The third vanishes for
// symmetric weights, which is the only kind that libraries get.

#include "ops/dot_product.h"
#include "ops/library/quantised.h"
#include "ops/library/window.h"

namespace loopscope::ops {
namespace {

PrimExpr AsInt32(const PrimExpr& x) { return Cast(DataType::Int(32), x); }

bool IsKnownZero(const Tensor& x) {
  return x->value &&
         std::ranges::count(x->value->bytes(), std::byte{0}) == std::ssize(x->value->bytes());
}

// Values and their zero point, both in the type that the processor wants.
struct Factor {
  Factor(const Tensor& given, const Tensor& given_zero, DataType dtype)
      : values(given), zero(given_zero ? given_zero : Known(Zeros({}, given.dtype()))) {
    if (given.dtype().bits() != 8 || zero.dtype() != given.dtype())
      throw InputError("it multiplies only 8-bit integers, with zero points of their own types");
    if (given.dtype() == dtype) return;
    for (Tensor* one : {&values, &zero}) {
      *one = Elementwise({*one}, [&](const Index& v) {
        return Cast(dtype, AsInt32(v[0]) + (dtype.is_signed() ? -128 : 128));
      });
    }
  }

  Tensor values;
  Tensor zero;
};

// How a sum is laid out for the processor's instruction. Without one, it has one term at a time.
struct DotShape {
  explicit DotShape(int64_t columns) : dot(HostDotInstruction()) {
    // The schedule runs its vectors along the columns.
    if (dot == nullptr || columns == 1) {
      dot = nullptr;
      block = columns;
      return;
    }
    terms = dot->terms;
    input = dot->StoredType(input);
    const int64_t vectors = (columns + dot->lanes - 1) / dot->lanes;
    block = dot->lanes *
            (vectors % 2 == 0 || vectors > 8 ? 2 : (vectors % 3 == 0 && dot->lanes > 8 ? 3 : 1));
  }

  int64_t Words(int64_t depth) const { return (depth + terms - 1) / terms; }

  // [outer..., block of columns, inner..., word, column and term], with zeros for what is missing.
  Tensor Pack(const Shape& outer, int64_t columns, const Shape& inner, int64_t depth,
              const std::function<PrimExpr(const Index& outer, const PrimExpr& column,
                                           const Index& inner, const PrimExpr& k)>& weight) const {
    const int64_t first = std::ssize(outer);
    const Shape shape = Joined(Joined(outer, {(columns + block - 1) / std::max<int64_t>(block, 1)}),
                               Joined(inner, {Words(depth), block * terms}));
    const auto element = [&](const Index& i) {
      const PrimExpr column = Plus(i[first] * block, FloorDiv(i.back(), terms));
      const PrimExpr k = Plus(i[i.size() - 2] * terms, FloorMod(i.back(), terms));
      const PrimExpr value =
          weight(Part(i, 0, first), column, Part(i, first + 1, std::ssize(i) - 2), k);
      const bool is_whole = depth % terms == 0 && columns % std::max<int64_t>(block, 1) == 0;
      return is_whole ? value : Choose(And(Less(column, columns), Less(k, depth)), value, 0);
    };
    return Stored(Named(Map(shape, element, PlainOrder(std::ssize(shape))), "pack"));
  }

  // `reduced` ends in the word and the term.
  Index Packed(const Index& outer, const PrimExpr& column, const Index& reduced) const {
    return Joined(Joined(outer, {FloorDiv(column, block)}),
                  Joined(Part(reduced, 0, std::ssize(reduced) - 1),
                         {Plus(FloorMod(column, block) * terms, reduced.back())}));
  }

  Tensor Marked(Tensor sum) const {
    if (HostDotInstruction() == nullptr)
      sum->caveat = "Loopscope knows no integer dot product for this processor";
    if (dot != nullptr) std::tie(sum->dot, sum->column_block) = std::pair(dot, block);
    return sum;
  }

  const DotInstruction* dot;
  int64_t terms = 1;
  int64_t block = 1;
  DataType input = DataType::UInt(8);
};

Tensor PlusBias(const Tensor& x, const Tensor& bias) {
  return Elementwise({x, bias}, [](const Index& v) { return v[0] + v[1]; });
}

// The other terms of the formula above, each of which is broadcast to the products. They must be
// made before those, so that the kernel of the products can add them.
class Corrections {
 public:
  // `input_sums` is null for symmetric weights.
  Corrections(const Tensor& input_zero, const Tensor& weights_zero, const Tensor& weight_sums,
              Tensor input_sums, int64_t depth, const Tensor& bias)
      : offset_(bias), weights_zero_(weights_zero), input_sums_(std::move(input_sums)) {
    if (IsKnownZero(input_zero)) return;
    offset_ = Elementwise({input_zero, weight_sums, weights_zero}, [&](const Index& v) {
      return AsInt32(v[0]) * (AsInt32(v[2]) * depth - v[1]);
    });
    if (bias) offset_ = PlusBias(offset_, bias);
    Named(offset_, "offset");
  }

  Tensor AddedTo(const Tensor& products) const {
    Tensor result = offset_ ? PlusBias(products, offset_) : products;
    if (!input_sums_) return result;
    return Elementwise({result, weights_zero_, input_sums_},
                       [](const Index& v) { return v[0] - AsInt32(v[1]) * v[2]; });
  }

 private:
  Tensor offset_;
  Tensor weights_zero_;
  Tensor input_sums_;
};

Tensor SumOver(const Tensor& x, const Axes& axes) {
  return Named(
      ReduceOver(Reducer::kSum, x.shape(), axes, [&](const Index& i) { return AsInt32(x(i)); }),
      "sums");
}

Tensor MultiplyIntegers(const Factor& a, const Factor& b, const Tensor& bias) {
  const Shape shape = ProductShape(a.values, b.values);
  const int64_t rank = std::ssize(shape);
  const int64_t depth = a.values.extent(-1);
  const Shape batch = Part(b.values.shape(), 0, b.values.rank() - 2);
  const DotShape layout(shape.back());
  const Tensor left = Stored(a.values);
  const Tensor input = ZeroPadded(left, -1, layout.terms, layout.input);
  const Tensor packed =
      layout.Pack(batch, shape.back(), {}, depth,
                  [&](const Index& outer, const PrimExpr& column, const Index&, const PrimExpr& k) {
                    return b.values(Joined(outer, {k, column}));
                  });
  const bool is_symmetric = IsKnownZero(b.zero);
  const Corrections corrections(a.zero, b.zero, SumOver(b.values, {b.values.rank() - 2}),
                                is_symmetric ? Tensor() : SumOver(left, {left.rank() - 1}), depth,
                                bias);
  Tensor products = layout.Marked(Reduce(
      Reducer::kSum, shape, {layout.Words(depth), layout.terms},
      [&](const Index& i, const Index& k) {
        const Index outer = Part(i, rank - 2 - std::ssize(batch), rank - 2);
        return AsInt32(input.Spread(Replaced(i, rank - 1, Plus(k[0] * layout.terms, k[1])))) *
               AsInt32(packed.Spread(layout.Packed(outer, i.back(), k)));
      },
      PlainOrder(rank)));
  products->terms = static_cast<double>(depth);
  if (is_symmetric && a.zero.size() == 1) {
    LibraryForm form;
    AddMatrix(form, left, rank);
    AddMatrix(form, b.values, rank);
    products = WithLibraryForm(products, form);
  }
  return corrections.AddedTo(products);
}

// One number, or one for each output channel, so that it broadcasts to a convolution's result.
Tensor ByChannel(const Tensor& vector, const Shape& result) {
  if (!vector) return vector;
  if (vector.size() != 1 && vector.size() != result[1])
    throw InputError("{} does not fit {} channels", TensorTypeText(vector.dtype(), vector.shape()),
                     result[1]);
  return Reshaped(vector, Replaced(Shape(result.size(), 1), 1, vector.size()));
}

// The sums of the products with `weights`, whose zero points are left out.
Tensor DenseProducts(const Window& window, const Shape& shape, const Tensor& padded,
                     const Tensor& weights) {
  const DotShape layout(shape[1]);
  const int64_t spatial = std::ssize(window.kernel);
  const Tensor input = ZeroPadded(padded, 1, layout.terms, layout.input, padded->order);
  const Tensor packed =
      layout.Pack({}, shape[1], window.kernel, weights.extent(1),
                  [&](const Index&, const PrimExpr& column, const Index& at, const PrimExpr& k) {
                    return weights(Joined({column, k}, at));
                  });
  return layout.Marked(Reduce(
      Reducer::kSum, shape, Joined(window.kernel, {layout.Words(weights.extent(1)), layout.terms}),
      [&](const Index& i, const Index& k) {
        const PrimExpr channel = Plus(k[spatial] * layout.terms, k.back());
        return AsInt32(input(Joined({i[0], channel}, window.At(i, k)))) *
               AsInt32(packed(layout.Packed({}, i[1], k)));
      },
      padded->order));
}

// Each group has too few terms in a row for a dot product. With null `weights` it gives the sums of
// the input alone.
Tensor GroupedProducts(const Window& window, const Shape& shape, const Tensor& padded,
                       const Tensor& weights, int64_t groups) {
  const int64_t spatial = std::ssize(window.kernel);
  std::optional<PackedWeights> packed;
  if (weights) packed.emplace(weights, 0, Joined(Part(PlainOrder(spatial + 2), 2), {1}));
  return Reduce(
      Reducer::kSum, shape, Joined(window.kernel, {padded.extent(1) / groups}),
      [&](const Index& i, const Index& k) {
        const PrimExpr channel = ChannelInGroup(i[1], k.back(), groups, shape[1], padded.extent(1));
        const PrimExpr value = AsInt32(padded(Joined({i[0], channel}, window.At(i, k))));
        return packed ? value * AsInt32((*packed)(Joined({i[1], k.back()}, Part(k, 0, spatial))))
                      : value;
      },
      padded->order);
}

// Quantisers give a bias the scale of the sums, so that it can be added to them as it is.
Tensor IntegerBias(const Tensor& bias, const Tensor& input_scale, const Tensor& weights_scale) {
  constexpr double kRoundingOfScales = 1e-6;
  const Quantised* integers = bias ? bias->quantised.get() : nullptr;
  if (integers == nullptr || integers->values.dtype() != DataType::Int(32) || bias.rank() != 1 ||
      (integers->zero && !IsKnownZero(integers->zero)) || !integers->scale->value ||
      !input_scale->value || !weights_scale->value)
    return {};
  for (int64_t i = 0; i < bias.size(); ++i) {
    const auto at = [i](const Tensor& scale) { return scale->value->Get(i % scale.size()); };
    if (!(std::abs(at(input_scale) * at(weights_scale) / at(integers->scale) - 1) <
          kRoundingOfScales))
      return {};
  }
  return integers->values;
}

Tensor ScaleOfSums(const Quantised& input, const Quantised& weights) {
  return Elementwise({Reshaped(input.scale, {}), Reshaped(weights.scale, {weights.scale.size()})},
                     [](const Index& v) { return Widened(v[0]) * Widened(v[1]); });
}

}  // namespace

Tensor IntegerMatMul(const Tensor& a, const Tensor& a_zero, const Tensor& b, const Tensor& b_zero,
                     const Tensor& bias) {
  // A vector of zero points for the first operand is one for each row.
  const Tensor by_row =
      a_zero && a_zero.rank() == 1 ? Reshaped(a_zero, {a_zero.size(), 1}) : a_zero;
  return OnMatrices(a, b, [&](const Tensor& left, const Tensor& right) {
    Tensor sums = MultiplyIntegers({left, by_row, DataType::UInt(8)},
                                   {right, b_zero, DataType::Int(8)}, bias);
    if (sums.shape() != ProductShape(left, right))
      throw InputError("its zero points do not fit its operands");
    return sums;
  });
}

Tensor IntegerConvolution(const Node& node, const Tensor& x, const Tensor& x_zero,
                          const Tensor& weights, const Tensor& weights_zero, const Tensor& bias) {
  Window window = ConvolutionWindow(node, x, weights);
  const int64_t groups = node.Int("group", 1);
  const Factor input(x, x_zero, DataType::UInt(8));
  const Factor filters(RowMajor(weights), weights_zero, DataType::Int(8));
  const Shape output = window.Slide();
  const Shape shape = Joined({x.extent(0), weights.extent(0)}, output);
  const Tensor input_zero = Reshaped(input.zero, {});
  const Tensor padded = window.Padded(input.values, output, input_zero);
  const int64_t depth = Product(Part(weights.shape(), 1));
  Tensor input_sums;
  if (!IsKnownZero(filters.zero))
    input_sums = Named(
        GroupedProducts(window, groups == 1 ? Replaced(shape, 1, 1) : shape, padded, {}, groups),
        "sums");
  const Corrections corrections(
      input_zero, ByChannel(filters.zero, shape),
      ByChannel(SumOver(filters.values, Part(PlainOrder(weights.rank()), 1)), shape), input_sums,
      depth, ByChannel(bias, shape));
  Tensor products = groups == 1 ? DenseProducts(window, shape, padded, filters.values)
                                : GroupedProducts(window, shape, padded, filters.values, groups);
  products->terms = static_cast<double>(depth);
  if (!input_sums) {
    // A library pads with zeros, so it gets any other padding ready made.
    const bool pads_itself = IsKnownZero(input_zero);
    if (!pads_itself) std::ranges::fill(window.pads, 0);
    products = WithLibraryForm(
        products, window.FormOf(Primitive::Kind::kConvolution,
                                pads_itself ? Window::Unpadded(input.values, padded) : padded,
                                filters.values, groups));
  }
  return corrections.AddedTo(products);
}

Tensor QuantisedMatMul(const Tensor& a, const Tensor& b, const Tensor& bias) {
  if (!b->quantised || b.rank() < 2) return {};
  const Quantised& weights = *b->quantised;
  if (weights.values->has_four_bits && b->is_constant && weights.block > 0) {
    const Tensor product = BlockQuantisedMatMul(a, weights);
    return product && bias ? PlusBias(product, bias) : product;
  }
  if (!HasOneScale(a) || EightBitsOf(b) == nullptr ||
      (!weights.has_one_scale() && weights.axis != b.rank() - 1))
    return {};
  const Quantised& input = *a->quantised;
  const Tensor integer_bias = bias && bias.size() == b.extent(-1)
                                  ? IntegerBias(bias, input.scale, weights.scale)
                                  : Tensor();
  const Tensor scale = ScaleOfSums(input, weights);
  const Tensor sums =
      IntegerMatMul(input.values, input.zero, weights.values, weights.zero, integer_bias);
  const Tensor product = Dequantise({sums, scale, {}, -1});
  return bias && !integer_bias ? PlusBias(product, bias) : product;
}

Tensor QuantisedConvolution(const Node& node) {
  const Quantised* weights = EightBitsOf(node[1]);
  if (!HasOneScale(node[0]) || weights == nullptr ||
      (!weights->has_one_scale() && weights->axis != 0))
    return {};
  const Quantised& input = *node[0]->quantised;
  const Tensor bias = IntegerBias(node.Optional(2), input.scale, weights->scale);
  const Tensor scale = ScaleOfSums(input, *weights);
  const Tensor sums =
      IntegerConvolution(node, input.values, input.zero, weights->values, weights->zero, bias);
  const Tensor result = Dequantise({sums, scale, {}, 1});
  return Converted(
      node.Has(2) && !bias ? PlusBias(result, ByChannel(node[2], result.shape())) : result,
      node[0].dtype());
}

}  // namespace loopscope::ops
