#include "ops/schedule.h"

#include <bit>

#include "builder/tir.h"
#include "ir/printer/script.h"
#include "ir/substitute.h"
#include "ops/formula.h"

namespace loopscope::ops {
namespace {

// The floats in a vector register, and how many registers accumulators may fill.
std::pair<int64_t, int64_t> Registers() {
  return __builtin_cpu_supports("avx512f") ? std::pair(16, 28) : std::pair(8, 12);
}

// Turns formulas into expressions of a kernel's own buffers and loop variables.
class Placer : public Substituter {
 public:
  explicit Placer(const KernelPlan& plan) : plan_(plan) {
    for (const Tensor& tensor : plan.inputs) Add(tensor, fmt::format("x{}", buffers.size()));
    Add(plan.result, "y");
  }

  Array<PrimExpr> Indices(const Tensor& tensor, const Index& index) {
    Array<PrimExpr> indices;
    for (const int64_t axis : tensor->order)
      indices.push_back(tensor.shape()[axis] == 1 && !Contains<BufferLoadNode>(index[axis])
                            ? IntImm(0)
                            : RewriteExpr(index[axis]));
    return indices;
  }

  PrimExpr RewriteExpr(const PrimExpr& expr) override {
    if (const auto* load = expr.As<BufferLoadNode>()) {
      if (load->buffer == plan_.loops->buffer) return Cast(load->dtype, accumulated);
      const auto& [tensor, buffer] = placed_.at(load->buffer.get());
      return BufferLoad(buffer, Indices(tensor, {load->indices.begin(), load->indices.end()}));
    }
    const auto* binary = expr.As<BinaryNode>();
    if (binary != nullptr && binary->a == blocked && IsConstant(binary->b, block_size)) {
      if (binary->op == BinaryOp::kFloorDiv) return block;
      if (binary->op == BinaryOp::kFloorMod) return lane;
    }
    return Substituter::RewriteExpr(expr);
  }

  std::vector<Buffer> buffers;
  PrimExpr accumulated;
  // A variable that is `block * block_size + lane`, as it is for weights that are packed in blocks.
  PrimExpr blocked;
  int64_t block_size = 0;
  PrimExpr block;
  PrimExpr lane;

 private:
  void Add(const Tensor& tensor, const std::string& name) {
    placed_[tensor->buffer.get()] = {
        tensor, buffers.emplace_back(MakeBuffer(name, StoredExtents(tensor), tensor.dtype()))};
  }

  const KernelPlan& plan_;
  std::unordered_map<const BufferNode*, std::pair<Tensor, Buffer>> placed_;
};

class KernelBuilder {
 public:
  KernelBuilder(const KernelPlan& plan, SourceWriter& source)
      : plan_(plan), loops_(*plan.loops.get()), source_(source), placer_(plan) {
    for (const int64_t axis : loops_.order) {
      if (loops_.shape[axis] != 1)
        axes_.push_back({loops_.vars[axis], loops_.shape[axis], 1, fmt::format("i{}", axis)});
    }
    constexpr double kLeastParallelWork = 16'384;
    is_parallel_ = static_cast<double>(plan.loops.size()) *
                       static_cast<double>(Product(loops_.reduced_shape)) >=
                   kLeastParallelWork;
  }

  void Build(const std::string& name) {
    std::vector<std::string> parameters;
    parameters.reserve(placer_.buffers.size());
    for (const Buffer& buffer : placer_.buffers) parameters.push_back(BriefText(buffer));
    source_.Line(fmt::format("def {}({}):", name, fmt::join(parameters, ", ")));
    const With function(tir::Function(name, true));
    for (const Buffer& buffer : placer_.buffers) tir::BufferArg(buffer);
    tir::FuncAttrs({{"tir.noalias", BoolImm(true)}, {kFromOperators, BoolImm(true)}});
    if (plan_.result.size() == 0) return;
    loops_.reducer == Reducer::kNone ? BuildMap() : BuildReduction();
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

  // A loop of one iteration is left out.
  void Loop(ForKind kind, const std::string& name, int64_t extent,
            const std::function<void(const PrimExpr&)>& body) {
    if (extent == 1) return body(IntImm(0));
    source_.Line(fmt::format(
        "for {} in {}({}):", name,
        kind == ForKind::kSerial ? "range" : fmt::format("T.{}", ToString(kind)), extent));
    const With loop(tir::Loop(kind, name, IntImm(0), IntImm(extent)));
    body(loop->vars[0]);
  }

  void Store(const Buffer& buffer, const Array<PrimExpr>& indices, const PrimExpr& value) {
    source_.Line(fmt::format("{} = {}", BriefText(BufferLoad(buffer, indices)), BriefText(value)));
    tir::Store(buffer, indices, value);
  }

  void StoreResult(const PrimExpr& value) {
    Store(placer_.buffers.back(),
          placer_.Indices(plan_.result, {loops_.vars.begin(), loops_.vars.end()}), value);
  }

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
  void BuildMap() {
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

  void OverReduced(size_t axis, const std::function<void()>& body) {
    if (axis == loops_.reduced_vars.size()) return body();
    Loop(ForKind::kSerial, fmt::format("k{}", axis), loops_.reduced_shape[axis],
         [&](const PrimExpr& var) {
           placer_.Set(loops_.reduced_vars[axis], var);
           OverReduced(axis + 1, body);
         });
  }

  PrimExpr Combine(const PrimExpr& so_far, const PrimExpr& value) const {
    if (loops_.reducer == Reducer::kSum) return so_far + value;
    if (loops_.reducer == Reducer::kProduct) return so_far * value;
    return KeepingNaN(loops_.reducer == Reducer::kMin ? BinaryOp::kMin : BinaryOp::kMax, so_far,
                      value);
  }

  // A tile of results is accumulated in registers: vectors along the last axis, for rows of the one
  // before.
  void BuildReduction() {
    constexpr int64_t kMostRows = 8;
    while (axes_.size() < 2) axes_.insert(axes_.begin(), {MakeVar("unit", DataType::Int(32))});
    Axis& columns = axes_.back();
    Axis& rows = axes_[axes_.size() - 2];
    const bool has_vectors = IsContiguous(columns.var);
    const auto [lanes, registers] = Registers();
    columns.tile = has_vectors ? TileWidth(columns.extent) : TileHeight(columns.extent, kMostRows);
    if (has_vectors)
      rows.tile = TileHeight(rows.extent,
                             std::min(kMostRows, registers / ((columns.tile + lanes - 1) / lanes)));
    std::vector<Axis*> axes = Pointers();
    // One block of weights serves all rows while it is in the cache.
    if (std::ranges::any_of(plan_.inputs, [&](const Tensor& input) {
          return input->is_constant && input.size() > plan_.loops.size() / 4;
        }))
      std::ranges::rotate(axes, axes.end() - 1);
    const auto sums =
        MakeBuffer("tile", {IntImm(rows.tile), IntImm(columns.tile)}, WorkingType(loops_.dtype));
    const auto over_tile = [&](const std::function<void(const Array<PrimExpr>&)>& body) {
      Loop(ForKind::kUnrolled, "row", rows.tile, [&](const PrimExpr& row) {
        Loop(has_vectors ? ForKind::kVectorized : ForKind::kUnrolled, "lane", columns.tile,
             [&](const PrimExpr& lane) {
               placer_.Set(rows.var, Plus(rows.Start(), row));
               placer_.Set(columns.var, Plus(columns.Start(), lane));
               if (columns.extent % columns.tile == 0)
                 std::tie(placer_.blocked, placer_.block_size, placer_.block, placer_.lane) =
                     std::tuple(columns.var, columns.tile, columns.outer, lane);
               placer_.accumulated = BufferLoad(sums, {row, lane});
               body({row, lane});
             });
      });
    };
    OverTiles(axes, is_parallel_, [&] {
      source_.Line(fmt::format("with {}:", BriefText(sums)));
      const With tile(tir::DeclBuffer(sums));
      over_tile([&](const Array<PrimExpr>& at) {
        Store(sums, at, Identity(loops_.reducer, sums->dtype));
      });
      OverReduced(0, [&] {
        over_tile([&](const Array<PrimExpr>& at) {
          Store(sums, at, Combine(placer_.accumulated, Widened(placer_.RewriteExpr(plan_.body))));
        });
      });
      over_tile([&](const Array<PrimExpr>&) {
        StoreResult(plan_.epilogue ? placer_.RewriteExpr(plan_.epilogue)
                                   : Cast(loops_.dtype, placer_.accumulated));
      });
    });
  }

  const KernelPlan& plan_;
  const TensorNode& loops_;
  SourceWriter& source_;
  Placer placer_;
  std::vector<Axis> axes_;  // Those of more than one element, in the order of memory.
  bool is_parallel_ = false;
};

// Brief text leaves out the types of integers, which matter here.
void AppendKey(const PrimExpr& expr, std::string& key) {
  key += BriefText(expr);
  WalkNodes<IntImmNode>(expr, [&](const IntImmNode& number) {
    key += static_cast<char>(number.dtype.bits() + (number.dtype.is_signed() ? 1 : 0));
  });
}

}  // namespace

void BuildKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source) {
  KernelBuilder(plan, source).Build(name);
}

std::string KernelKey(const KernelPlan& plan) {
  const TensorNode& loops = *plan.loops.get();
  Placer placer(plan);
  placer.accumulated = MakeVar("tile", loops.dtype);
  for (size_t i = 0; const Var& var : Joined(loops.vars, loops.reduced_vars))
    placer.Set(var, MakeVar(fmt::format("i{}", i++), var->dtype));
  std::string key =
      fmt::format("{} {} {} {}", static_cast<int>(loops.reducer), plan.result->is_constant,
                  fmt::join(loops.order, ","), fmt::join(loops.reduced_shape, ","));
  for (const Buffer& buffer : placer.buffers) key += BriefText(buffer);
  AppendKey(placer.RewriteExpr(plan.body), key);
  if (plan.epilogue) AppendKey(placer.RewriteExpr(plan.epilogue), key);
  if (plan.library_form) key += ToString(plan.library_form->primitive);
  return key;
}

Array<PrimExpr> StoredExtents(const Tensor& tensor) {
  Array<PrimExpr> extents;
  for (const int64_t axis : tensor->order) extents.push_back(IntImm(tensor.shape()[axis]));
  return extents;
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
