#include "analysis/statistics.h"
#include "analysis/summary.h"
#include "formats/chrome/reader.h"
#include "formats/chrome/timestamps.h"
#include "formats/chrome/writer.h"
#include "tests/harness/harness.h"
#include "trace/trace_builder.h"

namespace loopscope::test {

class TraceTest : public QObject {
  Q_OBJECT

  static Trace Make(const std::vector<std::tuple<const char*, int64_t, int64_t>>& slices) {
    TraceBuilder builder;
    for (const auto& [name, start, duration] : slices)
      builder.Add({builder.TrackOf(1, 1), start, duration, name, "c"});
    return std::move(builder).Finish();
  }

 private Q_SLOTS:
  void SlicesAreSortedAndNested() {
    const Trace trace =
        Make({{"b", 40, 60}, {"a", 0, 30}, {"outer", 0, 100}, {"next", 100, 5}, {"a", 50, 10}});
    QCOMPARE(trace.slices.parent, (std::vector<SliceId>{kNoSlice, 0, 0, 2, kNoSlice}));
    QCOMPARE(trace.slices.lane, (std::vector<uint32_t>{0, 1, 1, 2, 0}));
    QVERIFY(trace.problems.empty() && trace.end_time == 105);

    Summary summary(GroupBy::kName);
    summary.Add(trace);
    std::vector<std::string> rows;
    for (const SummaryRow& row : summary.Rows())
      rows.push_back(fmt::format("{} {} {} {} {}", row.name, row.count, row.total_ns, row.self_ns,
                                 row.min_ns));
    QCOMPARE(rows, (std::vector<std::string>{"outer 1 100 10 100", "b 1 60 50 60", "a 2 40 40 10",
                                             "next 1 5 5 5"}));
  }

  void OverlapGetsItsOwnLaneAndIsCounted() {
    const Trace trace = Make({{"a", 0, 10}, {"b", 5, 10}});
    QCOMPARE(trace.tracks[0].lanes.size(), 2);
    QCOMPARE(trace.problems.at(0).kind, "overlapping_slices");
  }

  void ZoomedOutTheLongestSliceOfABucketIsKept() {
    const Trace trace =
        Make({{"a", 0, 1}, {"spike", 2, 6}, {"c", 8, 1}, {"d", 10, 1}, {"far", 500, 1}});
    QCOMPARE(trace.Visible(trace.tracks[0].lanes[0], 0, 100, 10), (std::vector<SliceId>{1, 3}));
  }

  void TimestampsKeepEveryDigit() {
    QVERIFY(MicrosToNanos("1700000000000000.123") == 1'700'000'000'000'000'123);
    QVERIFY(MicrosToNanos("0.0005") == 1 && MicrosToNanos("-0.0015") == -2 &&
            MicrosToNanos("1.5E+3") == 1'500'000 && MicrosToNanos("25e-4") == 3);
    QVERIFY(!MicrosToNanos("") && !MicrosToNanos("null") && !MicrosToNanos("1e30"));
    QCOMPARE(NanosToMicros(-7), "-0.007");
  }

  void ChromeJsonRoundTripsExactly() {
    const int64_t start = 1'700'000'000'000'000'123;
    const ChromeTrace back =
        ReadChromeTrace(WriteChromeTrace(Make({{"a \"<b>\"\n", start, 1}}), {{"extra", 0.5}}), {});
    QVERIFY(back.trace.size() == 1 && back.trace.slices.start[0] == start &&
            back.trace.slices.duration[0] == 1);
    QCOMPARE(back.trace.Name(0), "a \"<b>\"\n");
    QCOMPARE(back.other["extra"].get<double>(), 0.5);
  }

  void UnusableEventsAreCounted() {
    const Trace trace =
        ReadChromeTrace(
            R"({"traceEvents":[{"ph":"i"},{"ph":"C"},{"ph":"X","ts":1,"dur":-1},{"ph":"X","ts":1,"dur":2}]})",
            {})
            .trace;
    QVERIFY(trace.size() == 1 && trace.problems.at(0).count == 2 &&
            trace.problems.at(1).kind == "bad_times");
  }

  void MediansAreOfSamplesAndOfPairs() {
    const Spread<int64_t> spread = SpreadOf<int64_t>({9, 1, 5, 3});
    QVERIFY(spread.median == 4 && spread.min == 1 && spread.max == 9);
    QCOMPARE(MedianRatio<int64_t>({2, 20, 900}, {1, 10, 100}), 2.0);
  }
};
LOOPSCOPE_TEST(TraceTest);

}  // namespace loopscope::test

#include "trace_test.moc"
