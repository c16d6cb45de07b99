#include "support/file.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "support/error.h"

namespace loopscope {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

Error FileError(const std::filesystem::path& path, std::string_view verb, int code) {
  return InputError("cannot {} the file: {}", verb, std::generic_category().message(code))
      .InFile(path);
}

bool WriteBytes(const std::filesystem::path& path, std::string_view bytes) {
  const OpenFile file(std::fopen(path.c_str(), "wb"));
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0;
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) throw FileError(path, "read", errno);
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (const size_t size = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    bytes.append(chunk.data(), size);
  }
  if (std::ferror(file.get()) != 0) throw FileError(path, "read", errno);
  if (bytes.empty()) throw InputError("the file is empty").InFile(path);
  return bytes;
}

void WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  // A rename would put a plain file in the place of a device or pipe, such as /dev/null.
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    if (!WriteBytes(path, bytes)) throw FileError(path, "write", errno);
    return;
  }
  const std::string temporary = fmt::format("{}.{}.tmp", path.string(), getpid());
  if (!WriteBytes(temporary, bytes) || std::rename(temporary.c_str(), path.c_str()) != 0) {
    const int code = errno;
    std::remove(temporary.c_str());
    throw FileError(path, "write", code);
  }
}

}  // namespace loopscope
