#include <QDir>

#include "frontend/onnx/reader.h"
#include "frontend/onnx/tensor_file.h"
#include "profiler/inputs.h"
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
  static std::optional<bool> Passes(const std::string& folder,
                                    const std::string& backend = "llvm") {
    const std::string model = folder + "/model.onnx";
    const auto data = [&](const char* kind, size_t index) {
      return fmt::format("{}/test_data_set_0/{}_{}.pb", folder, kind, index);
    };
    RunSettings settings{.backends = {backend}, .threads = 1, .repeat = 1, .sampler = "off"};
    for (const InputSpec& input : ListInputs(ReadOnnxModel(model).FindEntry("").function))
      settings.inputs.emplace(input.name, data("input", settings.inputs.size()));
    std::vector<NDArray> outputs;
    try {
      outputs =
          Profile(ReadOnnxModel(model, {.inputs = settings.inputs}), settings, Backends()).outputs;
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
