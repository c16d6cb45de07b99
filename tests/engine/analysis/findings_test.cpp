#include "analysis/overview.h"
#include "analysis/phase_comparison.h"
#include "analysis/rank_summary.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class FindingsTest : public QObject {
  Q_OBJECT

  using Kind = Finding::Kind;
  // Adds the events of one step, given the time at which the step begins.
  using Body = std::function<void(Recording&, double)>;

  // Six steps of 10 ms. Each has a matrix product of 4 ms at its start, and then whatever is added.
  static std::string Job(bool has_gpu, const Body& body) {
    Recording recording;
    for (int step = 0; step < 6; ++step) {
      const double time = 100 + 10'000 * step;
      recording.Step(step, time, 10'000);
      recording.Operator("aten::mm", time + 1, has_gpu ? 10 : 4000);
      if (has_gpu) recording.Launch({"gemm", time + 2, time + 4, 4000});
      body(recording, time);
    }
    return recording.Text();
  }

  static Overview OverviewOf(const std::string& text) {
    const Trace trace = TraceOf(text);
    return MakeOverview(Analysis(trace), 10);
  }

  // Steps of these lengths, each after `pause` in a data loader.
  static std::string Loop(const Numbers& lengths, double pause = 0,
                          const char* name = "train_step") {
    Recording recording;
    double time = 1;
    for (const double length : lengths) {
      if (pause > 0)
        recording.Add("user_annotation", "enumerate(DataLoader)#Iter.__next__", time, pause);
      time += pause;
      recording.Add("user_annotation", name, time, length);
      recording.Launch({"gemm", time + 1, time + 4, length - 5});
      time += length;
    }
    return recording.Text();
  }

  static Comparison Compared(const std::string& before, const std::string& after) {
    const std::array traces{TraceOf(before), TraceOf(after)};
    return CompareTraces(Analysis(traces[0]), Analysis(traces[1]));
  }

  // Each rank computes for its time, and then all end an all-reduce 100 µs after the last has come.
  static RankReport Ranks(const std::function<double(int rank, int step)>& compute) {
    RankSummary summary;
    for (int rank = 0; rank < 4; ++rank) {
      Recording recording(rank);
      double time = 1;
      for (int step = 0; step < 8; ++step) {
        const double own = compute(rank, step);
        const double last =
            std::max({compute(0, step), compute(1, step), compute(2, step), compute(3, step)});
        recording.Step(step, time, last + 110);
        recording.Launch({"gemm", time + 1, time + 10, own});
        recording.Launch(
            {"ncclDevKernel_AllReduce", time + 4, time + 10 + own, last - own + 100, 9});
        time += last + 110;
      }
      const Trace trace = TraceOf(recording.Text());
      summary.Add(Analysis(trace));
    }
    return summary.Report();
  }

 private Q_SLOTS:
  void WhatHoldsUpTheHostIsNamed_data() {
    QTest::addColumn<bool>("has_gpu");
    QTest::addColumn<QString>("category");
    QTest::addColumn<QString>("name");
    QTest::addColumn<HostActivity>("activity");
    using enum HostActivity;
    for (const auto& [category, name, activity] :
         {std::tuple("user_annotation", "enumerate(DataLoader)#Iter.__next__", kDataLoading),
          {"python_function", "torch/utils/data/dataloader.py(720): __next__", kDataLoading},
          {"user_annotation", "compile_inner (dynamo_timed)", kCompiling},
          {"python_function", "torch/_dynamo/convert_frame.py(900): _compile", kCompiling},
          {"python_function", "<built-in function collect>", kGarbageCollection},
          {"python_function", "torch/serialization.py(900): save", kCheckpointing},
          {"python_function", "train.py(12): metrics", kPython}}) {
      for (const bool has_gpu : {false, true})
        QTest::addRow("%s, %d GPUs", name, has_gpu ? 1 : 0)
            << has_gpu << category << name << activity;
    }
  }

  void WhatHoldsUpTheHostIsNamed() {
    QFETCH(const bool, has_gpu);
    QFETCH(const QString, category);
    QFETCH(const QString, name);
    QFETCH(const HostActivity, activity);
    const Overview overview = OverviewOf(Job(has_gpu, [&](Recording& recording, double time) {
      recording.Add(category.toStdString(), name.toStdString(), time + 4100, 5800);
      recording.Add("python_function", "threading.py(320): wait", time + 4200, 5600);
      if (has_gpu) recording.Launch({"add", time + 9950, time + 9953, 40});
    }));
    const Finding& first = overview.findings.at(0);
    VERIFY(first.activity == activity);
    QCOMPARE(std::lround(first.ns / 1000), 5800);
    VERIFY_CONTAINS(first.subject, name.section(u' ', -1).toStdString());
  }

  void ALoaderThatTheGpuHidesIsNotBlamed() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Launch({"conv", time + 20, time + 4004, 5990});
      recording.Add("user_annotation", "enumerate(DataLoader)#Iter.__next__", time + 100, 8000);
    }));
    QCOMPARE(overview.findings.size(), 1);
    QCOMPARE(overview.findings[0].subject, "conv");
  }

  void TimeInACompiledRegionIsNotIdle() {
    const Overview overview = OverviewOf(Job(false, [](Recording& recording, double time) {
      recording.Add("user_annotation", "Torch-Compiled Region: 0/0", time + 4100, 5800);
    }));
    QCOMPARE(overview.steps.mean.compute_ns, 9'800'000);
  }

  void IdleTimeIsTotalledByPhase() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Operator("autograd::engine::evaluate_function: MmBackward0", time + 5000, 1000);
      recording.Add("user_annotation", "Optimizer.step#SGD.step", time + 6000, 3000);
      recording.Launch({"update", time + 8990, time + 9000, 1000});
    }));
    std::map<Purpose, int64_t> idle;
    for (const PhaseIdle& phase : overview.idle_by_phase)
      idle[phase.phase] = std::lround(phase.ns / 100'000);
    VERIFY(idle ==
           (std::map<Purpose, int64_t>{
               {Purpose::kForward, 10}, {Purpose::kBackward, 10}, {Purpose::kOptimizer, 30}}));
  }

  void MemoryThatIsNeverFreedIsAFinding() {
    const auto first_finding = [](bool is_freed) {
      const Body body = [&](Recording& recording, double time) {
        recording.Allocate(time + 5, std::lround(time), 8'000'000);
        if (is_freed) recording.Allocate(time + 9000, std::lround(time), -8'000'000);
      };
      return OverviewOf(Job(true, body)).findings.at(0);
    };
    const Finding leak = first_finding(false);
    VERIFY(leak.kind == Kind::kMemoryGrowth);
    VERIFY(leak.subject == "aten::mm");
    QCOMPARE(leak.bytes, 8'000'000);
    QVERIFY(!first_finding(true).is_about_memory());
  }

  void ALeakInEverySecondStepIsFound() {
    Recording recording;
    for (int step = 0; step < 12; ++step) {
      recording.Step(step, 1 + 1000 * step, 1000);
      recording.Operator("aten::mm", 2 + 1000 * step, 900);
      if (step % 2 == 0) recording.Allocate(3 + 1000 * step, step + 1, 2'000'000);
    }
    const Finding leak = OverviewOf(recording.Text()).findings.at(0);
    VERIFY(leak.kind == Kind::kMemoryGrowth);
    VERIFY(leak.bytes == 1'000'000);
  }

  void AWaitThatKeepsTheHostFromRunningAheadIsNamed() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Operator("aten::item", time + 20, 3990);
      recording.Add("cuda_runtime", "cudaStreamSynchronize", time + 21, 3985);
      for (double at = time + 4100; at < time + 10'000; at += 100)
        recording.Launch({"add", at, at + 3, 5});
    }));
    const Finding& first = overview.findings.at(0);
    QVERIFY(first.is_launch_bound);
    QVERIFY(first.blocking_call != kNoSlice);
    QCOMPARE(std::lround(first.waiting_ns), 3'985'000);
  }

  void TimeBetweenStepsIsAFindingAndFailsTheGate() {
    const Numbers lengths(12, 1000);
    const Finding first = OverviewOf(Loop(lengths, 2000)).findings.at(0);
    VERIFY(first.kind == Kind::kBetweenSteps);
    VERIFY(first.activity == HostActivity::kDataLoading);
    QCOMPARE(first.ns, 2'000'000);
    QCOMPARE(OverviewOf(Loop(lengths, 20)).findings.size(), 1);
    QCOMPARE(Compared(Loop(lengths, 20), Loop(lengths, 2000)).Gate(5), GateResult::kLoopGrew);
    QCOMPARE(Compared(Loop(lengths, 2000), Loop(lengths, 2000)).Gate(5), GateResult::kPassed);
  }

  void AServerMayWaitForARequestButNotForADecode() {
    const auto first_kind = [](const char* name) {
      return OverviewOf(Loop(Numbers(6, 1000), 2000, name)).findings.at(0).kind;
    };
    VERIFY(first_kind("step[EXTEND bs=1 toks=512]") == Kind::kKernel);
    VERIFY(first_kind("step[DECODE bs=8]") == Kind::kBetweenSteps);
  }

  void BatchesOfManySizesDoNotHideASlowdown() {
    const Numbers sizes{3300, 8100, 2000, 5000, 1200, 9000, 4100, 2600, 7000, 1500, 6000, 3700};
    Numbers slower;
    for (const double size : sizes) slower.push_back(1.5 * size);
    const Comparison result = Compared(Loop(sizes), Loop(slower));
    VERIFY(result.Gate(5) == GateResult::kMedianGrew);
    QVERIFY(!result.stalls);
  }

  void ALongOrRecurringSlowdownIsNoWarmUp() {
    const auto steady = [](const Numbers& lengths) {
      return OverviewOf(Loop(lengths)).steps.count;
    };
    QCOMPARE(steady({300, 200, 100, 100, 100, 100, 100, 100, 100, 100}), 8);
    QCOMPARE(steady({200, 200, 200, 200, 100, 100, 100, 100, 100, 100}), 10);
    QCOMPARE(steady({300, 100, 100, 100, 300, 100, 100, 100, 300, 100}), 10);
  }

  void RanksThatAreSlowTogetherAreAllNamed() {
    const RankReport report =
        Ranks([](int rank, int step) { return rank % 2 == 1 ? 1400 + (rank + step) % 3 : 1000; });
    QVERIFY(report.IsSlow(1));
    QVERIFY(report.IsSlow(3));
    QVERIFY(!report.IsSlow(0));
    QVERIFY(!report.IsSlow(2));
    QCOMPARE(std::lround(report.delay_ns / 10'000), 40);
  }

  void RanksThatTakeTurnsWaitMoreThanTheyTransfer() {
    const RankReport report =
        Ranks([](int rank, int step) { return rank == step % 4 ? 1400 : 1000; });
    QVERIFY(!report.straggler);
    QCOMPARE(std::lround(report.transfer_ns), 100'000);
  }

  void ADeviceThatIsNotUnderstoodGetsNoConclusion() {
    const Trace trace = TraceOf(R"([
      {"ph":"M","pid":2,"name":"process_name","args":{"name":"/device:HPU:0"}},
      {"ph":"X","pid":1,"tid":1,"cat":"cpu_op","name":"aten::mm","ts":1,"dur":10},
      {"ph":"X","pid":2,"tid":1,"cat":"engine","name":"gemm","ts":5,"dur":900}])");
    QVERIFY(FindProblem(trace.problems, ProblemKind::kUnknownDevice) != nullptr);
    QVERIFY(MakeOverview(Analysis(trace), 10).findings.empty());
  }

  void ASlowerDecodeFailsTheGateAlthoughPrefillHasMoreTime() {
    const auto server = [](double decode) {
      Recording recording;
      double time = 1;
      for (int step = 0; step < 40; ++step) {
        const bool prefills = step % 4 == 0;
        const double length = (prefills ? 20'000 : decode) + step % 3;
        recording.Add("user_annotation",
                      prefills ? "step[EXTEND bs=1 toks=512]" : "step[DECODE bs=8]", time, length);
        recording.Launch({"gemm", time + 1, time + 4, length - 5});
        time += length;
      }
      return TraceOf(recording.Text());
    };
    const std::array traces{server(1000), server(1300)};
    const std::vector<Comparison> phases = CompareEachPhase(
        Analysis(traces[0]), Analysis(traces[1]),
        [](const Analysis& before, const Analysis& after) { return CompareTraces(before, after); });
    VERIFY(phases.at(0).phase == "prefill");
    VERIFY(phases[0].Gate(5) == GateResult::kPassed);
    VERIFY(phases.at(1).phase == "decode");
    VERIFY(phases[1].Gate(5) == GateResult::kMedianGrew);
  }

  void LargerBatchesAreNoSlowdown() {
    const auto gate = [](const char* later_name, double later_length) {
      return Compared(Loop(Numbers(12, 1000), 0, "step[EXTEND bs=1 toks=512]"),
                      Loop(Numbers(12, later_length), 0, later_name))
          .Gate(5);
    };
    QCOMPARE(gate("step[EXTEND bs=2 toks=1024]", 2000), GateResult::kNotComparable);
    QCOMPARE(gate("step[EXTEND bs=2 toks=1024]", 5000), GateResult::kMedianGrew);
    QCOMPARE(gate("step[EXTEND bs=1 toks=256]", 2000), GateResult::kMedianGrew);
    QCOMPARE(gate("step[EXTEND bs=1 toks=600]", 2000), GateResult::kMedianGrew);
    QCOMPARE(gate("step[EXTEND bs=1 toks=660]", 1270), GateResult::kNotComparable);
    const std::string decode = Loop(Numbers(12, 1000), 0, "step[DECODE bs=32]");
    QCOMPARE(Compared(decode, Loop(Numbers(12, 7000), 0, "step[DECODE bs=128]")).Gate(5),
             GateResult::kMedianGrew);
  }

  void AGpuMayWaitForAnother() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Launch({"Memcpy PtoP", time + 20, time + 4005, 100, 7, 1'000'000});
      recording.Launch({"second half", time + 500, time + 4110, 5880, 7, 0, 1});
    }));
    const auto waiting = std::ranges::find(overview.findings, Kind::kStreamGaps, &Finding::kind);
    QVERIFY(waiting != overview.findings.end());
    // One GPU of two waits for 3608 µs after its launch has returned, in five steps of six.
    QCOMPARE(std::lround(waiting->ns / 1000), std::lround(3608.0 / 2 * 5 / 6));
    for (const Kind kind : {Kind::kQueuedGaps, Kind::kUnevenDevices})
      QCOMPARE(std::ranges::count(overview.findings, kind, &Finding::kind), 0);
  }

  void ALoaderHoldsUpEveryGpuOfASplitModel() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Launch({"second half", time + 20, time + 4010, 500, 7, 0, 1});
      recording.Add("user_annotation", "enumerate(DataLoader)#Iter.__next__", time + 4600, 5000);
    }));
    const Finding& first = overview.findings.at(0);
    VERIFY(first.activity == HostActivity::kDataLoading);
    QCOMPARE(std::lround(first.ns / 1000), 5000);
  }

  void AHostThatWaitsForAnotherGpuIsNotJustLate() {
    const Trace trace = TraceOf(Job(true, [](Recording& recording, double time) {
      recording.Launch({"second half", time + 4100, time + 4105, 5800, 7, 0, 1});
      recording.Add("cuda_runtime", "cudaStreamSynchronize", time + 4200, 5710);
    }));
    VERIFY(Analysis(trace).devices().at(0).gaps.at(0).cause() == GapCause::kSync);
  }

  void ASlowGpuThatIsLaunchedLastIsNamed() {
    const Overview overview = OverviewOf(Job(true, [](Recording& recording, double time) {
      recording.Launch({"gemm", time + 1500, time + 1504, 3900, 7, 0, 1});
      recording.Launch({"gemm", time + 3000, time + 3004, 6900, 7, 0, 2});
    }));
    QCOMPARE(std::ranges::count(overview.findings, Kind::kUnevenDevices, &Finding::kind), 1);
  }

  void TheOneSlowGpuOfAProcessIsNamed() {
    const auto uneven = [](double length) {
      const Overview overview = OverviewOf(Job(true, [&](Recording& recording, double time) {
        recording.Launch({"gemm", time + 20, time + 24, length, 7, 0, 1});
        recording.Launch({"gemm", time + 30, time + 34, 4000, 7, 0, 2});
      }));
      const auto found = std::ranges::find(overview.findings, Kind::kUnevenDevices, &Finding::kind);
      return found != overview.findings.end() ? *found : Finding();
    };
    VERIFY_CONTAINS(uneven(7000).subject, "GPU 1");
    QCOMPARE(uneven(7000).ns, 3'000'000);
    QCOMPARE(uneven(4300).ns, 0);
  }

  void RangesThatOnlyDispatchAreNoSteps() {
    const auto jax = [](int work, int step_length) {
      Json events =
          Json::parse(R"([{"ph":"M","pid":1,"name":"process_name","args":{"name":"/host:CPU"}}])");
      const auto add = [&](const char* name, int thread, int start, int length, const Json& args) {
        events.push_back(
            {{"ph", "X"}, {"pid", 1}, {"tid", thread}, {"name", name}, {"args", args}});
        events.back().update({{"ts", start}, {"dur", length}});
      };
      for (int step = 0; step < 10; ++step) {
        add("train", 1, 1 + step * (step_length + 10), step_length,
            {{"step_num", std::to_string(step)}});
        add("dot.1", 2, 20 + step * (work + 50), work, {{"hlo_op", "dot.1"}});
      }
      return JsonText({{"traceEvents", events}});
    };
    const Comparison unawaited = Compared(jax(5000, 40), jax(15'000, 40));
    QVERIFY(!unawaited.has_steps[kBefore]);
    VERIFY(unawaited.Gate(5) == GateResult::kMedianGrew);
    QCOMPARE(OverviewOf(jax(5000, 5040)).steps.count, 10);
    // The host is busy for 4 ms in each step, and the work falls behind.
    QCOMPARE(Compared(jax(4700, 4000), jax(11'000, 4000)).Gate(5), GateResult::kMedianGrew);
  }

  void WaitingForXlasThreadPoolIsNeitherIdleNorSlowPython() {
    const Overview overview = OverviewOf(R"json([
      {"ph":"M","pid":1,"name":"process_name","args":{"name":"/host:CPU"}},
      {"ph":"X","pid":1,"tid":1,"name":"$api.py:2479 block_until_ready","ts":1,"dur":10000},
      {"ph":"X","pid":1,"tid":1,"name":"$api.py:2490 try_to_block","ts":2,"dur":9998},
      {"ph":"X","pid":1,"tid":2,"name":"dot","ts":3,"dur":2000,"args":{"hlo_op":"dot"}},
      {"ph":"X","pid":1,"tid":2,"name":"ThunkExecutor::Execute (wait for completion)",
       "ts":2003,"dur":4000}])json");
    QCOMPARE(overview.steps.mean.compute_ns, 6'000'000);
    const auto costliest = std::ranges::find(overview.findings, Kind::kOperator, &Finding::kind);
    QVERIFY(costliest != overview.findings.end());
    QVERIFY(costliest->detail.starts_with("ThunkExecutor"));
    for (const Finding& finding : overview.findings)
      VERIFY(finding.activity != HostActivity::kPython);
  }

  void AMissingCollectiveIsNoticedWhateverTheClocksSay() {
    const auto mismatched = [](int missing) {
      RankSummary summary;
      for (const int rank : {0, 1}) {
        Recording recording(rank);
        const double start = 1 + 700'000 * rank;
        recording.Step(0, start, 100'000);
        for (int i = 0; i < 10; ++i) {
          const double time = start + 10 + 10'000 * i;
          if (rank == 0 || i != missing)
            recording.Launch({"ncclDevKernel_AllReduce", time, time + 5, 500});
        }
        const Trace trace = TraceOf(recording.Text());
        summary.Add(Analysis(trace));
      }
      return summary.Report().mismatched;
    };
    QCOMPARE(mismatched(-1), 0);
    QCOMPARE(mismatched(7), 2);
  }
};
LOOPSCOPE_TEST(FindingsTest);

}  // namespace loopscope::test

#include "findings_test.moc"
