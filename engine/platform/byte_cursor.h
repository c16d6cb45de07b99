#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace loopscope::platform {

/// Reads the fields of a binary record in this machine's byte order. A read past the end gives
/// zero or nothing, so a reader need only ask `is_whole` once it has all its fields.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view Bytes(uint64_t count) {
    if (count > rest_.size()) {
      is_whole_ = false;
      return rest_ = {};
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  void Skip(uint64_t count, uint64_t bytes_each = 1) {
    Bytes(count > rest_.size() ? count : count * bytes_each);
  }

  template <class Plain>
  Plain Read() {
    Plain value{};
    if (const std::string_view bytes = Bytes(sizeof value); !bytes.empty())
      std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }
  uint32_t U32() { return Read<uint32_t>(); }
  uint64_t U64() { return Read<uint64_t>(); }
  /// Up to a zero byte, which it passes too.
  std::string_view Text() {
    const std::string_view text = Bytes(rest_.find('\0'));
    Skip(1);
    return text;
  }

  std::string_view rest() const { return rest_; }
  bool is_whole() const { return is_whole_; }

 private:
  std::string_view rest_;
  bool is_whole_ = true;
};

}  // namespace loopscope::platform
