#include "analysis/comparison.h"

#include <random>
#include <ranges>
#include <set>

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

  // A row's time in each step, in microseconds. A step has no call of a row whose time is zero.
  using Times = std::function<double(int)>;
  using Rows = std::vector<std::pair<std::string, Times>>;

  // It scatters by 1%, in a pattern that no stall here shares.
  static Times About(double time) {
    return [time](int step) { return time * (1 + 0.002 * (step * 7 % 11 - 5)); };
  }

  static Times Every(int period, double time) {
    return [=](int step) { return step % period == period - 1 ? time : 0; };
  }

  static Times At(const std::set<int>& steps, double time) {
    return [=](int step) { return steps.contains(step) ? time : 0; };
  }

  static std::string Steps(int count, const Rows& rows, bool is_on_gpu = false) {
    Recording recording;
    double time = 10;
    for (int step = 0; step < count; ++step) {
      const double start = time++;
      for (const auto& [name, times] : rows) {
        const double length = std::round(times(step));
        if (length == 0) continue;
        is_on_gpu ? recording.Launch({name, time, time + 2, length})
                  : recording.Operator(name, time, length);
        time += length + 3;
      }
      recording.Step(step, start, time - start);
    }
    return recording.Text();
  }

  // Eight rows of a millisecond, each slower by its factor.
  static Rows Scaled(const Numbers& factors) {
    Rows rows;
    for (size_t i = 0; i < 8; ++i)
      rows.emplace_back(fmt::format("op{}", i), About(1000 * factors[i % factors.size()]));
    return rows;
  }

  static Lines SignificantRows(const Comparison& comparison) {
    Lines names;
    for (const ComparedRow& row : comparison.rows) {
      if (row.is_significant() == true) names.push_back(row.name());
    }
    std::ranges::sort(names);
    return names;
  }

  // No steps, but so many rounds of a long kernel and of some short ones.
  static std::string Window(int rounds, double gemm, int short_kernels = 2) {
    Recording recording;
    double time = 10;
    for (int round = 0; round < rounds; ++round) {
      for (int kernel = 0; kernel <= short_kernels; ++kernel) {
        const double length = kernel == 0 ? gemm : 5;
        recording.Launch({kernel == 0 ? "gemm" : "add", time, time + 3, length});
        time += length;
      }
    }
    return recording.Text();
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
    VERIFY(SignificantAmong(Numbers{0.04, 0.01, 0.02, 0.5}, 0, 0.05) ==
           (Verdicts{false, true, false, false}));
    VERIFY(SignificantAmong(Numbers{0.1, 0.1}, 0.1, 0.05) == Verdicts(2));
  }

  void NoiseIsRarelyCalledAChangeAndASlowdownIsFound() {
    constexpr int kTrials = 400;
    std::mt19937 random(7);
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const std::string before = Simulated(random, 0);
      const Comparison same = Compared(before, Simulated(random, 0));
      if (same.is_significant() == true ||
          std::ranges::count(same.rows, std::optional(true), &ComparedRow::is_significant) > 0)
        ++false_alarms;
      const ComparedRow top = Compared(before, Simulated(random, 0.1)).rows.at(0);
      if (top.name() == "op0" && top.is_significant() == true) ++found;
    }
    qInfo("Of %d trials, %d were false alarms, and %d found the slowdown", kTrials, false_alarms,
          found);
    VERIFY(false_alarms <= kTrials * 5 / 100);
    VERIFY(found >= kTrials * 95 / 100);
  }

  // In each pair, the machine's speed differs by up to 50%, and each row feels a half to one and a
  // half times that. Steps scatter by 3%, so the rank test alone would find nearly every row.
  void DriftBetweenRunsIsRarelyCalledAChange() {
    constexpr int kTrials = 40;
    std::mt19937 random(11);
    std::normal_distribution noise(1.0, 0.03);
    const auto run = [&](double drift, double first_slower) {
      Rows rows;
      for (int i = 0; i < 20; ++i) {
        const double feels = std::uniform_real_distribution(0.5, 1.5)(random);
        const double time = 100 * (20 - i) * std::pow(drift, feels) * (i == 0 ? first_slower : 1);
        rows.emplace_back(fmt::format("op{}", i), [&, time](int) { return time * noise(random); });
      }
      return Steps(20, rows);
    };
    int false_alarms = 0;
    int found = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const double drift = std::uniform_real_distribution(1.0, 1.5)(random);
      const std::string before = run(1, 1);
      const Comparison same = Compared(before, run(drift, 1));
      if (same.is_significant() == true || !SignificantRows(same).empty()) ++false_alarms;
      if (SignificantRows(Compared(before, run(drift, 2))) == Lines{"op0"}) ++found;
    }
    qInfo("Of %d trials, %d were false alarms, and %d found the slowdown", kTrials, false_alarms,
          found);
    VERIFY(false_alarms <= kTrials / 10);
    VERIFY(found >= kTrials * 9 / 10);
  }

  void WhatMovesEveryRowIsInDoubtButFailsTheGate() {
    const std::string before = Steps(20, Scaled({1}));
    const Comparison slower = Compared(before, Steps(20, Scaled({1.2})));
    VERIFY(slower.verdict == ChangeVerdict::kDrift);
    QVERIFY(!slower.is_significant());
    VERIFY(slower.rows.at(0).verdict == ChangeVerdict::kDrift);
    QVERIFY(SignificantRows(slower).empty());
    QCOMPARE(slower.Gate(5), GateResult::kMedianGrew);

    const Comparison far_slower = Compared(before, Steps(20, Scaled({3})));
    VERIFY(far_slower.is_significant() == true);
    VERIFY(SignificantRows(far_slower).size() == 8);
    const Comparison on_gpu =
        Compared(Steps(20, Scaled({1}), true), Steps(20, Scaled({1.2}), true));
    VERIFY(on_gpu.is_significant() == true);
    VERIFY(SignificantRows(on_gpu).size() == 8);
  }

  void ChangedRowsDoNotHideEachOther() {
    const Comparison result =
        Compared(Steps(20, Scaled({1})), Steps(20, Scaled({1.3, 1.3, 0.7, 1, 1, 1, 1, 1})));
    QCOMPARE(SignificantRows(result), (Lines{"op0", "op1", "op2"}));
    VERIFY(result.is_significant() == true);
  }

  void MoreCallsAreNeverDrift() {
    Rows after = Scaled({1.5});
    after.emplace_back("op0", About(300));
    QCOMPARE(SignificantRows(Compared(Steps(20, Scaled({1})), Steps(20, after))), Lines{"op0"});
  }

  void MoreCallsAreFoundAmongNoisyTimes() {
    const Times noisy = [](int step) { return 500 + 400 * (step * 5 % 12); };
    const Comparison result =
        Compared(Steps(12, {{"mm", noisy}}), Steps(12, {{"mm", noisy}, {"mm", noisy}}));
    QCOMPARE(SignificantRows(result), Lines{"mm"});
    // The same work in two calls is no change.
    const Times half = [&](int step) { return 0.52 * noisy(step); };
    const Comparison halved =
        Compared(Steps(12, {{"mm", noisy}}), Steps(12, {{"mm", half}, {"mm", half}}));
    QCOMPARE(SignificantRows(halved), Lines());
  }

  void ARowStallsOnlyIfTheStepsDo() {
    const Comparison result =
        Compared(Steps(12, {{"work", About(1000)}}),
                 Steps(12, {{"work", About(1000)}, {"a", Every(4, 900)}, {"b", At({5}, 800)}}));
    VERIFY(result.verdict == ChangeVerdict::kSlowSteps);
    QVERIFY(SignificantRows(result).empty());
  }

  void ATinyPartOfAStepIsNotSignificant() {
    const Comparison result = Compared(Steps(20, {{"long", About(1e5)}, {"short", About(100)}}),
                                       Steps(20, {{"long", About(1e5)}, {"short", About(200)}}));
    VERIFY(result.rows.at(0).name() == "short");
    VERIFY(result.rows[0].verdict == ChangeVerdict::kSmall);
    VERIFY(result.rows[0].is_significant() == false);
    VERIFY(result.is_significant() == false);
  }

  // The last pair has more steps than samples, and a period that divides a sample.
  void APeriodicStallIsAChange() {
    for (const auto& [count, period] : {std::pair(12, 4), {21, 2}, {100, 30}, {3600, 4}}) {
      const std::string smooth = Steps(count, {{"work", About(1000)}, {"load", About(10)}});
      const std::string stalling =
          Steps(count, {{"work", About(1000)}, {"load", About(10)}, {"load", Every(period, 5000)}});
      const Comparison result = Compared(smooth, stalling);
      QCOMPARE(result.verdict, ChangeVerdict::kStall);
      if (!result.stalls) QFAIL("no stalls were found");
      QVERIFY(result.stalls->is_after);
      QCOMPARE(static_cast<int64_t>(result.stalls->period), static_cast<int64_t>(period));
      QCOMPARE(SignificantRows(result), Lines{"load"});
      VERIFY(result.Gate(5) != GateResult::kPassed);
      const Comparison cured = Compared(stalling, smooth);
      VERIFY(cured.is_significant() == true);
      VERIFY(cured.Gate(5) == GateResult::kPassed);
    }
  }

  void AStallThatBothHaveCountsOnlyIfItGrew() {
    const auto run = [](int count, double stall) {
      return Steps(count, {{"work", About(1000)}, {"save", Every(4, stall)}});
    };
    // One recording ends with a stall, and the other just before one.
    const Comparison same = Compared(run(15, 5000), run(16, 5000));
    VERIFY(same.mean_change() > 0.1);
    VERIFY(same.is_significant() == false);
    QCOMPARE(same.Gate(5), GateResult::kPassed);
    const Comparison longer = Compared(run(16, 5000), run(16, 9000));
    VERIFY(longer.verdict == ChangeVerdict::kStall);
    VERIFY(longer.Gate(5) == GateResult::kMeanGrew);
  }

  void StraySlowStepsAreNeitherConfirmedNorCalledNoise() {
    const std::string smooth = Steps(20, {{"work", About(1000)}});
    for (const std::set<int>& steps : {std::set{9}, {9, 10, 11}, {3, 5, 16}, {5, 7, 9}}) {
      const Comparison result =
          Compared(smooth, Steps(20, {{"work", About(1000)}, {"wait", At(steps, 5000)}}));
      VERIFY(result.verdict == ChangeVerdict::kSlowSteps);
      QVERIFY(!result.is_significant());
      VERIFY(result.rows.at(0).verdict == ChangeVerdict::kSlowSteps);
      QVERIFY(SignificantRows(result).empty());
      QCOMPARE(result.Gate(5), GateResult::kMeanGrew);
      QCOMPARE(result.Gate(100), GateResult::kPassed);
    }
  }

  void RecordingsWithoutStepsMustHoldTheSameWork() {
    const Comparison windows = Compared(Window(10, 90), Window(8, 115));
    QVERIFY(!windows.is_comparable());
    VERIFY(windows.Gate(5) == GateResult::kNotComparable);
    const UnequalWork work = windows.unequal_work.value_or(UnequalWork());
    VERIFY(work.name == "gemm");
    VERIFY(work.calls == (std::array{10.0, 8.0}));
    VERIFY(work.all_calls == (std::array{30.0, 24.0}));

    QCOMPARE(Compared(Window(10, 90), Window(10, 115)).Gate(5), GateResult::kMedianGrew);
    // Fusing the short kernels leaves the work the same.
    QCOMPARE(Compared(Window(10, 90, 4), Window(10, 90, 1)).Gate(5), GateResult::kPassed);
    QVERIFY(!Compared(Window(10, 90), Training().Text()).is_comparable());
  }

  void TheCallsOfReplacedKernelsAreTheirOperators() {
    const auto run = [](const std::vector<Recording::Work>& works) {
      Recording recording;
      for (const double time : {0.0, 1000.0}) {
        recording.Operator("aten::mm", time + 1, 50);
        for (Recording::Work work : works) {
          work.launch += time;
          work.start += time;
          recording.Launch(work);
        }
      }
      return recording.Text();
    };
    const Comparison result = Compared(
        run({{"Memcpy DtoD", 5, 60, 1, 7, 64}, {"split_k", 10, 70, 400}, {"reduce", 15, 470, 99}}),
        run({{"gemm", 5, 70, 500}}));
    const auto row = std::ranges::find(result.rows, true, &ComparedRow::has_other_kernels);
    QVERIFY(row != result.rows.end());
    VERIFY(row->change_ns() == 0);
    QVERIFY(result.is_comparable());
    VERIFY(row->sides[kBefore].calls == 2);
    VERIFY(row->sides[kAfter].calls == 2);
    QCOMPARE(result.SlicesOf(row - result.rows.begin(), kBefore).size(), 4);
  }

  void RowsAndRemainderAddUpToTheStep() {
    const Comparison result =
        Compared(Training{.steps = 12, .noise = 0.5}.Text(),
                 Training{.steps = 12, .loading_more = 80, .noise = 0.5}.Text());
    VERIFY(result.rows.at(0).name() == "load_batch");
    VERIFY(result.rows[0].is_significant() == true);
    VERIFY(result.is_significant() == true);
    QCOMPARE(result.rows[0].change_ns(), 80'000);
    VERIFY(result.rows.at(1).change_ns() == 0);
    VERIFY(result.rows[1].is_significant() == false);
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
    QVERIFY(!result.is_significant());
    QVERIFY(!result.rows.at(0).is_significant());
    QCOMPARE(result.change(), 0.08);
  }

  // The steps differ so much in size that only their pairs show a change.
  void StepsWithoutRowsAreAlsoJudgedInPairs() {
    const auto steps = [](double factor) {
      std::vector<double> ns;
      for (int step = 1; step <= 20; ++step) ns.push_back(factor * 1e6 * step * step);
      return ns;
    };
    QVERIFY(JudgeStepsAlone(steps(1), steps(1.3)) == ChangeVerdict::kShift);
    QVERIFY(JudgeStepsAlone(steps(1), steps(1.03)) == ChangeVerdict::kNoise);
    std::vector<double> unpaired = steps(1.3);
    std::ranges::reverse(unpaired);
    QVERIFY(JudgeStepsAlone(steps(1), unpaired) == ChangeVerdict::kNoise);
  }

  void ReplacedKernelsAreMatchedByTheirOperator() {
    const Comparison result = Compared(Training().Text(), Training{.gemm = "other_gemm"}.Text());
    const auto row = std::ranges::find(result.rows, true, &ComparedRow::has_other_kernels);
    QVERIFY(row != result.rows.end());
    VERIFY(row->name() == "aten::mm");
    QVERIFY(row->is_on_gpu);
    VERIFY(row->sides[kBefore].kernels == Lines{"gemm"});
    VERIFY(row->sides[kAfter].kernels == Lines{"other_gemm"});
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
    VERIFY(result.rows.size() == 2);
    VERIFY(result.rows[0].sides[kBefore].calls == 0);
    VERIFY(result.rows[1].sides[kAfter].calls == 0);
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
    VERIFY(top.name() == "f");
    VERIFY(top.is_significant() == true);
    VERIFY(top.sides[kBefore].calls == 1);
    VERIFY_CONTAINS(top.loops.at(0).name(), 'm');
    VERIFY(top.loops[0].change_ns() > 0.7 * top.change_ns());
  }
};

LOOPSCOPE_TEST(ComparisonTest);

}  // namespace loopscope::test

#include "comparison_test.moc"
