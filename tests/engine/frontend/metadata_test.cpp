#include "runtime/npy.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class MetadataTest : public QObject {
  Q_OBJECT

  // float32 [1.5, -2] in TVM's binary form.
  static std::string Tensor64() {
    return QByteArray::fromHex(
               "3fa1b496f0405edd 0000000000000000 0100000000000000 01000000 02200100 "
               "0200000000000000 0800000000000000 0000c03f 000000c0")
        .toBase64()
        .toStdString();
  }
  static std::string JsonWith(const std::string& tensor, QString text) {
    return text.replace("'", "\"").replace("TENSOR", tensor.c_str()).toStdString();
  }
  static std::string Classic(const std::string& tensor) {
    return JsonWith(tensor,
                    "{'root': 1, 'nodes': [{'type_key': ''}, "
                    "{'type_key': 'Map', 'keys': ['relax.expr.Constant'], 'data': [2]}, "
                    "{'type_key': 'Array', 'data': [3]}, "
                    "{'type_key': 'relax.expr.Constant', 'attrs': {'data': '0'}}], "
                    "'b64ndarrays': ['TENSOR']}");
  }
  static std::string Current(const std::string& tensor) {
    return JsonWith(
        tensor,
        "{'root_index': 4, 'nodes': [{'type': 'ffi.String', 'data': 'relax.expr.Constant'}, "
        "{'type': 'ffi.Tensor', 'data': 'TENSOR'}, "
        "{'type': 'relax.expr.Constant', 'data': {'data': 1}}, "
        "{'type': 'ffi.Array', 'data': [2]}, {'type': 'ffi.Map', 'data': [0, 3]}]}");
  }
  static ProfileResult Run(const std::string& json) {
    return RunOnce((json.empty() ? "" : "metadata = tvm.ir.load_json('''" + json + "''')") + R"(
@I.ir_module
class M:
  @T.prim_func
  def twice(A: T.Buffer(2), B: T.Buffer(2)):
    for i in range(2): B[i] = A[i] * 2.0
  @R.function
  def main():
    y = R.call_tir(M.twice, (metadata['relax.expr.Constant'][0],), R.Tensor((2,), 'float32'))
    return y
)");
  }

  // In `call`, W stands for the one omitted constant.
  static std::string WithOmitted(const Shape& x, const Shape& result, QString call) {
    return GraphText({{"x", x}}, fmt::format("y: R.Tensor([{}], 'float32') = {}\nreturn y",
                                             fmt::join(result, ", "),
                                             call.replace("W,", "metadata['ir.GenericConst'][7],")
                                                 .replace("W)", "metadata['ir.GenericConst'][7])")
                                                 .toStdString()));
  }

 private Q_SLOTS:
  void BothFormatsGiveTheirWeights() {
    for (const std::string& json : {Classic(Tensor64()), Current(Tensor64())}) {
      const ProfileResult result = Run(json);
      QCOMPARE(Values(result.outputs.at(0)), (Numbers{3, -4}));
      const TensorRecord& constant = result.record.program.constants.at(0);
      VERIFY(constant.min == -2);
      VERIFY(constant.max == 1.5);
      VERIFY(constant.mean == -0.25);
    }
  }

  void OmittedWeightsBecomeLabelledInputs() {
    const InputRecord input = Run("").record.run.value_or(RunInfo()).inputs.at(0);
    QCOMPARE(input.name + " " + input.type + input.file, "constant_0 float32[2]");
  }

  void TheTypesAroundAnOmittedWeightGiveItsShape_data() {
    QTest::addColumn<QString>("call");
    QTest::addColumn<Shape>("x");
    QTest::addColumn<Shape>("result");
    QTest::addColumn<QString>("weight");
    const auto row = [](const char* call, const Shape& x, const Shape& result, const char* weight) {
      QTest::addRow("%s %s", call, weight) << call << x << result << weight;
    };
    row("R.permute_dims(W, axes=[1, 2, 0])", {1}, {2, 3, 4}, "[4, 2, 3]");
    row("R.reshape(W, R.shape([1, 8, 1]))", {1}, {1, 8, 1}, "[1, 8, 1]");
    row("R.matmul(x, W)", {2, 3}, {2, 5}, "[3, 5]");
    row("R.matmul(W, x)", {3, 5}, {2, 5}, "[2, 3]");
    row("R.matmul(x, W)", {2, 3}, {2}, "[3]");
    row("R.matmul(x, W)", {2, 3}, {4, 2, 5}, "[4, 3, 5]");
    row("R.matmul(x, W)", {4, 2, 3}, {4, 2, 5}, "[3, 5] assumed");
    row("R.add(W, x)", {2, 3}, {2, 3}, "[3] assumed");
    row("R.multiply(x, W)", {2, 1, 3}, {2, 4, 3}, "[4, 1] assumed");
    row("R.add(W, R.const(1.0, 'float32'))", {1}, {2, 3}, "[2, 3]");
    row("R.nn.layer_norm(x, W, W, axes=[-2, -1])", {2, 3, 4}, {2, 3, 4}, "[3, 4]");
    row("R.nn.group_norm(x, W, W, num_groups=2, channel_axis=1, axes=[2])", {1, 4, 3}, {1, 4, 3},
        "[4]");
    row("R.concat((W, x), axis=1)", {1, 6, 4}, {1, 7, 4}, "[1, 1, 4]");
    row("R.nn.conv2d(x, W, padding=[1, 0, 1, 0], groups=2)", {1, 4, 8, 8}, {1, 6, 8, 4},
        "[6, 2, 3, 5]");
    row("R.nn.conv2d(x, W, dilation=[2, 2], data_layout='NHWC', kernel_layout='HWIO')",
        {1, 8, 8, 3}, {1, 4, 6, 5}, "[3, 2, 3, 5]");
    row("R.nn.conv1d(x, W, strides=[2], padding=[3, 3])", {1, 3, 16}, {1, 4, 8},
        "[4, 3, 7] assumed");
    row("R.nn.conv1d(x, W, strides=[4])", {1, 3, 16}, {1, 4, 4}, "[4, 3, 4] assumed");
    row("R.nn.conv1d_transpose(x, W, strides=[2], padding=[1, 1], output_padding=[1])", {1, 3, 4},
        {1, 5, 8}, "[3, 5, 3]");
  }
  void TheTypesAroundAnOmittedWeightGiveItsShape() {
    QFETCH(QString, call);
    QFETCH(Shape, x);
    QFETCH(Shape, result);
    QFETCH(QString, weight);
    const ProfileResult profile =
        RunOnce(WithOmitted(x, result, call), {.backends = {"reference"}});
    const RunInfo run = profile.record.run.value_or(RunInfo());
    const std::string type = run.inputs.at(1).type;
    const bool is_assumed = std::ranges::any_of(run.notes, [&](const Remark& note) {
      return note.message.find("assumed: constant_7 " + type) != std::string::npos;
    });
    QCOMPARE(type + (is_assumed ? " assumed" : ""), "float32" + weight.toStdString());
    QCOMPARE(profile.outputs.at(0)->shape(), result);
  }

  void AShapeThatNothingFixesIsNeverMadeUp() {
    const std::string text = WithOmitted({1}, {2}, "R.take(W, R.const([2, 0], 'int64'), axis=0)");
    VERIFY_FAILS(RunOnce(text), "do not fix its shape; give it with --input constant_7=FILE");
    const Scratch scratch;
    const std::string table = scratch.Write("table.npy", EncodeNpy(*Tensor("float32", {5, 6, 7})));
    QCOMPARE(Values(RunOnce(text, {.inputs = {{"constant_7", table}}}).outputs.at(0)),
             (Numbers{7, 5}));
  }

  void DamageIsNamedAndNeverMadeUpFor() {
    VERIFY_FAILS(Run(Current(Tensor64().substr(4))), "a tensor in the metadata is damaged");
    VERIFY_FAILS(Run(Classic(Tensor64()).substr(0, 60)), "the metadata is not as TVM prints it");
  }
};
LOOPSCOPE_TEST(MetadataTest);

}  // namespace loopscope::test

#include "metadata_test.moc"
