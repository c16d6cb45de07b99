#include "plugins/llvm/code_cache.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <nlohmann/json.hpp>

#include "support/file.h"

namespace loopscope::llvm_backend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompiledModule, optimised, object, missed, widened, reasons,
                                   optimise_nanos, generate_nanos)

namespace {

// Raise it when the passes, their options or `CompiledModule` change.
constexpr std::string_view kCacheVersion = "5 " LLVM_VERSION_STRING;

std::string Digest(std::string_view bytes) {
  llvm::BLAKE3 hash;
  hash.update(llvm::StringRef(kCacheVersion));
  hash.update(llvm::StringRef(bytes));
  return llvm::toHex(hash.final());
}

}  // namespace

std::string Bitcode(const llvm::Module& module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(module, stream);
  return bytes;
}

CacheEntry::CacheEntry(std::string_view bitcode) {
  llvm::SmallString<0> home;
  if (!llvm::sys::path::cache_directory(home)) return;
  folder_ = std::string(home) + "/loopscope/kernels";
  path_ = folder_ + "/llvmcache-" + Digest(bitcode);  // Only such names are pruned.
}

// The file starts with the digest of the rest, since damaged code must not run.
std::optional<CompiledModule> CacheEntry::Read() const try {
  const std::string bytes = ReadFile(path_);
  const std::string_view payload =
      std::string_view(bytes).substr(std::min(bytes.size(), Digest("").size()));
  if (!bytes.starts_with(Digest(payload))) return std::nullopt;
  return nlohmann::json::from_cbor(payload).get<CompiledModule>();
} catch (const Error&) {
  return std::nullopt;
}

void CacheEntry::Write(const CompiledModule& compiled) const try {
  constexpr uint64_t kMaxBytes = 256 << 20;
  if (llvm::sys::fs::create_directories(folder_, true, llvm::sys::fs::owner_all)) return;
  std::string payload;
  nlohmann::json::to_cbor(compiled, payload);
  WriteFile(path_, Digest(payload) + payload);
  llvm::pruneCache(folder_, {.MaxSizeBytes = kMaxBytes});
} catch (const Error&) {
  return;
}

}  // namespace loopscope::llvm_backend
