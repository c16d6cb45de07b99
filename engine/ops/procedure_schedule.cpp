// The schedule of a procedure. Only its independent iterations differ between a CPU and a GPU.

#include "ops/kernel_builder.h"
#include "ops/procedure.h"

namespace loopscope::ops {
namespace {

class ProcedureBuilder final : public KernelBuilder, public Procedure {
 public:
  ProcedureBuilder(const KernelPlan& plan, SourceWriter& source, Target target)
      : KernelBuilder(plan, source), target_(target) {}

  void ForEach(const Shape& shape, const std::function<void(const Index&)>& body) override {
    const int64_t count = Product(shape);
    if (count == 0) return;
    const auto run = [&](const PrimExpr& task) { body(Unflat(task, shape)); };
    if (target_ == Target::kCpu) {
      int64_t largest = plan_.result.size();
      for (const Tensor& input : plan_.inputs) largest = std::max(largest, input.size());
      return Loop(largest >= kLeastParallelWork ? ForKind::kParallel : ForKind::kSerial, "task",
                  count, run);
    }
    const int64_t threads = std::min(count, kThreads);
    Bound("block", "blockIdx.x", (count + threads - 1) / threads, [&](const PrimExpr& block) {
      Bound("thread", "threadIdx.x", threads, [&](const PrimExpr& thread) {
        const PrimExpr task = block * threads + thread;
        Where(count % threads == 0 ? BoolImm(true) : Less(task, count), [&] { run(task); });
      });
    });
  }

  void For(const std::string& name, const PrimExpr& extent, const Body& body) override {
    if (const std::optional<int64_t> known = ConstantInt(extent)) {
      if (*known > 0) Loop(ForKind::kSerial, name, *known, body);
      return;
    }
    const PrimExpr placed = placer_.RewriteExpr(extent);
    source_.Line(fmt::format("for {} in range({}):", name, BriefText(placed)));
    const With loop(tir::Loop(ForKind::kSerial, name, IntImm(0), placed));
    body(loop->vars[0]);
  }

  void While(const PrimExpr& condition, const Action& body) override {
    const PrimExpr placed = placer_.RewriteExpr(condition);
    source_.Line(fmt::format("while {}:", BriefText(placed)));
    const With loop(tir::While(placed));
    body();
  }

  void If(const PrimExpr& condition, const Action& body) override {
    Where(placer_.RewriteExpr(condition), body);
  }

  void WithVariable(const std::string& name, const PrimExpr& initial, const Body& body) override {
    WithBuffer(name, {1}, target_ == Target::kGpu ? "local" : "global", initial->dtype,
               [&](const Buffer& buffer) {
                 const PrimExpr variable = BufferLoad(buffer, {IntImm(0)});
                 Assign(variable, initial);
                 body(variable);
               });
  }

  PrimExpr Result(const Index& index) override {
    return BufferLoad(placer_.buffers.back(), placer_.Indices(plan_.result, index));
  }

  void Assign(const PrimExpr& target, const PrimExpr& value) override {
    const auto element = Downcast<Ref<BufferLoadNode>>(target);
    Store(element->buffer, element->indices, Cast(target->dtype, placer_.RewriteExpr(value)));
  }

 private:
  void BuildMap() override { loops_.procedure(*this); }
  void BuildReduction() override { throw MisuseError("a procedure is no reduction"); }

  Target target_;
};

}  // namespace

void BuildProcedureKernel(const KernelPlan& plan, const std::string& name, SourceWriter& source,
                          Target target) {
  ProcedureBuilder(plan, source, target).Build(name);
}

}  // namespace loopscope::ops
