#include "support/file.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/text.h"

namespace loopscope::inline support {

Error FileError(const std::filesystem::path& path, std::string_view verb) {
  return InputError("cannot {} the file: {}", verb, std::generic_category().message(errno))
      .InFile(path);
}

Error TooLarge(int64_t most_bytes) {
  return InputError("the file holds more than {}, which is the limit",
                    FormatBytes(static_cast<double>(most_bytes)));
}

void CheckFileSize(const std::filesystem::path& path, int64_t most_bytes) {
  std::error_code not_regular;
  const uintmax_t size = std::filesystem::file_size(path, not_regular);
  if (!not_regular && std::cmp_greater(size, most_bytes)) throw TooLarge(most_bytes).InFile(path);
}

std::string ReadFile(const std::filesystem::path& path, int64_t most_bytes) {
  CheckFileSize(path, most_bytes);
  const FileHandle file(std::fopen(path.c_str(), "rb"));
  if (!file) throw FileError(path, "read");
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (const size_t size = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    bytes.append(chunk.data(), size);
    if (std::ssize(bytes) > most_bytes) throw TooLarge(most_bytes).InFile(path);
  }
  if (std::ferror(file.get()) != 0) throw FileError(path, "read");
  if (bytes.empty()) throw InputError("the file is empty").InFile(path);
  return bytes;
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)), temporary_(path_) {
  static std::atomic<int> serial = 0;
  // A rename would put a plain file in the place of a device or pipe, such as /dev/null.
  std::error_code ignored;
  if (!std::filesystem::is_other(path_, ignored))
    temporary_ += fmt::format(".{}-{}.tmp", getpid(), serial++);
  file_.reset(std::fopen(temporary_.c_str(), "wb"));
  if (!file_) throw FileError(path_, "write");
}

OutputFile::~OutputFile() {
  if (temporary_ != path_) std::remove(temporary_.c_str());
}

void OutputFile::Write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    throw FileError(path_, "write");
}

void OutputFile::Flush() {
  if (std::fflush(file_.get()) != 0) throw FileError(path_, "write");
}

void OutputFile::Commit() {
  Flush();
  if (temporary_ == path_) return;
  // Some file systems tell of a full disk only now, and the old file must outlast that.
  if (fsync(fileno(file_.get())) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0)
    throw FileError(path_, "write");
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.Write(bytes);
  file.Commit();
}

}  // namespace loopscope::inline support
