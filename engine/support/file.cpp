#include "support/file.h"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/text.h"

namespace loopscope::inline support {
namespace {

// Unlike `canonical`, this also follows a link whose target does not exist yet.
std::filesystem::path WithLinksFollowed(const std::filesystem::path& path) {
  constexpr int kMaxLinks = 40;
  std::filesystem::path target = path;
  std::error_code ignored;
  for (int links = 0; is_symlink(target, ignored); ++links) {
    if (links == kMaxLinks)
      throw InputError("cannot write the file: its symbolic links form a loop").InFile(path);
    target = target.parent_path() / read_symlink(target);
  }
  return target;
}

Error WriteError(const std::filesystem::path& path, const std::system_error& failure) {
  return InputError("cannot write the file: {}", failure.code().message()).InFile(path);
}

}  // namespace

Error FileError(const std::filesystem::path& path, std::string_view verb) {
  return InputError("cannot {} the file: {}", verb, std::generic_category().message(errno))
      .InFile(path);
}

bool IsSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code missing;
  return std::filesystem::equivalent(a, b, missing);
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

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  using Access = platform::TemporaryFile::Access;
  // A rename would put a plain file in the place of a device or pipe, such as /dev/null.
  std::error_code ignored;
  if (is_other(path_, ignored)) {
    device_.reset(std::fopen(path_.c_str(), "wb"));
    if (!device_) throw FileError(path_, "write");
    return;
  }
  target_ = WithLinksFollowed(path_);
  try {
    // The old file may be private, so nobody else may read the new one before it has that mode.
    temporary_.emplace(target_, exists(target_, ignored) ? Access::kOwnerOnly : Access::kUsual);
  } catch (const std::system_error& failure) {
    throw WriteError(path_, failure);
  }
}

void OutputFile::Write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size())
    throw FileError(path_, "write");
}

void OutputFile::Flush() {
  if (std::fflush(stream()) != 0) throw FileError(path_, "write");
}

void OutputFile::Commit() {
  Flush();
  try {
    if (temporary_) temporary_->Replace(target_);
  } catch (const std::system_error& failure) {
    throw WriteError(path_, failure);
  }
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.Write(bytes);
  file.Commit();
}

}  // namespace loopscope::inline support
