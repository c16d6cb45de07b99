#include "analysis/comparison.h"

#include <random>
#include <ranges>

#include "analysis/conditions.h"
#include "analysis/significance.h"
#include "attribution/compare_records.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class ComparisonTest : public QObject {
  Q_OBJECT

  static Comparison Compared(const std::string& before, const std::string& after) {
    const std::array traces{TraceOf(before), TraceOf(after)};
    return CompareTraces(Analysis(traces[0]), Analysis(traces[1]));
  }

  // Twenty steps of fifty operators of uneven size. The first holds a twentieth of a step.
  static std::string Simulated(std::mt19937& random, double first_slower_by) {
    constexpr int kOperators = 50;
    std::normal_distribution noise(1.0, 0.02);
    std::string text = "[";
    const auto add = [&](std::string_view name, int64_t start, int64_t length) {
      text += fmt::format(R"({}{{"ph":"X","name":"{}","pid":1,"tid":1,"ts":{},"dur":{}}})",
                          text.size() > 1 ? "," : "", name, start, length);
    };
    int64_t time = 1;
    for (int step = 0; step < 20; ++step) {
      const int64_t start = time;
      for (int i = 0; i < kOperators; ++i) {
        // The others add up to 950,000, and the largest is twice the first.
        const double mean = i == 0 ? 50'000 * (1 + first_slower_by)
                                   : (i == 1 ? 100'000 : 850'000.0 * (i - 1) / 1176);
        const int64_t length = std::llround(mean * noise(random));
        add(fmt::format("op{}", i), time, length);
        time += length;
      }
      add(fmt::format("ProfilerStep#{}", step), start, ++time - start);
    }
    return text + "]";
  }

 private Q_SLOTS:
  // The values are SciPy's.
  void TheRankTestAgreesWithAnother() {
    QCOMPARE(MannWhitney(4, 5).PValue(Numbers{1, 2, 3, 6}, Numbers{4, 5, 7, 8, 9}),
             0.06349206349206349);
    std::array<Numbers, 2> tied;
    for (int i = 0; i < 30; ++i) {
      tied[0].push_back(i % 7);
      tied[1].push_back(i % 9 + 1);
    }
    QCOMPARE(MannWhitney(30, 30).PValue(tied[0], tied[1]), 0.008236698339101773);
    QCOMPARE(MannWhitney(3, 3).PValue(Numbers{1, 1, 1}, Numbers{1, 1, 1}), 1.0);
    using Verdicts = std::vector<std::optional<bool>>;
    QVERIFY(SignificantAmong(Numbers{0.04, 0.01, 0.02, 0.5}, 0, 0.05) ==
            (Verdicts{false, true, false, false}));
    QVERIFY(SignificantAmong(Numbers{0.1, 0.1}, 0.1, 0.05) == Verdicts(2));
  }

  void NoiseIsRarelyCalledAChangeAndASlowdownIsFound() {
    constexpr int kTrials = 400;
    std::mt19937 random(7);
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const std::string before = Simulated(random, 0);
      const Comparison same = Compared(before, Simulated(random, 0));
      if (same.is_significant == true ||
          std::ranges::count(same.rows, std::optional(true), &ComparedRow::is_significant) > 0)
        ++false_alarms;
      const ComparedRow top = Compared(before, Simulated(random, 0.1)).rows.at(0);
      if (top.name() == "op0" && top.is_significant == true) ++found;
    }
    qInfo("Of %d trials, %d were false alarms, and %d found the slowdown", kTrials, false_alarms,
          found);
    QVERIFY(false_alarms <= kTrials * 5 / 100 && found >= kTrials * 95 / 100);
  }

  void RowsAndRemainderAddUpToTheStep() {
    const Comparison result =
        Compared(Training{.steps = 12, .noise = 0.5}.Text(),
                 Training{.steps = 12, .loading_more = 80, .noise = 0.5}.Text());
    QVERIFY(result.rows.at(0).name() == "load_batch" && result.rows[0].is_significant == true &&
            result.is_significant == true);
    QCOMPARE(result.rows[0].change_ns(), 80'000);
    QVERIFY(result.rows.at(1).change_ns() == 0 && result.rows[1].is_significant == false);
    QCOMPARE(result.SlicesOf(0, kAfter).size(), 12);
    for (const Side side : kSides) {
      double sum = result.remainder_ns[side];
      for (const ComparedRow& row : result.rows) sum += row.sides[side].ns;
      QCOMPARE(sum, static_cast<double>(result.steps[side].mean.total_ns()));
    }
    QCOMPARE(std::ranges::count(result.rows, "ProfilerStep", &ComparedRow::name), 0);
  }

  void FewStepsGiveNoVerdict() {
    const Comparison result =
        Compared(Training{.steps = 2}.Text(), Training{.steps = 2, .loading_more = 80}.Text());
    QVERIFY(!result.is_significant && !result.rows.at(0).is_significant);
    QCOMPARE(result.change(), 0.08);
  }

  void ReplacedKernelsAreMatchedByTheirOperator() {
    const Comparison result = Compared(Training().Text(), Training{.gemm = "other_gemm"}.Text());
    const auto row = std::ranges::find(result.rows, true, &ComparedRow::has_other_kernels);
    QVERIFY(row != result.rows.end() && row->name() == "aten::mm" && row->is_on_gpu);
    QVERIFY(row->sides[kBefore].kernels == Lines{"gemm"} &&
            row->sides[kAfter].kernels == Lines{"other_gemm"});
  }

  void OnlyWhatCouldExplainAChangeIsACondition() {
    const Trace trace = TraceOf(
        R"({"torch_version": "2.7", "host_name": "box", "traceName": "a.json", "traceEvents": [],
        "metadata": {"pid": 4, "env": {"OMP_NUM_THREADS": "8", "HF_TOKEN": "secret", "NCCL_COMM_ID": "box:1"}}})");
    const std::map<std::string, std::string> facts = ConditionsOf(Analysis(trace));
    const auto keys = std::views::keys(facts);
    QCOMPARE(Lines(keys.begin(), keys.end()),
             (Lines{"OMP_NUM_THREADS", "device", "gpus", "producer", "ranks", "step marker",
                    "steps end with", "threads", "torch_version"}));
  }

  void OtherShapesAreOtherRows() {
    const auto with_shape = [](int size) {
      Recording recording;
      recording.Operator("aten::mm", 1, size, {{size}});
      return recording.Text();
    };
    const Comparison result = Compared(with_shape(10), with_shape(30));
    QVERIFY(result.rows.size() == 2 && result.rows[0].sides[kBefore].calls == 0 &&
            result.rows[1].sides[kAfter].calls == 0);
  }

  void OurOwnRunsAreComparedDownToLoops() {
    const auto run = [](int rounds) {
      return RunOnce(KernelText(
                         "A: T.Buffer(4096), B: T.Buffer(4096)",
                         fmt::format(
                             "for i, j in T.grid(200, 4096):\n  A[j] = T.sqrt(A[j] * A[j] + 1.0)\n"
                             "for k, m in T.grid({}, 4096):\n  B[m] = T.sqrt(B[m] * B[m] + 1.0)",
                             rounds)),
                     {.repeat = 30})
          .record;
    };
    const std::array records{run(200), run(4000)};
    const Analysis before(records[0].trace);
    const Analysis after(records[1].trace);
    const ComparedRow top = CompareRecords({records[0], before}, {records[1], after}).rows.at(0);
    QVERIFY(top.name() == "f" && top.is_significant == true && top.sides[kBefore].calls == 1);
    VERIFY_CONTAINS(top.loops.at(0).name(), 'm');
    QVERIFY(top.loops[0].change_ns() > 0.7 * top.change_ns());
  }
};

LOOPSCOPE_TEST(ComparisonTest);

}  // namespace loopscope::test

#include "comparison_test.moc"
