#include "tests/harness/gpu/driver_double.h"

#include <cuda.h>
#include <dlfcn.h>
#include <nvrtc.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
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

struct CUevent_st {
  int pending = 0;
  std::optional<int64_t> host_ns;  // Nothing unless a time stamp was asked for.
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
};

struct CUgraphExec_st : CUgraph_st {};

struct CUstream_st : CUgraph_st {
  int64_t free_ns = 0;
  std::unique_ptr<CUgraph_st> capture;
  bool may_allocate = true;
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

DriverDouble state;
std::map<std::byte*, size_t> allocations;
std::set<CUstream> streams;
std::deque<CUevent_st> events;  // Never freed, since work that is queued may name one.
bool has_context = false;

std::mutex nvrtc_mutex;
std::map<nvrtcProgram, std::string> program_texts;
std::map<std::string, std::string> cubin_texts;

// What every call does first.
CUresult Enter(const char* call) {
  ++state.calls[call];
  return has_context ? static_cast<CUresult>(state.fault) : CUDA_ERROR_INVALID_CONTEXT;
}

void Protect(int protection) {
  for (const auto& [address, bytes] : allocations) mprotect(address, bytes, protection);
}

CUresult Queue(CUstream stream, Operation operation) {
  constexpr int64_t kLatencyNanos = 3000;
  if (stream->capture) {
    stream->capture->operations.push_back(std::move(operation));
    return CUDA_SUCCESS;
  }
  operation.start_ns = std::max(stream->free_ns, HostClockNanos() + kLatencyNanos);
  stream->free_ns = operation.start_ns + operation.nanos;
  if (operation.event != nullptr) ++operation.event->pending;
  stream->operations.push_back(std::move(operation));
  return CUDA_SUCCESS;
}

// Does the work that has ended by `now`.
void CatchUp(CUstream stream, int64_t now) {
  bool is_open = false;
  for (auto& queue = stream->operations;
       !queue.empty() && queue[0].start_ns + queue[0].nanos <= now; queue.pop_front()) {
    const Operation& operation = queue[0];
    if (operation.event != nullptr)
      *operation.event = {operation.event->pending - 1, operation.start_ns};
    if (!operation.run || state.fault != 0) continue;
    if (!std::exchange(is_open, true)) Protect(PROT_READ | PROT_WRITE);
    operation.run();
    state.log.push_back({operation.name, operation.start_ns, operation.start_ns + operation.nanos});
  }
  if (is_open) Protect(PROT_NONE);
}

CUresult Finish(CUstream stream) {
  if (stream->capture) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  CatchUp(stream, INT64_MAX);
  while (HostClockNanos() < stream->free_ns) continue;
  return static_cast<CUresult>(state.fault);
}

CUresult QueueCopy(const char* call, void* to, const void* from, void* on_device, size_t bytes,
                   CUstream stream) {
  if (const CUresult status = Enter(call)) return status;
  const auto found = allocations.find(static_cast<std::byte*>(on_device));
  if (found == allocations.end() || found->second < bytes) return CUDA_ERROR_INVALID_VALUE;
  if (stream->capture) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  return Queue(stream, {"copy", 2000 + static_cast<int64_t>(bytes) / 10,
                        [=] { std::memcpy(to, from, bytes); }});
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

// NVRTC is the real one. These two only note which text each binary came from.

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* text, const char* name, int count,
                               const char* const* headers, const char* const* names) {
  const nvrtcResult status = reinterpret_cast<decltype(&nvrtcCreateProgram)>(
      dlsym(RTLD_NEXT, __func__))(program, text, name, count, headers, names);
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
  *context = reinterpret_cast<CUcontext>(&state);
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  has_context = context != nullptr;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  if (const CUresult status = Enter("cuMemAlloc")) return status;
  if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
  if (std::ranges::any_of(streams, [](CUstream one) { return one->capture && !one->may_allocate; }))
    return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  if (state.bytes_in_use + bytes > state.memory_bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  void* block = mmap(nullptr, bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(std::memset(block, 0xFF, bytes), bytes, PROT_NONE);
  state.bytes_in_use += allocations[static_cast<std::byte*>(block)] = bytes;
  *address = std::bit_cast<CUdeviceptr>(block);
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  const auto found = allocations.find(std::bit_cast<std::byte*>(address));
  if (found == allocations.end()) return CUDA_ERROR_INVALID_VALUE;
  for (CUstream stream : streams) Finish(stream);
  munmap(found->first, found->second);
  state.bytes_in_use -= found->second;
  allocations.erase(found);
  return Enter("cuMemFree");
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return QueueCopy("cuMemcpyHtoDAsync", std::bit_cast<void*>(to), from, std::bit_cast<void*>(to),
                   bytes, stream);
}

CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  const CUresult status = QueueCopy("cuMemcpyDtoHAsync", to, std::bit_cast<void*>(from),
                                    std::bit_cast<void*>(from), bytes, stream);
  return status != CUDA_SUCCESS ? status : Finish(stream);  // As it does for pageable memory.
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  if (const CUresult status = Enter("cuModuleLoadData")) return status;
  for (const auto& [cubin, text] : cubin_texts) {
    if (!std::equal(cubin.begin(), cubin.end(), static_cast<const char*>(image), std::equal_to()))
      continue;
    *module = new CUmod_st{CudaOnCpu(text)};
    return CUDA_SUCCESS;
  }
  return CUDA_ERROR_INVALID_IMAGE;
}

CUresult cuModuleUnload(CUmodule module) {
  for (CUstream stream : streams) Finish(stream);
  delete module;
  return Enter("cuModuleUnload");
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  if (!module->code.Has(name)) return CUDA_ERROR_NOT_FOUND;
  *function = &module->functions.emplace_back(&module->code, name);
  return CUDA_SUCCESS;
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction /*function*/,
                                                     int threads, size_t /*shared*/) {
  *blocks = std::min(32, 2048 / threads);
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx,
                        unsigned by, unsigned bz, unsigned /*shared*/, CUstream stream,
                        void** parameters, void** /*extra*/) {
  if (const CUresult status = Enter("cuLaunchKernel")) return status;
  const CudaOnCpu::Extents grid{gx, gy, gz};
  const CudaOnCpu::Extents block{bx, by, bz};
  if (std::min({gx, gy, gz, bx, by, bz}) == 0 || gx > INT32_MAX || std::max(gy, gz) > 65535 ||
      bz > 64)
    return CUDA_ERROR_INVALID_VALUE;
  std::vector<int64_t> words;
  for (const int bytes : function->code->ParameterBytes(function->name))
    std::memcpy(&words.emplace_back(), *parameters++, bytes);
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
  if (const CUresult status = Enter("cuStreamCreate")) return status;
  streams.insert(*stream = new CUstream_st);
  return CUDA_SUCCESS;
}

CUresult cuStreamDestroy(CUstream stream) {
  streams.erase(stream);
  delete stream;
  return Enter("cuStreamDestroy");
}

CUresult cuStreamSynchronize(CUstream stream) {
  Enter("cuStreamSynchronize");
  return Finish(stream);
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
  *event = &events.emplace_back();
  return Enter("cuEventCreate");
}

CUresult cuEventDestroy(CUevent /*event*/) { return Enter("cuEventDestroy"); }

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) {
  if (const CUresult status = Enter("cuEventRecordWithFlags")) return status;
  const bool is_external = flags == CU_EVENT_RECORD_EXTERNAL;
  if (is_external && !stream->capture) return CUDA_ERROR_ILLEGAL_STATE;
  event->host_ns.reset();
  return stream->capture && !is_external ? CUDA_SUCCESS
                                         : Queue(stream, {.nanos = 500, .event = event});
}

CUresult cuEventQuery(CUevent event) {
  for (CUstream stream : streams) CatchUp(stream, HostClockNanos());
  if (const CUresult status = Enter("cuEventQuery")) return status;
  return event->pending > 0 ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent first, CUevent second) {
  if (const CUresult status = Enter("cuEventElapsedTime")) return status;
  if (first->pending + second->pending > 0) return CUDA_ERROR_NOT_READY;
  const std::optional<int64_t> from = first->host_ns;
  const std::optional<int64_t> to = second->host_ns;
  if (!from || !to) return CUDA_ERROR_INVALID_HANDLE;
  *milliseconds = static_cast<float>(state.clock_rate * static_cast<double>(*to - *from) / 1e6);
  return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  if (stream->capture) return CUDA_ERROR_ILLEGAL_STATE;
  stream->capture = std::make_unique<CUgraph_st>();
  stream->may_allocate = mode == CU_STREAM_CAPTURE_MODE_RELAXED;
  return Enter("cuStreamBeginCapture");
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  *graph = stream->capture.release();
  return *graph != nullptr ? Enter("cuStreamEndCapture") : CUDA_ERROR_ILLEGAL_STATE;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* ready, CUgraph graph,
                                     unsigned long long /*flags*/) {
  *ready = new CUgraphExec_st{*graph};
  return Enter("cuGraphInstantiateWithFlags");
}

CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  if (const CUresult status = Enter("cuGraphLaunch")) return status;
  for (const Operation& operation : graph->operations) Queue(stream, operation);
  return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) {
  delete graph;
  return Enter("cuGraphDestroy");
}

CUresult cuGraphExecDestroy(CUgraphExec graph) {
  delete graph;
  return Enter("cuGraphExecDestroy");
}
