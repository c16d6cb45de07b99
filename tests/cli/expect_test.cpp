#include "runtime/npy.h"
#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// `profile --expect`, through the real program.
class ExpectTest : public QObject {
  Q_OBJECT

  using Files = std::map<std::string, NDArray>;

  // The kernel's results are B = [[0, 1, 2], [10, 11, 12]] and C = [7].
  static Outcome Expecting(const Files& files, const std::string& program = "") {
    const Scratch folder;
    for (const auto& [name, tensor] : files) folder.Write(name, EncodeNpy(*tensor));
    const std::string kernel =
        KernelText("A: T.Buffer(1), B: T.Buffer((2, 3)), C: T.Buffer(1, 'int32')",
                   "for i, j in T.grid(2, 3): B[i, j] = T.Cast('float32', i * 10 + j)\nC[0] = 7");
    return Loopscope({"profile", folder.Write("k.py", program.empty() ? kernel : program),
                      "--repeat", "1", "--json", "--expect", folder.Path()});
  }
  static NDArray Matrix(double last = 12) {
    return Tensor("float32", {0, 1, 2, 10, 11, last}, {2, 3});
  }

  const NDArray seven_ = Tensor("int32", {7});
  const std::string relu_ = "/usr/share/libonnx-testdata/data/node/test_relu/";

 private Q_SLOTS:
  void EachWayToNameTheFilesIsAccepted() {
    for (const auto& [first, second] :
         {std::pair("0.npy", "1.npy"), std::pair("expected_0.npy", "expected_1.npy"),
          std::pair("B.npy", "C.npy"), std::pair("output_0.npy", "C.npy")}) {
      const Outcome outcome = Expecting({{first, Matrix(12.0001)}, {second, seven_}});
      QVERIFY2(outcome.status == 0, outcome.err.c_str());
      const Json expect = outcome.json()["expect"];
      QCOMPARE(JsonText(expect["passed"]), "true");
      VERIFY_CONTAINS(expect["results"][1]["file"], second);
    }
  }

  void ADifferenceExitsOneAndNamesTheElement() {
    const Outcome outcome = Expecting({{"0.npy", Matrix(16)}, {"1.npy", seven_}});
    QCOMPARE(outcome.status, 1);
    const Json expect = outcome.json()["expect"];
    QCOMPARE(JsonText({expect["passed"], expect["relative_error"], expect["results"][1]["passed"]}),
             "[false,0.25,true]");
    QCOMPARE(JsonText(expect["results"][0]["worst"]["index"]), "[1,2]");
    VERIFY_CONTAINS(outcome.err, "result 0 (B) differs from ");
    VERIFY_CONTAINS(outcome.err, "at [1, 2] it is 12");
    QCOMPARE(Expecting({{"0.npy", Matrix(NAN)}, {"1.npy", seven_}}).status, 1);
    QCOMPARE(Expecting({{"0.npy", Matrix()}, {"1.npy", Tensor("int32", {8})}}).status, 1);
  }

  void AMissingOrMisshapenFileExitsTwo() {
    const std::vector<std::pair<Files, std::string>> cases{
        {{{"0.npy", Matrix()}}, "there is no file for result 1 (C); name it one of expected_1.npy"},
        {{{"0.npy", Tensor("float32", {0, 1, 2, 10, 11, 12})}, {"1.npy", seven_}},
         "0.npy: the file has the wrong shape for result 0 (B): it must be float32[2, 3], but is "
         "float32[6]"},
        {{{"0.npy", Matrix()}, {"1.npy", Tensor("int64", {7})}}, "the wrong type for result 1"},
        {{{"0.npy", Matrix()}, {"1.npy", seven_}, {"2.npy", seven_}}, "there is no result 2"}};
    for (const auto& [files, message] : cases) {
      const Outcome outcome = Expecting(files);
      QCOMPARE(outcome.status, 2);
      VERIFY_CONTAINS(outcome.err, message);
    }
  }

  void ABadFolderOrFileExitsTwo() {
    const Scratch folder;
    const std::string kernel = folder.Write("k.py", KernelText("A: T.Buffer(1)", "A[0] += 1.0"));
    const auto failure = [&](std::vector<std::string> options) {
      options.insert(options.begin(), {"profile", kernel, "--repeat", "1", "--expect"});
      const Outcome outcome = Loopscope(options);
      return outcome.status == 2 ? outcome.err : "";
    };
    VERIFY_CONTAINS(failure({folder.Path("none")}), "--expect takes a folder");
    VERIFY_CONTAINS(failure({folder.Path(), "--outputs", folder.Path(".")}), "would write over");
    // The file that gives a buffer its first values is not its result.
    const std::string input = folder.Write("A.npy", EncodeNpy(*Tensor("float32", {1})));
    VERIFY_CONTAINS(failure({folder.Path(), "--input", "A=" + input}), "there is no file");
    const std::string first = folder.Write("0.npy", ReadFile(input));
    VERIFY_CONTAINS(
        Loopscope({"profile", kernel, "--input", "A=" + first, "--outputs", folder.Path()}).err,
        "would write over an input");
    folder.Write("0.npy", "not a tensor");
    VERIFY_CONTAINS(failure({folder.Path()}), "0.npy: ");
  }

  void AGraphFunctionNamesItsResultsByItsVariables() {
    const std::string graph =
        GraphText({{"x", {2}}}, "zero = R.subtract(x, x)\none = R.exp(zero)\nreturn (one, zero)");
    const Outcome outcome = Expecting(
        {{"one.npy", Tensor("float32", {1, 1})}, {"zero.npy", Tensor("float32", {0, 0})}}, graph);
    QVERIFY2(outcome.status == 0, outcome.err.c_str());
  }

  void AModelTakesOnnxFilesOrItsOutputsNames() {
    const Scratch folder;
    const std::string data = relu_ + "test_data_set_0/";
    const std::vector<std::string> made_up{"profile", relu_ + "model.onnx", "--repeat", "1"};
    const auto status = [&](std::vector<std::string> options) {
      options.insert(options.begin(), made_up.begin(), made_up.end());
      return Loopscope(options).status;
    };
    const std::string input = "x=" + data + "input_0.pb";
    QCOMPARE(status({"--input", input, "--expect", data, "--outputs", folder.Path()}), 0);
    QCOMPARE(status({"--expect", data}), 1);
    std::filesystem::rename(folder.Path("0.npy"), folder.Path("y.npy"));
    QCOMPARE(status({"--input", input, "--expect", folder.Path()}), 0);
  }
};
LOOPSCOPE_TEST(ExpectTest);

}  // namespace loopscope::test

#include "expect_test.moc"
