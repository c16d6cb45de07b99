#include "tests/harness/gpu/cuda_on_cpu.h"

#include <dlfcn.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <regex>

#include "runtime/memory.h"
#include "support/error.h"
#include "support/file.h"

namespace loopscope::test {
namespace {

// What CUDA gives a kernel. The maths functions are the C library's.
constexpr const char* kCudaOnCpu = R"(
#include <math.h>
#include <string.h>
#define __global__
#define __device__ static
#define __launch_bounds__(n)
#define __align__(n) __attribute__((aligned(n)))
#define __shared__ static __attribute__((section("shared_memory")))
struct Index { int x, y, z; };
extern "C" { Index blockIdx, threadIdx; void (*__syncthreads)(), (*__trap)(); }
extern char __start_shared_memory[], __stop_shared_memory[];
__shared__ __attribute__((used)) char never_empty;
extern "C" void spoil_shared_memory() { memset(__start_shared_memory, 0xFF, __stop_shared_memory - __start_shared_memory); }
template <class To, class From> static To same_bits(From x) { To y; memcpy(&y, &x, sizeof y); return y; }
static unsigned __float_as_uint(float x) { return same_bits<unsigned>(x); }
static float __uint_as_float(unsigned x) { return same_bits<float>(x); }
static float from_half(unsigned short x) { return same_bits<_Float16>(x); }
static unsigned short to_half(float x) { return same_bits<unsigned short>((_Float16)x); }
static float rsqrtf(float x) { return 1 / sqrtf(x); }
static double rsqrt(double x) { return 1 / sqrt(x); }
static int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
static int __clzll(unsigned long long x) { return x ? __builtin_clzll(x) : 64; }
static unsigned long long atomicCAS(unsigned long long* at, unsigned long long expected, unsigned long long value) {
  return __sync_val_compare_and_swap(at, expected, value);
}
template <int... I> struct Indices {};
template <class... P, int... I> static void unpack(void (*f)(P...), void** at, Indices<I...>) { f(*(P*)at[I]...); }
template <class... P> static void call(void (*f)(P...), void** at) { unpack(f, at, Indices<__integer_pack((int)sizeof...(P))...>()); }
template <class... P> static const int* sizes(void (*)(P...)) { static const int all[] = {sizeof(P)..., 0}; return all; }
)";

// NVRTC takes signed overflow to be impossible, and fuses a multiplication with an addition. These
// are the cheapest options with which GCC does both, if the processor can fuse.
constexpr const char* kLikeNvrtc = "-O1 -fexpensive-optimizations -ffp-contract=fast -march=native";

using Index = std::array<int, 3>;
using ThreadEntry = void (*)(void**);

class Block {
 public:
  Block(void* library, ThreadEntry entry, void** words, const std::array<int64_t, 3>& extents)
      : thread_index_(*static_cast<Index*>(dlsym(library, "threadIdx"))),
        entry_(entry),
        words_(words),
        threads_(extents[0] * extents[1] * extents[2]) {
    *static_cast<void (**)()>(dlsym(library, "__syncthreads")) = [] {
      swapcontext(&current->running_->context, &current->scheduler_);
    };
    *static_cast<void (**)()>(dlsym(library, "__trap")) = [] {
      current->has_trapped_ = true;
      setcontext(&current->scheduler_);
    };
    for (int i = 0; Thread & thread : threads_) {
      const auto [x, y] = std::pair(static_cast<int>(extents[0]), static_cast<int>(extents[1]));
      thread.index = {i % x, i / x % y, i / x / y};
      ++i;
    }
  }

  // For code that never waits or traps, which needs no stacks.
  void RunEachWhole(bool backward) {
    for (size_t i = 0; i < threads_.size(); ++i) {
      thread_index_ = threads_[backward ? threads_.size() - 1 - i : i].index;
      entry_(words_);
    }
  }

  void Run(bool backward) {
    current = this;
    const std::unique_ptr<Block, void (*)(Block*)> forget(this, [](Block*) { current = nullptr; });
    for (Thread& thread : threads_) Start(thread);
    for (size_t done = 0; done < threads_.size();) {
      for (size_t i = 0; i < threads_.size(); ++i) {
        running_ = &threads_[backward ? threads_.size() - 1 - i : i];
        thread_index_ = running_->index;
        swapcontext(&scheduler_, &running_->context);
        if (has_trapped_) throw RunError({}, "a thread trapped");
      }
      done = std::ranges::count(threads_, true, &Thread::is_done);
      if (done != 0 && done != threads_.size())
        throw RunError({}, "only some threads came to a barrier");
    }
  }

 private:
  static constexpr size_t kStackBytes = 64 << 10;
  struct Thread {
    Index index{};
    ucontext_t context{};
    HostMemory stack{kStackBytes};
    bool is_done = false;
  };

  void Start(Thread& thread) {
    getcontext(&thread.context);
    thread.context.uc_stack = {thread.stack.data(), 0, kStackBytes};
    thread.context.uc_link = &scheduler_;
    thread.is_done = false;
    makecontext(
        &thread.context,
        [] {
          current->entry_(current->words_);
          current->running_->is_done = true;
        },
        0);
  }

  static inline Block* current = nullptr;
  Index& thread_index_;
  ThreadEntry entry_;
  void** words_;
  std::vector<Thread> threads_;
  Thread* running_ = nullptr;
  bool has_trapped_ = false;
  ucontext_t scheduler_{};
};

void* CompileForCpu(const std::string& text) {
  static std::map<std::string, void*> known;
  void*& library = known[text];
  if (library != nullptr) return library;
  std::string whole = kCudaOnCpu + text;
  static const std::regex kFunction(R"(\n(\w+_launch\d+)\()");
  for (std::sregex_iterator found(text.begin(), text.end(), kFunction), end; found != end; ++found)
    whole += fmt::format(
        "extern \"C\" void {0}_entry(void** at) {{ call({0}, at); }}\n"
        "extern \"C\" const int* {0}_sizes() {{ return sizes({0}); }}\n",
        found->str(1));
  std::string folder = std::filesystem::temp_directory_path() / "loopscope-cuda-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw RunError({}, "cannot make {}", folder);
  WriteFile(folder + "/kernel.cpp", whole);
  const int status = std::system(fmt::format("cd '{}' && LD_PRELOAD= g++ -shared -fPIC {} -w "
                                             "-nostdlib -o kernel.so kernel.cpp -lm -lc -lgcc",
                                             folder, kLikeNvrtc)
                                     .c_str());
  library = status == 0 ? dlopen((folder + "/kernel.so").c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
  std::filesystem::remove_all(folder);
  if (library == nullptr) throw RunError({}, "this does not compile for the CPU:\n{}", text);
  return library;
}

}  // namespace

CudaOnCpu::CudaOnCpu(const std::string& text)
    : library_(CompileForCpu(text)),
      needs_stacks_(text.find("__syncthreads") != text.npos || text.find("__trap") != text.npos) {}

bool CudaOnCpu::Has(const std::string& function) const {
  return dlsym(library_, (function + "_entry").c_str()) != nullptr;
}

std::vector<int> CudaOnCpu::ParameterBytes(const std::string& function) const {
  std::vector<int> bytes;
  const auto list =
      reinterpret_cast<const int* (*)()>(dlsym(library_, (function + "_sizes").c_str()));
  for (const int* size = list(); *size != 0; ++size) bytes.push_back(*size);
  return bytes;
}

void CudaOnCpu::Launch(const std::string& function, const Extents& grid, const Extents& threads,
                       void** parameters, bool backward) const {
  Block block(library_,
              reinterpret_cast<ThreadEntry>(dlsym(library_, (function + "_entry").c_str())),
              parameters, threads);
  Index& block_index = *static_cast<Index*>(dlsym(library_, "blockIdx"));
  const auto spoil = reinterpret_cast<void (*)()>(dlsym(library_, "spoil_shared_memory"));
  const auto [x, y] = std::pair(static_cast<int>(grid[0]), static_cast<int>(grid[1]));
  const int count = x * y * static_cast<int>(grid[2]);
  for (int i = 0; i < count; ++i) {
    const int at = backward ? count - 1 - i : i;
    block_index = {at % x, at / x % y, at / x / y};
    spoil();
    needs_stacks_ ? block.Run(backward) : block.RunEachWhole(backward);
  }
}

}  // namespace loopscope::test
