#include "platform/libraries.h"

#include <dlfcn.h>
#include <link.h>

#include <span>
#include <stdexcept>

namespace loopscope::platform {

std::filesystem::path InstallationFolder() {
  static const char kAnchor = 0;
  Dl_info library{};
  dladdr(&kAnchor, &library);
  return std::filesystem::path(library.dli_fname).parent_path();
}

void* LoadSymbol(const std::filesystem::path& library, const char* symbol) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* address = handle != nullptr ? dlsym(handle, symbol) : nullptr;
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

CodeRange CodeOfLibrary(std::string_view name) {
  struct Search {
    std::string_view name;
    CodeRange found;
  } search{name, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* context) {
        auto& [wanted, found] = *static_cast<Search*>(context);
        if (std::string_view(library->dlpi_name).find(wanted) == std::string_view::npos) return 0;
        for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          const uintptr_t begin = library->dlpi_addr + segment.p_vaddr;
          if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0)
            found = {begin, begin + segment.p_memsz};
        }
        return 1;
      },
      &search);
  return search.found;
}

}  // namespace loopscope::platform
