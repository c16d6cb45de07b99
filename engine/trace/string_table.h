#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace loopscope {

using StringId = uint32_t;

/// Stores each distinct string once. It can be moved but not copied, as its index points into it.
class StringTable {
 public:
  StringId Intern(std::string_view text) {
    if (const auto found = ids_.find(text); found != ids_.end()) return found->second;
    const auto id = static_cast<StringId>(strings_.size());
    ids_.emplace(*strings_.emplace_back(std::make_unique<std::string>(text)), id);
    return id;
  }

  const std::string& operator[](StringId id) const { return *strings_[id]; }

 private:
  std::vector<std::unique_ptr<std::string>> strings_;
  std::unordered_map<std::string_view, StringId> ids_;
};

}  // namespace loopscope
