#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/files.h"
#include "support/error.h"

namespace loopscope::inline support {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// "path: cannot `verb` the file", with the reason that `errno` gives.
Error FileError(const std::filesystem::path& path, std::string_view verb);

/// It is false if either is missing.
bool IsSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

Error TooLarge(int64_t most_bytes);
/// Refuses a file that is known to be too large before any of it is read.
void CheckFileSize(const std::filesystem::path& path, int64_t most_bytes);

/// The bytes of a file. A file that is missing, unreadable, empty or too large is an input error.
std::string ReadFile(const std::filesystem::path& path, int64_t most_bytes = INT64_MAX);

/// Is written under a temporary name and renamed by `Commit`, so that a failure leaves the old
/// file whole. The new file keeps the mode of the old one. If `path` is a symbolic link, the link
/// stays and its target is written. A device or a pipe is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  /// Where the bytes go until `Commit`, for a library that writes by name.
  const std::filesystem::path& temporary() const { return temporary_ ? temporary_->path() : path_; }
  void Write(std::string_view bytes);
  void Flush();
  void Commit();

 private:
  std::FILE* stream() const { return temporary_ ? temporary_->stream() : device_.get(); }

  std::filesystem::path path_;
  std::filesystem::path target_;  // `path_` with its links followed.
  std::optional<platform::TemporaryFile> temporary_;
  FileHandle device_;
};

void WriteFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace loopscope::inline support
