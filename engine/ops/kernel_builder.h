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

  const KernelPlan& plan_;
  const TensorNode& loops_;
  SourceWriter& source_;
  Placer placer_;
};

void BuildCpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source);
void BuildGpuKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source);

}  // namespace loopscope::ops
