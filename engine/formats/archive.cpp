#include "formats/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <exception>
#include <memory>

#include "support/error.h"

namespace loopscope::inline formats {
namespace {

class ArchiveReader {
 public:
  explicit ArchiveReader(ByteSource& bytes) : bytes_(bytes) {
    archive_read_support_filter_xz(handle_.get());
    archive_read_support_filter_bzip2(handle_.get());
    archive_read_support_format_tar(handle_.get());
    archive_read_support_format_zip_streamable(handle_.get());
    archive_read_support_format_raw(handle_.get());
    Check(archive_read_open(handle_.get(), this, nullptr, Supply, nullptr));
  }

  // The path of the next plain file, or nothing at the end.
  std::optional<std::string> Next() {
    for (archive_entry* entry = nullptr; damage_.empty();) {
      const int status = archive_read_next_header(handle_.get(), &entry);
      if (status == ARCHIVE_EOF || !Check(status)) break;
      if (archive_entry_is_encrypted(entry) != 0)
        throw InputError("the archive is encrypted. Unpack it first");
      if (archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW) return "";
      if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
        continue;
      const char* path = archive_entry_pathname_utf8(entry);
      if (path == nullptr) path = archive_entry_pathname(entry);
      // A name may not fit the locale, and its file is still worth reading.
      return path != nullptr && *path != '\0' ? path : fmt::format("file {}", ++nameless_);
    }
    return std::nullopt;
  }

  size_t Read(std::span<char> buffer) {
    if (!damage_.empty()) return 0;
    const la_ssize_t size = archive_read_data(handle_.get(), buffer.data(), buffer.size());
    return Check(size < 0 ? ARCHIVE_FATAL : ARCHIVE_OK) ? size : 0;
  }

  const std::string& damage() const { return damage_; }

 private:
  // No exception may pass through the C library, so one is kept until the library returns.
  static la_ssize_t Supply(archive* /*handle*/, void* context, const void** buffer) {
    constexpr size_t kBlockBytes = 1 << 17;
    auto& self = *static_cast<ArchiveReader*>(context);
    try {
      const std::string_view block = self.bytes_.Peek(kBlockBytes);
      self.bytes_.Skip(block.size());
      *buffer = block.data();
      return std::ssize(block);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  bool Check(int status) {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= ARCHIVE_WARN) return true;
    const char* reason = archive_error_string(handle_.get());
    damage_ = fmt::format("the archive is cut short or damaged{}{}", reason != nullptr ? ": " : "",
                          reason != nullptr ? reason : "");
    return false;
  }

  ByteSource& bytes_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
  std::exception_ptr failure_;
  std::string damage_;
  int nameless_ = 0;
};

}  // namespace

bool IsArchive(std::string_view head) {
  constexpr size_t kTarMagicAt = 257;
  constexpr size_t kBzip2BlockAt = 4;
  return head.starts_with("PK\3\4") || head.starts_with("\3757zXZ") ||
         (head.starts_with("BZh") && head.size() > kBzip2BlockAt &&
          head.substr(kBzip2BlockAt).starts_with("1AY&SY")) ||
         (head.size() > kTarMagicAt && head.substr(kTarMagicAt).starts_with("ustar") &&
          head.substr(0, kTarMagicAt).find('\0') != head.npos);
}

std::string ForEachArchived(ByteSource& bytes,
                            const std::function<void(const std::string&, ByteSource&)>& visit) {
  ArchiveReader reader(bytes);
  while (const std::optional<std::string> path = reader.Next()) {
    ByteSource member =
        ByteSource::Inside(bytes, [&](std::span<char> buffer) { return reader.Read(buffer); });
    visit(*path, member);
  }
  return !bytes.damage().empty() ? bytes.damage() : reader.damage();
}

}  // namespace loopscope::inline formats
