#include "tests/harness/gpu/driver_double.h"

#include <cuda.h>
#include <dlfcn.h>
#include <nvrtc.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "runtime/timer.h"
#include "support/error.h"
#include "tests/harness/gpu/cuda_on_cpu.h"

using loopscope::HostClockNanos;
using loopscope::test::CudaOnCpu;
using loopscope::test::DriverDouble;

// What a capture has used. The capture, its graph and the graph's instances share it, so it lives
// for as long as any of them.
struct CapturedUses {
  std::vector<CUevent> events;
  std::set<int64_t> allocations;  // By serial number, since an address may be given out again.
};

struct CUevent_st {
  int pending = 0;
  std::optional<int64_t> host_ns;  // Nothing until it has happened.
  std::weak_ptr<CapturedUses> graph;
  bool is_destroyed = false;
};

struct CUgraph_st {
  struct Operation {
    std::string name;
    int64_t nanos = 0;
    std::function<void()> run;
    CUevent event = nullptr;
    int64_t start_ns = 0;
  };
  std::deque<Operation> operations;
  std::shared_ptr<CapturedUses> uses;
};

struct CUgraphExec_st : CUgraph_st {};

struct CUstream_st {
  std::deque<CUgraph_st::Operation> operations;
  int64_t free_ns = 0;
  std::unique_ptr<CUgraph_st> capture;
  bool may_allocate = true;
  bool is_spoiled = false;  // The capture will give no graph.
};

struct CUfunc_st {
  const CudaOnCpu* code;
  std::string name;
};

struct CUmod_st {
  CudaOnCpu code;
  std::deque<CUfunc_st> functions;
};

namespace {

using Operation = CUgraph_st::Operation;

struct Allocation {
  size_t bytes = 0;
  int64_t serial = 0;
};

DriverDouble state;
std::map<std::byte*, Allocation> allocations;
size_t live_bytes = 0;  // Unlike the two above, it can still be read when the process ends.
std::set<CUstream> streams;
std::deque<CUevent_st> events;  // Never freed, since work that is queued may name one.
std::vector<std::weak_ptr<CapturedUses>> graphs;
thread_local bool has_context = false;

std::mutex nvrtc_mutex;
std::map<nvrtcProgram, std::string> program_texts;
std::map<std::string, std::string> cubin_texts;

// It runs after the destructors of all statics, which may hold memory until then.
__attribute__((destructor)) void RefuseLeaks() {
  if (live_bytes == 0) return;
  std::fprintf(stderr, "driver double: %zu bytes of device memory were never freed\n", live_bytes);
  std::fflush(nullptr);
  std::_Exit(DriverDouble::kLeakStatus);
}

CUresult Breach(std::string_view call, std::string_view rule, CUresult status) {
  state.breaches.push_back(fmt::format("{}: {}", call, rule));
  fmt::print(stderr, "driver double: {}\n", state.breaches.back());
  for (CUstream stream : streams) stream->is_spoiled = stream->capture != nullptr;
  return status;
}

CUresult Fault() { return static_cast<CUresult>(state.fault); }

enum class InCapture : uint8_t { kAllowed, kForbidden };

// What every call does first. One that releases something goes on after a fault.
CUresult Admit(const char* call, InCapture in_capture) {
  ++state.calls[call];
  if (!has_context)
    return Breach(call, "this thread has no current context", CUDA_ERROR_INVALID_CONTEXT);
  if (in_capture == InCapture::kForbidden &&
      std::ranges::any_of(streams, [](CUstream one) { return one->capture != nullptr; }))
    return Breach(call, "a capture is going on", CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
  return call == state.exhausted_call ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_SUCCESS;
}

CUresult Enter(const char* call, InCapture in_capture) {
  const CUresult status = Admit(call, in_capture);
  return status != CUDA_SUCCESS ? status : Fault();
}

// The live allocation that holds all these bytes, or null.
const Allocation* FindAllocation(const void* address, size_t bytes) {
  auto* first = static_cast<std::byte*>(const_cast<void*>(address));
  auto found = allocations.upper_bound(first);
  if (found == allocations.begin()) return nullptr;
  --found;
  const size_t offset = std::bit_cast<uintptr_t>(first) - std::bit_cast<uintptr_t>(found->first);
  const Allocation& allocation = found->second;
  return offset < allocation.bytes && bytes <= allocation.bytes - offset ? &allocation : nullptr;
}

void Protect(int protection) {
  for (const auto& [address, allocation] : allocations)
    mprotect(address, allocation.bytes, protection);
}

// Does the work that has ended by `now`.
void CatchUp(CUstream stream, int64_t now) {
  bool is_open = false;
  for (auto& queue = stream->operations;
       !queue.empty() && queue[0].start_ns + queue[0].nanos <= now; queue.pop_front()) {
    const Operation& operation = queue[0];
    if (operation.event != nullptr) {
      --operation.event->pending;
      operation.event->host_ns =
          operation.start_ns - operation.start_ns % state.event_resolution_ns;
    }
    if (!operation.run || state.fault != 0) continue;
    if (!std::exchange(is_open, true)) Protect(PROT_READ | PROT_WRITE);
    operation.run();
    state.log.push_back({operation.name, operation.start_ns, operation.start_ns + operation.nanos});
  }
  if (is_open) Protect(PROT_NONE);
}

void WaitUntil(CUstream stream, int64_t host_ns) {
  CatchUp(stream, host_ns);
  while (HostClockNanos() < host_ns) continue;
}

CUresult Finish(CUstream stream) {
  WaitUntil(stream, stream->free_ns);
  return Fault();
}

CUresult Queue(CUstream stream, Operation operation) {
  constexpr int64_t kLatencyNanos = 3000;
  if (stream->capture) {
    stream->capture->operations.push_back(std::move(operation));
    return CUDA_SUCCESS;
  }
  if (const auto& queue = stream->operations; queue.size() >= DriverDouble::kQueueLength)
    WaitUntil(stream, queue[0].start_ns + queue[0].nanos);
  operation.start_ns = std::max(stream->free_ns, HostClockNanos() + kLatencyNanos);
  stream->free_ns = operation.start_ns + operation.nanos;
  if (operation.event != nullptr) ++operation.event->pending;
  stream->operations.push_back(std::move(operation));
  return CUDA_SUCCESS;
}

// The host's memory is pageable, so a copy holds up the host, unless it is an upload that fits in
// the driver's own buffer.
CUresult QueueCopy(const char* call, void* to, const void* from, bool is_upload, size_t bytes,
                   CUstream stream) {
  constexpr size_t kStagedBytes = 64 << 10;
  if (const CUresult status = Enter(call, InCapture::kForbidden)) return status;
  if (FindAllocation(is_upload ? to : from, bytes) == nullptr)
    return Breach(call, "the copy is not within one live allocation", CUDA_ERROR_INVALID_VALUE);
  Queue(stream,
        {"copy", 2000 + static_cast<int64_t>(bytes) / 10, [=] { std::memcpy(to, from, bytes); }});
  return is_upload && bytes <= kStagedBytes ? CUDA_SUCCESS : Finish(stream);
}

bool FitsAGpu(const CudaOnCpu::Extents& grid, const CudaOnCpu::Extents& block) {
  constexpr int64_t kMaxThreads = 1024;
  return std::ranges::min(grid) > 0 && grid[0] <= INT32_MAX &&
         std::max(grid[1], grid[2]) <= 65535 && std::ranges::min(block) > 0 &&
         std::ranges::max(block) <= kMaxThreads && block[2] <= 64 &&
         block[0] * block[1] * block[2] <= kMaxThreads;
}

const std::map<CUresult, std::pair<const char*, const char*>>& Messages() {
  static const std::map<CUresult, std::pair<const char*, const char*>> kMessages{
      {CUDA_ERROR_INVALID_VALUE, {"CUDA_ERROR_INVALID_VALUE", "invalid argument"}},
      {CUDA_ERROR_OUT_OF_MEMORY, {"CUDA_ERROR_OUT_OF_MEMORY", "out of memory"}},
      {CUDA_ERROR_NO_DEVICE, {"CUDA_ERROR_NO_DEVICE", "no device"}},
      {CUDA_ERROR_ILLEGAL_ADDRESS, {"CUDA_ERROR_ILLEGAL_ADDRESS", "illegal memory access"}},
      {CUDA_ERROR_LAUNCH_FAILED, {"CUDA_ERROR_LAUNCH_FAILED", "launch failure"}}};
  return kMessages;
}

}  // namespace

DriverDouble* loopscope_driver_double() { return &state; }

// NVRTC is the real one. These two note which text each binary came from.

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* text, const char* name, int count,
                               const char* const* headers, const char* const* names) {
  const std::string whole = text + state.appended_source;
  const nvrtcResult status = reinterpret_cast<decltype(&nvrtcCreateProgram)>(
      dlsym(RTLD_NEXT, __func__))(program, whole.c_str(), name, count, headers, names);
  const std::scoped_lock lock(nvrtc_mutex);
  program_texts[*program] = text;
  return status;
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* cubin) {
  const nvrtcResult status =
      reinterpret_cast<decltype(&nvrtcGetCUBIN)>(dlsym(RTLD_NEXT, __func__))(program, cubin);
  size_t size = 0;
  nvrtcGetCUBINSize(program, &size);
  const std::scoped_lock lock(nvrtc_mutex);
  cubin_texts[{cubin, size}] = program_texts[program];
  return status;
}

CUresult cuDriverGetVersion(int* version) {
  *version = state.version != 0 ? state.version : CUDA_VERSION;
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned /*flags*/) {
  return state.devices > 0 ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = Messages().contains(error) ? Messages().at(error).first : nullptr;
  return *name != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = Messages().contains(error) ? Messages().at(error).second : nullptr;
  return *text != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char* name, int size, CUdevice /*device*/) {
  std::strncpy(name, "Test double with made-up times", size);
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice /*device*/) {
  *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 9 : 0;
  if (which == CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR) *value = 2048;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice /*device*/) {
  ++state.calls[__func__];
  if (state.exhausted_call == __func__) return CUDA_ERROR_OUT_OF_MEMORY;
  *context = reinterpret_cast<CUcontext>(&state);
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  has_context = context != nullptr;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  static int64_t serial = 0;
  const bool may_allocate =
      std::ranges::all_of(streams, [](CUstream one) { return !one->capture || one->may_allocate; });
  if (const CUresult status =
          Enter("cuMemAlloc", may_allocate ? InCapture::kAllowed : InCapture::kForbidden))
    return status;
  if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
  if (state.bytes_in_use + bytes > state.memory_bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  void* block = mmap(nullptr, bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(std::memset(block, 0xFF, bytes), bytes, PROT_NONE);
  allocations[static_cast<std::byte*>(block)] = {bytes, ++serial};
  state.bytes_in_use = live_bytes += bytes;
  state.peak_bytes = std::max(state.peak_bytes, live_bytes);
  *address = std::bit_cast<CUdeviceptr>(block);
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  if (const CUresult status = Admit("cuMemFree", InCapture::kForbidden)) return status;
  const auto found = allocations.find(std::bit_cast<std::byte*>(address));
  if (found == allocations.end())
    return Breach("cuMemFree", "this is no live allocation", CUDA_ERROR_INVALID_VALUE);
  for (CUstream stream : streams) Finish(stream);
  munmap(found->first, found->second.bytes);
  state.bytes_in_use = live_bytes -= found->second.bytes;
  allocations.erase(found);
  return Fault();
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return QueueCopy("cuMemcpyHtoDAsync", std::bit_cast<void*>(to), from, true, bytes, stream);
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return QueueCopy("cuMemcpyDtoHAsync", to, std::bit_cast<void*>(from), false, bytes, stream);
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  if (const CUresult status = Enter("cuModuleLoadData", InCapture::kForbidden)) return status;
  for (const auto& [cubin, text] : cubin_texts) {
    if (!std::equal(cubin.begin(), cubin.end(), static_cast<const char*>(image), std::equal_to()))
      continue;
    *module = new CUmod_st{CudaOnCpu(text)};
    return CUDA_SUCCESS;
  }
  return Breach("cuModuleLoadData", "this is no cubin from NVRTC", CUDA_ERROR_INVALID_IMAGE);
}

CUresult cuModuleUnload(CUmodule module) {
  if (const CUresult status = Admit("cuModuleUnload", InCapture::kForbidden)) return status;
  std::erase_if(graphs, [](const auto& graph) { return graph.expired(); });
  if (!graphs.empty())
    return Breach("cuModuleUnload", "a graph is alive", CUDA_ERROR_ILLEGAL_STATE);
  for (CUstream stream : streams) Finish(stream);
  delete module;
  return Fault();
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  if (const CUresult status = Enter("cuModuleGetFunction", InCapture::kForbidden)) return status;
  if (!module->code.Has(name)) return CUDA_ERROR_NOT_FOUND;
  *function = &module->functions.emplace_back(&module->code, name);
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction /*function*/,
                                                     int threads, size_t /*shared*/) {
  *blocks = std::min(32, 2048 / threads);
  return Enter(__func__, InCapture::kAllowed);
}

CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx,
                        unsigned by, unsigned bz, unsigned /*shared*/, CUstream stream,
                        void** parameters, void** /*extra*/) {
  if (const CUresult status = Enter("cuLaunchKernel", InCapture::kAllowed)) return status;
  const CudaOnCpu::Extents grid{gx, gy, gz};
  const CudaOnCpu::Extents block{bx, by, bz};
  if (!FitsAGpu(grid, block))
    return Breach("cuLaunchKernel", "the grid or the block is out of range",
                  CUDA_ERROR_INVALID_VALUE);
  std::vector<int64_t> words;
  for (const int bytes : function->code->ParameterBytes(function->name)) {
    std::memcpy(&words.emplace_back(), *parameters++, bytes);
    const Allocation* memory = FindAllocation(std::bit_cast<void*>(words.back()), 1);
    if (memory != nullptr && stream->capture)
      stream->capture->uses->allocations.insert(memory->serial);
  }
  const auto run = [=]() mutable {
    std::vector<void*> addresses;
    addresses.reserve(words.size());
    for (int64_t& word : words) addresses.push_back(&word);
    try {
      function->code->Launch(function->name, grid, block, addresses.data(), false);
    } catch (const loopscope::Error&) {
      state.fault = CUDA_ERROR_LAUNCH_FAILED;
    }
    if (!state.faulting_function.empty() && function->name.starts_with(state.faulting_function))
      state.fault = CUDA_ERROR_ILLEGAL_ADDRESS;
  };
  return Queue(stream,
               {function->name, 2000 + state.nanos_per_thread * gx * gy * gz * bx * by * bz, run});
}

CUresult cuStreamCreate(CUstream* stream, unsigned /*flags*/) {
  if (const CUresult status = Enter("cuStreamCreate", InCapture::kAllowed)) return status;
  streams.insert(*stream = new CUstream_st);
  return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream stream) {
  if (const CUresult status = Admit("cuStreamDestroy", InCapture::kForbidden)) return status;
  streams.erase(stream);
  delete stream;
  return Fault();
}

CUresult cuStreamSynchronize(CUstream stream) {
  if (const CUresult status = Admit("cuStreamSynchronize", InCapture::kForbidden)) return status;
  return Finish(stream);
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
  *event = &events.emplace_back();
  return Enter("cuEventCreate", InCapture::kAllowed);
}

CUresult cuEventDestroy(CUevent event) {
  if (const CUresult status = Admit("cuEventDestroy", InCapture::kForbidden)) return status;
  event->is_destroyed = true;
  return Fault();
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  constexpr int64_t kEventNanos = 500;
  constexpr int64_t kEventNodeNanos = 2000;
  if (const CUresult status = Enter(__func__, InCapture::kAllowed)) return status;
  if (event->is_destroyed)
    return Breach(__func__, "the event was destroyed", CUDA_ERROR_INVALID_HANDLE);
  if ((flags == CU_EVENT_RECORD_EXTERNAL) != (stream->capture != nullptr))
    return Breach(__func__, "the external flag must be set in a capture, and only there",
                  CUDA_ERROR_ILLEGAL_STATE);
  if (!event->graph.expired())
    return Breach(__func__, "a live graph records this event", CUDA_ERROR_ILLEGAL_STATE);
  event->host_ns.reset();
  if (stream->capture) {
    event->graph = stream->capture->uses;
    stream->capture->uses->events.push_back(event);
  }
  return Queue(stream, {.nanos = stream->capture ? kEventNodeNanos : kEventNanos, .event = event});
}

CUresult cuEventQuery(CUevent event) {
  if (const CUresult status = Admit("cuEventQuery", InCapture::kForbidden)) return status;
  for (CUstream stream : streams) CatchUp(stream, HostClockNanos());
  return state.fault == 0 && event->pending > 0 ? CUDA_ERROR_NOT_READY : Fault();
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent first, CUevent second) {
  if (const CUresult status = Enter("cuEventElapsedTime", InCapture::kForbidden)) return status;
  if (first->pending + second->pending > 0) return CUDA_ERROR_NOT_READY;
  const std::optional<int64_t> from = first->host_ns;
  const std::optional<int64_t> to = second->host_ns;
  if (!from || !to || first->is_destroyed || second->is_destroyed)
    return Breach("cuEventElapsedTime", "an event is not recorded", CUDA_ERROR_INVALID_HANDLE);
  *milliseconds = static_cast<float>(state.clock_rate * static_cast<double>(*to - *from) / 1e6);
  return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  if (const CUresult status = Enter("cuStreamBeginCapture", InCapture::kForbidden)) return status;
  stream->capture = std::make_unique<CUgraph_st>();
  graphs.emplace_back(stream->capture->uses = std::make_shared<CapturedUses>());
  stream->may_allocate = mode == CU_STREAM_CAPTURE_MODE_RELAXED;
  stream->is_spoiled = false;
  return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  *graph = nullptr;
  if (const CUresult status = Admit("cuStreamEndCapture", InCapture::kAllowed)) return status;
  std::unique_ptr<CUgraph_st> capture = std::move(stream->capture);
  if (!capture)
    return Breach("cuStreamEndCapture", "there is no capture", CUDA_ERROR_ILLEGAL_STATE);
  if (stream->is_spoiled) return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
  *graph = capture.release();
  return Fault();
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* ready, CUgraph graph,
                                     unsigned long long /*flags*/) {
  if (const CUresult status = Enter(__func__, InCapture::kForbidden)) return status;
  *ready = new CUgraphExec_st{*graph};
  return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  if (const CUresult status = Enter("cuGraphLaunch", InCapture::kForbidden)) return status;
  const CapturedUses& uses = *graph->uses;
  if (std::ranges::any_of(uses.events, &CUevent_st::is_destroyed))
    return Breach("cuGraphLaunch", "one of its events was destroyed", CUDA_ERROR_INVALID_HANDLE);
  if (std::ranges::count_if(allocations, [&](const auto& live) {
        return uses.allocations.contains(live.second.serial);
      }) != std::ssize(uses.allocations))
    return Breach("cuGraphLaunch", "memory that it uses was freed", CUDA_ERROR_INVALID_VALUE);
  for (const Operation& operation : graph->operations) Queue(stream, operation);
  return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
  if (const CUresult status = Admit("cuGraphDestroy", InCapture::kForbidden)) return status;
  delete graph;
  return Fault();
}

CUresult cuGraphExecDestroy(CUgraphExec graph) {
  if (const CUresult status = Admit("cuGraphExecDestroy", InCapture::kForbidden)) return status;
  delete graph;
  return Fault();
}
