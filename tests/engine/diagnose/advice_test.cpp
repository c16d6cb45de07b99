#include "attribution/roofline.h"
#include "native/loops/symptoms.h"
#include "schedule/schedule.h"
#include "support/file.h"
#include "tests/harness/native_programs.h"

namespace loopscope::test {

// These kernels have one cause that dominates on any x86-64 processor. The gains are measured by
// tests/bench/planted_loops.py.
class AdviceTest : public QObject {
  Q_OBJECT

  static Record Profiled(const std::string& source) {
    return RunOnce(source, {.threads = 1, .repeat = 5}).record;
  }
  static std::string Planted(const std::string& name) {
    return ReadFile(ProjectFile("tests/fixtures/planted/" + name + ".tvms"));
  }
  static native::LoopBody BodyOf(std::string_view bytes) {
    const std::unique_ptr<native::BinaryTools> tools = native::LoadBinaryTools();
    native::Callees callees(*tools, nullptr);
    const native::MachineFunction function(tools->Decode(bytes, 0, true), callees);
    return {function, 0, bytes, *tools, nullptr};
  }
  static std::vector<std::string> KindsIn(std::string_view bytes) {
    std::vector<Advice> advice = FindSymptoms(BodyOf(bytes), {});
    native::RankSymptoms(advice);
    std::vector<std::string> kinds;
    kinds.reserve(advice.size());
    for (const Advice& one : advice) kinds.push_back(ToString(one.kind));
    return kinds;
  }

 private Q_SLOTS:
  void init() { NEEDS_BINARY_TOOLS(); }

  void FirstAdviceIsThePlantedFault_data() {
    QTest::addColumn<bool>("has_steps");
    for (const char* name :
         {"stride-residual-add", "dependence_chain-dot-product", "scalar_maths-silu",
          "cache_capacity-polynomial", "aliasing-row-scales", "spills-matmul-tile"})
      QTest::newRow(name) << true;
    for (const char* name :
         {"division-ring-buffer", "gather-group-scales", "not_vectorised-early-exit"})
      QTest::newRow(name) << false;
  }
  void FirstAdviceIsThePlantedFault() {
    QFETCH(bool, has_steps);
    const std::string name = QTest::currentDataTag();
    const Record record = Profiled(Planted(name));
    QVERIFY(!record.advice().empty());
    const Advice& first = record.advice()[0];
    QCOMPARE(ToString(first.kind), name.substr(0, name.find('-')));
    QCOMPARE(!first.steps.empty(), has_steps);
    schedule::Schedule schedule(ReadKernel(Planted(name)));
    for (const std::string& step : first.steps) QVERIFY2(schedule.Try(step), step.c_str());
  }

  void TunedKernelGetsNone() { QVERIFY(Profiled(Planted("tuned-bias-relu")).advice().empty()); }

  void NaiveMatmulHasItsFacts() {
    const Record record = Profiled(ReadFile(ProjectFile("resources/examples/naive_matmul.py")));
    const LoopAnalysis& loop = record.kernels()[0].analyses.back();
    QCOMPARE(loop.accesses.back().text, "B[k, j]");
    VERIFY(loop.accesses.back().stride_bytes == 384 * 4);
    // A line of C, a row of A, and a line for each element of a column of B.
    VERIFY(loop.working_set_bytes == 64 + 384 * 4 + 384 * 64);
    VERIFY_CONTAINS(loop.remarks.at(0), "reorder floating-point operations");
    QCOMPARE(record.advice()[0].steps, std::vector<std::string>{"reorder k j"});
    VERIFY_CONTAINS(record.advice()[0].message,
                    "B[k, j] moves by 1.50 KiB with each iteration of k");
    if (!loop.bound_cycles) QSKIP("LLVM has no model of this processor");
    VERIFY_CONTAINS(loop.limit, "a chain of dependent");
    VERIFY(loop.bound_cycles >= 1.9);
    VERIFY(loop.bound_cycles <= 6);
  }

  void RooflineTellsLoopOrdersApart() {
    const Record record = Profiled(ReadFile(ProjectFile("resources/examples/three_matmuls.py")));
    const std::vector<RooflinePoint> points = RooflinePoints(record, Attribution(record));
    QCOMPARE(points.size(), 3);
    VERIFY(2 * points[0].intensity < points[1].intensity);
    VERIFY(2 * points[1].intensity < points[2].intensity);
  }

  void VectorMathsIsAskedForByAnAttribute() {
    const auto calls_vectors = [](const std::string& attributes) {
      const std::string source = KernelText(
          "A: T.Buffer(40)", attributes + "for i in T.vectorized(40):\n  A[i] = T.exp(A[i])");
      const Record record = RunOnce(source, {.check = true}).record;
      return record.run && !record.run->has_wrong_results() &&
             record.kernels()[0].listings.back().text.find("_ZGV") != std::string::npos;
    };
    QVERIFY(calls_vectors("T.func_attr({'loopscope.vector_maths': True})\n"));
    QVERIFY(!calls_vectors(""));
  }

  void AdviceArguesFromAMeasurementThatBeatsTheModel() {
    native::LoopBody body = BodyOf("\xf3\x0f\x59\x07\x48\xff\xce\x75\xf7\xc3");  // mulss in a loop
    body.bound = native::PipelineBound{.cycles = 36, .resource_cycles = 9, .chain = 0};
    body.bounding_mnemonic = "mulps";
    const auto chain = [&](double measured) {
      const std::vector<Advice> all =
          FindSymptoms(body, {.measured_cycles = measured, .iterations = 1});
      const auto found = std::ranges::find(all, AdviceKind::kDependenceChain, &Advice::kind);
      return found != all.end() ? *found : Advice();
    };
    VERIFY_CONTAINS(chain(40).message, "an iteration takes 36 cycles, and 9 without");
    VERIFY_CONTAINS(chain(30).message,
                    "measured at 30 cycles, and by LLVM's model it takes 9 without");
    QCOMPARE(chain(30).gain, 0.7);
    VERIFY(chain(10).kind == AdviceKind::kUnknown);
  }

  void MachineCodeAloneGivesAdvice() {
    using namespace std::string_literals;
    const auto loop = [](const std::string& body) {
      // add rdi, 16; dec rsi; jne to the start; ret
      const std::string code = body + "\x48\x83\xc7\x10\x48\xff\xce\x75"s;
      return code + static_cast<char>(-std::ssize(code) - 1) + "\xc3";
    };
    // movups xmm0, [rdi]; addps xmm0, xmm1; movups [rdi], xmm0
    QCOMPARE(KindsIn(loop("\x0f\x10\x07\x0f\x58\xc1\x0f\x11\x07"s)), std::vector<std::string>{});
    // The same with movss and addss.
    QCOMPARE(KindsIn(loop("\xf3\x0f\x10\x07\xf3\x0f\x58\xc1\xf3\x0f\x11\x07"s)),
             std::vector<std::string>{"not_vectorised"});
    // mulss xmm0, [rdi]
    QCOMPARE(KindsIn(loop("\xf3\x0f\x59\x07"s)).at(0), "dependence_chain");
    // mov eax, [rdi]; cdq; idiv ecx; mov [rdi], eax
    QCOMPARE(KindsIn(loop("\x8b\x07\x99\xf7\xf9\x89\x07"s)).at(0), "division");
  }
};
LOOPSCOPE_TEST(AdviceTest);

}  // namespace loopscope::test

#include "advice_test.moc"
