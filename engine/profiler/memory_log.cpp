#include "profiler/memory_log.h"

#include <map>

#include "backend/accelerator.h"

namespace loopscope::inline profiler {

MemoryLog::MemoryLog(const VirtualMachine& vm, std::span<const Placement> placements)
    : pools_{vm.pool()} {
  for (const Placement& placement : placements) {
    const Accelerator* device =
        placement.backend != nullptr ? placement.backend->AsAccelerator() : nullptr;
    if (device != nullptr && std::ranges::count(pools_, device->pool()) == 0)
      pools_.push_back(device->pool());
  }
  for (const std::shared_ptr<MemoryPool>& pool : pools_) pool->StartLog();
}

void MemoryLog::End(RunTimeline& timeline) {
  for (const std::shared_ptr<MemoryPool>& pool : pools_) {
    // A number for each, and the bytes in use.
    std::map<const std::byte*, std::pair<size_t, int64_t>> blocks;
    int64_t total = 0;
    for (const MemoryPool::Event& event : pool->EndLog()) {
      auto& [number, in_use] = blocks.try_emplace(event.block, blocks.size() + 1, 0).first->second;
      const int64_t change = static_cast<int64_t>(event.bytes.value_or(0)) - in_use;
      if (change == 0) continue;
      in_use += change;
      total += change;
      const bool is_host = pool == pools_[0];
      const Json args{{"Bytes", change},
                      {"Addr", number},
                      {"Total Allocated", total},
                      {"Device Type", is_host ? 0 : 1},
                      {"Device Id", is_host ? -1 : 0}};
      timeline.trace.Add({timeline.track, event.time_ns - timeline.origin, 0, "[memory]",
                          category::kMemory, kNoFrame, timeline.trace.AddArgs(JsonText(args)),
                          slice_flag::kInstant});
      timeline.trace.AddSample(
          timeline.trace.CounterOf("1", is_host ? "CPU bytes allocated" : "GPU 0 bytes allocated"),
          event.time_ns - timeline.origin, static_cast<double>(total));
    }
  }
}

}  // namespace loopscope::inline profiler
