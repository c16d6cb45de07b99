#include "cli/output.h"
#include "cli/subcommands.h"
#include "native/recorder.h"
#include "report/results/recording_facts.h"
#include "session/open.h"
#include "support/file.h"

namespace loopscope::cli {
namespace {

native::RecordSettings RecordSettingsFrom(Options& options) {
  using native::RecordSettings;
  options.Add("o", Tr("The file in which to save the recording."), "RUN.json");
  options.Add("trace", Tr("Joins the trace that the command writes to this file or folder."),
              "PATH");
  options.Add("pid", Tr("Samples a running process until it ends, the command ends, or Ctrl+C."),
              "N");
  options.Add("rate",
              Tr("Samples for each second that a thread runs. Default: %1.")
                  .Arg(RecordSettings::kUsualRate),
              "N");
  options.Add("sampler", Tr("Default: auto, which uses the timer where perf events are denied."),
              "auto|perf|timer");
  AddSourceOption(options);
  RecordSettings settings{.command =
                              options.ParseWithCommand(Tr("The program, with its arguments."))};
  if (const std::optional<int64_t> pid = options.Integer("pid", 1, INT32_MAX))
    settings.pid = static_cast<int32_t>(*pid);
  settings.trace_path = options.Text("trace");
  if (options.Has("sampler")) settings.sampler = options.Text("sampler");
  settings.rate = static_cast<int>(
      options.Integer("rate", 1, RecordSettings::kMaxRate).value_or(RecordSettings::kUsualRate));
  if (settings.command.empty() && !settings.pid)
    throw InputError("record needs -- COMMAND, or --pid N");
  return settings;
}

// A long recording must not be lost to a mistake in the name of its file.
void CheckRecordingPath(const std::string& out, const native::RecordSettings& settings) {
  session::CheckSavePath(out, "", {});
  const auto is_out = [&](const std::string& path) {
    return IsSameFile(out, path) || std::filesystem::path(path).lexically_normal() ==
                                        std::filesystem::path(out).lexically_normal();
  };
  if (is_out(settings.trace_path) || std::ranges::any_of(settings.command, is_out))
    throw InputError("the recording would be saved over a file of the command").InFile(out);
  const OutputFile trial(out);
}

platform::UserCommand::Exit RecordAndSave(const native::RecordSettings& settings,
                                          const Options& options) {
  native::Recorder recorder(settings);
  platform::HeldSignals signals;
  platform::UserCommand* command = recorder.command();
  recorder.Start();
  if (command == nullptr) PrintMessage(Tr("recording; press Ctrl+C to stop"));
  while (recorder.Continue()) {
    const std::optional<platform::HeldSignals::Signal> signal = signals.Take();
    if (signal) recorder.NoteStop();
    if (signal && command == nullptr) break;
    if (signal && !signal->reached_group) command->Signal(signal->number);
  }
  const Record record = recorder.Finish();
  SaveRecording(record, options);
  const auto opened = std::get<OpenedRecording>(ContentsOf(record));
  PrintMessage(report::Sentences(
      {report::RecordingHeadline(opened), report::RecordingMethod(opened.recording)}));
  for (const Message& caveat : report::RecordingCaveats(opened)) PrintMessage(caveat);
  return (command != nullptr ? command->Poll() : std::nullopt)
      .value_or(platform::UserCommand::Exit());
}

}  // namespace

int RecordCommand(Options& options) {
  const native::RecordSettings settings = RecordSettingsFrom(options);
  if (!options.Has("o")) throw InputError("record needs -o RUN.json");
  CheckRecordingPath(options.Text("o"), settings);
  const platform::UserCommand::Exit exit = RecordAndSave(settings, options);
  if (exit.signal != 0) platform::EndBySignal(exit.signal);
  return exit.status;
}

}  // namespace loopscope::cli
