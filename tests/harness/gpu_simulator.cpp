#include "tests/harness/gpu_simulator.h"

#include <dlfcn.h>
#include <ucontext.h>

#include <QProcess>

#include "backend/cuda_c/cuda_source.h"
#include "ir/integer_ops.h"
#include "tests/harness/harness.h"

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
extern "C" { Index blockIdx, threadIdx; void (*__syncthreads)(); }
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
static void __trap() { __builtin_trap(); }
struct Slot {
  long long bits;
  template <class T> operator T() const { return (T)bits; }
  operator float() const { return same_bits<double>(bits); }
  operator double() const { return same_bits<double>(bits); }
};
)";

using Index = std::array<int, 3>;
using ThreadEntry = void (*)(const int64_t*);

class Block {
 public:
  Block(void* library, ThreadEntry entry, const int64_t* words,
        const std::array<int64_t, 3>& extents)
      : thread_index_(*static_cast<Index*>(dlsym(library, "threadIdx"))),
        entry_(entry),
        words_(words),
        threads_(extents[0] * extents[1] * extents[2]) {
    *static_cast<void (**)()>(dlsym(library, "__syncthreads")) = [] {
      swapcontext(&current->running_->context, &current->scheduler_);
    };
    for (int i = 0; Thread & thread : threads_) {
      const auto [x, y] = std::pair(static_cast<int>(extents[0]), static_cast<int>(extents[1]));
      thread.index = {i % x, i / x % y, i / x / y};
      ++i;
    }
  }

  void Run(bool backward) {
    current = this;
    for (Thread& thread : threads_) Start(thread);
    for (size_t done = 0; done < threads_.size();) {
      for (size_t i = 0; i < threads_.size(); ++i) {
        running_ = &threads_[backward ? threads_.size() - 1 - i : i];
        thread_index_ = running_->index;
        swapcontext(&scheduler_, &running_->context);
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
  const int64_t* words_;
  std::vector<Thread> threads_;
  Thread* running_ = nullptr;
  ucontext_t scheduler_{};
};

void* CompileForCpu(const cuda_c::CudaSource& source, const std::string& text) {
  static std::map<std::string, void*> known;
  std::string whole = kCudaOnCpu + text;
  std::vector<std::string> words(source.signature.vars().size() + source.buffers.size());
  for (size_t i = 0; i < words.size(); ++i) words[i] = fmt::format("s[{}]", i);
  for (const cuda_c::CudaLaunch& launch : source.launches)
    whole += fmt::format("extern \"C\" void {0}_entry(const Slot* s) {{ {0}({1}); }}\n",
                         launch.function, fmt::join(words, ", "));
  void*& library = known[whole];
  if (library != nullptr) return library;
  const Scratch scratch;
  QProcess compiler;
  compiler.start("g++", {"-shared", "-fPIC", "-fwrapv", "-w", "-nostdlib", "-o",
                         scratch.Path("kernel.so").c_str(),
                         scratch.Write("kernel.cpp", whole).c_str(), "-lm", "-lc", "-lgcc"});
  if (!compiler.waitForFinished(-1) || compiler.exitCode() != 0)
    throw RunError({}, "{}\n{}", compiler.readAllStandardError().left(2000).toStdString(), text);
  library = dlopen(scratch.Path("kernel.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw RunError({}, "{}", dlerror());
  return library;
}

void RunLaunches(const cuda_c::CudaSource& source, void* library, PackedArgs args, bool backward) {
  std::vector<int64_t> words(source.signature.vars().size());
  source.signature.Bind(args, words);
  SizeBindings sizes;
  for (size_t i = 0; i < words.size(); ++i) sizes[source.signature.vars()[i].get()] = words[i];
  std::vector<NDArray> buffers;
  for (const cuda_c::CudaBuffer& buffer : source.buffers) {
    Shape shape;
    for (const PrimExpr& extent : buffer.extents) shape.push_back(EvaluateSize(extent, sizes));
    buffers.push_back(buffer.data ? buffer.data : Zeros(shape, buffer.dtype));
    words.push_back(std::bit_cast<int64_t>(buffers.back()->data()));
  }
  for (const cuda_c::CudaLaunch& launch : source.launches) {
    Block block(library,
                reinterpret_cast<ThreadEntry>(dlsym(library, (launch.function + "_entry").c_str())),
                words.data(), launch.block);
    const auto extent = [&](size_t axis) {
      return static_cast<int>(EvaluateSize(launch.grid.at(axis), sizes));
    };
    const int count = extent(0) * extent(1) * extent(2);
    for (int i = 0; i < count; ++i) {
      const int at = backward ? count - 1 - i : i;
      *static_cast<Index*>(dlsym(library, "blockIdx")) = {
          at % extent(0), at / extent(0) % extent(1), at / extent(0) / extent(1)};
      reinterpret_cast<void (*)()>(dlsym(library, "spoil_shared_memory"))();
      block.Run(backward);
    }
  }
}

}  // namespace

std::unique_ptr<CompiledKernel> GpuSimulator::Compile(const PrimFunc& kernel, Checks /*checks*/) {
  const auto source = std::make_shared<cuda_c::CudaSource>(cuda_c::WriteCudaSource(kernel));
  std::string text = source->listing.text;
  if (edit) edit(text);
  return std::make_unique<Kernel>(PackedFunc(
      [this, source, library = CompileForCpu(*source, text)](PackedArgs args, RetValue*) {
        RunLaunches(*source, library, args, runs_backward);
      }));
}

}  // namespace loopscope::test
