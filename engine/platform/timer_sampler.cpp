#include <fmt/format.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <ctime>
#include <stdexcept>

#include "platform/sampler.h"

#include "platform/clocks.h"

namespace loopscope::platform {
namespace {

std::atomic<SampleSink*> signalled_sink = nullptr;

struct Interrupted {
  uintptr_t pc;
  uintptr_t stack_pointer;
  uintptr_t link = 0;  // Where a call leaves its return address, if not on the stack.
};

Interrupted RegistersOf(const ucontext_t& context) {
#if defined(__aarch64__)
  return {context.uc_mcontext.pc, context.uc_mcontext.sp, context.uc_mcontext.regs[30]};
#else
  return {static_cast<uintptr_t>(context.uc_mcontext.gregs[REG_RIP]),
          static_cast<uintptr_t>(context.uc_mcontext.gregs[REG_RSP])};
#endif
}

// The interrupted stack belongs to other functions, which the address sanitizer would object to.
[[gnu::no_sanitize_address]] void OnSampleSignal(int /*signal*/, siginfo_t* info, void* context) {
  const Interrupted registers = RegistersOf(*static_cast<const ucontext_t*>(context));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a register is all that there is.
  const auto* top = reinterpret_cast<const volatile uintptr_t*>(registers.stack_pointer);
  std::array<uintptr_t, SampleSink::kStackWords> stack{};
  stack[0] = registers.link;
  const size_t first = registers.link != 0 ? 1 : 0;
  for (size_t i = first; i < stack.size(); ++i) stack[i] = top[i - first];
  SampleSink* sink = signalled_sink;
  if (sink == nullptr || info->si_code != SI_TIMER) return;
  sink->Add(MonotonicNanos(), info->si_value.sival_int, registers.pc, stack);
  // A timer that expires again before its signal is handled sends no second one.
  sink->AddLost(info->si_overrun);
}

// The timers follow the wall clock: those of processor time tick only 250 times a second.
class TimerSampler final : public Sampler {
 public:
  TimerSampler(std::span<const ThreadId> threads, SampleSink& sink) {
    // The handler stays, since a last signal may still be on its way when the timers are gone.
    struct sigaction action{};
    action.sa_sigaction = OnSampleSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);
    for (const ThreadId thread : threads) {
      sigevent event{};
      event.sigev_notify = SIGEV_THREAD_ID;
      event.sigev_signo = SIGPROF;
      event.sigev_value.sival_int = event._sigev_un._tid = thread;
      ThreadTimer timer;
      if (timer_create(CLOCK_MONOTONIC, &event, &timer.id) != 0) {
        const int failure = errno;
        DeleteTimers();
        throw std::runtime_error(fmt::format("timer_create: {}", std::strerror(failure)));
      }
      timers_.push_back(timer);
    }
    signalled_sink = &sink;
  }
  ~TimerSampler() override {
    signalled_sink = nullptr;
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

std::unique_ptr<Sampler> MakeTimerSampler(std::span<const ThreadId> threads, SampleSink& sink) {
  return std::make_unique<TimerSampler>(threads, sink);
}

}  // namespace loopscope::platform
