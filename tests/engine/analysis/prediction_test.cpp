#include "analysis/replay/prediction.h"

#include <random>

#include "analysis/overview.h"
#include "formats/trace_files.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class PredictionTest : public QObject {
  Q_OBJECT

  using Subject = WhatIf::Subject;

  // A program that is simulated, so that the truth about any change is another simulation. Each
  // step loads a batch, launches kernels of two sorts, and may wait for them.
  struct Program {
    double load = 300;
    double dispatch = 10;
    double gemm = 40;
    double relu = 5;
    int layers = 20;
    const char* sync = "cudaStreamSynchronize";  // Or null.

    std::string Text() const {
      constexpr int kSteps = 40;
      Recording recording;
      double host = 1;
      double device = 0;
      for (int step = 0; step < kSteps; ++step) {
        const double begin = host;
        recording.Add("user_annotation", "load_batch", host, load);
        host += load;
        for (int kernel = 0; kernel < 2 * layers; ++kernel) {
          const double length = kernel % 2 == 0 ? gemm : relu;
          recording.Operator("aten::op", host, dispatch);
          host += dispatch;
          device = std::max(device + 1, host + 4);
          recording.Launch({kernel % 2 == 0 ? "gemm" : "relu", host - 2, device, length});
          device += length;
        }
        if (sync != nullptr) {
          const double end = std::max(host, device) + 3;
          recording.Add("cuda_runtime", sync, host, end - host);
          host = end;
        }
        recording.Step(step, begin, host - begin);
      }
      return recording.Text();
    }
  };

  static Prediction Predicted(const Trace& trace, const std::vector<WhatIf>& changes) {
    const Analysis analysis(trace, {.warm_up = 2});
    return Predict(ReplayGraph(analysis), changes);
  }
  static double StepMicros(const std::string& text, const std::vector<WhatIf>& changes = {}) {
    const Prediction prediction = Predicted(TraceOf(text), changes);
    return (changes.empty() ? prediction.measured_ns : prediction.predicted_ns.value_or(-1000)) /
           1000;
  }

  // Each rank computes for its time, and all then end an all-reduce of 100 µs together.
  static Trace Ranks(const Numbers& compute, bool has_gpu) {
    const Scratch scratch;
    std::vector<std::filesystem::path> files;
    const double last = std::ranges::max(compute);
    for (int rank = 0; rank < std::ssize(compute); ++rank) {
      Recording recording(rank);
      const std::string name = fmt::format("work_of_{}", rank);
      for (int step = 0; step < 6; ++step) {
        const double time = 1 + step * (last + 120);
        recording.OnThread(90);
        recording.Step(step, time, last + 120);
        if (has_gpu) {
          recording.Launch({name, time + 1, time + 10, compute[rank]});
          recording.Launch({"ncclDevKernel_AllReduce", time + 4, time + 10 + compute[rank],
                            last - compute[rank] + 100, 9});
          recording.Add("cuda_runtime", "cudaDeviceSynchronize", time + 8, last + 104);
          continue;
        }
        recording.Operator(name, time + 10, compute[rank]);
        recording.OnThread(91);
        recording.Add("user_annotation", "gloo:all_reduce", time + 10 + compute[rank],
                      last - compute[rank] + 100);
      }
      files.emplace_back(scratch.Write(fmt::format("{}.json", rank), recording.Text()));
    }
    return ReadTraceFiles(files);
  }

 private Q_SLOTS:
  static void APredictionAgreesWithTheChangedProgram() {
    std::mt19937 random(5);
    const auto any = [&](std::initializer_list<double> values) {
      return values.begin()[random() % values.size()];
    };
    for (int round = 0; round < 30; ++round) {
      const Program before{any({20, 300, 3000}),
                           any({4, 10, 60}),
                           any({10, 40, 200}),
                           any({2, 5}),
                           10,
                           round % 3 == 0 ? nullptr : "cudaStreamSynchronize"};
      const double load = any({0, 0.5, 1, 2});
      const double gemm = any({0.1, 0.5, 1, 3});
      Program after = before;
      after.load *= load;
      after.gemm *= gemm;
      const Prediction prediction =
          Predicted(TraceOf(before.Text()),
                    {{Subject::kName, "load_batch", load}, {Subject::kClass, "gemm", gemm}});
      VERIFY(std::abs(prediction.replayed_ns / prediction.measured_ns - 1) < 0.001);
      const double truth = 1000 * StepMicros(after.Text());
      VERIFY(std::abs(prediction.predicted_ns.value_or(0) / truth - 1) < 0.01);
    }
  }

  static void RemovingASynchronisationLetsTheHostRunAhead() {
    const double truth = StepMicros(Program{.sync = nullptr}.Text());
    VERIFY(truth < 0.8 * StepMicros(Program().Text()));
    VERIFY(std::abs(StepMicros(Program().Text(), {{Subject::kName, "Synchronize", 0}}) / truth -
                    1) < 0.02);
  }

  static void AWaitThatIsNotKnownAsOneShrinksToo() {
    const Program polling{.gemm = 200, .sync = "someDriverPoll"};
    Program faster = polling;
    faster.gemm = 100;
    VERIFY(std::abs(StepMicros(polling.Text(), {{Subject::kName, "gemm", 0.5}}) /
                        StepMicros(faster.Text()) -
                    1) < 0.01);
  }

  static void ALoopOfPollsIsAWait() {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      const double time = 1 + 1000 * step;
      recording.Step(step, time, 1000);
      recording.Launch({"gemm", time + 1, time + 10, 800});
      for (int poll = 1; poll <= 82; ++poll)
        recording.Add("cuda_runtime", "cudaEventQuery", time + 10 * poll, 1);
    }
    QCOMPARE(StepMicros(recording.Text(), {{Subject::kName, "gemm", 0.5}}), 600);
  }

  // The side stream ended early enough to hold nothing back, until the main one became faster.
  static void AStreamWaitsForAnotherWithoutARecordOfWhich() {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      const double time = 1 + 1200 * step;
      recording.Step(step, time, 1200);
      recording.Launch({"gemm", time + 1, time + 10, 1000});
      recording.Launch({"side", time + 4, time + 13, 800, 9});
      recording.Add("cuda_runtime", "cudaEventRecord", time + 7, 1);
      recording.Add("cuda_runtime", "cudaStreamWaitEvent", time + 9, 1);
      recording.Launch({"join", time + 11, time + 1010, 100});
      recording.Add("cuda_runtime", "cudaDeviceSynchronize", time + 14, 1100);
    }
    QCOMPARE(StepMicros(recording.Text(), {{Subject::kName, "gemm", 0.5}}), 1003);
  }

  static void WithoutLaunchOverheadTheDeviceSetsThePace() {
    const Program bound{.load = 2000, .dispatch = 100};
    VERIFY(std::abs(StepMicros(bound.Text(), {{Subject::kLaunchOverhead}}) /
                        StepMicros(Program{.load = 2000, .dispatch = 3}.Text()) -
                    1) < 0.05);
  }

  static void ARankGainsOnlyUntilAnotherIsLast() {
    for (const bool has_gpu : {true, false}) {
      const Trace trace = Ranks({1000, 3000, 2000}, has_gpu);
      const auto micros = [&](const WhatIf& change) {
        return std::round(Predicted(trace, {change}).predicted_ns.value_or(0) / 1000);
      };
      QCOMPARE(micros({Subject::kName, "work_of_0", 0.5}), 3120);
      QCOMPARE(micros({Subject::kName, "work_of_1", 0.5}), 2120);
      QCOMPARE(micros({Subject::kName, "work_of_", 0.5}), 1620);
      QCOMPARE(micros({Subject::kCommunication}), 3020);
    }
  }

  static void WorkOnAnotherThreadGetsNoPrediction() {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      recording.OnThread(90);
      recording.Step(step, 1 + 100 * step, 100);
      recording.Operator("aten::mm", 2 + 100 * step, 50);
      recording.OnThread(91);
      recording.Operator("decode_image", 2 + 100 * step, 30);
    }
    const Trace trace = TraceOf(recording.Text());
    QVERIFY(!Predicted(trace, {{Subject::kName, "decode", 0}}).predicted_ns);
    QCOMPARE(Predicted(trace, {{Subject::kName, "mm", 0.5}}).predicted_ns.value_or(0), 75'000);
  }

  static void FindingsAreInOrderOfGainAndNotOfCost() {
    // The kernel has most of the step, but the host could not launch it any sooner.
    const Trace trace =
        TraceOf(Program{.load = 400, .dispatch = 50, .gemm = 85, .sync = nullptr}.Text());
    const std::vector<Finding> findings = MakeOverview(Analysis(trace), 5).findings;
    QVERIFY(findings.at(0).activity == HostActivity::kDataLoading);
    VERIFY(std::abs(findings[0].gain_ns.value_or(0) - 400'000) < 20'000);
    const auto kernel = std::ranges::find(findings, Finding::Kind::kKernel, &Finding::kind);
    QVERIFY(kernel != findings.end());
    VERIFY(kernel->ns > findings[0].ns);
    VERIFY(kernel->gain_ns.value_or(1e9) < 10'000);
  }

  static void ThePredictedTimelineHasThePredictedSteps() {
    const Trace trace = TraceOf(Program().Text());
    const Analysis analysis(trace);
    const std::vector<WhatIf> changes{{Subject::kName, "gemm", 0.5}};
    const PredictedTimeline timeline = PredictTimeline(ReplayGraph(analysis), changes);
    const double truth = 1000 * StepMicros(Program{.gemm = 20}.Text());
    QCOMPARE(timeline.predicted_step.length(), std::llround(truth));
    QCOMPARE(StatisticsOf(Analysis(timeline.trace).steps()).median_ns, std::llround(truth));
  }
};
LOOPSCOPE_TEST(PredictionTest);

}  // namespace loopscope::test

#include "prediction_test.moc"
