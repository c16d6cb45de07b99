#include <QDir>
#include <QTest>

#include "attribution/frame_times.h"
#include "frontend/onnx/tensor_file.h"
#include "ir/printer/script.h"
#include "profiler/compare_results.h"
#include "profiler/describe_program.h"
#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class GraphOperatorsTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static Texts Blockers(const std::string& source) {
    Texts messages;
    for (const Remark& blocker : DescribeProgram(Read(source)).blockers)
      messages.push_back(fmt::format("{}: {}", blocker.line, blocker.message));
    return messages;
  }
  RunSettings Given(const NDArray& x) const {
    return {.inputs = {{"x", scratch_.Write("x.npy", EncodeNpy(*x))}}};
  }

  Scratch scratch_;

 private Q_SLOTS:
  void ResultsAreThoseOfTvm() {
    for (const std::string name : {"convnet", "attention", "assortment"}) {
      const std::string folder = ProjectFile("tests/fixtures/tvm/" + name);
      RunSettings settings;
      for (const QFileInfo& file :
           QDir(QString::fromStdString(folder + "/inputs")).entryInfoList(QDir::Files))
        settings.inputs[file.baseName().toStdString()] = file.filePath().toStdString();
      const NDArray result = RunOnce(ReadFile(folder + "/operators.tvms"), settings).outputs.at(0);
      QVERIFY2(RelativeError(*result, *ReadTensorFile(folder + "/result.npy")) < 1e-5,
               name.c_str());
    }
  }

  void OpeningAddsNoLoopsAndPrintsWhatWasWritten() {
    const std::string source =
        GraphText({{"x", {2}}}, "x = R.nn.relu(x)\nx = R.add(x, -x * 3)\nreturn x");
    const Program program = Read(source);
    Texts labels;
    for (const FrameRecord& frame : DescribeProgram(program).frames) labels.push_back(frame.label);
    QCOMPARE(labels, (Texts{"function main", "x = R.nn.relu", "x = R.add"}));
    const std::string printed = PrintScript(program.roots, program.dialect);
    QVERIFY(printed.find("R.add(x_1, -x_1 * 3)") != std::string::npos);
    QCOMPARE(Values(RunOnce(printed, Given(Tensor("float32", {-1, 2}))).outputs.at(0)),
             (Numbers{0, -4}));
  }

  void OperatorsFuseAndMixWithKernels() {
    const ProfileResult result = RunOnce(R"(@I.ir_module
class M:
    @T.prim_func
    def matmul_add_1(A: T.Buffer((2, 2)), B: T.Buffer((2, 2))):
        for i, j in T.grid(2, 2): B[i, j] = A[j, i]
    @R.function
    def main(x: R.Tensor(("n", 2), "float32")):
        a = R.matmul(x, x) + x
        b = R.call_tir(M.matmul_add_1, (a,), R.Tensor((2, 2), "float32"))
        parts = R.split(R.matmul(x, x) - b, 2, axis=1)
        return parts[1]
)",
                                         Given(Tensor("float32", {1, 2, 3, 4}, {2, 2})));
    QCOMPARE(Values(result.outputs.at(0)), (Numbers{-8, -4}));
    Texts calls;
    for (const CallSite& call : CallSites(result.record))
      calls.push_back(fmt::format("{}: {}", call.line, call.name));
    std::ranges::sort(calls);
    QCOMPARE(calls,
             (Texts{"10: matmul_subtract_1", "10: split_1", "8: matmul_add_2", "9: matmul_add_1"}));
  }

  void AKernelsLaterResultIsNotFusedIntoAnEarlierProduct() {
    const ProfileResult result = RunOnce(R"(@I.ir_module
class M:
    @T.prim_func
    def one(B: T.Buffer((1, 1))): B[0, 0] = 1.0
    @R.function
    def main(x: R.Tensor((1, 1), "float32")):
        a = R.matmul(x, x)
        b = R.call_tir(M.one, (), R.Tensor((1, 1), "float32"))
        return a + b
)",
                                         Given(Tensor("float32", {3}, {1, 1})));
    QCOMPARE(Values(result.outputs.at(0)), Numbers{10});
  }

  void SizesAreNeededOnlyForARun() {
    const std::string source =
        "@R.function\ndef f(x: R.Tensor(('n', 2), 'float32')):\n    n = T.int64()\n    return "
        "R.reshape(x, (n * 2,))\n";
    QCOMPARE(Blockers(source), Texts());
    VERIFY_FAILS(RunOnce(source), "--dim n=");
    QCOMPARE(RunOnce(source, {.dims = {{"n", 3}}}).outputs.at(0)->shape(), Shape{6});
  }

  void ACalledFunctionTakesItsSizesFromTheRun() {
    const std::string source =
        "@R.function\ndef f(x: R.Tensor(('n',), 'float32')):\n    return x + x\n" +
        GraphText({{"x", {3}}}, "return f(x)");
    QCOMPARE(RunOnce(source, {.dims = {{"n", 3}}}).outputs.at(0)->shape(), Shape{3});
  }

  void EachMistakeIsListedOnce() {
    QCOMPARE(
        Blockers(GraphText({{"x", {2}}, {"y", {3}}},
                           "a = R.nn.relu(x + y)\nb = R.exp(a)\nc = R.sum(x, colour=1)\nd = "
                           "R.exp(R.unique(x))\nreturn b")),
        (Texts{"3: R.add: the shapes [2] and [3] cannot be broadcast together",
               "5: R.sum: the argument 'colour' of R.sum is not supported",
               "6: R.unique has no kernel here; TVM's LegalizeOps gives one for most operators"}));
  }
};
LOOPSCOPE_TEST(GraphOperatorsTest);

}  // namespace loopscope::test

#include "graph_operators_test.moc"
