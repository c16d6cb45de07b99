#include "platform/cgroup.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

namespace loopscope::platform {
namespace {

bool NamesCpuController(const std::string& list) {
  return ("," + list + ",").find(",cpu,") != std::string::npos;
}

// Each line of /proc/self/cgroup is "id:controllers:path". That of version 2 has no controllers.
std::optional<std::filesystem::path> OwnGroup(const std::filesystem::path& root, bool is_v2) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(file, id, ':') && std::getline(file, controllers, ':') &&
         std::getline(file, path)) {
    if (is_v2 ? controllers.empty() : NamesCpuController(controllers)) return path;
  }
  return std::nullopt;
}

// Without a limit, version 2 has "max" in place of the quota, and version 1 has -1.
std::optional<double> QuotaOfGroup(const std::filesystem::path& folder, bool is_v2) {
  double quota = 0;
  double period = 0;
  if (is_v2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

// A line of mountinfo is "id parent device top folder options... - type source options". `top` is
// the group that the mount shows at `folder`, which in a container is usually the container's own.
Cgroup::Cgroup(const std::filesystem::path& root) {
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    const size_t dash = line.find(" - ");
    if (dash == std::string::npos) continue;
    std::string skipped;
    std::string top;
    std::string mounted_at;
    std::string type;
    std::string options;
    std::istringstream(line) >> skipped >> skipped >> skipped >> top >> mounted_at;
    std::istringstream(line.substr(dash)) >> skipped >> type >> skipped >> options;
    const bool is_v2 = type == "cgroup2";
    if (!is_v2 && (type != "cgroup" || !NamesCpuController(options))) continue;
    const std::optional<std::filesystem::path> group = OwnGroup(root, is_v2);
    if (!group) continue;
    std::filesystem::path folder = root / std::filesystem::path(mounted_at).relative_path();
    const auto add = [&] {
      if (const std::optional<double> quota = QuotaOfGroup(folder, is_v2))
        limits_.push_back({folder, *quota});
    };
    add();
    for (const std::filesystem::path& part : group->lexically_relative(top)) {
      if (part == "." || part == "..") break;
      folder /= part;
      add();
    }
  }
}

std::optional<double> Cgroup::CpuQuota() const {
  if (limits_.empty()) return std::nullopt;
  return std::ranges::min_element(limits_, {}, &Limit::processors)->processors;
}

std::optional<int64_t> Cgroup::ThrottledNanos() const {
  std::optional<int64_t> total;
  for (const Limit& limit : limits_) {
    std::ifstream statistics(limit.folder / "cpu.stat");
    std::string key;
    for (int64_t value = 0; statistics >> key >> value;) {
      if (key == "throttled_usec") total = total.value_or(0) + 1000 * value;
      if (key == "throttled_time") total = total.value_or(0) + value;
    }
  }
  return total;
}

}  // namespace loopscope::platform
