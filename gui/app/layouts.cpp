#include "app/layouts.h"

#include <QCoreApplication>

namespace loopscope::gui {

// In each panel, the first view that has something to show is in front until another is chosen.
class Layouts {
  Q_DECLARE_TR_FUNCTIONS(Layouts)
  using Tab = Layout::Tab;
  using Tabs = std::vector<Tab>;
  static constexpr bool kTakesGuests = true;

 public:
  static Layout Trace() {
    const Tabs results{{{"overview"}},   Breakdown(),  {{"gpu"}},
                       {{"efficiency"}}, {{"whatif"}}, More({"query", "table"})};
    return {"trace", {Alone(24, "baseline"), Alone(27, "timeline"), WithInspector(49, results)}};
  }

  static Layout Comparison() {
    const Tabs results{{{"compare"}}, {{"overview"}},   Breakdown(),
                       {{"gpu"}},     {{"efficiency"}}, More({"whatif", "query", "table"})};
    return {"comparison",
            {Alone(25, "baseline"), Alone(27, "timeline"), WithInspector(48, results)}};
  }

  static Layout Snapshot() {
    return {"snapshot",
            {WithInspector(100, Each({"stack_changes", "memory", "flame", "problems", "facts"}))}};
  }

  static Layout Model() {
    const Tabs pictures = Each({"timeline", "graph", "icicle", "roofline", "advice", "schedule"});
    const Tabs results{{{"layers", "profile", "backends"}, tr("Operators")},
                       {{"loops"}},
                       {{"frames", "passes"}, tr("Structure")},
                       RunBreakdown(),
                       {{"compare"}},
                       More({})};
    return {"model", {{52, {{52, pictures}, {48, Code()}}}, WithInspector(48, results)}};
  }

  static Layout Kernel() {
    const Tabs guides = Each({"advice", "schedule", "frames", "passes", "roofline", "icicle"});
    const Tabs results{{{"loops"}},    {{"timeline"}}, {{"backends"}},
                       RunBreakdown(), {{"compare"}},  More({})};
    return {"kernel", {{58, {{42, guides}, {58, Code()}}}, WithInspector(42, results)}};
  }

  static Layout Recording() {
    const Tabs results{{{"loops"}},
                       {{"changes", "compare"}, tr("Changes")},
                       {{"operators"}},
                       {{"frames"}},
                       {{"overview", "summary", "memory", "gpu"}, tr("Breakdown")},
                       More({})};
    return {
        "recording",
        {{52, {{50, Each({"source"})}, {50, Each({"timeline", "assembly", "flame", "advice"})}}},
         WithInspector(48, results)}};
  }

  // The source and the lowered IR are short, so they share a column. Machine code is long.
  static Layout SideBySide() {
    const Tabs beside{{{"lowered"}},
                      {{"loops"}},
                      {{"inspector"}},
                      {{"passes", "advice", "schedule", "facts", "problems"}, tr("More")}};
    return {"side_by_side",
            {{32, {{50, Each({"source"})}, {50, beside, kTakesGuests}}},
             {34, {{100, Each({"llvm", "cuda"})}}},
             Alone(34, "assembly")},
            Qt::Horizontal};
  }

  static Layout Stacks() {
    return {"stacks",
            {Alone(58, "flame"),
             WithInspector(42, Each({"stack_changes", "functions", "problems", "facts"}))}};
  }

  static Layout Table() {
    return {
        "table",
        {Alone(55, "table"), WithInspector(45, Each({"compare", "summary", "problems", "facts"}))}};
  }

  static Layout Dumps() {
    return {"dumps", {{100, {{28, Each({"passes"}), kTakesGuests}, {72, Each({"lowered"})}}}}};
  }

 private:
  static Tabs Each(const std::vector<std::string>& views) {
    Tabs tabs;
    tabs.reserve(views.size());
    for (const std::string& view : views) tabs.push_back({{view}});
    return tabs;
  }
  static Layout::Band Alone(int share, const char* view) { return {share, {{100, Each({view})}}}; }
  // The Inspector takes its room from the tables, so nothing moves under a click on the timeline.
  static Layout::Band WithInspector(int share, const Tabs& tabs) {
    return {share, {{73, tabs, kTakesGuests}, {27, Each({"inspector", "tensors"})}}};
  }
  static Tabs Code() { return Each({"source", "lowered", "llvm", "assembly", "cuda", "builder"}); }
  static Tab Breakdown() {
    return {{"summary", "flame", "modules", "memory", "ranks"}, tr("Breakdown")};
  }
  static Tab RunBreakdown() {
    return {{"summary", "overview", "flame", "memory", "gpu"}, tr("Breakdown")};
  }
  static Tab More(std::vector<std::string> views) {
    views.insert(views.end(), {"facts", "problems", "marks"});
    return {std::move(views), tr("More")};
  }
};

Layout LayoutOf(LayoutKind kind) {
  constexpr std::array<Layout (*)(), kLayoutKinds> kMakers{
      Layouts::Trace,     Layouts::Comparison, Layouts::Snapshot, Layouts::Model, Layouts::Kernel,
      Layouts::Recording, Layouts::SideBySide, Layouts::Stacks,   Layouts::Table, Layouts::Dumps};
  return kMakers.at(static_cast<size_t>(kind))();
}

LayoutKind LayoutKindFor(const Document& document, bool is_side_by_side) {
  using enum LayoutKind;
  const Record& record = document.record();
  if (Holds<OpenedDumps>(record)) return kDumps;
  if (record.has_program() && is_side_by_side) return kSideBySide;
  if (Holds<OpenedRecording>(record)) return kRecording;
  if (record.has_program())
    return record.program.HasFrameOf(FrameKind::kGraphFunction) ? kModel : kKernel;
  if (record.trace.is_of_stacks()) return kStacks;
  if (record.trace.is_of_snapshots()) return kSnapshot;
  if (record.trace.tracks.empty() && !record.trace.tables.empty()) return kTable;
  return document.comparison().can_compare() ? kComparison : kTrace;
}

const char* FirstAnswer(const Document& document) {
  const Record& record = document.record();
  if (Holds<OpenedRecording>(record))
    return document.comparison().has_two_recordings() ? "changes" : "loops";
  if (Holds<OpenedModelProfile>(record)) return "profile";
  if (Holds<OpenedCompilation>(record)) return "cuda";
  if (record.run && !record.run->trials.empty()) return "backends";
  if (record.run) return record.program.HasFrameOf(FrameKind::kOperator) ? "layers" : "loops";
  if (record.has_program()) return "frames";
  if (document.comparison().has_two_profiles()) return "stack_changes";
  if (document.snapshot().has_stacks()) return record.trace.is_of_stacks() ? "functions" : "memory";
  if (document.comparison().can_compare()) return "compare";
  return record.trace.size() > 0 ? "overview" : "summary";
}

}  // namespace loopscope::gui
