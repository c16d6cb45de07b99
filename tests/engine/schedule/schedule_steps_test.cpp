#include <fmt/ranges.h>

#include "frontend/tvmscript/constants.h"
#include "schedule/legal_steps.h"
#include "schedule/script/rewrite.h"
#include "schedule/script/tvm_export.h"
#include "support/text.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// What each step writes, and what it refuses. random_steps_test.cpp checks their results.
class ScheduleStepsTest : public QObject {
  Q_OBJECT

  static schedule::Schedule Scheduled(const Program& program, const std::string& steps) {
    schedule::Schedule schedule(Downcast<PrimFunc>(schedule::FindKernel(program, "").function));
    for (const std::string& step : SplitList(steps, ';')) schedule.Apply(step);
    return schedule;
  }
  static std::string Rewritten(const std::string& script, const std::string& steps) {
    const Program program = Read(script);
    return RewriteScript(program, script, program.FindEntry(""), Scheduled(program, steps)).bytes;
  }
  static std::string Kernel(const std::string& body) {
    return KernelText("A: T.Buffer((30, 30)), B: T.Buffer((30, 30)), I: T.Buffer(30, 'int32')",
                      body);
  }
  // The new body, without its indentation in the function.
  static std::string After(const std::string& body, const std::string& steps) {
    const QString script = Rewritten(Kernel(body), steps).c_str();
    return script.section('\n', 2).replace("\n    ", "\n").trimmed().toStdString();
  }
  static std::string NotesOf(const std::string& body, const std::string& steps) {
    return fmt::to_string(fmt::join(Scheduled(Read(Kernel(body)), steps).Notes(), "\n"));
  }

 private Q_SLOTS:
  void SplitThatDoesNotDivideGetsATail() {
    QCOMPARE(After("for i in range(30):\n    A[0, i] = B[0, i]", "split i 4; vectorize i_1"),
             "for i_0 in range(7):\n    for i_1 in T.vectorized(4):\n"
             "        A[0, i_0 * 4 + i_1] = B[0, i_0 * 4 + i_1]\n"
             "for i_1 in T.vectorized(2):\n    A[0, 28 + i_1] = B[0, 28 + i_1]");
  }

  void SymbolicExtentTestsEachTileOnce() {
    const std::string script =
        Rewritten(KernelText("A: T.Buffer(64), n: T.int32", "for i in range(n):\n    A[i] = 1.0"),
                  "split i 8");
    VERIFY_CONTAINS(script,
                    "if i_0 * 8 + 7 < n:\n            for i_1 in range(8):\n                A[");
  }

  void ReorderWidensAScalarSum() {
    QCOMPARE(After("for j in range(30):\n    s = T.decl_buffer((1,))\n    s[0] = 0.0\n"
                   "    for k in range(30):\n        s[0] += B[k, j]\n    A[0, j] = s[0]",
                   "reorder k j"),
             "s = T.decl_buffer((30,), \"float32\")\nfor j_init in range(30):\n"
             "    s[j_init] = T.float32(0.0)\nfor k, j in T.grid(30, 30):\n    s[j] += B[k, j]\n"
             "for j_out in range(30):\n    A[0, j_out] = s[j_out]");
  }

  void PackingTransposes() {
    VERIFY_CONTAINS(
        After("for o, k, j in T.grid(2, 30, 15):\n    A[0, o * 15 + j] += B[o * 15 + j, k]",
              "cache_read B o"),
        "B_local[k_load, j_load] = B[o * 15 + j_load, k_load]");
  }

  // TVM accepts this one, and its results change.
  void DeclaredAxisKindsAreNotTrusted() {
    const std::string skewed =
        "for i, j in T.grid(29, 29):\n    with T.block('A'):\n"
        "        vi, vj = T.axis.remap('SS', [i, j])\n        A[vi + 1, vj] = A[vi, vj + 1] + 1.0";
    VERIFY_FAILS(After(skewed, "reorder j i"),
                 "the write of A[vi + 1, vj] on line 6, at i = 0, must come before the read of "
                 "A[vi, vj + 1] on line 6, at i = 1, since both touch A[1, 1]");
    VERIFY_FAILS(After(skewed, "parallel i"), "must come before");
    VERIFY_CONTAINS(After(skewed, "vectorize j"), "T.vectorized(29)");
  }

  void RefusalsNameTheirCause() {
    const std::string sum = "for i, k in T.grid(30, 30):\n    A[i, 0] += B[i, k]";
    VERIFY_FAILS(After(sum, "vectorize k"), "It is a reduction, so split it and use rfactor first");
    VERIFY_FAILS(After("for i in range(30):\n    A[I[i], 0] = B[i, 0]", "parallel i"),
                 "may touch the same element");
    VERIFY_FAILS(After("for i in range(29):\n    A[0, i + 1] = A[0, i]", "cache_read A"),
                 "the read of A[0, i] on line 4 would not see the write of A[0, i + 1] on line 4");
    VERIFY_FAILS(After("for i in range(30):\n    if A[0, i] > 0.0:\n        break", "split i 2"),
                 "has a break");
    VERIFY_FAILS(After(sum, "split z 2"), "there is no loop z; the loops are i, k");
    VERIFY_FAILS(After(sum, "split i 0"), "the factors must be positive");
    VERIFY_FAILS(After(sum, "split i"), "write it as 'split LOOP FACTOR...'");
    VERIFY_FAILS(After(sum, "tile i"), "there is no such step");
    VERIFY_FAILS(After(sum + "\n" + sum, "unroll k"), "write k#1 (line 3) or k#2 (line 5)");
    VERIFY_FAILS(After(sum, "compute_inline A"), "A is an argument");
    VERIFY_FAILS(
        After("E = T.alloc_buffer(30)\nfor i in range(30):\n    E[i] = A[0, i]\n"
              "for j in range(29):\n    A[0, j + 1] = E[j]",
              "compute_at E j"),
        "the read of A[0, i] on line 5 would then follow the write of A[0, j + 1] on line 7");
  }

  void ParallelLoopMustSurviveALaterStep() {
    VERIFY_FAILS(After("for i in range(1, 30):\n    for j in T.parallel(1, 30):\n        A[i, j] = "
                       "A[i - 1, j - 1]",
                       "reorder j i"),
                 "the loop j could then no longer be parallel");
  }

  // TVM would let the lanes share a buffer that is declared inside their loop.
  void EachLaneGetsItsOwnCopy() {
    const std::string script =
        After("for i, j in T.grid(30, 30):\n    A[i, j] = B[i, j]", "vectorize i; cache_write A j");
    QVERIFY2(script.starts_with("A_local = T.decl_buffer((30, 30)"), script.c_str());
  }

  void BoundsFromMemoryMayMoveOut() {
    const std::string rows =
        "for n in range(30):\n    for p in range(I[0], I[1]):\n        A[0, n] += B[p, n]";
    VERIFY_CONTAINS(After(rows, "reorder p n"),
                    "for p in range(I[0], I[1]):\n    for n in range(30):");
    VERIFY_FAILS(After("for n in range(30):\n    for p in range(I[n]):\n        A[0, n] += B[p, n]",
                       "reorder p n"),
                 "are read from memory, and depend on n");
  }

  void UnrollingIsBounded() {
    VERIFY_FAILS(After("for i, j, k in T.grid(30, 30, 30):\n    A[i, j] += B[i, k]",
                       "unroll i; unroll k; unroll j"),
                 "over 1024 copies");
  }

  void InliningSaysThatItSkipsARounding() {
    VERIFY_CONTAINS(NotesOf("E = T.alloc_buffer(30, 'bfloat16')\nfor i in range(30):\n    E[i] = "
                            "T.Cast('bfloat16', A[0, i])\n"
                            "for j in range(30):\n    B[0, j] = T.Cast('float32', E[j])",
                            "compute_inline E"),
                    "no longer rounds");
  }

  void ExportLeavesOutWhatTvmWouldGetWrong() {
    const schedule::TvmScript script =
        ExportToTvm(Scheduled(Read(Kernel("T.func_attr({'tir.noalias': True})\nfor i, j in "
                                          "T.grid(30, 30):\n    A[i, j] += B[i, j]")),
                              "cache_write A i"));
    VERIFY_CONTAINS(script.omissions.at(0),
                    "'cache_write A i' is left out: TVM would not fill the copy");
    QVERIFY(script.text.find("sch.cache_write") == std::string::npos);
    VERIFY_CONTAINS(script.text, "\"tirx.noalias\": True");
  }

  void CaveatsAreSaid() {
    const std::string sum = "for i, k in T.grid(30, 30):\n    A[0, 0] += B[i, k]";
    VERIFY_CONTAINS(NotesOf(sum, "reorder k i"),
                    "'reorder k i' changes the order of a floating-point reduction");
    VERIFY_CONTAINS(NotesOf(sum, "reorder k i"), "assumes that the arguments do not alias");
    QCOMPARE(NotesOf(sum, "split k 5; unroll k_1"), "");
    QCOMPARE(
        NotesOf(
            "T.func_attr({'tir.noalias': True})\nfor i, k in T.grid(30, 30):\n    I[0] += i * k",
            "reorder k i"),
        "");
  }

  void CommentsConstantsAndOtherLinesStay() {
    const std::string head =
        "from tvm.script import tir as T\r\n\r\nN = 4 * 8  # A size.\r\nSCALE = "
        "0.25\r\n\r\n@T.prim_func\r\n"
        "def f(A: T.Buffer((N, N))):\r\n  for z in range( N ):  A[0, z] = 1.0\r\n";
    const std::string nest =
        "  # Rows.\r\n  for i in range(N):  # All of them.\r\n    # Columns.\r\n    for j in "
        "range(N):\r\n"
        "      A[i, j] = A[i, j] * SCALE  # Scaled.\r\n";
    const std::string tail = "\r\n# The end.\r\n";
    const std::string assertion =
        "  assert N % 8 == 0, \"the loops below were scheduled for N % 8 == 0\"\r\n";
    QCOMPARE(
        Rewritten(head + nest + tail, "split j 8; parallel i"),
        head + "  # Rows.\r\n" + assertion +
            "  for i in T.parallel(N):  # All of them.\r\n    # Columns.\r\n"
            "    for j_0, j_1 in T.grid(N // 8, 8):\r\n"
            "      A[i, j_0 * 8 + j_1] = A[i, j_0 * 8 + j_1] * T.float32(SCALE)  # Scaled.\r\n" +
            tail);
  }

  void AnotherSizeFailsInsteadOfGivingWrongResults() {
    const std::string script =
        Rewritten("N = 30\n" + KernelText("A: T.Buffer(N)", "for i in range(N):\n    A[i] = 1.0"),
                  "split i 4");
    QCOMPARE(Values(RunOnce(script).outputs.at(0)), Numbers(30, 1));
    VERIFY_FAILS(RunOnce(WithConstants(script, {{"N", "40"}})), "were scheduled for N == 30");
  }

  void DefinesReplaceOnlyValues() {
    QCOMPARE(WithConstants("M, N = 1, 2 * 3  # Sizes.\nK = N\n", {{"N", "5"}}),
             "M, N = 1, 5  # Sizes.\nK = N\n");
    VERIFY_FAILS(WithConstants("M = 1\nname = 'x'\n", {{"name", "5"}}),
                 "no constant name; its constants are M");
  }

  void OffersSayWhatIsLegal() {
    const schedule::Schedule schedule =
        Scheduled(Read(Kernel("for i, k in T.grid(30, 30):\n    A[i, 0] += B[i, k]")), "noalias");
    std::vector<std::string> legal;
    for (const auto& [step, refusal] : OfferSteps(schedule, schedule.draft().Resolve("k"))) {
      if (refusal.empty()) legal.push_back(step);
    }
    QCOMPARE(legal, (std::vector<std::string>{"split k 4", "split k 16", "reorder k i", "unroll k",
                                              "rfactor k"}));
  }

  // tests/tvm/replay_schedules.py runs such scripts in TVM.
  void PlainLoopsExportAsBlocks() {
    const std::string script =
        ExportToTvm(Scheduled(Read(Kernel("for i in range(30):\n    A[0, i] = 0.0\n    for k in "
                                          "range(30):\n        A[0, i] += B[k, i]")),
                              "split i 8; reorder k i_1; vectorize i_1"))
            .text;
    VERIFY_CONTAINS(script, "with T.init():");
    VERIFY_CONTAINS(script,
                    "i_0, i_1 = sch.split(i, factors=[None, 8])\n    sch.reorder(k, i_1)\n    "
                    "sch.vectorize(i_1)");
  }
};
LOOPSCOPE_TEST(ScheduleStepsTest);

}  // namespace loopscope::test

#include "schedule_steps_test.moc"
