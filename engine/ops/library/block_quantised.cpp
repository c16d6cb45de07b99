// Weights of 2, 4 or 8 bits, with a scale for each block along the sum. They stay that small in
// memory, and each is turned into a float just before it is used.

#include <bit>

#include "ops/dot_product.h"
#include "ops/library/quantised.h"
#include "ops/schedule.h"

namespace loopscope::ops {
namespace {

// The formulas take a column and a position: along the sum for `number`, else among the blocks.
struct BlockWeights {
  int64_t depth = 0;
  int64_t columns = 0;
  int64_t bits = 4;
  int64_t block = 0;
  Formula number;  // Unsigned.
  Formula scale;
  Formula zero;  // Null for the middle of the range.
};

bool IsUsualBlock(int64_t block) {
  constexpr int64_t kLeast = 16;
  return block >= kLeast && block <= INT16_MAX && std::has_single_bit(static_cast<uint64_t>(block));
}

// Weights in blocks of `width` columns, so that a tile of results reads consecutive memory.
class ColumnBlocks {
 public:
  ColumnBlocks(const Tensor& a, const BlockWeights& weights, int64_t width)
      : columns_(weights.columns), width_(width) {
    if (a.extent(-1) != weights.depth || !a.dtype().is_float())
      throw InputError("{} does not fit weights of {} by {}", TensorTypeText(a.dtype(), a.shape()),
                       weights.depth, weights.columns);
    blocks = (weights.depth + weights.block - 1) / weights.block;
    scales_ = Pack(blocks, weights.scale);
    if (weights.zero) zeros_ = Pack(blocks, weights.zero);
    middle_ = FloatImm(1 << (weights.bits - 1));
  }

  // `formula` takes a column, one of `count` positions, and one of so many `terms` that lie
  // together.
  Tensor Pack(int64_t count, const Formula& formula, int64_t terms = 1) const {
    const auto element = [&](const Index& i) {
      return formula({Min(Plus(i[0] * width_, FloorDiv(i[2], terms)), columns_ - 1), i[1],
                      FloorMod(i[2], terms)});
    };
    return Stored(Named(
        Map({(columns_ + width_ - 1) / width_, count, width_ * terms}, element, PlainOrder(3)),
        "pack"));
  }

  PrimExpr Read(const Tensor& packed, const PrimExpr& column, const PrimExpr& position,
                const PrimExpr& term = IntImm(0)) const {
    return packed({FloorDiv(column, width_), position,
                   Plus(FloorMod(column, width_) * (packed.extent(2) / width_), term)});
  }
  PrimExpr Scale(const PrimExpr& column, const PrimExpr& block) const {
    return AsFloat(Read(scales_, column, block));
  }
  PrimExpr Zero(const PrimExpr& column, const PrimExpr& block) const {
    return zeros_ ? AsFloat(Read(zeros_, column, block)) : middle_;
  }

  int64_t blocks = 0;  // Along the sum.

 private:
  int64_t columns_;
  int64_t width_;
  Tensor scales_;
  Tensor zeros_;
  PrimExpr middle_;
};

// A 32-bit word holds consecutive weights of one column, and the words of neighbouring columns lie
// together. So a vector of words gives a vector of weights for each shift.
Tensor MultiplyByBlocks(const Tensor& a, const BlockWeights& weights) {
  const int64_t in_word = 32 / weights.bits;
  const int64_t words = weights.block / in_word;
  const int64_t width = weights.columns == 1 ? 1 : TileWidth(int64_t{1} << 20);
  const ColumnBlocks layout(a, weights, width);
  const int64_t blocks = layout.blocks;
  const Tensor packed = layout.Pack(blocks * words, [&](const Index& at) {
    PrimExpr word = IntImm(0, DataType::UInt(32));
    for (int64_t i = 0; i < in_word; ++i) {
      PrimExpr k = at[1] * in_word + i;
      if (weights.depth % weights.block != 0) k = Min(k, weights.depth - 1);
      const PrimExpr number = Cast(word->dtype, weights.number({at[0], k}));
      word = Binary(BinaryOp::kBitOr, word,
                    Binary(BinaryOp::kShiftLeft, number, Like(number, i * weights.bits)));
    }
    return word;
  });
  const Tensor input = ZeroPadded(a, -1, weights.block, DataType::Float(32));
  const int64_t last = a.rank() - 1;
  Tensor sum = Reduce(
      Reducer::kSum, Replaced(a.shape(), last, weights.columns), {blocks, words, in_word},
      [&](const Index& i, const Index& k) {
        const PrimExpr position = Plus(k[0] * words, k[1]);
        const PrimExpr word = layout.Read(packed, i[last], position);
        const PrimExpr shifted =
            Binary(BinaryOp::kShiftRight, word, Cast(word->dtype, k[2] * weights.bits));
        const PrimExpr number =
            Cast(DataType::Int(32),
                 Binary(BinaryOp::kBitAnd, shifted, Like(word, (1 << weights.bits) - 1)));
        const PrimExpr scale = layout.Scale(i[last], k[0]);
        return input(Replaced(i, last, Plus(position * in_word, k[2]))) *
               (AsFloat(number) * scale - layout.Zero(i[last], k[0]) * scale);
      },
      PlainOrder(a.rank()));
  sum->terms = static_cast<double>(weights.depth);
  if (width > 1) sum->column_block = width;
  return sum;
}

// Each block of the input as int8, over its own range. All but `values` have one element a block.
struct InputBlocks {
  InputBlocks(const Tensor& a, int64_t block, DataType dtype) {
    constexpr int kLargest = 127;
    const int64_t last = a.rank() - 1;
    const Tensor x = ZeroPadded(a, last, block, DataType::Float(32));
    const Shape shape = Replaced(x.shape(), last, x.extent(last) / block);
    const auto within = [&](const Index& i, const Index& k) {
      return Replaced(i, last, Plus(i[last] * block, k[0]));
    };
    const Tensor most = Reduce(Reducer::kMax, shape, {block}, [&](const Index& i, const Index& k) {
      return Abs(x(within(i, k)));
    });
    scales =
        Stored(Elementwise({Named(most, "range")}, [](const Index& v) { return v[0] / kLargest; }));
    const Tensor blocked = Map(Joined(shape, {block}), [&](const Index& i) {
      const Index at = Part(i, 0, last + 1);
      const PrimExpr scale = scales(at);
      const PrimExpr factor = Choose(Greater(scale, 0), Like(scale, 1) / scale, 0);
      return Cast(dtype, Apply(Intrinsic::kRoundTiesEven, x(within(at, {i.back()})) * factor));
    });
    values = Stored(Named(blocked, "quantise"));
    sums = Stored(Converted(Named(Reduce(Reducer::kSum, shape, {block},
                                         [&](const Index& i, const Index& k) {
                                           return Cast(DataType::Int(32), values(Joined(i, k)));
                                         }),
                                  "sums"),
                            DataType::Float(32)));
  }

  Tensor scales;
  Tensor values;  // With one more axis, for the place in the block.
  Tensor sums;
};

// The input is quantised too, so that the processor's dot product can sum each block. A byte holds
// a weight for each of two of its uses.
Tensor MultiplyInIntegers(const Tensor& a, const BlockWeights& weights, const DotInstruction& dot) {
  const int64_t pairs = weights.block / (2 * dot.terms);
  const ColumnBlocks layout(a, weights, 2 * dot.lanes);
  const auto place = [&](const PrimExpr& pair, const PrimExpr& half, const PrimExpr& term) {
    return Plus(Plus(pair * 2, half) * dot.terms, term);
  };
  const auto byte = [&](const Index& at) {
    const auto number = [&](int half) {
      return weights.number({at[0], place(at[1], IntImm(half), at[2])});
    };
    return number(0) + number(1) * 16;
  };
  const Tensor packed = layout.Pack(layout.blocks * pairs, byte, dot.terms);
  const InputBlocks input(a, weights.block, dot.StoredType(DataType::Int(8)));
  const int64_t last = a.rank() - 1;
  Tensor sum = Reduce(
      Reducer::kSum, Replaced(a.shape(), last, weights.columns),
      {layout.blocks, pairs, 2, dot.terms},
      [&](const Index& i, const Index& k) {
        const Index block = Replaced(i, last, k[0]);
        const PrimExpr both = layout.Read(packed, i[last], Plus(k[0] * pairs, k[1]), k[3]);
        const PrimExpr number = Binary(
            BinaryOp::kBitAnd, Binary(BinaryOp::kShiftRight, both, Cast(both->dtype, k[2] * 4)),
            Like(both, 15));
        const PrimExpr within = place(k[1], k[2], k[3]);
        const PrimExpr product = Cast(DataType::Int(32), input.values(Joined(block, {within}))) *
                                 Cast(DataType::Int(32), number);
        const PrimExpr offset =
            Choose(Equal(within, 0), layout.Zero(i[last], k[0]) * input.sums(block), 0);
        return (AsFloat(product) - offset) * (input.scales(block) * layout.Scale(i[last], k[0]));
      },
      PlainOrder(a.rank()));
  sum->terms = static_cast<double>(weights.depth);
  std::tie(sum->dot, sum->column_block) = std::pair(&dot, 2 * dot.lanes);
  return sum;
}

// Element `position` of row `row`, where each row starts on a byte of its own.
PrimExpr NumberInRow(const Tensor& rows, const Index& row, const PrimExpr& position, int64_t bits) {
  return PackedNumber([&](const Index& byte) { return rows(Joined(row, byte)); }, position, bits);
}

int64_t BitsOf(const Node& node) {
  const int64_t bits = node.Int("bits", 4);
  if (bits != 2 && bits != 4 && bits != 8) throw InputError("{} bits are not supported", bits);
  return bits;
}

// Exporters give these inputs any shape of the right size. They are read where they lie.
Formula AsRows(const Tensor& x, int64_t rows, int64_t length) {
  if (x.size() != rows * length)
    throw InputError("{} should have {} by {} elements", TensorTypeText(x.dtype(), x.shape()), rows,
                     length);
  return [x, rows, length](const Index& at) {
    return x.rank() > 1 && x.extent(0) == rows
               ? x(Joined({at[0]}, Unflat(at[1], Part(x.shape(), 1))))
               : x(Unflat(Plus(at[0] * length, at[1]), x.shape()));
  };
}

Formula PackedRows(const Tensor& bytes, int64_t rows, int64_t length, int64_t bits) {
  if (bytes.dtype() != DataType::UInt(8)) throw InputError("its packed numbers must be uint8");
  return [bits, byte = AsRows(bytes, rows, (length * bits + 7) / 8)](const Index& at) {
    return PackedNumber([&](const Index& i) { return byte({at[0], i[0]}); }, at[1], bits);
  };
}

Tensors MatMulNBits(const Node& node) {
  constexpr int64_t kInt8Accuracy = 4;
  BlockWeights weights{node.Int("K"), node.Int("N"), BitsOf(node), node.Int("block_size")};
  if (!IsUsualBlock(weights.block) || std::min(weights.depth, weights.columns) < 1 ||
      std::max(weights.depth, weights.columns) > INT32_MAX)
    throw InputError("its sizes or its block size are out of range");
  if (node.Has(4) || node.Int("weight_prepacked", 0) != 0)
    throw InputError("reordered and prepacked weights are not supported");
  const int64_t blocks = (weights.depth + weights.block - 1) / weights.block;
  weights.number = PackedRows(node[1], weights.columns, blocks * weights.block, weights.bits);
  weights.scale = AsRows(node[2], weights.columns, blocks);
  if (node.Has(3))
    weights.zero = node[3].dtype().is_float()
                       ? AsRows(node[3], weights.columns, blocks)
                       : PackedRows(node[3], weights.columns, blocks, weights.bits);
  const bool allows_integers = node.Int("accuracy_level", 0) == kInt8Accuracy;
  const DotInstruction* dot =
      allows_integers && weights.bits == 4 && weights.columns > 1 ? HostDotInstruction() : nullptr;
  Tensor product = dot != nullptr ? MultiplyInIntegers(node[0], weights, *dot)
                                  : MultiplyByBlocks(node[0], weights);
  if (allows_integers && dot == nullptr)
    product->caveat = "it multiplies in float32, where its accuracy_level lets an engine use int8";
  if (node.Has(5)) product = Invoke("Add", {product, Widened(node[5])});
  return {Converted(product, node[0].dtype())};
}

// A table of embeddings, of which only the rows that are asked for are unpacked.
Tensors GatherBlockQuantized(const Node& node) {
  const int64_t axis = node[0].Axis(node.Int("gather_axis", 0));
  const int64_t quantised_axis = node[0].Axis(node.Int("quantize_axis", 1));
  const int64_t bits = BitsOf(node);
  if (axis != 0 || quantised_axis != node[0].rank() - 1 || quantised_axis == 0)
    throw InputError("only rows that are quantised along their last axis can be gathered");
  const auto gathered = [&](const Tensor& table) { return Invoke("Gather", {table, node[1]}); };
  const auto numbers = [&](const Tensor& table, std::optional<int64_t> length) {
    Tensor rows = gathered(table);
    if (table->has_four_bits) return rows;
    const int64_t last = rows.rank() - 1;
    return Map(Replaced(rows.shape(), last, length.value_or(rows.extent(last) * 8 / bits)),
               [&](const Index& i) { return NumberInRow(rows, Part(i, 0, last), i[last], bits); });
  };
  Quantised integers{numbers(node[0], {}), gathered(node[2]), {}, -1, node.Int("block_size", 128)};
  if (integers.block < 1) throw InputError("its block size must be positive");
  if (node.Has(3)) {
    integers.zero = numbers(node[3], integers.scale.extent(-1));
  } else if (!node[0]->has_four_bits) {
    integers.zero =
        Map(integers.scale.shape(), [&](const Index&) { return IntImm(1 << (bits - 1)); });
  }
  return {Dequantise(integers, node[2].dtype())};
}

}  // namespace

PrimExpr PackedNumber(const Formula& byte_at, const PrimExpr& position, int64_t bits) {
  PrimExpr byte = byte_at({FloorDiv(position, 8 / bits)});
  if (bits == 8) return byte;
  const PrimExpr shift = Cast(byte->dtype, FloorMod(position, 8 / bits) * bits);
  return Binary(BinaryOp::kBitAnd, Binary(BinaryOp::kShiftRight, byte, shift),
                Like(byte, (1 << bits) - 1));
}

Tensor UnpackedNibbles(const Tensor& bytes, const Shape& shape, bool is_signed) {
  Tensor numbers = Map(shape, [&](const Index& i) {
    const PrimExpr bits = PackedNumber(bytes, Flat(i, shape), 4);
    return is_signed ? Cast(DataType::Int(8), Binary(BinaryOp::kBitXor, bits, Like(bits, 8))) - 8
                     : bits;
  });
  numbers->has_four_bits = true;
  return numbers;
}

Tensor BlockQuantisedMatMul(const Tensor& a, const Quantised& weights) {
  const Tensor& values = weights.values;
  if (values.rank() != 2 || weights.axis != 0 || !IsUsualBlock(weights.block) || values.size() == 0)
    return {};
  const int shift = values.dtype().is_signed() ? 8 : 0;
  const auto moved = [shift](const Tensor& numbers) -> Formula {
    return [=](const Index& at) {
      return numbers ? numbers({at[1], at[0]}) + shift : IntImm(shift, DataType::UInt(8));
    };
  };
  return MultiplyByBlocks(a, {values.extent(0), values.extent(1), 4, weights.block, moved(values),
                              [&](const Index& at) { return weights.scale({at[1], at[0]}); },
                              weights.zero || shift == 0 ? moved(weights.zero) : nullptr});
}

void AddBlockQuantised(OperatorTable& table) {
  table.insert({{"com.microsoft.MatMulNBits", MatMulNBits},
                {"com.microsoft.GatherBlockQuantized", GatherBlockQuantized}});
}

}  // namespace loopscope::ops
