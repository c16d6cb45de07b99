#include "analysis/overview.h"
#include "analysis/rank_summary.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

// Steps, and what is said of them: the overview and the ranks.
class StepsTest : public QObject {
  Q_OBJECT

  static Lines StepLines(const std::string& text, const StepChoice& choice = {}) {
    const Trace trace = TraceOf(text);
    const Analysis analysis(trace, choice);
    Lines lines;
    for (const TraceStep& step : analysis.marked().steps)
      lines.push_back(fmt::format("{}{}{}", step.span.length() / 1000,
                                  step.is_warm_up ? " warm" : "", step.is_cut_off ? " cut" : ""));
    return lines;
  }

  static std::string Repeats(const char* category, const std::string& name, const Numbers& lengths,
                             const Json& args = Json::object()) {
    Recording recording;
    double time = 10;
    for (const double length : lengths) {
      recording.Add(category, fmt::format(fmt::runtime(name), time), time, length, args);
      recording.Operator("work", time + 1, length / 2);
      time += length;
    }
    return recording.Text();
  }

 private Q_SLOTS:
  void WarmUpAndCutOffStepsStayOutOfAverages() {
    const std::string text = Training{.steps = 3}.Text();
    QCOMPARE(StepLines(text), (Lines{"3000 warm", "1000", "1000", "1000", "3 cut"}));
    QCOMPARE(StepLines(text, {.warm_up = 0}), (Lines{"3000", "1000", "1000", "1000", "3 cut"}));
    QCOMPARE(StepLines(text, {.warm_up = 2}),
             (Lines{"3000 warm", "1000 warm", "1000", "1000", "3 cut"}));
    const Trace trace = TraceOf(text);
    const StepStatistics steady = StatisticsOf(Analysis(trace).steps());
    VERIFY(steady.count == 3);
    VERIFY(steady.median_ns == 1'000'000);
    VERIFY(steady.p95_ns == 1'000'000);
    QCOMPARE(steady.mean.parts(), (std::array<int64_t, 4>{410'000, 50'000, 100'000, 440'000}));
    QCOMPARE(steady.mean.hidden_communication_ns, 50'000);
  }

  void ASpikeLaterOnIsNoWarmUp() {
    QCOMPARE(StepLines(Repeats("Session", "model_run", {100, 100, 900, 100})),
             (Lines{"100", "100", "900", "100"}));
  }

  void EachProducersMarkerIsFound() {
    const Lines expected{"500 warm", "100", "100", "100"};
    const Numbers lengths{500, 100, 100, 100};
    QCOMPARE(StepLines(Repeats("Session", "model_run", lengths)), expected);
    QCOMPARE(StepLines(Repeats("user_annotation", "decode {}", lengths)), expected);
    QCOMPARE(StepLines(Repeats("", "train", lengths, {{"step_num", "1"}})), expected);
    QCOMPARE(StepLines(Repeats("cpu_op", "turn {}", lengths)), Lines{});
    QCOMPARE(StepLines(Repeats("cpu_op", "turn {}", lengths), {"turn"}), expected);
    QCOMPARE(StepLines(Repeats("", "train_step {}", lengths)), expected);
    QCOMPARE(StepLines(Repeats("user_annotation", "enumerate(DataLoader)#Iter.__next__", lengths)),
             Lines{});
    VERIFY_FAILS(StepLines(Training().Text(), {.warm_up = 9}), "no whole step is left");
    VERIFY_FAILS(StepLines(Training().Text(), {"nothing"}),
                 "no slice's name starts with 'nothing'");
  }

  void StepsThatOnlyQueueWorkLastUntilItEnds() {
    Recording recording;
    recording.Add("user_annotation", "epoch_iter", 1, 400);
    for (int step = 0; step < 3; ++step) {
      recording.Add("user_annotation", "step", 10 + 100 * step, 100);
      recording.Launch({"gemm", 15.0 + 100 * step, 20.0 + 1000 * step, 1000});
    }
    QCOMPARE(StepLines(recording.Text()), (Lines{"1010", "1000", "1000"}));
  }

  void AKernelMarksPeriods() {
    QCOMPARE(StepLines(Training{.steps = 3}.Text(), {"gemm"}),
             (Lines{"3000 warm", "1000", "1000", "928 cut"}));
  }

  void RegisteringAHookIsNoPhase() {
    Recording recording;
    recording.Add("user_annotation", "RegisterPostBackwardFunction", 1, 5);
    recording.Add("user_annotation", "backward", 10, 5);
    recording.Add("user_annotation", "register_tokens_forward", 20, 5);
    const Trace trace = TraceOf(recording.Text());
    VERIFY(trace.PurposeOf(0) == Purpose::kNone);
    VERIFY(trace.PurposeOf(1) == Purpose::kBackward);
    VERIFY(trace.PurposeOf(2) == Purpose::kForward);
  }

  void TheKernelThatIsSuggestedComesAtASteadyPace() {
    Recording recording;
    for (int turn = 1; turn < 9; ++turn) {
      for (const int offset : {0, 20}) recording.Launch({"twice", -1, 100.0 * turn + offset, 15});
      recording.Launch({"once", -1, 100.0 * turn + 50, 5});
      recording.Launch({"long_and_short", -1, 100.0 * turn + 10, 40, 9});
      recording.Launch({"long_and_short", -1, 100.0 * turn + 60, 1, 9});
    }
    const Trace trace = TraceOf(recording.Text());
    QCOMPARE(MakeOverview(Analysis(trace), 0).possible_marker, "once");
  }

  void WithoutAGpuTheHostsTimeIsSplit() {
    Recording recording;
    recording.Step(1, 0, 100);
    recording.Operator("aten::to", 10, 30);
    recording.Operator("aten::copy_", 20, 15);
    recording.Add("user_annotation", "gloo:all_reduce", 50, 20);
    recording.Add("user_annotation", "wait for data", 70, 30);
    const Trace trace = TraceOf(recording.Text());
    QCOMPARE(Analysis(trace).steps().at(0).split.parts(),
             (std::array<int64_t, 4>{15'000, 15'000, 20'000, 50'000}));
  }

  void FindingsAreRankedByTheirGainInAStep() {
    const Trace trace = TraceOf(Training().Text());
    const Analysis analysis(trace);
    const Overview overview = MakeOverview(analysis, 2);
    Lines findings;
    for (const Finding& finding : overview.findings)
      findings.push_back(fmt::format("{:.0f} {}", finding.ns / 1000, finding.subject));
    // Launches are late by 307 + 64 µs, but the last step's final 50 µs have no work after them,
    // and so are no gap. After their launches, four pieces of work take 6 + 5 + 8 + 3 µs to start.
    // The wait in aten::item costs little, but without it the host's work would overlap the GPU's.
    QCOMPARE(findings, (Lines{"365 load_batch", "47 aten::item", "300 gemm",
                              "100 ncclDevKernel_AllReduce", "50 Memcpy HtoD", "22 "}));
    QVERIFY(std::ranges::is_sorted(overview.findings, std::greater(), &Finding::gain_ns));
    VERIFY(overview.operators.at(0).name == "aten::mm");
    VERIFY(overview.operators[0].gpu_ns == 300'000);
    VERIFY(overview.kernels.size() == 2);
    VERIFY(overview.kernels[1].name == "ncclDevKernel_AllReduce");
    QCOMPARE(SlicesInSteps(analysis, "gemm").size(), 8);
  }

  void TheStragglerIsTheRankWithTheShortestCollectives() {
    RankSummary summary;
    for (int rank = 0; const double length : {150, 30, 130}) {
      const Trace trace = TraceOf(Training{.rank = rank++, .all_reduce = length}.Text());
      summary.Add(Analysis(trace));
    }
    const RankReport report = summary.Report();
    QCOMPARE(report.straggler, 1);
    QCOMPARE((Numbers{report.ranks[0].waited_ns, report.ranks[1].waited_ns,
                      report.ranks[2].waited_ns, report.ranks[1].caused_ns}),
             (Numbers{120'000, 0, 100'000, 120'000}));
    VERIFY(report.collectives.size() == 8);
    VERIFY(report.collectives[0].mean_wait_ns == 110'000);
  }

  void RanksThatAreAlikeHaveNoStraggler() {
    RankSummary summary;
    for (const int rank : {0, 1}) {
      const Trace trace = TraceOf(Training{.rank = rank}.Text());
      summary.Add(Analysis(trace));
    }
    QVERIFY(!summary.Report().straggler);
  }
};

LOOPSCOPE_TEST(StepsTest);

}  // namespace loopscope::test

#include "steps_test.moc"
