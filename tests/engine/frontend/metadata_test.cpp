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

 private Q_SLOTS:
  void BothFormatsGiveTheirWeights() {
    for (const std::string& json : {Classic(Tensor64()), Current(Tensor64())}) {
      const ProfileResult result = Run(json);
      QCOMPARE(Values(result.outputs.at(0)), (Numbers{3, -4}));
      const TensorRecord& constant = result.record.program.constants.at(0);
      QVERIFY(constant.min == -2 && constant.max == 1.5 && constant.mean == -0.25);
    }
  }

  void OmittedWeightsBecomeLabelledInputs() {
    const InputRecord input = Run("").record.run.value_or(RunInfo()).inputs.at(0);
    QCOMPARE(input.name + " " + input.type + input.file, "constant_0 float32[2]");
  }

  void DamageIsNamedAndNeverMadeUpFor() {
    VERIFY_FAILS(Run(Current(Tensor64().substr(4))), "a tensor in the metadata is damaged");
    VERIFY_FAILS(Run(Classic(Tensor64()).substr(0, 60)), "the metadata is not as TVM prints it");
  }
};
LOOPSCOPE_TEST(MetadataTest);

}  // namespace loopscope::test

#include "metadata_test.moc"
