#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope::inline trace {

using StringId = uint32_t;

/// Stores each distinct string once. Ids count up from 0, and references stay valid.
class StringTable {
 public:
  StringId Intern(std::string_view text);

  const std::string& operator[](StringId id) const { return strings_[id]; }
  size_t size() const { return strings_.size(); }

 private:
  struct Slot {
    uint32_t hash = 0;
    StringId id_after = 0;  // The id plus one, so that 0 is an empty slot.
  };

  void Grow();

  std::deque<std::string> strings_;
  std::vector<Slot> slots_;  // Open addressing: a look-up is the costliest step of an import.
};

}  // namespace loopscope::inline trace
