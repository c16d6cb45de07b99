#include <set>

#include "attribution/attribution.h"
#include "platform/scheduler.h"
#include "platform/target.h"
#include "record/code_index.h"
#include "tests/harness/fake_backend.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// Where samples land. How close their shares come to the truth is a benchmark.
class SamplingTest : public QObject {
  Q_OBJECT

  static Record Sampled(const std::string& body, RunSettings settings = {}) {
    QFETCH_GLOBAL(const QString, sampler);
    if (settings.sampler == "auto") settings.sampler = sampler.toStdString();
    settings.is_quick = true;
    settings.threads = 2;
    return Profile(Read(KernelText("A: T.Buffer((2, 4096))", body)), settings, Backends()).record;
  }

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("sampler");
    QTest::newRow("auto") << "auto";
    QTest::newRow("timer") << "timer";
  }

  void MathsTimeGoesToTheCallingLoop() {
    const Record record = Sampled(
        "for never in range(T.Cast('int32', A[0, 0] > 5.0)): A[0, 1] = T.erf(A[0, 1])\n"
        "for i in range(4096): A[1, i] = T.sin(T.erf(A[0, i]))");
    const RunInfo run = record.run.value_or(RunInfo());
    const Attribution times(record);
    // The program is far shorter than the sampler's period, and so was repeated.
    VERIFY(times.samples() >= 50);
    VERIFY(run.sampling.runs > std::ssize(run.wall_ns));
    VERIFY(times[times.loops().at(1).tree_node].samples > times.samples() * 9 / 10);
    QVERIFY(std::isnan(times.loops()[0].Trips()));
    QFETCH_GLOBAL(const QString, sampler);
    const bool has_perf = sampler == "auto" && run.sampling.why_not_perf.empty();
    QCOMPARE(run.sampling.method, has_perf ? "perf" : "timer");
  }

  void EveryWorkerIsSampledAndHasATrack() {
    const Record record = Sampled(R"(for t in T.parallel(2):
  if t == 0:
    for i, again in T.grid(4096, 20): A[0, i] = T.sin(A[0, i])
  else:
    for j, again in T.grid(4096, 20): A[1, j] = T.cos(A[1, j]))");
    const Attribution times(record);
    for (const LoopTime& loop : times.loops()) VERIFY(times[loop.tree_node].samples > 0);
    std::set<uint32_t> tracks;
    for (SliceId slice = 0; slice < record.trace.size(); ++slice) {
      if (record.trace.Category(slice) != category::kWorker) continue;
      QCOMPARE(record.trace.Frame(slice), times.loops().at(0).facts.loop);
      tracks.insert(record.trace.slices.track[slice]);
    }
    QCOMPARE(tracks.size(), 2);
  }

  void EachSampleHasATimeAThreadAndItsCaller() {
    const Record record = Sampled(
        "for t in T.parallel(2):\n  for i, again in T.grid(4096, 20): A[t, i] = T.erf(A[t, i])");
    const SampleTable table = record.samples.value_or(SampleTable());
    const Trace& trace = record.trace;
    const CodeIndex code(record.kernels());
    std::set<std::string> threads;
    int64_t placed = 0;
    int64_t called = 0;
    for (size_t sample = 0; sample < table.size(); ++sample) {
      if (!code.Find(table, sample)) continue;
      ++placed;
      called += std::ssize(table.CallersOf(sample));
      threads.insert(table.threads.at(table.thread[sample]).name);
      // The kernel was sampled only in the steps and in the untimed runs after them.
      bool is_in_run = false;
      for (SliceId slice = 0; slice < trace.size() && !is_in_run; ++slice) {
        is_in_run = Region{table.time[sample], table.time[sample] + 1}.Holds(trace, slice) &&
                    (trace.Category(slice) == category::kStep ||
                     trace.Category(slice) == category::kSampling);
      }
      QVERIFY(is_in_run);
    }
    QCOMPARE(threads, (std::set<std::string>{"Worker 0", "Worker 1"}));
    QCOMPARE(placed, Attribution(record)[0].samples);
    QCOMPARE_GT(called, placed / 4);
  }

  void BriefLaunchesAreCountedThoughNotAllAreTimed() {
    const Record record =
        Sampled("for r in range(2000):\n  for t in T.parallel(2): A[t, r] += 1.0", {.repeat = 3});
    const Attribution times(record);
    QCOMPARE(times.loops().at(1).parallel.value_or(ParallelTimes()).launches, 6000);
    VERIFY(times[times.loops()[0].tree_node].ns <= times[0].ns);
    // The median of three steps is at most half of their sum.
    const ParallelTimes sums = times.loops()[1].parallel.value_or(ParallelTimes());
    QCOMPARE_GT(sums.median.value_or(ParallelStep()).wall_ns, 0);
    QCOMPARE_LE(sums.median.value_or(ParallelStep()).wall_ns, sums.wall_ns / 2.0);
  }

  void WithoutSamplingLoopsHaveNoTime() {
    const Record record = Sampled("for i in range(9): A[0, i] = 1.0", {.sampler = "off"});
    QVERIFY(Attribution(record).loops().empty());
    QVERIFY(Attribution(record)[0].is_measured());
  }

  void PinningHoldsWhileKernelsRunAndIsThenUndone() {
    const std::vector<int> before = platform::AllowedProcessors();
    if (before.size() < 2) QSKIP("with one processor, pinning changes nothing");
    for (const bool pins : {false, true}) {
      size_t fewest = before.size();
      auto backend = std::make_unique<FakeBackend>("watching");
      backend->after_call = [&](PackedArgs) {
        fewest = std::min(fewest, platform::AllowedProcessors().size());
      };
      BackendLoader loader;
      loader.Add(std::move(backend));
      const RunSettings settings{
          .backends = {"watching"}, .threads = 2, .repeat = 2, .pin_threads = pins};
      Profile(Read(KernelText("A: T.Buffer(1)", "A[0] = 1.0")), settings, loader);
      QCOMPARE(fewest, pins ? 1 : before.size());
      VERIFY(platform::AllowedProcessors() == before);
    }
  }

  // Each thread reads twice the size of the caches between two steps, which no machine does in the
  // time that this allows. A busy machine only makes the pause longer.
  void AColdCacheIsFlushedBetweenSteps() {
    constexpr double kImpossibleBytesPerNano = 1000;
    const Record record = Sampled("A[0, 0] = 1.0", {.repeat = 5, .cold_cache = true});
    std::vector<SliceId> steps;
    for (const SliceId slice : record.trace.ids()) {
      if (record.trace.Category(slice) == category::kStep) steps.push_back(slice);
    }
    QCOMPARE(steps.size(), 5);
    const double least_ns =
        2 * static_cast<double>(platform::HostTarget().level3_bytes) / kImpossibleBytesPerNano;
    for (size_t i = 1; i < steps.size(); ++i)
      VERIFY(record.trace.slices.start[steps[i]] - record.trace.End(steps[i - 1]) > least_ns);
  }
};
LOOPSCOPE_TEST(SamplingTest);

}  // namespace loopscope::test

#include "sampling_test.moc"
