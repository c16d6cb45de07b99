#include <chrono>
#include <cmath>
#include <limits>

#include "cli/output.h"
#include "cli/subcommands.h"
#include "platform/files.h"
#include "record/record_file.h"
#include "report/results/activity.h"
#include "report/results/run.h"
#include "report/results/run_facts.h"
#include "session/run.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

void AddRunOptions(Options& options) {
  options.Add("function", Tr("The function to run. Default: main, or the only one."), "F");
  options.Add("backend",
              Tr("Backends in order of preference, or auto for the fastest at each "
                 "operator. Default: llvm."),
              "ID[,ID...]");
  options.Add("threads",
              Tr("Threads for parallel loops. Default: one for each processor, within a "
                 "container's CPU quota."),
              "N");
  options.Add("repeat", Tr("Timed repeats. Default: until there are enough samples."), "N");
  options.Add("seed", Tr("The seed of made-up inputs. Default: 0."), "N");
  options.Add("serialised", Tr("Waits for the backend after each call."));
  options.Add("cuda-graph", Tr("Replays the launches on a GPU as a graph."));
  options.Add("cold-cache", Tr("Empties the caches before each run."));
  options.Add("pin-threads", Tr("Keeps each thread on one processor."));
  options.Add("sampler", Tr("How loops are sampled. Default: auto, which prefers perf events."),
              "auto|timer|off");
  options.Add("baseline", Tr("Gives each loop's change against a saved run."), "RUN.json");
  options.Add("dim", Tr("Gives a symbolic size its value. May be repeated."), "n=4");
  options.Add(
      "input",
      Tr("Reads a parameter from a .npy, .npz or ONNX .pb file. May be repeated. Without a name, "
         "it reads all the arrays of an .npz file."),
      "[NAME=]FILE");
  options.Add("outputs", Tr("Writes the results to DIR/0.npy, 1.npy, ..."), "DIR");
  options.Add("check", Tr("Compares the results with the reference backend."));
  options.Add("expect",
              Tr("Compares the results with your own, in DIR/0.npy, expected_0.npy, "
                 "output_0.pb or NAME.npy, and so on."),
              "DIR");
  options.Add("timeout",
              Tr("Ends the run after S seconds. Default: after %1 s without progress.")
                  .Arg(session::kStallSeconds),
              "S");
  options.Add("o", Tr("Saves the run."), "RUN.json");
  AddFormatOptions(options);
}

// The worker finds the names in an archive that is given alone.
std::map<std::string, std::string> InputsFrom(const Options& options) {
  std::vector<std::string> texts = options.Texts("input");
  const auto archive = std::ranges::find_if(texts, [](const std::string& text) {
    std::error_code missing;
    return text.ends_with(".npz") &&
           (text.find('=') == text.npos || std::filesystem::exists(text, missing));
  });
  if (archive == texts.end()) return PairsFrom("input", texts);
  std::string path = std::move(*archive);
  texts.erase(archive);
  std::map<std::string, std::string> inputs = PairsFrom("input", texts);
  inputs[std::string(RunSettings::kAllInputs)] = std::move(path);
  return inputs;
}

RunSettings SettingsFrom(const Options& options) {
  RunSettings settings{
      .function = options.Text("function"),
      .threads =
          static_cast<int>(options.Integer("threads", 1, RunSettings::kMaxThreads).value_or(0)),
      .repeat = static_cast<int>(options.Integer("repeat", 1, RunSettings::kMaxRepeat).value_or(0)),
      .seed = static_cast<uint64_t>(
          options.Integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0)),
      .serialised = options.Has("serialised"),
      .cuda_graph = options.Has("cuda-graph"),
      .check = options.Has("check"),
      .cold_cache = options.Has("cold-cache"),
      .pin_threads = options.Has("pin-threads"),
      .measure_roofs = options.Has("o"),
      .dims = options.Dims(),
      .inputs = InputsFrom(options),
      .outputs = options.Text("outputs"),
      .expect = options.Text("expect")};
  if (options.Has("expect") && settings.expect.empty()) throw InputError("--expect takes a folder");
  if (options.Has("backend")) settings.backends = SplitList(options.Text("backend"), ',');
  if (options.Has("sampler")) settings.sampler = options.Text("sampler");
  if (settings.sampler != "auto" && settings.sampler != "timer" && settings.sampler != "off")
    throw InputError("--sampler takes auto, timer or off, not '{}'", settings.sampler);
  if (options.Has("timeout")) {
    settings.timeout_seconds = ParseNumber(options.Text("timeout")).value_or(0);
    if (!(settings.timeout_seconds > 0) || !std::isfinite(settings.timeout_seconds)) {
      throw InputError("--timeout takes a positive number of seconds, not '{}'",
                       options.Text("timeout"));
    }
  }
  return settings;
}

void RefuseStandardInput(const RunSettings& settings) {
  for (const auto& [name, file] : settings.inputs) {
    if (file == "-" || file == platform::kStandardInputPath)
      throw InputError("--input cannot read standard input; give it a file");
  }
}

// A terminal gets one line that is redrawn. A log gets a line now and then, and only of a long
// check.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_terminal_) std::fputs(kClearLine, stderr);
  }

  void Show(const Activity& activity) {
    constexpr std::chrono::seconds kLogInterval(5);
    const Message text = report::ActivityText(activity);
    if (is_terminal_) std::fputs((kClearLine + Printable(text.Text())).c_str(), stderr);
    if (is_terminal_ || activity.stage != Activity::Stage::kChecking) return;
    const auto now = std::chrono::steady_clock::now();
    if (!last_logged_) last_logged_ = now;
    if (now - *last_logged_ < kLogInterval) return;
    PrintMessage(text);
    last_logged_ = now;
  }

 private:
  static constexpr const char* kClearLine = "\r\033[K";

  bool is_terminal_ = platform::IsTerminal(stderr);
  std::optional<std::chrono::steady_clock::time_point> last_logged_;
};

std::string RunWithProgress(const session::ProgramFile& program, const RunSettings& settings) {
  ProgressLine line;
  return RunInWorker(program, settings,
                     Progress([&](const Activity& activity) { line.Show(activity); }))
      .saved_run;
}

std::optional<Record> ReadBaseline(const Options& options) {
  if (!options.Has("baseline")) return std::nullopt;
  Record record = session::ReadRecord(options.Text("baseline"));
  if (!record.run)
    throw InputError("a baseline must be a saved run").InFile(options.Text("baseline"));
  return record;
}

}  // namespace

int ProfileCommand(Options& options) {
  AddRunOptions(options);
  const std::string path = options.Parse("PROGRAM", Tr("A TVMScript file, or an ONNX model."))[0];
  const RunSettings settings = SettingsFrom(options);
  const session::ProgramFile program = session::ReadProgramFile(path);
  // Before the run, so that a long measurement is not thrown away at its end.
  WantsJson(options);
  if (options.Has("o")) session::CheckSavePath(options.Text("o"), path, settings);
  RefuseStandardInput(settings);
  const std::optional<Record> baseline = ReadBaseline(options);

  const std::string saved_run = RunWithProgress(program, settings);
  const Record record = DecodeRecord(saved_run);
  if (!record.run) throw MisuseError("the worker sent no run");
  const RunInfo& run = *record.run;
  // The run is saved even if its report cannot be written, and reported even if it cannot be saved.
  std::exception_ptr failed_save;
  try {
    if (options.Has("o")) WriteFile(options.Text("o"), saved_run);
  } catch (const Error&) {
    failed_save = std::current_exception();
  }
  Print(report::ProfileReport(record, run, baseline ? &*baseline : nullptr), options);
  for (const Remark& note : run.notes) PrintRemark(path, Tr("note"), note);
  if (failed_save) std::rethrow_exception(failed_save);
  for (const Message& difference : report::UnexpectedResults(run)) PrintMessage(difference);
  if (run.check && !run.check->passed)
    PrintMessage(Tr("the check failed: the results %1. A race, or reading memory before it is "
                    "written, can cause this")
                     .Arg(report::CheckText(*run.check)));
  return run.has_wrong_results() ? kExitCheckFailed : kExitDone;
}

}  // namespace loopscope::cli
