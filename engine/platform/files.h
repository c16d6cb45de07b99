#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "platform/descriptor.h"

namespace loopscope::platform {

/// A new file that is removed again unless it is renamed. Failures throw `std::system_error`.
class TemporaryFile {
 public:
  enum class Access : bool { kOwnerOnly, kUsual };

  /// Its name is `prefix`, random letters and ".tmp". It never takes the place of another file.
  TemporaryFile(std::filesystem::path prefix, Access access);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::filesystem::path& path() const { return path_; }
  std::FILE* stream() const { return stream_; }

  /// Brings its bytes to the disk, and renames it to `target`. If a file has that name, this one
  /// takes over its mode and, where that is allowed, its owner.
  void Replace(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;
  std::FILE* stream_ = nullptr;
  bool is_renamed_ = false;
};

/// A new folder for the owner alone, which is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// For reading. It stays closed for a device or a pipe, and for what cannot be opened.
Descriptor OpenPlainFile(const std::filesystem::path& path);
/// A path that names an open file, even if that has been deleted.
std::filesystem::path PathOf(const Descriptor& file);

/// In nanoseconds since 1970.
struct FileTimes {
  int64_t modified = 0;
  std::optional<int64_t> created;  ///< Not every file system keeps it.
};
/// Nothing if there is no such file.
std::optional<FileTimes> TimesOfFile(const std::filesystem::path& path);

/// From now on, Ctrl+C or a request to end first removes every `TemporaryFile`. Only a program's
/// entry point may call this, since it takes over the signals.
void RemoveTemporaryFilesOnInterrupt();

/// Compares numbers in names by their value, so that "rank2" comes before "rank10".
bool IsBeforeInNaturalOrder(const std::string& a, const std::string& b);

/// The name under which standard input can be opened.
inline constexpr const char* kStandardInputPath = "/dev/stdin";

bool IsTerminal(std::FILE* stream);

}  // namespace loopscope::platform
