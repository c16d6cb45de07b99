#include "profiler/load_meter.h"

#include <QProcess>
#include <QScopeGuard>

#include "profiler/machine.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// All but the last two cases judge given counters and files, so the real machine does not matter.
class LoadMeterTest : public QObject {
  Q_OBJECT

  // What happened on two processors, in milliseconds.
  struct Watch {
    int64_t wall = 1000;
    int64_t cpu = 0;
    std::vector<int64_t> waits;  // By thread.
    std::optional<int64_t> idle;
    int64_t stolen = 0;
    int64_t throttled = 0;
    int64_t switches = 0;
    int64_t sleeps = 0;
  };

  static MachineLoad LoadOf(const Watch& watch) {
    constexpr int64_t kMilli = 1'000'000;
    LoadCounters before{.throttled_ns = 0};
    LoadCounters after{.wall_ns = watch.wall * kMilli,
                       .cpu_ns = watch.cpu * kMilli,
                       .involuntary_switches = watch.switches,
                       .sleeps = watch.sleeps,
                       .threads = 2,
                       .throttled_ns = watch.throttled * kMilli};
    for (int64_t thread = 0; thread < std::ssize(watch.waits); ++thread) {
      before.waited_ns[thread] = 5000 * kMilli;
      after.waited_ns[thread] = (5000 + watch.waits[thread]) * kMilli;
    }
    if (watch.idle) {
      before.processors = {2, 0, 0};
      after.processors = {2, *watch.idle * kMilli, watch.stolen * kMilli};
    }
    return LoadBetween(before, after);
  }
  static double Lost(const Watch& watch) { return LoadOf(watch).lost_share(); }

  static platform::Cgroup CgroupOf(const Scratch& root,
                                   const std::map<std::string, std::string>& files) {
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories(std::filesystem::path(root.Path(name)).parent_path());
      root.Write(name, text);
    }
    return platform::Cgroup(root.Path());
  }

 private Q_SLOTS:
  void cleanup() { qputenv("LOOPSCOPE_BUSY_LIMIT", "off"); }

  void WaitingBehindOtherProcessesIsLost() {
    const MachineLoad load = LoadOf({.cpu = 500, .waits = {750, 740}, .idle = 0});
    QCOMPARE(load.lost_share(), 0.75);
    QCOMPARE(load.others_ns.value_or(0), 1'500'000'000);
    // One delayed worker delays the loop, while the other spins.
    QCOMPARE(Lost({.cpu = 1500, .waits = {0, 500}, .idle = 0}), 0.5);
  }

  void SleepingIsNotLost() {
    // The host waits for a GPU, or a worker for the next parallel loop.
    QCOMPARE(Lost({.cpu = 20, .waits = {0, 0}, .idle = 1980}), 0);
    // Another process has the processor that a serial program leaves free.
    QCOMPARE(Lost({.cpu = 1000, .waits = {0, 0}, .idle = 0}), 0);
  }

  void WaitingForOurOwnThreadsIsNotLost() {
    QCOMPARE(Lost({.cpu = 2000, .waits = {500, 500, 500, 500}, .idle = 0, .switches = 900}), 0);
    // Waking a sleeping worker takes time too, even on an idle processor.
    QCOMPARE(Lost({.cpu = 900, .waits = {0, 300}, .idle = 900, .sleeps = 20'000}), 0);
    QCOMPARE(Lost({.cpu = 400, .waits = {0, 700}, .idle = 0, .sleeps = 9000}), 0.7);
  }

  void AQuotaAndAHypervisorTakeTimeToo() {
    QCOMPARE(Lost({.cpu = 1000, .waits = {500, 500}, .idle = 1000, .throttled = 1000}), 0.5);
    VERIFY(std::abs(Lost({.cpu = 1400, .waits = {0, 0}, .idle = 0, .stolen = 600}) - 0.3) < 0.01);
    QCOMPARE(Lost({.wall = 20, .cpu = 30, .waits = {0, 0}, .idle = 0, .stolen = 10}), 0);
  }

  void WithoutSchedulerStatisticsSwitchesAndCpuTimeDecide() {
    QCOMPARE(Lost({.cpu = 500, .switches = 400}), 0.6);
    QCOMPARE(Lost({.cpu = 500, .switches = 0}), 0);
    QCOMPARE(Lost({.cpu = 2000, .switches = 400}), 0);
    const MachineLoad load = LoadOf({.cpu = 500});
    QVERIFY(!load.waited_ns);
    QVERIFY(!load.others_ns);
    QVERIFY(!load.stolen_share);
  }

  void ATenthIsTooMuchButNotOfAMoment() {
    qunsetenv("LOOPSCOPE_BUSY_LIMIT");
    QVERIFY(IsDisturbed(LoadOf({.waits = {101}}), BusyLimit()));
    QVERIFY(!IsDisturbed(LoadOf({.waits = {99}}), BusyLimit()));
    QVERIFY(!IsDisturbed(LoadOf({.wall = 5, .waits = {4}}), BusyLimit()));
    qputenv("LOOPSCOPE_BUSY_LIMIT", "off");
    QVERIFY(!IsDisturbed(LoadOf({.waits = {1000}}), BusyLimit()));
    qputenv("LOOPSCOPE_BUSY_LIMIT", "high");
    VERIFY_FAILS(BusyLimit(), "takes a percentage from 0 to 100, or off, not 'high'");
  }

  void TheTightestQuotaOfVersionTwoCounts() {
    const Scratch root;
    const platform::Cgroup group = CgroupOf(
        root, {{"proc/self/cgroup", "0::/pods/one/job\n"},
               {"proc/self/mountinfo",
                "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"},
               {"sys/fs/cgroup/pods/cpu.max", "800000 100000\n"},
               {"sys/fs/cgroup/pods/one/cpu.max", "250000 100000\n"},
               {"sys/fs/cgroup/pods/one/cpu.stat", "nr_throttled 3\nthrottled_usec 7\n"},
               {"sys/fs/cgroup/pods/one/job/cpu.max", "max 100000\n"},
               {"sys/fs/cgroup/pods/other/cpu.max", "1000 100000\n"}});
    QCOMPARE(group.CpuQuota().value_or(0), 2.5);
    QCOMPARE(group.ThrottledNanos().value_or(0), 7000);
  }

  void AContainerOfVersionOneSeesItsOwnGroupAtTheMount() {
    const Scratch root;
    std::map<std::string, std::string> files{
        {"proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/abc\n0::/\n"},
        {"proc/self/mountinfo",
         "40 30 0:31 /docker/abc /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
         "41 30 0:32 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n"},
        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000\n"},
        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n"},
        {"sys/fs/cgroup/cpu,cpuacct/cpu.stat", "nr_periods 9\nthrottled_time 1234\n"}};
    QCOMPARE(CgroupOf(root, files).CpuQuota().value_or(0), 3);
    QCOMPARE(CgroupOf(root, files).ThrottledNanos().value_or(0), 1234);
    files["sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us"] = "-1\n";
    QVERIFY(!CgroupOf(root, files).CpuQuota());
    QVERIFY(!platform::Cgroup(root.Path("nothing")).CpuQuota());
  }

  void TheDefaultThreadsFitTheQuota() {
    QCOMPARE(DefaultThreadCount(64, std::nullopt), 64);
    QCOMPARE(DefaultThreadCount(64, 2.5), 2);
    QCOMPARE(DefaultThreadCount(64, 0.5), 1);
    QCOMPARE(DefaultThreadCount(4, 16), 4);
  }

  // Any other work on the machine can only add to the disturbance.
  void EvenABriefRunNoticesProcessesOnItsProcessor() {
    const Program program = Read(KernelText("A: T.Buffer(4)", "A[0] = 1.0"));
    cpu_set_t all;
    cpu_set_t one{};
    sched_getaffinity(0, sizeof all, &all);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    const auto restore = qScopeGuard([&] { sched_setaffinity(0, sizeof all, &all); });
    QProcess rival;
    rival.start("sh", {"-c", "while :; do :; done"});
    QVERIFY(rival.waitForStarted());
    qunsetenv("LOOPSCOPE_BUSY_LIMIT");
    const RunInfo run =
        Profile(program, {.threads = 1, .repeat = 2, .sampler = "off", .measure_roofs = true},
                Backends())
            .record.run.value_or(RunInfo());
    rival.kill();
    rival.waitForFinished();
    QVERIFY(run.disturbed);
    QCOMPARE_GT(run.load.value_or(MachineLoad()).involuntary_switches, 0);
    QVERIFY(!run.roofs);
    VERIFY_CONTAINS(run.notes.at(0).message, "too busy to measure its roofs");
  }

  void ASleepingThreadUsesNoCpuTime() {
    const LoadMeter meter;
    const LoadCounters before = meter.Read();
    QTest::qSleep(200);
    const MachineLoad load = LoadBetween(before, meter.Read());
    QCOMPARE_GE(load.wall_ns, 200'000'000);
    QCOMPARE_LT(load.cpu_ns, load.wall_ns / 2);
  }
};
LOOPSCOPE_TEST(LoadMeterTest);

}  // namespace loopscope::test

#include "load_meter_test.moc"
