#include "plugins/onednn/calls.h"

namespace loopscope::onednn_backend {
namespace {

class OnednnBackend final : public Library, public BackendConfig {
 public:
  std::string id() override { return "onednn"; }
  bool supportPermutation() override { return true; }
  bool supportDynamicTensor() override { return true; }
  bool supportFP16() override { return false; }
  Timer timer() override { return make_object<CpuTimerNode>(); }
  bool initialize() override {
    engine_ = dnnl::engine(dnnl::engine::kind::cpu, 0);
    return true;
  }

  BackendConfig& config() override { return *this; }
  std::string Version() const override { return VersionText(); }

  std::vector<LibraryKernel> Offer(const Primitive& primitive) override {
    if (primitive.kind == Primitive::Kind::kPermute) return {PlanPermutation(engine_, primitive)};
    std::vector<LibraryKernel> kernels;
    for (const Layouts layouts : {Layouts::kAsGiven, Layouts::kItsOwn}) {
      std::optional<LibraryKernel> kernel = PlanCall(engine_, primitive, layouts);
      if (kernel &&
          (kernels.empty() || ToString(kernel->primitive) != ToString(kernels[0].primitive)))
        kernels.push_back(*std::move(kernel));
    }
    if (kernels.empty()) throw InputError("it has no optimised code for this call");
    return kernels;
  }

 private:
  dnnl::engine engine_;
};

}  // namespace
}  // namespace loopscope::onednn_backend

loopscope::Backend* loopscope_backend_create() {
  return new loopscope::onednn_backend::OnednnBackend;
}
