#include "trace/sample_table.h"

#include "tests/harness/harness.h"

namespace loopscope::test {

class SampleTableTest : public QObject {
  Q_OBJECT

  // Two threads, whose samples arrive one thread after the other.
  static SampleTable TwoThreads() {
    SampleTableBuilder builder;
    const uint32_t first = builder.AddThread({7, 70, "first"});
    const uint32_t second = builder.AddThread({7, 71, "second"});
    builder.Add({10, first, 0xA, builder.AddStack(std::vector<uint64_t>{3, 2, 1}), 5});
    builder.Add({30, builder.AddThread({7, 70}), 0xC, builder.AddStack({}), 5});
    builder.Add({20, second, 0xB, builder.AddStack(std::vector<uint64_t>{4, 2, 1}), 9});
    builder.AddLost(2);
    return std::move(builder).Finish();
  }

 private Q_SLOTS:
  void RowsAreInOrderOfTimeAndShareTheirOuterCalls() {
    const SampleTable table = TwoThreads();
    QCOMPARE(table.address, (std::vector<uint64_t>{0xA, 0xB, 0xC}));
    QCOMPARE(table.thread, (std::vector<uint32_t>{0, 1, 0}));
    QCOMPARE(table.period, (std::vector<int64_t>{5, 9, 5}));
    QCOMPARE(table.threads.at(0).name, "first");
    QCOMPARE(table.CallersOf(1), (std::vector<uint64_t>{4, 2, 1}));
    QVERIFY(table.CallersOf(2).empty());
    QCOMPARE(table.stacks.caller.size(), 4);
    QCOMPARE(table.lost, 2);
  }

  void ARangeHasItsBeginningButNotItsEnd() {
    using Rows = std::pair<size_t, size_t>;
    QCOMPARE(TwoThreads().RowsBetween(10, 30), Rows(0, 2));
    QCOMPARE(TwoThreads().RowsBetween(11, 31), Rows(1, 3));
    QCOMPARE(TwoThreads().RowsBetween(25, 15), Rows(2, 2));
  }

  void DamageIsFound() {
    QVERIFY(!TwoThreads().Damage());
    const auto damage = [](void (*change)(SampleTable&)) {
      SampleTable table = TwoThreads();
      change(table);
      return table.Damage().value_or("none");
    };
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.stack.pop_back(); }), "differ in length");
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.time[0] = 99; }), "order of time");
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.thread[0] = 2; }), "no such thread");
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.stack[0] = 4; }), "no such stack");
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.stacks.caller[1] = 1; }), "follow its caller");
    VERIFY_CONTAINS(damage([](SampleTable& x) { x.period[0] = 0; }), "impossible");
  }
};
LOOPSCOPE_TEST(SampleTableTest);

}  // namespace loopscope::test

#include "sample_table_test.moc"
