#pragma once

#include <array>
#include <optional>
#include <string>

#include "analysis/gpu_devices.h"

namespace loopscope::inline analysis {

/// Peaks that the user gives, which replace those of every device and every precision.
struct PeakOverride {
  std::optional<double> tflops;
  std::optional<double> gbps;
};

/// The most that a device can do in a second. Whatever is not known is missing.
struct GpuPeaks {
  std::string name;  ///< In the table of peaks. It is empty if the device is not there.
  std::string source;
  std::array<std::optional<double>, kKnownPrecisions + 1> flops;  ///< By `Precision`.
  std::optional<double> bytes;
  bool is_overridden = false;

  std::optional<double> FlopsOf(Precision precision) const {
    return flops.at(static_cast<size_t>(precision));
  }
};

/// As in the table of peaks: "float32", "tf32" and so on. It is "" for `kUnknown`.
const char* PrecisionName(Precision precision);

/// Looks a device up in the file that LOOPSCOPE_GPU_PEAKS names, and then in the bundled one. An
/// entry applies only if the whole name matches, and the number of multiprocessors too where both
/// give one, so a partition of a GPU is unknown. A malformed file is an input error.
GpuPeaks FindPeaks(const GpuDevice& device, const PeakOverride& given);

}  // namespace loopscope::inline analysis
