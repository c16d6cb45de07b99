#include "analysis/conditions.h"

#include <fmt/ranges.h>

#include <set>

#include "support/text.h"
#include "trace/slice_args.h"

namespace loopscope {
namespace {

bool IsAboutTheRecording(const std::string& key) {
  const std::string lower = Lowered(key);
  return std::ranges::any_of(std::array{"tracename", "trace_id", "time", "date", "rank",
                                        "loopscope", "pg_config", "properties"},
                             [&](const char* word) {
                               return lower == word || lower.ends_with(word) ||
                                      lower.starts_with("basetime");
                             });
}

void AddScalars(const std::string& key, const Json& value, int depth,
                std::map<std::string, std::string>& facts) {
  constexpr int kDeepest = 3;
  constexpr size_t kLongestValue = 200;
  if (IsAboutTheRecording(key) || value.is_array() || value.is_discarded()) return;
  if (!value.is_object())
    return void(facts.emplace(key, Abbreviate(ValueText(value), kLongestValue)));
  for (const auto& [inner, item] : value.items()) {
    if (depth < kDeepest) AddScalars(fmt::format("{}.{}", key, inner), item, depth + 1, facts);
  }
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
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (analysis.Role(slice) < SliceRole::kCompute && trace.slices.parent[slice] == kNoSlice)
      threads.insert(trace.slices.track[slice]);
  }
  facts["device"] = fmt::to_string(fmt::join(models, ", "));
  facts["gpus"] = std::to_string(analysis.devices().size());
  facts["ranks"] = std::to_string(analysis.ranks().size());
  facts["threads"] = std::to_string(threads.size());
  facts["producer"] = trace.sources[0].producer;
  facts["step marker"] = analysis.has_steps() ? analysis.marked().marker : "";
  for (const auto& [key, json] : trace.sources[0].metadata) {
    if (json.size() < kLongestMetadata)
      AddScalars(key, Json::parse(json, nullptr, false), 0, facts);
  }
  return facts;
}

}  // namespace loopscope
