#include <fmt/format.h>
#include <linux/perf_event.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <stdexcept>

#include "platform/byte_cursor.h"
#include "platform/clocks.h"
#include "platform/other_processes.h"
#include "platform/perf_records.h"
#include "platform/sampler.h"
#include "platform/tree_sampler.h"

// An event that children inherit cannot follow a thread from processor to processor. So there is
// one event for each first thread and each processor, and those of a processor share one ring.

namespace loopscope::platform {
namespace {

constexpr size_t kLargestRing = size_t{4} << 20;
constexpr size_t kSmallestRing = size_t{64} << 10;

perf_event_attr TreeEvent(int64_t period_ns, bool waits_for_exec) {
  perf_event_attr wanted{};
  wanted.size = sizeof wanted;
  wanted.type = PERF_TYPE_SOFTWARE;
  wanted.config = PERF_COUNT_SW_CPU_CLOCK;
  wanted.sample_period = period_ns;
  wanted.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_REGS_USER |
                       PERF_SAMPLE_STACK_USER;
  wanted.sample_regs_user = PerfRegisterMask();
  wanted.sample_stack_user = kCopiedStackBytes;
  wanted.inherit = wanted.exclude_kernel = wanted.exclude_hv = wanted.sample_id_all = 1;
  wanted.mmap = wanted.mmap2 = wanted.comm = wanted.comm_exec = wanted.task = wanted.build_id = 1;
  wanted.disabled = wanted.enable_on_exec = waits_for_exec ? 1 : 0;
  wanted.use_clockid = 1;
  wanted.clockid = CLOCK_MONOTONIC;
  return wanted;
}

// If it fails, `errno` says why.
Descriptor OpenTreeEvent(perf_event_attr& wanted, int32_t thread, int processor) {
  const auto open = [&] {
    return static_cast<int>(
        syscall(SYS_perf_event_open, &wanted, thread, processor, -1, PERF_FLAG_FD_CLOEXEC));
  };
  const int number = open();
  if (number >= 0 || errno != EINVAL || wanted.build_id == 0) return Descriptor(number);
  wanted.build_id = 0;  // Linux gives build ids since 5.12.
  return Descriptor(open());
}

// The buffer of one processor. A user may lock only so much memory, so it takes what it can get.
class ProcessorRing {
 public:
  ProcessorRing(int event, size_t most_bytes) : event_(event), bytes_(most_bytes) {
    while ((mapped_ = mmap(nullptr, bytes_ + getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED,
                           event, 0)) == MAP_FAILED) {
      bytes_ /= 2;
      if (bytes_ < kSmallestRing)
        throw std::runtime_error(
            fmt::format("no buffer for perf events: {}; raise kernel.perf_event_mlock_kb",
                        std::strerror(errno)));
    }
  }
  ProcessorRing(const ProcessorRing&) = delete;
  ProcessorRing& operator=(const ProcessorRing&) = delete;
  ~ProcessorRing() { munmap(mapped_, bytes_ + getpagesize()); }

  int event() const { return event_; }

  // Adds the records up to a time, which stay valid until `Release`.
  void Peek(const PerfRecordFormat& format, int64_t until,
            std::vector<std::pair<int64_t, std::string_view>>& records) {
    const std::string_view ring(static_cast<const char*>(mapped_) + page().data_offset, bytes_);
    const uint64_t head = std::atomic_ref(page().data_head).load(std::memory_order_acquire);
    while (read_ < head) {
      const std::string_view rest = ring.substr(read_ % bytes_);
      const size_t size = ByteCursor(rest).Read<PerfRecordFormat::Header>().size;
      std::string_view record = rest.substr(0, size);
      if (record.size() < size) record = wrapped_.assign(rest).append(ring, 0, size - rest.size());
      const int64_t time = format.TimeOf(record);
      if (time > until) break;
      records.emplace_back(time, record);
      read_ += size;
    }
  }
  void Release() { std::atomic_ref(page().data_tail).store(read_, std::memory_order_release); }

 private:
  perf_event_mmap_page& page() const { return *static_cast<perf_event_mmap_page*>(mapped_); }

  int event_;
  size_t bytes_;
  void* mapped_ = nullptr;
  uint64_t read_ = 0;
  std::string wrapped_;  // The one record that lies across the end.
};

class PerfTreeSampler final : public TreeSampler {
 public:
  PerfTreeSampler(const std::vector<ThreadOfProcess>& threads, perf_event_attr wanted)
      : format_({reinterpret_cast<const char*>(&wanted), sizeof wanted}) {
    const auto processors = static_cast<int>(sysconf(_SC_NPROCESSORS_CONF));
    // By default a user may lock half a MiB for each processor, and 8 MiB besides.
    const size_t ring_bytes =
        std::max(kLargestRing / std::bit_ceil<size_t>(processors) * 2, size_t{512} << 10);
    for (const ThreadOfProcess thread : threads) {
      for (int processor = 0; processor < processors; ++processor) {
        Descriptor event = OpenTreeEvent(wanted, thread.tid, processor);
        const int cause = event.is_open() ? 0 : errno;
        if (cause == ESRCH || cause == ENODEV) continue;  // It has ended, or is switched off.
        if (cause != 0) throw std::runtime_error(Explain(cause, thread.pid));
        const auto [ring, is_new] =
            rings_.try_emplace(processor, event.get(), std::min(ring_bytes, kLargestRing));
        if (!is_new) ioctl(event.get(), PERF_EVENT_IOC_SET_OUTPUT, ring->second.event());
        if (is_new) watched_.push_back({event.get(), POLLIN});
        events_.push_back(std::move(event));
      }
    }
    if (wanted.enable_on_exec == 0) already_running_ = threads;
  }

  void Wait(int wake) override {
    // Generated code is copied when its samples are handed over, so that must not be much later.
    constexpr int kPatienceMillis = 50;
    watched_[0].fd = wake;
    poll(watched_.data(), watched_.size(), kPatienceMillis);
    for (pollfd& one : watched_) {
      if ((one.revents & POLLHUP) != 0) one.fd = -1;  // Its threads have ended.
    }
  }

  void Drain(ProcessObserver& observer, bool is_last) override {
    for (const ThreadOfProcess thread : std::exchange(already_running_, {})) {
      observer.Named(thread, NameOfThread(thread));
      if (thread.tid != thread.pid) continue;
      for (Mapping& mapping : MappingsOf(thread.pid))
        observer.Mapped(MonotonicNanos(), thread.pid, std::move(mapping));
    }
    // Another processor may still be writing a mapping that a newer sample depends on.
    constexpr int64_t kSettlingNanos = 1'000'000;
    const int64_t until = is_last ? INT64_MAX : MonotonicNanos() - kSettlingNanos;
    std::vector<std::pair<int64_t, std::string_view>> records;
    for (auto& [processor, ring] : rings_) ring.Peek(format_, until, records);
    std::ranges::stable_sort(records, {}, [](const auto& record) { return record.first; });
    for (const auto& [time, record] : records) format_.Dispatch(record, observer);
    for (auto& [processor, ring] : rings_) ring.Release();
  }

 private:
  static std::string Explain(int cause, int32_t pid) {
    if (const std::optional<std::string> denied = WhyNoPerfEvents()) return *denied;
    return fmt::format("process {} cannot be sampled: {}{}", pid, std::strerror(cause),
                       cause == EACCES ? "; it must belong to the user who records it" : "");
  }

  PerfRecordFormat format_;
  std::vector<Descriptor> events_;
  std::map<int, ProcessorRing> rings_;
  std::vector<pollfd> watched_{{-1, POLLIN}};
  std::vector<ThreadOfProcess> already_running_;
};

}  // namespace

std::optional<std::string> WhyNoPerfEvents() {
  perf_event_attr wanted = TreeEvent(Sampler::kFirstPeriodNanos, true);
  if (OpenTreeEvent(wanted, 0, -1).is_open()) return std::nullopt;
  const int cause = errno;
  return ExplainPerfFailure(cause, PerfEventParanoid());
}

std::unique_ptr<TreeSampler> SampleChildWithPerf(int32_t pid, int64_t period_ns) {
  return std::make_unique<PerfTreeSampler>(std::vector<ThreadOfProcess>{{pid, pid}},
                                           TreeEvent(period_ns, true));
}

std::unique_ptr<TreeSampler> AttachWithPerf(int32_t pid, int64_t period_ns) {
  return std::make_unique<PerfTreeSampler>(ThreadsOfTree(pid), TreeEvent(period_ns, false));
}

}  // namespace loopscope::platform
