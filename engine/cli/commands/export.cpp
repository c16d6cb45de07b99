#include <algorithm>

#include "analysis/search.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/subcommands.h"
#include "formats/export_trace.h"
#include "session/saved_marks.h"
#include "trace/combine.h"
#include "trace/given_range.h"

namespace loopscope::cli {
namespace {

std::vector<int64_t> OffsetsFrom(const Options& options, const Trace& trace) {
  std::vector<int64_t> offsets(trace.sources.size());
  for (const auto& [name, time] : PairsFrom("offset", options.Texts("offset"), SplitAt::kLast)) {
    const auto is_named = [&name](const Source& one) {
      return one.path == name || one.member == name ||
             std::filesystem::path(one.member.empty() ? one.path : one.member).filename() == name ||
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

std::optional<Region> PartFrom(const Options& options, const Trace& trace) {
  if (!options.Has("from") && !options.Has("to") && !options.Has("track")) return std::nullopt;
  Region part = GivenRange(trace, options.Duration("from"), options.Duration("to"));
  const std::vector<std::string> words = options.Texts("track");
  for (const std::string& word : words) {
    if (std::ranges::count(TracksMatching(trace, {&word, 1}), true) == 0)
      throw InputError("--track: no process or track has '{}' in its name", word);
  }
  if (!words.empty()) part.tracks = TracksMatching(trace, words);
  return part;
}

}  // namespace

int ExportCommand(Options& options) {
  options.Add(
      "o",
      Tr("The file to write: .json, .csv or .sqlite. Add .gz or .zst to compress JSON or CSV."),
      "OUT");
  options.Add("from", Tr("Keeps what happens after this time from the start, such as 1.5ms."),
              "TIME");
  options.Add("to", Tr("Keeps what happens before this time from the start."), "TIME");
  options.Add("track",
              Tr("Keeps the tracks with TEXT in their name or their process's. May be repeated."),
              "TEXT");
  options.Add("offset", Tr("Moves one file, given by name or rank, in time. May be repeated."),
              "FILE=TIME");
  options.Add("anonymise", Tr("Leaves out host names, user paths and environment variables."));
  options.Add("marks", Tr("Adds the marks and notes that you made on these files in the window."));
  AddFormatOptions(options);
  const std::vector<std::string> files =
      options.Parse("FILE...", Tr("Traces, saved runs, or folders of them."));
  if (!options.Has("o")) throw InputError("export needs -o OUT");
  const std::string out = options.Text("o");
  ExportFormatOf(out);  // A wrong name is refused before a long read.

  const std::shared_ptr<const Trace> read =
      TraceOfOperands(std::vector<std::filesystem::path>(files.begin(), files.end()));
  session::SavedMarks saved;
  if (options.Has("marks")) saved = session::ReadSavedMarks(session::SavedViewPath(read->sources));
  if (options.Has("marks") && saved.marks.empty())
    PrintMessage(Tr("these files have no saved marks"));
  if (options.Has("offset")) saved.offsets = OffsetsFrom(options, *read);
  std::optional<Trace> moved;
  if (std::ranges::any_of(saved.offsets, std::identity()))
    moved = WithOffsets(*read, saved.offsets);
  const Trace& trace = moved ? *moved : *read;
  const int64_t written =
      ExportTrace(trace, out, {PartFrom(options, trace), options.Has("anonymise"), saved.marks});
  if (trace.size() > 0 && !trace.tables.empty())
    PrintMessage(Tr("reports without start times were left out: export them on their own"));
  report::Report result;
  result.Set({{"file", out}, {"rows", written}});
  Print(std::move(result), trace.problems, options);
  return kExitDone;
}

}  // namespace loopscope::cli
