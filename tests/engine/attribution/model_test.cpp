#include <QTest>

#include "attribution/frame_times.h"
#include "attribution/scope_graph.h"
#include "formats/read_trace.h"
#include "formats/trace_files.h"
#include "frontend/onnx/reader.h"
#include "frontend/onnx/tensor_file.h"
#include "profiler/compare_results.h"
#include "profiler/describe_program.h"
#include "record/record_file.h"
#include "support/json.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// The bundled model, against what ONNX Runtime made of it.
class ModelTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static ProgramRecord Model() {
    return DescribeProgram(ReadOnnxModel(ProjectFile("resources/examples/keywords.onnx")));
  }

  // Two runs, in which each node takes 100 and then 10 microseconds.
  static Trace ProfileOf(const std::vector<std::pair<std::string, std::string>>& nodes) {
    Json events = Json::array();
    for (const auto& [start, each] : {std::pair(0, 100), std::pair(10'000, 10)}) {
      events.push_back({{"cat", "Session"},
                        {"name", "model_run"},
                        {"ph", "X"},
                        {"ts", start},
                        {"dur", each * 10},
                        {"pid", 1},
                        {"tid", 1}});
      for (int at = start; const auto& [name, op] : nodes) {
        events.push_back({{"cat", "Node"},
                          {"name", name + "_kernel_time"},
                          {"ph", "X"},
                          {"ts", at},
                          {"dur", each},
                          {"pid", 1},
                          {"tid", 1},
                          {"args", {{"op_name", op}}}});
        at += each;
      }
    }
    return DecodeRecord(JsonText(events)).trace;
  }

  // A layer as ONNX Runtime's dynamic quantisation leaves it, and a second normalisation after the
  // residual connection. Only the nodes' names, types and edges are needed to match a profile.
  static ProgramRecord QuantisedLayer() {
    const std::vector<std::tuple<const char*, const char*, std::vector<FrameId>>> nodes{
        {"norm/ReduceMean", "ReduceMean", {}},
        {"norm/Mul", "Mul", {0}},
        {"quantise", "DynamicQuantizeLinear", {1}},
        {"fc_quant_scales_mul", "Mul", {2}},
        {"fc_quant", "MatMulInteger", {2, 2}},
        {"fc_cast", "Cast", {4}},
        {"fc_quant_output_scale_mul", "Mul", {5, 3}},
        {"bias", "Add", {6}},
        {"residual", "Add", {1, 7}},
        {"last/ReduceMean", "ReduceMean", {8}},
        {"last/Mul", "Mul", {9}},
        {"back", "DequantizeLinear", {10}}};
    ProgramRecord model;
    for (const auto& [name, op, inputs] : nodes)
      model.dataflow.push_back({static_cast<FrameId>(model.dataflow.size()), name, op, inputs});
    return model;
  }

  // Each node's match, where its time lands, and what else it is said to do.
  static Texts Landings(const std::vector<std::pair<std::string, std::string>>& nodes) {
    const Record record = LayProfileOver(QuantisedLayer(), ProfileOf(nodes));
    const NodeProfile profile(record);
    Texts landings;
    for (const NodeProfile::Node& node : profile.nodes) {
      std::string& text = landings.emplace_back(ToString(node.match));
      if (node.match != NodeProfile::Match::kNone)
        text += " " + record.program.dataflow[node.anchor].name;
      for (const size_t other : node.fused) text += " +" + record.program.dataflow[other].name;
    }
    return landings;
  }

  static Texts Labels(const ScopeGraph& graph, size_t box) {
    Texts labels;
    for (const size_t child : graph[box].children) labels.push_back(graph[child].label);
    return labels;
  }

 private Q_SLOTS:
  void EveryBackendGivesOnnxRuntimesResult() {
    for (const char* backend : {"llvm", "onednn", "ruy", "auto"}) {
      const RunSettings settings{
          .backends = {backend},
          .repeat = 1,
          .inputs = {{"spectrogram", ProjectFile("tests/fixtures/keywords/spectrogram.npy")}}};
      const ProfileResult result = Profile(
          ReadOnnxModel(ProjectFile("resources/examples/keywords.onnx"), {}), settings, Backends());
      QVERIFY2(
          RelativeError(*result.outputs.at(0),
                        *ReadTensorFile(ProjectFile("tests/fixtures/keywords/result.npy"))) < 1e-5,
          backend);
      const bool is_named =
          backend != std::string("auto") && Backends().Load(backend).backend != nullptr;
      QVERIFY2(!is_named || std::ranges::any_of(CallSites(result.record),
                                                [&](const CallSite& call) {
                                                  return call.backend == backend &&
                                                         call.name.starts_with("Conv") &&
                                                         !call.is_layout;
                                                }),
               backend);
      const Record reopened = DecodeRecord(EncodeRecord(result.record));
      QCOMPARE(reopened.program.dataflow.size(), result.record.program.dataflow.size());
      QCOMPARE(reopened.run.value_or(RunInfo()).trials.size(),
               result.record.run.value_or(RunInfo()).trials.size());
    }
  }

  void ARealProfileLandsOnTheConvolutions() {
    const Record record = LayProfileOver(
        Model(), ReadTraceFile(ProjectFile("resources/examples/keywords_profile.json")));
    const NodeProfile profile(record);
    QCOMPARE(profile.runs, 3);
    Texts convolutions;
    for (const NodeProfile::Node& node : profile.nodes) {
      if (node.op == "Conv")
        convolutions.push_back(
            fmt::format("{} +{}", record.program.dataflow[node.anchor].name, node.fused.size()));
    }
    QCOMPARE(convolutions, (Texts{"/stem/Conv +2", "/widen/Conv +2", "/blocks/0/depthwise/Conv +2",
                                  "/blocks/0/pointwise/Conv +3", "/blocks/1/depthwise/Conv +2",
                                  "/blocks/1/pointwise/Conv +3"}));
  }

  void EachKindOfNameIsMatchedAndTheWarmUpLeftOut() {
    const Record record = LayProfileOver(
        Model(), ProfileOf({{"/stem/Relu_out_nchwc", "Conv"},
                            {"fused /widen/Conv", "FusedConv"},
                            {"Conv_6", "Conv"},
                            {"ReorderOutput", "ReorderOutput"},
                            {"/attention/norm/LayerNormalization", "LayerNormalization"},
                            {"Attention_token_3", "Attention"}}));
    const Attribution times(record);
    Texts matches;
    for (const NodeProfile::Node& node : times.profile().nodes) {
      matches.push_back(fmt::format("{} {}", ToString(node.match),
                                    node.match == NodeProfile::Match::kNone
                                        ? ""
                                        : record.program.dataflow[node.anchor].name));
    }
    QCOMPARE(
        matches,
        (Texts{"derived /stem/Conv", "derived /widen/Conv", "same /blocks/0/depthwise/Conv",
               "none ", "same /attention/norm/LayerNormalization", "guessed /attention/Softmax"}));
    const TreeNodeTime& whole = times[times.loop_tree().IndexOf(record.program.StartFrame())];
    VERIFY(whole.ns == 50'000);
    VERIFY(times.Share(whole.ns) == 0.5);
    VERIFY_FAILS(LayProfileOver(Model(), ProfileOf({{"other", "Conv"}})),
                 "a profile of another model");
    VERIFY_FAILS(LayProfileOver(Model(), ProfileOf({})), "not a profile from ONNX Runtime");
  }

  // The names and types are of the kinds that ONNX Runtime 1.24 and 1.32 record.
  void AQuantisedProductLandsOnItsMatMulInteger() {
    const std::string parts =
        " fc_quant +quantise +fc_quant_scales_mul +fc_cast +fc_quant_output_scale_mul +bias";
    for (const char* op : {"DynamicQuantizeMatMul", "MatMulIntegerToFloat"}) {
      for (const auto& [name, match] :
           {std::pair("fc_quant", "same"), {"fc_quant_output_scale_mul", "derived"}}) {
        QCOMPARE(
            Landings({{"norm/Mul/LayerNormFusion/", "LayerNormalization"},
                      {name, op},
                      {"SkipLayerNormalization", "SkipLayerNormalization"},
                      {"back/duplicated", "DequantizeLinear"},
                      {"back", "DequantizeLinear"}}),
            (Texts{"derived norm/ReduceMean +norm/Mul", match + parts,
                   "guessed last/ReduceMean +residual +last/Mul", "derived back", "same back"}));
      }
    }
  }

  void AnExactNameWinsWhateverItsType() {
    VERIFY_CONTAINS(Landings({{"norm/Mul", "Mul"}, {"fc_quant", "VendorsMatMul"}}).at(1),
                    "same fc_quant");
    QCOMPARE(Landings({{"quantise", "DynamicQuantizeLinear"}, {"token_1", "FusedMatMul"}}).at(1),
             "none");
    VERIFY_FAILS(Landings({{"fc_quant", "Softmax"}}), "a profile of another model");
  }

  void ScopesAreBoxesThatFold() {
    const Record record = LayProfileOver(Model(), ProfileOf({{"Conv_6", "Conv"}}));
    const ScopeGraph graph(record.program, Attribution(record));
    std::set<size_t> open = graph.OpenAtFirst();
    const size_t main = graph[ScopeGraph::kRoot].children.at(0);
    QCOMPARE(Labels(graph, main),
             (Texts{"stem", "widen", "blocks", "tokens", "attention", "head"}));
    QCOMPARE(graph.Edges(open).size(), 5);
    const size_t blocks = graph[main].children[2];
    VERIFY(graph[blocks].nodes == 14);
    VERIFY(graph[blocks].ns == 10'000);
    const size_t node = graph.BoxOf(record.program, record.program.dataflow[6].frame);
    QCOMPARE(graph.Shown(node, open), blocks);
    open.insert(blocks);
    QCOMPARE(graph[graph.Shown(node, open)].label, "0");
    QCOMPARE(graph.Edges(open).size(), 6);
    // The key's Transpose comes after the value's nodes, and still joins its own.
    QCOMPARE(Labels(graph, graph[main].children[4]),
             (Texts{"norm/LayerNormalization", "query", "key", "value", "scores", "Softmax",
                    "MatMul", "Add"}));
  }

  void ALongFlatGraphIsShownInRuns() {
    std::string body;
    for (int i = 0; i < 400; ++i) body += "x = R.exp(x)\n";
    const Record record{DescribeProgram(Read(GraphText({{"x", {2}}}, body + "return x")))};
    const ScopeGraph graph(record.program, Attribution(record));
    QCOMPARE(graph.Edges(graph.OpenAtFirst()).size(), 19);
  }
};
LOOPSCOPE_TEST(ModelTest);

}  // namespace loopscope::test

#include "model_test.moc"
