#include "attribution/backend_table.h"
#include "attribution/changes.h"
#include "attribution/frame_times.h"
#include "attribution/heat.h"
#include "attribution/model_totals.h"
#include "record/record_file.h"
#include "report/render.h"
#include "report/results/run.h"
#include "support/file.h"
#include "tests/harness/program.h"
#include "tests/harness/text_model.h"

namespace loopscope::test {

// ONNX Runtime as a backend, as a column beside the others, and as a judge.
class OnnxRuntimeTest : public QObject {
  Q_OBJECT

  static TextModel TwoLayers() {
    return {"a = MatMul(x, w1) b = Relu(a) c = MatMul(b, w2) y = Softmax(c)",
            {{"x", Random("float32", {128, 256})}},
            {{"w1", Random("float32", {256, 1024})},
             {"w2", Random("float32", {1024, 64}, -0.01, 0.01)}},
            {"/net/wide/MatMul", "/net/wide/Relu", "/net/narrow/MatMul", "/net/Softmax"}};
  }
  static TextModel DependsOnData() {
    return {"g = Greater(x, zero) y = NonZero(g)",
            {{"x", Tensor("float32", {1, -1, 2, 0, 3})}},
            {{"zero", Scalar("float32", 0)}}};
  }
  static ProfileResult Run(const TextModel& model, std::vector<std::string> backends,
                           bool check = false) {
    return model.Run(model.Proto(),
                     {.backends = std::move(backends), .threads = 1, .repeat = 5, .check = check});
  }
  static RunInfo InfoOf(const Record& record) { return record.run.value_or(RunInfo()); }
  std::string Write(const TextModel& model) const {
    RunSettings ignored;
    return model.Write(scratch_, ignored, model.Proto());
  }
  Outcome WithLibrary(const std::string& library, const std::vector<std::string>& arguments) const {
    const QByteArray usual = qgetenv("LOOPSCOPE_ONNXRUNTIME");
    qputenv("LOOPSCOPE_ONNXRUNTIME", library.c_str());
    Outcome outcome = Loopscope(arguments);
    qputenv("LOOPSCOPE_ONNXRUNTIME", usual);
    return outcome;
  }

  Scratch scratch_;

 private Q_SLOTS:
  void ItsTimesLandOnTheModelAndSurviveSaving() {
    REQUIRE_ONNX_RUNTIME();
    const Record record = DecodeRecord(EncodeRecord(Run(TwoLayers(), {kRuntimeBackend}).record));
    QVERIFY(InfoOf(record).is_on_runtime());
    QVERIFY(record.trace.problems.empty());
    QCOMPARE(InfoOf(record).wall_ns.size(), 5);
    QCOMPARE(InfoOf(record).unprofiled_wall_ns.size(), 5);
    std::map<std::string, CallSite> calls;
    for (const CallSite& call : CallSites(record))
      calls[call.node != nullptr ? call.node->name : ""] = call;
    QCOMPARE(calls.at("/net/narrow/MatMul").name,
             "MatMul [128, 1024] → [128, 64] in net.narrow/MatMul");
    QCOMPARE(calls.at("/net/narrow/MatMul").count, 5);
    QCOMPARE(calls.at("/net/Softmax").backend, kRuntimeBackend);
    VERIFY(KernelShare(record) <= 1);

    const Attribution times(record);
    const ModelTotals totals(record, times);
    QCOMPARE(totals.layers.size(), 3);
    QCOMPARE(totals.layers[1].name, "net.wide");
    QCOMPARE(totals.layers[1].flops, 2.0 * 128 * 256 * 1024);
    QCOMPARE(totals.layers[0].flops, 2.0 * 128 * 1024 * (256 + 64));
    VERIFY(totals.layers[0].ns >= totals.layers[1].ns + totals.layers[2].ns);
  }

  void EachNodeHasItsFunctionsAndLoops() {
    REQUIRE_ONNX_RUNTIME();
    const Record record = Run(TwoLayers(), {kRuntimeBackend}).record;
    const Attribution times(record);
    const LoopTree& tree = times.loop_tree();
    const size_t hottest = times.Hottest().at(0);
    QVERIFY(tree[hottest].repeats);
    VERIFY(times[hottest].vector_bits >= 128);
    std::vector<std::string> around;
    for (const FrameRecord* at = &record.program.frames[tree[hottest].frame]; at != nullptr;
         at = record.program.Find(at->parent)) {
      if (at->loops.empty()) around.push_back(at->is_name_scope() ? at->label : at->type_key);
    }
    around.resize(5);
    QCOMPARE(around, (std::vector<std::string>{"onnxruntime.Function", "onnxruntime.Node", "MatMul",
                                               "wide", "net"}));

    const Outcome loops =
        Loopscope({"loops", scratch_.Write("run.json", EncodeRecord(record)), "--json"});
    const Json json = Json::parse(loops.out);
    VERIFY_CONTAINS(json["functions"][0]["module"].get<std::string>(), "libonnxruntime");
    QCOMPARE(json["operators"][0]["functions"][0].dump(), json["functions"][0]["name"].dump());
  }

  void ALineHasTheTimeOfItsNodeOnce() {
    REQUIRE_ONNX_RUNTIME();
    const Record record = Run(TwoLayers(), {kRuntimeBackend}).record;
    const Attribution times(record);
    const size_t node = record.program.IndexOf(record.program.dataflow.at(0).frame).value_or(0);
    QCOMPARE(HeatOfSource(record, times).at(record.program.frames[node].line),
             times.Share(times.OfFrame(node).ns));
  }

  void ABlockedModelIsOfferedItAndRunsThere() {
    VERIFY_FAILS(DependsOnData().RunOn("llvm"), "--backend onnxruntime profiles this model");
    REQUIRE_ONNX_RUNTIME();
    const ProfileResult result = DependsOnData().RunOn(kRuntimeBackend);
    QCOMPARE(Values(result.outputs.at(0)), (Numbers{0, 2, 4}));
    QVERIFY(result.record.program.blockers.empty());
    VERIFY_FAILS(Run(DependsOnData(), {kRuntimeBackend}, true), "--check would compare with");
  }

  void ItIsAColumnAndAJudge() {
    REQUIRE_ONNX_RUNTIME();
    const Record record = Run(TwoLayers(), {"llvm", kRuntimeBackend}, true).record;
    QCOMPARE(InfoOf(record).checked_against, kRuntimeBackend);
    QVERIFY(InfoOf(record).check.value_or(CheckResult()).passed);
    QCOMPARE(InfoOf(record).settings.backends, (std::vector<std::string>{"llvm", kRuntimeBackend}));
    const BackendTable table(record);
    for (const BackendTable::Row& row : table.rows) {
      QCOMPARE(row.ran_on, "llvm");
      const RuntimeComparison::Group* group = table.runtime.GroupOf(row.frame);
      QVERIFY(group != nullptr);
      if (row.node == "/net/Softmax")
        QCOMPARE(group->runtime_ops, std::vector<std::string>{"Softmax"});
      if (row.node == "/net/Softmax") QCOMPARE(group->calls.size(), 4);
    }
    const std::string text =
        report::RenderText(report::ProfileReport(record, InfoOf(record), nullptr));
    VERIFY_CONTAINS(text, " for 4 rows");
    QVERIFY(QString::fromStdString(text).count(u" fused ") >= 3);
    for (const char* absent : {"Winner", "the winners", "Largest error"})
      QVERIFY2(text.find(absent) == std::string::npos, absent);
    QCOMPARE(InfoOf(Run(TwoLayers(), {kRuntimeBackend}, true).record).checked_against, "llvm");
  }

  // The interpreter is a thousand times slower, whatever the machine is doing.
  void ASlowKernelSaysSoOnItsRow() {
    REQUIRE_ONNX_RUNTIME();
    const TextModel model{"y = MatMul(x, x)", {{"x", Random("float32", {48, 48})}}};
    const Record record = Run(model, {"reference", kRuntimeBackend}).record;
    const Json json = report::RenderJson(report::ProfileReport(record, InfoOf(record), nullptr));
    for (const char* table : {"calls", "nodes"})
      VERIFY_CONTAINS(json[table][0]["note"].get<std::string>(),
                      "not representative: this work takes");
    VERIFY(json["nodes"][0]["backends"]["onnxruntime"]["call_ns"] <
           json["nodes"][0]["backends"]["reference"]["call_ns"]);
  }

  void AKernelThatNoEngineWouldUseSaysSoToo() {
    const TextModel model{"y = STFT(x, step, _, length)",
                          {{"x", Random("float32", {1, 64, 1})}},
                          {{"step", Scalar("int64", 8)}, {"length", Scalar("int64", 16)}}};
    const RunInfo info = InfoOf(model.RunOn("llvm").record);
    VERIFY_CONTAINS(info.notes.at(0).message, "is not representative: it multiplies by a matrix");
  }

  void ItsErrorsAreNamed() {
    REQUIRE_ONNX_RUNTIME();
    const TextModel outside{
        "y = Gather(w, i)", {{"i", Tensor("int64", {7})}}, {{"w", Random("float32", {3})}}};
    VERIFY_FAILS(outside.RunOn(kRuntimeBackend), "ONNX Runtime failed: ");
    VERIFY_FAILS(outside.RunOn(kRuntimeBackend), "idx=7");
    const TextModel unknown{"y = Mystery(x)", {{"x", Random("float32", {3})}}};
    VERIFY_FAILS(unknown.RunOn(kRuntimeBackend), "ONNX Runtime cannot load the model: ");
    VERIFY_FAILS(unknown.RunOn(kRuntimeBackend), "Mystery");
    VERIFY_FAILS(RunOnce(KernelText("A: T.Buffer((1,), 'int32')", "A[0] = 1"),
                         {.backends = {kRuntimeBackend}}),
                 "it runs only ONNX models");
  }

  void AMissingOrWrongLibraryIsNamed() {
    if (Backends().Load(kRuntimeBackend).loaded == nullptr && qEnvironmentVariableIsEmpty("CI"))
      QSKIP("this build has no such backend");
    const std::vector<std::string> command{"profile", Write(TwoLayers()), "--backend",
                                           kRuntimeBackend};
    const Outcome missing = WithLibrary(scratch_.Path("none.so"), command);
    QCOMPARE(missing.status, 2);
    VERIFY_CONTAINS(missing.err, "none.so, which does not exist");
    VERIFY_CONTAINS(WithLibrary(scratch_.Path(), command).err, "which has no libonnxruntime.so");
    VERIFY_CONTAINS(WithLibrary(scratch_.Write("text.so", "text"), command).err,
                    "cannot be loaded as ONNX Runtime");
    VERIFY_CONTAINS(WithLibrary(scratch_.Path("none.so"), {"backends"}).out,
                    "which does not exist");
    const Outcome beside =
        WithLibrary(scratch_.Path("none.so"),
                    {"profile", command[1], "--backend", "llvm,onnxruntime", "--repeat", "1"});
    QCOMPARE(beside.status, 0);
    VERIFY_CONTAINS(beside.err, "the backend onnxruntime was skipped");
  }

  void AVersionThatLostItsModulesTakesThemFromTheOther() {
    const auto described = [&](std::vector<std::string> names) {
      TextModel model = TwoLayers();
      model.nodes = "a = MatMul(x, w1) y = MatMul(a, w2)";
      model.names = std::move(names);
      return Run(model, {"llvm"}).record;
    };
    const Record named = described({"/wide/MatMul", "/narrow/MatMul"});
    const Record stripped = described({"MatMul_1_quant", "MatMul_2_quant"});
    const Attribution times(stripped);
    QVERIFY(ModelTotals(stripped, times).layers.empty());
    const ModelTotals by_results(stripped, times, &named.program);
    QCOMPARE(by_results.layers.size(), 2);
    QCOMPARE(by_results.inferred_ns, 0);

    ProgramRecord renamed = named.program;
    for (DataflowNode& node : renamed.dataflow) {
      node.name = node.layer == "wide" ? "MatMul" : "MatMul_2";
      node.outputs.clear();
    }
    const ModelTotals by_names(stripped, times, &renamed);
    QCOMPARE(by_names.layers.size(), 1);
    QCOMPARE(by_names.layers[0].name, "narrow");
  }

  void ConvolutionsAreMatchedWhateverItMakesOfThem() {
    REQUIRE_ONNX_RUNTIME();
    for (const auto& [dtype, nodes] :
         {std::pair("float32", R"(a = com.microsoft.FusedConv<activation = "Relu">(x, w) )"
                               R"(y = com.microsoft.FusedConv<activation = "Relu">(a, w))"),
          {"float16", "a = Conv(x, w) b = Conv(a, w) y = Relu(b)"}}) {
      const TextModel model{nodes,
                            {{"x", Random(dtype, {1, 32, 16, 16})}},
                            {{"w", Random(dtype, {32, 32, 3, 3})}},
                            {"/one/Conv", "/two/Conv"}};
      const Record record = Run(model, {kRuntimeBackend}).record;
      const ModelTotals totals(record, Attribution(record));
      QCOMPARE(totals.layers.size(), 2);
      QCOMPARE(totals.layers[0].flops, 2.0 * 32 * 14 * 14 * 32 * 9);
      int nodes_in_totals = 0;
      for (const ModelTotals::Total& op : totals.operators) nodes_in_totals += op.nodes;
      QCOMPARE(nodes_in_totals, std::ssize(InfoOf(record).runtime.value_or(RuntimeTimes()).nodes));
    }
  }

  void DifferentNodesAreNotPairedByTheirOrder() {
    REQUIRE_ONNX_RUNTIME();
    const auto run = [](const char* nodes) {
      return Run({nodes, {{"x", Random("float32", {64, 64})}}}, {kRuntimeBackend}).record.program;
    };
    const ProgramRecord before = run("a = Softmax(x) y = MatMul(a, x)");
    const ProgramRecord after = run("a = MatMul(x, x) y = Erf(a)");
    const std::vector<size_t> matches = MatchTreeNodes(before, after);
    const LoopTree tree(after);
    int nodes = 0;
    for (size_t i = 0; i < tree.size(); ++i) {
      if (after.frames[tree[i].frame].type_key != runtime_frame::kNode) continue;
      QCOMPARE(matches[i], kNoTreeNode);
      ++nodes;
    }
    QCOMPARE(nodes, 2);
  }

  void AProductOfUnknownShapeLeavesNoRate() {
    REQUIRE_ONNX_RUNTIME();
    const TextModel model{
        "a = MatMul(x, x) n = NonZero(a) c = Cast<to = 1>(n) t = Transpose(c) y = MatMul(c, t)",
        {{"x", Random("float32", {64, 64})}},
        {},
        {"/a/MatMul", "/b/NonZero", "/b/Cast", "/a/Transpose", "/a/MatMul_1"}};
    const Record record = Run(model, {kRuntimeBackend}).record;
    const ModelTotals totals(record, Attribution(record));
    QCOMPARE(totals.layers.at(0).name, "a");
    QVERIFY(!totals.layers[0].flops);
  }

  void EachCallOfALocalFunctionHasItsOwnTime() {
    REQUIRE_ONNX_RUNTIME();
    TextModel model = TwoLayers();
    model.nodes = "a = local.Dense(x, w1) y = local.Dense(a, w2)";
    model.names = {"wide", "narrow"};
    onnx::ModelProto proto = model.Proto();
    onnx::OnnxParser parser(
        R"(<domain: "local", opset_import: ["" : 21]> Dense (u, w) => (v) { v = MatMul(u, w) })");
    QVERIFY(parser.Parse(*proto.add_functions()).IsOK());
    const Record record =
        model.Run(proto, {.backends = {kRuntimeBackend}, .repeat = 3, .sampler = "off"}).record;
    const ModelTotals totals(record, Attribution(record));
    QCOMPARE(totals.layers.size(), 2);
    QCOMPARE(totals.layers[0].name, "wide");
    QCOMPARE(totals.layers[0].flops,
             2.0 * static_cast<double>(model.inputs.at("x")->size()) * 1024);
  }

  void TwoVersionsOfAModelAreComparedByLayer() {
    TextModel quantised = TwoLayers();
    quantised.nodes =
        "a = com.microsoft.DynamicQuantizeMatMul(x, q, s) b = Relu(a) y = MatMul(b, w2)";
    quantised.weights.insert(
        {{"q", Random("int8", {256, 1024}, -9, 9)}, {"s", Scalar("float32", 0.1)}});
    quantised.names = {"/net/wide/MatMul_quant", "/net/wide/Relu", "/net/head/MatMul"};
    const std::array records{Run(TwoLayers(), {"llvm"}).record, Run(quantised, {"llvm"}).record};
    const Outcome compared =
        Loopscope({"compare", scratch_.Write("a.json", EncodeRecord(records[0])),
                   scratch_.Write("b.json", EncodeRecord(records[1])), "--json"});
    std::map<std::string, Json> layers;
    for (const Json& layer : Json(Json::parse(compared.out)["layers"]))
      layers[layer["name"].is_null() ? "" : layer["name"]] = layer;
    QCOMPARE(layers.size(), 5);
    for (size_t side = 0; const char* key : {"before_ns", "after_ns"}) {
      const Record& record = records[side++];
      QCOMPARE(layers["net.wide"][key].get<int64_t>(),
               std::llround(ModelTotals(record, Attribution(record)).layers.at(1).ns));
    }
    QVERIFY(layers["net.narrow"]["after_ns"].is_null());
    QVERIFY(layers["net.head"]["before_ns"].is_null());
  }
};
LOOPSCOPE_TEST(OnnxRuntimeTest);

}  // namespace loopscope::test

#include "onnx_runtime_test.moc"
