#include "tests/harness/node_cases.h"

#include <cmath>
#include <cstdlib>

#include "attribution/frame_times.h"
#include "frontend/onnx/reader.h"
#include "frontend/onnx/tensor_file.h"
#include "profiler/inputs.h"
#include "profiler/profile.h"

namespace loopscope::test {
namespace {

bool Agrees(const NDArrayNode& ours, const NDArrayNode& expected) {
  bool agrees = ours.shape() == expected.shape() && ours.dtype() == expected.dtype();
  for (int64_t i = 0; agrees && i < ours.size(); ++i) {
    const double wanted = expected.Get(i);
    const double room =
        ours.dtype().is_float() && std::isfinite(wanted) ? 1e-5 + 1e-3 * std::abs(wanted) : 0;
    agrees = ours.Get(i) == wanted || std::abs(ours.Get(i) - wanted) <= room ||
             (std::isnan(wanted) && std::isnan(ours.Get(i)));
  }
  return agrees;
}

}  // namespace

std::optional<bool> PassesNodeCase(const std::filesystem::path& folder, BackendLoader& backends,
                                   const std::string& backend, ops::Target target,
                                   std::set<std::string>* ran_on) {
  const std::filesystem::path model = folder / "model.onnx";
  const auto data = [&](const char* kind, size_t index) {
    return fmt::format("{}/test_data_set_0/{}_{}.pb", folder.string(), kind, index);
  };
  RunSettings settings{.backends = {backend}, .threads = 1, .repeat = 1, .sampler = "off"};
  for (const InputSpec& input : ListInputs(ReadOnnxModel(model).FindEntry("").function))
    settings.inputs.emplace(input.name, data("input", settings.inputs.size()));
  std::vector<NDArray> outputs;
  try {
    const ProfileResult result = Profile(
        ReadOnnxModel(model, {.inputs = settings.inputs, .target = target}), settings, backends);
    outputs = result.outputs;
    for (const CallSite& call : CallSites(result.record)) {
      if (ran_on != nullptr && !call.is_layout) ran_on->insert(call.backend);
    }
  } catch (const Error& error) {
    return error.kind() == ErrorKind::kInput ? std::nullopt : std::optional(false);
  }
  bool passes = !std::filesystem::exists(data("output", outputs.size()));
  for (size_t i = 0; i < outputs.size(); ++i)
    passes = passes && Agrees(*outputs[i], *ReadTensorFile(data("output", i)));
  return passes;
}

std::vector<std::filesystem::path> NodeCasesForGpu(const std::filesystem::path& cases,
                                                   BackendLoader& backends,
                                                   const std::string& cpu_backend) {
  const bool wants_all = std::getenv("ALL_GPU_CASES") != nullptr;
  const std::filesystem::directory_iterator entries(cases);
  const std::set<std::filesystem::path, std::greater<>> folders(begin(entries), end(entries));
  std::set<std::string> seen;
  std::vector<std::filesystem::path> chosen;
  for (const std::filesystem::path& folder : folders) {
    if (!folder.filename().string().starts_with("test_")) continue;
    const std::vector<DataflowNode> nodes = ReadOnnxModel(folder / "model.onnx").nodes;
    const std::string op = nodes.size() == 1 ? nodes[0].op : "";
    if (seen.contains(op) && !wants_all) continue;
    if (PassesNodeCase(folder, backends, cpu_backend, ops::Target::kCpu) != true) continue;
    seen.insert(op);
    chosen.push_back(folder);
  }
  return chosen;
}

}  // namespace loopscope::test
