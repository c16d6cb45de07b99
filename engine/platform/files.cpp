#include "platform/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <random>
#include <system_error>

namespace loopscope::platform {
namespace {

// The paths of the temporary files that exist. A signal handler can take no lock, so this is a
// fixed table of atomic slots. A file that finds no free slot is only left behind by a signal.
std::array<std::atomic<const char*>, 32> temporary_paths;

void SwapTemporaryPath(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : temporary_paths) {
    if (const char* expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

void RemoveTemporaryFilesAndEnd(int signal) {
  for (const std::atomic<const char*>& slot : temporary_paths) {
    if (const char* path = slot) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

TemporaryFile::TemporaryFile(std::filesystem::path prefix, Access access)
    : path_(std::move(prefix)) {
  std::random_device random;
  path_ += fmt::format(".{:08x}{:04x}.tmp", random(), random() & 0xFFFF);
  const mode_t mode = access == Access::kOwnerOnly ? 0600 : 0666;
  SwapTemporaryPath(nullptr, path_.c_str());
  const int descriptor = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  stream_ = descriptor >= 0 ? fdopen(descriptor, "wb") : nullptr;
  if (stream_ != nullptr) return;
  SwapTemporaryPath(path_.c_str(), nullptr);
  throw std::system_error(errno, std::generic_category());
}

TemporaryFile::~TemporaryFile() {
  std::fclose(stream_);
  if (!is_renamed_) unlink(path_.c_str());
  SwapTemporaryPath(path_.c_str(), nullptr);
}

void TemporaryFile::Replace(const std::filesystem::path& target) {
  const int descriptor = fileno(stream_);
  if (struct stat old{}; stat(target.c_str(), &old) == 0) {
    // Where the group cannot be kept, its rights must not pass to another one.
    const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                             fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (keeps_group ? 0777 : 0707));
  }
  // Some file systems tell of a full disk only now, and the old file must outlast that.
  if (std::fflush(stream_) != 0 || fsync(descriptor) != 0 ||
      std::rename(path_.c_str(), target.c_str()) != 0)
    throw std::system_error(errno, std::generic_category());
  is_renamed_ = true;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "loopscope.XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

Descriptor OpenPlainFile(const std::filesystem::path& path) {
  std::error_code missing;
  return Descriptor(is_regular_file(path, missing) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
}

std::filesystem::path PathOf(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.get());
}

std::optional<FileTimes> TimesOfFile(const std::filesystem::path& path) {
  struct statx file{};
  if (statx(AT_FDCWD, path.c_str(), 0, STATX_MTIME | STATX_BTIME, &file) != 0) return std::nullopt;
  const auto nanos = [](const statx_timestamp& time) {
    return time.tv_sec * int64_t{1'000'000'000} + time.tv_nsec;
  };
  FileTimes times{nanos(file.stx_mtime)};
  if ((file.stx_mask & STATX_BTIME) != 0) times.created = nanos(file.stx_btime);
  return times;
}

void RemoveTemporaryFilesOnInterrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, RemoveTemporaryFilesAndEnd) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool IsBeforeInNaturalOrder(const std::string& a, const std::string& b) {
  return strverscmp(a.c_str(), b.c_str()) < 0;
}

bool IsTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace loopscope::platform
