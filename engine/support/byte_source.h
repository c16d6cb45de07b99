#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace loopscope::inline support {

/// The bytes of a file, read once from start to end. Gzip and zstd are decompressed on the way.
class ByteSource {
 public:
  class Stream;

  /// A file that is missing, unreadable or larger than `most_bytes` is an input error. A compressed
  /// one fails when it has decompressed to more, or to far more than its own size.
  static ByteSource Open(const std::filesystem::path& path, int64_t most_bytes);
  /// `bytes` must outlive the source.
  static ByteSource InMemory(std::string_view bytes, int64_t most_bytes);
  /// For data that really shrinks far more than a trace does.
  void AllowRatio(int64_t ratio) { most_ratio_ = ratio; }

  /// The same for a zlib stream, which cannot be told by its content.
  static ByteSource InZlibStream(std::string_view bytes, int64_t most_bytes);

  /// Bytes that `read` unpacks from `outer`, as those of a file in an archive. `read` returns how
  /// many it gave, which is 0 only at their end.
  static ByteSource Inside(const ByteSource& outer, std::function<size_t(std::span<char>)> read);

  ByteSource(ByteSource&& other) noexcept;
  ~ByteSource();

  /// The next `size` bytes, or all that are left. They stay to be read, and the view lasts until
  /// the next call.
  std::string_view Peek(size_t size);
  /// Passes over bytes that `Peek` has shown.
  void Skip(size_t size) { ahead_start_ += size; }
  /// Fills `buffer` unless the file ends first. Returns how much it filled.
  size_t Read(std::span<char> buffer);
  /// All that is left, for a format that must be held whole. More than `most_bytes` is an error.
  std::string ReadAll(int64_t most_bytes);

  /// The file that holds exactly these bytes. Empty if they are compressed, piped or in memory.
  const std::filesystem::path& plain_file() const { return plain_file_; }
  /// How much of the file has been read, from 0 to 1. It stays 0 for a pipe.
  double fraction_read() const;
  /// With what has been read ahead.
  int64_t bytes_read() const { return pulled_; }
  /// Why decompressing stopped early, if it did.
  const std::string& damage() const;

 private:
  ByteSource(std::unique_ptr<Stream> stream, int64_t most_bytes);
  size_t Pull(std::span<char> buffer);
  static ByteSource Decompressing(ByteSource source);

  std::unique_ptr<Stream> stream_;
  int64_t most_bytes_;
  // Traces shrink 10 to 50 times. Data that is made to decompress without end shrinks far more.
  int64_t most_ratio_ = 250;
  int64_t pulled_ = 0;
  std::string ahead_;
  size_t ahead_start_ = 0;
  std::filesystem::path plain_file_;
};

}  // namespace loopscope::inline support
