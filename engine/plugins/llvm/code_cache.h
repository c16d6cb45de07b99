#pragma once

#include <llvm/IR/Module.h>

#include <optional>
#include <set>
#include <string>

namespace loopscope::llvm_backend {

/// What LLVM makes of a module.
struct CompiledModule {
  std::string optimised;  ///< Bitcode.
  std::string object;
  /// By debug line: loops whose kind it could not honour, with whether that was to be unrolled.
  std::set<std::pair<unsigned, bool>> missed;
  std::set<unsigned> widened;                          ///< Loops that were unrolled or vectorised.
  std::set<std::pair<unsigned, std::string>> reasons;  ///< Why loops were not vectorised.
  int64_t optimise_nanos = 0;
  int64_t generate_nanos = 0;
};

/// A file for each module, in the user's cache folder. One that cannot be read or written only
/// costs the time to compile.
class CacheEntry {
 public:
  /// Of a module that is not yet optimised. It names its processor, so the key covers that too.
  explicit CacheEntry(std::string_view bitcode);

  std::optional<CompiledModule> Read() const;
  void Write(const CompiledModule& compiled) const;

 private:
  std::string folder_;
  std::string path_;
};

std::string Bitcode(const llvm::Module& module);

}  // namespace loopscope::llvm_backend
