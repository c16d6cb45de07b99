#include "formats/json_cursor.h"

#include <algorithm>

#include "formats/limits.h"
#include "support/text.h"

namespace loopscope::inline formats {

JsonCursor::JsonCursor(ByteSource& bytes, const Progress& progress)
    : bytes_(bytes), progress_(progress) {
  if (bytes.Peek(kByteOrderMark.size()) == kByteOrderMark) bytes.Skip(kByteOrderMark.size());
}

void JsonCursor::Skip() {
  Next() == '[' ? ForEachElement([this] { Value(); }) : static_cast<void>(Value());
}

char JsonCursor::Next() {
  for (;; ReadMore()) {
    at_ = SkipSpace(text_.data() + at_) - text_.data();
    if (at_ < size_) return text_[at_];
    if (has_ended_) throw Stop{true};
  }
}

void JsonCursor::Expect(char mark) {
  if (Next() != mark) throw Stop();
  ++at_;
}

void JsonCursor::ReadMore() {
  constexpr size_t kBlockBytes = 1 << 18;
  const size_t held = size_ - at_;
  if (held > kMaxEventBytes) throw Stop();
  const size_t wanted = std::max(kBlockBytes, held);
  std::copy_n(text_.data() + at_, at_ > 0 ? held : 0, text_.data());
  text_.resize(std::max(text_.size(), held + wanted + kScanPadding));
  const size_t read = bytes_.Read({text_.data() + held, wanted});
  at_ = 0;
  size_ = held + read;
  has_ended_ = read < wanted;
  std::fill_n(text_.data() + size_, kScanPadding, '\0');
  progress_.ReportRead(bytes_.fraction_read());
}

}  // namespace loopscope::inline formats
