#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// Shared libraries: Loopscope's own, plugins, and those that the system has loaded.

namespace loopscope::platform {

/// The folder of the engine's libraries. The plugins, the worker and the window are found from it,
/// so an installation can be moved.
std::filesystem::path InstallationFolder();
/// The files that come with Loopscope, which are in resources/ in its source.
inline std::filesystem::path ResourceFolder() { return InstallationFolder() / "resources"; }

/// Loads a library for good, and finds a symbol in it. Throws `std::runtime_error` with the reason.
void* LoadSymbol(const std::filesystem::path& library, const char* symbol);

struct CodeRange {
  uintptr_t begin = 0;
  uintptr_t end = 0;

  bool Holds(uintptr_t address) const { return address >= begin && address < end; }
};

/// The machine code of the loaded library that has `name` in its path. Empty if there is none.
CodeRange CodeOfLibrary(std::string_view name);

}  // namespace loopscope::platform
