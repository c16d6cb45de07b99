#include "attribution/changes.h"
#include "attribution/frame_times.h"
#include "attribution/heat.h"
#include "attribution/roofline.h"
#include "record/record_file.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// The programs are real, and their times and samples are given, so every answer is exact.
class AttributionTest : public QObject {
  Q_OBJECT

  static constexpr int kSteps = 4;

  // `samples` go to the statement on each line, and each call takes `nanos`.
  static Record Measured(const std::string& body, const std::map<int, int64_t>& samples,
                         int64_t nanos = 1000) {
    Record record = RunOnce(KernelText("A: T.Buffer(64), B: T.Buffer((8, 64))", body),
                            {.threads = 2, .repeat = kSteps})
                        .record;
    for (int64_t slice = 0, start = 0; slice < record.trace.size(); ++slice) {
      if (record.trace.Category(slice) == category::kStep) start += nanos;
      record.trace.slices.start[slice] = start;
      record.trace.slices.duration[slice] = nanos;
    }
    Listing& code = Kernel(record).listings.back();
    code.samples.assign(code.frames.size(), 0);
    for (const auto& [line, count] : samples)
      code.samples.at(std::ranges::find(code.lines, line) - code.lines.begin()) = count;
    return record;
  }
  static KernelRecord& Kernel(Record& record) {
    if (!record.run) qFatal("no run");
    return record.run->kernels.at(0);
  }
  static size_t Loop(const Record& record, const std::string& var) {
    const LoopTree loop_tree(record.program);
    size_t tree_node = 0;
    while (loop_tree[tree_node].loop < 0 ||
           record.program.frames[loop_tree[tree_node].frame].loops[loop_tree[tree_node].loop].var !=
               var)
      ++tree_node;
    return tree_node;
  }

  // Gives the steps these times, one straight after the other from 0. Other slices get none.
  static void SetSteps(Record& record, const std::array<int64_t, kSteps>& nanos) {
    Trace& trace = record.trace;
    int64_t start = 0;
    for (int64_t slice = 0, step = -1; slice < trace.size(); ++slice) {
      if (trace.Category(slice) == category::kStep && ++step > 0) start += nanos.at(step - 1);
      trace.slices.start[slice] = start;
      trace.slices.duration[slice] = IsStepOrCall(trace, slice) ? nanos.at(step) : 0;
    }
    trace.start_time = 0;
    trace.end_time = 10 * std::reduce(nanos.begin(), nanos.end());
  }
  // Each sample is a time and a line, which is also made its address.
  static void SetSamples(Record& record, const std::vector<std::pair<int64_t, int>>& samples) {
    const std::vector<int>& lines = Kernel(record).listings.back().lines;
    Kernel(record).sampled_code.clear();
    SampleTableBuilder table;
    for (const auto& [time, line] : samples) {
      const auto address = static_cast<uint64_t>(line);
      const size_t row = std::ranges::find(lines, line) - lines.begin();
      Kernel(record).sampled_code.push_back({address, address + 1, row});
      table.Add({time, table.AddThread({}), address, kNoStack, 100});
    }
    record.samples = std::move(table).Finish();
  }
  // Makes the last slice the untimed runs, from this time on for 1000 ns.
  static void SetUntimedRuns(Record& record, int64_t start) {
    const SliceId last = record.trace.size() - 1;
    record.trace.slices.category[last] = record.trace.strings.Intern(category::kSampling);
    record.trace.slices.start[last] = start;
    record.trace.slices.duration[last] = 1000;
  }

  const std::string parallel_ = R"(for a in range(64):
  A[a] = T.erf(A[a])
for p in T.parallel(8):
  for q in range(64):
    B[p, q] = T.erf(B[p, q]))";
  const std::string nests_ = R"(for a in range(64):
  A[a] = T.erf(A[a])
for o in range(8):
  A[o] = T.erf(A[o])
  for p, q in T.grid(8, 64):
    B[p, q] = T.erf(B[p, q]) + A[q])";

 private Q_SLOTS:
  void RateAboveThePeakIsNotShown() {
    // 64 operations in a microsecond, on one of two threads.
    Record record = Measured("for i in range(64):\n  A[i] = A[i] * 3.0", {{4, 1000}});
    const auto flops = [&](double peak_of_one_thread) {
      if (record.run) record.run->roofs = Roofs{.flops = 2 * peak_of_one_thread};
      return Attribution(record).loops().at(0).facts.flops;
    };
    QCOMPARE(flops(70e6), 64);
    QVERIFY(std::isnan(flops(50e6)));
  }

  void SamplesDivideTheTimedCall() {
    const Record record = Measured(nests_, {{4, 100}, {6, 50}, {8, 250}});
    const Attribution times(record);
    Numbers totals;
    for (const LoopTime& loop : times.loops())
      totals.insert(totals.end(),
                    {times[loop.tree_node].ns, times[loop.tree_node].self_ns, loop.Trips()});
    QCOMPARE(totals, (Numbers{250, 250, 64, 750, 125, 8, 625, 0, 8, 625, 625, 64}));
    QCOMPARE(times.Hottest(),
             (std::vector{Loop(record, "q"), Loop(record, "a"), Loop(record, "o")}));
    // Wilson's interval for 100 of 400.
    const TreeNodeTime& first = times[Loop(record, "a")];
    VERIFY(std::abs(first.low_ns - 210.1) < 0.1);
    VERIFY(std::abs(first.high_ns - 294.7) < 0.1);
    const std::map<int, double> heat{{2, 1},     {3, 0.25},  {4, 0.25}, {5, 0.75},
                                     {6, 0.125}, {7, 0.625}, {8, 0.625}};
    QCOMPARE(HeatOfSource(record, times), heat);
  }

  void WithoutSamplesTheCallsAreHottest() {
    Record record = RunOnce(R"(@I.ir_module
class Module:
  @T.prim_func
  def double(A: T.Buffer((64,), "float32"), B: T.Buffer((64,), "float32")):
    for i in range(64):
      B[i] = A[i] * 2.0
  @R.function
  def main(x: R.Tensor((64,), "float32")):
    cls = Module
    y = R.call_tir(cls.double, (x,), out_sinfo=R.Tensor((64,), "float32"))
    z = R.call_tir(cls.double, (y,), out_sinfo=R.Tensor((64,), "float32"))
    return z
)",
                            {.backends = {"reference"}, .repeat = kSteps})
                        .record;
    std::ranges::fill(record.trace.slices.duration, 10);
    const Attribution times(record);
    Numbers self_ns;
    for (const size_t tree_node : times.Hottest()) self_ns.push_back(times[tree_node].self_ns);
    QCOMPARE(self_ns, (Numbers{10, 10, 20}));
  }

  void ParallelLoopHasItsWallTimeNotItsSamples() {
    Record record = Measured(parallel_, {{4, 100}, {7, 900}});
    ParallelTimes& parallel = Kernel(record).parallel.at(0);
    VERIFY(parallel.launches == kSteps);
    VERIFY(parallel.workers == 2);
    parallel = {parallel.loop, kSteps, 600L * kSteps, 900L * kSteps, 540L * kSteps, 2};
    const Attribution times(record);
    QCOMPARE(times[Loop(record, "a")].ns, 400);
    QCOMPARE(times[Loop(record, "q")].ns, 540);
    QCOMPARE(times[Loop(record, "p")].self_ns, 60);
    QCOMPARE(times[Loop(record, "q")].thread_ns, 900);
    QCOMPARE(times.LoopAt(Loop(record, "p"))->Imbalance(), 0.2);
  }

  void OneStallMovesNoTime() {
    Record record = Measured(parallel_, {{4, 100}, {7, 900}});
    SetSteps(record, {900, 61'000, 1000, 1000});
    ParallelTimes& parallel = Kernel(record).parallel.at(0);
    parallel = {parallel.loop, kSteps, 60'000, 60'000, 60'000, 2, ParallelStep{600, 900, 540}};
    const Attribution times(record);
    QCOMPARE(times[0].ns, 1000);
    QCOMPARE(times[Loop(record, "a")].ns, 400);
    QCOMPARE(times[Loop(record, "q")].ns, 540);
    QCOMPARE(times.Share(times[Loop(record, "p")].ns), 0.6);
    // With only sums, the parallel loop keeps its share of all steps.
    parallel = {parallel.loop, kSteps, 63'900 / 2, 63'900, 63'900 / 2, 2};
    QCOMPARE(Attribution(record)[Loop(record, "p")].ns, 500);
  }

  void ARangeHasTheLoopsThatRanInIt() {
    Record record = Measured(nests_, {{4, 3}, {8, 2}});
    SetSteps(record, {1000, 1000, 1000, 1000});
    SetSamples(record, {{100, 4}, {1100, 4}, {1200, 4}, {1700, 8}, {2900, 8}});
    const Attribution whole(record);
    const Attribution early(record, whole, {1000, 1500});
    QCOMPARE(early[Loop(record, "a")].ns, 500);
    QCOMPARE(early[Loop(record, "q")].ns, 0);
    QCOMPARE_GT(early[Loop(record, "q")].high_ns, 0);
    QCOMPARE(HeatOfSource(record, early), (std::map<int, double>{{2, 1}, {3, 1}, {4, 1}}));
    QVERIFY(std::isnan(early.loops().at(0).facts.flops));
    QCOMPARE(early.loops()[0].Trips(), 64);

    const Attribution later(record, whole, {1150, 3150});
    QCOMPARE(later.samples(), 3);
    QCOMPARE(later[Loop(record, "o")].ns, 2000 * 2.0 / 3);
    const Listing& code = Kernel(record).listings.back();
    const size_t row = std::ranges::find(code.lines, 8) - code.lines.begin();
    QCOMPARE(HeatOfListing(Kernel(record), code, later).at(row), 2.0 / 3);
    QCOMPARE(HeatOfListing(Kernel(record), code, whole).at(row), 0.4);

    QVERIFY(Attribution(record, whole, {5000, 6000}).loops().empty());
    // Samples move with their file.
    record.trace.sources.at(0).offset = 600;
    QCOMPARE(Attribution(record, whole, {1700, 1900})[Loop(record, "a")].samples, 2);
  }

  void InUntimedRunsSamplesStandForWallTime() {
    Record record = Measured(parallel_, {{4, 100}, {7, 900}});
    SetSteps(record, {1000, 1000, 1000, 1000});
    Kernel(record).parallel.at(0).median = {600, 1000, 500};
    SetUntimedRuns(record, 5000);
    std::vector<std::pair<int64_t, int>> samples{{5000, 4}, {5100, 4}, {5200, 4}};
    for (int64_t time = 5400; time < 5900; time += 50) samples.emplace_back(time, 7);
    SetSamples(record, samples);
    const Attribution times(record, Attribution(record), {4500, 7000});
    QCOMPARE(times.whole_ns(), 1000);
    QCOMPARE(times[Loop(record, "a")].ns, 300);
    QCOMPARE(times[Loop(record, "q")].ns, 500);
    QCOMPARE(times[Loop(record, "q")].thread_ns, 1000);
    QCOMPARE(times[Loop(record, "p")].self_ns, 100);
    QCOMPARE(times.Share(times[0].ns), 0.9);
    VERIFY(times[0].source == TreeNodeTime::Source::kSampled);
    // One sample does not show that the kernel filled a range, however short that is.
    QCOMPARE_LT(Attribution(record, Attribution(record), {5090, 5110})[0].low_ns, 10);
  }

  void RooflineCountsOperationsOverTraffic() {
    Record record = Measured(nests_, {{8, 1}});
    const RooflinePoint point = RooflinePoints(record, Attribution(record)).at(0);
    const double flops = 64 + 8 + 8 * 8 * 64 * 2;
    // Each nest brings in all of A; the second also B, and the line of A that it writes.
    QCOMPARE(point.intensity, flops / (10 * 64 * 4 + 64));
    QCOMPARE(point.flops_per_second, flops * 1e6);
    // An older run has only the size of the arguments.
    if (!record.run) QFAIL("there is no run");
    record.run->kernels[0].traffic_bytes.reset();
    QCOMPARE(RooflinePoints(record, Attribution(record)).at(0).intensity, flops / (9 * 64 * 4));
  }

  void LoopsAreMatchedAcrossAnEdit() {
    const auto nest = [](const char* loops, const char* block) {
      return fmt::format("for {}:\n  with T.block('{}'): A[0] = T.erf(A[0])\n", loops, block);
    };
    const Record before =
        Measured(nest("i, j in T.grid(8, 8)", "x") + nest("k in range(8)", "y"), {});
    const Record after = Measured(nest("n in range(8)", "new") + nest("j, i in T.grid(8, 8)", "x") +
                                      nest("k0, k1 in T.grid(2, 4)", "y"),
                                  {});
    const std::vector<size_t> matches = MatchTreeNodes(before.program, after.program);
    for (const char* var : {"i", "j"}) QCOMPARE(matches[Loop(after, var)], Loop(before, var));
    for (const char* var : {"n", "k0"}) QCOMPARE(matches[Loop(after, var)], kNoTreeNode);
    // The nest is the same one, though its loop was split.
    QCOMPARE(matches[Loop(after, "k0") - 1], Loop(before, "k") - 1);
  }

  void ANamesakeIsNotTakenForADeletedLoop() {
    const std::string hot = "for k in range(8):\n  for j in range(64): B[k, j] = T.erf(B[k, j])";
    const Record before = Measured("for j in range(64): A[j] = 0.0\n" + hot, {});
    const Record after = Measured(hot, {});
    QCOMPARE(MatchTreeNodes(before.program, after.program)[Loop(after, "j")],
             Loop(before, "k") + 2);
  }

  void DataDecidesTheTripsOfABreakOrAWhile() {
    const Record record = Measured(R"(for a in range(64):
  if A[a] > 5.0: break
  B[0, a] = T.erf(A[a])
while A[0] < 9.0:
  for k in range(10): A[0] += T.erf(A[0] * A[0] + 1.0))",
                                   {{5, 10}, {7, 30}});
    const Attribution times(record);
    QVERIFY(std::isnan(times.loops().at(0).Trips()));
    VERIFY(times.loops()[0].facts.fate == LoopFate::kKept);
    QCOMPARE(Attribution(DecodeRecord(EncodeRecord(record))).loops().at(1).Trips(), 10);
    const size_t waiting = Loop(record, "k") - 2;
    QVERIFY(times.HasRow(waiting));
    VERIFY(times[waiting].ns == 750);
  }

  void OnlyAChangeBeyondTheNoiseCounts() {
    const Record before = Measured(nests_, {{4, 500}, {8, 1500}}, 1000);
    const Record after = Measured(nests_, {{4, 820}, {8, 1180}}, 640);
    const auto changes = CompareTimes(before, Attribution(before), after, Attribution(after));
    const Change same = changes[Loop(after, "a")].value_or(Change());
    const Change halved = changes[Loop(after, "q")].value_or(Change());
    QCOMPARE(same.after_ns - same.before_ns, 12.4);
    QCOMPARE(halved.after_ns - halved.before_ns, -372.4);
    QVERIFY(!same.ExceedsNoise());
    QVERIFY(halved.ExceedsNoise());
  }
};
LOOPSCOPE_TEST(AttributionTest);

}  // namespace loopscope::test

#include "attribution_test.moc"
