#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/stmt.h"

// Everything outside itself that generated code can call. A failure is a C++ exception, which
// unwinds through the generated frames.

namespace loopscope::llvm_backend {

/// The nodes that a kernel names by index when it fails or allocates.
using Sites = std::vector<ObjectRef>;

/// The kernel's `Sites`, as a symbol.
inline constexpr const char* kSitesSymbol = "loopscope.sites";

inline constexpr const char* kFailSymbol = "loopscope.fail";
/// Throws the error of a check or an assertion.
[[noreturn]] void Fail(const Sites* sites, int64_t site, int64_t value, int64_t limit);

inline constexpr const char* kAcquireSymbol = "loopscope.acquire";
/// Scratch memory for an allocation with these extents. Each thread keeps its blocks as a stack
/// and uses them again, so that a repeated call touches no new page.
void* Acquire(const Sites* sites, int64_t site, const int64_t* extents);

inline constexpr const char* kReleaseSymbol = "loopscope.release";
void Release(void* block);

inline constexpr const char* kParallelSymbol = "loopscope.parallel";
void Parallel(int64_t count, void (*task)(int64_t begin, int64_t end, const void* captured),
              const void* captured, int64_t loop);

/// Whether `name` is on the fixed list of maths and memory functions of the C library.
bool IsAllowedLibraryFunction(std::string_view name);

/// Releases, when it ends, whatever scratch memory a failure has left acquired on this thread.
class ScratchScope {
 public:
  ScratchScope();
  ScratchScope(const ScratchScope&) = delete;
  ScratchScope& operator=(const ScratchScope&) = delete;
  ~ScratchScope();

 private:
  size_t depth_;
};

}  // namespace loopscope::llvm_backend
