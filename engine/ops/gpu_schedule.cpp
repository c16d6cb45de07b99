// The default schedule for a GPU.
//
// Threads exchange values only from one thread loop to the next, and each has its own elements of a
// local buffer. So the loops mean the same when a CPU runs them in order, and `reference` can judge
// them.

#include "ops/kernel_builder.h"

namespace loopscope::ops {
namespace {

int64_t RoundedUpQuotient(int64_t a, int64_t b) { return (a + b - 1) / b; }

// Axes that one index runs through, the last fastest.
struct FusedAxes {
  void Add(const Var& var, int64_t extent) {
    vars.push_back(var);
    extents.push_back(extent);
  }
  int64_t size() const { return Product(extents); }
  void Place(Placer& placer, const PrimExpr& index) const {
    for (size_t i = 0; const PrimExpr& part : Unflat(index, extents)) placer.Set(vars[i++], part);
  }
  // True for every index below `reach`, if that is within it.
  PrimExpr Holds(const PrimExpr& index, int64_t reach) const {
    return reach <= size() ? BoolImm(true) : Less(index, size());
  }

  std::vector<Var> vars;
  Shape extents;
};

PrimExpr Both(const PrimExpr& a, const PrimExpr& b) { return IsConstant(b, 1) ? a : And(a, b); }

class GpuBuilder final : public KernelBuilder {
 public:
  GpuBuilder(const KernelPlan& plan, SourceWriter& source) : KernelBuilder(plan, source) {
    for (const int64_t axis : loops_.order) {
      if (loops_.shape[axis] != 1) results_.Add(loops_.vars[axis], loops_.shape[axis]);
    }
    for (size_t axis = 0; axis < loops_.reduced_vars.size(); ++axis)
      reduced_.Add(loops_.reduced_vars[axis], loops_.reduced_shape[axis]);
  }

 private:
  using Body = std::function<void(const PrimExpr&)>;
  using Action = std::function<void()>;

  void OverBlocks(int64_t count, const Body& body) { Bound("block", "blockIdx.x", count, body); }
  void OverThreads(int64_t count, const Body& body) { Bound("thread", "threadIdx.x", count, body); }

  using KernelBuilder::WithBuffer;
  void WithBuffer(const char* name, const Shape& shape, const char* scope,
                  const std::function<void(const Buffer&)>& body) {
    WithBuffer(name, shape, scope, WorkingType(loops_.dtype), body);
  }

  // One thread reduces the `count` terms that `terms` gives to its first argument, and then `use`
  // gets the value. If the second argument is not null, `terms` calls it after each block.
  void InRegister(int64_t count, const std::function<void(const Body&, const Action&)>& terms,
                  const Body& use) {
    const Array<PrimExpr> only{IntImm(0)};
    WithBuffer("sum", {1}, "local", [&](const Buffer& sum) {
      const PrimExpr value = BufferLoad(sum, only);
      const Body add = [&](const PrimExpr& term) { Store(sum, only, Combine(value, term)); };
      Store(sum, only, Identity(loops_.reducer, sum->dtype));
      if (!NeedsBlocks(count)) {
        terms(add, nullptr);
        return use(value);
      }
      WithBuffer("total", {1}, "local", DataType::Float(64), [&](const Buffer& total) {
        Store(total, only, Identity(Reducer::kSum, total->dtype));
        terms(add, [&] { EndBlock(sum, total, only); });
        use(Cast(sum->dtype, BufferLoad(total, only)));
      });
    });
  }

  void Finish(const PrimExpr& value) {
    placer_.accumulated = value;
    StoreReduced();
  }

  // Neighbouring threads have results that are neighbours in memory.
  void WithThreadForEachResult(const std::function<void()>& body) {
    const int64_t threads = std::min(kThreads, results_.size());
    const int64_t blocks = RoundedUpQuotient(results_.size(), threads);
    OverBlocks(blocks, [&](const PrimExpr& block) {
      OverThreads(threads, [&](const PrimExpr& thread) {
        const PrimExpr task = block * threads + thread;
        results_.Place(placer_, task);
        Where(results_.Holds(task, blocks * threads), body);
      });
    });
  }

  void BuildMap() override {
    WithThreadForEachResult([&] { StoreResult(placer_.RewriteExpr(plan_.body)); });
  }

  void BuildReduction() override {
    // Fewer results than this would leave most of a GPU idle, with a thread for each.
    constexpr int64_t kFewResults = 8192;
    if (const std::optional<Factors> factors = FindFactors()) return BuildProduct(*factors);
    if (reduced_.size() >= kThreads && results_.size() <= kFewResults) return BuildLongReduction();
    WithThreadForEachResult([&] {
      InRegister(
          reduced_.size(),
          [&](const Body& add, const Action& end_block) {
            OverReduced(0, [&] { add(Term(plan_.body)); }, end_block);
          },
          [&](const PrimExpr& value) { Finish(value); });
    });
  }

  // A block for each result. Its threads' sums are gathered in two rounds.
  void BuildLongReduction() {
    constexpr int64_t kGatherers = 8;
    const int64_t turns = RoundedUpQuotient(reduced_.size(), kThreads);
    const auto reduce = [&](int64_t threads, int64_t count, const auto& term, const auto& use) {
      OverThreads(threads, [&](const PrimExpr& thread) {
        InRegister(
            count,
            [&](const Body& add, const Action& end_block) {
              LoopInBlocks(
                  "k", count, kTermsInBlock,
                  [&](const PrimExpr& k) { term(Plus(k * threads, thread), add); }, end_block);
            },
            [&](const PrimExpr& value) { use(thread, value); });
      });
    };
    const auto from = [](const Buffer& buffer) {
      return [buffer](const PrimExpr& at, const Body& add) { add(BufferLoad(buffer, {at})); };
    };
    const auto into = [this](const Buffer& buffer) {
      return
          [this, buffer](const PrimExpr& at, const PrimExpr& value) { Store(buffer, {at}, value); };
    };
    const auto from_inputs = [&](const PrimExpr& at, const Body& add) {
      reduced_.Place(placer_, at);
      Where(reduced_.Holds(at, turns * kThreads), [&] { add(Term(plan_.body)); });
    };
    OverBlocks(results_.size(), [&](const PrimExpr& block) {
      results_.Place(placer_, block);
      WithBuffer("parts", {kThreads}, "shared", [&](const Buffer& parts) {
        WithBuffer("gathered", {kGatherers}, "shared", [&](const Buffer& gathered) {
          reduce(kThreads, turns, from_inputs, into(parts));
          reduce(kGatherers, kThreads / kGatherers, from(parts), into(gathered));
          reduce(1, kGatherers, from(gathered),
                 [&](const PrimExpr& /*thread*/, const PrimExpr& value) { Finish(value); });
        });
      });
    });
  }

  // A sum of products as a batch of matrix products. A convolution is one too.
  struct Factors {
    PrimExpr left;   // The same for all columns.
    PrimExpr right;  // The same for all rows.
    FusedAxes batch;
    FusedAxes rows;
    FusedAxes columns;
  };
  static constexpr int64_t kSide = 16;  // A block is a square of threads, and so deep a stage.

  std::optional<Factors> FindFactors() const {
    const auto* product = plan_.body.As<BinaryNode>();
    if (loops_.reducer != Reducer::kSum || product == nullptr || product->op != BinaryOp::kMul ||
        product->dtype != WorkingType(loops_.dtype) || results_.vars.empty())
      return std::nullopt;
    Factors factors{product->a, product->b};
    if (Uses(factors.left, results_.vars.back())) std::swap(factors.left, factors.right);
    for (size_t i = 0; const Var& var : results_.vars) {
      const bool in_left = Uses(factors.left, var);
      (in_left == Uses(factors.right, var) ? factors.batch
                                           : (in_left ? factors.rows : factors.columns))
          .Add(var, results_.extents[i++]);
    }
    if (std::min({factors.rows.size(), factors.columns.size(), reduced_.size()}) < kSide)
      return std::nullopt;
    return factors;
  }

  int64_t TileSize() const { return kSide * each_; }

  struct Tile {
    const FusedAxes& axes;
    PrimExpr start;

    PrimExpr Place(Placer& placer, const PrimExpr& offset, int64_t size) const {
      const PrimExpr index = Plus(start, offset);
      axes.Place(placer, index);
      return axes.Holds(index, RoundedUpQuotient(axes.size(), size) * size);
    }
  };

  // The threads of a block copy a tile of a factor together. Beyond the factor it has zeros.
  void Stage(const Buffer& stage, const PrimExpr& factor, const Tile& outer, const Tile& inner) {
    const int64_t height = ConstantInt(stage->shape[0]).value_or(1);
    const int64_t width = ConstantInt(stage->shape[1]).value_or(1);
    OverThreads(kSide * kSide, [&](const PrimExpr& thread) {
      Loop(ForKind::kUnrolled, "part", each_, [&](const PrimExpr& part) {
        const PrimExpr row = part * (height / each_) + FloorDiv(thread, width);
        const PrimExpr column = FloorMod(thread, width);
        const PrimExpr has_row = outer.Place(placer_, row, height);
        const PrimExpr is_inside = Both(has_row, inner.Place(placer_, column, width));
        Store(stage, {row, column}, Choose(is_inside, placer_.RewriteExpr(factor), 0));
      });
    });
  }

  // With each result of a thread: its place in `sums`, and its row and column in the tile.
  void OverSquare(
      const PrimExpr& thread,
      const std::function<void(const Array<PrimExpr>&, const PrimExpr&, const PrimExpr&)>& body) {
    Loop(ForKind::kUnrolled, "row", each_, [&](const PrimExpr& row) {
      Loop(ForKind::kUnrolled, "column", each_, [&](const PrimExpr& column) {
        body({thread, row, column}, row * kSide + FloorDiv(thread, kSide),
             column * kSide + FloorMod(thread, kSide));
      });
    });
  }

  void OverAllSquares(const std::function<void(const Array<PrimExpr>&)>& body) {
    OverThreads(kSide * kSide, [&](const PrimExpr& thread) {
      OverSquare(thread,
                 [&](const Array<PrimExpr>& at, const PrimExpr&, const PrimExpr&) { body(at); });
    });
  }

  // With a square of zeros in the registers of each thread.
  void WithSquares(const char* name, DataType dtype,
                   const std::function<void(const Buffer&)>& body) {
    WithBuffer(name, {kSide * kSide, each_, each_}, "local", dtype, [&](const Buffer& squares) {
      OverAllSquares(
          [&](const Array<PrimExpr>& at) { Store(squares, at, Identity(Reducer::kSum, dtype)); });
      body(squares);
    });
  }

  void Accumulate(const Factors& factors, const Tile& rows, const Tile& columns, const Buffer& sums,
                  const Action& end_block) {
    WithBuffer("left", {TileSize(), kSide}, "shared", [&](const Buffer& left) {
      WithBuffer("right", {kSide, TileSize()}, "shared", [&](const Buffer& right) {
        LoopInBlocks(
            "stage", RoundedUpQuotient(reduced_.size(), kSide), kTermsInBlock / kSide,
            [&](const PrimExpr& stage) {
              const Tile depth{reduced_, stage * kSide};
              Stage(left, factors.left, rows, depth);
              Stage(right, factors.right, depth, columns);
              OverThreads(kSide * kSide, [&](const PrimExpr& thread) {
                Loop(ForKind::kSerial, "k", kSide, [&](const PrimExpr& k) {
                  OverSquare(thread, [&](const Array<PrimExpr>& at, const PrimExpr& row,
                                         const PrimExpr& column) {
                    Store(sums, at,
                          BufferLoad(sums, at) +
                              BufferLoad(left, {row, k}) * BufferLoad(right, {k, column}));
                  });
                });
              });
            },
            end_block);
      });
    });
  }

  // A block for each tile of results, which it accumulates in registers from shared memory.
  void BuildProduct(const Factors& factors) {
    // About one for each multiprocessor of a large GPU.
    constexpr int64_t kEnoughBlocks = 96;
    const auto count_tiles = [&] {
      return Shape{factors.batch.size(), RoundedUpQuotient(factors.rows.size(), TileSize()),
                   RoundedUpQuotient(factors.columns.size(), TileSize())};
    };
    while (each_ > 1 && Product(count_tiles()) < kEnoughBlocks) each_ /= 2;
    const Shape tiles = count_tiles();
    OverBlocks(Product(tiles), [&](const PrimExpr& block) {
      const Index tile = Unflat(block, tiles);
      factors.batch.Place(placer_, tile[0]);
      const Tile rows{factors.rows, tile[1] * TileSize()};
      const Tile columns{factors.columns, tile[2] * TileSize()};
      const auto finish = [&](const Buffer& sums) {
        OverThreads(kSide * kSide, [&](const PrimExpr& thread) {
          OverSquare(thread,
                     [&](const Array<PrimExpr>& at, const PrimExpr& row, const PrimExpr& column) {
                       const PrimExpr has_row = rows.Place(placer_, row, TileSize());
                       Where(Both(has_row, columns.Place(placer_, column, TileSize())),
                             [&] { Finish(BufferLoad(sums, at)); });
                     });
        });
      };
      WithSquares("sums", WorkingType(loops_.dtype), [&](const Buffer& sums) {
        if (!NeedsBlocks(reduced_.size())) {
          Accumulate(factors, rows, columns, sums, nullptr);
          return finish(sums);
        }
        WithSquares("totals", DataType::Float(64), [&](const Buffer& totals) {
          Accumulate(factors, rows, columns, sums, [&] {
            OverAllSquares([&](const Array<PrimExpr>& at) { EndBlock(sums, totals, at); });
          });
          finish(totals);
        });
      });
    });
  }

  FusedAxes results_;  // Those of more than one element, in the order of memory.
  FusedAxes reduced_;
  int64_t each_ = 4;  // In a product, a thread has a square of results with this side.
};

}  // namespace

void BuildGpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source) {
  GpuBuilder(plan, source).Build(name);
}

}  // namespace loopscope::ops
