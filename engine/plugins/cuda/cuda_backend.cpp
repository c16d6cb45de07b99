#include "backend/accelerator.h"
#include "object/registry.h"
#include "plugins/cuda/cuda_kernel.h"
#include "plugins/cuda/event_timer.h"

namespace loopscope::cuda_backend {
namespace {

constexpr const char* kTimerFactory = "profiling.timer.cuda";

class CompiledCuda final : public CompiledKernel {
 public:
  CompiledCuda(std::shared_ptr<const LoadedKernel> kernel, Checks checks)
      : kernel_(std::move(kernel)), checks_(checks) {}

  PackedFunc function() const override {
    return PackedFunc([kernel = kernel_, checks = checks_](PackedArgs args, RetValue* /*rv*/) {
      kernel->Call(args, checks);
    });
  }
  std::vector<Listing> Listings() const override { return kernel_->binary().Listings(); }
  std::vector<DeviceFunction> DeviceFunctions() const override {
    return kernel_->binary().functions;
  }

 private:
  std::shared_ptr<const LoadedKernel> kernel_;
  Checks checks_;
};

class CudaBackend final : public Accelerator, public BackendConfig {
 public:
  std::string id() override { return "cuda"; }
  bool initialize() override {
    try {
      const auto gpu = std::make_shared<Gpu>();
      RequireArchitecture(gpu->architecture);
      gpu_ = gpu;
    } catch (const Error& error) {
      reason_ = error.message();
      return false;
    }
    Registry::Remove(kTimerFactory);
    Registry::RegisterTyped(kTimerFactory, [known = std::weak_ptr(gpu_)](int device) -> Timer {
      const std::shared_ptr<Gpu> gpu = known.lock();
      if (!gpu || device != 0) throw MisuseError("no backend is using GPU {}", device);
      return make_object<EventTimerNode>(gpu->clock);
    });
    return true;
  }
  std::string reason() const override { return reason_; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return true; }
  Timer timer() override { return make_object<EventTimerNode>(gpu_->clock); }
  void sync() const override { gpu_->stream->Wait(); }

  BackendConfig& config() override { return *this; }

  std::optional<std::string> Refusal(const PrimFunc& kernel) override {
    try {
      cuda_c::WriteCudaSource(kernel);
      return std::nullopt;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInput) throw;
      return fmt::format("{} (line {})", error.message(), error.position().line);
    }
  }

  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    cuda_c::CudaSource source = cuda_c::WriteCudaSource(kernel, checks);
    // With nothing to check, both builds of a kernel are one.
    std::shared_ptr<const LoadedKernel> loaded = last_.lock();
    if (!loaded || loaded->binary().source.steps[0].kernel != kernel ||
        loaded->binary().source.listing.text != source.listing.text)
      last_ = loaded = std::make_shared<const LoadedKernel>(gpu_, std::move(source));
    return std::make_unique<CompiledCuda>(loaded, checks);
  }

  DeviceCode CompileAhead(const PrimFunc& kernel, const std::string& architecture) override {
    RequireArchitecture(architecture);
    const Binary binary(cuda_c::WriteCudaSource(kernel), architecture);
    return {binary.Listings(), binary.functions};
  }

  std::string DeviceTitle() const override {
    return fmt::format("{} ({})", gpu_->name, gpu_->architecture);
  }
  std::shared_ptr<MemoryPool> pool() const override { return gpu_->pool; }
  std::shared_ptr<MemoryPool> NewPool() const override { return Gpu::NewPool(); }
  void Copy(const NDArray& from, const NDArray& to) override { gpu_->stream->Copy(from, to); }
  std::unique_ptr<DeviceGraph> Capture(const std::function<void()>& work) override {
    return gpu_->Capture(work);
  }

 private:
  std::shared_ptr<Gpu> gpu_;
  std::string reason_;
  std::weak_ptr<const LoadedKernel> last_;
};

}  // namespace
}  // namespace loopscope::cuda_backend

loopscope::Backend* loopscope_backend_create() { return new loopscope::cuda_backend::CudaBackend; }
