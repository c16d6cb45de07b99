#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "support/error.h"

namespace loopscope::inline support {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, CloseFile>;

/// "path: cannot `verb` the file", with the reason that `errno` gives.
Error FileError(const std::filesystem::path& path, std::string_view verb);

Error TooLarge(int64_t most_bytes);
/// Refuses a file that is known to be too large before any of it is read.
void CheckFileSize(const std::filesystem::path& path, int64_t most_bytes);

/// The bytes of a file. A file that is missing, unreadable, empty or too large is an input error.
std::string ReadFile(const std::filesystem::path& path, int64_t most_bytes = INT64_MAX);

/// Is written under a temporary name and renamed by `Commit`, so that a failure leaves the old
/// file whole.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();

  /// Where the bytes go until `Commit`, for a library that writes by name.
  const std::filesystem::path& temporary() const { return temporary_; }
  void Write(std::string_view bytes);
  void Flush();
  void Commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  FileHandle file_;
};

void WriteFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace loopscope::inline support
