#pragma once

#include <string>
#include <string_view>

#include "support/byte_source.h"
#include "support/json_scanner.h"
#include "support/progress.h"

namespace loopscope::inline formats {

/// Walks down into a JSON file of any size, and holds only the value that is being read.
class JsonCursor {
 public:
  /// Thrown where the text stops being valid.
  struct Stop {
    bool is_at_end = false;  ///< It may be only cut short.
  };

  JsonCursor(ByteSource& bytes, const Progress& progress);

  /// Passes over the next value with `scan`, which works as `ScanValue` does. If the value is not
  /// yet in memory as a whole, `scan` is called again from its start.
  template <class Scan>
  std::string_view Take(const Scan& scan) {
    for (Next();; ReadMore()) {
      const char* end = scan(text_.data() + at_);
      const size_t length = end != nullptr ? end - (text_.data() + at_) : 0;
      if (length > 0 && (at_ + length < size_ || has_ended_))
        return {text_.data() + std::exchange(at_, at_ + length), length};
      if (has_ended_) throw Stop{size_ - at_ < kLongestRecord};
    }
  }
  /// The text of the next value. It lasts until the cursor moves, and can be scanned.
  std::string_view Value() {
    return Take([](const char* at) { return ScanValue(at); });
  }
  /// Passes over the next value, which may be a list of any length.
  void Skip();

  /// `visit(key)` must pass over the member's value. A value that is no object is skipped.
  template <class Visit>
  void ForEachMember(const Visit& visit) {
    Enter('{', '}', [&] {
      const std::string key = PlainText(Value());
      Expect(':');
      visit(key);
    });
  }
  /// The same for the elements of a list.
  template <class Visit>
  void ForEachElement(const Visit& visit) {
    Enter('[', ']', visit);
  }

 private:
  static constexpr size_t kLongestRecord = 1 << 16;

  template <class Visit>
  void Enter(char opening, char closing, const Visit& visit) {
    if (Next() != opening) {
      Value();
      return;
    }
    ++at_;
    for (bool is_first = true; Next() != closing; is_first = false) {
      if (!is_first) Expect(',');
      if (Next() != closing) visit();  // A comma may be left after the last item.
    }
    ++at_;
  }

  /// The next byte that is no space.
  char Next();
  void Expect(char mark);
  void ReadMore();

  ByteSource& bytes_;
  const Progress& progress_;
  std::string text_ = Padded("");
  size_t at_ = 0;
  size_t size_ = 0;
  bool has_ended_ = false;
};

}  // namespace loopscope::inline formats
