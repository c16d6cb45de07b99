#pragma once

#include "backend/model_runtime.h"
#include "plugins/onnxruntime/library.h"

namespace loopscope::onnxruntime_backend {

/// On the CPU provider, with ONNX Runtime's default options but for the number of threads.
std::unique_ptr<ModelSession> OpenSession(const OrtApi& api, const ModelRuntime::Request& request);

}  // namespace loopscope::onnxruntime_backend
