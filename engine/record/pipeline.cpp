#include "record/pipeline.h"

#include <set>

#include "formats/limits.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope {

std::vector<Listing> ReadPipeline(const std::filesystem::path& folder, const Progress& progress) {
  std::set<std::pair<int64_t, std::string>> names;
  uintmax_t bytes = 0;
  std::error_code ignored;  // What cannot be listed is then refused as a folder of traces.
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    const std::optional<int64_t> number = ParseInteger(name.substr(0, name.find_first_of("_-")));
    if (!number || entry.path().extension() != ".py" || !entry.is_regular_file(ignored)) continue;
    names.emplace(*number, name);
    bytes += entry.file_size(ignored);
  }
  if (names.size() < 2) return {};
  if (bytes > kMostHeldBytes)
    throw InputError("the dumps hold more than {}, which is the limit", FormatBytes(kMostHeldBytes))
        .InFile(folder);
  std::vector<Listing> pipeline;
  for (const auto& [number, name] : names) {
    progress.Report({.done = std::ssize(pipeline), .total = std::ssize(names)});
    // A compile that was interrupted may leave an empty one.
    std::string text =
        std::filesystem::file_size(folder / name, ignored) == 0 ? "" : ReadFile(folder / name);
    std::erase(text, '\r');
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    pipeline.push_back({.title = name, .text = std::move(text)});
  }
  return pipeline;
}

}  // namespace loopscope
