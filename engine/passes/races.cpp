#include "passes/races.h"

#include <fmt/ranges.h>

#include <bit>

#include "arith/dependences.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "passes/lower.h"

namespace loopscope::inline passes {
namespace {

// Setting a flag from several threads gives one result in any order.
bool StoresSameLiteral(const arith::Dependence& dependence) {
  const auto bits = [](const arith::Access& access) -> std::optional<int64_t> {
    if (!access.writes) return std::nullopt;
    const PrimExpr& value = access.path.back().As<BufferStoreNode>()->value;
    if (const auto* real = value.As<FloatImmNode>()) return std::bit_cast<int64_t>(real->value);
    return ConstantInt(value);
  };
  return dependence.source.buffer == dependence.sink.buffer && bits(dependence.source) &&
         bits(dependence.source) == bits(dependence.sink);
}

Race Describe(const ForNode& loop, const arith::Dependence& dependence) {
  const std::string& var = loop.loop_var->name;
  const std::string& buffer = dependence.source.buffer->name;
  if (!dependence.example) {
    return {loop.origin, var,
            fmt::format("the parallel loop {} may race: which elements of {} an iteration touches "
                        "cannot be worked out from the text, and the loop writes that buffer",
                        var, buffer),
            fmt::format("make sure that no two iterations touch the same element of {}, or make "
                        "the loop serial",
                        buffer)};
  }
  const auto verb = [](const arith::Access& access) { return access.writes ? "writes" : "reads"; };
  const auto line = [](const arith::Access& access) {
    return access.statement()->origin.position.line;
  };
  const arith::Dependence::Example& example = *dependence.example;
  return {
      loop.origin, var,
      fmt::format("the parallel loop {0} races, so its results can change from run to run: "
                  "{0} = {1} {2} {3}[{4}] on line {5}, and {0} = {6} {7} it on line {8}",
                  var, example.source_iteration, verb(dependence.source), buffer,
                  fmt::join(example.element, ", "), line(dependence.source), example.sink_iteration,
                  verb(dependence.sink), line(dependence.sink)),
      fmt::format("run in parallel a loop whose iterations have elements of {0} to themselves, "
                  "or give each iteration its own copy of {0} and combine the copies afterwards",
                  buffer)};
}

}  // namespace

std::vector<Race> FindRaces(const PrimFunc& kernel, const SizeBindings& sizes) {
  std::vector<Race> races;
  bool has_parallel = false;
  WalkNodes<ForNode>(kernel->body,
                     [&](const ForNode& loop) { has_parallel |= loop.kind == ForKind::kParallel; });
  // The last tile of an operator overlaps the one before on purpose, and stores the same values.
  if (!has_parallel || kernel->attrs.Get(kFromOperators)) return races;
  // A buffer that lowering gives to each iteration is not shared.
  const PrimFunc lowered =
      CompactScratch(SimplifyIndices(InlineIndices(LowerBlocks(ScalariseVectors(kernel)))));
  arith::WalkLoops(lowered->body, [&](const ForNode& loop, const arith::Context& around) {
    if (loop.kind != ForKind::kParallel) return;
    std::vector<arith::Dependence> found =
        arith::CarriedDependences(loop, around, arith::Direction::kAny, sizes);
    std::erase_if(found, StoresSameLiteral);
    if (found.empty()) return;
    // The plainest case is a certain one in which a value is written and then read.
    races.push_back(Describe(loop, *std::ranges::max_element(found, {}, [](const auto& one) {
                               return std::pair(one.example.has_value(), !one.sink.writes);
                             })));
  });
  return races;
}

}  // namespace loopscope::inline passes
