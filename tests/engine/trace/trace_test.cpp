#include <random>

#include "analysis/search.h"
#include "analysis/statistics.h"
#include "analysis/summary.h"
#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class TraceTest : public QObject {
  Q_OBJECT

  static Trace Make(const std::vector<std::tuple<const char*, int64_t, int64_t>>& slices) {
    TraceBuilder builder;
    for (const auto& [name, start, duration] : slices)
      builder.Add({builder.TrackOf("1", "1"), start, duration, name, "c"});
    return std::move(builder).Finish();
  }

 private Q_SLOTS:
  void SlicesAreSortedAndNested() {
    const Trace trace =
        Make({{"b", 40, 60}, {"a", 0, 30}, {"outer", 0, 100}, {"next", 100, 5}, {"a", 50, 10}});
    QCOMPARE(trace.slices.parent, (std::vector<SliceId>{kNoSlice, 0, 0, 2, kNoSlice}));
    QCOMPARE(trace.slices.lane, (std::vector<uint32_t>{0, 1, 1, 2, 0}));
    QVERIFY(trace.problems.empty());
    VERIFY(trace.end_time == 105);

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

  void ChildrenThatOverlapCoverTheirTimeOnce() {
    QCOMPARE(Make({{"outer", 0, 100}, {"a", 10, 30}, {"b", 20, 40}}).slices.self.at(0), 50);
  }

  void ARangeCountsOnlyTheTimeInIt() {
    Summary summary(GroupBy::kName);
    summary.AddRegion(Make({{"outer", 0, 100}, {"a", 10, 30}, {"b", 50, 10}, {"c", 70, 10}}),
                      {30, 70});
    Lines rows;
    for (const SummaryRow& row : summary.Rows())
      rows.push_back(fmt::format("{} {} {}", row.name, row.total_ns, row.self_ns));
    QCOMPARE(rows, (Lines{"outer 40 20", "a 10 10", "b 10 10"}));
  }

  void RandomSlicesNeverShareALaneAndNoneHidesALongerOne() {
    std::mt19937 random(2);
    std::vector<std::tuple<const char*, int64_t, int64_t>> slices(30'000);
    for (auto& slice : slices)
      slice = {random() % 7 == 0 ? "Rare" : "usual", 1 + random() % 3'000'000, random() % 300};
    const Trace trace = Make(slices);
    QVERIFY(std::ranges::is_sorted(trace.slices.start));
    QCOMPARE(Search(trace, "rAR"), SlicesNamed(trace, "Rare"));
    std::vector<Lane::Span> scratch;
    for (const Lane& lane : trace.tracks[0].lanes) {
      // A nanosecond of overlap is rounding.
      QVERIFY(std::ranges::adjacent_find(lane.slices(), [&](SliceId a, SliceId b) {
                return trace.End(a) > trace.slices.start[b] + 1;
              }) == lane.slices().end());
      for (const int64_t resolution : {1, 700, 9000, 200'000}) {
        const std::span<const Lane::Span> shown =
            lane.Visible(trace, 0, trace.end_time, resolution, scratch);
        VERIFY(std::ssize(shown) <= 256 + 6 * trace.end_time / resolution);
        for (const SliceId slice : lane.slices()) {
          auto near = std::ranges::lower_bound(shown, trace.slices.start[slice] - resolution, {},
                                               &Lane::Span::start);
          while (near != shown.end() && near->end - near->start < trace.slices.duration[slice])
            ++near;
          QVERIFY(near != shown.end());
          VERIFY(near->start <= trace.slices.start[slice] + resolution);
        }
      }
    }
  }

  void ACounterKnowsItsExtremesBetweenAnyTwoSamples() {
    std::mt19937 random(4);
    Counter counter;
    for (int time = 999; time >= 0; --time)
      counter.Add({time, static_cast<double>(random() % 100'000)});
    counter.Index();
    for (int i = 0; i < 500; ++i) {
      const size_t first = random() % 1000;
      const size_t count = 1 + random() % (1000 - first);
      const auto [min, max] =
          std::ranges::minmax(counter.samples().subspan(first, count), {}, &Counter::Sample::value);
      VERIFY(counter.Between(first, first + count).min == min.value);
      VERIFY(counter.Between(first, first + count).max == max.value);
    }
  }

  void MediansAreOfSamplesAndOfPairs() {
    const Spread<int64_t> spread = SpreadOf<int64_t>({9, 1, 5, 3});
    VERIFY(spread.median == 4);
    VERIFY(spread.min == 1);
    VERIFY(spread.max == 9);
    QCOMPARE(MedianRatio<int64_t>({2, 20, 900}, {1, 10, 100}), 2.0);
  }
};
LOOPSCOPE_TEST(TraceTest);

}  // namespace loopscope::test

#include "trace_test.moc"
