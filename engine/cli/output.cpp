#include "cli/output.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/embedding.h"
#include "record/record_file.h"
#include "report/from_english.h"
#include "report/render.h"
#include "report/results/problems.h"
#include "report/results/recording_facts.h"
#include "report/results/run_facts.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

// If this fails too, there is nowhere left to say so.
void WriteError(const std::string& line) {
  std::fputs((Printable(line, "\n\t") + '\n').c_str(), stderr);
}

}  // namespace

void Write(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw InputError("cannot write to standard output: {}", std::generic_category().message(errno));
}

void AddFormatOptions(Options& options) {
  options.Add("markdown", Tr("Prints Markdown."));
  options.Add("json", Tr("Prints JSON."));
}

bool WantsJson(const Options& options) {
  if (options.Has("json") && options.Has("markdown"))
    throw InputError("choose one of --json and --markdown");
  return options.Has("json");
}

void Print(const report::Report& report, const Options& options) {
  if (Embedding* embedding = Embedding::Current()) {
    embedding->report = report;
    return;
  }
  if (WantsJson(options)) return Write(PrintableJson(JsonText(RenderJson(report), 2)) + '\n');
  Write(options.Has("markdown") ? RenderMarkdown(report) : RenderText(report));
}

void Print(report::Report report, const std::vector<Problem>& problems, const Options& options) {
  report.Set({report::ProblemsField(problems)});
  Print(report, options);
  if (WantsJson(options)) return;
  for (const Problem& problem : problems) PrintMessage(report::ProblemText(problem));
}

void PrintMessage(const Message& message) {
  if (Embedding* embedding = Embedding::Current())
    return embedding->messages.push_back(message.Text());
  WriteError("loopscope: " + message.Text());
}

void PrintRemark(const std::string& path, const Message& kind, const Remark& remark) {
  WriteError(Error(ErrorKind::kInput,
                   kind.Text() + ": " + report::FromEnglish(remark.message).Text(),
                   {remark.line, remark.column}, path)
                 .what());
}

void AddSourceOption(Options& options) {
  options.Add("no-source", Tr("Leaves the text of source files out of the recording."));
}

void SaveRecording(const Record& record, const Options& options) {
  const SourceText source = options.Has("no-source") ? SourceText::kLeftOut : SourceText::kKept;
  WriteFile(options.Text("o"), EncodeRecord(record, source));
  if (record.recording) {
    PrintMessage(report::Sentences({Tr("Saved %1.").Arg(options.Text("o")),
                                    report::RecordingContents(*record.recording, source)}));
  }
}

void WarnOfDisturbedRuns(const Trace& trace) {
  for (const Source& source : trace.sources) {
    if (!source.metadata.contains("loopscope")) continue;
    Trace header;
    header.sources = {source};
    if (const Message warning = report::DisturbanceWarning(RecordOf(std::move(header)));
        !warning.empty())
      PrintMessage(report::Join({source.path, warning}, ": "));
  }
}

}  // namespace loopscope::cli
