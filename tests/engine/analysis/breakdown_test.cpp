#include "analysis/durations.h"
#include "analysis/flame_tree.h"
#include "analysis/memory_use.h"
#include "analysis/search.h"
#include "analysis/summary.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// Tables, flame trees and memory.
class BreakdownTest : public QObject {
  Q_OBJECT

  // From the root along the largest children.
  static Lines Spine(const FlameTree& tree) {
    Lines lines;
    for (int32_t node = 0; !tree.nodes()[node].children.empty();) {
      node = tree.nodes()[node].children[0];
      lines.push_back(
          fmt::format("{} {:.0f}", tree.NameOf(node), tree.nodes()[node].total_ns / 1000));
    }
    return lines;
  }

  static SummaryRow RowOf(const Summary& summary, const std::string& name) {
    const std::vector<SummaryRow> rows = summary.Rows();
    return rows.at(std::ranges::find(rows, name, &SummaryRow::name) - rows.begin());
  }

  Trace trace_ = TraceOf(Training().Text());
  Analysis analysis_{trace_};

 private Q_SLOTS:
  void RowsHavePercentilesAndTheGpuTimeThatTheyLaunched() {
    Summary summary(GroupBy::kShape, true);
    summary.Add(trace_);
    const SummaryRow loading = RowOf(summary, "load_batch");
    VERIFY(loading.p50_ns == 300'000);
    VERIFY(loading.p99_ns == 2'300'000);
    VERIFY(loading.gpu_ns == 0);
    const SummaryRow product = RowOf(summary, "aten::mm");
    VERIFY(product.shape == "[[8,4],[4,2]]");
    VERIFY(product.gpu_ns == 2'700'000);
    QCOMPARE(RowOf(summary, "train.py(10): forward").gpu_ns, 3'600'000);
    QCOMPARE(SlicesOfRow(trace_, GroupBy::kShape, product, nullptr),
             SlicesNamed(trace_, "aten::mm"));
    summary.Add(trace_);
    VERIFY(RowOf(summary, "load_batch").count == 18);
    VERIFY(RowOf(summary, "load_batch").p50_ns == 300'000);
  }

  void LaunchedWorkCountsOnceAndOnlyInTheRange() {
    Recording recording;
    for (const int start : {1, 2}) recording.Operator("nested", start, 40 - 2 * start);
    recording.Launch({"gemm", 5, 50, 10});
    recording.Launch({"gemm", 25, 60, 7});
    const Trace trace = TraceOf(recording.Text());
    std::array summaries{Summary(GroupBy::kName, true), Summary(GroupBy::kName, true)};
    summaries[0].Add(trace);
    summaries[1].AddRegion(trace, {20'000, 30'000});
    VERIFY(RowOf(summaries[0], "nested").gpu_ns == 17'000);
    VERIFY(RowOf(summaries[1], "nested").gpu_ns == 7000);
  }

  void ATailIsExplainedByWhatIsInsideIt() {
    std::vector<SliceId> steps;
    for (const TraceStep& step : analysis_.marked().steps) steps.push_back(step.slice);
    const Durations durations(trace_, steps);
    const std::vector<double> edges = HistogramEdges(durations.At(0).ns, durations.At(1).ns, 20);
    QCOMPARE(durations.Between(edges.front(), edges.back()).size(), steps.size());
    QCOMPARE(durations.Between(edges[edges.size() - 2], edges.back()).size(), 1);
    const InsideRow top =
        CompareInsides(analysis_, {durations.At(1).slice, durations.At(0.5).slice}).at(0);
    VERIFY(top.name == "load_batch");
    VERIFY(top.ns[0] - top.ns[1] == 2'000'000);
  }

  void TheFlameTreeReachesFromPythonToKernels() {
    const FlameTree down(analysis_, {.of_gpu = true});
    QCOMPARE(Spine(down),
             (Lines{"ProfilerStep 610", "train.py(10): forward 400", "aten::mm 300", "gemm 300"}));
    QCOMPARE(down.TimeUnder(down.Matching("RELU")), 50'000);
    const FlameTree up(analysis_, {.of_gpu = true, .is_bottom_up = true});
    QCOMPARE(Spine(up),
             (Lines{"gemm 300", "aten::mm 300", "train.py(10): forward 300", "ProfilerStep 300"}));
    QCOMPARE(up.SlicesOf(up.nodes()[0].children[0]).size(), 8);
    QCOMPARE(FlameTree(analysis_, {}).nodes()[0].total_ns, 1'000'000);
  }

  void AFlameTreeFollowsARangeOrABaseline() {
    const int64_t start = analysis_.steps()[0].span.begin;
    QCOMPARE(Spine(FlameTree(analysis_, {.region = Region{start + 650'000, start + 700'000}})),
             (Lines{"ProfilerStep 50", "load_batch 50"}));
    const Trace slower = TraceOf(Training{.loading_more = 80}.Text());
    const Analysis after(slower);
    const FlameTree tree(after, {}, &analysis_);
    Lines changed;
    for (int32_t node = 1; node < std::ssize(tree.nodes()); ++node) {
      if (const double change = tree.nodes()[node].total_ns - tree.nodes()[node].before_ns;
          change != 0)
        changed.push_back(fmt::format("{} {}", tree.NameOf(node), change));
    }
    QCOMPARE(changed, (Lines{"ProfilerStep 80000", "load_batch 80000"}));
  }

  void ThePeakListsWhatWasAlive() {
    const MemoryUse use = FindMemoryUse(analysis_).at(0);
    VERIFY(use.name == "GPU 0");
    VERIFY(use.peak_bytes == 5608);
    VERIFY(use.earlier_bytes == 1000);
    Lines alive;
    for (const LiveBlock& block : use.alive)
      alive.push_back(fmt::format("{} {} in {} until {}", block.bytes, trace_.Name(block.owner),
                                  trace_.Name(block.context), block.freed.value_or(0)));
    QCOMPARE(alive, (Lines{"4096 aten::mm in train.py(10): forward until 1095000",
                           "512 aten::relu in train.py(10): forward until 1590000"}));
    QCOMPARE(FindMemoryUse(analysis_, {1'200'000, 1'700'000}).at(0).peak_bytes, 1512);
  }

  void OurOwnRunsHaveStepsAndMemory() {
    const ProfileResult result = RunOnce(
        GraphText({{"x", {256}}},
                  "a = R.nn.softmax(x)\nb = R.nn.softmax(a)\nc = R.nn.softmax(b)\nreturn c"),
        {.repeat = 3});
    const Analysis analysis(result.record.trace);
    QCOMPARE(analysis.steps().size(), 3);
    const MemoryUse use = FindMemoryUse(analysis).at(0);
    VERIFY(use.name == "CPU");
    VERIFY(use.peak_bytes >= 2048);
    VERIFY(use.alive.size() >= 2);
    VERIFY_CONTAINS(result.record.trace.Name(use.alive[0].owner), "softmax");
  }
};

LOOPSCOPE_TEST(BreakdownTest);

}  // namespace loopscope::test

#include "breakdown_test.moc"
