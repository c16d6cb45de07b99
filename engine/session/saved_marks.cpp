#include "session/saved_marks.h"

#include <fmt/ranges.h>
#include <nettle/sha2.h>

#include <array>
#include <cstdlib>
#include <fstream>

#include "support/file.h"

namespace loopscope::session {
namespace {

// As the XDG base directory specification has it.
std::filesystem::path UserDataFolder() {
  const char* chosen = std::getenv("XDG_DATA_HOME");
  if (chosen != nullptr && *chosen == '/') return chosen;
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "/") / ".local/share";
}

}  // namespace

// The size and both ends tell traces apart, and cost nothing to read however large the file is.
std::filesystem::path SavedViewPath(const std::vector<Source>& sources) {
  constexpr uintmax_t kEndBytes = 1 << 16;
  sha256_ctx hash{};
  sha256_init(&hash);
  const auto add = [&](std::string_view bytes) {
    sha256_update(&hash, bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data()));
  };
  for (const Source& source : sources) {
    std::error_code not_regular;
    const uintmax_t size = std::filesystem::file_size(source.path, not_regular);
    if (not_regular) return {};
    std::ifstream file(source.path, std::ios::binary);
    std::string end(std::min(size, kEndBytes), '\0');
    add(std::to_string(size));
    for (const uintmax_t start : {uintmax_t{0}, size - end.size()}) {
      if (!file.seekg(static_cast<std::streamoff>(start)).read(end.data(), std::ssize(end)))
        return {};
      add(end);
    }
  }
  std::array<uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_digest(&hash, digest.size(), digest.data());
  return UserDataFolder() / "loopscope/views" / fmt::format("{:02x}.json", fmt::join(digest, ""));
}

SavedMarks ReadSavedMarks(const std::filesystem::path& path,
                          const std::function<void(const Json&)>& read_more) {
  SavedMarks saved;
  if (std::error_code missing; !exists(path, missing)) return saved;
  try {
    const Json json = Json::parse(ReadFile(path));
    if (json.at("format_version") > kSavedViewVersion)
      throw InputError("they were saved in format {} by a newer Loopscope",
                       JsonText(json["format_version"]))
          .InFile(path);
    for (const Json& mark : json.at("marks"))
      saved.marks.push_back({mark.at("begin_ns"), mark.at("end_ns"), mark.at("note")});
    json.at("offsets_ns").get_to(saved.offsets);
    if (read_more) read_more(json);
  } catch (const Json::exception& error) {
    throw InputError("{}", error.what()).InFile(path);
  }
  return saved;
}

}  // namespace loopscope::session
