#include "formats/chrome/member_trie.h"

#include <algorithm>

namespace loopscope::inline formats {

void MemberTrie::MakeRoom() {
  if (joints_.size() == kMaxJoints) joints_.clear();
  if (!joints_.empty()) return;
  joints_.reserve(kMaxJoints);  // They point to each other, and so must never move.
  joints_.resize(2);
}

MemberTrie::Joint* MemberTrie::Learn(Joint& last, const char* at) {
  constexpr int kMaxOthers = 16;
  const bool is_first = &last == joints_.data();
  const char* end = SkipSpace(is_first ? at + 1 : at);
  const bool closes = *end == '}';
  uint8_t key = 0;
  if (closes) {
    ++end;
  } else {
    if (!is_first && *end != ',') return nullptr;
    const char* quote = is_first ? end : SkipSpace(end + 1);
    bool has_escapes = false;
    const char* key_end = *quote == '"' ? ScanString(quote + 1, has_escapes) : nullptr;
    if (key_end == nullptr || *SkipSpace(key_end + 1) != ':') return nullptr;
    end = SkipSpace(SkipSpace(key_end + 1) + 1);
    key = classify_({quote + 1, key_end});
  }

  Joint** place = &last.next;
  int others = 0;
  for (; *place != nullptr; place = &(*place)->other) ++others;
  const auto size = static_cast<size_t>(end - at);
  Joint* joint = &joints_[1];
  if (size <= joint->text.size() && others < kMaxOthers && joints_.size() < kMaxJoints) {
    joint = *place = &joints_.emplace_back();
    std::copy(at, end, joint->text.begin());
    const uint64_t beyond = UINT64_MAX << (size - 1) << 1;
    joint->beyond = {static_cast<uint32_t>(beyond), static_cast<uint32_t>(beyond >> 32)};
  }
  joint->size = size;
  joint->key = key;
  joint->closes = closes;
  return joint;
}

}  // namespace loopscope::inline formats
