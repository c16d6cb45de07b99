#include "support/file.h"
#include "tests/harness/harness.h"
#include "tests/harness/program.h"

namespace loopscope::test {

// ONNX Runtime's profiles of models that ran, wholly or in part, on another device than the CPU.
class NodeProfileTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static std::string Fixture(const std::string& name) {
    return ProjectFile("tests/fixtures/traces/" + name);
  }
  static Json Frames(const std::string& model, const std::string& profile) {
    return Loopscope({"frames", Fixture(model), "--profile", profile, "--json"}).json();
  }
  static Texts Times(const Json& frames) {
    Texts times;
    for (const Json& node : frames["profile"]["nodes"])
      times.push_back(fmt::format("{} {} {}", node["op"].get<std::string>(),
                                  node["time_ns"].get<int64_t>(), node.value("time_of", "")));
    return times;
  }
  // The profile of four runs on CUDA, without the kernels that start after `microseconds`.
  std::string WithKernelsUntil(int microseconds) const {
    Json events = Json::array();
    for (const Json& event : Json::parse(ReadFile(Fixture("ort_cuda.json")))) {
      if (event["cat"] != "Kernel" || event["ts"] <= microseconds) events.push_back(event);
    }
    return scratch_.Write("profile.json", JsonText(events));
  }
  // The chain of six Relus, under a profile in which these nodes run in turn: a name and a type.
  Json ChainUnder(const std::vector<std::pair<std::string, std::string>>& nodes) const {
    Json events = Json::array();
    for (const auto& [name, op] : nodes) {
      events.push_back({{"cat", "Node"},
                        {"name", name + "_kernel_time"},
                        {"ph", "X"},
                        {"ts", 10 * events.size()},
                        {"dur", 10},
                        {"pid", 1},
                        {"tid", 1},
                        {"args", {{"op_name", op}}}});
    }
    return Frames("chain.onnx", scratch_.Write("profile.json", JsonText(events)))["profile"];
  }

  Scratch scratch_;

 private Q_SLOTS:
  void ANodeOnAGpuTakesTheTimeOfItsKernels() {
    const Json frames = Frames("ort_cuda_model.onnx", Fixture("ort_cuda.json"));
    QCOMPARE(Times(frames), (Texts{"Relu 100000 kernels", "MatMul 900000 kernels"}));
    QCOMPARE(frames["frames"][0]["time_ns"].get<int64_t>(), 1'000'000);
    QCOMPARE(frames["profile"]["run_ns"].get<int64_t>(), 1'600'000);
    const Outcome table = Loopscope(
        {"frames", Fixture("ort_cuda_model.onnx"), "--profile", Fixture("ort_cuda.json")});
    VERIFY(table.status == 0);
    QVERIFY(table.out.find("launch") == std::string::npos);
  }

  void RunsWhoseKernelsAreLostDoNotLowerTheMean() {
    QCOMPARE(Times(Frames("ort_cuda_model.onnx", WithKernelsUntil(5000))),
             (Texts{"Relu 100000 kernels", "MatMul 900000 kernels"}));
  }

  void WithoutKernelsTheTimesAreSaidToBeOfLaunches() {
    const std::string profile = WithKernelsUntil(0);
    QCOMPARE(Times(Frames("ort_cuda_model.onnx", profile)),
             (Texts{"Relu 60000 launch", "MatMul 20000 launch"}));
    const std::string table =
        Loopscope({"frames", Fixture("ort_cuda_model.onnx"), "--profile", profile}).out;
    VERIFY_CONTAINS(table, "(launch)");
    VERIFY_CONTAINS(table,
                    "Nodes on a GPU without recorded kernels: 2. Their times are of launches");
  }

  void NodesOfAPartitionAreNotFusedIntoTheNodeBeforeIt() {
    const Json frames = Frames("chain.onnx", Fixture("partition_profile.json"));
    QCOMPARE(JsonText(frames["profile"]["nodes"][1]["fused"]), "[]");
    QCOMPARE(
        frames["profile"]["absent"].get<Texts>(),
        (Texts{"/block0/Relu", "/block1/Relu", "/block2/Relu", "/block4/Relu", "/block5/Relu"}));
    QCOMPARE(Times(frames), (Texts{"DmlFusedNode_0_3 400000 launch", "Relu 100000 host",
                                   "DmlFusedNode_1_2 490000 launch"}));
  }

  void FusionIsStillInferredWhereNoPartitionCanHoldTheNode() {
    const Json profile = ChainUnder({{"/block0/Relu", "Relu"},
                                     {"ReorderOutput", "ReorderOutput"},
                                     {"/block2/Relu", "Relu"},
                                     {"context", "EPContext"},
                                     {"/block4/Relu", "Relu"}});
    QCOMPARE(profile["nodes"][0]["fused"].get<Texts>(), Texts{"/block1/Relu"});
    QCOMPARE(profile["absent"].get<Texts>(), Texts{"/block3/Relu"});
    QCOMPARE(profile["nodes"][4]["fused"].get<Texts>(), Texts{"/block5/Relu"});
  }

  void NoNodeIsGuessedAcrossAPartition() {
    const Json profile = ChainUnder({{"/block0/Relu", "Relu"},
                                     {"TensorrtExecutionProvider_TRTKernel_0_0", "TRTKernel_0"},
                                     {"Relu_token_7", "Relu"}});
    QCOMPARE(profile["nodes"][2]["match"].get<std::string>(), "none");
    QCOMPARE(profile["absent"].size(), 5);
  }
};
LOOPSCOPE_TEST(NodeProfileTest);

}  // namespace loopscope::test

#include "node_profile_test.moc"
