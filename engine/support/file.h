#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace loopscope {

/// The bytes of a file. A file that is missing, unreadable or empty is an input error.
std::string ReadFile(const std::filesystem::path& path);

/// Writes under a temporary name and renames, so that a failure leaves the old file whole.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace loopscope
