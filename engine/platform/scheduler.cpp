#include "platform/scheduler.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace loopscope::platform {
namespace {

constexpr int64_t kNanosPerSecond = 1'000'000'000;

}  // namespace

ThreadId CurrentThreadId() { return static_cast<ThreadId>(syscall(SYS_gettid)); }

std::vector<int> AllowedProcessors() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> processors;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &allowed)) processors.push_back(processor);
  }
  return processors;
}

int AllowProcessors(std::span<const int> processors) {
  cpu_set_t allowed{};
  for (const int processor : processors) CPU_SET(processor, &allowed);
  return sched_setaffinity(0, sizeof allowed, &allowed) == 0 ? 0 : errno;
}

ProcessUsage ReadProcessUsage() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  timespec cpu{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
  return {.cpu_ns = cpu.tv_sec * kNanosPerSecond + cpu.tv_nsec,
          .involuntary_switches = usage.ru_nivcsw,
          .voluntary_switches = usage.ru_nvcsw};
}

// A thread's schedstat has its time on a processor, its time in a run queue, and its time slices.
// A kernel that does not keep these has no such file, or only zeros in it.
std::map<int64_t, int64_t> ReadRunQueueWaits() {
  std::map<int64_t, int64_t> waits;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    int64_t ran = 0;
    int64_t waited = 0;
    int64_t slices = 0;
    std::ifstream(task->path() / "schedstat") >> ran >> waited >> slices;
    if (slices > 0) waits[std::stoll(task->path().filename())] = waited;
  }
  return waits;
}

// Each line is "cpuN user nice system idle iowait irq softirq steal ...", in clock ticks. The first
// has no N, and is the sum of the others.
std::optional<ProcessorTimes> ReadProcessorTimes(std::span<const int> processors) {
  enum Field : uint8_t { kIdle = 3, kIoWait = 4, kSteal = 7, kFields };
  ProcessorTimes sum;
  std::ifstream file("/proc/stat");
  for (std::string line; std::getline(file, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;
    std::istringstream fields(line.substr(3));
    int processor = -1;
    std::array<int64_t, kFields> ticks{};
    fields >> processor;
    for (int64_t& field : ticks) fields >> field;
    if (!std::ranges::binary_search(processors, processor)) continue;
    ++sum.count;
    sum.idle_ns += (ticks[kIdle] + ticks[kIoWait]) * ClockTickNanos();
    sum.stolen_ns += ticks[kSteal] * ClockTickNanos();
  }
  // A container may show other processors than the real ones, and a sandbox only zeros.
  if (sum.count != std::ssize(processors) || sum.idle_ns == 0) return std::nullopt;
  return sum;
}

int64_t ClockTickNanos() { return kNanosPerSecond / std::max(1L, sysconf(_SC_CLK_TCK)); }

}  // namespace loopscope::platform
