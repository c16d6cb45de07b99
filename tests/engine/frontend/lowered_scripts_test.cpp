#include "frontend/onnx/tensor_file.h"
#include "ir/printer/script.h"
#include "profiler/compare_results.h"
#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// What TVM prints late in a build.
class LoweredScriptsTest : public QObject {
  Q_OBJECT

  static std::string Fixture(const std::string& name) {
    return ProjectFile("tests/fixtures/tvm/lowered/" + name);
  }

  // `twice` writes its second argument, `bump` changes its only one, and `add` takes a size last.
  Numbers Run(const std::string& body) const {
    const std::string text = R"(@I.ir_module
class M:
  @T.prim_func
  def twice(A: T.Buffer(2), B: T.Buffer(2)):
    for i in range(2): B[i] = A[i] * 2.0
  @T.prim_func
  def bump(A: T.Buffer(2)):
    for i in range(2): A[i] = A[i] + 1.0
  @T.prim_func
  def add(A: T.Buffer(2), B: T.Buffer(2), n: T.int64):
    for i in range(2): B[i] = A[i] + T.Cast("float32", n)
  @R.function
  def main(x: R.Tensor((2,), "float32")):
    cls = M
    storage = R.memory.alloc_storage(R.shape([8]), R.prim_value(0), R.str("global"), R.dtype("float32"))
    a = R.memory.alloc_tensor(storage, R.prim_value(0), R.shape([2]), R.dtype("float32"))
    b = R.builtin.alloc_tensor(R.shape([2]), R.dtype("float32"), R.prim_value(0))
    )" + QString::fromStdString(body).replace("\n", "\n    ").toStdString();
    const std::string x = scratch_.Write("x.npy", EncodeNpy(*Tensor("float32", {1, 2})));
    return Values(RunOnce(text, {.inputs = {{"x", x}}}).outputs.at(0));
  }

  Scratch scratch_;

 private Q_SLOTS:
  void TheDefaultPipelineGivesTheResultsOfTvm() {
    const std::string source = ReadFile(Fixture("default.tvms"));
    const Program program = Read(source);
    for (const std::string& text : {source, PrintScript(program.roots, program.dialect)}) {
      const NDArray result = RunOnce(text, {.inputs = {{"x", Fixture("x.npy")}}}).outputs.at(0);
      QCOMPARE(result->shape(), (Shape{10, 2}));
      VERIFY(RelativeError(*result, *ReadTensorFile(Fixture("y.npy"))) < 1e-6);
    }
  }

  void EarlierStagesAndOlderSpellingsRun() {
    QCOMPARE(Run("_: R.Tuple = cls.twice(x, a)\ncls.twice(a, b)\n_1 = "
                 "R.memory.kill_tensor(a)\nreturn b"),
             (Numbers{4, 8}));
    QCOMPARE(Run("cls.twice(x, a)\ncls.bump(a)\nreturn a"), (Numbers{3, 5}));
    QCOMPARE(Run("cls.add(x, a, 5)\nR.vm.call_tir_dyn(cls.add, (a, b, R.shape([10])))\nreturn b"),
             (Numbers{16, 17}));
  }

  void WhatDependsOnSharedMemoryIsABlocker() {
    VERIFY_FAILS(Run("return a"), "a is read before any kernel has written it");
    VERIFY_FAILS(Run("cls.twice(x, a)\nc = R.memory.alloc_tensor(storage, 0, R.shape([2]), "
                     "'float32')\ncls.twice(c, b)\nreturn b"),
                 "c is read before any kernel has written it");
    VERIFY_FAILS(Run("cls.twice(x, a)\nv = R.call_packed('vm.builtin.reshape', a, R.shape([1, "
                     "2]))\ncls.bump(a)\nreturn v"),
                 "bump changes a in place");
    VERIFY_FAILS(Run("cls.twice(x, a)\nv = R.reshape(a, R.shape([1, 2]))\ncls.bump(a)\nreturn v"),
                 "bump changes a in place");
    VERIFY_FAILS(Run("y = R.call_packed('vm.builtin.argsort', x)\nreturn y"),
                 "vm.builtin.argsort cannot be run");
  }

  void AKernelGivesTheSameResultsAtEachStage() {
    const RunSettings settings{.check = true, .dims = {{"n", 3}}};
    const NDArray expected = RunOnce(ReadFile(Fixture("BindTarget.tvms")), settings).outputs.at(0);
    for (const char* stage : {"LowerOpaqueBlock.tvms", "LowerIntrin.tvms"}) {
      const ProfileResult result = RunOnce(ReadFile(Fixture(stage)), settings);
      QVERIFY2(RelativeError(*result.outputs.at(0), *expected) < 1e-5, stage);
      std::string inputs;
      for (const InputRecord& input : result.record.run.value_or(RunInfo()).inputs)
        inputs += input.name + " ";
      QCOMPARE(inputs, "A B scale C ");
    }
  }

  void APackedKernelWithOtherWorkBeforeItsBodyIsNotUnpacked() {
    QString text = QString::fromStdString(ReadFile(Fixture("LowerIntrin.tvms")));
    text.replace("        assert num_args",
                 "        T.call_extern('int32', 'prepare', args)\n        assert num_args");
    VERIFY_FAILS(RunOnce(text.toStdString()), "cannot run");
  }
};
LOOPSCOPE_TEST(LoweredScriptsTest);

}  // namespace loopscope::test

#include "lowered_scripts_test.moc"
