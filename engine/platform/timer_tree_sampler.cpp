#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <stdexcept>

#include "platform/clocks.h"
#include "platform/libraries.h"
#include "platform/other_processes.h"
#include "platform/timer_slots.h"
#include "platform/tree_sampler.h"

namespace loopscope::platform {
namespace {

class TimerTreeSampler final : public TreeSampler {
 public:
  TimerTreeSampler(const std::filesystem::path& path, int64_t period_ns) {
    const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    // On a full disk, a write to a hole in the file would kill the program.
    const int failure = file.is_open() ? posix_fallocate(file.get(), 0, sizeof(TimerSlots)) : errno;
    void* mapped = failure != 0 ? MAP_FAILED
                                : mmap(nullptr, sizeof(TimerSlots), PROT_READ | PROT_WRITE,
                                       MAP_SHARED, file.get(), 0);
    if (mapped == MAP_FAILED)
      throw std::runtime_error(fmt::format("cannot make the timer's buffer {}: {}", path.string(),
                                           std::strerror(failure != 0 ? failure : errno)));
    shared_ = static_cast<TimerSlots*>(mapped);
    shared_->period_ns = period_ns;
  }
  ~TimerTreeSampler() override { munmap(shared_, sizeof(TimerSlots)); }

  // A process's mappings can be read only while it runs, so short ones need short waits.
  void Wait(int wake) override {
    constexpr int kPatienceMillis = 20;
    pollfd watched{wake, POLLIN};
    poll(&watched, 1, kPatienceMillis);
  }

  void Drain(ProcessObserver& observer, bool /*is_last*/) override {
    std::vector<TimerSlot*> ready;
    for (TimerSlot& slot : shared_->slots) {
      if (slot.state == TimerSlot::State::kReady) ready.push_back(&slot);
    }
    std::ranges::sort(ready, {}, &TimerSlot::time);
    // The mappings that can be read now are those of a process's latest program.
    std::map<int32_t, int64_t> latest_start;
    for (const TimerSlot* slot : ready) {
      if (slot->is_new_program) latest_start[slot->thread.pid] = slot->time;
    }
    for (TimerSlot* slot : ready) {
      HandOver(*slot, slot->time >= latest_start[slot->thread.pid], observer);
      slot->state = TimerSlot::State::kFree;
    }
    observer.Lost(shared_->lost.exchange(0));
  }

 private:
  struct KnownMappings {
    std::vector<Mapping> list;
    int64_t read_at = 0;
  };

  void HandOver(const TimerSlot& slot, bool is_of_latest_program, ProcessObserver& observer) {
    if (slot.is_new_program) {
      observer.Executed(slot.thread.pid);
      mappings_.erase(slot.thread.pid);
    }
    if (is_of_latest_program) FollowMappings(slot, observer);
    if (slot.is_new_program) return;
    const std::string_view name(slot.thread_name.data(), slot.thread_name.size());
    observer.Named(slot.thread, name.substr(0, name.find('\0')));
    observer.Sampled({.time = slot.time,
                      .thread = slot.thread,
                      .address = slot.registers[kProgramCounter],
                      .period = static_cast<uint64_t>(slot.period_ns),
                      .registers = slot.registers,
                      .stack = {slot.stack.data(), std::min(slot.stack_bytes, slot.stack.size())}});
  }

  // Nothing tells of a new mapping, so the list is read when it lacks an address or is old.
  void FollowMappings(const TimerSlot& slot, ProcessObserver& observer) {
    constexpr int64_t kLongestTrustedNanos = 500'000'000;
    KnownMappings& known = mappings_[slot.thread.pid];
    const bool has_address = std::ranges::any_of(known.list, [&](const Mapping& mapping) {
      const uint64_t address = slot.registers[kProgramCounter];
      return address >= mapping.begin && address < mapping.end;
    });
    if (slot.time < known.read_at + (has_address ? kLongestTrustedNanos : 0)) return;
    known.read_at = MonotonicNanos();
    std::vector<Mapping> now = MappingsOf(slot.thread.pid);
    for (const Mapping& mapping : now) {
      // A file that has been deleted since is still the same mapping.
      const bool is_known = std::ranges::any_of(known.list, [&](const Mapping& old) {
        return old.begin == mapping.begin && old.end == mapping.end &&
               mapping.path.starts_with(old.path);
      });
      if (!is_known) observer.Mapped(known.read_at, slot.thread.pid, mapping);
    }
    known.list = std::move(now);
  }

  TimerSlots* shared_ = nullptr;
  std::map<int32_t, KnownMappings> mappings_;
};

}  // namespace

std::unique_ptr<TreeSampler> SampleWithPreloadedTimer(const std::filesystem::path& folder,
                                                      int64_t period_ns,
                                                      std::vector<std::string>& variables) {
  const std::filesystem::path library = InstallationFolder() / "libloopscope_timer.so";
  if (!exists(library))
    throw std::runtime_error(fmt::format("the timer's library {} is missing", library.string()));
  // The loader's list cannot hold a path with a space, which the installation's may have.
  create_symlink(library, folder / library.filename());
  const char* preloaded = std::getenv("LD_PRELOAD");
  variables.push_back(fmt::format("LD_PRELOAD={}{}{}", preloaded != nullptr ? preloaded : "",
                                  preloaded != nullptr ? ":" : "",
                                  (folder / library.filename()).string()));
  variables.push_back(fmt::format("{}={}", kTimerSlotsVariable, (folder / "slots").string()));
  return std::make_unique<TimerTreeSampler>(folder / "slots", period_ns);
}

}  // namespace loopscope::platform
