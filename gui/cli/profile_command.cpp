#include <unistd.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QFileInfo>
#include <cmath>
#include <limits>

#include "analysis/statistics.h"
#include "attribution/frame_times.h"
#include "cli/analysis_usage.h"
#include "cli/commands.h"
#include "cli/loop_report.h"
#include "cli/node_report.h"
#include "cli/run_report.h"
#include "cli/table.h"
#include "document/open_file.h"
#include "document/run_facts.h"
#include "document/run_process.h"
#include "formats/limits.h"
#include "formats/read_trace.h"
#include "profiler/compare_results.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

void AddRunOptions(Usage& usage) {
  usage.AddOption("function", Cli::tr("The function to run. Default: main, or the only one."), "F");
  usage.AddOption("backend",
                  Cli::tr("Backends in order of preference, or auto for the fastest at each "
                          "operator. Default: llvm."),
                  "ID[,ID...]");
  usage.AddOption("threads",
                  Cli::tr("Threads for parallel loops. Default: one for each processor, within a "
                          "container's CPU quota."),
                  "N");
  usage.AddOption("repeat", Cli::tr("Timed repeats. Default: until there are enough samples."),
                  "N");
  usage.AddOption("seed", Cli::tr("The seed of made-up inputs. Default: 0."), "N");
  usage.AddOption("serialised", Cli::tr("Waits for the backend after each call."));
  usage.AddOption("cuda-graph", Cli::tr("Replays the launches on a GPU as a graph."));
  usage.AddOption("cold-cache", Cli::tr("Empties the caches before each run."));
  usage.AddOption("pin-threads", Cli::tr("Keeps each thread on one processor."));
  usage.AddOption("sampler",
                  Cli::tr("How loops are sampled. Default: auto, which prefers perf events."),
                  "auto|timer|off");
  usage.AddOption("baseline", Cli::tr("Gives each loop's change against a saved run."), "RUN.json");
  usage.AddOption("dim", Cli::tr("Gives a symbolic size its value. May be repeated."), "n=4");
  usage.AddOption("input",
                  Cli::tr("Reads a parameter from a .npy or ONNX .pb file. May be repeated."),
                  "NAME=FILE");
  usage.AddOption("outputs", Cli::tr("Writes the results to DIR/0.npy, 1.npy, ..."), "DIR");
  usage.AddOption("check", Cli::tr("Compares the results with the reference backend."));
  usage.AddOption("expect",
                  Cli::tr("Compares the results with your own, in DIR/0.npy, expected_0.npy, "
                          "output_0.pb or NAME.npy, and so on."),
                  "DIR");
  usage.AddOption("timeout",
                  Cli::tr("Ends the run after S seconds. Default: after %1 s without progress.")
                      .arg(RunProcess::kStallSeconds),
                  "S");
  usage.AddOption("o", Cli::tr("Saves the run."), "RUN.json");
  usage.AddJsonOption();
}

RunSettings SettingsFrom(const Usage& usage) {
  RunSettings settings{
      .function = usage.Text("function").toStdString(),
      .threads =
          static_cast<int>(usage.Integer("threads", 1, RunSettings::kMaxThreads).value_or(0)),
      .repeat = static_cast<int>(usage.Integer("repeat", 1, RunSettings::kMaxRepeat).value_or(0)),
      .seed = static_cast<uint64_t>(
          usage.Integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0)),
      .serialised = usage.Has("serialised"),
      .cuda_graph = usage.Has("cuda-graph"),
      .check = usage.Has("check"),
      .cold_cache = usage.Has("cold-cache"),
      .pin_threads = usage.Has("pin-threads"),
      .measure_roofs = usage.Has("o"),
      .dims = usage.Dims(),
      .inputs = usage.Pairs("input"),
      .outputs = usage.Text("outputs").toStdString(),
      .expect = usage.Text("expect").toStdString()};
  if (usage.Has("expect") && settings.expect.empty()) throw InputError("--expect takes a folder");
  if (usage.Has("backend")) settings.backends = BackendIds(usage.Text("backend"));
  if (usage.Has("sampler")) settings.sampler = usage.Text("sampler").toStdString();
  if (settings.sampler != "auto" && settings.sampler != "timer" && settings.sampler != "off")
    throw InputError("--sampler takes auto, timer or off, not '{}'", settings.sampler);
  if (usage.Has("timeout")) {
    settings.timeout_seconds = usage.Text("timeout").toDouble();
    if (!(settings.timeout_seconds > 0) || !std::isfinite(settings.timeout_seconds)) {
      throw InputError("--timeout takes a positive number of seconds, not '{}'",
                       usage.Text("timeout").toStdString());
    }
  }
  return settings;
}

std::string RunAndWait(const RunRequest& request) {
  QEventLoop loop;
  std::string record;
  std::optional<Error> failure;
  const bool show_progress = isatty(STDERR_FILENO) != 0;
  // A log cannot be redrawn, so it gets only a line now and then, and only of a long check.
  constexpr int kLogIntervalMillis = 5000;
  QElapsedTimer since_logged;
  const RunProcess process(request);
  QObject::connect(&process, &RunProcess::Progressed, &loop, [&](const Activity& activity) {
    if (show_progress)
      fmt::print(stderr, "\r\033[K{}", RunProcess::Describe(activity).toStdString());
    if (show_progress || activity.stage != Activity::Stage::kChecking) return;
    if (!since_logged.isValid()) since_logged.start();
    if (!since_logged.hasExpired(kLogIntervalMillis)) return;
    PrintMessage(RunProcess::Describe(activity));
    since_logged.restart();
  });
  QObject::connect(&process, &RunProcess::Finished, &loop, [&](const QByteArray& bytes) {
    record = bytes.toStdString();
    loop.quit();
  });
  QObject::connect(&process, &RunProcess::Failed, &loop, [&](const Error& error) {
    failure = error;
    loop.quit();
  });
  loop.exec();
  if (show_progress) fmt::print(stderr, "\r\033[K");
  if (failure) throw Error(*failure);
  return record;
}

Json SpreadJson(const std::vector<int64_t>& samples) {
  const Spread<int64_t> spread = SpreadOf(samples);
  return {{"median", spread.median}, {"min", spread.min}, {"max", spread.max}};
}

Json CheckJson(const CheckResult& check) {
  return {{"passed", check.passed},
          {"relative_error", check.relative_error},
          {"tolerance", check.tolerance}};
}

Json ExpectJson(const std::vector<ExpectedResult>& expected) {
  std::vector<CheckResult> checks;
  Json rows = Json::array();
  for (const ExpectedResult& result : expected) {
    Json row{{"name", JsonOrNull(result.name)}, {"file", result.file}};
    row.update(CheckJson(checks.emplace_back(result.check)));
    row["worst"] = result.check.passed ? Json()
                                       : Json{{"index", result.worst_index},
                                              {"value", result.worst_value},
                                              {"expected", result.worst_expected}};
    rows.push_back(std::move(row));
  }
  Json all = CheckJson(WorstCheck(checks));
  all["results"] = std::move(rows);
  return all;
}

Json ProfileJson(const Record& record, const RunInfo& run) {
  Json result{{"function", run.settings.function},
              {"repeats", run.wall_ns.size()},
              {"threads", run.settings.threads},
              {"compile_ns", run.compile_ns},
              {"cached_kernels", run.cached_kernels},
              {"first_run_ns", run.first_run_ns},
              {"wall_ns", SpreadJson(run.wall_ns)},
              {"unprofiled_wall_ns", SpreadJson(run.unprofiled_wall_ns)},
              {"overhead", MedianRatio(run.wall_ns, run.unprofiled_wall_ns) - 1},
              {"kernel_share", KernelShare(record)},
              {"calls", Json::array()},
              {"cold_cache", run.settings.cold_cache},
              {"pin_threads", run.settings.pin_threads},
              {"inputs", Json::array()},
              {"notes", Json::array()}};
  for (const CallSite& site : CallSites(record)) {
    result["calls"].push_back({{"name", site.name},
                               {"backend", site.backend},
                               {"count", site.count},
                               {"total_ns", site.total_ns},
                               {"frame", site.frame},
                               {"line", site.line}});
    if (!site.implementation.empty()) result["calls"].back()["opaque"] = site.implementation;
    if (site.is_layout) result["calls"].back()["layout_change"] = true;
    if (site.is_transfer) result["calls"].back()["transfer"] = true;
    if (!site.fallback.empty()) result["calls"].back()["fallback"] = site.fallback;
  }
  for (const InputRecord& input : run.inputs)
    result["inputs"].push_back(
        {{"name", input.name}, {"type", input.type}, {"made_up", input.file.empty()}});
  for (const Remark& note : run.notes)
    result["notes"].push_back({{"line", note.line}, {"message", note.message}});
  if (run.settings.measure_roofs) result["roofs"] = nullptr;
  if (const std::optional<Roofs>& roofs = run.roofs)
    result["roofs"] = {{"flops", roofs->flops},
                       {"memory_bytes", roofs->memory_bytes},
                       {"cache_bytes", roofs->cache_bytes}};
  if (!run.machine.gpu.empty()) result["gpu"] = run.machine.gpu;
  if (const std::optional<LaunchCosts>& costs = run.launch_costs) {
    for (const auto& [key, times] :
         {std::pair("plain", &costs->plain), std::pair("graph", &costs->graph)})
      result["launch_costs"][key] = {{"launch_ns", SpreadJson(times->launch_ns)},
                                     {"wall_ns", SpreadJson(times->wall_ns)}};
  }
  if (run.check) result["check"] = CheckJson(*run.check);
  if (!run.expected.empty()) result["expect"] = ExpectJson(run.expected);
  return result;
}

void PrintProfile(const Record& record) {
  QList<QStringList> facts;
  for (const RunFacts::Fact& fact : RunFacts::Of(record)) facts.append({fact.name, fact.value});
  PrintTable("ll", facts);
  Print({});
  QList<QStringList> rows{{Cli::tr("Call"), Cli::tr("Line"), Cli::tr("Backend"), Cli::tr("Count"),
                           Cli::tr("Mean"), Cli::tr("Share")}};

  for (const CallSite& site : CallSites(record)) {
    rows.append({ToQt(site.name), QString::number(site.line),
                 site.implementation.empty() ? ToQt(site.backend)
                                             : Cli::tr("%1 (opaque)").arg(ToQt(site.backend)),
                 QString::number(site.count), DurationText(site.total_ns / site.count),
                 ShareText(site.share)});
  }
  PrintTable("lrlrrr", rows);
}

std::optional<Record> ReadBaseline(const Usage& usage) {
  if (!usage.Has("baseline")) return std::nullopt;
  const std::string path = usage.Text("baseline").toStdString();
  Record record = NamingFile(path, [&] { return RecordOf(ReadTraceFile(path)); });
  if (!record.run) throw InputError("a baseline must be a saved run").InFile(path);
  return record;
}

void Report(const Record& record, const RunInfo& run, const std::optional<Record>& baseline,
            bool as_json) {
  const Attribution times(record);
  std::vector<std::optional<Change>> changes;
  QList<RunFacts::Fact> differences;
  QString why_no_change;
  if (baseline) {
    why_no_change = RunFacts::WhyNoChange(*baseline, record);
    changes = CompareTimes(*baseline, Attribution(*baseline), record, times);
    differences = RunFacts::Differences(*baseline, record);
  }
  if (!as_json) {
    PrintWarning(record);
    if (!why_no_change.isEmpty()) Print(why_no_change + u'\n');
    PrintProfile(record);
    PrintBackends(BackendTable(record));
    if (!why_no_change.isEmpty()) changes.clear();
    PrintLoops(record, times, changes);
    for (const RunFacts::Fact& fact : differences)
      Print(Cli::tr("Unlike the baseline: %1 %2").arg(fact.name, fact.value));
    PrintAdvice(run);
    return;
  }
  Json result = ProfileJson(record, run);
  result["loops"] = LoopsJson(record, times, changes);
  result["kernels"] = KernelsJson(record, times, changes);
  result["nodes"] = BackendsJson(BackendTable(record));
  result.update(RunJson(record, run, times));
  if (baseline) result["baseline_disturbed"] = DisturbedJson(*baseline);
  if (baseline) result["differences"] = Json::object();
  for (const RunFacts::Fact& fact : differences)
    result["differences"][fact.name.toStdString()] = fact.value.toStdString();
  PrintJson(result);
}

}  // namespace

int ProfileCommand(Usage& usage) {
  AddRunOptions(usage);
  const QString operand = usage.Parse("PROGRAM", Cli::tr("A TVMScript file, or an ONNX model."))[0];
  const std::string path = operand.toStdString();
  const RunSettings settings = SettingsFrom(usage);
  const bool is_model = IsModelFile(operand);
  const std::string source = is_model ? "" : ReadFileOrExample(path);
  if (ByteSource bytes = ByteSource::InMemory(source, kMaxTraceBytes);
      !is_model && LooksLikeTrace(bytes))
    throw InputError("this is not a program; to read a trace or a saved run, use loopscope summary")
        .InFile(path);
  // Before the run, so that a long measurement is not thrown away at its end.
  if (usage.Has("o")) CheckSavePath(usage.Text("o"), operand);

  const std::optional<Record> baseline = ReadBaseline(usage);
  const std::string bytes = RunAndWait({path, source, settings});
  const Record record = DecodeRecord(bytes);
  if (!record.run) throw MisuseError("the child process sent no run");
  const RunInfo& run = *record.run;
  Report(record, run, baseline, usage.Has("json"));
  std::fflush(stdout);
  for (const Remark& note : run.notes) PrintRemark(path, Cli::tr("note"), note);
  if (usage.Has("o")) WriteFile(usage.Text("o").toStdString(), bytes);
  for (const QString& difference : RunFacts::UnexpectedResults(run)) PrintMessage(difference);
  if (run.check && !run.check->passed)
    PrintMessage(Cli::tr("the check failed: the results %1. A race, or reading memory before it is "
                         "written, can cause this")
                     .arg(RunFacts::CheckText(*run.check)));
  return run.has_wrong_results() ? kExitCheckFailed : kExitDone;
}

}  // namespace loopscope::gui
