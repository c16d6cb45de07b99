#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <ctime>
#include <mutex>

#include "profiler/sampling/sampler.h"
#include "runtime/thread_pool.h"
#include "runtime/timer.h"

namespace loopscope::inline profiler {
namespace {

std::atomic<SampleLog*> signalled_log = nullptr;

// The interrupted stack belongs to other functions, which the address sanitizer would object to.
[[gnu::no_sanitize_address]] void OnSampleSignal(int /*signal*/, siginfo_t* info, void* context) {
  const auto& registers = static_cast<const ucontext_t*>(context)->uc_mcontext.gregs;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a register is all that there is.
  const auto* top = reinterpret_cast<const volatile uintptr_t*>(registers[REG_RSP]);
  std::array<uintptr_t, SampleLog::kStackWords> stack{};
  for (size_t i = 0; i < stack.size(); ++i) stack[i] = top[i];
  SampleLog* log = signalled_log;
  if (log == nullptr || info->si_code != SI_TIMER) return;
  log->Add(HostClockNanos(), info->si_value.sival_int, registers[REG_RIP], stack);
  // A timer that expires again before its signal is handled sends no second one.
  log->AddLost(info->si_overrun);
}

// The timers follow the wall clock: those of processor time tick only 250 times a second.
class TimerSampler final : public Sampler {
 public:
  explicit TimerSampler(SampleLog& log) {
    // The handler stays, since a last signal may still be on its way when the timers are gone.
    struct sigaction action{};
    action.sa_sigaction = OnSampleSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);
    std::mutex mutex;
    int failure = 0;
    OnEachThread([&](int /*worker*/) {
      const std::scoped_lock lock(mutex);
      sigevent event{};
      event.sigev_notify = SIGEV_THREAD_ID;
      event.sigev_signo = SIGPROF;
      event.sigev_value.sival_int = event._sigev_un._tid = gettid();
      ThreadTimer timer;
      if (timer_create(CLOCK_MONOTONIC, &event, &timer.id) == 0) return timers_.push_back(timer);
      failure = errno;
    });
    if (failure != 0) {
      DeleteTimers();
      throw RunError({}, "timer_create: {}", std::strerror(failure));
    }
    signalled_log = &log;
  }
  ~TimerSampler() override {
    signalled_log = nullptr;
    DeleteTimers();
  }

  void SetPeriod(int64_t nanos) override {
    for (ThreadTimer& timer : timers_) timer.left = {{0, nanos}, {0, nanos}};
  }
  void Resume() override {
    for (const ThreadTimer& timer : timers_) timer_settime(timer.id, 0, &timer.left, nullptr);
  }
  void Pause() override {
    const itimerspec off{};
    for (ThreadTimer& timer : timers_) {
      timer_settime(timer.id, 0, &off, &timer.left);
      timer.left.it_value.tv_nsec = std::max(1L, timer.left.it_value.tv_nsec);  // 0 would mean off.
    }
  }

 private:
  struct ThreadTimer {
    timer_t id{};
    itimerspec left{{0, kFirstPeriodNanos}, {0, kFirstPeriodNanos}};
  };

  void DeleteTimers() const {
    for (const ThreadTimer& timer : timers_) timer_delete(timer.id);
  }

  std::vector<ThreadTimer> timers_;
};

}  // namespace

std::unique_ptr<Sampler> MakeTimerSampler(SampleLog& log) {
  return std::make_unique<TimerSampler>(log);
}

}  // namespace loopscope::inline profiler
