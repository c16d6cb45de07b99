#include <algorithm>

#include "analysis/search.h"
#include "cli/commands.h"
#include "cli/table.h"
#include "formats/export_trace.h"
#include "formats/trace_files.h"
#include "trace/combine.h"
#include "trace/given_range.h"

namespace loopscope::gui {
namespace {

std::vector<int64_t> OffsetsFrom(const Usage& usage, const Trace& trace) {
  std::vector<int64_t> offsets(trace.sources.size());
  for (const auto& [name, time] : usage.Pairs("offset", Usage::Split::kAtLast)) {
    const auto is_named = [&name](const Source& one) {
      return one.path == name || std::filesystem::path(one.path).filename() == name ||
             (one.rank && std::to_string(*one.rank) == name);
    };
    const auto source = std::ranges::find_if(trace.sources, is_named);
    if (source == trace.sources.end()) throw InputError("--offset: no file or rank is '{}'", name);
    if (std::ranges::count_if(trace.sources, is_named) > 1)
      throw InputError("--offset: several files are '{}'; give the path of one", name);
    offsets[source - trace.sources.begin()] = DurationFrom("offset", time);
  }
  return offsets;
}

std::optional<Region> PartFrom(const Usage& usage, const Trace& trace) {
  if (!usage.Has("from") && !usage.Has("to") && !usage.Has("track")) return std::nullopt;
  Region part = GivenRange(trace, usage.Duration("from"), usage.Duration("to"));
  const std::vector<std::string> words = usage.Texts("track");
  for (const std::string& word : words) {
    if (std::ranges::count(TracksMatching(trace, {&word, 1}), true) == 0)
      throw InputError("--track: no process or track has '{}' in its name", word);
  }
  if (!words.empty()) part.tracks = TracksMatching(trace, words);
  return part;
}

}  // namespace

int ExportCommand(Usage& usage) {
  usage.AddOption("o", Cli::tr("The file to write: .json, .csv or .sqlite."), "OUT");
  usage.AddOption(
      "from", Cli::tr("Keeps what happens after this time from the start, such as 1.5ms."), "TIME");
  usage.AddOption("to", Cli::tr("Keeps what happens before this time from the start."), "TIME");
  usage.AddOption(
      "track",
      Cli::tr("Keeps the tracks with TEXT in their name or their process's. May be repeated."),
      "TEXT");
  usage.AddOption("offset",
                  Cli::tr("Moves one file, given by name or rank, in time. May be repeated."),
                  "FILE=TIME");
  usage.AddOption("anonymise",
                  Cli::tr("Leaves out host names, user paths and environment variables."));
  usage.AddJsonOption();
  const QStringList files =
      usage.Parse("FILE...", Cli::tr("Traces, saved runs, or folders of them."));
  if (!usage.Has("o")) throw InputError("export needs -o OUT");
  const std::string out = usage.Text("o").toStdString();
  ExportFormatOf(out);  // A wrong name is refused before a long read.

  Trace trace = ReadTraceFiles(ToPaths(files));
  if (usage.Has("offset")) trace = WithOffsets(trace, OffsetsFrom(usage, trace));
  const int64_t written = ExportTrace(trace, out, {PartFrom(usage, trace), usage.Has("anonymise")});
  if (trace.size() > 0 && !trace.tables.empty())
    PrintMessage(Cli::tr("reports without start times were left out: export them on their own"));
  if (usage.Has("json")) {
    PrintJson({{"file", out}, {"rows", written}, {"problems", ProblemsJson(trace.problems)}});
  } else {
    for (const Problem& problem : trace.problems) PrintMessage(ProblemText(problem));
  }
  return kExitDone;
}

}  // namespace loopscope::gui
