#include <QDir>
#include <set>

#include "analysis/line_diff.h"
#include "runtime/thread_pool.h"
#include "support/file.h"
#include "tests/harness/allocation_counter.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class LlvmTest : public QObject {
  Q_OBJECT

  static std::unique_ptr<CompiledKernel> Compile(const std::string& body) {
    return Backends().Load("llvm").backend->Compile(
        ReadKernel(KernelText("A: T.Buffer(4096)", body)), Checks::kOff);
  }
  static QString LlvmIr(const std::string& body) {
    const std::vector<Listing> listings = Compile(body)->Listings();
    return QString::fromStdString(listings.at(listings.size() - 2).text);
  }

 private Q_SLOTS:
  void CodeIsCachedAndDamageIsNoticed() {
    const Scratch scratch;
    const QByteArray home = qgetenv("XDG_CACHE_HOME");
    qputenv("XDG_CACHE_HOME", scratch.Path().c_str());
    const auto run = [](const char* value) {
      const ProfileResult result =
          RunOnce(KernelText("A: T.Buffer(1)", fmt::format("A[0] = {}", value)));
      const RunInfo info = result.record.run.value_or(RunInfo());
      return Numbers{result.outputs.at(0)->Get(0), static_cast<double>(info.cached_kernels)};
    };
    QCOMPARE(run("1.0"), (Numbers{1, 0}));
    QCOMPARE(run("1.0"), (Numbers{1, 1}));
    const std::string file = QDir(scratch.Path("loopscope/kernels").c_str())
                                 .entryInfoList({"llvmcache-*"})
                                 .at(0)
                                 .filePath()
                                 .toStdString();
    std::string bytes = ReadFile(file);
    bytes[bytes.size() / 2] ^= 1;
    WriteFile(file, bytes);
    QCOMPARE(run("1.0"), (Numbers{1, 0}));
    QCOMPARE(run("2.0"), (Numbers{2, 0}));
    qputenv("XDG_CACHE_HOME", file.c_str());  // No folder can be made there.
    QCOMPARE(run("1.0"), (Numbers{1, 0}));
    qputenv("XDG_CACHE_HOME", home);
  }

  void OnlyOperatorsCallVectorMaths() {
    const auto calls_vectors = [](const std::string& source) {
      return RunOnce(source).record.run.value_or(RunInfo()).kernels.at(0).listings.back().text.find(
                 "_ZGV") != std::string::npos;
    };
    QVERIFY(calls_vectors(GraphText({{"x", {4, 64}}}, "return R.sin(x)")));
    QVERIFY(
        !calls_vectors(KernelText("A: T.Buffer(64)", "for i in range(64): A[i] = T.sin(A[i])")));
  }

  void AnIndexThatWrapsUnderAConditionIsNotTakenForConsecutive() {
    const std::string source = KernelText(
        "A: T.Buffer((6, 7, 16)), C: T.Buffer((7, 8)), S: T.Buffer((7, 8)), B: T.Buffer((2, 3, 7, "
        "16))",
        "T.func_attr({\"tir.noalias\": True})\n"
        "for g, h, p, i in T.grid(2, 3, 7, 16):\n"
        "  B[g, h, p, i] = T.if_then_else(i < 8, "
        "A[g * 3 + h, p, i] * C[p, i] - A[g * 3 + h, p, i + 8] * S[p, i], "
        "A[g * 3 + h, p, i % 8] * S[p, i % 8] + A[g * 3 + h, p, i % 8 + 8] * C[p, i % 8])");
    QVERIFY(RunOnce(source, {.check = true})
                .record.run.value_or(RunInfo())
                .check.value_or(CheckResult())
                .passed);
  }

  void VectorisedLoopGetsItsWidth() {
    // Wider than any processor's registers, so LLVM would not choose it unasked.
    QVERIFY(LlvmIr("for i in T.vectorized(32): A[i] = A[i] * A[i]")
                .contains("fmul contract <32 x float>"));
    QVERIFY(!LlvmIr("for i in range(32): A[i] = A[i] * A[i]").contains("<32 x float>"));
  }

  void VectorLoopMayHaveLoopsInsideAndAnyLength() {
    QVERIFY(LlvmIr("for j in T.vectorized(32):\n  for k in range(100): A[j] = A[j] * A[j]")
                .contains("fmul contract <32 x float>"));
    const QString ragged = LlvmIr("for j in T.vectorized(48): A[j] = A[j] * A[j]");
    QVERIFY(ragged.contains("<48 x float>"));
    QVERIFY(!ragged.contains("fmul contract float"));
  }

  void OverlappingLanesAreNoted() {
    const auto notes = [](const char* statement) {
      const RunInfo run = RunOnce(KernelText("A: T.Buffer((2, 16))",
                                             std::string("for i in T.vectorized(4): ") + statement))
                              .record.run.value_or(RunInfo());
      return std::ranges::count_if(
          run.notes, [](const Remark& note) { return note.message.starts_with("one lane"); });
    };
    for (const char* statement : {"A[0, i + 1] = A[0, i]", "A[0, i] = A[0, 3 - i]"})
      QCOMPARE(notes(statement), 1);
    for (const char* statement : {"A[0, i + 4] = A[0, i]", "A[1, i] = A[0, i + 1]",
                                  "A[0, i] = A[0, i + 1]", "A[0, i] += 1.0"})
      QCOMPARE(notes(statement), 0);
  }

  void UnrolledLoopIsGone() {
    const char* body = "for i in {}(300): A[0] = T.erf(A[0])";
    QCOMPARE(LlvmIr(fmt::format(fmt::runtime(body), "T.unroll")).count("call float @erff"), 300);
    VERIFY(LlvmIr(fmt::format(fmt::runtime(body), "range")).count("call float @erff") < 300);
  }

  void ParallelLoopUsesThePool() {
    QVERIFY(LlvmIr("for i in T.parallel(64): A[i] = 1.0").contains("@loopscope.parallel"));
    QVERIFY(!LlvmIr("for i in range(64): A[i] = 1.0").contains("@loopscope.parallel"));
  }

  void LoopThatCannotBeVectorisedSaysSo() {
    const std::vector<CompileNote> notes =
        Compile("A[0] = 1.0\nfor i in T.vectorized(64): A[i + 1] = A[i] * A[i + 1]")->Notes();
    QCOMPARE(notes.size(), 1);
    QCOMPARE(notes[0].position.line, 4);
    VERIFY_CONTAINS(notes[0].message, "could not vectorise");
    QVERIFY(Compile("for i in T.vectorized(64): A[i] = A[i] * A[i]")->Notes().empty());
  }

  void AddressesMapBackToFrames() {
    const auto kernel = Compile(
        "for i in range(4096):\n  A[i] = T.erf(A[i])\nfor j in T.parallel(4096):\n  A[j] = "
        "T.tanh(A[j])");
    std::set<std::pair<FrameId, int>> origins;
    for (const AddressRange& range : kernel->AddressMap()) {
      VERIFY(range.begin < range.end);
      origins.emplace(range.origin.frame(), range.origin.position.line);
    }
    // Each loop's own id at its line, and its frame's id at the line of its store.
    QVERIFY(std::ranges::includes(
        origins, std::set<std::pair<FrameId, int>>{{1, 4}, {2, 3}, {3, 6}, {4, 5}}));
    VERIFY_CONTAINS(kernel->Listings().back().text, "erff");
  }

  void EachLoopHasItsFate() {
    const std::map<FrameId, LoopFate> fates{{2, LoopFate::kKept},
                                            {4, LoopFate::kUnrolled},
                                            {6, LoopFate::kMerged},
                                            {8, LoopFate::kRemoved}};
    QCOMPARE(Compile(R"(for i in range(1000): A[i] = T.erf(A[i])
for i in range(3): A[i + 1000] = T.erf(A[i])
for i in range(2000): A[i + 2000] = 0.0
for i in range(1000): unused = A[i])")
                 ->LoopFates(),
             fates);
  }

  // LLVM unrolls `k` and vectorises `i`, with gathers or shuffles that have no line of their own.
  void InnerLoopKeepsItsInstructionsWhenTheOuterIsVectorised() {
    const Listing code =
        Backends()
            .Load("llvm")
            .backend
            ->Compile(ReadKernel(KernelText("B: T.Buffer((4096, 4)), C: T.Buffer(4096)",
                                            R"(T.func_attr({"tir.noalias": True})
for i in range(4096):
  C[i] = 0.0
  for k in range(4):
    C[i] += B[i, k] * B[i, k])")),
                      Checks::kOff)
            ->Listings()
            .back();
    const std::vector<std::string_view> rows = SplitLines(code.text);
    std::set<int> lines;
    for (size_t row = 0; row < code.lines.size(); ++row) {
      for (const char* stem : {"perm", "shuf", "gather", "unpck", "blend", "fmadd", "mulp"}) {
        if (rows[row].find(stem) != std::string_view::npos) lines.insert(code.lines[row]);
      }
    }
    QCOMPARE(lines, std::set{7});
  }

  // Where the arrays may overlap, LLVM writes `j` twice: in vectors, and as a plain loop.
  void MathsOutsideTheInnerLoopIsTheOuterLoops() {
    const auto first_call = [](const char* nest) {
      const Listing code =
          Backends()
              .Load("llvm")
              .backend
              ->Compile(ReadKernel(KernelText("A: T.Buffer((64, 256)), B: T.Buffer(64), "
                                              "C: T.Buffer((64, 256))",
                                              nest)),
                        Checks::kOff)
              ->Listings()
              .back();
      const std::vector<std::string_view> rows = SplitLines(code.text);
      int line = INT_MAX;
      for (size_t row = 0; row < code.lines.size(); ++row)
        line = rows[row].ends_with("expf") ? std::min(line, code.lines[row]) : line;
      return line;
    };
    QCOMPARE(first_call("for i in range(64):\n  s = T.exp(B[i])\n"
                        "  for j in range(256): C[i, j] = A[i, j] * s"),
             4);
    QCOMPARE(first_call("for i in range(64):\n  for j in range(256):\n"
                        "    C[i, j] = A[i, j] * T.exp(B[i])"),
             3);
  }

  void DivergingLanesAreNoted() {
    const std::vector<CompileNote> notes =
        Compile(
            "for o in T.unroll(4):\n  for i in T.vectorized(8):\n    if A[i] > 0.0: A[i + 8] += "
            "1.0")
            ->Notes();
    QCOMPARE(notes.size(), 1);
    VERIFY_CONTAINS(notes[0].message, "cannot take their steps together");
  }

  void RelaxOperatorsAreSaidNotToBeTvms() {
    const auto notes = [](const std::string& source) {
      return RunOnce(source).record.run.value_or(RunInfo()).notes;
    };
    VERIFY_CONTAINS(notes(GraphText({{"x", {4}}}, "return R.abs(x)")).at(0).message,
                    "say nothing of TVM's");
    QVERIFY(notes(KernelText("A: T.Buffer(4)", "A[0] = 1.0")).empty());
  }

  void FunctionOutlivesItsKernelAndAllocatesNothing() {
    const PackedFunc function =
        Compile("S = T.alloc_buffer(100000)\nS[7] = 2.0\nA[0] += S[7]")->function();
    const NDArray a = Zeros({4096}, DataType::Float(32));
    function(a);
    const int64_t before = AllocationCount();
    function(a);
    QCOMPARE(AllocationCount(), before);
    QCOMPARE(a->Get(0), 4);
  }

  void KernelNamedLikeALibraryFunctionIsNotMistakenForIt() {
    const ProfileResult result =
        RunOnce("@T.prim_func\ndef erff(A: T.Buffer(1)):\n  A[0] = T.erf(A[0] * 0.0 + 10.0)\n");
    QCOMPARE(Values(result.outputs.at(0)), Numbers{1});
  }
};
LOOPSCOPE_TEST(LlvmTest);

}  // namespace loopscope::test

#include "llvm_test.moc"
