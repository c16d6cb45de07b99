// The default schedule for a CPU: tiled, vectorised and parallel.

#include <bit>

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
    constexpr double kLeastParallelWork = 16'384;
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

    int64_t Tiles() const { return (extent + tile - 1) / tile; }
    // The last tile of an axis that it does not divide overlaps the one before.
    PrimExpr Start() const {
      return extent % tile == 0 ? outer * tile : Min(outer * tile, extent - tile);
    }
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

  // A tile of results is accumulated in registers: vectors along the last axis, for rows of the one
  // before.
  void BuildReduction() override {
    constexpr int64_t kMaxRows = 8;
    while (axes_.size() < 2) axes_.insert(axes_.begin(), {MakeVar("unit", DataType::Int(32))});
    Axis& columns = axes_.back();
    Axis& rows = axes_[axes_.size() - 2];
    const bool has_vectors = IsContiguous(columns.var);
    const auto [lanes, registers] = Registers();
    columns.tile = has_vectors ? TileWidth(columns.extent) : TileHeight(columns.extent, kMaxRows);
    if (has_vectors)
      rows.tile = TileHeight(rows.extent,
                             std::min(kMaxRows, registers / ((columns.tile + lanes - 1) / lanes)));
    std::vector<Axis*> axes = Pointers();
    // One block of weights serves all rows while it is in the cache.
    if (std::ranges::any_of(plan_.inputs, [&](const Tensor& input) {
          return input->is_constant && input.size() > plan_.loops.size() / 4;
        }))
      std::ranges::rotate(axes, axes.end() - 1);
    OverTiles(axes, is_parallel_, [&] { ReduceTile(rows, columns, has_vectors); });
  }

  void ReduceTile(const Axis& rows, const Axis& columns, bool has_vectors) {
    using Place = Array<PrimExpr>;
    const auto over_tile = [&](const std::function<void(const Place&)>& body) {
      Loop(ForKind::kUnrolled, "row", rows.tile, [&](const PrimExpr& row) {
        Loop(has_vectors ? ForKind::kVectorized : ForKind::kUnrolled, "lane", columns.tile,
             [&](const PrimExpr& lane) {
               placer_.Set(rows.var, Plus(rows.Start(), row));
               placer_.Set(columns.var, Plus(columns.Start(), lane));
               if (columns.extent % columns.tile == 0)
                 std::tie(placer_.blocked, placer_.block_size, placer_.block, placer_.lane) =
                     std::tuple(columns.var, columns.tile, columns.outer, lane);
               body({row, lane});
             });
      });
    };
    const auto with_tile = [&](const char* name, DataType dtype,
                               const std::function<void(const Buffer&)>& body) {
      const auto tile = MakeBuffer(name, {IntImm(rows.tile), IntImm(columns.tile)}, dtype);
      source_.Line(fmt::format("with {}:", BriefText(tile)));
      const With declared(tir::DeclBuffer(tile));
      over_tile([&](const Place& at) { Store(tile, at, Identity(loops_.reducer, dtype)); });
      body(tile);
    };
    const auto finish = [&](const Buffer& tile) {
      over_tile([&](const Place& at) {
        placer_.accumulated = BufferLoad(tile, at);
        StoreReduced();
      });
    };
    with_tile("tile", WorkingType(loops_.dtype), [&](const Buffer& sums) {
      const auto add_terms = [&] {
        over_tile([&](const Place& at) {
          Store(sums, at, Combine(BufferLoad(sums, at), Widened(placer_.RewriteExpr(plan_.body))));
        });
      };
      if (!NeedsBlocks(Product(loops_.reduced_shape))) {
        OverReduced(0, add_terms);
        return finish(sums);
      }
      with_tile("totals", DataType::Float(64), [&](const Buffer& totals) {
        OverReduced(0, add_terms,
                    [&] { over_tile([&](const Place& at) { EndBlock(sums, totals, at); }); });
        finish(totals);
      });
    });
  }

  std::vector<Axis> axes_;  // Those of more than one element, in the order of memory.
  bool is_parallel_ = false;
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
