#include "runtime/npz.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "platform/target.h"
#include "runtime/npy.h"
#include "support/file.h"

namespace loopscope::inline runtime {
namespace {

class NpzReader {
 public:
  explicit NpzReader(std::string_view bytes) {
    archive_read_support_format_zip(archive_.get());
    if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) Fail();
  }

  // Moves to the next array, and returns its name.
  std::optional<std::string> Next() {
    constexpr std::string_view kSuffix = ".npy";
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    const char* path = status >= ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
    if (path == nullptr) Fail();
    std::string name = path;
    if (!name.ends_with(kSuffix)) throw InputError("this is not a .npz file: it holds {}", name);
    return name.erase(name.size() - kSuffix.size());
  }

  std::string Contents() {
    const auto limit = static_cast<int64_t>(platform::MemoryBytes() / 2);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const la_ssize_t size = archive_read_data(archive_.get(), block.data(), block.size())) {
      if (size < 0) Fail();
      bytes.append(block.data(), size);
      if (std::ssize(bytes) > limit) throw TooLarge(limit);
    }
    return bytes;
  }

 private:
  [[noreturn]] void Fail() const {
    const char* cause = archive_error_string(archive_.get());
    throw InputError("the .npz file cannot be read: {}",
                     cause != nullptr ? cause : "it is damaged");
  }

  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace

std::vector<std::string> NamesInNpz(std::string_view bytes) {
  if (!IsNpz(bytes)) throw InputError("this is not a .npz file; write it with numpy.savez");
  std::vector<std::string> names;
  for (NpzReader reader(bytes); const std::optional<std::string> name = reader.Next();)
    names.push_back(*name);
  if (names.empty()) throw InputError("the .npz file has no arrays");
  return names;
}

NDArray DecodeNpz(std::string_view bytes, const std::string& name) {
  const std::vector<std::string> names = NamesInNpz(bytes);
  const auto found = names.size() == 1 ? names.begin() : std::ranges::find(names, name);
  if (found == names.end())
    throw InputError("it has no array called {}; it has {}", name, fmt::join(names, ", "));
  NpzReader reader(bytes);
  for (auto passed = names.begin(); passed <= found; ++passed) reader.Next();
  return DecodeNpy(reader.Contents());
}

}  // namespace loopscope::inline runtime
