#include <fmt/format.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <fstream>
#include <list>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "platform/perf_ring.h"
#include "platform/sampler.h"

namespace loopscope::platform {
namespace {

// One thread's event, and the ring into which the kernel writes its samples.
class PerfEvent {
 public:
  explicit PerfEvent(pid_t thread) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = PERF_TYPE_SOFTWARE;
    wanted.config = PERF_COUNT_SW_CPU_CLOCK;
    wanted.sample_period = Sampler::kFirstPeriodNanos;
    wanted.sample_type = PerfSample::kFields;
    wanted.sample_stack_user = sizeof(PerfSample::stack);
    wanted.disabled = wanted.exclude_kernel = wanted.exclude_hv = wanted.watermark = 1;
    wanted.wakeup_watermark = kRingBytes / 2;
    wanted.use_clockid = 1;
    wanted.clockid = CLOCK_MONOTONIC;  // The clock of the slices.
    descriptor_ = static_cast<int>(
        syscall(SYS_perf_event_open, &wanted, thread, -1, -1, PERF_FLAG_FD_CLOEXEC));
    if (descriptor_ < 0) {
      const int cause = errno;
      throw std::runtime_error(ExplainPerfFailure(cause, PerfEventParanoid()));
    }
    mapped_ = mmap(nullptr, MappedBytes(), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
    if (mapped_ != MAP_FAILED) return;
    const int cause = errno;
    close(descriptor_);
    throw std::runtime_error(fmt::format(
        "no buffer for perf events: {}; raise kernel.perf_event_mlock_kb", std::strerror(cause)));
  }
  PerfEvent(const PerfEvent&) = delete;
  PerfEvent& operator=(const PerfEvent&) = delete;
  ~PerfEvent() {
    munmap(mapped_, MappedBytes());
    close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

  void Drain(SampleSink& sink) {
    auto& page = *static_cast<perf_event_mmap_page*>(mapped_);
    const uint64_t head = std::atomic_ref(page.data_head).load(std::memory_order_acquire);
    const auto* ring = static_cast<const std::byte*>(mapped_) + page.data_offset;
    ReadPerfRing({ring, kRingBytes}, page.data_tail, head, sink);
    std::atomic_ref(page.data_tail).store(head, std::memory_order_release);
  }

 private:
  // With its header page it stays below what a user may lock for each processor.
  static constexpr size_t kRingBytes = size_t{256} << 10;

  static size_t MappedBytes() { return kRingBytes + getpagesize(); }

  int descriptor_ = -1;
  void* mapped_ = nullptr;
};

class PerfSampler final : public Sampler {
 public:
  PerfSampler(std::span<const ThreadId> threads, SampleSink& sink) : sink_(sink) {
    for (const ThreadId thread : threads) events_.emplace_back(thread);
    stop_ = eventfd(0, EFD_CLOEXEC);
    if (stop_ < 0) throw std::runtime_error(fmt::format("eventfd: {}", std::strerror(errno)));
    reader_ = std::thread([this] { ReadUntilStopped(); });
  }
  ~PerfSampler() override {
    eventfd_write(stop_, 1);
    reader_.join();
    close(stop_);
  }

  void SetPeriod(int64_t nanos) override { Control(PERF_EVENT_IOC_PERIOD, &nanos); }
  void Resume() override { Control(PERF_EVENT_IOC_ENABLE); }
  void Pause() override { Control(PERF_EVENT_IOC_DISABLE); }
  void Flush() override {
    const std::scoped_lock lock(mutex_);
    for (PerfEvent& event : events_) event.Drain(sink_);
  }

 private:
  void Control(unsigned long request, const int64_t* value = nullptr) const {
    for (const PerfEvent& event : events_) ioctl(event.descriptor(), request, value);
  }

  // It wakes only when a ring is half full, a few times a second.
  void ReadUntilStopped() {
    std::vector<pollfd> watched{{stop_, POLLIN}};
    for (const PerfEvent& event : events_) watched.push_back({event.descriptor(), POLLIN});
    while (watched[0].revents == 0) {
      poll(watched.data(), watched.size(), -1);
      for (pollfd& one : watched) {
        if ((one.revents & POLLHUP) != 0) one.fd = -1;  // Its thread has ended.
      }
      Flush();
    }
  }

  SampleSink& sink_;
  std::mutex mutex_;
  std::list<PerfEvent> events_;
  int stop_ = -1;
  std::thread reader_;
};

}  // namespace

std::optional<int> PerfEventParanoid() {
  int level = 0;
  if (std::ifstream("/proc/sys/kernel/perf_event_paranoid") >> level) return level;
  return std::nullopt;
}

std::string ExplainPerfFailure(int cause, std::optional<int> paranoid) {
  // Up to this level, a process may sample its own code in user space.
  constexpr int kHighestAllowing = 2;
  std::string failure = fmt::format("perf_event_open: {}", std::strerror(cause));
  if (!paranoid)
    return failure + "; this system has no kernel.perf_event_paranoid, so it may lack perf events";
  if (cause != EACCES && cause != EPERM && cause != ENOSYS) return failure;
  if (*paranoid > kHighestAllowing) {
    return fmt::format(
        "{}; kernel.perf_event_paranoid is {}, and `sudo sysctl kernel.perf_event_paranoid={}` "
        "allows them",
        failure, *paranoid, kHighestAllowing);
  }
  return fmt::format(
      "{}; kernel.perf_event_paranoid is {}, which allows them, so a security policy such as a "
      "container's denies them; in Docker, add --cap-add PERFMON",
      failure, *paranoid);
}

std::unique_ptr<Sampler> MakePerfSampler(std::span<const ThreadId> threads, SampleSink& sink) {
  return std::make_unique<PerfSampler>(threads, sink);
}

}  // namespace loopscope::platform
