#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct archive;

namespace loopscope::inline support {

enum class Compression : uint8_t { kNone, kGzip, kZstd };

/// Compresses what is written to it as one stream, and hands the result to `write`.
class Compressor {
 public:
  Compressor(Compression compression, std::function<void(std::string_view)> write);
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;

  void Write(std::string_view text);
  /// Ends the stream.
  void Finish();

 private:
  void PassOn(bool has_succeeded);

  std::function<void(std::string_view)> write_;
  std::string compressed_;  // It waits here, so that no exception passes through the C library.
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace loopscope::inline support
