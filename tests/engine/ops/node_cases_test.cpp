#include <QDir>
#include <set>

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

  // Nothing if it is refused.
  static std::optional<bool> Passes(const std::string& folder, const std::string& backend = "llvm",
                                    ops::Target target = ops::Target::kCpu) {
    const std::string model = folder + "/model.onnx";
    const auto data = [&](const char* kind, size_t index) {
      return fmt::format("{}/test_data_set_0/{}_{}.pb", folder, kind, index);
    };
    RunSettings settings{.backends = {backend}, .threads = 1, .repeat = 1, .sampler = "off"};
    for (const InputSpec& input : ListInputs(ReadOnnxModel(model).FindEntry("").function))
      settings.inputs.emplace(input.name, data("input", settings.inputs.size()));
    std::vector<NDArray> outputs;
    try {
      outputs = Profile(ReadOnnxModel(model, {.inputs = settings.inputs, .target = target}),
                        settings, Backends())
                    .outputs;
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
    QCOMPARE(passed, 808);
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
      if (Passes(folder, "simulator", ops::Target::kGpu) != true)
        different.push_back(name.toStdString());
    }
    qInfo("%d kernels of %zu operators", compiled, seen.size());
    QCOMPARE(different, std::vector<std::string>());
    QVERIFY(seen.size() > 100 && compiled > 100);
  }

  void TheLibrariesPassTheirs() {
    const QDir cases("/usr/share/libonnx-testdata/data/node");
    for (const QString& name :
         cases.entryList({"*conv*", "*pool*", "*gemm*", "*matmul*"}, QDir::Dirs)) {
      for (const char* backend : {"onednn", "ruy"})
        QVERIFY2(Passes(cases.filePath(name).toStdString(), backend) != false, qPrintable(name));
    }
  }
};
LOOPSCOPE_TEST(NodeCasesTest);

}  // namespace loopscope::test

#include "node_cases_test.moc"
