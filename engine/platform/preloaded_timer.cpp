// The library that a recorded program preloads where perf events are denied. It gives each thread a
// timer of that thread's processor time, which never fires while the thread sleeps, and so does not
// interrupt its system calls. It uses only the C library, and its handler only what is safe there.

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "platform/timer_slots.h"

namespace loopscope::platform {
namespace {

// It is ignored by default, so a program that resets its handlers is not killed by it.
constexpr int kTimerSignal = SIGURG;

struct SampledThread {
  timer_t timer;
  uintptr_t stack_begin;
  uintptr_t stack_end;
  int64_t sampled_until;
};

TimerSlots* shared = nullptr;
pthread_key_t thread_end;
[[gnu::tls_model("initial-exec")]] thread_local SampledThread this_thread;

int64_t NanosOf(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// glibc has had `gettid` only since 2.30.
pid_t OwnThreadId() { return static_cast<pid_t>(syscall(SYS_gettid)); }

TimerSlot* ClaimSlot() {
  TimerSlot& slot = shared->slots[shared->next++ % shared->slots.size()];
  auto free = TimerSlot::State::kFree;
  if (!slot.state.compare_exchange_strong(free, TimerSlot::State::kClaimed)) {
    ++shared->lost;
    return nullptr;
  }
  slot.thread = {getpid(), OwnThreadId()};
  slot.time = NanosOf(CLOCK_MONOTONIC);
  prctl(PR_GET_NAME, slot.thread_name.data());
  return &slot;
}

void CopyContext(const ucontext_t& context, TimerSlot& slot) {
  constexpr std::array kInDwarfOrder{REG_RAX, REG_RDX, REG_RCX, REG_RBX, REG_RSI, REG_RDI,
                                     REG_RBP, REG_RSP, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                     REG_R12, REG_R13, REG_R14, REG_R15, REG_RIP};
  for (size_t index = 0; index < kInDwarfOrder.size(); ++index)
    slot.registers[index] = context.uc_mcontext.gregs[kInDwarfOrder[index]];
  // A coroutine has a stack of its own, whose end is not known.
  const uintptr_t top = slot.registers[kStackPointer];
  const bool is_own = top >= this_thread.stack_begin && top < this_thread.stack_end;
  slot.stack_bytes = is_own ? std::min(slot.stack.size(), this_thread.stack_end - top) : 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a register is all that there is.
  const auto* words = reinterpret_cast<const volatile uint64_t*>(top);
  // A sanitizer in the program replaces memcpy, and would object to a copy of whole frames.
  for (size_t index = 0; index < slot.stack_bytes / 8; ++index) {
    const uint64_t word = words[index];
    __builtin_memcpy(&slot.stack[8 * index], &word, 8);
  }
}

void OnTimer(int /*signal*/, siginfo_t* info, void* context) {
  if (info->si_code != SI_TIMER) return;
  const int programs_errno = errno;
  // The timer fires only at the scheduler's ticks, so the thread's clock gives the true period.
  const int64_t now = NanosOf(CLOCK_THREAD_CPUTIME_ID);
  if (TimerSlot* slot = ClaimSlot()) {
    slot->is_new_program = false;
    slot->period_ns = now - this_thread.sampled_until;
    CopyContext(*static_cast<const ucontext_t*>(context), *slot);
    slot->state = TimerSlot::State::kReady;
  }
  this_thread.sampled_until = now;
  errno = programs_errno;
}

// A child of `fork` has no timers, and calls only this again.
void StartTimer() {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = kTimerSignal;
  event._sigev_un._tid = OwnThreadId();
  this_thread.sampled_until = NanosOf(CLOCK_THREAD_CPUTIME_ID);
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &this_thread.timer) != 0) return;
  const timespec period{shared->period_ns / 1'000'000'000, shared->period_ns % 1'000'000'000};
  const itimerspec repeating{period, period};
  timer_settime(this_thread.timer, 0, &repeating, nullptr);
  pthread_setspecific(thread_end, &this_thread);
}

void SampleThisThread() {
  if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void* begin = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &begin, &size);
    pthread_attr_destroy(&attributes);
    this_thread.stack_begin = reinterpret_cast<uintptr_t>(begin);
    this_thread.stack_end = this_thread.stack_begin + size;
  }
  // Pools often start their workers with every signal blocked.
  sigset_t ours;
  sigemptyset(&ours);
  sigaddset(&ours, kTimerSignal);
  pthread_sigmask(SIG_UNBLOCK, &ours, nullptr);
  StartTimer();
}

void MapSlots() {
  const char* path = std::getenv(kTimerSlotsVariable);
  const int file = path != nullptr ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) return;
  void* mapped = mmap(nullptr, sizeof(TimerSlots), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (mapped == MAP_FAILED) return;
  shared = static_cast<TimerSlots*>(mapped);
  if (TimerSlot* slot = ClaimSlot()) {
    slot->is_new_program = true;
    slot->state = TimerSlot::State::kReady;
  }
  struct sigaction action{};
  action.sa_sigaction = OnTimer;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(kTimerSignal, &action, nullptr);
  pthread_key_create(&thread_end, [](void*) { timer_delete(this_thread.timer); });
  pthread_atfork(nullptr, nullptr, StartTimer);
  SampleThisThread();
}

// Another library may start threads before this one's turn has come.
[[gnu::constructor]] void SampleThisProcess() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, MapSlots);
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
};

void* RunSampledThread(void* allocated) {
  const ThreadStart start = *static_cast<ThreadStart*>(allocated);
  std::free(allocated);
  SampleThisThread();
  return start.function(start.argument);
}

}  // namespace
}  // namespace loopscope::platform

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument) noexcept {
  using namespace loopscope::platform;
  const auto create =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  SampleThisProcess();
  void* start = shared != nullptr ? std::malloc(sizeof(ThreadStart)) : nullptr;
  if (start == nullptr) return create(thread, attributes, function, argument);
  *static_cast<ThreadStart*>(start) = {function, argument};
  const int failure = create(thread, attributes, RunSampledThread, start);
  if (failure != 0) std::free(start);
  return failure;
}
