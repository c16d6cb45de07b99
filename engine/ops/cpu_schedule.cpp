// The default schedule for a CPU: tiled, vectorised and parallel.

#include <bit>

#include "ops/dot_product.h"
#include "ops/kernel_builder.h"
#include "platform/target.h"

namespace loopscope::ops {
namespace {

// The floats in a vector register, and how many registers accumulators may fill.
std::pair<int64_t, int64_t> Registers() {
  constexpr int kOperandRegisters = 4;
  constexpr int kLeastLanes = 8;  // LLVM splits these over narrower registers.
  const platform::Target& target = platform::HostTarget();
  return {std::max(target.vector_bits / 32, kLeastLanes),
          target.vector_registers - kOperandRegisters};
}

class CpuBuilder final : public KernelBuilder {
 public:
  CpuBuilder(const KernelPlan& plan, SourceWriter& source) : KernelBuilder(plan, source) {
    for (const int64_t axis : loops_.order) {
      if (loops_.shape[axis] != 1)
        axes_.push_back({loops_.vars[axis], loops_.shape[axis], 1, fmt::format("i{}", axis)});
    }
    is_parallel_ = static_cast<double>(plan.loops.size()) *
                       static_cast<double>(Product(loops_.reduced_shape)) >=
                   kLeastParallelWork;
  }

 private:
  struct Axis {
    Var var;
    int64_t extent = 1;
    int64_t tile = 1;
    std::string name;
    PrimExpr outer = IntImm(0);
    bool is_padded = false;  // A tile may reach past its end, if it stores nothing there.

    int64_t Tiles() const { return (extent + tile - 1) / tile; }
    bool is_whole() const { return extent % tile == 0 || is_padded; }
    // Otherwise the last tile overlaps the one before.
    PrimExpr Start() const { return is_whole() ? outer * tile : Min(outer * tile, extent - tile); }
  };

  // Loops over the tiles of `axes`. The first few share one parallel loop.
  void OverTiles(std::span<Axis* const> axes, bool is_parallel, const std::function<void()>& body) {
    constexpr int64_t kEnoughTasks = 64;
    if (axes.empty()) return body();
    Shape fused{axes[0]->Tiles()};
    while (is_parallel && fused.size() < axes.size() && Product(fused) < kEnoughTasks)
      fused.push_back(axes[fused.size()]->Tiles());
    Loop(is_parallel ? ForKind::kParallel : ForKind::kSerial,
         fused.size() > 1 ? "task" : axes[0]->name, Product(fused), [&](const PrimExpr& var) {
           for (size_t i = 0; const PrimExpr& outer : Unflat(var, fused)) {
             Axis& axis = *axes[i++];
             axis.outer = outer;
             placer_.Set(axis.var, axis.Start());
           }
           OverTiles(axes.subspan(fused.size()), false, body);
         });
  }

  std::vector<Axis*> Pointers() {
    std::vector<Axis*> axes;
    axes.reserve(axes_.size());
    for (Axis& axis : axes_) axes.push_back(&axis);
    return axes;
  }

  // The last axis stays a plain loop, which LLVM vectorises if that pays.
  void BuildMap() override {
    const std::vector<Axis*> axes = Pointers();
    const size_t outer = axes.size() > 1 ? axes.size() - 1 : axes.size();
    OverTiles(std::span(axes).first(outer), is_parallel_, [&] {
      OverTiles(std::span(axes).subspan(outer), false,
                [&] { StoreResult(placer_.RewriteExpr(plan_.body)); });
    });
  }

  // Whether neighbours along `var` are neighbours in the memory of each input that it indexes.
  bool IsContiguous(const Var& var) const {
    bool is_contiguous = true;
    WalkNodes<BufferLoadNode>(plan_.body, [&](const BufferLoadNode& load) {
      if (!Uses(ObjectRef(&load), var)) return;
      const Tensor& input = *std::ranges::find(plan_.inputs, load.buffer,
                                               [](const Tensor& one) { return one->buffer; });
      const auto last = std::find_if(input->order.rbegin(), input->order.rend(),
                                     [&](int64_t axis) { return input.shape()[axis] != 1; });
      is_contiguous =
          is_contiguous && last != input->order.rend() && Uses(load.indices[*last], var);
    });
    return is_contiguous;
  }

  // The tallest tile that fits the registers and repeats the least work.
  static int64_t TileHeight(int64_t extent, int64_t most) {
    const auto cost = [extent](int64_t tile) {
      const int64_t tiles = (extent + tile - 1) / tile;
      return static_cast<double>(tiles) * (static_cast<double>(tile) + 1.5);
    };
    int64_t best = 1;
    for (int64_t tile = 2; tile <= std::min(extent, most); ++tile)
      best = cost(tile) <= cost(best) ? tile : best;
    return best;
  }

  using Place = Array<PrimExpr>;
  using Action = std::function<void()>;

  void WithTile(const char* name, const Shape& shape, DataType dtype,
                const std::function<void(const Buffer&)>& body) {
    WithBuffer(name, shape, "global", dtype, body);
  }

  void BuildReduction() override {
    while (axes_.size() < 2) axes_.insert(axes_.begin(), {MakeVar("unit", DataType::Int(32))});
    Axis& columns = axes_.back();
    Axis& rows = axes_[axes_.size() - 2];
    const bool is_packed = loops_.column_block > 0;
    has_vectors_ = is_packed || IsContiguous(columns.var);
    if (!is_packed && (!has_vectors_ || columns.extent == 1) && HasContiguousTerms())
      return OverTiles(Pointers(), is_parallel_, [&] { ReduceInLanes(); });
    ChooseTile(rows, columns);
    std::vector<Axis*> axes = Pointers();
    // One block of weights serves all rows while it is in the cache.
    if (std::ranges::any_of(plan_.inputs, [&](const Tensor& input) {
          return input->is_constant && input.size() > plan_.loops.size() / 4;
        }))
      std::ranges::rotate(axes, axes.end() - 1);
    if (is_packed && loops_.dot == nullptr && plan_.loops.size() / columns.extent > 2 * rows.tile)
      return ReduceByPanels(rows, columns);
    OverTiles(axes, is_parallel_, [&] { ReduceTile(rows, columns, plan_.body); });
  }

  // A tile of results is accumulated in registers: vectors along the last axis, for rows of the one
  // before.
  void ChooseTile(Axis& rows, Axis& columns) const {
    // Weights that are unpacked in registers need some of those.
    int64_t most_rows = loops_.column_block > 0 ? 6 : 8;
    if (loops_.dot != nullptr && !loops_.dtype.is_float()) most_rows = 14;
    const auto [lanes, registers] = Registers();
    columns.tile = has_vectors_ ? TileWidth(columns.extent) : TileHeight(columns.extent, most_rows);
    if (loops_.column_block > 0) columns.tile = loops_.column_block;
    columns.is_padded = loops_.column_block > 0;
    if (has_vectors_)
      rows.tile = TileHeight(rows.extent,
                             std::min(most_rows, registers / ((columns.tile + lanes - 1) / lanes)));
  }

  void PlaceColumn(const Axis& columns, const PrimExpr& lane) {
    placer_.Set(columns.var, Plus(columns.Start(), lane));
    if (columns.is_whole())
      std::tie(placer_.blocked, placer_.block_size, placer_.block, placer_.lane) =
          std::tuple(columns.var, columns.tile, columns.outer, lane);
  }

  void OverTile(const Axis& rows, const Axis& columns,
                const std::function<void(const Place&)>& body) {
    Loop(ForKind::kUnrolled, "row", rows.tile, [&](const PrimExpr& row) {
      placer_.Set(rows.var, Plus(rows.Start(), row));
      Loop(has_vectors_ ? ForKind::kVectorized : ForKind::kUnrolled, "lane", columns.tile,
           [&](const PrimExpr& lane) {
             PlaceColumn(columns, lane);
             body({row, lane});
           });
    });
  }

  void ReduceTile(const Axis& rows, const Axis& columns, const PrimExpr& term) {
    const auto with_tile = [&](const char* name, DataType dtype,
                               const std::function<void(const Buffer&)>& body) {
      WithTile(name, {rows.tile, columns.tile}, dtype, [&](const Buffer& tile) {
        OverTile(rows, columns,
                 [&](const Place& at) { Store(tile, at, Identity(loops_.reducer, dtype)); });
        body(tile);
      });
    };
    const auto finish = [&](const Buffer& tile) {
      const bool overhangs = columns.is_padded && columns.extent % columns.tile != 0;
      OverTile(rows, columns, [&](const Place& at) {
        placer_.accumulated = BufferLoad(tile, at);
        Where(overhangs ? Less(Plus(columns.Start(), at[1]), columns.extent) : BoolImm(true),
              [&] { StoreReduced(); });
      });
    };
    with_tile("tile", WorkingType(loops_.dtype), [&](const Buffer& sums) {
      const auto add_terms = [&] {
        if (loops_.dot != nullptr) return AddDotProducts(rows, columns, plan_.body, sums);
        OverTile(rows, columns, [&](const Place& at) {
          Store(sums, at, Combine(BufferLoad(sums, at), Term(term)));
        });
      };
      if (loops_.dot != nullptr) looped_axes_ = loops_.reduced_vars.size() - 1;
      if (loops_.dot != nullptr && loops_.dtype.is_float()) {
        AddScaledBlocks(rows, columns, sums);
        return finish(sums);
      }
      if (!NeedsBlocks(Product(loops_.reduced_shape))) {
        OverReduced(0, add_terms);
        return finish(sums);
      }
      with_tile("totals", DataType::Float(64), [&](const Buffer& totals) {
        OverReduced(0, add_terms, [&] {
          OverTile(rows, columns, [&](const Place& at) { EndBlock(sums, totals, at); });
        });
        finish(totals);
      });
    });
  }

  // The first `count` lanes of a factor, whose one load runs on along its last axis.
  static PrimExpr InLanes(const PrimExpr& factor, int64_t count) {
    if (const auto* load = factor.As<BufferLoadNode>()) {
      Place indices = load->indices;
      indices.Set(indices.size() - 1, Ramp(indices.back(), count));
      return BufferLoad(load->buffer, indices);
    }
    const auto unpacking = Downcast<Ref<BinaryNode>>(factor);
    return Binary(unpacking->op, InLanes(unpacking->a, count),
                  Call(Intrinsic::kBroadcast, {unpacking->b, IntImm(count)}));
  }

  static PrimExpr Ramp(const PrimExpr& first, int64_t count) {
    return Call(Intrinsic::kRamp, {first, IntImm(1), IntImm(count)});
  }

  // A few terms of the input are broadcast as one word, and multiplied by as many weights in each
  // lane.
  void AddDotProducts(const Axis& rows, const Axis& columns, const PrimExpr& term,
                      const Buffer& sums) {
    const DotInstruction& dot = *loops_.dot;
    const auto in_lanes = [&](const PrimExpr& factor, int64_t count) {
      return InLanes(placer_.RewriteExpr(factor.As<CastNode>()->value), count);
    };
    const auto product = Downcast<Ref<BinaryNode>>(term);
    placer_.Set(loops_.reduced_vars.back(), IntImm(0));
    Loop(ForKind::kUnrolled, "row", rows.tile, [&](const PrimExpr& row) {
      placer_.Set(rows.var, Plus(rows.Start(), row));
      Loop(ForKind::kUnrolled, "vector", columns.tile / dot.lanes, [&](const PrimExpr& vector) {
        PlaceColumn(columns, vector * dot.lanes);
        const Place at{row, Ramp(vector * dot.lanes, dot.lanes)};
        const PrimExpr input = Call(
            Intrinsic::kBroadcast,
            {Reinterpret(DataType::Int(32), in_lanes(product->a, dot.terms)), IntImm(dot.lanes)});
        const PrimExpr weights = in_lanes(product->b, dot.lanes * dot.terms);
        Store(sums, at, dot.Apply(BufferLoad(sums, at), input, weights));
      });
    });
  }

  // The term is (float(input * weight) - offset) * scale, where the first reduced axis counts
  // blocks. Each block is summed in integers. Its scale does not change, and its offset is in its
  // first term.
  void AddScaledBlocks(const Axis& rows, const Axis& columns, const Buffer& totals) {
    const auto scaled = Downcast<Ref<BinaryNode>>(plan_.body);
    const auto shifted = Downcast<Ref<BinaryNode>>(scaled->a);
    Loop(ForKind::kSerial, "block", loops_.reduced_shape[0], [&](const PrimExpr& block) {
      placer_.Set(loops_.reduced_vars[0], block);
      WithTile("sums", {rows.tile, columns.tile}, DataType::Int(32), [&](const Buffer& sums) {
        OverTile(rows, columns, [&](const Place& at) { Store(sums, at, IntImm(0)); });
        OverReduced(1,
                    [&] { AddDotProducts(rows, columns, shifted->a.As<CastNode>()->value, sums); });
        for (const Var& var : Part(loops_.reduced_vars, 1)) placer_.Set(var, IntImm(0));
        OverTile(rows, columns, [&](const Place& at) {
          const PrimExpr sum = Cast(totals->dtype, BufferLoad(sums, at)) - Term(shifted->b);
          Store(totals, at, BufferLoad(totals, at) + sum * Term(scaled->b));
        });
      });
    });
  }

  // Unpacking a weight costs more than multiplying by it. So where there are many rows, one block
  // of columns is unpacked into a panel, which all rows then use.
  void ReduceByPanels(const Axis& rows, Axis& columns) {
    const auto product = Downcast<Ref<BinaryNode>>(plan_.body);
    const std::vector<Axis*> axes = Pointers();
    OverTiles(std::span(axes).last(1), is_parallel_, [&] {
      WithTile("panel", Joined(loops_.reduced_shape, {columns.tile}), product->dtype,
               [&](const Buffer& panel) {
                 Place at;
                 for (const Var& var : loops_.reduced_vars) at.push_back(var);
                 at.push_back(FloorMod(columns.var, columns.tile));
                 const PrimExpr element = BufferLoad(panel, at);
                 OverReduced(0, [&] {
                   Loop(ForKind::kVectorized, "lane", columns.tile, [&](const PrimExpr& lane) {
                     PlaceColumn(columns, lane);
                     Store(panel, placer_.RewriteExpr(element).As<BufferLoadNode>()->indices,
                           Term(product->b));
                   });
                 });
                 OverTiles(std::span(axes).first(axes.size() - 1), false,
                           [&] { ReduceTile(rows, columns, product->a * element); });
               });
    });
  }

  bool HasContiguousTerms() const {
    return !loops_.reduced_shape.empty() && loops_.reduced_shape.back() >= 2 * Registers().first &&
           IsContiguous(loops_.reduced_vars.back());
  }

  // Where the terms of one result lie together, as those of a row's sum do, each lane of a few
  // vectors takes its share of them. The lanes are then folded in halves.
  void ReduceInLanes() {
    const int64_t extent = loops_.reduced_shape.back();
    const int64_t width =
        std::min(4 * Registers().first, static_cast<int64_t>(std::bit_floor<uint64_t>(extent)));
    const auto over_lanes = [&](int64_t count, const std::function<void(const PrimExpr&)>& body) {
      if (count > 0)
        Loop(count < 4 ? ForKind::kUnrolled : ForKind::kVectorized, "lane", count, body);
    };
    const auto with_lanes = [&](const char* name, DataType dtype,
                                const std::function<void(const Buffer&)>& body) {
      WithTile(name, {width}, dtype, [&](const Buffer& lanes) {
        over_lanes(width, [&](const PrimExpr& at) {
          Store(lanes, {at}, Identity(loops_.reducer, dtype));
        });
        body(lanes);
      });
    };
    const auto finish = [&](const Buffer& lanes) {
      for (int64_t half = width / 2; half > 0; half /= 2) {
        over_lanes(half, [&](const PrimExpr& at) {
          Store(lanes, {at}, Combine(BufferLoad(lanes, {at}), BufferLoad(lanes, {at + half})));
        });
      }
      placer_.accumulated = BufferLoad(lanes, {IntImm(0)});
      StoreReduced();
    };
    looped_axes_ = loops_.reduced_vars.size() - 1;
    with_lanes("tile", WorkingType(loops_.dtype), [&](const Buffer& sums) {
      const auto add = [&](const PrimExpr& first, int64_t count) {
        over_lanes(count, [&](const PrimExpr& at) {
          placer_.Set(loops_.reduced_vars.back(), Plus(first, at));
          Store(sums, {at}, Combine(BufferLoad(sums, {at}), Term(plan_.body)));
        });
      };
      const auto add_all = [&](const Action& end_block) {
        OverReduced(0, [&] {
          add(IntImm(extent - extent % width), extent % width);
          LoopInBlocks(
              "k", extent / width, kTermsInBlock / 2,
              [&](const PrimExpr& k) { add(k * width, width); }, end_block);
        });
      };
      if (!NeedsBlocks(Product(loops_.reduced_shape))) {
        add_all(nullptr);
        return finish(sums);
      }
      with_lanes("totals", DataType::Float(64), [&](const Buffer& totals) {
        add_all(
            [&] { over_lanes(width, [&](const PrimExpr& at) { EndBlock(sums, totals, {at}); }); });
        finish(totals);
      });
    });
  }

  std::vector<Axis> axes_;  // Those of more than one element, in the order of memory.
  bool is_parallel_ = false;
  bool has_vectors_ = false;  // Along the last of those.
};

}  // namespace

void BuildCpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source) {
  CpuBuilder(plan, source).Build(name);
}

int64_t TileWidth(int64_t extent) {
  const int64_t lanes = Registers().first;
  const int64_t widest = lanes * (lanes > 8 ? 4 : 2);
  if (extent < widest)
    return extent % 8 == 0 || extent < 8
               ? std::max<int64_t>(extent, 1)
               : static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(extent)));
  for (int64_t width = widest; width >= lanes; width -= lanes) {
    if (extent % width == 0) return width;
  }
  return 2 * lanes;
}

}  // namespace loopscope::ops
