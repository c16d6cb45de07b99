#include "frontend/tvmscript/reader.h"
#include "ir/structural_equal.h"
#include "profiler/describe_program.h"
#include "support/file.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class TvmScriptTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static std::string Difference(const Program& a, const Program& b) {
    return FirstDifference(a.roots, b.roots).value_or("same");
  }

  static Texts Blockers(const std::string& source) {
    Texts blockers;
    for (const Remark& blocker : DescribeProgram(Read(source)).blockers)
      blockers.push_back(fmt::format("{}: {}", blocker.line, blocker.message));
    return blockers;
  }

  static Texts Loops(const std::string& source) {
    Texts loops;
    for (const FrameRecord& frame : DescribeProgram(Read(source)).frames) {
      for (const LoopRecord& loop : frame.loops)
        loops.push_back(fmt::format("{}:{} {} {}", frame.line, loop.var, loop.extent, loop.kind));
    }
    return loops;
  }

  static std::string Replaced(const std::string& text, const char* from, const char* to) {
    return QString::fromStdString(text).replace(from, to).toStdString();
  }

 private Q_SLOTS:
  void EveryCommonNameIsReadAndPrinted() {
    const Program program = Read(ReadFile(ProjectFile("tests/fixtures/common_names.tvms")));
    for (const FrameRecord& frame : DescribeProgram(program).frames)
      QVERIFY2(frame.type_key.find("Unknown") == std::string::npos, frame.label.c_str());
    for (const Dialect dialect : {Dialect::kClassic, Dialect::kCurrent}) {
      QCOMPARE(Difference(program, Read(PrintScript(program.roots, dialect))), "same");
    }
  }

  void ComparisonSeesDifferences() {
    const std::string text =
        KernelText("A: T.Buffer((4, 4))", "for i, j in T.grid(4, 4):\n  A[i, j] = 1.0");
    QCOMPARE(Difference(Read(text), Read(Replaced(text, "j", "k"))), "same");
    QCOMPARE(Difference(Read(text), Read(Replaced(text, "A[i, j]", "A[j, i]"))),
             ".0.body.body.body.indices.0");
    QCOMPARE(Difference(Read(text), Read(Replaced(text, "1.0", "2.0"))),
             ".0.body.body.body.value.value");
  }

  void BothSpellingsGiveTheSameIr() {
    const Program classic = Read(R"(
import tvm.script
from tvm.script.parser import tir as TT
@tvm.script.ir_module
class M:
    @TT.prim_func
    def f(a: TT.handle):
        TT.func_attr({"tir.noalias": True})
        A = TT.match_buffer(a, [4])
        S = TT.alloc_buffer([4])
        for i in TT.serial(0, 4):
            with TT.block("b"):
                v = TT.axis.S(4, i)
                TT.block_attr({"k": 1})
                x: TT.float32 = S[v]
                A[v] += x
    @R.function
    def main():
        return R.call_tir(M.f, (), out_sinfo=R.Tensor((4,), "float32"))
)");
    const Program current = Read(R"(
# from tvm.script import tirx as T
@I.ir_module
class M:
    @T.prim_func(s_tir=True)
    def f(A: T.Buffer((4,), "float32")):
        T.func_attr({"tirx.noalias": True})
        S = T.sblock_alloc_buffer((4,))
        for i in range(4):
            with T.sblock("b"):
                v = T.axis.spatial(4, i)
                T.sblock_attr({"k": 1})
                x: T.let[T.float32] = S[v]
                A[v] = A[v] + x
    @R.function
    def main():
        cls = M
        y = R.call_tir(cls.f, (), out_ty=R.Tensor((4,), dtype="float32"))
        return y
)");
    QCOMPARE(Difference(classic, current), "same");
    VERIFY(classic.dialect == Dialect::kClassic);
    VERIFY(current.dialect == Dialect::kCurrent);
  }

  void SavedInAnyWayItReadsTheSame() {
    const std::string clean = ReadFile(ProjectFile("resources/examples/convnet.py"));
    const Program expected = Read(clean);
    for (const std::string& variant :
         {Replaced(clean, "\n", "\r\n"), Replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          Replaced(clean, "    ", "\t"), Replaced(clean, "for", "\x1b[38;5;28;01mfor\x1b[39;00m"),
          Replaced(clean, "\n", "  \n"), clean + "# caf\xe9"}) {
      const Program program = Read(variant);
      QCOMPARE(Difference(program, expected), "same");
      QCOMPARE(program.tree.nodes.back().position.line, expected.tree.nodes.back().position.line);
    }
  }

  void EachForGivesItsLoops() {
    QCOMPARE(Loops(KernelText("n: T.int32", R"(for i, j in T.grid(2, T.int64(3) * 2):
  for k in T.parallel(2, 10): pass
  for m in range(1, 10, 4): pass
  with T.mystery():
    for p in T.vectorized(n + 1): pass
    for q in [1, 2]: pass
while n > 0: pass
tx = T.launch_thread("threadIdx.x", 4))")),
             (Texts{"3:i 2 serial", "3:j 6 serial", "4:k 8 parallel", "5:m 3 serial",
                    "7:p n + 1 vectorized", "8:q ? unknown"}));
  }

  void UnknownCallStaysInTheTreeAndInTheText() {
    const std::string text = KernelText(
        "A: T.Buffer(4)", "for i in range(4):\n  A[i] = (A[i] +\n    T.mystery(A[i], mode=1))");
    QCOMPARE(Blockers(text), Texts{"5: T.mystery is not a function that Loopscope knows"});
    const Program program = Read(text);
    const ProgramRecord record = DescribeProgram(program);
    VERIFY(record.frames.back().label == "T.mystery(A[i], mode=1)");
    VERIFY(record.frames.back().line == 5);
    QCOMPARE(record.blockers[0].frame, record.frames.back().id);
    QCOMPARE(Difference(program, Read(PrintScript(program.roots, program.dialect))), "same");
  }

  void MistakesInAKernelAreBlockers() {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"s = A[0]\nfor i in range(4): s += A[i]\nA[0] = s",
         "4: this would not change the outer s"},
        {"A[0] = missing", "3: missing is not defined"},
        {"A[0, 0] = 1.0", "3: A has 1 dimensions, but is given 2 indices"},
        {"A[0.5] = 1.0", "3: an index must be an integer"},
        {"A[n / 2] = 1.0", "3: '/' between two integers"},
        {"A[0] = T.exp(A[0], base=2)", "3: the argument 'base' of T.exp is not supported"},
        {"for i in T.parallel(4): break", "3: break, continue and return can leave only"},
        {"for i in range(4, 0, -1): pass", "3: a loop's step must be positive"},
        {"m = T.int32()\nA[m] = 1.0", "2: nothing gives m a value"},
        {"A[0] = T.int4(n)", "3: the type int4 cannot be run"},
        {"c = T.allocate_const([1], 'int32', [1])\nC = T.decl_buffer(1, 'int32', data=c)\nC[0] = 2",
         "5: C is constant data"},
        {"T.tvm_storage_sync('shared')", "3: T.tvm_storage_sync needs threads"},

        {"A[0] = __import__('os').system('true')", "is not a function that Loopscope knows"},
    };
    for (const auto& [body, expected] : cases) {
      const Texts blockers = Blockers(KernelText("A: T.Buffer(4), n: T.int32", body));
      VERIFY_CONTAINS(blockers.empty() ? "none for " + body : blockers[0], expected);
    }
  }

  void MistakesInAGraphAreBlockers() {
    const std::string no_kernel =
        "7: R.unique has no kernel here; TVM's LegalizeOps gives one for most operators";
    QCOMPARE(Blockers(R"(@I.ir_module
class M:
    @T.prim_func
    def k(A: T.Buffer(1)): pass
    @R.function
    def main(x: R.Tensor((1,), "float32")):
        a = R.unique(x)
        b = R.call_tir(M.absent, (a,), R.Tensor((1,), "float32"))
        c = R.call_tir(M.k, (metadata["relax.expr.Constant"][0],), R.Tensor((1,), "float32"))
        with R.dataflow():
            hidden = c
        return hidden
)"),
             (Texts{no_kernel, "8: the module has no T.prim_func called absent",
                    "9: k has 1 parameters, but this call passes 2", "12: hidden is not defined"}));
  }

  void ConstantsAroundAFunctionCountOnlyIfCertain() {
    const std::string kernel = KernelText("A: T.Buffer(N)", "for i in range(N): pass");
    QCOMPARE(Loops("M = 4\nN = 2 ** 3 * M\n" + kernel), Texts{"5:i 32 serial"});
    VERIFY_CONTAINS(Blockers("N = 4\nif fast():\n  N = 8\n" + kernel).at(0),
                    "the value of N needs Python");
  }

  void ListThatPythonChangesIsNotAConstant() {
    for (const std::string change : {"S[0] = 3", "S.reverse()"}) {
      VERIFY_CONTAINS(
          Blockers("S = [2, 4]\n" + change + "\n" + KernelText("A: T.Buffer(1)", "A[0] = S[0]"))
              .at(0),
          "the value of S needs Python");
    }
  }

  void FileWithoutTvmScriptIsRefused() {
    VERIFY_FAILS(Read("print('hello')\n"), "test.py: the file has no TVMScript in it");
    VERIFY_FAILS(Read("@T.prim_func\ndef f(:\n"), "test.py:2:6: syntax error");
  }

  void EndlessLetsAreRefusedRatherThanCrashing() {
    std::string body;
    for (int i = 0; i < 3000; ++i) body += "x = A[0]\n";
    VERIFY_FAILS(Read(KernelText("A: T.Buffer(1)", body)), "nested more than 1000 deep");
  }

  void WeightsAreCutFromTheShownSourceButLinesStay() {
    std::string numbers;
    for (int i = 0; i < 2000; ++i) numbers += i % 100 == 99 ? "-0.125,\n" : "-0.125, ";
    const std::string text =
        KernelText("", "c = T.allocate_const([" + numbers + "], 'float32', [2000])\nT.evaluate(0)");
    const std::string shown = WithoutWeights(text);
    VERIFY(shown.size() < 1000);
    QVERIFY(shown.ends_with("T.evaluate(0)\n"));
    QCOMPARE(std::ranges::count(shown, '\n'), std::ranges::count(text, '\n'));
    QVERIFY(!DescribeProgram(Read(text)).source_is_whole);
  }

  void EntryIsMainOrTheOnlyFunction() {
    const std::string module = "@I.ir_module\nclass {}:\n  @T.prim_func\n  def main(): pass\n";
    const Program two = Read(Replaced(module, "{}", "Before") + Replaced(module, "{}", "After"));
    VERIFY_FAILS(
        two.FindEntry(""),
        "more than one function called main; choose one with --function: Before.main, After.main");
    QCOMPARE(two.FindEntry("After.main").module->name, "After");
    QCOMPARE(Read(KernelText("", "pass")).FindEntry("").name, "f");
  }
};
LOOPSCOPE_TEST(TvmScriptTest);

}  // namespace loopscope::test

#include "tvmscript_test.moc"
