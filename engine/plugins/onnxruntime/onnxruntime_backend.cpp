#include "backend/loader.h"
#include "plugins/onnxruntime/session.h"

namespace loopscope::onnxruntime_backend {
namespace {

class OnnxRuntimeBackend final : public ModelRuntime, public BackendConfig {
 public:
  std::string id() override { return kRuntimeBackend; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return true; }
  Timer timer() override { return make_object<CpuTimerNode>(); }
  std::string reason() const override { return reason_; }
  bool initialize() override {
    try {
      library_ = LoadRuntimeLibrary();
    } catch (const Error& error) {
      reason_ = error.message();
    }
    return library_.api != nullptr;
  }

  BackendConfig& config() override { return *this; }
  std::string Version() const override { return library_.version; }
  std::filesystem::path LibraryPath() const override { return library_.path; }
  std::unique_ptr<ModelSession> Open(const Request& request) override {
    return OpenSession(*library_.api, request);
  }

 private:
  RuntimeLibrary library_;
  std::string reason_;
};

}  // namespace
}  // namespace loopscope::onnxruntime_backend

loopscope::Backend* loopscope_backend_create() {
  return new loopscope::onnxruntime_backend::OnnxRuntimeBackend;
}
