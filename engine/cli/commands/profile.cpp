#include "cli/output.h"
#include "cli/run_options.h"
#include "cli/subcommands.h"
#include "record/record_file.h"
#include "report/results/run.h"
#include "report/results/run_facts.h"
#include "report/results/tuning.h"
#include "session/run.h"
#include "support/file.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

void AddRunOptions(Options& options) {
  AddInputOptions(options);
  options.Add("backend",
              Tr("Backends in order of preference; auto for the fastest at each operator; or "
                 "onnxruntime for a whole model. Default: llvm."),
              "ID[,ID...]");
  options.Add("repeat", Tr("Timed repeats. Default: until there are enough samples."), "N");
  options.Add("serialised", Tr("Waits for the backend after each call."));
  options.Add("cuda-graph", Tr("Replays the launches on a GPU as a graph."));
  options.Add("cold-cache", Tr("Empties the caches before each run."));
  options.Add("pin-threads", Tr("Keeps each thread on one processor."));
  options.Add("sampler", Tr("How loops are sampled. Default: auto, which prefers perf events."),
              "auto|timer|off");
  options.Add("baseline", Tr("Gives each loop's change against a saved run."), "RUN.json");
  options.Add(
      "define",
      Tr("Gives a constant of the script another value. With several values, it times each. "
         "May be repeated."),
      "NAME=V[,V...]");
  options.Add("outputs", Tr("Writes the results to DIR/0.npy, 1.npy, ..."), "DIR");
  options.Add("check", Tr("Compares the results with the reference backend, or with onnxruntime if "
                          "that is among the backends."));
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

RunSettings SettingsFrom(const Options& options) {
  RunSettings settings = InputSettingsFrom(options);
  settings.repeat =
      static_cast<int>(options.Integer("repeat", 1, RunSettings::kMaxRepeat).value_or(0));
  settings.serialised = options.Has("serialised");
  settings.cuda_graph = options.Has("cuda-graph");
  settings.check = options.Has("check");
  settings.cold_cache = options.Has("cold-cache");
  settings.pin_threads = options.Has("pin-threads");
  settings.measure_roofs = options.Has("o");
  settings.outputs = options.Text("outputs");
  settings.expect = options.Text("expect");
  settings.timeout_seconds = SecondsFrom(options, "timeout").value_or(0);
  if (options.Has("expect") && settings.expect.empty()) throw InputError("--expect takes a folder");
  if (options.Has("backend")) settings.backends = SplitList(options.Text("backend"), ',');
  if (options.Has("sampler")) settings.sampler = options.Text("sampler");
  if (settings.sampler != "auto" && settings.sampler != "timer" && settings.sampler != "off")
    throw InputError("--sampler takes auto, timer or off, not '{}'", settings.sampler);
  return settings;
}

using Defines = std::map<std::string, std::string>;

// Every combination of the values that were given.
std::vector<Defines> DefinesFrom(const Options& options) {
  constexpr size_t kMostRuns = 1000;
  std::vector<Defines> combinations(1);
  for (const auto& [name, list] : PairsFrom("define", options.Texts("define"))) {
    std::vector<Defines> longer;
    for (const Defines& known : combinations) {
      for (const std::string& value : SplitList(list, ',')) {
        if (!Json::parse(value, nullptr, false).is_number())
          throw InputError("--define takes numbers, and {} is given '{}'", name, value);
        longer.emplace_back(known)[name] = value;
      }
    }
    if (longer.empty()) throw InputError("--define gives {} no value", name);
    if (longer.size() > kMostRuns) throw InputError("--define asks for over {} runs", kMostRuns);
    combinations = std::move(longer);
  }
  return combinations;
}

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

// A value that fails gets a row that says why, unless they all do.
int Sweep(const session::ProgramFile& program, RunSettings settings,
          const std::vector<Defines>& combinations, const Options& options) {
  if (options.Has("o") || options.Has("baseline") || options.Has("outputs"))
    throw InputError("-o, --baseline and --outputs need one run, so give each constant one value");
  settings.is_quick = settings.repeat == 0 && combinations.size() > 8;
  std::vector<report::SweptRun> runs;
  std::vector<Error> failures;
  int status = kExitDone;
  for (const Defines& defines : combinations) {
    settings.defines = defines;
    report::SweptRun& swept = runs.emplace_back(defines);
    try {
      swept.run = DecodeRecord(RunWithProgress(program, settings)).run;
      if (swept.run && swept.run->has_wrong_results()) status = std::max(status, kExitCheckFailed);
    } catch (const Error& error) {
      swept.failure = failures.emplace_back(error).message();
      status = kExitRunFailed;
    }
  }
  if (failures.size() == runs.size()) throw Error(failures.front());
  Print(report::SweepReport(runs), options);
  return status;
}

}  // namespace

int ProfileCommand(Options& options) {
  AddRunOptions(options);
  const std::string path = options.Parse("PROGRAM", Tr("A TVMScript file, or an ONNX model."))[0];
  RunSettings settings = SettingsFrom(options);
  const std::vector<Defines> combinations = DefinesFrom(options);
  const session::ProgramFile program = session::ReadProgramFile(path);
  // Before the run, so that a long measurement is not thrown away at its end.
  WantsJson(options);
  if (options.Has("o")) session::CheckSavePath(options.Text("o"), path, settings);
  if (combinations.size() > 1) return Sweep(program, settings, combinations, options);
  settings.defines = combinations[0];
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
    PrintMessage(
        (run.checked_against.empty()
             ? Tr("the check failed: the results %1. A race, or reading memory before it is "
                  "written, can cause this")
             : Tr("the check failed: the results %1"))
            .Arg(report::CheckText(*run.check, report::JudgeOf(run))));
  return run.has_wrong_results() ? kExitCheckFailed : kExitDone;
}

}  // namespace loopscope::cli
