#include "support/byte_source.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "support/file.h"

namespace loopscope::inline support {

class ByteSource::Stream {
 public:
  virtual ~Stream() = default;
  /// Returns 0 only at the end.
  virtual size_t Read(std::span<char> buffer) = 0;
  virtual double fraction_read() const = 0;
  /// How much of what it decompresses has been read, if it decompresses anything.
  virtual std::optional<int64_t> compressed_bytes() const { return std::nullopt; }

  std::string damage;
};

namespace {

constexpr size_t kCompressedBlockBytes = 1 << 17;
constexpr std::string_view kGzipMagic = "\x1f\x8b";
constexpr std::string_view kZstdMagic = "\x28\xb5\x2f\xfd";
constexpr std::string_view kZstdSkippableMagic = "\x50\x2a\x4d\x18";  // Parallel zstd starts so.

double Fraction(size_t part, size_t whole) {
  return whole == 0 ? 0 : std::min(1.0, static_cast<double>(part) / static_cast<double>(whole));
}

class FileStream final : public ByteSource::Stream {
 public:
  FileStream(const std::filesystem::path& path, size_t size)
      : path_(path), file_(std::fopen(path.c_str(), "rb")), size_(size) {
    if (!file_) throw FileError(path_, "read");
  }

  size_t Read(std::span<char> buffer) override {
    const size_t size = std::fread(buffer.data(), 1, buffer.size(), file_.get());
    if (std::ferror(file_.get()) != 0) throw FileError(path_, "read");
    position_ += size;
    return size;
  }
  double fraction_read() const override { return Fraction(position_, size_); }

 private:
  std::filesystem::path path_;
  FileHandle file_;
  size_t size_;
  size_t position_ = 0;
};

class MemoryStream final : public ByteSource::Stream {
 public:
  explicit MemoryStream(std::string_view bytes) : bytes_(bytes) {}

  size_t Read(std::span<char> buffer) override {
    const size_t size = bytes_.copy(buffer.data(), buffer.size(), position_);
    position_ += size;
    return size;
  }
  double fraction_read() const override { return Fraction(position_, bytes_.size()); }

 private:
  std::string_view bytes_;
  size_t position_ = 0;
};

class InnerStream final : public ByteSource::Stream {
 public:
  InnerStream(const ByteSource& outer, std::function<size_t(std::span<char>)> read)
      : outer_(outer), read_(std::move(read)) {}

  size_t Read(std::span<char> buffer) override { return read_(buffer); }
  double fraction_read() const override { return outer_.fraction_read(); }
  std::optional<int64_t> compressed_bytes() const override { return outer_.bytes_read(); }

 private:
  const ByteSource& outer_;
  std::function<size_t(std::span<char>)> read_;
};

class GzipStream final : public ByteSource::Stream {
 public:
  explicit GzipStream(ByteSource compressed, uint32_t wrapper = ISAL_GZIP)
      : compressed_(std::move(compressed)), wrapper_(wrapper) {
    StartMember();
  }

  size_t Read(std::span<char> buffer) override {
    state_.next_out = reinterpret_cast<uint8_t*>(buffer.data());
    state_.avail_out = static_cast<uint32_t>(std::min<size_t>(buffer.size(), 1 << 30));
    const uint32_t room = state_.avail_out;
    while (state_.avail_out == room && damage.empty()) {
      const std::string_view input = compressed_.Peek(kCompressedBlockBytes);
      state_.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(input.data()));
      state_.avail_in = static_cast<uint32_t>(input.size());
      if (state_.block_state == ISAL_BLOCK_FINISH) {
        if (!input.starts_with(kGzipMagic)) break;
        StartMember();  // Files that were joined with cat are one valid file.
        return Read(buffer);
      }
      if (isal_inflate(&state_) < 0) damage = "the gzip data is corrupt";
      compressed_.Skip(input.size() - state_.avail_in);
      if (input.empty() && state_.avail_out == room && state_.block_state != ISAL_BLOCK_FINISH)
        damage = "the gzip data is cut short";
    }
    return room - state_.avail_out;
  }
  double fraction_read() const override { return compressed_.fraction_read(); }
  std::optional<int64_t> compressed_bytes() const override { return compressed_.bytes_read(); }

 private:
  void StartMember() {
    isal_inflate_init(&state_);
    state_.crc_flag = wrapper_;
  }

  ByteSource compressed_;
  uint32_t wrapper_;
  inflate_state state_{};
};

class ZstdStream final : public ByteSource::Stream {
 public:
  explicit ZstdStream(ByteSource compressed) : compressed_(std::move(compressed)) {
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, 31);  // As zstd --long=31 writes.
  }

  size_t Read(std::span<char> buffer) override {
    ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
    while (out.pos == 0 && damage.empty()) {
      const std::string_view input = compressed_.Peek(kCompressedBlockBytes);
      if (input.empty() && frame_ended_) break;
      ZSTD_inBuffer in{input.data(), input.size(), 0};
      const size_t status = ZSTD_decompressStream(context_.get(), &out, &in);
      compressed_.Skip(in.pos);
      frame_ended_ = status == 0;
      if (ZSTD_isError(status) != 0) {
        damage = "the zstd data is corrupt";
      } else if (input.empty() && out.pos == 0 && !frame_ended_) {
        damage = "the zstd data is cut short";
      }
    }
    return out.pos;
  }
  double fraction_read() const override { return compressed_.fraction_read(); }
  std::optional<int64_t> compressed_bytes() const override { return compressed_.bytes_read(); }

 private:
  ByteSource compressed_;
  std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool frame_ended_ = false;
};

void CheckCompressionRatio(int64_t decompressed, int64_t compressed, int64_t most_ratio) {
  constexpr int64_t kFreeBytes = 64 << 20;
  if (decompressed > kFreeBytes && decompressed / most_ratio > compressed)
    throw InputError(
        "the file decompresses to over {} times its size, which is the limit; if it is a trace, "
        "decompress it first",
        most_ratio);
}

}  // namespace

ByteSource::ByteSource(std::unique_ptr<Stream> stream, int64_t most_bytes)
    : stream_(std::move(stream)), most_bytes_(most_bytes) {}
ByteSource::ByteSource(ByteSource&& other) noexcept = default;
ByteSource::~ByteSource() = default;

ByteSource ByteSource::Open(const std::filesystem::path& path, int64_t most_bytes) {
  CheckFileSize(path, most_bytes);
  std::error_code not_regular;
  const uintmax_t size = std::filesystem::file_size(path, not_regular);
  ByteSource source(std::make_unique<FileStream>(path, not_regular ? 0 : size), most_bytes);
  if (!not_regular) source.plain_file_ = path;
  return Decompressing(std::move(source));
}

ByteSource ByteSource::InMemory(std::string_view bytes, int64_t most_bytes) {
  return Decompressing({std::make_unique<MemoryStream>(bytes), most_bytes});
}

ByteSource ByteSource::Inside(const ByteSource& outer,
                              std::function<size_t(std::span<char>)> read) {
  return Decompressing({std::make_unique<InnerStream>(outer, std::move(read)), outer.most_bytes_});
}

ByteSource ByteSource::InZlibStream(std::string_view bytes, int64_t most_bytes) {
  ByteSource compressed(std::make_unique<MemoryStream>(bytes), most_bytes);
  return {std::make_unique<GzipStream>(std::move(compressed), ISAL_ZLIB), most_bytes};
}

ByteSource ByteSource::Decompressing(ByteSource source) {
  const int64_t most_bytes = source.most_bytes_;
  const std::string_view head = source.Peek(kZstdMagic.size());
  if (head.starts_with(kGzipMagic))
    return {std::make_unique<GzipStream>(std::move(source)), most_bytes};
  if (head == kZstdMagic || head == kZstdSkippableMagic)
    return {std::make_unique<ZstdStream>(std::move(source)), most_bytes};
  return source;
}

size_t ByteSource::Pull(std::span<char> buffer) {
  size_t filled = 0;
  while (filled < buffer.size()) {
    const size_t size = stream_->Read(buffer.subspan(filled));
    if (size == 0) break;
    filled += size;
  }
  pulled_ += static_cast<int64_t>(filled);
  if (pulled_ > most_bytes_) throw TooLarge(most_bytes_);
  if (const std::optional<int64_t> compressed = stream_->compressed_bytes())
    CheckCompressionRatio(pulled_, *compressed, most_ratio_);
  return filled;
}

std::string_view ByteSource::Peek(size_t size) {
  if (ahead_.size() - ahead_start_ < size) {
    ahead_.erase(0, std::exchange(ahead_start_, 0));
    const size_t held = ahead_.size();
    // Reading beyond the request makes many small looks cheap.
    ahead_.resize(size + kCompressedBlockBytes);
    ahead_.resize(held + Pull(std::span(ahead_).subspan(held)));
  }
  return std::string_view(ahead_).substr(ahead_start_, size);
}

size_t ByteSource::Read(std::span<char> buffer) {
  const size_t held = ahead_.copy(buffer.data(), buffer.size(), ahead_start_);
  ahead_start_ += held;
  return held + Pull(buffer.subspan(held));
}

std::string ByteSource::ReadAll(int64_t most_bytes) {
  constexpr size_t kBlockBytes = 1 << 18;
  CheckFileSize(plain_file_, most_bytes);
  std::string all;
  std::error_code not_plain;
  if (const uintmax_t size = file_size(plain_file_, not_plain); !not_plain) all.reserve(size);
  for (std::string_view block; !(block = Peek(kBlockBytes)).empty(); Skip(block.size())) {
    if (std::ssize(all) + std::ssize(block) > most_bytes) throw TooLarge(most_bytes);
    all += block;
  }
  return all;
}

double ByteSource::fraction_read() const { return stream_->fraction_read(); }

const std::string& ByteSource::damage() const { return stream_->damage; }

}  // namespace loopscope::inline support
