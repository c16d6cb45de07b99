#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace loopscope::platform {

/// The limits on CPU time that this process's control group and its ancestors set, in version 1 or
/// 2 of Linux's cgroups. That is how a container is given a number of CPUs.
class Cgroup {
 public:
  /// `root` is the folder that holds `proc` and `sys`.
  explicit Cgroup(const std::filesystem::path& root = "/");

  /// How many processors' worth of time the tightest limit allows, or nothing if there is none.
  std::optional<double> CpuQuota() const;
  /// For how long the limits have kept threads from running so far, or nothing if there is none.
  std::optional<int64_t> ThrottledNanos() const;

 private:
  struct Limit {
    std::filesystem::path folder;
    double processors = 0;
  };

  std::vector<Limit> limits_;
};

}  // namespace loopscope::platform
