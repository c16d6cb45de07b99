#include "plugins/llvm/host_calls.h"

#include <algorithm>
#include <array>

#include "backend/run_errors.h"
#include "runtime/thread_pool.h"

namespace loopscope::llvm_backend {
namespace {

thread_local std::vector<HostMemory> scratch_blocks;
thread_local size_t scratch_depth = 0;

}  // namespace

void Fail(const Sites* sites, int64_t site, int64_t value, int64_t limit) {
  throw FailureOf((*sites)[site], value, limit);
}

void* Acquire(const Sites* sites, int64_t site, const int64_t* extents) {
  const AllocateNode& node = *(*sites)[site].As<AllocateNode>();
  const std::string& name = node.buffer_var->name;
  const size_t bytes = CheckedByteCount({extents, node.extents.size()}, node.dtype.bytes(), name,
                                        node.origin.position);
  if (scratch_depth == scratch_blocks.size()) scratch_blocks.emplace_back();
  HostMemory& block = scratch_blocks[scratch_depth];
  if (block.size() < bytes) {
    block = {};  // Freed first, so that the old and the new need not both fit.
    block = HostMemory(bytes, name, node.origin.position);
  }
  ++scratch_depth;
  return block.data();
}

void Release(void* /*block*/) { --scratch_depth; }

void Parallel(int64_t count, void (*task)(int64_t, int64_t, const void*), const void* captured,
              int64_t loop) {
  ParallelFor(static_cast<FrameId>(loop), count, [=](int64_t begin, int64_t end) {
    const ScratchScope scratch;
    task(begin, end, captured);
  });
}

bool IsAllowedLibraryFunction(std::string_view name) {
  // Some of these no script can name: LLVM turns other operations into them.
  static constexpr auto kMaths = std::to_array<std::string_view>(
      {"exp",   "exp2",  "exp10",     "ldexp",    "log",      "log2",   "sqrt",  "cbrt",
       "pow",   "tanh",  "erf",       "sin",      "cos",      "sincos", "floor", "ceil",
       "trunc", "round", "nearbyint", "fmod",     "fmin",     "fmax",   "log10", "log1p",
       "tan",   "asin",  "acos",      "atan",     "sinh",     "cosh",   "asinh", "acosh",
       "atanh", "atan2", "hypot",     "copysign", "nextafter"});
  static constexpr auto kOthers =
      std::to_array<std::string_view>({"memset", "memcpy", "memmove", "__extendhfsf2",
                                       "__truncsfhf2", "__truncdfhf2", "__powisf2", "__powidf2"});
  const auto names = [&](std::string_view function) {
    return name == function || (name.ends_with('f') && name.substr(0, name.size() - 1) == function);
  };
  return std::ranges::any_of(kMaths, names) || std::ranges::count(kOthers, name) > 0;
}

ScratchScope::ScratchScope() : depth_(scratch_depth) {}

ScratchScope::~ScratchScope() { scratch_depth = depth_; }

}  // namespace loopscope::llvm_backend
