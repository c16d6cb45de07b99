#include <onnx/defs/parser.h>

#include "frontend/onnx/reader.h"
#include "runtime/npy.h"
#include "tests/harness/gpu/simulator.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// The corners of operators that ONNX's own cases leave out. `reference` runs the same formulas, so
// the right values are written here.
class OperatorValuesTest : public QObject {
  Q_OBJECT

  using Inputs = std::vector<NDArray>;
  static constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
  static constexpr double kInfinity = std::numeric_limits<double>::infinity();

  // `nodes` are in ONNX's text form. They read the inputs a, b, c and so on, and give y.
  ProfileResult Run(const std::string& nodes, const Inputs& inputs,
                    const std::string& backend = "llvm") const {
    RunSettings settings{.backends = {backend}, .threads = 1, .repeat = 1, .sampler = "off"};
    std::vector<std::string> parameters;
    for (const NDArray& input : inputs) {
      const std::string name(1, static_cast<char>('a' + parameters.size()));
      const std::string dtype = ToString(input->dtype());
      parameters.push_back(fmt::format("{}[{}] {}", dtype == "float32" ? "float" : dtype,
                                       fmt::join(input->shape(), ", "), name));
      settings.inputs[name] = scratch_.Write(name + ".npy", EncodeNpy(*input));
    }
    const std::string text =
        fmt::format("<ir_version: 8, opset_import: [\"\" : 21]> g ({}) => (float[] y) {{ {} }}",
                    fmt::join(parameters, ", "), nodes);
    onnx::ModelProto model;
    const auto status = onnx::OnnxParser::Parse(model, text.c_str());
    if (!status.IsOK()) qFatal("%s", status.ErrorMessage().c_str());
    const ops::Target target = backend == "simulator" ? ops::Target::kGpu : ops::Target::kCpu;
    return Profile(ReadOnnxModel(scratch_.Write("m.onnx", model.SerializeAsString()),
                                 {.inputs = settings.inputs, .target = target}),
                   settings, Backends());
  }

  // As text, in which a NaN equals a NaN and the sign of a zero counts.
  static std::string Text(const Numbers& values) {
    std::vector<std::string> texts;
    for (const double value : values)
      texts.push_back(std::isnan(value) ? "nan" : fmt::to_string(value));
    return fmt::to_string(fmt::join(texts, " "));
  }
  std::string Result(const std::string& nodes, const Inputs& inputs) const {
    return Text(Values(Run(nodes, inputs).outputs.at(0)));
  }

  static NDArray Filled(const char* dtype, const Shape& shape, double value) {
    NDArray tensor = Zeros(shape, DataType::Parse(dtype).value_or(DataType()));
    for (int64_t i = 0; i < tensor->size(); ++i) tensor->Set(i, value);
    return tensor;
  }
  static NDArray Half(const Numbers& values, const Shape& shape = {}) {
    return Tensor("float16", values, shape);
  }
  // Values from -1 to 1 with no short period.
  static NDArray Wavy(const Shape& shape, double phase) {
    NDArray tensor = Zeros(shape, DataType::Float(16));
    for (int64_t i = 0; i < tensor->size(); ++i)
      tensor->Set(i, std::sin(phase + 1.7 * static_cast<double>(i * i)));
    return tensor;
  }
  static Inputs InFloat32(Inputs inputs) {
    for (NDArray& input : inputs) {
      if (input->dtype().is_float()) input = Tensor("float32", Values(input), input->shape());
    }
    return inputs;
  }
  // Whether each of `ours` is within a relative `tolerance` of its counterpart.
  static bool IsNear(const Numbers& ours, const Numbers& right, double tolerance) {
    return std::ranges::equal(ours, right, [&](double a, double b) {
      return std::abs(a - b) <= tolerance * std::abs(b) + 1e-12;
    });
  }
  static bool IsRoundedOnce(const NDArray& half, const NDArray& single) {
    constexpr double kHalfAnUlp = 0x1p-11 * 1.01;
    return half->dtype() == DataType::Float(16) && IsNear(Values(half), Values(single), kHalfAnUlp);
  }

  Scratch scratch_;

 private Q_SLOTS:
  void initTestCase() { Backends().Add(std::make_unique<GpuSimulator>()); }

  // In each case an intermediate value overflows float16, or loses digits that the result needs.
  void Float16IsRoundedOnlyInTheResult() {
    const NDArray large = Half({60000, 50000});
    const NDArray off_centre = Half({1, 2, 4, 7}, {1, 1, 4});
    const NDArray classes = Filled("int64", {700}, 0);
    const Inputs scaled{off_centre, Half({1000}), Half({-1500})};
    const std::vector<std::pair<std::string, Inputs>> cases{
        {"AveragePool<kernel_shape = [7, 7]>(a)", {Filled("float16", {1, 1, 7, 7}, 2000)}},
        {"AveragePool<kernel_shape = [3], pads = [1, 1]>(a)", {Half({6e4, 5e4, 4e4}, {1, 1, 3})}},
        {"LpNormalization(a)", {Half({300, 400})}},
        {"LpNormalization<p = 1>(a)", {large}},
        {"LRN<size = 3>(a)", {Filled("float16", {1, 3, 1, 1}, 300)}},
        {"Einsum<equation = \"ik,ik->i\">(a, b)",
         {Half({300, 300}, {1, 2}), Half({300, -299}, {1, 2})}},
        {"Gemm<alpha = 0.25, beta = 2.0>(a, b, c)",
         {Half({400, 400}, {1, 2}), Half({400, 400}, {2, 1}), Half({-39000})}},
        {"NegativeLogLikelihoodLoss(a, b)", {Filled("float16", {700, 2}, -100), classes}},
        {"SoftmaxCrossEntropyLoss(a, b, c)", {Wavy({700, 2}, 0), classes, Half({200, 1})}},
        {"Mean(a, b)", {large, large}},
        {"Sum(a, b, c)", {large, large, Half({-60000, -49984})}},
        {"ScatterElements<reduction = \"add\">(a, b, c)",
         {Half({-60000}), Tensor("int64", {0, 0}), large}},
        {"LayerNormalization(a, b, c)", scaled},
        {"InstanceNormalization(a, b, c)", scaled},
        {"GroupNormalization<num_groups = 1>(a, b, c)", scaled},
        {"RNN<hidden_size = 4>(a, b, c)",
         {Wavy({9, 1, 3}, 0), Wavy({1, 4, 3}, 1), Wavy({1, 4, 4}, 2)}},
        {"GRU<hidden_size = 4>(a, b, c)",
         {Wavy({9, 1, 3}, 0), Wavy({1, 12, 3}, 1), Wavy({1, 12, 4}, 2)}},
        {"LSTM<hidden_size = 4>(a, b, c)",
         {Wavy({9, 1, 3}, 0), Wavy({1, 16, 3}, 1), Wavy({1, 16, 4}, 2)}}};
    std::vector<std::string> wrong;
    for (const auto& [node, inputs] : cases) {
      if (!IsRoundedOnce(Run("y = " + node, inputs).outputs.at(0),
                         Run("y = " + node, InFloat32(inputs)).outputs.at(0)))
        wrong.push_back(node);
    }
    QCOMPARE(wrong, std::vector<std::string>());
    QCOMPARE(
        Result("y = QuantizeLinear(a, b, c)", {Half({10000}), Half({3}), Tensor("int16", {0})}),
        "3333");
  }

  // 257 is not a bfloat16, so a sum that was stored as one would give 0.
  void BFloat16IsRoundedOnlyInTheResult() {
    QCOMPARE(Result("x = Cast<to = 16>(a) w = Cast<to = 16>(b) z = Cast<to = 16>(c) "
                    "p = Gemm(x, w, z) y = Cast<to = 1>(p)",
                    {Tensor("float32", {256, 1}, {1, 2}), Tensor("float32", {1, 1}, {2, 1}),
                     Tensor("float32", {-256})}),
             "1");
  }

  void RelaxOperatorsOnFloat16AreRoundedOnlyInTheResult() {
    const auto run = [&](const std::string& value, const NDArray& x) {
      const std::string source = fmt::format(
          "@R.function\ndef main(x: R.Tensor((1, 2, 1, 2), '{0}')):\n"
          "    one = R.ones((2,), '{0}')\n    four = R.tile(one, 2)\n    return {1}\n",
          ToString(x->dtype()), value);
      return RunOnce(source, {.inputs = {{"x", scratch_.Write("x.npy", EncodeNpy(*x))}}})
          .outputs.at(0);
    };
    const NDArray x = Half({300, -290, 280, 270}, {1, 2, 1, 2});
    std::vector<std::string> wrong;
    for (const char* value :
         {"R.std(x, axis=3)", "R.variance(x)", "R.nn.attention(x, x, x)",
          "R.ewise_fma(x, x, one * -60000)",
          "R.linear(x, R.reshape(x, (2, 2)) * 0.5, one * -40000)",
          "R.nn.layer_norm(R.flatten(x), four * 1000, four * -643, axes=[0])"}) {
      if (!IsRoundedOnce(run(value, x), run(value, InFloat32({x})[0]))) wrong.emplace_back(value);
    }
    QCOMPARE(wrong, std::vector<std::string>());
  }

  // The lengths are split evenly, with a remainder, and across several axes.
  void LongSumsKeepTheirSmallTerms() {
    struct Case {
      std::string node;
      Inputs inputs;
      double right;
    };
    const auto tenths = [](const Shape& shape) { return Filled("float32", shape, 0.1); };
    constexpr double kPrime = 1'000'003;
    const NDArray row = tenths({1, static_cast<int64_t>(kPrime)});
    const NDArray peaked = Filled("float32", {1, 1 << 20}, -17);
    peaked->Set(0, 0);
    const std::vector<Case> cases{
        {"y = ReduceMean(a)", {tenths({1024, 1024})}, 0.1},
        {"y = ReduceSum(a)", {row}, kPrime / 10},
        {"y = ReduceL2(a)", {tenths({333'331, 3})}, std::sqrt(9999.93)},
        {"y = ReduceLogSumExp(a)", {peaked}, std::log1p(((1 << 20) - 1) * std::exp(-17))},
        {"s = Softmax(a) y = ReduceMax(s)", {peaked}, 1 / (1 + ((1 << 20) - 1) * std::exp(-17))},
        {"y = GlobalAveragePool(a)", {tenths({1, 3, 601, 601})}, 0.1},
        {"y = LpNormalization(a)", {row}, 1 / std::sqrt(kPrime)},
        {"y = NegativeLogLikelihoodLoss(a, b)",
         {tenths({1 << 20, 1}), Filled("int64", {1 << 20}, 0)},
         -0.1},
        {"y = MatMul(a, b)", {tenths({17, 12'007}), tenths({12'007, 20})}, 120.07}};
    std::vector<std::string> wrong;
    const auto check = [&](const Case& one, const char* backend) {
      const Numbers values = Values(Run(one.node, one.inputs, backend).outputs.at(0));
      // The first block of `peaked` loses its small terms, which are one in 2,000 of them all.
      if (!IsNear(values, Numbers(values.size(), one.right), one.inputs[0] == peaked ? 6e-4 : 2e-5))
        wrong.push_back(fmt::format("{} on {} gives {}", one.node, backend, values[0]));
    };
    for (const Case& one : cases) check(one, "llvm");
    // A GPU has one schedule for a long reduction, and another for a product.
    check(cases.front(), "simulator");
    check(cases.back(), "simulator");
    QCOMPARE(wrong, std::vector<std::string>());
  }

  // On a GPU, 128 threads share a sum, or each has a whole one if there are as many as 8,200.
  void BlocksOfASumCoverEachTermOnce() {
    for (const auto& [rows, terms] :
         {std::pair(2, Shape{600'011}), {8200, {4099}}, {3, {7, 11, 67}}}) {
      const NDArray x = Zeros(terms, DataType::Float(32));
      double sum = 0;
      for (int64_t i = 0; i < x->size(); ++i) {
        x->Set(i, static_cast<double>(i % 13 + 1));
        sum += x->Get(i);
      }
      const std::string nodes = fmt::format(
          "s = Constant<value = int64[{}] {{{}, {}}}>() x = Expand(a, s) "
          "y = ReduceSum<axes = [{}]>(x)",
          terms.size() + 1, rows, fmt::join(terms, ", "), terms.size() == 1 ? "1" : "1, 2, 3");
      for (const char* backend : {"llvm", "simulator"})
        QVERIFY2(Values(Run(nodes, {x}, backend).outputs.at(0)) == Numbers(rows, sum), backend);
    }
  }

  void AShiftByTheWidthLeavesOnlyTheSign() {
    QCOMPARE(Result("y = BitShift<direction = \"LEFT\">(a, b)",
                    {Tensor("uint8", {1, 255, 1}), Tensor("uint8", {8, 9, 7})}),
             "0 0 128");
    QCOMPARE(Result("y = BitShift<direction = \"RIGHT\">(a, b)",
                    {Tensor("int32", {-8, 8, -8, -8}), Tensor("int32", {32, 33, -31, 1})}),
             "-1 0 -1 -4");
  }

  void PaddingRepeatsWhatCroppingLeaves() {
    const auto padded = [&](const char* mode, const char* pads) {
      return Result(fmt::format("y = Pad<mode = \"{}\", pads = [{}]>(a)", mode, pads),
                    {Tensor("float32", {1, 2, 3, 4, 5})});
    };
    QCOMPARE(padded("wrap", "-2, 4"), "3 4 5 3 4 5 3");
    QCOMPARE(padded("wrap", "2, -1"), "3 4 1 2 3 4");
    QCOMPARE(padded("reflect", "-2, 3"), "3 4 5 4 3 4");
    QCOMPARE(padded("edge", "2, -3"), "1 1 1 2");
    QCOMPARE(padded("constant", "-6, 3"), "0 0");
    VERIFY_FAILS(padded("edge", "-5, 2"), "no element is left");
  }

  void ARemainderIsExact() {
    QCOMPARE(
        Result("y = Mod(a, b)", {Tensor("float32", {3, -3, 5.5, -5.5, 0x1p40, 4, -4, 1}),
                                 Tensor("float32", {kInfinity, kInfinity, 2, 2, 3, -2, 2, 0})}),
        Text({3, kInfinity, 1.5, 0.5, 1, -0.0, 0, kNaN}));
    for (const char* node : {"y = Mod(a, b)", "y = Mod<fmod = 1>(a, b)"})
      QCOMPARE(Result(node, {Tensor("int32", {INT32_MIN, 7}), Tensor("int32", {-1, 4})}), "0 3");
  }

  void NaNIsAboveEveryNumber() {
    const Inputs x{Tensor("float32", {1, kNaN, kInfinity, 2, kNaN})};
    QCOMPARE(Result("y, i = TopK<k = 3>(a)", x), "nan nan inf");
    QCOMPARE(Result("v, y = TopK<k = 5>(a)", x), "1 4 2 3 0");
    QCOMPARE(Result("v, y = TopK<k = 5, largest = 0>(a)", x), "0 3 2 1 4");
    QCOMPARE(Result("v, y = MaxPool<kernel_shape = [2]>(a)",
                    {Tensor("float32", {1, kNaN, 3, 2}, {1, 1, 4})}),
             "1 1 2");
    QCOMPARE(Result("y = ScatterElements<reduction = \"max\">(a, b, c)",
                    {Tensor("float32", {kNaN, 1}), Tensor("int64", {0}), Tensor("float32", {5})}),
             "nan 1");
  }

  void IntegersDoNotTruncateTheNumbersAroundThem() {
    const Inputs x{Tensor("int32", {1, 2, 3, -6}, {2, 2}), Tensor("int32", {3, 0, 0, 1}, {2, 2}),
                   Tensor("int32", {2})};
    QCOMPARE(Result("y = Gemm<alpha = 0.5>(a, b)", x), "1 1 4 -3");
    QCOMPARE(Result("y = Gemm<alpha = 0.5, beta = 0.25>(a, b, c)", x), "2 1 5 -2");
    QCOMPARE(Result("y = ReduceLogSumExp(a)", {Tensor("int32", {1000, 1000, 1000})}), "1001");
  }

  void AnIndexOutsideItsAxisIsAnErrorThatNamesTheNode() {
    const NDArray data = Filled("float32", {3, 3}, 1);
    const std::vector<std::tuple<std::string, std::string, Shape, Shape>> cases{
        {"Gather", "(a, i)", {1}, {1}},
        {"GatherElements", "(a, i)", {1, 1}, {1}},
        {"GatherND", "(a, i)", {1, 1}, {1}},
        {"ScatterElements", "(a, i, c)", {1, 1}, {1, 1}},
        {"ScatterElements", "<reduction = \"add\">(a, i, c)", {1, 1}, {1, 1}},
        {"ScatterND", "(a, i, c)", {1, 1}, {1, 3}},
        {"NegativeLogLikelihoodLoss", "(a, i)", {3}, {1}},
        {"ReverseSequence", "(a, i)", {3}, {1}}};
    for (const auto& [op, rest, shape, updates] : cases) {
      const auto run = [&, node = op + rest, indices = shape, given = updates](int index,
                                                                               bool is_known) {
        const NDArray values = Filled("int64", indices, index);
        const std::string known =
            fmt::format("Constant<value = int64[{}] {{{}}}>()", fmt::join(indices, ", "),
                        fmt::join(std::vector(values->size(), index), ", "));
        // The node is fused with the one after it, where that is possible.
        Run(fmt::format("i = {} culprit = {} y = Neg(culprit)", is_known ? known : "Identity(b)",
                        node),
            {data, values, Filled("float32", given, 2)});
      };
      for (const int index : {7, -4}) {
        VERIFY_FAILS(run(index, false), "out-of-bounds access to " + op + ":culprit.data");
        VERIFY_FAILS(
            run(index, true),
            fmt::format("node culprit ({}): the index {} is outside an axis of 3", op, index));
      }
      VERIFY_FAILS(run(2, false), "no error");
    }
    VERIFY_FAILS(Run("y = ScatterND(a, b, c)",
                     {data, Tensor("int64", {-3, -4}, {1, 2}), Tensor("float32", {5})}),
                 "index -4 is outside [0, 3) in dimension 1");
  }

  void OfTwoEqualNodesTheOneWithTheBadIndexIsNamed() {
    VERIFY_FAILS(
        Run("good = Gather(a, b) bad = Gather(a, c) y = MatMul(good, bad)",
            {Filled("float32", {3, 2}, 1), Tensor("int64", {0, 1}), Tensor("int64", {0, 3})}),
        "access to Gather:bad.data");
  }

  void MadeUpIndicesFitAScatter() {
    const std::string source =
        "@R.function\ndef main(x: R.Tensor((2,), 'float32'), i: R.Tensor((40,), 'int64'), "
        "u: R.Tensor((40,), 'float32')):\n    return R.scatter_elements(x, i, u)\n";
    VERIFY_FAILS(RunOnce(source), "no error");
    const std::string outside = scratch_.Write("i.npy", EncodeNpy(*Filled("int64", {40}, 2)));
    VERIFY_FAILS(RunOnce(source, {.inputs = {{"i", outside}}}), "scatter_elements:line3.data");
  }

  // The values are those of ONNX's reference implementation.
  void PoolingCentresWindowsThatCoverLessThanTheInput() {
    const NDArray six = Tensor("float32", {0, 1, 2, 3, 4, 5}, {1, 1, 6});
    const auto pool = [&](const char* op, const char* side, int stride) {
      return Result(fmt::format("y = {}<auto_pad = \"{}\", kernel_shape = [1], strides = [{}]>(a)",
                                op, side, stride),
                    {six});
    };
    for (const char* side : {"SAME_UPPER", "SAME_LOWER"}) {
      QCOMPARE(pool("MaxPool", side, 3), "1 4");
      QCOMPARE(pool("MaxPool", side, 2), "1 3 5");
    }
    QCOMPARE(pool("AveragePool", "SAME_UPPER", 3), pool("MaxPool", "SAME_UPPER", 3));
    QCOMPARE(Result("y = Conv<auto_pad = \"SAME_UPPER\", strides = [3]>(a, b)",
                    {six, Tensor("float32", {1}, {1, 1, 1})}),
             "0 3");
  }
};
LOOPSCOPE_TEST(OperatorValuesTest);

}  // namespace loopscope::test

#include "operator_values_test.moc"
