#include "backend/accelerator.h"
#include "backend/cuda_c/cuda_call.h"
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

// A context takes hundreds of megabytes of a GPU, which may be full or kept for another process. So
// it is made at its first use, and listing backends or compiling ahead makes none.
class GpuOnDemand {
 public:
  explicit GpuOnDemand(GpuDescription description) : description_(std::move(description)) {}

  const GpuDescription& description() const { return description_; }
  const std::shared_ptr<Gpu>& Get() {
    if (!gpu_) gpu_ = std::make_shared<Gpu>(description_);
    return gpu_;
  }

 private:
  GpuDescription description_;
  std::shared_ptr<Gpu> gpu_;
};

class CudaBackend final : public Accelerator, public BackendConfig {
 public:
  std::string id() override { return "cuda"; }
  bool initialize() override {
    try {
      const GpuDescription description = GpuDescription::Query();
      RequireArchitecture(description.architecture);
      gpu_ = std::make_shared<GpuOnDemand>(description);
    } catch (const Error& error) {
      reason_ = error.message();
      return false;
    }
    Registry::Remove(kTimerFactory);
    Registry::RegisterTyped(kTimerFactory, [known = std::weak_ptr(gpu_)](int device) -> Timer {
      const std::shared_ptr<GpuOnDemand> gpu = known.lock();
      if (!gpu || device != 0) throw MisuseError("no backend is using GPU {}", device);
      return make_object<EventTimerNode>(gpu->Get()->clock);
    });
    return true;
  }
  std::string reason() const override { return reason_; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return true; }
  Timer timer() override { return make_object<EventTimerNode>(gpu_->Get()->clock); }
  void sync() const override { gpu_->Get()->stream->Wait(); }

  BackendConfig& config() override { return *this; }

  std::optional<std::string> Refusal(const PrimFunc& kernel) override {
    try {
      cuda_c::WriteCudaSource(kernel);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInput) throw;
      return fmt::format("{} (line {})", error.message(), error.position().line);
    }
    try {
      gpu_->Get();
    } catch (const Error& error) {
      return error.message();
    }
    return std::nullopt;
  }

  SizeCheck CheckOfSizes(const PrimFunc& kernel) override {
    const auto source = std::make_shared<const cuda_c::CudaSource>(cuda_c::WriteCudaSource(kernel));
    if (!cuda_c::GridMayNotFit(*source)) return nullptr;
    return [source](PackedArgs args) { return cuda_c::GridRefusal(*source, args); };
  }

  std::unique_ptr<CompiledKernel> Compile(const PrimFunc& kernel, Checks checks) override {
    cuda_c::CudaSource source = cuda_c::WriteCudaSource(kernel, checks);
    // With nothing to check, both builds of a kernel are one.
    std::shared_ptr<const LoadedKernel> loaded = last_.lock();
    if (!loaded || loaded->binary().source.steps[0].kernel != kernel ||
        loaded->binary().source.listing.text != source.listing.text)
      last_ = loaded = std::make_shared<const LoadedKernel>(gpu_->Get(), std::move(source));
    return std::make_unique<CompiledCuda>(loaded, checks);
  }

  DeviceCode CompileAhead(const PrimFunc& kernel, const std::string& architecture) override {
    RequireArchitecture(architecture);
    const Binary binary(cuda_c::WriteCudaSource(kernel), architecture);
    return {binary.Listings(), binary.functions};
  }

  std::string DeviceTitle() const override {
    return fmt::format("{} ({})", gpu_->description().name, gpu_->description().architecture);
  }
  std::shared_ptr<MemoryPool> pool() const override { return gpu_->Get()->pool; }
  std::shared_ptr<MemoryPool> NewPool() const override { return gpu_->Get()->NewPool(); }
  void Copy(const NDArray& from, const NDArray& to) override {
    gpu_->Get()->stream->Copy(from, to);
  }
  std::unique_ptr<DeviceGraph> Capture(const std::function<void()>& work) override {
    return gpu_->Get()->Capture(work);
  }

 private:
  std::shared_ptr<GpuOnDemand> gpu_;
  std::string reason_;
  std::weak_ptr<const LoadedKernel> last_;
};

}  // namespace
}  // namespace loopscope::cuda_backend

loopscope::Backend* loopscope_backend_create() { return new loopscope::cuda_backend::CudaBackend; }
