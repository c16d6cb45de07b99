#include <ranges>
#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "reports/memory_report.h"
#include "reports/step_report.h"

namespace loopscope::gui {

int MemoryCommand(Usage& usage) {
  AnalysisUsage command(usage, 20);
  Json devices = Json::array();
  command.ForEach([&](const Analysis& analysis) {
    const Trace& trace = analysis.trace();
    const auto name = [&](SliceId slice) {
      return slice != kNoSlice ? Json(trace.Name(slice)) : Json();
    };
    const std::vector<MemoryUse> uses = FindMemoryUse(analysis, analysis.range());
    if (uses.empty())
      command.Print(analysis.range() == kAllTime ? StepReport::WithoutMemory(trace)
                                                 : Cli::tr("The range has no memory events."));
    for (const MemoryUse& use : uses) {
      const QString title =
          MemoryReport::Title(analysis, use, command.has_several() || analysis.ranks().size() > 1);
      Json alive = Json::array();
      for (const LiveBlock& block :
           use.alive | std::views::take(usage.Has("top") ? command.top() : use.alive.size())) {
        alive.push_back({{"bytes", block.bytes},
                         {"operator", name(block.owner)},
                         {"context", name(block.context)},
                         {"made_ns", trace.slices.start[block.event]},
                         {"freed_ns", block.freed ? Json(*block.freed) : Json()}});
      }
      Json failure;
      if (!use.failures.empty()) {
        const FailedRequest& first = use.failures.front();
        failure = {{"bytes", first.bytes},
                   {"operator", name(first.owner)},
                   {"unused_bytes", JsonOrNull(first.unused_bytes)},
                   {"time_ns", trace.slices.start[first.event]},
                   {"count", use.failures.size()}};
      }
      devices.push_back({{"name", title.toStdString()},
                         {"peak_bytes", use.peak_bytes},
                         {"peak_ns", trace.slices.start[use.peak]},
                         {"reserved_bytes", use.reserved_bytes},
                         {"earlier_bytes", use.earlier_bytes},
                         {"growth_bytes", JsonOrNull(use.growth_bytes)},
                         {"out_of_memory", failure},
                         {"alive", alive}});
      command.Print(Cli::tr("%1: %2").arg(title, MemoryReport::Peak(analysis, use)));
      command.Print(MemoryReport::Alive(analysis, use, command.top()));
    }
  });
  return command.Finish({{"devices", devices}});
}

}  // namespace loopscope::gui
