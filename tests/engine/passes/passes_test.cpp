#include "ir/make_expr.h"
#include "ir/printer/script.h"
#include "ir/substitute.h"
#include "ir/verify.h"
#include "passes/estimate_cost.h"
#include "passes/kernel_traits.h"
#include "passes/lower.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class PassesTest : public QObject {
  Q_OBJECT

  static PrimFunc Kernel(const std::string& body) {
    return ReadKernel(
        KernelText("A: T.Buffer(10), B: T.Buffer((4, 4)), N: T.Buffer(10, 'int32')", body));
  }

  static std::string LoopKinds(const PrimFunc& kernel) {
    std::string kinds;
    WalkNodes<ForNode>(kernel->body, [&](const ForNode& loop) { kinds += ToString(loop.kind)[0]; });
    return kinds;
  }

 private Q_SLOTS:
  void IdsAndPositionsSurviveLowering() {
    const PrimFunc lowered = LowerForCpu(Kernel(R"(for i, k in T.grid(4, 4):
  with T.block("b"):
    vi, vk = T.axis.remap("SR", [i, k])
    with T.init():
      A[vi] = 0.0
    A[vi] += B[vi, N[vk]])"),
                                         Checks::kOn);
    std::vector<std::string> origins;
    WalkNodes<StmtNode>(lowered->body, [&](const StmtNode& node) {
      if (!node.IsInstance<SeqStmtNode>())
        origins.push_back(fmt::format("{} {}@{}", node.GetTypeKey(), node.origin.frame(),
                                      node.origin.position.line));
    });
    // Ids: function 0, grid 1, its loops 2 and 3, block 4, init 5.
    QCOMPARE(origins, (std::vector<std::string>{"tir.For 2@3", "tir.For 3@3", "tir.IfThenElse 4@4",
                                                "tir.BufferStore 5@7", "tir.BufferStore 4@8"}));
  }

  void ProvedAccessesNeedNoCheck() {
    for (const char* body : {
             "for i in range(10): A[9 - i] = B[i // 4, i % 4]",
             "for i in range(12): A[0] = T.if_then_else(1 <= i and i < 11, A[i - 1], 0.0)",
             "for i in range(12):\n  if i < 1 or 10 < i: pass\n  else: A[i - 1] = 0.0",
             R"(for o, i in T.grid(3, 4):
  with T.block():
    v = T.axis.S(10, o * 4 + i)
    T.where(o * 4 + i < 10)
    A[v] = 0.0)",
             "A[T.max(T.min(N[0], 9), 0)] = A[N[1] % 10]",
         }) {
      QVERIFY2(!NeedsChecks(Kernel(body)), body);
    }
  }

  void UnprovedAccessesAreChecked() {
    for (const char* body : {
             "for i in range(11): A[i] = 0.0",
             "for i in range(10): A[i - 1] = 0.0",
             "for i in range(5): B[0, i] = 0.0",
             "for i in range(12): A[0] = T.if_then_else(i <= 10, A[i], 0.0)",
             "for i in range(12): A[0] = T.if_then_else(i < 10, 0.0, A[i])",
             "for i in range(12): A[0] = T.if_then_else(i < 10 or N[0] > 0, A[i], 0.0)",
             "if 0 <= N[0] and N[0] < 10:\n  N[0] = 99\n  A[N[0]] = 0.0",
             "A[T.truncmod(N[0], 10)] = 0.0",
             "for i in range(3): A[T.min(i * 2000000000, 9)] = 0.0",
             "N[0] = N[1] // N[2]",
             "V = T.decl_buffer(11, data=A.data)\nV[10] = 0.0",
         }) {
      QVERIFY2(NeedsChecks(Kernel(body)), body);
    }
  }

  void UnrollPragmaTakesTheLoopsThatFit() {
    const char* body = R"(for o in T.serial(9, annotations={{"pragma_auto_unroll_max_step": {}}}):
  for i, j in T.grid(4, 4): B[i, j] = A[o])";
    for (const auto& [steps, kinds] : {std::pair(3, "sss"), {15, "ssu"}, {16, "suu"}})
      QCOMPARE(LoopKinds(ApplyUnrollPragmas(Kernel(fmt::format(fmt::runtime(body), steps)))),
               kinds);
  }

  void EachUnrolledCopyKeepsOnlyItsOpenConditions() {
    const char* body = "for o in range(4):\n  for i in T.unroll(3):\n    if {}: A[o * 2 + i] = 0.0";
    const auto decided = [&](const char* condition) {
      return DecideUnrolledConditions(Kernel(fmt::format(fmt::runtime(body), condition)));
    };
    const PrimFunc padded = decided("1 <= o * 2 + i and o * 2 + i < 8");
    QCOMPARE(LoopKinds(padded), "suuu");
    std::vector<std::string> conditions;
    WalkNodes<IfThenElseNode>(padded->body, [&](const IfThenElseNode& branch) {
      conditions.push_back(BriefText(branch.condition));
    });
    QCOMPARE(conditions, (std::vector<std::string>{"1 <= o * 2", "o * 2 + 2 < 8"}));
    QCOMPARE(LoopKinds(decided("o < 2")), "su");
  }

  void OnlyAGuardThatEndsTheLoopIsSplitOff() {
    const char* body = "for o in range(3):\n  for i in T.vectorized(4):\n    if {}: A[i] = 0.0";
    for (const auto& [guard, kinds] :
         {std::pair("o * 4 + i < 10", "svs"), {"o * 4 - i < 10", "sv"}, {"N[i] < 10", "sv"}})
      QCOMPARE(LoopKinds(SplitGuardedVectors(Kernel(fmt::format(fmt::runtime(body), guard)))),
               kinds);
  }

  void CostCountsTheWorkAsWritten() {
    // Ids: function 0, the grid's loops 2 and 3, then the loops 5, 7 and 9.
    const std::map<FrameId, Cost> costs = EstimateCost(Kernel(R"(for i, k in T.grid(4, 4):
  A[i] += B[i, k] * 2.0
for i in range(9):
  for j in range(i): A[j] = 0.0
for i in range(N[0]): A[0] += 1.0)"),
                                                       {});
    const auto numbers = [&](FrameId id) {
      const Cost& cost = costs.at(id);
      return Numbers{cost.entries, cost.iterations, cost.flops, cost.bytes};
    };
    QCOMPARE(numbers(3), (Numbers{4, 16, 32, 192}));
    QCOMPARE(numbers(7), (Numbers{9, 36, 0, 144}));
    QVERIFY(std::isnan(costs.at(9).iterations));
    QVERIFY(std::isnan(costs.at(0).flops));
  }

  void CostFollowsConditionsAndHoisting() {
    const auto flops = [](const std::string& body) {
      return EstimateCost(Kernel(body), {}).at(0).flops;
    };
    // A causal band has 2020 of the 65,536 pairs.
    QCOMPARE(flops(R"(for i, j in T.grid(256, 256):
  if j <= i and i - j < 8:
    for d in range(64): A[0] += B[0, d % 4] * B[1, d % 4])"),
             258'560);
    // The quotient and the root belong to `i`, and the difference is computed once.
    const std::string scaled =
        "for i, j in T.grid(4, 4): B[i, j] = (B[i, j] - A[i] / 3.0) * (B[i, j] - A[i] / 3.0) * "
        "T.sqrt(A[i])";
    QCOMPARE(flops("T.func_attr({'tir.noalias': True})\n" + scaled), 4 * 2 + 16 * 3);
    // If `B` may overlap `A`, whether they are hoisted is up to LLVM.
    QVERIFY(std::isnan(flops(scaled)));
    QVERIFY(std::isnan(flops("for i in range(10):\n  if N[i] > 0: A[i] *= 2.0")));
    QVERIFY(
        std::isnan(flops("for i in range(10): A[i] = T.if_then_else(N[i] > 0, A[i] * 2.0, 0.0)")));
    QCOMPARE(flops("for i in range(10): A[i] = T.Select(N[i] > 0, A[i] * 2.0, 0.0)"), 10);
  }

  void SubstitutionReachesWindowsAndRegions() {
    const PrimFunc kernel = Kernel(R"(for i in range(4):
  with T.block():
    T.reads()
    T.writes(B[i, 0:4])
    Row = T.match_buffer(B[i, 0:4], (4,))
    Row[0] = 1.0)");
    const ForNode& loop = *kernel->body.As<BlockNode>()->body.As<ForNode>();
    auto without_loop = make_object<PrimFuncNode>(*kernel);
    without_loop->body = loop.body;
    QCOMPARE(FindMalformation(without_loop).value_or(""), std::string("i is not in scope"));
    const PrimFunc fixed = Substituter(loop.loop_var, IntImm(2)).RewriteFunction(without_loop);
    QVERIFY(!FindMalformation(fixed));
    const std::string text = PrintScript({fixed}, Dialect::kClassic);
    VERIFY_CONTAINS(text, "T.writes(B[2, 0:4])");
    VERIFY_CONTAINS(text, "T.match_buffer(B[2, 0:4]");
  }

  void IllFormedResultNamesItsPass() {
    Lowering lowering(Kernel("for i in range(4): A[i] = 0.0"));
    const auto drop_loop = [](const PrimFunc& kernel) -> PrimFunc {
      auto copy = make_object<PrimFuncNode>(*kernel);
      copy->body = kernel->body.As<ForNode>()->body;
      return copy;
    };
    VERIFY_FAILS(lowering.Run("Drop", drop_loop), "after the pass 'Drop', f is ill-formed");
  }

  void ScratchShrinksToOneIteration() {
    const auto extents = [](const char* read) {
      std::string text;
      WalkNodes<AllocateNode>(LowerForCpu(Kernel(fmt::format(R"(P = T.alloc_buffer(12)
for o in range(4):
  for i in range(4):
    with T.block(): P[o * 2 + i + 1] = A[o * 2 + i]
  with T.block(): B[o, 0] = P[{}])",
                                                             read)),
                                          Checks::kOff)
                                  ->body,
                              [&](const AllocateNode& one) { text += BriefText(one.extents[0]); });
      return text;
    };
    QCOMPARE(extents("o * 2 + 4"), std::string("4"));
    QCOMPARE(extents("o * 2"), std::string("12"));  // The iteration before wrote it.
  }

  void VectorisedLoopBecomesVectors() {
    const auto lowered = [](const char* body) {
      return PrintScript({LowerForCpu(Kernel(body), Checks::kOff)}, Dialect::kClassic);
    };
    VERIFY_CONTAINS(lowered("for i in T.vectorized(4): A[i] = B[i, 1]"), "T.int64(4), 4)]");
    // Reading ahead is harmless, and reading behind is not.
    VERIFY_CONTAINS(lowered("for i in T.vectorized(4): A[i] = A[i + 1]"), "T.Ramp");
    VERIFY_CONTAINS(lowered("for i in T.vectorized(4): A[i + 1] = A[i]"), "T.vectorized");
  }

  void TraitsSeeThroughViews() {
    const KernelTraits traits =
        AnalyseKernel(Kernel("V = T.decl_buffer(16, data=B.data)\nj = N[0]\nV[0] = A[j]"));
    QVERIFY(traits.params[0].read);
    QVERIFY(!traits.params[0].written);
    QVERIFY(traits.params[1].written);
    QVERIFY(!traits.params[1].read);
    VERIFY(traits.index_limit == 10);
    QVERIFY(!traits.is_layout_change);
    VERIFY(AnalyseKernel(Kernel("for i in range(2): B[0, i] = A[N[0] * 2 + i]")).index_limit == 5);
  }
};
LOOPSCOPE_TEST(PassesTest);

}  // namespace loopscope::test

#include "passes_test.moc"
