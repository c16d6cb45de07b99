#include "formats/file_names.h"

#include <re2/re2.h>

#include <algorithm>

namespace loopscope::inline formats {

std::optional<std::string> FileSetOf(const std::filesystem::path& file) {
  static const RE2 kPart(
      R"(((?s:.*?))(?:(?:kernel|memory_copy|[a-z]+_api)_trace|agent_info)\.csv(?:\.gz|\.zst)?)",
      RE2::Latin1);
  std::string prefix;
  return RE2::FullMatch(file.native(), kPart, &prefix) ? std::optional(prefix) : std::nullopt;
}

// The forms that Loopscope has always read come first, since saved marks belong to their files.
std::optional<RecordingForm> FormOf(const std::filesystem::path& file) {
  static const RE2 kResults(R"(((?s:.*))results\.(pftrace|db|json)(?:\.gz|\.zst)?)", RE2::Latin1);
  const std::string name = file.filename();
  const std::string of_xla = (file.parent_path() / "*xla").native();
  if (name.ends_with(".trace.json.gz")) return RecordingForm{of_xla, 0};
  if (name == "perfetto_trace.json.gz") return RecordingForm{of_xla, 1};
  if (name.ends_with(".xplane.pb")) return RecordingForm{of_xla, 2};
  std::string prefix;
  if (std::string format; RE2::FullMatch(file.native(), kResults, &prefix, &format))
    return RecordingForm{prefix, format == "pftrace" ? 0 : (format == "db" ? 1 : 2)};
  if (const std::optional<std::string> set = FileSetOf(file)) return RecordingForm{*set, 3};
  return std::nullopt;
}

bool IsHiddenPath(const std::filesystem::path& path) {
  return std::ranges::any_of(path, [](const std::filesystem::path& part) {
    return part == "__MACOSX" || (part.native().starts_with('.') && part != "." && part != "..");
  });
}

}  // namespace loopscope::inline formats
