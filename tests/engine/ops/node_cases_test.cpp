#include <QDir>
#include <QRegularExpression>
#include <set>

#include "frontend/onnx/reader.h"
#include "tests/harness/gpu/simulator.h"
#include "tests/harness/harness.h"
#include "tests/harness/node_cases.h"

namespace loopscope::test {

// ONNX's own test of each operator, from Debian 12's libonnx-testdata. The counts are of that
// version, so ./dev unpacks it on any Debian.
class NodeCasesTest : public QObject {
  Q_OBJECT

  const std::string cases_ =
      ProjectFile("build/onnx-testdata/usr/share/libonnx-testdata/data/node");

  static std::optional<bool> Passes(const std::string& folder, const std::string& backend = "llvm",
                                    ops::Target target = ops::Target::kCpu,
                                    std::set<std::string>* ran_on = nullptr) {
    return PassesNodeCase(folder, Backends(), backend, target, ran_on);
  }

 private Q_SLOTS:
  void EachPassesOrIsRefused() {
    const QDir cases(cases_.c_str());
    int passed = 0;
    std::vector<std::string> wrong;
    for (const QString& name : cases.entryList({"test_*"}, QDir::Dirs, QDir::Name)) {
      const std::optional<bool> passes = Passes(cases.filePath(name).toStdString());
      if (passes == true) ++passed;
      if (passes == false) wrong.push_back(name.toStdString());
    }
    // docs/onnx.md says why these three are disputed.
    QCOMPARE(wrong,
             (std::vector<std::string>{"test_cast_FLOAT_to_BFLOAT16",
                                       "test_resize_downsample_scales_cubic_align_corners",
                                       "test_resize_downsample_scales_linear_align_corners"}));
    QCOMPARE(passed, 820);
  }

  void TheirCudaDoesWhatLlvmDoes() {
    Backend* cuda = Backends().Load("cuda").loaded;
    auto simulator = std::make_unique<GpuSimulator>();
    int compiled = 0;
    simulator->on_compile = [&](const PrimFunc& kernel) {
      for (const char* architecture : {"sm_80", "sm_90"}) {
        if (cuda != nullptr) cuda->CompileAhead(kernel, architecture);
      }
      ++compiled;
    };
    Backends().Add(std::move(simulator));
    const std::vector<std::filesystem::path> cases = NodeCasesForGpu(cases_, Backends(), "llvm");
    std::vector<std::string> different;
    for (const std::filesystem::path& folder : cases) {
      std::set<std::string> ran_on;
      if (Passes(folder, "simulator", ops::Target::kGpu, &ran_on) != true ||
          ran_on.contains("llvm"))
        different.push_back(folder.filename());
    }
    qInfo("%d kernels of %zu cases", compiled, cases.size());
    QCOMPARE(different, std::vector<std::string>());
    VERIFY(cases.size() > 100);
    VERIFY(compiled > 100);
  }

  void TheLibrariesPassTheirs_data() {
    QTest::addColumn<QString>("library");
    QTest::addColumn<QStringList>("operators");
    QTest::newRow("onednn") << "onednn" << QStringList{"AveragePool", "Conv",   "ConvTranspose",
                                                       "Gemm",        "MatMul", "MaxPool"};
    QTest::newRow("ruy") << "ruy" << QStringList{"Conv", "Gemm", "MatMul"};
  }

  // A case also passes if the library is refused and generated code runs, so each run's backends
  // are looked at too.
  void TheLibrariesPassTheirs() {
    QFETCH(const QString, library);
    QFETCH(const QStringList, operators);
    const std::string backend = library.toStdString();
    if (backend == "ruy" && Backends().Load(backend).backend == nullptr &&
        qEnvironmentVariableIsEmpty("CI"))
      QSKIP("this build has no ruy");
    const QDir cases(cases_.c_str());
    std::set<QString> taken;
    std::vector<std::string> left_out;
    for (const QString& name :
         cases.entryList({"*conv*", "*pool*", "*gemm*", "*matmul*"}, QDir::Dirs)) {
      const std::string folder = cases.filePath(name).toStdString();
      std::set<std::string> ran_on;
      const std::optional<bool> passes = Passes(folder, backend, ops::Target::kCpu, &ran_on);
      QVERIFY2(passes != false, qPrintable(name));
      const QString op =
          QString::fromStdString(ReadOnnxModel(folder + "/model.onnx").nodes.at(0).op);
      if (ran_on.contains(backend)) {
        taken.insert(op);
      } else if (operators.contains(op) &&
                 !name.contains(QRegularExpression("uint8|pool.*dilat"))) {
        // Libraries pool only float32, and oneDNN has no fast code for a dilated pool.
        left_out.push_back(name.toStdString());
      }
    }
    QCOMPARE(QStringList(taken.begin(), taken.end()), operators);
    QCOMPARE(left_out, std::vector<std::string>());
  }
};
LOOPSCOPE_TEST(NodeCasesTest);

}  // namespace loopscope::test

#include "node_cases_test.moc"
