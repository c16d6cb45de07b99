#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/json_scanner.h"

namespace loopscope::inline formats {

/// Walks JSON objects that are written alike, as the events of a trace are.
///
/// Between one value and the next lies a *joint*: a comma, a key, a colon and some space, or else
/// the closing brace. A producer writes the same few series of joints millions of times. So each
/// joint is parsed once and kept in a trie, under the joint before it. From then on, one comparison
/// of vectors both checks a joint and passes over it, and its key need not be read.
class MemberTrie {
 public:
  /// `classify` gives the number by which `Scan` names a key. The key is as the file spells it.
  explicit MemberTrie(uint8_t (*classify)(std::string_view key)) : classify_(classify) {}
  MemberTrie(const MemberTrie&) = delete;
  MemberTrie& operator=(const MemberTrie&) = delete;

  /// Call it before the first scan, and now and then. If there is no room for more joints it
  /// forgets them all, since a file's events change as it goes on.
  void MakeRoom();

  /// As `ScanObject`, but with `scan_member(number of the key, at)`.
  template <class Masks, class ScanMember>
  const char* Scan(const char* at, const ScanMember& scan_member) {
    Joint* last = joints_.data();
    for (;;) {
      Joint* joint = last->next;
      while (joint != nullptr && !joint->template IsAt<Masks>(at)) joint = joint->other;
      if (joint == nullptr) joint = Learn(*last, at);
      if (joint == nullptr) return nullptr;
      at += joint->size;
      if (joint->closes) return at;
      const char* end = scan_member(joint->key, SkipSpace(at));
      // A value is mostly as long as it was last time. Going on from that guess lets the processor
      // start on the next member before it has found the end of this one.
      if (end == Opaque(at + joint->value_size)) [[likely]] {
        at += joint->value_size;
      } else if (end == nullptr) {
        return nullptr;
      } else {
        joint->value_size = end - at;
        at = end;
      }
      last = joint;
    }
  }

 private:
  static constexpr size_t kMaxJoints = 512;

  struct alignas(2 * kScanPadding) Joint {
    std::array<char, 2 * kScanPadding> text{};
    std::array<uint32_t, 2> beyond{};  // The bits of each half of `text` that are past its end.
    Joint* next = nullptr;
    Joint* other = nullptr;  // Another that may follow the same joint.
    size_t size = 0;
    ptrdiff_t value_size = 0;
    uint8_t key = 0;
    bool closes = false;

    // The second half is read only if the first is equal, and so lies inside the text.
    template <class Masks>
    bool IsAt(const char* at) const {
      return (Masks::Equal(at, text.data()) | beyond[0]) == UINT32_MAX &&
             (size <= kScanPadding ||
              (Masks::Equal(at + kScanPadding, &text[kScanPadding]) | beyond[1]) == UINT32_MAX);
    }
  };

  /// Hides where a pointer came from, so that the compiler cannot put an equal one in its place.
  static const char* Opaque(const char* at) {
    asm("" : "+r"(at));
    return at;
  }

  /// Parses the joint at `at`. Returns null if it is not valid.
  [[gnu::noinline]] Joint* Learn(Joint& last, const char* at);

  uint8_t (*classify_)(std::string_view);
  // The first is the root, before the opening brace. The second stands for any that is not kept.
  std::vector<Joint> joints_;
};

}  // namespace loopscope::inline formats
