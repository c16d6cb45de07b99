#include "plugins/onnxruntime/session.h"

#include <regex>

#include "ops/library/common.h"

namespace loopscope::onnxruntime_backend {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

ONNXTensorElementDataType CodeOf(DataType dtype) {
  for (int code = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
       code <= ONNX_TENSOR_ELEMENT_DATA_TYPE_BFLOAT16; ++code) {
    if (ops::RunnableType(code) == dtype) return static_cast<ONNXTensorElementDataType>(code);
  }
  throw InputError("ONNX has no type for {}", ToString(dtype));
}

class Session final : public ModelSession {
 public:
  Session(const OrtApi& api, ModelRuntime::Request request)
      : api_(api),
        request_(std::move(request)),
        // Its failures come back as statuses, so it need not log them too.
        environment_(Make(api.CreateEnv, api.ReleaseEnv, ORT_LOGGING_LEVEL_FATAL, "loopscope")),
        session_(Load()) {
    const auto host =
        Make(api.CreateCpuMemoryInfo, api.ReleaseMemoryInfo, OrtDeviceAllocator, OrtMemTypeDefault);
    for (const auto& [name, tensor] : request_.inputs) {
      input_names_.push_back(name.c_str());
      owned_inputs_.push_back(Make(api.CreateTensorWithDataAsOrtValue, api.ReleaseValue, host.get(),
                                   tensor->data(), tensor->bytes().size(), tensor->shape().data(),
                                   tensor->shape().size(), CodeOf(tensor->dtype())));
      inputs_.push_back(owned_inputs_.back().get());
    }
    for (const std::string& name : request_.outputs) output_names_.push_back(name.c_str());
  }

  void Run() override {
    results_.clear();
    std::vector<OrtValue*> values(output_names_.size());
    Check(api_.Run(session_.get(), nullptr, input_names_.data(), inputs_.data(), inputs_.size(),
                   output_names_.data(), values.size(), values.data()),
          ErrorKind::kRun, "failed");
    for (OrtValue* value : values) results_.emplace_back(value, api_.ReleaseValue);
  }

  std::vector<NDArray> Results() const override {
    std::vector<NDArray> tensors;
    for (const Owned<OrtValue>& value : results_) {
      int is_tensor = 0;
      Check(api_.IsTensor(value.get(), &is_tensor));
      if (is_tensor == 0)
        throw InputError("the result {} is a sequence or a map", output_names_[tensors.size()]);
      const auto type =
          Make(api_.GetTensorTypeAndShape, api_.ReleaseTensorTypeAndShapeInfo, value.get());
      ONNXTensorElementDataType code{};
      size_t rank = 0;
      void* data = nullptr;
      Check(api_.GetTensorElementType(type.get(), &code));
      Check(api_.GetDimensionsCount(type.get(), &rank));
      Shape shape(rank);
      Check(api_.GetDimensions(type.get(), shape.data(), rank));
      Check(api_.GetTensorMutableData(value.get(), &data));
      const NDArray& tensor =
          tensors.emplace_back(make_object<NDArrayNode>(shape, ops::ElementType(code)));
      std::copy_n(static_cast<const std::byte*>(data), tensor->bytes().size(), tensor->data());
    }
    return tensors;
  }

  std::filesystem::path EndProfiling() override {
    OrtAllocator* allocator = nullptr;
    char* name = nullptr;
    Check(api_.GetAllocatorWithDefaultOptions(&allocator));
    Check(api_.SessionEndProfiling(session_.get(), allocator, &name));
    std::filesystem::path path = name;
    Check(api_.AllocatorFree(allocator, name));
    return path;
  }

  std::vector<std::string> Notes() const override { return notes_; }

 private:
  void Check(OrtStatus* status, ErrorKind kind = ErrorKind::kRun,
             const char* what = "failed") const {
    const Owned<OrtStatus> owner(status, api_.ReleaseStatus);
    if (status == nullptr) return;
    std::string message = api_.GetErrorMessage(status);
    message.erase(message.find_last_not_of(" \n") + 1);
    throw Error(kind, fmt::format("ONNX Runtime {}: {}", what, message));
  }

  template <class Object, class... Arguments>
  Owned<Object> Make(const auto& create, void (*release)(Object*), Arguments... arguments) const {
    Object* object = nullptr;
    Check(create(arguments..., &object));
    return {object, release};
  }

  Owned<OrtSession> LoadWithout(const std::string& fusion) const {
    const auto options = Make(api_.CreateSessionOptions, api_.ReleaseSessionOptions);
    Check(api_.SetIntraOpNumThreads(options.get(), request_.threads));
    Check(api_.EnableProfiling(options.get(), (request_.profile_folder / "profile").c_str()));
    if (!fusion.empty())
      Check(api_.AddSessionConfigEntry(options.get(), "optimization.disable_specified_optimizers",
                                       fusion.c_str()));
    if (!request_.bytes.empty())
      Check(api_.AddSessionConfigEntry(
          options.get(), "session.model_external_initializers_file_folder_path",
          std::filesystem::absolute(request_.path).parent_path().c_str()));
    OrtSession* session = nullptr;
    Check(
        request_.bytes.empty()
            ? api_.CreateSession(environment_.get(), request_.path.c_str(), options.get(), &session)
            : api_.CreateSessionFromArray(environment_.get(), request_.bytes.data(),
                                          request_.bytes.size(), options.get(), &session),
        ErrorKind::kInput, "cannot load the model");
    return {session, api_.ReleaseSession};
  }

  // A fusion with a fault can make a good model fail to load. The node that it made has its name.
  Owned<OrtSession> Load() {
    try {
      return LoadWithout("");
    } catch (const Error& error) {
      std::smatch fusion;
      if (!std::regex_search(error.message(), fusion, std::regex(R"(/(\w+Fusion)/)"))) throw;
      notes_.push_back(fmt::format("ONNX Runtime could load the model only with its {} turned off",
                                   fusion.str(1)));
      return LoadWithout(fusion.str(1));
    }
  }

  const OrtApi& api_;
  ModelRuntime::Request request_;
  std::vector<std::string> notes_;
  Owned<OrtEnv> environment_;
  Owned<OrtSession> session_;
  std::vector<Owned<OrtValue>> owned_inputs_;
  std::vector<const OrtValue*> inputs_;
  std::vector<const char*> input_names_;
  std::vector<const char*> output_names_;
  std::vector<Owned<OrtValue>> results_;
};

}  // namespace

std::unique_ptr<ModelSession> OpenSession(const OrtApi& api, const ModelRuntime::Request& request) {
  return std::make_unique<Session>(api, request);
}

}  // namespace loopscope::onnxruntime_backend
