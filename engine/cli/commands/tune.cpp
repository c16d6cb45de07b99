#include <csignal>

#include "cli/output.h"
#include "cli/run_options.h"
#include "cli/subcommands.h"
#include "report/results/tuning.h"
#include "session/run.h"
#include "support/file.h"

namespace loopscope::cli {
namespace {

// While it lives, Ctrl+C cancels the work instead of ending the program.
class InterruptScope {
 public:
  explicit InterruptScope(Progress& progress) {
    current = &progress;
    outer_ = std::signal(SIGINT, [](int) { current.load()->Cancel(); });
  }
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope() { std::signal(SIGINT, outer_); }

 private:
  static inline std::atomic<Progress*> current;
  void (*outer_)(int);
};

// A search that is stopped, or that dies of a candidate, still has its best schedule.
Tuning Search(const session::ProgramFile& program, const RunSettings& settings,
              const TuneSettings& limits, std::exception_ptr& failure) {
  std::optional<Tuning> latest;
  ProgressLine line;
  Progress progress([&](const Activity& activity) {
    if (!latest) line.Show(activity);
  });
  const InterruptScope interrupts(progress);
  try {
    TuneInWorker(program, settings, limits, progress, [&](const Tuning& tuning) {
      latest = tuning;
      line.Show(Tr("%1 after %2 candidates. Ctrl+C stops and keeps the best.")
                    .Arg(report::TimeText(tuning.after_ns), tuning.trials.size()));
    });
  } catch (const Error& error) {
    if (!latest) throw;
    if (error.kind() != ErrorKind::kCancelled) failure = std::current_exception();
  }
  if (!latest) throw MisuseError("the worker sent no search");
  return *std::move(latest);
}

}  // namespace

int TuneCommand(Options& options) {
  constexpr double kLongestBudget = 1e6;
  AddInputOptions(options);
  options.Add("budget", Tr("How long to search. Default: 30."), "SECONDS");
  options.Add("no-vector-maths", Tr("Keeps the scalar maths functions, and their exact results."));
  options.Add("o", Tr("Writes the whole program, with the best schedule."), "OUT.py");
  AddFormatOptions(options);
  const std::string path = options.Parse("PROGRAM", Tr("A TVMScript file."))[0];
  const RunSettings settings = InputSettingsFrom(options);
  TuneSettings limits{.allows_vector_maths = !options.Has("no-vector-maths")};
  limits.budget_seconds =
      std::min(SecondsFrom(options, "budget").value_or(limits.budget_seconds), kLongestBudget);
  const session::ProgramFile program = session::ReadProgramFile(path);
  WantsJson(options);
  // It may be the program itself, whose other lines stay as they are.
  if (options.Has("o")) session::CheckSavePath(options.Text("o"), "", settings);

  std::exception_ptr failure;
  const Tuning tuning = Search(program, settings, limits, failure);
  Print(report::TuningReport(tuning), options);
  if (options.Has("o")) WriteFile(options.Text("o"), tuning.script);
  std::fflush(stdout);
  if (failure) std::rethrow_exception(failure);
  return kExitDone;
}

}  // namespace loopscope::cli
