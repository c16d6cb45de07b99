#include <random>

#include "analysis/critical_path.h"
#include "analysis/gpu_report.h"
#include "tests/harness/harness.h"
#include "tests/harness/recording.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class GpuTimeTest : public QObject {
  Q_OBJECT

  Trace trace_ = TraceOf(Training().Text());
  Analysis analysis_{trace_};

 private Q_SLOTS:
  void GapsAreRankedAndClassed() {
    const GpuReport report = ReportGpus(analysis_, 10, analysis_.steps()[1].span).at(0);
    Lines gaps;
    for (const GpuGap& gap : report.gaps) {
      const SliceId host = HostDuring(analysis_, gap);
      gaps.push_back(fmt::format(
          "{} {} before {}", gap.span.length() / 1000,
          std::array{"host", "sync", "stream", "launch"}.at(static_cast<size_t>(gap.cause())),
          trace_.Name(gap.next)));
      if (gap.span.length() > 100'000) QCOMPARE(trace_.Name(host), "load_batch");
    }
    QCOMPARE(gaps,
             (Lines{"310 host before mul", "70 host before Memcpy HtoD",
                    "70 host before Memcpy HtoD", "55 sync before add", "5 launch before gemm"}));
    int64_t idle = 0;
    for (const GapTotals& cause : report.idle) idle += cause.ns;
    VERIFY(idle == 440'000);
    VERIFY(report.split.idle_ns == idle);
    VERIFY(report.kernels == 5);
    VERIFY(report.kernels_with_launch == 5);
    VERIFY(report.device->model == "Test GPU");
    VERIFY(report.delays.at(0).ns == 23'000);
    VERIFY(report.delays.at(2).ns == 293'000);
    VERIFY(report.copies.at(0).bytes == 1'000'000);
    VERIFY(report.copies[0].sized_ns == 50'000);
    QCOMPARE(LongestGap(analysis_, std::nullopt).value_or(GpuGap()).span.length(), 2'310'000);
  }

  void QueuedWorkThatStartsLateWaitedForAnotherStream() {
    Recording recording;
    recording.Launch({"first", 1, 10, 100});
    recording.Launch({"second", 4, 115, 10, 9});
    recording.Launch({"third", -1, 200, 10});
    const Trace trace = TraceOf(recording.Text());
    const Analysis analysis(trace);
    const GpuReport report = ReportGpus(analysis, 2).at(0);
    VERIFY(report.gaps.at(0).cause() == GapCause::kUnknown);
    VERIFY(report.gaps.at(1).cause() == GapCause::kStream);
    QCOMPARE(report.kernels_with_launch, 2);
  }

  void ReplaysOfAGraphAreGrouped() {
    const Trace trace = TraceOf(PyTorchTrace());
    const Analysis analysis(trace);
    const GraphTotals graph = ReportGpus(analysis, 0).at(0).graphs.at(0);
    VERIFY(graph.launches.size() == 1);
    VERIFY(graph.kernels == 2);
    VERIFY(graph.span_ns == 50'000);
    VERIFY(graph.busy_ns == 49'000);
  }

  void TheCriticalPathGoesThroughTheWaitAndAcrossStreams() {
    const std::vector<PathPart> path = CriticalPath(analysis_, 2);
    QCOMPARE(TimeByKind(path),
             (std::array<int64_t, kPathKinds>{486'000, 300'000, 50'000, 150'000, 14'000}));
    Lines last;
    for (const PathPart& part : OperatorsIn(analysis_, path.back()))
      last.push_back(fmt::format("{} {}", trace_.Name(part.slice), part.span.length() / 1000));
    QCOMPARE(last, (Lines{"aten::item 2", "aten::add 20", "load_batch 300", "aten::mul 20"}));
  }

  // Against a count, microsecond by microsecond.
  void RandomWorkIsSplitAsAUnionAndHasAnUnbrokenPath() {
    constexpr int kLength = 300;
    const std::array<std::string, 3> names{"kernel", "nccl", "copy"};  // By precedence.
    for (int seed = 0; seed < 100; ++seed) {
      std::mt19937 random(seed);
      const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
      Recording recording;
      recording.Step(1, 0, kLength);
      std::vector<int> kinds(kLength, 3);
      for (int i = 0; i < 20; ++i) {
        const int kind = below(3);
        const int start = 5 * i + 3 + below(150);
        const int length = below(30);
        recording.Launch(
            {names[kind], 5.0 * i, 1.0 * start, 1.0 * length, below(3), kind == 2 ? 8 : 0});
        for (int time = start; time < start + length; ++time)
          kinds[time] = std::min(kinds[time], kind);
      }
      recording.Add("cuda_runtime", "cudaDeviceSynchronize", 120, below(170));
      const Trace trace = TraceOf(recording.Text());
      const Analysis analysis(trace);
      const auto nanos = [&](int kind) { return 1000 * std::ranges::count(kinds, kind); };
      QCOMPARE(analysis.steps().at(0).split.parts(),
               (std::array{nanos(0), nanos(2), nanos(1), nanos(3)}));
      int64_t reached = 0;
      for (const PathPart& part : CriticalPath(analysis, 0))
        QCOMPARE(part.span.begin, std::exchange(reached, part.span.end));
      QCOMPARE(reached, kLength * 1000);
    }
  }
};

LOOPSCOPE_TEST(GpuTimeTest);

}  // namespace loopscope::test

#include "gpu_time_test.moc"
