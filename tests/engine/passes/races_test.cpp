#include "passes/races.h"

#include "tests/harness/harness.h"

namespace loopscope::test {

class RacesTest : public QObject {
  Q_OBJECT

  static std::string Races(const std::string& body, int64_t n = 8) {
    const PrimFunc kernel = ReadKernel(KernelText(
        "A: T.Buffer((64, 64)), C: T.Buffer(4096), N: T.Buffer(64, 'int32'), n: T.int32", body));
    std::string text;
    for (const Race& race : FindRaces(kernel, {{kernel->params[3]->var.get(), n}}))
      text += race.message;
    return text;
  }

 private Q_SLOTS:
  void LiteralsAreTheSameOnlyToTheBit() {
    const char* body = "for k in T.parallel(2):\n  if k == 0: C[0] = 0.0\n  else: C[0] = ";
    QCOMPARE(Races(body + std::string("0.0")), "");
    VERIFY_CONTAINS(Races(body + std::string("T.float32(-0.0)")), "the parallel loop k races");
  }

  void ParallelReductionRaces() {
    VERIFY_CONTAINS(Races("for k in T.parallel(64):\n  for j in range(64): C[j] += A[k, j]"),
                    "the parallel loop k races, so its results can change from run to run: k = 0 "
                    "writes C[0] on line 4, and k = 1 reads it on line 4");
    VERIFY_CONTAINS(Races(R"(for k in T.parallel(64):
  for j in range(64):
    with T.block("C"):
      vj, vk = T.axis.remap("SR", [j, k])
      with T.init():
        C[vj] = 0.0
      C[vj] = C[vj] + A[vk, vj])"),
                    "loop k races");
  }

  void EachWayToShareAnElementIsFound() {
    for (const char* body : {
             "for i in T.parallel(63): C[i + 1] = C[i]",
             "for i in T.parallel(64): C[i // 2] = A[i, 0]",
             "for i in T.parallel(8):\n  for j in range(9): C[i * n + j] = A[i, j]",
             "for i in T.parallel(8):\n  for j in range(64): A[i, j] = A[j, i]",
             "t = T.alloc_buffer(1)\nfor i in T.parallel(64):\n  t[0] = A[i, 0]\n  C[i] = t[0]",
             R"(for i in T.parallel(4):
  with T.block():
    W = T.match_buffer(C[7 - i : 11 - i], (4,))
    W[i] += 1.0)",
         })
      QVERIFY2(Races(body).find("loop i races") != std::string::npos, body);
  }

  void RunAdvisesOnARaceThatOneThreadCannotShow() {
    const RunInfo run =
        RunOnce(KernelText("C: T.Buffer(4)", "for k in T.parallel(8): C[0] += 1.0"), {.threads = 1})
            .record.run.value_or(RunInfo());
    QCOMPARE(run.advice.size(), 1);
    const Advice& race = run.advice[0];
    QCOMPARE(fmt::format("{} {} {} {}", ToString(race.kind), race.function, race.var, race.line),
             std::string("race f k 3"));
  }

  void IndexFromDataMayRace() {
    VERIFY_CONTAINS(Races("for i in T.parallel(64): C[N[i]] += 1.0"), "loop i may race");
  }

  void LoopsWithElementsOfTheirOwnDoNotRace() {
    for (const char* body : {
             "for j in T.parallel(64):\n  for k in range(64): C[j] += A[k, j]",
             "for k in range(64):\n  for j in T.parallel(64): C[j] += A[k, j]",
             "for f in T.parallel(4096): A[f % 64, f // 64] += C[N[f % 64]]",
             "for i in T.parallel(8):\n  for j in range(8): C[i * n + j] = A[i, j]",
             "for i in T.parallel(64):\n  for j in range(i): A[i, j] = A[j, i]",
             "for i in T.parallel(64):\n  t = T.alloc_buffer(1)\n  t[0] = A[i, 0]\n  C[i] = t[0]",
             "for i in T.parallel(64):\n  if i == 5: C[0] += 1.0",
             "for i in T.parallel(64):\n  if A[i, 0] > 0.0: N[0] = 1",
             "for i in T.parallel(64): A[i, N[i]] += 1.0",
             // What `compute_at` leaves: the rows of P overlap, but each iteration gets its own.
             R"(P = T.alloc_buffer(66)
for o in T.parallel(16):
  for i in range(6):
    with T.block(): P[o * 4 + i] = C[o * 4 + i]
  for i in range(4):
    with T.block(): A[0, o * 4 + i] = P[o * 4 + i] + P[o * 4 + i + 2])",
         })
      QCOMPARE(Races(body), std::string());
  }
};
LOOPSCOPE_TEST(RacesTest);

}  // namespace loopscope::test

#include "races_test.moc"
