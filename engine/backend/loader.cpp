#include "backend/loader.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include "backend/reference/reference_backend.h"
#include "platform/libraries.h"

namespace loopscope::inline backend {
namespace {

constexpr std::string_view kPluginPrefix = "libbackend_";

std::vector<std::filesystem::path> DefaultPluginFolders() {
  std::vector<std::filesystem::path> folders;
  if (const char* list = std::getenv("LOOPSCOPE_BACKEND_PATH")) {
    std::istringstream stream(list);
    for (std::string folder; std::getline(stream, folder, ':');) {
      if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
  }
  return {platform::InstallationFolder() / "backends"};
}

}  // namespace

BackendLoader::BackendLoader() : BackendLoader(DefaultPluginFolders()) {}

BackendLoader::BackendLoader(std::vector<std::filesystem::path> folders)
    : folders_(std::move(folders)) {
  Add(MakeReferenceBackend());
}

BackendStatus BackendLoader::Add(std::unique_ptr<Backend> backend) {
  BackendConfig& config = backend->config();
  const bool usable = config.initialize();
  statuses_.push_back({config.id(), usable ? backend.get() : nullptr, usable ? "" : config.reason(),
                       backend.get()});
  owned_.push_back(std::move(backend));
  return statuses_.back();
}

BackendStatus BackendLoader::Load(const std::string& id) {
  if (const auto known = std::ranges::find(statuses_, id, &BackendStatus::id);
      known != statuses_.end())
    return *known;
  try {
    return Add(OpenPlugin(id));
  } catch (const std::exception& failure) {
    return statuses_.emplace_back(BackendStatus{id, nullptr, failure.what()});
  }
}

std::unique_ptr<Backend> BackendLoader::OpenPlugin(const std::string& id) const {
  const std::string file = fmt::format("{}{}.so", kPluginPrefix, id);
  static const std::map<std::string, std::string> kNeeds{
      {"cuda", "the CUDA toolkit"},
      {"llvm", "llvm-22-dev"},
      {"onednn", "libdnnl-dev"},
      {"onnxruntime", "Debian 13's libonnxruntime-dev"},
      {"ruy", "Debian 13's libruy-dev"}};
  std::vector<std::string> searched;
  for (const std::filesystem::path& folder : folders_) {
    searched.push_back(folder);
    std::error_code ignored;
    if (!std::filesystem::exists(folder / file, ignored)) continue;
    void* create = platform::LoadSymbol(folder / file, "loopscope_backend_create");
    std::unique_ptr<Backend> backend(
        reinterpret_cast<decltype(&loopscope_backend_create)>(create)());
    if (!backend || backend->config().id() != id)
      throw InputError("{} does not hold a backend called {}", file, id);
    return backend;
  }
  throw InputError("{} was not found in {}{}", file,
                   searched.empty() ? "any folder" : fmt::to_string(fmt::join(searched, " or ")),
                   kNeeds.contains(id) ? "; it is built only with " + kNeeds.at(id) : "");
}

std::vector<std::string> BackendLoader::Ids() const {
  std::set<std::string> ids(kCpuBackends.begin(), kCpuBackends.end());
  ids.insert({"cuda", kRuntimeBackend});
  for (const BackendStatus& status : statuses_) ids.insert(status.id);
  for (const std::filesystem::path& folder : folders_) {
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
      const std::string stem = file.path().stem();
      if (file.path().extension() == ".so" && stem.starts_with(kPluginPrefix))
        ids.insert(stem.substr(kPluginPrefix.size()));
    }
  }
  return {ids.begin(), ids.end()};
}

}  // namespace loopscope::inline backend
