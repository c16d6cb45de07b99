#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace loopscope::gpu_check {

/// In nanoseconds, by the name of a function or a kernel.
using Durations = std::map<std::string, std::vector<int64_t>>;

/// What CUPTI measures of each function that runs during `work`, which must wait for the GPU.
Durations TimeWithCupti(const std::function<void()>& work);

}  // namespace loopscope::gpu_check
