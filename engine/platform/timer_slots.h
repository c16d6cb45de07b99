#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "platform/process_events.h"

// The memory that the preloaded timer shares with the recorder. All sampled processes map one file.
// A signal handler claims the next slot if that is free, fills it, and marks it as ready. Slots do
// not wait for each other, so a process that is killed while it writes holds up nothing.

namespace loopscope::platform {

/// The variable that names the file.
inline constexpr const char* kTimerSlotsVariable = "LOOPSCOPE_TIMER_SLOTS";

struct TimerSlot {
  enum class State : uint8_t { kFree, kClaimed, kReady };

  std::atomic<State> state;
  bool is_new_program;  ///< The slot says only that its process has started a program.
  ThreadOfProcess thread;
  int64_t time;
  int64_t period_ns;
  std::array<char, 16> thread_name;
  Registers registers;
  size_t stack_bytes;
  std::array<char, kCopiedStackBytes> stack;
};

struct TimerSlots {
  int64_t period_ns;
  std::atomic<uint64_t> next;
  std::atomic<int64_t> lost;
  std::array<TimerSlot, 2048> slots;
};

}  // namespace loopscope::platform
