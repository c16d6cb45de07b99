#include "support/compressor.h"

#include <archive.h>
#include <archive_entry.h>

#include "support/error.h"

namespace loopscope::inline support {

Compressor::Compressor(Compression compression, std::function<void(std::string_view)> write)
    : write_(std::move(write)),
      handle_(compression == Compression::kNone ? nullptr : archive_write_new(),
              archive_write_free) {
  if (!handle_) return;
  const auto keep = [](archive* /*handle*/, void* context, const void* data, size_t size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_write_set_format_raw(handle_.get());
  archive_write_set_bytes_in_last_block(handle_.get(), 1);  // No padding.
  const int filter = compression == Compression::kGzip ? ARCHIVE_FILTER_GZIP : ARCHIVE_FILTER_ZSTD;
  PassOn(archive_write_add_filter(handle_.get(), filter) == ARCHIVE_OK &&
         archive_write_open(handle_.get(), &compressed_, nullptr, keep, nullptr) == ARCHIVE_OK &&
         archive_write_header(handle_.get(), entry.get()) == ARCHIVE_OK);
}

void Compressor::Write(std::string_view text) {
  if (!handle_) return write_(text);
  PassOn(archive_write_data(handle_.get(), text.data(), text.size()) >= 0);
}

void Compressor::Finish() {
  if (handle_) PassOn(archive_write_close(handle_.get()) == ARCHIVE_OK);
}

void Compressor::PassOn(bool has_succeeded) {
  if (!has_succeeded) {
    const char* reason = archive_error_string(handle_.get());
    throw InputError("cannot compress the file: {}",
                     reason != nullptr ? reason : "no reason given");
  }
  if (!compressed_.empty()) write_(compressed_);
  compressed_.clear();
}

}  // namespace loopscope::inline support
