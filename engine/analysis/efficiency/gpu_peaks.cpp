#include "analysis/efficiency/gpu_peaks.h"

#include <re2/re2.h>

#include <cstdlib>

#include "platform/libraries.h"
#include "support/file.h"
#include "support/json.h"

namespace loopscope::inline analysis {
namespace {

constexpr double kFlopsInATeraflop = 1e12;
constexpr double kBytesInAGigabyte = 1e9;

double PositivePeak(const Json& value) {
  if (!value.is_number() || value <= 0)
    throw InputError("a peak must be a positive number, not {}", JsonText(value));
  return value.get<double>();
}

std::optional<GpuPeaks> PeaksInTable(const Json& table, const GpuDevice& device) {
  for (const Json& gpu : table.at("gpus")) {
    const RE2 model(gpu.at("model").get<std::string>(), RE2::Quiet);
    if (!model.ok())
      throw InputError("'{}' is not a regular expression: {}", model.pattern(), model.error());
    if (!RE2::FullMatch(device.model, model) ||
        (device.multiprocessors && gpu.contains("multiprocessors") &&
         gpu["multiprocessors"] != *device.multiprocessors))
      continue;
    const std::string source = gpu.value("source", "");
    GpuPeaks peaks{gpu.at("name"), table.value("sources", Json::object()).value(source, source)};
    peaks.bytes = kBytesInAGigabyte * PositivePeak(gpu.at("gbps"));
    for (size_t index = 0; index < kKnownPrecisions; ++index) {
      if (const char* key = PrecisionName(static_cast<Precision>(index));
          gpu.at("tflops").contains(key))
        peaks.flops.at(index) = kFlopsInATeraflop * PositivePeak(gpu["tflops"][key]);
    }
    return peaks;
  }
  return std::nullopt;
}

std::optional<GpuPeaks> PeaksInFile(const std::filesystem::path& path, const GpuDevice& device) {
  std::optional<GpuPeaks> peaks;
  NamingFile(path, [&] {
    try {
      peaks = PeaksInTable(Json::parse(ReadFile(path)), device);
    } catch (const Json::exception& error) {
      throw InputError("this is not a table of GPU peaks: {}", error.what());
    }
  });
  return peaks;
}

}  // namespace

const char* PrecisionName(Precision precision) {
  constexpr std::array kNames{"float64",  "float32", "tf32", "float16",
                              "bfloat16", "float8",  "int8", ""};
  return kNames.at(static_cast<size_t>(precision));
}

GpuPeaks FindPeaks(const GpuDevice& device, const PeakOverride& given) {
  std::optional<GpuPeaks> found;
  if (const char* own = std::getenv("LOOPSCOPE_GPU_PEAKS"); own != nullptr && *own != '\0')
    found = PeaksInFile(own, device);
  if (!found && !device.model.empty())
    found = PeaksInFile(platform::ResourceFolder() / "gpu_peaks.json", device);
  GpuPeaks peaks = found.value_or(GpuPeaks());
  if (given.tflops) peaks.flops.fill(kFlopsInATeraflop * *given.tflops);
  if (given.gbps) peaks.bytes = kBytesInAGigabyte * *given.gbps;
  peaks.is_overridden = given.tflops || given.gbps;
  return peaks;
}

}  // namespace loopscope::inline analysis
