#include "runtime/timer.h"
#include "object/registry.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class TimerTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void CpuTimerLiesOnTheHostClock() {
    static_assert(TimerNode::_type_mutable && std::has_virtual_destructor_v<TimerNode>);
    const int64_t before = HostClockNanos();
    const Timer timer = Timer::Start(kHostDevice);
    const int64_t started = HostClockNanos();
    QTest::qSleep(1);
    const int64_t stopping = HostClockNanos();
    timer->Stop();
    const int64_t after = HostClockNanos();
    QTest::qSleep(1);
    const int64_t elapsed = timer->SyncAndGetElapsedNanos();
    VERIFY(before <= timer->StartNanos());
    VERIFY(timer->StartNanos() <= started);
    VERIFY(stopping <= timer->StartNanos() + elapsed);
    VERIFY(timer->StartNanos() + elapsed <= after);
    QCOMPARE(Object::TypeIndex2Key(TimerNode::RuntimeTypeIndex()), "runtime.TimerNode");
  }

  void EachStepIsAllowedOnceAndInOrder() {
    const Timer timer = Timer::Create(kHostDevice);
    VERIFY_FAILS(timer->Stop(), "Stop was called on a timer that has not started");
    timer->Start();
    VERIFY_FAILS(timer->Start(), "is running");
    VERIFY_FAILS(timer->SyncAndGetElapsedNanos(), "is running");
    timer->Stop();
    VERIFY_FAILS(timer->Stop(), "has stopped");
    VERIFY_FAILS(timer->StartNanos(), "has stopped");
    timer->SyncAndGetElapsedNanos();
    VERIFY_FAILS(timer->SyncAndGetElapsedNanos(), "has been read");
  }

  void FactoryIsFoundByDevice() {
    int asked_for = -1;
    const Timer made = make_object<CpuTimerNode>();
    Registry::RegisterTyped("profiling.timer.cuda", [&](int id) { return asked_for = id, made; });
    VERIFY(Timer::Start({kDLCUDA, 3}) == made);
    Registry::Remove("profiling.timer.cuda");
    QCOMPARE(asked_for, 3);
  }

  void DeviceWithoutATimerIsSynchronisedAtBothEnds() {
    int syncs = 0;
    Registry::RegisterTyped("device_api.sync.cuda", [&](int /*id*/) { ++syncs; });
    const Timer timer = Timer::Start({kDLCUDA, 0});
    QCOMPARE(syncs, 1);
    timer->Stop();
    timer->SyncAndGetElapsedNanos();
    Registry::Remove("device_api.sync.cuda");
    QCOMPARE(syncs, 2);
  }
};
LOOPSCOPE_TEST(TimerTest);

}  // namespace loopscope::test

#include "timer_test.moc"
