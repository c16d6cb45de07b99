#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace loopscope::inline support {

/// How many threads share the reading and indexing of a file: one for each processor that this
/// process may use, within a container's quota.
size_t WorkerCount();

/// Calls `work` with each number below `count`, on up to `WorkerCount()` threads. The first
/// exception stops the handing out of numbers, and is thrown again here.
void InParallel(size_t count, const std::function<void(size_t)>& work);

/// The same with `work(first, end)` for each of the stretches that `count` light items are cut in.
inline void InStretches(size_t count, const std::function<void(size_t, size_t)>& work) {
  constexpr size_t kItems = 1 << 13;
  InParallel((count + kItems - 1) / kItems,
             [&](size_t part) { work(part * kItems, std::min(count, (part + 1) * kItems)); });
}

/// Runs two independent jobs, side by side if there are two workers.
inline void Together(const std::function<void()>& first, const std::function<void()>& second) {
  InParallel(2, [&](size_t job) { (job == 0 ? first : second)(); });
}

/// Runs a stream of items through three stages, on up to `WorkerCount()` threads. Each is given
/// one of `slots` to live in. `produce` and `consume` see the items one at a time and in order,
/// until `produce` returns false; `work` sees several at once. Exceptions are as above.
void InPipeline(size_t slots, const std::function<bool(size_t)>& produce,
                const std::function<void(size_t)>& work,
                const std::function<void(size_t)>& consume);

}  // namespace loopscope::inline support
