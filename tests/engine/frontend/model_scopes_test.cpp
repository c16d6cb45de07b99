#include <google/protobuf/unknown_field_set.h>

#include "attribution/scope_graph.h"
#include "profiler/describe_program.h"
#include "tests/harness/text_model.h"

namespace loopscope::test {

// How a model's nodes become a tree of layers.
class ModelScopesTest : public QObject {
  Q_OBJECT

  using Texts = std::vector<std::string>;

  static ProgramRecord Describe(const onnx::ModelProto& model) {
    return DescribeProgram(ReadOnnxModel("m.onnx", {}, model.SerializeAsString()));
  }
  // Each scope and node of main but the weights, with a dot for each scope around it.
  static Texts Outline(const onnx::ModelProto& model) {
    const ProgramRecord program = Describe(model);
    Texts lines;
    for (const FrameRecord& frame : program.frames) {
      if (!frame.is_name_scope() || frame.label == "weights") continue;
      std::string& line = lines.emplace_back(frame.label.substr(0, frame.label.find(" (")));
      for (const FrameRecord* at = program.Find(frame.parent); at->is_name_scope();
           at = program.Find(at->parent))
        line.insert(line.begin(), '.');
    }
    return lines;
  }
  static TextModel OnVector(std::string nodes, Texts names) {
    return {std::move(nodes), {{"x", Random("float32", {4})}}, {}, std::move(names)};
  }

 private Q_SLOTS:
  void TheDynamoExporterRecordsItsModules() {
    onnx::ModelProto model =
        OnVector("a = Relu(x) b = Neg(a) y = Exp(b)", {"node_relu", "node_Neg_7", "node_exp"})
            .Proto();
    for (const auto& [node, scopes] :
         {std::pair(0, "['', 'vit', 'vit.layers.0', 'vit.layers.0.act', 'relu']"),
          {2, "['', 'vit', 'vit.layers.0', 'exp']"}}) {
      onnx::StringStringEntryProto entry;
      entry.set_key("pkg.torch.onnx.name_scopes");
      entry.set_value(scopes);
      onnx::NodeProto& proto = *model.mutable_graph()->mutable_node(node);
      proto.GetReflection()->MutableUnknownFields(&proto)->AddLengthDelimited(
          9, entry.SerializeAsString());
    }
    QCOMPARE(Outline(model), (Texts{"vit", ".layers.0", "..act", "...Relu node_relu",
                                    "..Neg node_Neg_7", "..Exp node_exp"}));
    QCOMPARE(Describe(model).dataflow.at(0).layer, "vit.layers.0.act");
  }

  void ConstantsAndInterleavingDoNotSplitALayer() {
    const TextModel model = OnVector(
        "a = Relu(x) b = Neg(x) k = Constant<value_float = 2.0>() c = Mul(a, k) s = Shape(b) "
        "d = Reshape(b, s) y = Add(c, d)",
        {"/l/q/Relu", "/l/k/Neg", "Constant_9", "/l/q/Mul", "/l/k/Shape", "/l/k/Reshape",
         "/l/Add"});
    QCOMPARE(Outline(model.Proto()),
             (Texts{"constants", ".Constant_9", ".Shape", "l", ".q", "..Relu", "..Mul", ".k",
                    "..Neg", "..Reshape", ".Add"}));
  }

  void AQuantisedNodeFindsItsModuleByItsWeightsOrItsBias() {
    onnx::ModelProto model =
        TextModel{
            "a = Mul(x, w) b = Neg(a) c = Cast<to = 1>(b) d = Add(c, v) e = Mul(d, u) y = Mul(e, "
            "u)",
            {{"x", Random("float32", {4})}},
            {{"net.0.weight_quantized", Random("float32", {4})},
             {"v", Random("float32", {4})},
             {"tied.weight", Random("float32", {4})}},
            {"first", "product", "cast", "/net/fc/Add", "once", "twice"}}
            .Proto();
    for (const auto& [node, weight] :
         {std::pair(0, "net.0.weight_quantized"), {4, "tied.weight"}, {5, "tied.weight"}})
      model.mutable_graph()->mutable_node(node)->set_input(1, weight);
    Texts layers;
    for (const DataflowNode& node : Describe(model).dataflow)
      layers.push_back(node.layer + (node.is_layer_inferred ? "?" : ""));
    QCOMPARE(layers, (Texts{"net.0?", "net.fc?", "net.fc?", "net.fc", "?", "?"}));
  }

  void TheNameOfAFusionIsNoScope() {
    const TextModel model =
        OnVector("a = Relu(x) b = Neg(a) y = Exp(b)",
                 {"/fc/Relu/MatMulAddFusion", "/FeatureFusion/Neg/LayerNormFusion/",
                  "node_exp/GeluFusion_token_3"});
    QCOMPARE(Outline(model.Proto()),
             (Texts{"fc", ".Relu", "FeatureFusion", ".Neg", "Exp node_exp"}));
  }

  void AModuleThatIsCalledTwiceAppearsTwice() {
    const TextModel model =
        OnVector("a = Relu(x) b = Neg(a) y = Relu(b)", {"/act/Relu", "/fc/Neg", "/act/Relu_1"});
    QCOMPARE(Outline(model.Proto()), (Texts{"act", ".Relu", "fc", ".Neg", "act", ".Relu_1"}));
  }

  void ALocalFunctionIsAScopeWithItsCallersAttributes() {
    const TextModel model = OnVector(
        "a = local.Leaky<slope = 0.5>(x) y = local.Leaky<slope = 0.25>(a)", {"first", "second"});
    onnx::ModelProto proto = model.Proto();
    onnx::OnnxParser parser(
        R"(<domain: "local", opset_import: ["" : 21]> Leaky <slope> (u) => (v) )"
        "{ t = LeakyRelu<alpha : float = @slope>(u) v = Neg(t) }");
    QVERIFY(parser.Parse(*proto.add_functions()).IsOK());
    QCOMPARE(Outline(proto),
             (Texts{"first", ".LeakyRelu_0", ".Neg_1", "second", ".LeakyRelu_0", ".Neg_1"}));
    Numbers right = Values(model.inputs.at("x"));
    for (double& x : right) x *= x < 0 ? 0.5 : 0.25;
    QCOMPARE(Values(model.Run(proto, {.repeat = 1}).outputs.at(0)), right);

    onnx::NodeProto& inner = *proto.mutable_functions(0)->mutable_node(1);
    inner.set_domain("local");
    inner.set_op_type("Leaky");
    VERIFY_FAILS(Describe(proto), "its function Leaky calls itself");
  }

  void ASparseWeightIsFilledInOrRefused() {
    const TextModel model = OnVector("y = Mul(x, w)", {});
    onnx::ModelProto proto = model.Proto();
    onnx::SparseTensorProto& sparse = *proto.mutable_graph()->add_sparse_initializer();
    sparse.add_dims(4);
    QVERIFY(onnx::OnnxParser::Parse(*sparse.mutable_values(), "float[1] w = {2.0}").IsOK());
    QVERIFY(onnx::OnnxParser::Parse(*sparse.mutable_indices(), "int64[1] i = {3}").IsOK());
    QCOMPARE(Values(model.Run(proto, {.repeat = 1}).outputs.at(0)),
             (Numbers{0, 0, 0, 2 * model.inputs.at("x")->Get(3)}));
    sparse.mutable_indices()->set_int64_data(0, 4);
    VERIFY_CONTAINS(Describe(proto).blockers.at(0).message, "the sparse w has the index 4");
  }

  void BlockersInsideABranchAreListed() {
    const ProgramRecord program =
        Describe(OnVector("n = NonZero(x) c = Cast<to = 9>(n) y = If<then_branch = t () => "
                          "(float[] r) { r = Unique(x) }, "
                          "else_branch = e () => (float[] r) { r = Neg(x) }>(c)",
                          {})
                     .Proto());
    QCOMPARE(program.blockers.size(), 2);
    QCOMPARE(program.blockers[1].message,
             "node y (If): in its then_branch, at node r: the operator Unique is not supported");
  }

  void OnlyAProductOfBytesIsCalledInt8() {
    const auto says_int8 = [](const char* nodes, const char* dtype) {
      const TextModel model{nodes, {{"x", Random(dtype, {8, 8}, 0, 9)}}};
      return std::ranges::any_of(Describe(model.Proto()).frames, [](const FrameRecord& frame) {
        return frame.callee != kNoFrame && frame.label.find(" int8") != std::string::npos;
      });
    };
    QVERIFY(says_int8("y = MatMulInteger(x, x)", "uint8"));
    QVERIFY(!says_int8("y = MatMul(x, x)", "int32"));
  }

  void EdgesHaveTheirShapes() {
    const TextModel model{"a = Transpose(x) b = Cast<to = 2>(a) y = Cast<to = 1>(b)",
                          {{"x", Random("float32", {2, 3})}}};
    const Record record{.program = Describe(model.Proto())};
    const ScopeGraph graph(record.program, Attribution(record));
    Texts labels;
    for (const auto& [edge, label] : graph.Edges(graph.OpenAtFirst())) labels.push_back(label);
    QCOMPARE(labels, (Texts{"3×2", "uint8 3×2"}));
  }
};
LOOPSCOPE_TEST(ModelScopesTest);

}  // namespace loopscope::test

#include "model_scopes_test.moc"
