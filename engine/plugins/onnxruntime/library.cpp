#include "plugins/onnxruntime/library.h"

#include <dlfcn.h>
#include <glob.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <vector>

#include "platform/libraries.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::onnxruntime_backend {
namespace {

namespace fs = std::filesystem;

// The table of functions only grows, so this is the oldest that has all that are called.
constexpr uint32_t kApiVersion = 16;
constexpr const char* kVariable = "LOOPSCOPE_ONNXRUNTIME";

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// `root` may be an environment, a folder of Python packages, ONNX Runtime's package, or a folder of
// libraries.
std::optional<fs::path> LibraryBelow(const fs::path& root) {
  std::string escaped;
  for (const char c : root.string())
    escaped += std::string(std::strchr("*?[\\", c) != nullptr ? 1 : 0, '\\') + c;
  for (const char* folder :
       {"/lib*/python3*/*-packages/onnxruntime/capi", "/onnxruntime/capi", "/capi", "/lib*", ""}) {
    glob_t found{};
    const std::unique_ptr<glob_t, decltype(&globfree)> owner(&found, globfree);
    if (!root.empty() &&
        glob((escaped + folder + "/libonnxruntime.so*").c_str(), 0, nullptr, &found) == 0)
      return found.gl_pathv[found.gl_pathc - 1];
  }
  return std::nullopt;
}

// Python is never run, so its packages are looked for where it would find them.
std::vector<fs::path> PythonRoots() {
  std::vector<fs::path> roots;
  for (const std::string& folder : SplitList(Variable("PYTHONPATH"), ':'))
    roots.emplace_back(folder);
  roots.insert(roots.end(), {Variable("VIRTUAL_ENV"), Variable("CONDA_PREFIX")});
  for (const fs::path folder : SplitList(Variable("PATH"), ':')) {
    if (std::error_code ignored; !fs::exists(folder / "python3", ignored)) continue;
    roots.push_back((folder / "..").lexically_normal());
    break;
  }
  if (!Variable("HOME").empty()) roots.push_back(fs::path(Variable("HOME")) / ".local");
  roots.emplace_back("/usr/local");
  return roots;
}

fs::path FindLibrary() {
  if (const fs::path named = Variable(kVariable); !named.empty()) {
    std::error_code ignored;
    if (!fs::exists(named, ignored))
      throw InputError("{} names {}, which does not exist", kVariable, named.string());
    if (!fs::is_directory(named, ignored)) return fs::absolute(named);
    if (const std::optional<fs::path> found = LibraryBelow(named)) return *found;
    throw InputError("{} names the folder {}, which has no libonnxruntime.so", kVariable,
                     named.string());
  }
  for (const fs::path& root : PythonRoots()) {
    if (const std::optional<fs::path> found = LibraryBelow(root)) return *found;
  }
  for (const char* name : {"libonnxruntime.so.1", "libonnxruntime.so"}) {
    if (dlopen(name, RTLD_NOW | RTLD_LOCAL) != nullptr) return name;
  }
  throw InputError(
      "ONNX Runtime was not found in the active Python environment or the system; run pip install "
      "onnxruntime, or set {} to the path of libonnxruntime.so",
      kVariable);
}

}  // namespace

RuntimeLibrary LoadRuntimeLibrary() {
  const fs::path path = FindLibrary();
  void* entry = nullptr;
  try {
    entry = platform::LoadSymbol(path, "OrtGetApiBase");
  } catch (const std::runtime_error& failure) {
    throw InputError("{} cannot be loaded as ONNX Runtime: {}", path.string(), failure.what());
  }
  const OrtApiBase& base = *reinterpret_cast<decltype(&OrtGetApiBase)>(entry)();
  RuntimeLibrary library{path, base.GetVersionString(), base.GetApi(kApiVersion)};
  if (library.api == nullptr)
    throw InputError("{} is ONNX Runtime {}, and 1.{} or later is needed", path.string(),
                     library.version, kApiVersion);
  return library;
}

}  // namespace loopscope::onnxruntime_backend
