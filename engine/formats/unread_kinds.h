#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Files that people bring, and that Loopscope does not read. Each answer says what the file is, and
// how to get one that Loopscope does read.

namespace loopscope::inline formats {

/// By the first bytes of a file, and by its name.
std::optional<std::string> AdviceOnFile(std::string_view head, const std::filesystem::path& path);
/// The same for an SQLite database, by the names of its tables.
std::optional<std::string> AdviceOnDatabase(std::span<const std::string> tables,
                                            const std::filesystem::path& path);

}  // namespace loopscope::inline formats
