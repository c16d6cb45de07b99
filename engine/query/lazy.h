#pragma once

#include <mutex>
#include <optional>

namespace loopscope::query {

/// A value that the first thread to ask for it makes. If making it throws, the next one tries
/// again.
template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& Get(const Make& make) {
    const std::scoped_lock lock(mutex_);
    return value_ ? *value_ : value_.emplace(make());
  }

 private:
  std::mutex mutex_;
  std::optional<Value> value_;
};

}  // namespace loopscope::query
