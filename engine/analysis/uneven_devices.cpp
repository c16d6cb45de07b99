#include "analysis/uneven_devices.h"

namespace loopscope::inline analysis {
namespace {

// What one device computes in the steps of one cycle.
struct DeviceLoad {
  const GpuDevice* device = nullptr;
  std::vector<SliceId> kernels;
  Coverage busy;
  int64_t ns = 0;
};

DeviceLoad LoadOf(const Analysis& analysis, const GpuDevice& device, uint32_t cycle) {
  const Trace& trace = analysis.trace();
  DeviceLoad load{&device};
  for (const auto& [launch, work] : device.work) {
    if (analysis.Kind(work) != SliceKind::kCompute || !analysis.IsInStep(work) ||
        analysis.steps()[analysis.StepOf(work)].cycle != cycle)
      continue;
    load.kernels.push_back(work);
    load.busy.Add(SpanOf(trace, work));
  }
  load.ns = load.busy.Within(device.span);
  return load;
}

// Devices that take turns, as the halves of a model do, would gain nothing from an even load.
bool WorksBeside(const DeviceLoad& lesser, const DeviceLoad& greater) {
  int64_t together = 0;
  for (const TimeSpan span : lesser.busy.Spans(lesser.device->span))
    together += greater.busy.Within(span);
  return 2 * together > lesser.ns;
}

}  // namespace

std::optional<Finding> FindUnevenDevices(const Analysis& analysis) {
  constexpr double kClearlyLonger = 1.2;
  constexpr double kLeastShare = 0.05;
  std::map<std::pair<uint32_t, std::string>, Finding> of_device;
  for (uint32_t cycle = 0; cycle < analysis.cycles().size(); ++cycle) {
    if (analysis.work().DevicesOf(cycle).size() < 2) continue;
    std::vector<DeviceLoad> loads;
    for (const GpuDevice* device : analysis.work().DevicesOf(cycle))
      loads.push_back(LoadOf(analysis, *device, cycle));
    std::ranges::sort(loads, std::greater(), &DeviceLoad::ns);
    if (static_cast<double>(loads[0].ns) <= kClearlyLonger * static_cast<double>(loads[1].ns) ||
        std::none_of(loads.begin() + 1, loads.end(),
                     [&](const DeviceLoad& other) { return WorksBeside(other, loads[0]); }))
      continue;
    const uint32_t rank = analysis.cycles()[cycle].rank;
    Finding& finding = of_device[{rank, loads[0].device->name}];
    finding.kind = Finding::Kind::kUnevenDevices;
    finding.subject = loads[0].device->name;
    finding.rank = analysis.LabelAmongRanks(rank);
    finding.ns += static_cast<double>(loads[0].ns - loads[1].ns) /
                  static_cast<double>(analysis.steps().size());
    finding.slices.insert(finding.slices.end(), loads[0].kernels.begin(), loads[0].kernels.end());
  }
  if (of_device.empty()) return std::nullopt;
  Finding worst = std::move(std::ranges::max_element(of_device, {}, [](const auto& one) {
                              return one.second.ns;
                            })->second);
  const auto step_ns = static_cast<double>(StatisticsOf(analysis.steps()).mean.total_ns());
  if (worst.ns < kLeastShare * step_ns) return std::nullopt;
  worst.gain_ns = worst.ns = std::min(worst.ns, step_ns);
  worst.slice = std::ranges::max(
      worst.slices, {}, [&](SliceId slice) { return analysis.trace().slices.duration[slice]; });
  return worst;
}

}  // namespace loopscope::inline analysis
