#include "plugins/cuda/gpu.h"

#include <bit>

#include "plugins/cuda/event_timer.h"
#include "support/text.h"

namespace loopscope::cuda_backend {
namespace {

MemoryBlock AllocateOnGpu(size_t bytes) {
  CUdeviceptr address = 0;
  // The driver refuses a size of 0.
  Check(Driver::Get().cuMemAlloc(&address, std::max<size_t>(bytes, 1)), "allocating",
        FormatBytes(static_cast<double>(bytes)));
  return {std::bit_cast<std::byte*>(address), bytes, [](std::byte* block, size_t /*bytes*/) {
            Driver::Get().cuMemFree(std::bit_cast<CUdeviceptr>(block));
          }};
}

class CudaGraph final : public DeviceGraph {
 public:
  CudaGraph(std::shared_ptr<DeviceClock> clock, std::shared_ptr<MemoryPool> pool,
            Stream::Captured captured)
      : clock_(std::move(clock)), pool_(std::move(pool)), captured_(std::move(captured)) {}

  std::vector<Timer> Launch() override {
    clock_->stream().Replay(captured_);
    ++*launches_;
    std::vector<Timer> timers;
    timers.reserve(captured_.intervals.size());
    for (const Stream::Interval& interval : captured_.intervals)
      timers.emplace_back(make_object<EventTimerNode>(clock_, interval, launches_));
    return timers;
  }

 private:
  std::shared_ptr<DeviceClock> clock_;
  std::shared_ptr<MemoryPool> pool_;  // The graph has the addresses of its blocks.
  Stream::Captured captured_;
  std::shared_ptr<int64_t> launches_ = std::make_shared<int64_t>();
};

}  // namespace

GpuDescription GpuDescription::Query() {
  constexpr const char* kDoing = "starting the driver";
  Driver::RequireVersion();
  const Driver& driver = Driver::Get();
  Check(driver.cuInit(0), kDoing);
  CUdevice device = 0;
  Check(driver.cuDeviceGet(&device, 0), kDoing);
  std::array<char, 256> name{};
  Check(driver.cuDeviceGetName(name.data(), name.size(), device), kDoing);
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    Check(driver.cuDeviceGetAttribute(&value, which, device), kDoing);
    return value;
  };
  return {device, name.data(),
          fmt::format("sm_{}{}", attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
                      attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)),
          attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)};
}

Gpu::Gpu(GpuDescription description) : GpuDescription(std::move(description)) {
  constexpr const char* kDoing = "making a context";
  const Driver& driver = Driver::Get();
  // It is never released, since a tensor may outlive the backend.
  CUcontext context = nullptr;
  Check(driver.cuDevicePrimaryCtxRetain(&context, device), kDoing);
  Check(driver.cuCtxSetCurrent(context), kDoing);
  stream = std::make_shared<Stream>();
  clock = std::make_shared<DeviceClock>(stream);
}

std::shared_ptr<MemoryPool> Gpu::NewPool() const {
  return std::make_shared<MemoryPool>(Device{kDLCUDA, device}, AllocateOnGpu);
}

std::unique_ptr<DeviceGraph> Gpu::Capture(const std::function<void()>& work) {
  const std::shared_ptr<MemoryPool> usual = std::exchange(pool, NewPool());
  try {
    Stream::Captured captured = stream->Capture(work);
    return std::make_unique<CudaGraph>(clock, std::exchange(pool, usual), std::move(captured));
  } catch (...) {
    pool = usual;
    throw;
  }
}

}  // namespace loopscope::cuda_backend
