#include "trace/string_table.h"

#include <algorithm>
#include <utility>

namespace loopscope::inline trace {

StringId StringTable::Intern(std::string_view text) {
  if (2 * strings_.size() >= slots_.size()) Grow();
  const auto hash = static_cast<uint32_t>(std::hash<std::string_view>()(text));
  for (size_t index = hash;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.id_after == 0) {
      strings_.emplace_back(text);
      slot = {hash, static_cast<StringId>(strings_.size())};
      return slot.id_after - 1;
    }
    if (slot.hash == hash && strings_[slot.id_after - 1] == text) return slot.id_after - 1;
  }
}

void StringTable::Grow() {
  const std::vector<Slot> old =
      std::exchange(slots_, std::vector<Slot>(std::max<size_t>(64, 2 * slots_.size())));
  for (const Slot& slot : old) {
    if (slot.id_after == 0) continue;
    size_t index = slot.hash;
    while (slots_[index & (slots_.size() - 1)].id_after != 0) ++index;
    slots_[index & (slots_.size() - 1)] = slot;
  }
}

}  // namespace loopscope::inline trace
