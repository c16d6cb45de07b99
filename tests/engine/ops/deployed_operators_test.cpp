#include <numeric>

#include "attribution/frame_times.h"
#include "ops/dot_product.h"
#include "ops/library/quantised.h"
#include "profiler/compare_results.h"
#include "support/file.h"
#include "tests/harness/program.h"
#include "tests/harness/text_model.h"

Q_DECLARE_METATYPE(loopscope::test::TextModel)

namespace loopscope::test {

// The operators of quantised and optimised models. ONNX Runtime defines most of them, so it is the
// judge; integer sums are also worked out here.
class DeployedOperatorsTest : public QObject {
  Q_OBJECT

  static NDArray Floats(const Shape& shape) { return Random("float32", shape); }
  static NDArray Scales(const Shape& shape) { return Random("float32", shape, 0.01, 0.02); }
  static NDArray Bytes(const Shape& shape) { return Random("uint8", shape, 0, 255); }
  // Without VNNI, ONNX Runtime's sums of larger weights would saturate.
  static NDArray Signed(const Shape& shape) { return Random("int8", shape, -60, 60); }
  static NDArray Float(double value) { return Scalar("float32", value); }

  // A result of 8 bits may be rounded the other way.
  static void Row(const char* name, const TextModel& model, double tolerance = 2e-5) {
    QTest::newRow(name) << model << tolerance;
  }
  static constexpr double kOneStep = 0.02;

  static TextModel::Tensors WithParameters(TextModel::Tensors more) {
    const TextModel::Tensors parameters{{"s", Float(0.02)},
                                        {"z", Scalar("uint8", 113)},
                                        {"ws", Scales({40})},
                                        {"wz", Random("int8", {40}, 0, 0)},
                                        {"os", Float(0.2)},
                                        {"sz", Scalar("int8", -7)},
                                        {"b", Random("int32", {40}, -5000, 5000)},
                                        {"one", Float(0.01)}};
    more.insert(parameters.begin(), parameters.end());
    return more;
  }

  static void AddIntegerRows() {
    Row("QLinearConv",
        {"y = QLinearConv<pads = [1, 0, 1, 2], strides = [2, 1]>(x, s, z, w, ws, wz, os, z, b)",
         {{"x", Bytes({2, 7, 9, 15})}},
         WithParameters({{"w", Signed({40, 7, 3, 3})}})},
        kOneStep);
    Row("depthwise",
        {"y = QLinearConv<group = 40, pads = [1, 1, 1, 1]>(x, s, z, w, ws, wz, os, z, b)",
         {{"x", Bytes({1, 40, 6, 6})}},
         WithParameters({{"w", Signed({40, 1, 3, 3})}})},
        kOneStep);
    Row("ConvInteger",
        {"y = ConvInteger<group = 2, pads = [1, 1]>(x, w, z, z)",
         {{"x", Bytes({1, 6, 20})}},
         WithParameters({{"w", Bytes({10, 3, 3})}})},
        0);
    Row("QDQ",
        {"q = QuantizeLinear(x, s, sz) d = DequantizeLinear(q, s, sz) "
         "f = DequantizeLinear<axis = 0>(w, ws, wz) c = Conv(d, f, fb) r = Relu(c) "
         "q2 = QuantizeLinear(r, os, sz) d2 = DequantizeLinear(q2, os, sz) "
         "p = MaxPool<kernel_shape = [2, 2]>(d2) y = Flatten(p)",
         {{"x", Floats({1, 8, 8, 8})}},
         WithParameters({{"w", Signed({40, 8, 3, 3})}, {"fb", Floats({40})}})},
        kOneStep);
    Row("QGemm",
        {"y = com.microsoft.QGemm<transB = 1, alpha = 0.5>(x, s, z, w, ws, wz, b, os, z)",
         {{"x", Bytes({5, 33})}},
         WithParameters({{"w", Signed({40, 33})}})},
        kOneStep);
    Row("two activations",
        {"y = QLinearMatMul(x, s, z, v, one, z, os, z)",
         {{"x", Bytes({2, 3, 5, 18})}, {"v", Bytes({2, 3, 18, 21})}},
         WithParameters({})},
        kOneStep);
    Row("DynamicQuantizeMatMul",
        {"y = com.microsoft.DynamicQuantizeMatMul(x, w, ws, wz, fb)",
         {{"x", Floats({2, 9, 64})}},
         WithParameters({{"w", Signed({64, 40})}, {"fb", Floats({40})}})},
        1e-3);
    Row("MatMulIntegerToFloat", {"y = com.microsoft.MatMulIntegerToFloat(x, w, s, ws, z, wz)",
                                 {{"x", Bytes({9, 64})}},
                                 WithParameters({{"w", Signed({64, 40})}})});
    Row("QLinear element-wise",
        {"y1 = com.microsoft.QLinearAdd(x, s, z, v, one, z, s, z) "
         "y2 = com.microsoft.QLinearMul(x, s, z, v, one, z, s, z) "
         "y3 = com.microsoft.QLinearSigmoid(x, s, z, one, z) "
         "y4 = com.microsoft.QLinearLeakyRelu<alpha = 0.3>(x, s, z, s, z) "
         "y5 = com.microsoft.QLinearConcat<axis = 1>(s, z, x, s, z, x, one, z) "
         "y6 = com.microsoft.QLinearGlobalAveragePool<channels_last = 1>(x, s, z, one, z) "
         "y7 = com.microsoft.QLinearAveragePool<kernel_shape = [2, 2]>(x, s, z, s, z)",
         {{"x", Bytes({1, 4, 5, 6})}, {"v", Bytes({6})}},
         WithParameters({})},
        kOneStep);
    Row("a window that hangs over",
        {"y = com.microsoft.QLinearAveragePool<kernel_shape = [3, 3], strides = [2, 2], ceil_mode "
         "= 1, "
         "count_include_pad = 1>(x, s, z, s, z)",
         {{"x", Bytes({1, 3, 8, 8})}},
         WithParameters({})},
        kOneStep);
    Row("QAttention",
        {"y = com.microsoft.QAttention<num_heads = 2>(x, w, fb, s, one, m, z, sz)",
         {{"x", Bytes({2, 5, 16})}, {"m", Tensor("int32", {5, 3})}},
         WithParameters({{"w", Signed({16, 48})}, {"fb", Floats({48})}})},
        1e-4);
  }

  static void AddBlockRows() {
    const auto product = [](int64_t rows, int64_t depth, int64_t bits, int level, bool has_zeros) {
      const int64_t blocks = (depth + 31) / 32;
      return TextModel{
          fmt::format("y = com.microsoft.MatMulNBits<K = {}, N = 70, bits = {}, block_size = 32, "
                      "accuracy_level = {}>(x, w, s, {}, _, b)",
                      depth, bits, level, has_zeros ? "z" : "_"),
          {{"x", Floats({1, rows, depth})}},
          {{"w", Bytes({70, blocks, 4 * bits})},
           {"s", Scales({70, blocks})},
           {"z", Bytes({70, (blocks * bits + 7) / 8})},
           {"b", Floats({70})}}};
    };
    Row("4 bits, one row", product(1, 96, 4, 0, false));
    Row("4 bits, panels", product(37, 80, 4, 0, true));
    Row("8 bits", product(5, 64, 8, 0, true));
    Row("4 bits by int8, one row", product(1, 96, 4, 4, true), 1e-2);
    Row("4 bits by int8", product(19, 80, 4, 4, false), 1e-2);
    Row("GatherBlockQuantized",
        {"y = com.microsoft.GatherBlockQuantized<block_size = 16, bits = 4>(w, i, s)",
         {{"i", Tensor("int64", {3, 0, 9}, {1, 3})}},
         {{"w", Bytes({10, 16})}, {"s", Scales({10, 2})}}});
  }

  static void AddAttentionRows() {
    Row("Attention",
        {"y1, y2 = com.microsoft.Attention<num_heads = 2, unidirectional = 1>(x, w, b, m, p)",
         {{"x", Floats({2, 3, 16})},
          {"m", Tensor("int32", {1, 1, 0, 1, 1, 1, 1, 1, 1, 0}, {2, 5})},
          {"p", Floats({2, 2, 2, 2, 8})}},
         {{"w", Floats({16, 48})}, {"b", Floats({48})}}});
    Row("MultiHeadAttention",
        {"y = com.microsoft.MultiHeadAttention<num_heads = 4>(q, k, v, b, m, a)",
         {{"q", Floats({2, 5, 32})},
          {"k", Floats({2, 7, 32})},
          {"v", Floats({2, 7, 16})},
          {"m", Tensor("int32", {7, 4})},
          {"a", Floats({1, 4, 5, 7})}},
         {{"b", Floats({80})}}});
    Row("a prompt with positions", {"y, k2, v2 = com.microsoft.GroupQueryAttention<num_heads = 2, "
                                    "kv_num_heads = 1, do_rotary = 1>"
                                    "(q, _, _, _, _, last, total, cos, sin, at)",
                                    {{"q", Floats({1, 3, 64})},
                                     {"last", Tensor("int32", {2})},
                                     {"at", Random("int64", {1, 3}, 0, 20)}},
                                    {{"total", Scalar("int32", 3)},
                                     {"cos", Floats({32, 8})},
                                     {"sin", Random("float32", {32, 8}, 0, 1)}}});
    const auto grouped = [](int64_t length, int64_t cached, const Numbers& last, int64_t total,
                            const char* more) {
      const auto batch = std::ssize(last);
      return TextModel{
          fmt::format(
              "y, k2, v2 = com.microsoft.GroupQueryAttention<num_heads = 6, kv_num_heads = 2{}>"
              "(q, _, _, k, v, last, total, cos, sin)",
              more),
          {{"q", Floats({batch, length, 160})},
           {"k", Floats({batch, 2, cached, 16})},
           {"v", Random("float32", {batch, 2, cached, 16}, -2, 2)},
           {"last", Tensor("int32", last)}},
          {{"total", Scalar("int32", static_cast<double>(total))},
           {"cos", Floats({64, 8})},
           {"sin", Random("float32", {64, 8}, 0, 1)}}};
    };
    Row("a prompt", grouped(7, 0, {6}, 7, ", do_rotary = 1"));
    Row("a step", grouped(1, 40, {40}, 41, ", do_rotary = 1, rotary_interleaved = 1"));
    Row("a cache with room", grouped(1, 32, {9, 20}, 21, ", do_rotary = 1, softcap = 2.0"));
    Row("a window", grouped(3, 12, {14}, 15, ", local_window_size = 4"));
    Row("RotaryEmbedding", {"y = com.microsoft.RotaryEmbedding(x, p, cos, sin)",
                            {{"x", Floats({1, 5, 32})}, {"p", Tensor("int64", {3})}},
                            {{"cos", Floats({9, 8})}, {"sin", Random("float32", {9, 8}, 0, 1)}}});
  }

  static void AddFusedRows() {
    const TextModel::Tensors vectors{
        {"g", Floats({40})}, {"b", Scales({40})}, {"c", Random("float32", {40}, 0, 3)}};
    Row("sums and norms",
        {"y1, _, _, y2 = com.microsoft.SkipLayerNormalization(x, s, g, b, c) "
         "y3, _, _, y4 = com.microsoft.SkipSimplifiedLayerNormalization<epsilon = 0.1>(x, s, g, c) "
         "y5 = SimplifiedLayerNormalization(x, g) y6 = com.microsoft.BiasGelu(x, c) "
         "y7 = com.microsoft.FastGelu(x, c) y8 = com.microsoft.QuickGelu(x)",
         {{"x", Floats({2, 3, 40})}, {"s", Scales({2, 3, 40})}},
         vectors},
        1e-4);
    Row("EmbedLayerNormalization",
        {"y1, y2 = com.microsoft.EmbedLayerNormalization(i, t, w, p, e, g, g, m)",
         {{"i", Tensor("int32", {4, 1, 8}, {1, 3})},
          {"t", Tensor("int32", {0, 1, 1}, {1, 3})},
          {"m", Tensor("int32", {1, 1, 0}, {1, 3})}},
         {{"w", Floats({9, 40})},
          {"p", Floats({5, 40})},
          {"e", Floats({2, 40})},
          {"g", Floats({40})}}});
    Row("FusedMatMul",
        {"y = com.microsoft.FusedMatMul<alpha = 0.25, transB = 1, transBatchA = 1>(x, v)",
         {{"x", Floats({5, 2, 7})}, {"v", Floats({2, 9, 7})}}});
    Row("FusedConv",
        {R"(y = com.microsoft.FusedConv<activation = "Clip", activation_params = [0.0, 1.5]>(x, w, g))",
         {{"x", Floats({1, 3, 5, 5})}},
         {{"w", Floats({40, 3, 2, 2})}, {"g", Floats({40})}}});
    Row("a ragged GRU",
        {R"(y1, y2 = GRU<hidden_size = 4, direction = "bidirectional">(x, w, r, _, n))",
         {{"x", Floats({5, 3, 6})}, {"n", Tensor("int32", {5, 2, 4})}},
         {{"w", Floats({2, 12, 6})}, {"r", Floats({2, 12, 4})}}});
    Row("long axes",
        {"y1, y2 = TopK(x, k) y3, y4 = TopK<largest = 0, axis = 0>(x, two) "
         "y5 = CumSum<reverse = 1, exclusive = 1>(x, one) y6 = ReduceMax(x) "
         R"(y7 = ScatterElements<axis = 1, reduction = "add">(x, i, x))",
         {{"x", Random("int32", {3, 1001}, -50, 50)},
          {"i", Random("int64", {3, 1001}, -1001, 1000)}},
         {{"k", Tensor("int64", {100})},
          {"two", Tensor("int64", {2})},
          {"one", Scalar("int64", 1)}}},
        0);
  }

  // Sums of 600 terms at the ends of both ranges, which no 16-bit step and no float32 could hold.
  static TextModel ExtremeProduct(Numbers& sums) {
    constexpr int64_t kRows = 17;
    constexpr int64_t kDepth = 601;
    constexpr int64_t kColumns = 45;
    const NDArray a = Random("uint8", {kRows, kDepth}, 250, 255);
    const NDArray b = Random("int8", {kDepth, kColumns}, -128, -120);
    sums.assign(kRows * kColumns, 0);
    for (int64_t i = 0; i < kRows * kColumns * kDepth; ++i)
      sums[i / kDepth] += (a->Get(i / kDepth / kColumns * kDepth + i % kDepth) - 3) *
                          b->Get(i % kDepth * kColumns + i / kDepth % kColumns);
    return {"y = MatMulInteger(a, b, z)", {{"a", a}}, {{"b", b}, {"z", Scalar("uint8", 3)}}};
  }

 private Q_SLOTS:
  void ACausalMaskWithoutAMeaningIsRefused() {
    const TextModel model{
        "y = com.microsoft.MultiHeadAttention<num_heads = 2, unidirectional = 1>(q, k, k)",
        {{"q", Floats({2, 3, 16})}, {"k", Floats({2, 5, 16})}}};
    VERIFY_FAILS(model.RunOn("llvm"), "a causal mask is not defined");
  }

  void EachAgreesWithOnnxRuntime_data() {
    QTest::addColumn<TextModel>("model");
    QTest::addColumn<double>("tolerance");
    AddIntegerRows();
    AddBlockRows();
    AddAttentionRows();
    AddFusedRows();
  }

  void EachAgreesWithOnnxRuntime() {
    REQUIRE_ONNX_RUNTIME();
    QFETCH(const TextModel, model);
    QFETCH(const double, tolerance);
    const std::vector<NDArray> theirs = model.RunOn(kRuntimeBackend).outputs;
    for (const char* backend : {"llvm", "onednn", "ruy"}) {
      const std::vector<NDArray> ours = model.RunOn(backend).outputs;
      QCOMPARE(ours.size(), theirs.size());
      for (size_t i = 0; i < ours.size(); ++i) {
        const double error = RelativeError(*ours[i], *theirs[i]);
        QVERIFY2(error <= tolerance, fmt::format("result {} on {}: {}", i, backend, error).c_str());
      }
    }
  }

  void IntegerSumsAreExact() {
    Numbers sums;
    const TextModel model = ExtremeProduct(sums);
    for (const char* backend : {"llvm", "onednn", "ruy", "reference"})
      QCOMPARE(Values(model.RunOn(backend).outputs.at(0)), sums);
  }

  // The instruction is chosen when the process starts, so this needs another.
  void TheyAreExactWithoutAvx512Too() {
    Numbers sums;
    const TextModel model = ExtremeProduct(sums);
    const Scratch scratch;
    RunSettings settings;
    const std::string path = model.Write(scratch, settings, model.Proto());
    qputenv("LOOPSCOPE_MAX_ISA", "avx2");
    const Outcome run =
        Loopscope({"profile", path, "--input", "a=" + settings.inputs["a"], "--repeat", "1",
                   "--outputs", scratch.Path("out"), "-o", scratch.Path("run.json")});
    qunsetenv("LOOPSCOPE_MAX_ISA");
    QCOMPARE(run.status, 0);
    QCOMPARE(Values(DecodeNpy(ReadFile(scratch.Path("out/0.npy")))), sums);
    if (ops::HostDotInstruction() != nullptr)
      VERIFY_CONTAINS(ReadFile(scratch.Path("run.json")), "vpmaddwd");
  }

  void AQuantisedLayerIsOneIntegerKernel_data() {
    QTest::addColumn<QString>("backend");
    for (const char* backend : {"llvm", "onednn", "ruy"}) QTest::newRow(backend) << backend;
  }

  void AQuantisedLayerIsOneIntegerKernel() {
    QFETCH(const QString, backend);
    if (Backends().Load(backend.toStdString()).backend == nullptr &&
        qEnvironmentVariableIsEmpty("CI"))
      QSKIP("this build lacks that backend");
    const TextModel model{
        "d = DequantizeLinear(x, s, z) f = DequantizeLinear<axis = 1>(w, ws) p = MatMul(d, f) "
        "y = QuantizeLinear(p, os, z)",
        {{"x", Bytes({64, 128})}},
        {{"s", Float(0.02)},
         {"z", Scalar("uint8", 9)},
         {"w", Signed({128, 96})},
         {"ws", Scales({96})},
         {"os", Float(0.5)}}};
    const ProfileResult result = model.RunOn(backend.toStdString());
    std::vector<std::string> calls;
    for (const CallSite& call : CallSites(result.record)) {
      // Without VNNI, generated code widens its input first.
      if (!call.is_layout && call.name.find(" int8") != std::string::npos)
        calls.push_back(call.name + " on " + call.backend);
      QVERIFY(call.name.find("DequantizeLinear") == std::string::npos);
    }
    QCOMPARE(calls,
             std::vector<std::string>{"MatMul+QuantizeLinear int8 [64, 128] → [64, 96] in p on " +
                                      backend.toStdString()});
  }

  void FourBitWeightsAreNeverWiderInMemory() {
    TextModel model{"f = DequantizeLinear<axis = 0, block_size = 32>(w, s) y = MatMul(x, f)",
                    {{"x", Floats({1, 256})}},
                    {{"w", Bytes({256 * 64 / 2})}, {"s", Scales({8, 64})}}};
    onnx::ModelProto proto = model.Proto();
    onnx::TensorProto& weights = *proto.mutable_graph()->mutable_initializer(1);
    weights.set_data_type(ops::kInt4);
    weights.set_dims(0, 256);
    weights.add_dims(64);
    Numbers right(64);
    for (int64_t i = 0; i < int64_t{256} * 64; ++i) {
      const int nibble = static_cast<int>(model.weights["w"]->Get(i / 2)) >> (i % 2 * 4) & 15;
      right[i % 64] += ((nibble ^ 8) - 8) * model.weights["s"]->Get(i / 64 / 32 * 64 + i % 64) *
                       model.inputs["x"]->Get(i / 64);
    }
    const ProfileResult result = model.Run(proto, {.repeat = 1});
    VERIFY(RelativeError(*result.outputs.at(0), *Tensor("float32", right, {1, 64})) < 1e-5);
    // The weights, their scales, the input and the result.
    QCOMPARE(result.record.kernels().size(), 1);
    QCOMPARE(result.record.kernels()[0].tensor_bytes, 256 * 64 / 2 + 4 * (8 * 64 + 256 + 64));
  }

  // A quadratic algorithm would need 10^12 steps here, so the test would never end.
  void ScansAndScattersTakeLongAxes() {
    constexpr int64_t kLength = 1'000'000;
    Numbers rising(kLength);
    std::iota(rising.begin(), rising.end(), 0);
    const Numbers falling(rising.rbegin(), rising.rend());
    const TextModel model{
        "y1 = CumSum(x, zero) y2, y3 = TopK(x, k) y4 = ScatterElements(x, i, x) "
        "u = Unsqueeze(i, one) y5 = ScatterND(x, u, x)",
        {{"x", Tensor("int64", rising)}, {"i", Tensor("int64", falling)}},
        {{"zero", Scalar("int64", 0)},
         {"one", Tensor("int64", {1})},
         {"k", Tensor("int64", {kLength})}}};
    const std::vector<NDArray> results = model.RunOn("llvm").outputs;
    QCOMPARE(results.at(0)->Get(kLength - 1), kLength * (kLength - 1.0) / 2);
    for (size_t i = 1; i < 5; ++i) QVERIFY(Values(results.at(i)) == falling);
  }

  void InlineMathsIsAsGoodAsItSays() {
    Numbers x{0, -0.0, 1e-20, -3e38, 3e38, INFINITY, -INFINITY, NAN, 88.7, -100};
    for (int i = -4000; i <= 4000; ++i) x.push_back(std::sinh(i / 800.0));
    const TextModel model{"y1 = Exp(x) y2 = Erf(x) y3 = Tanh(x)", {{"x", Tensor("float32", x)}}};
    const std::vector<NDArray> results = model.RunOn("llvm").outputs;
    for (int64_t i = 0; i < std::ssize(x); ++i) {
      const double given = model.inputs.at("x")->Get(i);
      for (size_t which = 0;
           const double exact : {std::exp(given), std::erf(given), std::tanh(given)}) {
        const double ours = results[which++]->Get(i);
        const double right = exact > std::numeric_limits<float>::max() ? INFINITY : exact;
        QVERIFY2(ours == right || (std::isnan(ours) && std::isnan(right)) ||
                     std::abs(ours - right) <= 4e-7 * std::abs(right) + 2e-45,
                 fmt::format("function {} of {} gives {}", which, given, ours).c_str());
      }
    }
  }

  void ASmallLogProbabilityKeepsItsDigits() {
    const TextModel model{"y1 = LogSoftmax(x) e = Exp(x) s = ReduceSum(e) y2 = Log(s)",
                          {{"x", Tensor("float32", {0, -18, -18})}}};
    const std::vector<NDArray> results = model.RunOn("llvm").outputs;
    const double right = std::log1p(2 * std::exp(-18.0));
    VERIFY(std::abs(results.at(0)->Get(0) / -right - 1) < 1e-5);
    VERIFY(std::abs(results.at(1)->Get(0) / right - 1) < 1e-5);
  }
};
LOOPSCOPE_TEST(DeployedOperatorsTest);

}  // namespace loopscope::test

#include "deployed_operators_test.moc"
