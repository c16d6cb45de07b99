#pragma once

#include <array>

#include "trace/stack_profile.h"
#include "trace/trace.h"

namespace loopscope::inline analysis {

/// For a trace of sampled stacks, those of all its files added up. It is an input error if they
/// have different units. For memory snapshots, the stacks at the highest peak of any device.
StackProfile StacksOf(const Trace& trace);

/// The two profiles with one tree, whose names have lost what changes from one version or run to
/// the next: line numbers, addresses and the numbers of threads. They must have one unit.
std::array<StackProfile, 2> OnOneTree(const StackProfile& before, const StackProfile& after);

}  // namespace loopscope::inline analysis
