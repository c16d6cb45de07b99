#include "report/results/program.h"

#include <fmt/ranges.h>

#include "report/results/loop_text.h"
#include "report/results/model_totals.h"
#include "report/results/nodes.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

Table LoopData(const FrameRecord& frame) {
  Table table;
  for (const LoopRecord& loop : frame.loops) {
    const std::optional<int64_t> constant = ParseInteger(loop.extent);
    table.Add({{"id", loop.id},
               {"var", loop.var},
               {"extent", constant ? Value(*constant) : Value(loop.extent)},
               {"kind", loop.kind}});
  }
  return table;
}

Table FrameTable(const ProgramRecord& program, const Attribution& times, Audience audience) {
  const bool has_times = !times.profile().nodes.empty();
  const std::vector<std::vector<size_t>> children = program.Children();
  Table table{.key = "frames",
              .layout = Table::Layout::kWhole,
              .children_key = "children",
              .indented_key = "label"};
  const auto add_below = [&](const auto& self, size_t parent, int depth) -> void {
    for (const size_t index : children[parent]) {
      const FrameRecord& frame = program.frames[index];
      Value time;
      if (has_times && times.OfFrame(index).is_measured()) {
        const LoopText text(times, times.loop_tree().OfFrame(index));
        time = Value::Time(times.OfFrame(index).ns).ShownAs(Value::Figure(text.Total()));
      }
      table.Add({{"id", Tr("Id"), frame.id},
                 {"type_key", frame.type_key},
                 {"line", Tr("Line"), frame.line},
                 {"time_ns", has_times ? Tr("Time") : Message(), time},
                 {"label", Tr("Frame"), frame.label},
                 {"loops", LoopData(frame)}},
                {{.frame = frame.id}, depth, audience});
      self(self, index, depth + 1);
    }
  };
  add_below(add_below, program.frames.size(), 0);
  return table;
}

void AddProfile(const ProgramRecord& model, const NodeProfile& profile, bool is_shown,
                Report& report) {
  Table absent;
  for (const size_t node : profile.absent) absent.Add({{".", model.dataflow[node].name}});
  report.Set({{"profile.runs", profile.runs},
              {"profile.run_ns", Value::Time(profile.run_ns)},
              {"profile.absent", std::move(absent)}});
  if (!is_shown) return report.Set({{"profile.nodes", ProfiledNodes(model, profile)}});
  report.Add(ProfiledNodes(model, profile));
  report.AddLine(ProfileTotals(profile));
}

}  // namespace

Report FramesReport(const Record& record, const std::optional<std::string>& script) {
  const Attribution times(record);
  Table blockers{.key = "blockers"};
  for (const Remark& blocker : record.program.blockers)
    blockers.Add({{"line", blocker.line},
                  {"column", blocker.column},
                  {"frame", blocker.frame},
                  {"message", blocker.message}});
  Report report;
  report.Add(FrameTable(record.program, times, script ? Audience::kPrograms : Audience::kAll));
  report.Add(std::move(blockers));
  if (script) report.AddCode(*script, "script");
  if (Holds<OpenedModelProfile>(record))
    AddProfile(record.program, times.profile(), !script, report);
  if (!script) AddModelTotals(record, times, 0, report);
  return report;
}

Table LaunchTable(const KernelRecord& kernel) {
  const auto extents = [](const auto& three) {
    return Value::Data(three).ShownAs(fmt::to_string(fmt::join(three, " x ")));
  };
  Table table{.layout = Table::Layout::kWhole};
  for (const DeviceFunction& launch : kernel.launches) {
    table.Add({{"function", Tr("Launch"), launch.name},
               {"grid", Tr("Grid"), extents(launch.grid)},
               {"block", Tr("Block"), extents(launch.block)},
               {"registers", Tr("Registers"), launch.registers},
               {"shared_bytes", Tr("Shared bytes"), launch.shared_bytes},
               {"local_bytes", Tr("Local bytes"), launch.local_bytes},
               {"occupancy", launch.occupancy > 0 ? launch.occupancy : Value()}});
  }
  return table;
}

Report CudaReport(const ProgramRecord& program, const CompiledAhead& compiled) {
  Report report;
  Table kernels{.key = "kernels"};
  Table launches{.layout = Table::Layout::kWhole};
  for (const KernelRecord& kernel : compiled.kernels) {
    const FrameRecord* frame = program.Find(kernel.frame);
    const Table own = LaunchTable(kernel);
    launches.Append(own);
    Fields fields{{"name", kernel.name}, {"line", frame != nullptr ? frame->line : 0}};
    fields = fields + (kernel.blocker ? Under("blocker", {{"line", kernel.blocker->line},
                                                          {"message", kernel.blocker->message}})
                                      : Fields{{"launches", own}});
    for (const Listing& listing : kernel.listings) {
      if (listing.language == language::kScript) continue;
      const bool is_source = listing.language == language::kCuda;
      if (is_source) report.AddCode(listing.text);
      fields =
          fields + Under(is_source ? "source" : "ptx", {{"text", listing.text},
                                                        {"frames", Value::Data(listing.frames)},
                                                        {"lines", Value::Data(listing.lines)}});
    }
    kernels.Add(std::move(fields));
  }
  report.Add(std::move(kernels));
  report.Add(std::move(launches));
  return report;
}

}  // namespace loopscope::report
