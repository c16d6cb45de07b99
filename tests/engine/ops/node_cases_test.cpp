#include <QDir>
#include <QRegularExpression>
#include <set>

#include "attribution/frame_times.h"
#include "frontend/onnx/reader.h"
#include "frontend/onnx/tensor_file.h"
#include "profiler/inputs.h"
#include "tests/harness/gpu/simulator.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// ONNX's own test of each operator, from Debian's libonnx-testdata.
class NodeCasesTest : public QObject {
  Q_OBJECT

  static bool Agrees(const NDArrayNode& ours, const NDArrayNode& expected) {
    bool agrees = ours.shape() == expected.shape() && ours.dtype() == expected.dtype();
    for (int64_t i = 0; agrees && i < ours.size(); ++i) {
      const double wanted = expected.Get(i);
      const double room =
          ours.dtype().is_float() && std::isfinite(wanted) ? 1e-5 + 1e-3 * std::abs(wanted) : 0;
      agrees = ours.Get(i) == wanted || std::abs(ours.Get(i) - wanted) <= room ||
               (std::isnan(wanted) && std::isnan(ours.Get(i)));
    }
    return agrees;
  }

  // Nothing if it is refused. `ran_on` gets the backend of each call, but for changes of layout.
  static std::optional<bool> Passes(const std::string& folder, const std::string& backend = "llvm",
                                    ops::Target target = ops::Target::kCpu,
                                    std::set<std::string>* ran_on = nullptr) {
    const std::string model = folder + "/model.onnx";
    const auto data = [&](const char* kind, size_t index) {
      return fmt::format("{}/test_data_set_0/{}_{}.pb", folder, kind, index);
    };
    RunSettings settings{.backends = {backend}, .threads = 1, .repeat = 1, .sampler = "off"};
    for (const InputSpec& input : ListInputs(ReadOnnxModel(model).FindEntry("").function))
      settings.inputs.emplace(input.name, data("input", settings.inputs.size()));
    std::vector<NDArray> outputs;
    try {
      const ProfileResult result =
          Profile(ReadOnnxModel(model, {.inputs = settings.inputs, .target = target}), settings,
                  Backends());
      outputs = result.outputs;
      for (const CallSite& call : CallSites(result.record)) {
        if (ran_on != nullptr && !call.is_layout) ran_on->insert(call.backend);
      }
    } catch (const Error& error) {
      return error.kind() == ErrorKind::kInput ? std::nullopt : std::optional(false);
    }
    bool passes = !QFile::exists(data("output", outputs.size()).c_str());
    for (size_t i = 0; i < outputs.size(); ++i)
      passes = passes && Agrees(*outputs[i], *ReadTensorFile(data("output", i)));
    return passes;
  }

 private Q_SLOTS:
  void EachPassesOrIsRefused() {
    const QDir cases("/usr/share/libonnx-testdata/data/node");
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

  // The last case of each operator, or with ALL_GPU_CASES set, every case.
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
    const QDir cases("/usr/share/libonnx-testdata/data/node");
    std::set<std::string> seen;
    std::vector<std::string> different;
    for (const QString& name :
         cases.entryList({"test_*"}, QDir::Dirs, QDir::Name | QDir::Reversed)) {
      const std::string folder = cases.filePath(name).toStdString();
      const std::vector<DataflowNode> nodes = ReadOnnxModel(folder + "/model.onnx").nodes;
      const std::string op = nodes.size() == 1 ? nodes[0].op : "";
      if ((seen.contains(op) && qEnvironmentVariableIsEmpty("ALL_GPU_CASES")) ||
          Passes(folder) != true)
        continue;
      seen.insert(op);
      std::set<std::string> ran_on;
      if (Passes(folder, "simulator", ops::Target::kGpu, &ran_on) != true ||
          ran_on.contains("llvm"))
        different.push_back(name.toStdString());
    }
    qInfo("%d kernels of %zu operators", compiled, seen.size());
    QCOMPARE(different, std::vector<std::string>());
    VERIFY(seen.size() > 100);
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
    const QDir cases("/usr/share/libonnx-testdata/data/node");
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
