#include "analysis/efficiency/efficiency.h"

#include "analysis/efficiency/collective_rates.h"
#include "formats/read_trace.h"
#include "support/file.h"
#include "support/text.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class EfficiencyTest : public QObject {
  Q_OBJECT

  static Json Inputs(const std::string& dims, const std::string& values,
                     const std::string& type = "c10::Half") {
    Json args{{"Input Dims", Json::parse(dims)}, {"Concrete Inputs", SplitList(values, ';')}};
    for (const Json& shape : Json::parse(dims))
      args["Input type"].push_back(shape.empty() ? "Scalar" : type);
    return args;
  }

  static Efficiency OfOneCall(const std::string& name, const Json& args,
                              const PeakOverride& peaks = {}, const char* kernel = "k") {
    Recording recording;
    recording.Add("cpu_op", name, 1, 10, args);
    recording.Launch({kernel, 2, 20, 1000});
    const Trace trace = TraceOf(recording.Text());
    return MeasureEfficiency(Analysis(trace), peaks);
  }

 private Q_SLOTS:
  // Without a bias or a causal mask, the FLOPs of products are those of PyTorch's FlopCounterMode.
  static void FormulasGiveTheCost_data() {
    QTest::addColumn<QString>("dims");
    QTest::addColumn<QString>("values");
    QTest::addColumn<double>("flops");
    QTest::addColumn<double>("elements");
    const auto row = [](const char* name, const char* dims, const char* values, double flops,
                        double elements) {
      QTest::newRow(name) << QString(dims) << QString(values) << flops << elements;
    };
    row("aten::bmm", "[[3,4,5],[3,5,6]]", "", 720, 60 + 90 + 72);
    row("aten::baddbmm", "[[3,4,6],[3,4,5],[3,5,6],[],[]]", "", 720 + 72, 60 + 90 + 72 + 72);
    row("aten::mv", "[[4,5],[5]]", "", 40, 20 + 5 + 4);
    row("aten::_scaled_mm", "[[16,32],[32,8],[],[],[],[],[],[]]", ";;;;;;6;False", 8192,
        512 + 256 + 2 * 128);
    row("aten::_grouped_mm", "[[16,8],[4,8,2],[4],[],[]]", "", 512, 128 + 64 + 32);
    row("aten::convolution grouped", "[[2,8,9,9],[6,4,3,3],[6],[],[],[],[],[],[]]",
        ";;;[2, 2];[1, 1];[2, 2];False;[0, 0];2", 13824 + 192, 1296 + 216 + 192 + 6);
    row("aten::convolution transposed", "[[1,4,5],[4,3,3],[],[],[],[],[],[],[]]",
        ";;;[2];[1];[1];True;[1];2", 360, 20 + 36 + 60);
    row("aten::convolution_backward", "[[2,6,4,4],[2,3,6,6],[6,3,3,3],[],[],[],[],[],[],[],[]]",
        ";;;[0];[1, 1];[0, 0];[1, 1];False;[0, 0];1;[False, True, False]", 10368, 192 + 216 + 162);
    row("aten::_scaled_dot_product_efficient_attention",
        "[[2,4,8,16],[2,2,32,16],[2,2,32,8],[],[],[],[]]", ";;;;True;0.;False", 98304,
        1024 + 2048 + 1024 + 512);
    row("aten::_scaled_dot_product_cudnn_attention causal",
        "[[1,1,8,4],[1,1,32,4],[1,1,32,4],[],[],[],[]]", ";;;;True;0.;True", 2 * 32 * 8,
        32 + 128 + 128 + 32);
    row("flash_attn::_flash_attn_forward", "[[1,8,1,4],[1,32,1,4],[1,32,1,4],[],[],[],[]]",
        ";;;0.;0.5;True;-1", 2 * (256 - 32) * 8, 32 + 128 + 128 + 32);
    row("aten::_scaled_dot_product_flash_attention_for_cpu_backward",
        "[[1,2,8,4],[1,2,8,4],[1,2,8,4],[1,2,8,4],[1,2,8,4],[1,2,8],[],[]]", ";;;;;;0.;False", 5120,
        8 * 64);
    row("aten::add_", "[[4,5],[5],[]]", ";;1", 20, 20 + 5 + 20);
    row("aten::sum", "[[4,5,6],[],[]]", ";[0, -1];False", 120, 120 + 5);
    row("triton_poi_fused_embedding_0", "[[1000,8],[2,8],[]]", ";;16", 16, 16 + 16);
  }
  static void FormulasGiveTheCost() {
    QFETCH(const QString, dims);
    QFETCH(const QString, values);
    QFETCH(const double, flops);
    QFETCH(const double, elements);
    const Efficiency efficiency = OfOneCall(SplitList(QTest::currentDataTag(), ' ')[0],
                                            Inputs(dims.toStdString(), values.toStdString()));
    QCOMPARE(efficiency.operators.at(0).cost.flops.value_or(-1), flops);
    QCOMPARE(efficiency.operators.at(0).cost.bytes.value_or(-1), 2 * elements);
  }

  static void InputsThatDoNotSettleACostGiveNone() {
    const auto cost = [](const char* name, const char* dims, const char* values) {
      return OfOneCall(name, Inputs(dims, values)).operators.at(0).cost;
    };
    QVERIFY(!cost("aten::convolution", "[[1,3,8,8],[4,3,3,3],[],[],[],[],[],[],[]]", "").flops);
    QVERIFY(
        !cost("aten::convolution", "[[1,3,8],[4,3,3],[],[],[],[],[],[],[]]", ";;;[0];[0];[1];False")
             .flops);
    QVERIFY(!cost("aten::mm", "[[4,5],[6,7]]", "").flops);
    QVERIFY(!cost("aten::_flash_attention_forward", "[[64,2,8],[64,2,8],[64,2,8]]", "").flops);
    QVERIFY(!cost("flash_attn::_flash_attn_forward",
                  "[[1,64,2,8],[1,64,2,8],[1,64,2,8],[],[],[],[]]", ";;;0.;0.5;True;16")
                 .flops);
    const OperatorCost untyped =
        OfOneCall("aten::mm", Inputs("[[4,5],[5,7]]", "", "")).operators.at(0).cost;
    QCOMPARE(untyped.flops.value_or(0), 280);
    QVERIFY(!untyped.bytes);
  }

  static void AShareNeedsAPeakAndNeverExceedsIt() {
    const Json args = Inputs("[[1000,1000],[1000,1000]]", "");  // 2 GFLOP and 6 MB in 1 ms.
    const auto row = [&](const PeakOverride& peaks) {
      return OfOneCall("aten::mm", args, peaks).operators.at(0);
    };
    QVERIFY(!row({}).share_of_peak());
    QCOMPARE(row({8, 60}).share_of_peak().value_or(0), 0.25);
    QVERIFY(row({8, 60}).place.bound == RooflinePlace::Bound::kCompute);
    QCOMPARE(row({8, 12}).saving_ns().value_or(0), 500'000);
    QVERIFY(row({8, 12}).place.bound == RooflinePlace::Bound::kMemory);
    QVERIFY(row({1, 60}).exceeds_roof());
    QVERIFY(!row({1, 60}).share_of_peak());
  }

  static void OnlyAWholeKnownGpuHasPeaks() {
    const auto peak = [](const char* model, int64_t multiprocessors) {
      return FindPeaks({.model = model, .multiprocessors = multiprocessors}, {})
          .FlopsOf(Precision::kBfloat16)
          .value_or(0);
    };
    QCOMPARE(peak("NVIDIA H100 80GB HBM3", 132), 989e12);
    QCOMPARE(peak("NVIDIA H100 PCIe", 114), 756e12);
    QCOMPARE(peak("NVIDIA H100 80GB HBM3 MIG 1g.10gb", 16), 0);
    QCOMPARE(peak("AMD Instinct MI300X", 38), 0);
    QCOMPARE(peak("NVIDIA H200 NVL", 132), 0);
    QCOMPARE(peak("Tesla T4", 40), 0);
  }

  static void TheUsersTableOfPeaksComesFirst() {
    const Scratch scratch;
    const auto restore = qScopeGuard([] { qunsetenv("LOOPSCOPE_GPU_PEAKS"); });
    qputenv(
        "LOOPSCOPE_GPU_PEAKS",
        scratch
            .Write("p.json",
                   R"({"gpus": [{"name": "Mine", "model": "Tesla T4", "gbps": 2, "tflops": {}}]})")
            .c_str());
    QCOMPARE(FindPeaks({.model = "Tesla T4"}, {}).bytes.value_or(0), 2e9);
    QCOMPARE(FindPeaks({.model = "NVIDIA L4"}, {}).name, "L4");
    scratch.Write("p.json", R"({"gpus": [{"name": "Mine"}]})");
    VERIFY_FAILS(FindPeaks({.model = "Tesla T4"}, {}), "not a table of GPU peaks");
  }

  static void Float32MayRunAsTf32() {
    const auto precision = [](const char* kernel) {
      return PrecisionName(OfOneCall("aten::mm", Inputs("[[4,4],[4,4]]", "", "float"), {}, kernel)
                               .operators.at(0)
                               .cost.precision);
    };
    QCOMPARE(precision("ampere_sgemm_128x64_nn"), "float32");
    QCOMPARE(precision("cutlass::Kernel<cutlass_80_tensorop_s1688gemm_128x128_32x3_nn_align4>"),
             "tf32");
  }

  static void AKernelsNameAndItsOperatorGiveItsClass() {
    for (const auto& [kernel, caller, wanted] : std::vector<std::array<const char*, 3>>{
             {"nvjet_tst_192x192_64x4_2x1_v_bz_TNN", "x", "gemm"},
             {"volta_sgemm_128x64_nt", "aten::cudnn_convolution", "convolution"},
             {"cudnn::ops::nchwToNhwcKernel", "aten::cudnn_convolution", "copy"},
             {"pytorch_flash::flash_fwd_kernel<cutlass::bfloat16_t>", "x", "attention"},
             {"elementwise_kernel<128, 2>", "aten::copy_", "copy"},
             {"vectorized_elementwise_kernel<4, convert>", "aten::add", "elementwise"},
             {"triton_poi_fused_addmm_convolution_relu_3", "x", "elementwise"},
             {"triton_red_fused_native_layer_norm_1", "x", "normalisation"},
             {"reduce_kernel<512, 1>", "aten::sum", "reduction"},
             {"split_embedding_backward<fbgemm_gpu::Half>", "x", "other"},
             {"ncclDevKernel_AllReduce", "x", "communication"}}) {
      const Efficiency efficiency = OfOneCall(caller, Json::object(), {}, kernel);
      const auto* found = std::ranges::find_if(
          efficiency.classes, [](const ClassBreakdown& one) { return !one.slices.empty(); });
      QCOMPARE(ClassKey(static_cast<WorkClass>(found - efficiency.classes.begin())), wanted);
    }
  }

  static void BusBandwidthFollowsThePattern() {
    using enum Collective::Pattern;
    for (const auto& [pattern, factor] :
         {std::pair(kAllReduce, 1.5), {kAllGather, 0.75}, {kOther, 1}, {kUnpaired, 1}})
      QCOMPARE(BusBandwidth({.pattern = pattern, .group_size = 4, .bytes = 1000}, 1000).value_or(0),
               factor * 1e9);
  }

  static void AGroupOfCollectivesIsNotNamedAfterOneCall() {
    Recording recording;
    for (int call = 0; call < 2; ++call) {
      const std::string name = fmt::format("nccl:all_reduce, op_id = {}", 7 + call);
      recording.Add("kernel", "ncclDevKernel_AllReduce", 100 * call, 10,
                    {{"Collective name", name}});
    }
    const Trace trace = TraceOf(recording.Text());
    const std::vector<CollectiveRate> rates = FindCollectiveRates(Analysis(trace));
    QCOMPARE(rates.size(), 1);
    QCOMPARE(rates[0].slices.size(), 2);
    QCOMPARE(rates[0].what.name, "nccl:all_reduce");
  }

  static void RealTracesGiveTheCostsOfTheOracle() {
    const std::filesystem::path folder = qgetenv("LOOPSCOPE_CORPUS").toStdString();
    if (folder.empty()) QSKIP("LOOPSCOPE_CORPUS is not set");
    std::map<std::string, std::vector<OperatorRow>> rows_of_trace;
    for (const Json& wanted : Json::parse(ReadFile(folder / "flops_oracle.json"))) {
      std::vector<OperatorRow>& rows = rows_of_trace[wanted["trace"]];
      if (rows.empty()) {
        const Trace trace = ReadTraceFile(folder / wanted["trace"].get<std::string>());
        rows = MeasureEfficiency(Analysis(trace)).operators;
      }
      const auto row = std::ranges::find_if(rows, [&](const OperatorRow& one) {
        return wanted["name"] == one.name && JsonText(wanted["dims"]) == one.dims;
      });
      QVERIFY2(row != rows.end(), JsonText(wanted).c_str());
      QCOMPARE(row->calls, wanted["calls"].get<int64_t>());
      QCOMPARE(row->ns, wanted["gpu_ns"].get<int64_t>());
      QCOMPARE(row->cost.flops.value_or(0), wanted["flops"].get<double>());
      QCOMPARE(row->cost.bytes.value_or(0), wanted["bytes"].get<double>());
    }
    QCOMPARE(rows_of_trace.size(), 3);
  }

  static void NestedOperatorsCountOnce() {
    Recording recording;
    const Json args =
        Inputs("[[1,1,4],[1,1,2],[],[],[],[],[],[],[]]", ";;;[1];[0];[1];False;[0];1");
    recording.Operator("aten::conv1d", 1, 40);
    recording.Add("cpu_op", "aten::convolution", 2, 30, args);
    recording.Add("cpu_op", "aten::_convolution", 3, 20, args);
    recording.Launch({"transpose", 4, 20, 10});
    recording.Launch({"fprop", 8, 30, 30});
    const Trace trace = TraceOf(recording.Text());
    const std::vector<OperatorRow> rows = MeasureEfficiency(Analysis(trace)).operators;
    QCOMPARE(rows.size(), 1);
    QCOMPARE(fmt::format("{} {} {}", rows[0].name, rows[0].calls, rows[0].ns),
             "aten::convolution 1 40000");
  }
};
LOOPSCOPE_TEST(EfficiencyTest);

}  // namespace loopscope::test

#include "efficiency_test.moc"

#include <QScopeGuard>
