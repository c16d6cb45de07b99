// Weights of 2, 4 or 8 bits, with a scale for each block along the sum. They stay that small in
// memory, and each is turned into a float just before it is used.

#include <bit>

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

// A 32-bit word holds consecutive weights of one column, and the words of neighbouring columns lie
// together. So a vector of words gives a vector of weights for each shift.
Tensor MultiplyByBlocks(const Tensor& a, const BlockWeights& weights) {
  if (a.extent(-1) != weights.depth || !a.dtype().is_float())
    throw InputError("{} does not fit weights of {} by {}", TensorTypeText(a.dtype(), a.shape()),
                     weights.depth, weights.columns);
  const int64_t in_word = 32 / weights.bits;
  const int64_t words = weights.block / in_word;
  const int64_t blocks = (weights.depth + weights.block - 1) / weights.block;
  const int64_t width = weights.columns == 1 ? 1 : TileWidth(int64_t{1} << 20);
  const auto pack = [&](int64_t count, const Formula& formula) {
    const auto element = [&](const Index& i) {
      return formula({Min(Plus(i[0] * width, i[2]), weights.columns - 1), i[1]});
    };
    return Stored(Named(
        Map({(weights.columns + width - 1) / width, count, width}, element, PlainOrder(3)), "pack"));
  };
  const Tensor packed = pack(blocks * words, [&](const Index& at) {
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
  const Tensor scales = pack(blocks, weights.scale);
  const Tensor zeros = weights.zero ? pack(blocks, weights.zero) : Tensor();
  const Tensor input = ZeroPadded(a, -1, weights.block, DataType::Float(32));
  const int64_t last = a.rank() - 1;
  Tensor sum = Reduce(
      Reducer::kSum, Replaced(a.shape(), last, weights.columns), {blocks, words, in_word},
      [&](const Index& i, const Index& k) {
        const auto read = [&](const Tensor& from, const PrimExpr& position) {
          return from({FloorDiv(i[last], width), position, FloorMod(i[last], width)});
        };
        const auto as_float = [](const PrimExpr& x) { return Cast(DataType::Float(32), x); };
        const PrimExpr position = Plus(k[0] * words, k[1]);
        const PrimExpr word = read(packed, position);
        const PrimExpr shifted =
            Binary(BinaryOp::kShiftRight, word, Cast(word->dtype, k[2] * weights.bits));
        const PrimExpr number = Cast(
            DataType::Int(32), Binary(BinaryOp::kBitAnd, shifted, Like(word, (1 << weights.bits) - 1)));
        const PrimExpr scale = as_float(read(scales, k[0]));
        const PrimExpr zero = zeros ? as_float(read(zeros, k[0])) : FloatImm(1 << (weights.bits - 1));
        return input(Replaced(i, last, Plus(position * in_word, k[2]))) *
               (as_float(number) * scale - zero * scale);
      },
      PlainOrder(a.rank()));
  sum->terms = static_cast<double>(weights.depth);
  if (width > 1) sum->column_block = width;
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
  Tensor product = MultiplyByBlocks(node[0], weights);
  if (node.Int("accuracy_level", 0) == kInt8Accuracy)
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
    integers.zero = Map(integers.scale.shape(), [&](const Index&) { return IntImm(1 << (bits - 1)); });
  }
  return {Dequantise(integers, node[2].dtype())};
}

}  // namespace

PrimExpr PackedNumber(const Formula& byte_at, const PrimExpr& position, int64_t bits) {
  const PrimExpr byte = byte_at({FloorDiv(position, 8 / bits)});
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
  return MultiplyByBlocks(
      a, {values.extent(0), values.extent(1), 4, weights.block, moved(values),
          [&](const Index& at) { return weights.scale({at[1], at[0]}); },
          weights.zero || shift == 0 ? moved(weights.zero) : nullptr});
}

void AddBlockQuantised(OperatorTable& table) {
  table.insert({{"com.microsoft.MatMulNBits", MatMulNBits},
                {"com.microsoft.GatherBlockQuantized", GatherBlockQuantized}});
}

}  // namespace loopscope::ops
