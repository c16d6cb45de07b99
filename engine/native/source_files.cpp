#include "native/source_files.h"

#include "analysis/line_diff.h"
#include "platform/files.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::native {

int SourceFiles::IdOf(const std::string& path, const CodeImage& image) {
  const auto [known, is_new] =
      ids_.try_emplace({path, image.modified_at}, static_cast<int>(files_.size()));
  if (is_new)
    files_.push_back(
        {std::filesystem::path(path).lexically_normal(), image.path, image.modified_at});
  return known->second;
}

const SourceFiles::File& SourceFiles::Read(int id) {
  constexpr uintmax_t kMaxSourceBytes = 8 << 20;
  // Files that are copied or installed together get slightly different times.
  constexpr int64_t kCopyingNanos = 2'000'000'000;
  File& file = files_[id];
  if (std::exchange(file.is_read, true)) return file;
  // A build may give its paths as relative ones, which are then looked for from the binary's
  // folder.
  const std::filesystem::path path =
      std::filesystem::path(file.binary_path).parent_path() / file.path;
  std::error_code missing;
  if (!platform::OpenPlainFile(path).is_open() || file_size(path, missing) - 1 >= kMaxSourceBytes)
    return file;
  file.text = ReadFile(path);
  if (file.text.find('\0') != std::string::npos) file.text.clear();
  if (file.text.starts_with(kByteOrderMark)) file.text.erase(0, kByteOrderMark.size());
  file.is_newer_than_code = platform::TimesOfFile(path).value_or(platform::FileTimes()).modified >
                            file.binary_modified_at + kCopyingNanos;
  if (!file.is_newer_than_code) file.lines = SplitLines(file.text);
  return file;
}

}  // namespace loopscope::native
