#pragma once

#include "builder/tir.h"
#include "ir/printer/script.h"
#include "ops/placer.h"

namespace loopscope::ops {

/// What the schedules share: each statement is built, and written in the source.
class KernelBuilder {
 public:
  KernelBuilder(const KernelPlan& plan, SourceWriter& source)
      : plan_(plan), loops_(*plan.loops.get()), source_(source), placer_(plan) {}
  KernelBuilder(const KernelBuilder&) = delete;
  KernelBuilder& operator=(const KernelBuilder&) = delete;
  virtual ~KernelBuilder() = default;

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

 protected:
  static constexpr int64_t kLeastParallelWork = 16'384;  // Operations, on a CPU.
  static constexpr int64_t kThreads = 128;               // In a block, on a GPU.

  virtual void BuildMap() = 0;
  virtual void BuildReduction() = 0;

  /// A loop of one iteration is left out.
  void Loop(ForKind kind, const std::string& name, int64_t extent,
            const std::function<void(const PrimExpr&)>& body) {
    if (extent == 1) return body(IntImm(0));
    source_.Line(fmt::format(
        "for {} in {}({}):", name,
        kind == ForKind::kSerial ? "range" : fmt::format("T.{}", ToString(kind)), extent));
    const With loop(tir::Loop(kind, name, IntImm(0), IntImm(extent)));
    body(loop->vars[0]);
  }

  void Bound(const char* name, const char* tag, int64_t extent,
             const std::function<void(const PrimExpr&)>& body) {
    source_.Line(fmt::format("for {} in T.thread_binding({}, thread=\"{}\"):", name, extent, tag));
    const auto frame = tir::Loop(ForKind::kThreadBinding, name, IntImm(0), IntImm(extent));
    frame->thread = tag;
    const With loop(frame);
    body(loop->vars[0]);
  }

  void Where(const PrimExpr& condition, const std::function<void()>& body) {
    if (IsConstant(condition, 1)) return body();
    source_.Line(fmt::format("if {}:", BriefText(condition)));
    const With test(tir::If(condition));
    const With then(tir::Then());
    body();
  }

  void WithBuffer(const std::string& name, const Shape& shape, const char* scope, DataType dtype,
                  const std::function<void(const Buffer&)>& body) {
    Array<PrimExpr> extents;
    for (const int64_t extent : shape) extents.push_back(IntImm(extent));
    const auto buffer = MakeBuffer(name, extents, dtype);
    buffer->scope = scope;
    source_.Line(fmt::format("with {}:", BriefText(buffer)));
    const With declared(tir::DeclBuffer(buffer));
    body(buffer);
  }

  PrimExpr Term(const PrimExpr& formula) { return Widened(placer_.RewriteExpr(formula)); }

  void Store(const Buffer& buffer, const Array<PrimExpr>& indices, const PrimExpr& value) {
    source_.Line(fmt::format("{} = {}", BriefText(BufferLoad(buffer, indices)), BriefText(value)));
    tir::Store(buffer, indices, value);
  }

  void StoreResult(const PrimExpr& value) {
    Store(placer_.buffers.back(),
          placer_.Indices(plan_.result, {loops_.vars.begin(), loops_.vars.end()}), value);
  }

  /// The result, from the placer's accumulated value.
  void StoreReduced() {
    StoreResult(plan_.epilogue ? placer_.RewriteExpr(plan_.epilogue)
                               : Cast(loops_.dtype, placer_.accumulated));
  }

  // A float32 sum rounds each term to the precision of the sum so far, so after 2^24 equal terms it
  // stops growing, and it drifts long before that. A long sum is therefore taken in blocks. Each
  // block starts from zero in float32, and its sum joins a total in float64. The error is then that
  // of one block however long the sum is, and the inner loop is the same as that of a short sum.
  static constexpr int64_t kLongestPlainSum = 4096;
  static constexpr int64_t kTermsInBlock = 512;

  /// Whether one accumulator would lose too much of so many terms.
  bool NeedsBlocks(int64_t terms) const {
    return loops_.reducer == Reducer::kSum && WorkingType(loops_.dtype) == DataType::Float(32) &&
           terms > kLongestPlainSum;
  }

  /// Moves an element of `sums` into the same element of `totals`.
  void EndBlock(const Buffer& sums, const Buffer& totals, const Array<PrimExpr>& at) {
    Store(totals, at, BufferLoad(totals, at) + Cast(totals->dtype, BufferLoad(sums, at)));
    Store(sums, at, Identity(Reducer::kSum, sums->dtype));
  }

  /// A serial loop that calls `end_block`, if there is one, after each block of at most `most`
  /// iterations. What the blocks leave over has a loop of its own, so that every extent is fixed.
  void LoopInBlocks(const std::string& name, int64_t extent, int64_t most,
                    const std::function<void(const PrimExpr&)>& body,
                    const std::function<void()>& end_block) {
    if (!end_block) return Loop(ForKind::kSerial, name, extent, body);
    int64_t size = std::min(most, extent);
    while (2 * size > most && extent % size != 0) --size;
    if (extent % size != 0) size = most;
    const auto block = [&](const PrimExpr& start, int64_t count) {
      Loop(ForKind::kSerial, name, count, [&](const PrimExpr& k) { body(Plus(start, k)); });
      end_block();
    };
    Loop(ForKind::kSerial, name + "_block", extent / size,
         [&](const PrimExpr& outer) { block(outer * size, size); });
    if (extent % size != 0) block(IntImm(extent - extent % size), extent % size);
  }

  /// Loops over the reduced axes from `axis` on. With an `end_block`, the axis that takes the count
  /// of terms past a block's is split.
  void OverReduced(size_t axis, const std::function<void()>& body,
                   const std::function<void()>& end_block = nullptr) {
    if (axis == looped_axes_) return body();
    const int64_t inner = Product(std::span(loops_.reduced_shape).subspan(axis + 1));
    const bool is_split = end_block && inner <= kTermsInBlock;
    const auto inside = [&](const PrimExpr& var) {
      placer_.Set(loops_.reduced_vars[axis], var);
      OverReduced(axis + 1, body, is_split ? nullptr : end_block);
    };
    const std::string name = fmt::format("k{}", axis);
    // The last axis of packed weights picks the bits of a word, by constant shifts.
    if (loops_.column_block > 0 && loops_.dtype.is_float() && !end_block &&
        axis + 1 == looped_axes_)
      return Loop(ForKind::kUnrolled, name, loops_.reduced_shape[axis], inside);
    LoopInBlocks(name, loops_.reduced_shape[axis], is_split ? kTermsInBlock / inner : 0, inside,
                 is_split ? end_block : nullptr);
  }

  PrimExpr Combine(const PrimExpr& so_far, const PrimExpr& value) const {
    if (loops_.reducer == Reducer::kSum) return so_far + value;
    if (loops_.reducer == Reducer::kProduct) return so_far * value;
    return KeepingNaN(loops_.reducer == Reducer::kMin ? BinaryOp::kMin : BinaryOp::kMax, so_far,
                      value);
  }

  const KernelPlan& plan_;
  const TensorNode& loops_;
  SourceWriter& source_;
  Placer placer_;
  /// The reduced axes that `OverReduced` loops over. A schedule may place the last one itself.
  size_t looped_axes_ = loops_.reduced_vars.size();
};

void BuildCpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source);
void BuildGpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source);
void BuildProcedureKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source,
                          Target target);

}  // namespace loopscope::ops
