#pragma once

#include <array>
#include <functional>
#include <optional>

#include "trace/memory_history.h"
#include "trace/stack_profile.h"
#include "trace/trace.h"

namespace loopscope::inline analysis {

/// The sum of a trace's sampled stacks, or else the memory of its snapshots' devices at their
/// peaks.
StackProfile StacksOf(const Trace& trace);

struct NamedHistory {
  std::string name;
  const MemoryHistory* history = nullptr;
};
std::vector<NamedHistory> SnapshotDevices(const Trace& trace);

/// The memory of some devices, each at the moment that `moment_of` gives it, or else left out. So
/// is one that was only touched. If several were really used, each is the outermost frame of its
/// stacks.
StackProfile StacksOfDevices(
    std::vector<NamedHistory> devices,
    const std::function<std::optional<Moment>(const MemoryHistory&)>& moment_of);

/// The two profiles with one tree, whose names have lost what changes from one version or run to
/// the next: line numbers, addresses and the numbers of threads. They must have one unit.
std::array<StackProfile, 2> OnOneTree(const StackProfile& before, const StackProfile& after);

}  // namespace loopscope::inline analysis
