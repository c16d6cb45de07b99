#include "cli/cuda_report.h"

#include "cli/table.h"
#include "cli/usage.h"
#include "document/launch_text.h"

namespace loopscope::gui {

Json LaunchesJson(const KernelRecord& kernel) {
  Json launches = Json::array();
  for (const DeviceFunction& function : kernel.launches) {
    launches.push_back({{"function", function.name},
                        {"grid", function.grid},
                        {"block", function.block},
                        {"registers", function.registers},
                        {"shared_bytes", function.shared_bytes},
                        {"local_bytes", function.local_bytes}});
    if (function.occupancy > 0) launches.back()["occupancy"] = function.occupancy;
  }
  return launches;
}

Json CudaJson(const Program& program, const CompiledAhead& compiled) {
  std::map<FrameId, int> lines;
  for (const Entry& entry : program.Entries())
    lines[entry.function->origin.frame()] = entry.function->origin.position.line;
  Json kernels = Json::array();
  for (const KernelRecord& kernel : compiled.kernels) {
    Json& row = kernels.emplace_back(Json{{"name", kernel.name}, {"line", lines[kernel.frame]}});
    if (kernel.blocker) {
      row["blocker"] = {{"line", kernel.blocker->line}, {"message", kernel.blocker->message}};
    } else {
      row["launches"] = LaunchesJson(kernel);
    }
    for (const Listing& listing : kernel.listings) {
      if (listing.language != language::kScript)
        row[listing.language == language::kCuda ? "source" : "ptx"] = {
            {"text", listing.text}, {"frames", listing.frames}, {"lines", listing.lines}};
    }
  }
  return kernels;
}

void PrintCuda(const CompiledAhead& compiled) {
  QList<QStringList> rows{LaunchText::Header()};
  for (const KernelRecord& kernel : compiled.kernels) {
    for (const Listing& listing : kernel.listings) {
      if (listing.language == language::kCuda) fmt::print("{}\n", listing.text);
    }
    for (const DeviceFunction& launch : kernel.launches) rows.append(LaunchText::Cells(launch));
  }
  PrintTable("lllrrr", rows);
}

}  // namespace loopscope::gui
