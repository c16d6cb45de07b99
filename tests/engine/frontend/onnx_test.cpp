#include <onnx/defs/parser.h>

#include "attribution/frame_times.h"
#include "frontend/onnx/reader.h"
#include "profiler/describe_program.h"
#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

class OnnxTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  // From ONNX's own text form, in which a node has no name.
  static onnx::ModelProto Parse(const std::string& graph, const Texts& names = {}) {
    onnx::ModelProto model;
    const std::string text = "<ir_version: 8, opset_import: [\"\" : 17]> g " + graph;
    const auto status = onnx::OnnxParser::Parse(model, text.c_str());
    if (!status.IsOK()) qFatal("%s", status.ErrorMessage().c_str());
    for (int i = 0; i < std::ssize(names); ++i)
      model.mutable_graph()->mutable_node(i)->set_name(names[i]);
    return model;
  }
  Program Open(const onnx::ModelProto& model, const Bindings& bindings = {}) const {
    return ReadOnnxModel(scratch_.Write("m.onnx", model.SerializeAsString()), bindings);
  }
  ProfileResult Run(const onnx::ModelProto& model, RunSettings settings = {}) const {
    settings.repeat = 1;
    return Profile(Open(model, {settings.dims, settings.inputs}), settings, Backends());
  }
  std::string Input(const NDArray& tensor) const {
    return scratch_.Write("x.npy", EncodeNpy(*tensor));
  }
  Texts Blockers(const onnx::ModelProto& model) const {
    Texts messages;
    for (const Remark& blocker : DescribeProgram(Open(model)).blockers)
      messages.push_back(blocker.message);
    return messages;
  }
  static void AddWeights(onnx::ModelProto& model, const char* name, const Shape& shape,
                         const std::function<double(int64_t)>& value) {
    onnx::TensorProto& weights = *model.mutable_graph()->add_initializer();
    weights.set_name(name);
    weights.set_data_type(onnx::TensorProto::FLOAT);
    int64_t count = 1;
    for (const int64_t extent : shape) weights.add_dims(extent), count *= extent;
    for (int64_t i = 0; i < count; ++i) weights.add_float_data(static_cast<float>(value(i)));
  }

  Scratch scratch_;

 private Q_SLOTS:
  void AKeywordOfPythonIsPrintedAsAnotherName() {
    const Outcome printed = Loopscope(
        {"frames", "--script",
         scratch_.Write(
             "m.onnx", Parse("(float[2] and, float[2] None) => (float[2] y) { y = Add(and, None) }")
                           .SerializeAsString())});
    VERIFY_CONTAINS(printed.out, "def main(and_1");
    QCOMPARE(Loopscope({"frames", scratch_.Write("m.py", printed.out)}).status, 0);
  }

  void ScopesNodesAndWeightsAreFrames() {
    const ProgramRecord program =
        DescribeProgram(Open(Parse("(float[2, 2] x) => (float[2, 2] y) <float[2, 2] w = {1, 2, 3, "
                                   "4}> { a = MatMul(x, w) y = Relu(a) dead = Mystery(x) }",
                                   {"/block/fc/MatMul", "/block/Relu", "spare"})));
    Texts paths;
    for (const FrameRecord& frame : program.frames) {
      const FrameRecord* parent = program.Find(frame.parent);
      if (parent != nullptr && parent->type_key.find("relax") != std::string::npos)
        paths.push_back(parent->label + " > " + frame.label);
    }
    QCOMPARE(paths,
             (Texts{"function main > weights", "weights > allocate_const w: float32[2, 2]",
                    "function main > block", "block > fc", "fc > MatMul",
                    "MatMul > MatMul pack [1, 2, 2]", "MatMul > MatMul+Relu [2, 2]",
                    "block > Relu (in MatMul_Relu_1)", "function main > Mystery spare (unused)"}));
    QVERIFY(program.blockers.empty());
    QVERIFY(!program.source_is_whole);
    VERIFY(program.constants.at(0).max == 4);
  }

  void ShapeArithmeticFoldsOnceSizesAreBound() {
    const onnx::ModelProto model = Parse(
        "(float[n, 2, 3] x) => (float[] y) <int64[1] first = {0}, int64[1] rest = {-1}> { s = "
        "Shape(x) b = Gather(s, first) "
        "to = Concat<axis = 0>(b, rest) flat = Reshape(x, to) y = Transpose(flat) }");
    QCOMPARE(DescribeProgram(Open(model)).entries.at(0).sizes, Texts{"n"});
    VERIFY_FAILS(Run(model), "--dim n=");
    const ProfileResult result = Run(model, {.dims = {{"n", 5}}});
    QCOMPARE(result.outputs.at(0)->shape(), (Shape{6, 5}));
    QCOMPARE(CallSites(result.record).size(), 1);
    QCOMPARE(
        Values(
            Run(model, {.inputs = {{"x", Input(Tensor("float32", {1, 2, 3, 4, 5, 6}, {1, 2, 3}))}}})
                .outputs[0]),
        (Numbers{1, 2, 3, 4, 5, 6}));
  }

  // Sizes that no tile divides, on two threads, with weights large enough to be packed by a kernel.
  void ConvolutionMatchesItsDefinition() {
    constexpr int64_t kIn = 8;
    constexpr int64_t kOut = 70;
    constexpr int64_t kWidth = 13;
    const auto weight = [](int64_t i) { return static_cast<double>(i * 7 % 5 - 2); };
    onnx::ModelProto model = Parse(
        "(float[1, 8, 13, 13] x) => (float[] y) { c = Conv<pads = [1, 1, 1, 1]>(x, w) y = Relu(c) "
        "}");
    AddWeights(model, "w", {kOut, kIn, 3, 3}, weight);
    Numbers x(kIn * kWidth * kWidth);
    for (size_t i = 0; i < x.size(); ++i) x[i] = static_cast<double>(i * 11 % 7) - 3;
    Numbers expected(kOut * kWidth * kWidth);
    for (int64_t i = 0; i < std::ssize(expected); ++i) {
      for (int64_t k = 0; k < kIn * 9; ++k) {
        const int64_t row = i / kWidth % kWidth + k / 3 % 3 - 1;
        const int64_t column = i % kWidth + k % 3 - 1;
        if (std::min(row, column) >= 0 && std::max(row, column) < kWidth)
          expected[i] += x[(k / 9 * kWidth + row) * kWidth + column] *
                         weight(i / kWidth / kWidth * kIn * 9 + k);
      }
      expected[i] = std::max(expected[i], 0.0);
    }
    const ProfileResult result = Run(
        model,
        {.threads = 2, .inputs = {{"x", Input(Tensor("float32", x, {1, kIn, kWidth, kWidth}))}}});
    QCOMPARE(Values(result.outputs.at(0)), expected);
    Texts calls;
    for (const CallSite& call : CallSites(result.record)) calls.push_back(call.name);
    std::ranges::sort(calls);
    QCOMPARE(calls, (Texts{"Conv pad [1, 8, 15, 15] in c",
                           "Conv+Relu [1, 8, 13, 13] → [1, 70, 13, 13] in c",
                           "Output layout [1, 70, 13, 13]"}));
  }

  void RoundingUpLetsAWindowOverhangAShortAxis() {
    const onnx::ModelProto model = Parse(
        "(float[1, 1, 2] x) => (float[] y) { y = MaxPool<kernel_shape = [3], strides = [2], "
        "ceil_mode = 1>(x) }");
    QCOMPARE(Values(Run(model, {.inputs = {{"x", Input(Tensor("float32", {-3, -2}, {1, 1, 2}))}}})
                        .outputs.at(0)),
             Numbers{-2});
  }

  void KernelsAreSharedOnlyIfTheyAreTheSame() {
    const ProfileResult result =
        Run(Parse("(float[2] x) => (float[] a, float[] b, float[] c) <float two = {2}, float near "
                  "= {2.0000002}> { a = Mul(x, two) b = Mul(a, two) c = Mul(b, near) }"),
            {.inputs = {{"x", Input(Tensor("float32", {1, 2}))}}});
    QCOMPARE(result.record.run.value_or(RunInfo()).kernels.size(), 2);
    VERIFY(result.outputs.at(2)->Get(0) > 8);
  }

  void EveryBlockerIsListedByNode() {
    QCOMPARE(
        Blockers(Parse("(float[2] x, float[3] z) => (float[] y, float[] p, float[] r, float[] q) "
                       "{ a = Mystery(x) b = Relu(a) y = Riddle(b) p = Add(x, z) r = Relu<slope = "
                       "2>(x) u = Neg(q) q = Neg(u) }")),
        (Texts{"node a (Mystery): the operator Mystery is not supported",
               "node y (Riddle): the operator Riddle is not supported",
               "node p (Add): the shapes [2] and [3] cannot be broadcast together",
               "node r (Relu): its attribute slope is not supported",
               "node q (Neg): it is part of a cycle"}));
  }

  void AnIndexFromDataIsChecked() {
    VERIFY_FAILS(
        Run(Parse("(int64[1] x) => (float[] y) <float[2] w = {1, 2}> { y = Gather(w, x) }"),
            {.inputs = {{"x", Input(Tensor("int64", {4294967296}))}}}),
        "out-of-bounds");
  }

  void ExternalDataComesOnlyFromTheModelsFolder() {
    const auto with_data_in = [](const std::string& location) {
      onnx::ModelProto model = Parse("(float[2] x) => (float[] y) { y = Mul(x, w) }");
      AddWeights(model, "w", {2}, [](int64_t) { return 0; });
      onnx::TensorProto& weights = *model.mutable_graph()->mutable_initializer(0);
      weights.clear_float_data();
      weights.set_data_location(onnx::TensorProto::EXTERNAL);
      for (const auto& [key, value] :
           {std::pair<std::string, std::string>("location", location), {"offset", "4"}}) {
        onnx::StringStringEntryProto& entry = *weights.add_external_data();
        entry.set_key(key);
        entry.set_value(value);
      }
      return model;
    };
    const std::string whole =
        scratch_.Write("w.bin", QByteArray::fromHex("00000000 00004040 000080c0").toStdString());
    QCOMPARE(
        Values(Run(with_data_in("w.bin"), {.inputs = {{"x", Input(Tensor("float32", {1, 2}))}}})
                   .outputs.at(0)),
        (Numbers{3, -8}));
    VERIFY_CONTAINS(Blockers(with_data_in("gone.bin")).at(0), "gone.bin: No such file");
    for (const std::string& outside : {whole, std::string("a/../../w.bin")})
      VERIFY_CONTAINS(Blockers(with_data_in(outside)).at(0), "outside the model's folder");
    scratch_.Write("w.bin", "12345678");
    VERIFY_CONTAINS(Blockers(with_data_in("w.bin")).at(0), "w.bin ends before the data of w does");
  }

  void LargeWeightsAreReadOnlyWhenNeeded() {
    onnx::ModelProto model = Parse("(float[5000] x) => (float[] y) { y = Mul(x, w) }");
    AddWeights(model, "w", {5000}, [](int64_t i) { return i; });
    onnx::TensorProto& weights = *model.mutable_graph()->mutable_initializer(0);
    weights.set_raw_data(weights.float_data().data(), 5000 * sizeof(float));
    weights.clear_float_data();
    const TensorRecord weight = DescribeProgram(Open(model)).constants.at(0);
    QVERIFY(!weight.values);
    QVERIFY(weight.histogram.empty());
    VERIFY(weight.read().max == 4999);
    const std::string bytes = model.SerializeAsString();
    scratch_.Write("m.onnx", bytes.substr(0, bytes.size() / 2));
    VERIFY_FAILS(weight.read(), "m.onnx: the file has changed");
    VERIFY_FAILS(ReadOnnxModel(scratch_.Path("m.onnx")), "not a whole ONNX model");
    weights.set_dims(0, 4999);
    VERIFY_CONTAINS(Blockers(model).at(0), "the data of w has 20000 bytes");
  }

  void ABatchNormIsFoldedUnlessItsInputIsSeen() {
    for (const std::string outputs : {"float[] y", "float[] y, float[] c"}) {
      const ProfileResult result =
          Run(Parse("(float[1, 1, 2] x) => (" + outputs +
                    ") <float[2, 1, 1] w = {1, 2}, float[2] b = {1, 0}, float[2] s = {2, 3}, "
                    "float[2] m = {1, 2}, float[2] v = {4, 1}> { c = Conv(x, w, b) y = "
                    "BatchNormalization<epsilon = 0.0>(c, s, b, m, v) }"),
              {.inputs = {{"x", Input(Tensor("float32", {1, 2}, {1, 1, 2}))}}});
      QCOMPARE(Values(result.outputs.at(0)), (Numbers{2, 3, 0, 6}));
      QCOMPARE(
          std::ranges::count(result.record.program.frames,
                             "BatchNormalization y (folded into the weights)", &FrameRecord::label),
          2 - std::ssize(result.outputs));
    }
  }

  void ATruncatedFileIsRefused() {
    const std::string bytes =
        Parse("(float[2] x) => (float[] y) { y = Relu(x) }").SerializeAsString();
    for (size_t size = 1; size < bytes.size(); ++size)
      VERIFY_FAILS(ReadOnnxModel(scratch_.Write("cut.onnx", bytes.substr(0, size))),
                   "cut.onnx: this is not a whole ONNX model");
  }
};
LOOPSCOPE_TEST(OnnxTest);

}  // namespace loopscope::test

#include "onnx_test.moc"
