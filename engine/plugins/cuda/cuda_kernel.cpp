#include "plugins/cuda/cuda_kernel.h"

#include "backend/cuda_c/cuda_call.h"

namespace loopscope::cuda_backend {

LoadedKernel::LoadedKernel(std::shared_ptr<Gpu> gpu, cuda_c::CudaSource source)
    : gpu_(std::move(gpu)), binary_(std::move(source), gpu_->architecture) {
  constexpr int64_t kWarp = 32;
  const Driver& driver = Driver::Get();
  CUmodule module = nullptr;
  Check(driver.cuModuleLoadData(&module, binary_.compiled.cubin.data()), "loading", binary_.name());
  module_ = {module, driver.cuModuleUnload};
  for (DeviceFunction& function : binary_.functions) {
    Check(driver.cuModuleGetFunction(&functions_.emplace_back(), module, function.name.c_str()),
          "loading", function.name);
    const int64_t threads =
        std::max<int64_t>(function.block[0] * function.block[1] * function.block[2], 1);
    int blocks = 0;
    Check(driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, functions_.back(),
                                                             static_cast<int>(threads), 0),
          "loading", function.name);
    const int64_t warps = (threads + kWarp - 1) / kWarp;
    function.occupancy =
        static_cast<double>(blocks * warps * kWarp) / gpu_->threads_per_multiprocessor;
  }
  const std::shared_ptr<MemoryPool> lasting = gpu_->NewPool();
  for (const cuda_c::CudaBuffer& buffer : binary_.source.buffers) {
    NDArray& constant = constants_.emplace_back();
    if (!buffer.data) continue;
    constant = AllocatingFor(binary_.name(), [&] {
      return make_object<NDArrayNode>(buffer.data->shape(), buffer.data->dtype(), lasting);
    });
    gpu_->stream->Copy(buffer.data, constant);
  }
  gpu_->stream->Wait();
}

void LoadedKernel::Call(PackedArgs args, Checks checks) const {
  for (const PackedValue& arg : args) {
    if (const auto* tensor = arg.AsObject<NDArrayNode>(); tensor != nullptr && tensor->is_on_host())
      throw MisuseError("{} runs on the GPU, and was given a tensor on the host", binary_.name());
  }
  cuda_c::CudaCall call = AllocatingFor(binary_.name(), [&] {
    return cuda_c::CudaCall(binary_.source, args, constants_, gpu_->pool);
  });
  for (size_t i = 0; i < functions_.size(); ++i) {
    const std::optional<std::array<int64_t, 3>> grid = call.Grid(binary_.source.launches[i]);
    if (!grid) continue;
    gpu_->stream->Launch(functions_[i], {&binary_.functions[i], *grid}, call.parameters(),
                         binary_.name());
    if (checks == Checks::kOn) RequireNoFault();
  }
}

void LoadedKernel::RequireNoFault() const {
  Stream& stream = *gpu_->stream;
  stream.Wait();
  if (binary_.source.checks.empty()) return;
  const NDArray& clear = binary_.source.buffers.back().data;
  const NDArray fault = CopyTensor(*clear);
  stream.Copy(constants_.back(), fault);
  stream.Copy(clear, constants_.back());
  stream.Wait();
  cuda_c::ThrowAnyFault(binary_.source, *fault);
}

}  // namespace loopscope::cuda_backend
