#include "cli/command_line.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "cli/output.h"
#include "platform/files.h"
#include "platform/libraries.h"
#include "platform/process.h"
#include "report/from_english.h"
#include "session/open.h"
#include "session/worker_protocol.h"
#include "support/missing_part.h"
#include "support/version.h"

namespace loopscope::cli {
namespace {

void PrintHelp() {
  std::string help =
      Tr("Loopscope shows where the time of a tensor program goes.\n\n"
         "Usage:\n"
         "  loopscope [FILE...]       opens traces, a folder of them, a saved run, TVMScript or "
         "ONNX\n"
         "  loopscope COMMAND ...     needs no display; see loopscope COMMAND --help\n"
         "  loopscope --help | --version\n\n"
         "Commands:")
          .Text() +
      '\n';
  for (const Subcommand& command : Subcommands())
    help += fmt::format("  {:<12}{}\n", command.name, command.purpose.Text());
  Write(help +
        Tr("\nExit status: 0 done, 1 a check failed, 2 bad usage or input, 3 the run crashed or "
           "timed out.")
            .Text() +
        '\n');
}

[[noreturn]] void BecomeHelper(Helper helper, std::vector<std::string> arguments) {
  const bool is_window = helper == Helper::kWindow;
  arguments.insert(arguments.begin(), platform::InstallationFolder() /
                                          (is_window ? kWindowName : session::kWorkerName));
  try {
    platform::Execute(arguments);
  } catch (const std::system_error& failure) {
    throw MissingPart(
        is_window ? "Loopscope's window" : "the part of Loopscope that reads programs",
        arguments[0] + ": " + failure.code().message());
  }
}

// A mistyped command must not open a window, or abort for want of a display.
std::vector<std::string> FilesForWindow(std::vector<std::string> arguments) {
  for (std::string& argument : arguments) {
    if (argument == "-") argument = platform::kStandardInputPath;
    if (std::error_code missing; exists(session::Locate(argument), missing)) continue;
    if (argument.starts_with('-'))
      throw InputError("unknown option {}; see loopscope --help", argument);
    throw InputError("{}: there is no such file or command; see loopscope --help", argument);
  }
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  if (const auto window = platform::InstallationFolder() / kWindowName; !exists(window))
    throw MissingPart("Loopscope's window", window.string());
  if (std::ranges::none_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, is_set))
    throw InputError(
        "there is no display to open a window on; see loopscope --help for commands that need "
        "none");
  return arguments;
}

int Run(Command command, const Subcommand& subcommand, const std::vector<std::string>& arguments) {
  Options options(arguments[0], subcommand.purpose, {arguments.begin() + 1, arguments.end()});
  return command(options);
}

int Dispatch(const std::vector<std::string>& arguments, const Abilities& abilities) {
  const std::string first = arguments.empty() ? "" : arguments[0];
  // What a program reads, even among the messages, must not change with the locale.
  const auto options_end = std::ranges::find(arguments, "--");
  if (std::find(arguments.begin(), options_end, "--json") == options_end)
    SetCurrentLanguage(report::SystemLanguage());
  if (first == "--version") {
    Write(fmt::format("loopscope {}\n", LoopscopeVersion()));
    return kExitDone;
  }
  if (first == "--help" || first == "-h") {
    PrintHelp();
    return kExitDone;
  }
  const std::vector<Subcommand> subcommands = Subcommands();
  const auto subcommand = std::ranges::find(subcommands, first, &Subcommand::name);
  if (subcommand == subcommands.end()) {
    const std::vector<std::string> files = FilesForWindow(arguments);
    if (abilities.open_window == nullptr) BecomeHelper(Helper::kWindow, files);
    return abilities.open_window(files);
  }
  if (const auto own = abilities.commands.find(first); own != abilities.commands.end())
    return Run(own->second, *subcommand, arguments);
  if (const auto* helper = std::get_if<Helper>(&subcommand->runs)) BecomeHelper(*helper, arguments);
  return Run(std::get<Command>(subcommand->runs), *subcommand, arguments);
}

}  // namespace

int RunSubcommand(const std::vector<std::string>& arguments) {
  const std::vector<Subcommand> subcommands = Subcommands();
  const auto subcommand = std::ranges::find(subcommands, arguments.at(0), &Subcommand::name);
  if (subcommand == subcommands.end()) throw MisuseError("there is no command {}", arguments[0]);
  return Run(std::get<Command>(subcommand->runs), *subcommand, arguments);
}

int RunCommandLine(int argc, char** argv, const Abilities& abilities) {
  try {
    platform::RemoveTemporaryFilesOnInterrupt();
    return Dispatch({argv + 1, argv + argc}, abilities);
  } catch (const Options::Answered&) {
    return kExitDone;
  } catch (const Error& error) {
    PrintMessage(report::ErrorText(error));
    return error.kind() == ErrorKind::kInput ? kExitBadInput : kExitRunFailed;
  } catch (const std::bad_alloc&) {
    PrintMessage(report::FromEnglish("there is not enough memory"));
    return kExitBadInput;
  } catch (const std::exception& failure) {
    PrintMessage(report::FromEnglish(failure.what()));
    return kExitRunFailed;
  }
}

}  // namespace loopscope::cli
