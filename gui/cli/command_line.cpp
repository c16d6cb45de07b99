#include "cli/command_line.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>
#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "cli/table.h"
#include "document/run_child.h"
#include "language/language.h"
#include "profiler/machine.h"

namespace loopscope::gui {
namespace {

struct Subcommand {
  std::string_view name;
  int (*run)(Usage&, const WindowCommands&);
  const char* purpose;
};

template <int (*kCommand)(Usage&)>
int Headless(Usage& usage, const WindowCommands& /*window*/) {
  return kCommand(usage);
}

void AddLanguageOption(Usage& usage) {
  usage.AddOption("language", Cli::tr("Of the window: en (the default), zh_CN or ko."), "CODE");
}

// A picture is the same on every desktop, so it does not follow the system's language.
void InstallGivenLanguage(const Usage& usage) {
  const QString code = usage.Has("language") ? usage.Text("language") : ToQt(kLanguages[0].code);
  if (std::ranges::count(kLanguages, code.toStdString(), &Language::code) == 0)
    throw InputError("--language takes en, zh_CN or ko, not '{}'", code.toStdString());
  InstallLanguage(code);
}

int ScreenshotCommand(Usage& usage, const WindowCommands& window) {
  usage.AddOption("o", Cli::tr("The PNG file to write."), "OUT.png");
  AddLanguageOption(usage);
  const QStringList files = usage.Parse("FILE...", Cli::tr("A program, a saved run, or traces."));
  if (!usage.Has("o")) throw InputError("screenshot needs -o OUT.png");
  InstallGivenLanguage(usage);
  return window.screenshot(files, usage.Text("o"));
}

int DemoCommand(Usage& usage, const WindowCommands& window) {
  usage.AddOption("out", Cli::tr("The folder for what the script writes."), "DIR");
  AddLanguageOption(usage);
  const QString script =
      usage.Parse("SCRIPT.json", Cli::tr("A JSON object with a list of steps."))[0];
  if (!usage.Has("out")) throw InputError("demo needs --out DIR");
  InstallGivenLanguage(usage);
  return window.demo(script, usage.Text("out"));
}

constexpr auto kSubcommands = std::to_array<Subcommand>({
    {"frames", Headless<FramesCommand>,
     QT_TRANSLATE_NOOP("Cli", "Prints a program's frame tree, and what blocks its run.")},
    {"passes", Headless<PassesCommand>,
     QT_TRANSLATE_NOOP("Cli", "Lists what each pass changed in a folder of TVM's dumps.")},
    {"profile", Headless<ProfileCommand>,
     QT_TRANSLATE_NOOP("Cli", "Runs a program and times each call.")},
    {"loops", Headless<LoopsCommand>,
     QT_TRANSLATE_NOOP("Cli", "Prints the loops of a saved run, or of a range of it.")},
    {"summary", Headless<SummaryCommand>,
     QT_TRANSLATE_NOOP("Cli", "Totals the slices of traces and saved runs.")},
    {"overview", Headless<OverviewCommand>,
     QT_TRANSLATE_NOOP("Cli", "Says where a step's time goes, and what costs most.")},
    {"steps", Headless<StepsCommand>,
     QT_TRANSLATE_NOOP("Cli",
                       "Lists the steps, each split into compute, copy, communication and idle.")},
    {"gpu", Headless<GpuCommand>,
     QT_TRANSLATE_NOOP("Cli", "Says how busy each GPU is, and why it waits.")},
    {"flame", Headless<FlameCommand>,
     QT_TRANSLATE_NOOP("Cli", "Prints the tree of a flame graph.")},
    {"memory", Headless<MemoryCommand>,
     QT_TRANSLATE_NOOP("Cli", "Gives the peak of memory, and what was alive at it.")},
    {"ranks", Headless<RanksCommand>,
     QT_TRANSLATE_NOOP("Cli", "Finds the rank that the others wait for.")},
    {"compare", Headless<CompareCommand>,
     QT_TRANSLATE_NOOP("Cli", "Says what changed between two traces or runs.")},
    {"export", Headless<ExportCommand>,
     QT_TRANSLATE_NOOP("Cli", "Writes traces as Chrome JSON, CSV or SQLite.")},
    {"screenshot", ScreenshotCommand,
     QT_TRANSLATE_NOOP("Cli", "Draws the window for a file, without a display.")},
    {"demo", DemoCommand,
     QT_TRANSLATE_NOOP("Cli", "Drives the window from a script, without a display.")},
    {"backends", Headless<BackendsCommand>,
     QT_TRANSLATE_NOOP("Cli", "Lists the backends, and why any cannot be used.")},
});

void PrintHelp() {
  Print(Cli::tr(
      "Loopscope shows where the time of a tensor program goes.\n\n"
      "Usage:\n"
      "  loopscope [FILE...]       opens traces, a folder of them, a saved run, TVMScript or ONNX\n"
      "  loopscope COMMAND ...     needs no display; see loopscope COMMAND --help\n"
      "  loopscope --help | --version\n\n"
      "Commands:"));
  for (const Subcommand& command : kSubcommands)
    fmt::print("  {:<12}{}\n", command.name, Cli::tr(command.purpose).toStdString());
  Print(
      Cli::tr("\nExit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the run crashed or "
              "timed out."));
}

// A mistyped command must not open a window, or abort for want of a display.
void CheckWindowArguments(const std::vector<std::string_view>& arguments) {
  for (const std::string_view argument : arguments) {
    if (QFileInfo::exists(ToQt(argument))) continue;
    if (argument.starts_with('-'))
      throw InputError("unknown option {}; see loopscope --help", argument);
    throw InputError("{}: there is no such file or command; see loopscope --help", argument);
  }
  if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                          qEnvironmentVariableIsEmpty)) {
    throw InputError(
        "there is no display to open a window on; see loopscope --help for commands that need "
        "none");
  }
}

int Dispatch(int& argc, char** argv, const WindowCommands& window) {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  const std::string_view first = arguments.empty() ? "" : arguments[0];
  if (first == kRunChildArgument) return RunChild();
  if (first == "--version") {
    fmt::print("loopscope {}\n", LoopscopeVersion());
    return kExitDone;
  }
  const auto* command = std::ranges::find(kSubcommands, first, &Subcommand::name);
  const bool asks_for_help = first == "--help" || first == "-h";
  const bool opens_window = command == kSubcommands.end() && !asks_for_help;
  if (opens_window) CheckWindowArguments(arguments);
  const bool draws = first == "screenshot" || first == "demo";
  if (draws) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // That platform warns of every window feature that it lacks.
    QLoggingCategory::setFilterRules(QStringLiteral("default.warning=false"));
  }
  const std::unique_ptr<QCoreApplication> application =
      opens_window || draws ? std::make_unique<QApplication>(argc, argv)
                            : std::make_unique<QCoreApplication>(argc, argv);
  QCoreApplication::setOrganizationName(QStringLiteral("loopscope"));
  QCoreApplication::setApplicationName(QStringLiteral("loopscope"));
  if (opens_window) return window.open(QCoreApplication::arguments().mid(1));

  // What a program reads must not change with the locale.
  InstallLanguage(std::ranges::count(arguments, "--json") > 0 ? QStringLiteral("en") : QString());
  if (asks_for_help) {
    PrintHelp();
    return kExitDone;
  }
  Usage usage(command->name, Cli::tr(command->purpose), QCoreApplication::arguments().mid(2));
  return command->run(usage, window);
}

}  // namespace

int RunCommandLine(int argc, char** argv, const WindowCommands& window) {
  try {
    const int status = Dispatch(argc, argv, window);
    if (std::fflush(stdout) != 0) throw InputError("cannot write to standard output");
    return status;
  } catch (const Usage::Answered&) {
    return kExitDone;
  } catch (const Error& error) {
    PrintMessage(ToQt(error.what()));
    return error.kind() == ErrorKind::kInput ? kExitBadInput : kExitRunFailed;
  } catch (const std::bad_alloc&) {
    PrintMessage(QStringLiteral("there is not enough memory"));
    return kExitBadInput;
  } catch (const std::exception& failure) {
    PrintMessage(ToQt(failure.what()));
    return kExitRunFailed;
  }
}

}  // namespace loopscope::gui
