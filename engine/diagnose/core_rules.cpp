// The advice that comes from a loop's instructions, in the words of its source.

#include <fmt/ranges.h>

#include "diagnose/hot_loop.h"
#include "ir/make_expr.h"
#include "ir/visit.h"
#include "native/loops/symptoms.h"
#include "passes/kernel_traits.h"
#include "platform/target.h"
#include "schedule/legality.h"

namespace loopscope::diagnose {
namespace {

// A value that an iteration certainly takes from an earlier one.
std::optional<arith::Dependence> FindRecurrence(const KernelEvidence& evidence,
                                                const HotLoop& hot) {
  std::optional<arith::Dependence> found;
  arith::WalkLoops(evidence.model.kernel()->body, [&](const ForNode& loop, const auto& around) {
    if (&loop != hot.loop) return;
    for (const bool only_reductions : {true, false}) {
      if (found && found->example) break;
      found = arith::FindDependence(loop, around, arith::Direction::kBackward,
                                    [&](auto& source, auto& sink) {
                                      return source.writes && !sink.writes &&
                                             (!only_reductions || schedule::Commute(source, sink));
                                    });
    }
  });
  return found && found->example ? found : std::nullopt;
}

void ExplainChain(const arith::Dependence& recurrence, Advice& advice) {
  advice.message =
      fmt::format("{} needs {} in an earlier iteration, so {}", schedule::Describe(recurrence.sink),
                  schedule::Describe(recurrence.source), advice.message);
  advice.remedy =
      schedule::Commute(recurrence.source, recurrence.sink)
          ? "keep several partial results, one in each lane of a vector, and combine them after "
            "the "
            "loop; or work on several outputs at once"
          : "work on several independent chains at once, if the kernel has any";
}

// LLVM's model takes no load to wait for a store, so it misses a chain that goes through memory.
void AddChain(const KernelEvidence& evidence, const HotLoop& hot, std::vector<Advice>& advice) {
  const auto chain = std::ranges::find(advice, AdviceKind::kDependenceChain, &Advice::kind);
  const auto scalar = std::ranges::find(advice, AdviceKind::kNotVectorised, &Advice::kind);
  if (chain == advice.end() && scalar == advice.end()) return;
  const std::optional<arith::Dependence> recurrence = FindRecurrence(evidence, hot);
  if (!recurrence) return;
  if (chain != advice.end()) return ExplainChain(*recurrence, *chain);
  // Where the core is busy anyway, the chain is only what keeps the loop scalar.
  Advice own{.kind = AdviceKind::kDependenceChain,
             .message = "the iterations cannot share a vector",
             .gain = scalar->gain};
  ExplainChain(*recurrence, own);
  advice.push_back(std::move(own));
}

// It compiles the kernel again with the promise, and looks at what becomes of the loop.
std::optional<Advice> CheckAliasing(const KernelEvidence& evidence, const HotLoop& hot) {
  schedule::Draft draft(evidence.model.kernel());
  draft.NoteReordering(Stmt(hot.loop));
  const native::LoopBody& now = hot.machine.body;
  if (draft.caveats.empty() || !now.calls.empty()) return std::nullopt;
  auto promised = make_object<PrimFuncNode>(*evidence.kernel.source);
  promised->attrs.Set(kNoAlias, BoolImm(true));
  const std::unique_ptr<CompiledKernel> compiled =
      evidence.kernel.backend.Compile(promised, Checks::kOff);
  std::vector<MachineLoop> loops =
      FindMachineLoops(promised, *compiled, compiled->Listings().back(), evidence.tools, 0);
  // The loop may then be written out in the one around it.
  std::set<FrameId> frames{hot.machine.loop};
  const bool is_kept = std::ranges::count(loops, hot.machine.loop, &MachineLoop::loop) > 0;
  WalkNodes<ForNode>(evidence.model.kernel()->body, [&](const ForNode& outer) {
    if (!is_kept && schedule::Holds(outer.body, Stmt(hot.loop)))
      frames.insert(outer.origin.frame());
  });
  std::erase_if(loops, [&](const MachineLoop& one) { return !frames.contains(one.loop); });
  if (loops.empty()) return std::nullopt;
  const native::LoopBody& then =
      std::ranges::max_element(loops, {}, [](auto& one) { return one.body.operation_bits; })->body;
  Advice advice{.kind = AdviceKind::kAliasing,
                .remedy =
                    "if the arguments never overlap, say so with "
                    "T.func_attr({\"tir.noalias\": True})"};
  const std::optional<int64_t> iterations =
      is_kept ? IterationsPerTrip(then, evidence.model, hot.loop) : std::nullopt;
  std::string effect;
  if (now.vector_operations == 0 && then.vector_operations > 0) {
    effect = "it vectorises this loop";
    advice.gain = 0.8;
  } else if (now.fixed_stores > then.fixed_stores && now.vector_operations > 0) {
    effect =
        fmt::format("it keeps in registers what each trip now stores {} times", now.fixed_stores);
    advice.gain = 0.75;
  } else if (now.bound && then.bound && iterations && hot.iterations_per_trip) {
    const double modelled = now.bound->cycles / static_cast<double>(*hot.iterations_per_trip);
    const double before = std::min(modelled, hot.cycles.value_or(modelled));
    const double after = then.bound->cycles / static_cast<double>(*iterations);
    effect =
        before < modelled
            ? fmt::format(
                  "an iteration needs {:.2g} cycles by LLVM's model, instead of the measured "
                  "{:.2g}",
                  after, before)
            : fmt::format("an iteration needs {:.2g} cycles instead of {:.2g}, by LLVM's model",
                          after, before);
    // That is then the way to mend whatever else takes those cycles.
    advice.gain = after < 0.6 * before ? 1.05 * (1 - after / before) : 0;
  }
  // The promise does not bring the data any sooner.
  advice.gain =
      std::min({advice.gain, 0.95, hot.cycles ? 1 - MemoryCycles(evidence, hot) / *hot.cycles : 1});
  advice.message =
      "the compiler must allow for arguments that overlap. Told that they do not, " + effect;
  return advice;
}

// Besides floating-point loops, the text shows integer ones and those with narrow vectors.
void AddNarrowLoop(const HotLoop& hot, const native::LoopTiming& timing,
                   std::vector<Advice>& advice) {
  const native::LoopBody& body = hot.machine.body;
  const int widest = platform::HostTarget().vector_bits;
  const double mean_bits =
      body.operation_bits / std::max(body.scalar_operations + body.vector_operations, 1);
  const bool is_scalar = body.vector_bits == 0 && body.operation_bits == 0;
  const bool is_narrow = body.vector_operations > 0 && mean_bits <= widest / 4.0;
  if (!body.calls.empty() || !(is_scalar || is_narrow)) return;
  const double waiting =
      timing.measured_cycles ? timing.memory_cycles / *timing.measured_cycles : 0;
  advice.push_back(
      {.kind = AdviceKind::kNotVectorised,
       .message = is_scalar
                      ? "the loop is scalar"
                      : fmt::format("its instructions work on {:.0f} bits on average, and this "
                                    "processor's vectors have {}",
                                    mean_bits, widest),
       .gain = std::min(is_scalar ? 0.7 : 0.55, 1 - waiting)});
}

void Reword(const HotLoop& hot, Advice& advice) {
  if (advice.kind == AdviceKind::kScalarMaths) {
    advice.message += ", as it would in TVM";
    advice.remedy =
        "vectorise the loop and set the attribute loopscope.vector_maths, or compute the "
        "function less often";
  }
  if (advice.kind != AdviceKind::kNotVectorised) return;
  if (!hot.remarks.empty())
    advice.message += fmt::format(". LLVM says: {}", fmt::join(hot.remarks, "; "));
  advice.remedy =
      "vectorise a long loop whose iterations are independent, contiguous and take the same "
      "branches";
  if (Contains<AssertStmtNode>(hot.loop->body))
    advice.remedy =
        "any iteration may fail the assertion, so make the test in a loop of its own, or once "
        "after this one";
  if (HasJump(hot.loop->body))
    advice.remedy =
        "any iteration may leave the loop, so do a whole vector's worth of them between the tests";
}

}  // namespace

std::vector<Advice> AdviseOnLoop(const KernelEvidence& evidence, const HotLoop& hot) {
  native::LoopTiming timing{.maths_share = hot.maths_share, .iterations = hot.iterations_per_trip};
  if (hot.cycles && hot.iterations_per_trip) {
    const auto iterations = static_cast<double>(*hot.iterations_per_trip);
    timing.measured_cycles = *hot.cycles * iterations;
    timing.memory_cycles = MemoryCycles(evidence, hot) * iterations;
  }
  std::vector<Advice> advice = native::FindSymptoms(hot.machine.body, timing);
  const auto drop = [&](AdviceKind kind) {
    std::erase_if(advice, [kind](const Advice& one) { return one.kind == kind; });
  };
  // A transposition has to move its elements one by one.
  const bool only_copies =
      hot.facts.flops == 0 && hot.machine.body.operation_bits == 0 && hot.facts.trips <= 32;
  if (only_copies) drop(AdviceKind::kGather);
  if (!only_copies) AddNarrowLoop(hot, timing, advice);
  AddChain(evidence, hot, advice);
  for (Advice& one : advice) Reword(hot, one);
  const std::optional<Advice> stride = CheckStrides(evidence, hot);
  if (stride) drop(AdviceKind::kGather);
  for (const std::optional<Advice>& found :
       {stride, CheckGathers(evidence, hot), stride ? std::nullopt : CheckCapacity(evidence, hot),
        stride ? std::nullopt : CheckAliasing(evidence, hot)}) {
    if (!found) continue;
    drop(found->kind);
    advice.push_back(*found);
  }
  native::RankSymptoms(advice);
  return advice;
}

}  // namespace loopscope::diagnose
