#include "analysis/conditions.h"

#include <fmt/ranges.h>

#include <set>

#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope::inline analysis {
namespace {

bool IsAboutTheRecording(const std::string& key) {
  const std::string lower = Lowered(key);
  const auto is = [&](const char* word) { return lower == word; };
  const auto ends = [&](const char* word) { return lower.ends_with(word); };
  return lower.starts_with("basetime") ||
         std::ranges::any_of(
             std::array{"pid", "tid", "node", "user", "started_by", "uname", "time", "date"}, is) ||
         std::ranges::any_of(
             std::array{"tracename", "trace_id", "_time", "timestamp", "rank", "loopscope",
                        "pg_config", "properties", "hostname", "host_name"},
             ends);
}

// The rest of an environment is long, and may be secret.
bool IsTuningVariable(const std::string& name) {
  const auto starts = [&](const char* word) { return name.starts_with(word); };
  return std::ranges::any_of(
             std::array{"OMP_", "KMP_", "MKL_", "ONEDNN_", "NCCL_", "RCCL_", "PYTORCH_", "TORCH",
                        "CUDA_", "CUBLAS", "CUDNN_", "HIP_", "XLA_", "TF_"},
             starts) &&
         std::ranges::none_of(std::array{"VERSION", "FILE", "DIR", "PATH", "HOME", "ARCH",
                                         "VISIBLE", "ADDR", "_ID", "KEY", "TOKEN"},
                              [&](const char* word) { return name.find(word) != name.npos; });
}

// A fact is known by its own key and its group's. One that is not given is none.
void AddScalars(const std::string& group, const std::string& key, const Json& value, int depth,
                std::map<std::string, std::string>& facts) {
  constexpr int kDeepest = 3;
  constexpr size_t kLongestValue = 200;
  if (IsAboutTheRecording(key) || value.is_array() || value.is_discarded() || value.is_null())
    return;
  if (value.is_object()) {
    for (const auto& [inner, item] : value.items()) {
      if (depth < kDeepest) AddScalars(key, inner, item, depth + 1, facts);
    }
    return;
  }
  const bool is_variable = group == "env" || group.starts_with("environ");
  const std::string text = Abbreviate(ValueText(value), kLongestValue);
  if ((is_variable && !IsTuningVariable(key)) || text == "N/A") return;
  const bool stands_alone = group.empty() || is_variable || key.find('_') != key.npos;
  facts.emplace(stands_alone ? key : fmt::format("{}.{}", group, key), text);
}

}  // namespace

std::map<std::string, std::string> ConditionsOf(const Analysis& analysis) {
  constexpr size_t kLongestMetadata = 1 << 16;
  const Trace& trace = analysis.trace();
  if (trace.sources.empty()) return {};
  std::map<std::string, std::string> facts;
  std::set<std::string> models;
  for (const GpuDevice& device : analysis.devices()) {
    if (!device.model.empty()) models.insert(device.model);
  }
  std::set<TrackId> threads;
  for (const SliceId slice : trace.ids()) {
    if (analysis.Kind(slice) < SliceKind::kCompute && trace.slices.parent[slice] == kNoSlice)
      threads.insert(trace.slices.track[slice]);
  }
  facts["device"] = fmt::to_string(fmt::join(models, ", "));
  facts["gpus"] = std::to_string(analysis.devices().size());
  facts["ranks"] = std::to_string(analysis.ranks().size());
  facts["threads"] = std::to_string(threads.size());
  facts["producer"] = trace.sources[0].producer;
  facts["step marker"] = analysis.has_steps() ? analysis.marked().marker : "";
  facts["steps end with"] =
      analysis.marked().end_with_work ? "their work on the GPU" : "their slices";
  for (const auto& [key, json] : trace.sources[0].metadata) {
    if (json.size() < kLongestMetadata)
      AddScalars("", key, Json::parse(json, nullptr, false), 0, facts);
  }
  return facts;
}

}  // namespace loopscope::inline analysis
