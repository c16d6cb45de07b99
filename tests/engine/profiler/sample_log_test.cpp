#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "platform/perf_ring.h"
#include "profiler/sampling/sample_log.h"
#include "profiler/sampling/sampler.h"
#include "runtime/thread_pool.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

// How samples get from the system into the table, and how those that do not are counted.
class SampleLogTest : public QObject {
  Q_OBJECT

  // Makes `perf_event_open` fail on the calling thread, as a container's policy does.
  static bool DenyPerfEvents() {
    std::array<sock_filter, 4> rules{{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)},
                                      {BPF_JMP | BPF_JEQ | BPF_K, 0, 1, SYS_perf_event_open},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | EPERM},
                                      {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}}};
    const sock_fprog filter{rules.size(), rules.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
  }

  const std::vector<std::vector<AddressRange>> code_{
      {{.begin = 0x100, .end = 0x104, .row = 2},
       {.begin = 0x104, .end = 0x108, .row = 4},  // It has a label before it.
       {.begin = 0x108, .end = 0x10A, .row = 5, .only_counts = true},
       {.begin = 0x10A, .end = 0x10C, .row = 6}},
      {{.begin = 0x10C, .end = 0x110, .row = 7}}};

 private Q_SLOTS:
  void APerfRingGivesItsSamplesAndItsLosses() {
    std::vector<std::byte> ring(1024);
    uint64_t head = 1000;  // The first record wraps around the end.
    const auto write = [&](const auto& record) {
      for (const std::byte byte : std::as_bytes(std::span(&record, 1)))
        ring[head++ % ring.size()] = byte;
    };
    write(platform::PerfSample{
        {PERF_RECORD_SAMPLE, 0, sizeof(platform::PerfSample)}, 0x104, 1, 42, 5000});
    write(platform::PerfLost{{PERF_RECORD_LOST, 0, sizeof(platform::PerfLost)}, 1, 17});
    write(platform::PerfSample{
        {PERF_RECORD_SAMPLE, 0, sizeof(platform::PerfSample)}, 0x999, 1, 43, 6000});
    SampleLog log(code_);
    log.SetPeriod(250);
    platform::ReadPerfRing(ring, 1000, head, log);
    const SampleTable table = log.Table(1000, std::array{43, 42});
    QCOMPARE(table.time, (std::vector<int64_t>{4000, 5000}));
    QCOMPARE(table.address, (std::vector<uint64_t>{0x104, 0x999}));
    QCOMPARE(table.threads.at(table.thread[0]).name, "Worker 1");
    QCOMPARE(table.period[0], 250);
    QCOMPARE(table.lost, 17);
    QCOMPARE(log.total(), 1);
    QCOMPARE(log.SampledCode().at(0).size(), 1);
    QCOMPARE(log.SampledCode()[0][0].row, 4);
  }

  void ASampleGoesToTheInstructionThatHasJustFinished() {
    SampleLog log(code_);
    for (const int pc : {0x100, 0x104, 0x108, 0x10A, 0x10C}) log.Add(pc, 1, pc, {});
    QCOMPARE(log.Table(0, {}).address, (std::vector<uint64_t>{0x100, 0x104, 0x104, 0x104, 0x10C}));
    QCOMPARE(log.BusiestShare(), 0.8);
  }

  void SamplesBeyondTheCapacityAreLost() {
    SampleLog log(code_, 3);
    for (int time = 0; time < 10; ++time) log.Add(time, 1, 0x100, {});
    QCOMPARE(log.Table(0, {}).size(), 3);
    QCOMPARE(log.Table(0, {}).lost, 7);
  }

  void ATimerThatCannotSignalLosesSamples() {
    SetThreadCount(1);
    SampleLog log(code_);
    const std::unique_ptr<platform::Sampler> sampler =
        platform::MakeTimerSampler(PoolThreadIds(), log);
    sigset_t profiling;
    sigemptyset(&profiling);
    sigaddset(&profiling, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &profiling, nullptr);
    sampler->Resume();
    std::this_thread::sleep_for(
        std::chrono::nanoseconds(30 * platform::Sampler::kFirstPeriodNanos));
    pthread_sigmask(SIG_UNBLOCK, &profiling, nullptr);
    sampler->Pause();
    QCOMPARE_GE(log.Table(0, {}).lost, 28);
  }

  void ADenialNamesTheSettingToChange() {
    VERIFY_CONTAINS(platform::ExplainPerfFailure(EACCES, 4),
                    "kernel.perf_event_paranoid is 4, and `sudo sysctl "
                    "kernel.perf_event_paranoid=2` allows them");
    VERIFY_CONTAINS(platform::ExplainPerfFailure(EPERM, 2),
                    "is 2, which allows them, so a security policy");
    QCOMPARE(platform::ExplainPerfFailure(EMFILE, 4), "perf_event_open: Too many open files");
  }

  void ADeniedRunSaysSoAndUsesTheTimer() {
    std::optional<RunInfo> run;
    std::thread([&] {
      if (DenyPerfEvents())
        run = RunOnce(KernelText("A: T.Buffer(4)", "A[0] = 1.0"), {.threads = 1}).record.run;
    }).join();
    if (!run) QSKIP("this system has no seccomp filters");
    QCOMPARE(run->sampling.method, "timer");
    VERIFY_CONTAINS(run->sampling.why_not_perf, "kernel.perf_event_paranoid");
    VERIFY_CONTAINS(run->notes.at(0).message, "kernel.perf_event_paranoid");
  }
};
LOOPSCOPE_TEST(SampleLogTest);

}  // namespace loopscope::test

#include "sample_log_test.moc"
