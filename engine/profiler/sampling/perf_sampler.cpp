#include <linux/perf_event.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <list>
#include <mutex>
#include <thread>

#include "profiler/sampling/sampler.h"
#include "runtime/thread_pool.h"

namespace loopscope {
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
    wanted.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_STACK_USER;
    wanted.sample_stack_user = sizeof(Sample::stack);
    wanted.disabled = wanted.exclude_kernel = wanted.exclude_hv = wanted.watermark = 1;
    wanted.wakeup_watermark = kRingBytes / 2;
    descriptor_ = static_cast<int>(
        syscall(SYS_perf_event_open, &wanted, thread, -1, -1, PERF_FLAG_FD_CLOEXEC));
    if (descriptor_ < 0) throw RunError({}, "perf_event_open: {}", std::strerror(errno));
    mapped_ = mmap(nullptr, MappedBytes(), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
    if (mapped_ != MAP_FAILED) return;
    const int cause = errno;
    close(descriptor_);
    throw RunError({}, "no buffer for perf events: {}", std::strerror(cause));
  }
  PerfEvent(const PerfEvent&) = delete;
  PerfEvent& operator=(const PerfEvent&) = delete;
  ~PerfEvent() {
    munmap(mapped_, MappedBytes());
    close(descriptor_);
  }

  int descriptor() const { return descriptor_; }

  void Drain(SampleCounts& counts) {
    auto& page = *static_cast<perf_event_mmap_page*>(mapped_);
    const uint64_t head = std::atomic_ref(page.data_head).load(std::memory_order_acquire);
    const auto* ring = static_cast<const std::byte*>(mapped_) + page.data_offset;
    for (uint64_t tail = page.data_tail; tail < head;) {
      Sample sample{};
      const size_t at = tail % kRingBytes;
      std::memcpy(&sample.header, ring + at, sizeof sample.header);
      const size_t size = std::min<size_t>(sample.header.size, sizeof sample);
      const size_t before_wrap = std::min(size, kRingBytes - at);
      std::memcpy(&sample, ring + at, before_wrap);
      std::memcpy(reinterpret_cast<std::byte*>(&sample) + before_wrap, ring, size - before_wrap);
      if (sample.header.type == PERF_RECORD_SAMPLE)
        counts.Add(sample.pc, std::span(sample.stack)
                                  .first(std::min(sample.stack.size(),
                                                  sample.copied_bytes / sizeof(uintptr_t))));
      tail += sample.header.size;
    }
    std::atomic_ref(page.data_tail).store(head, std::memory_order_release);
  }

 private:
  struct Sample {
    perf_event_header header;
    uint64_t pc;
    uint64_t stack_bytes;
    std::array<uintptr_t, SampleCounts::kStackWords> stack;
    uint64_t copied_bytes;
  };
  // With its header page it stays below what a user may lock for each processor.
  static constexpr size_t kRingBytes = size_t{256} << 10;

  static size_t MappedBytes() { return kRingBytes + getpagesize(); }

  int descriptor_ = -1;
  void* mapped_ = nullptr;
};

class PerfSampler final : public Sampler {
 public:
  explicit PerfSampler(SampleCounts& counts) : counts_(counts) {
    std::vector<pid_t> threads;
    OnEachThread([&](int /*worker*/) {
      const std::scoped_lock lock(mutex_);
      threads.push_back(gettid());
    });
    for (const pid_t thread : threads) events_.emplace_back(thread);
    stop_ = eventfd(0, EFD_CLOEXEC);
    if (stop_ < 0) throw RunError({}, "eventfd: {}", std::strerror(errno));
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
    for (PerfEvent& event : events_) event.Drain(counts_);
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

  SampleCounts& counts_;
  std::mutex mutex_;
  std::list<PerfEvent> events_;
  int stop_ = -1;
  std::thread reader_;
};

}  // namespace

std::unique_ptr<Sampler> MakePerfSampler(SampleCounts& counts) {
  return std::make_unique<PerfSampler>(counts);
}

}  // namespace loopscope
