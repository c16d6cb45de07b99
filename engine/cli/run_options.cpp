#include "cli/run_options.h"

#include <cmath>
#include <limits>

#include "cli/output.h"
#include "platform/files.h"
#include "report/results/activity.h"
#include "support/text.h"

namespace loopscope::cli {
namespace {

constexpr const char* kClearLine = "\r\033[K";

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

}  // namespace

void AddInputOptions(Options& options) {
  options.Add("function", Tr("The function to run. Default: main, or the only one."), "F");
  options.Add("threads",
              Tr("Threads for parallel loops. Default: one for each processor, within a "
                 "container's CPU quota."),
              "N");
  options.Add("seed", Tr("The seed of made-up inputs. Default: 0."), "N");
  options.Add("dim", Tr("Gives a symbolic size its value. May be repeated."), "n=4");
  options.Add(
      "input",
      Tr("Reads a parameter from a .npy, .npz or ONNX .pb file. May be repeated. Without a name, "
         "it reads all the arrays of an .npz file."),
      "[NAME=]FILE");
}

RunSettings InputSettingsFrom(const Options& options) {
  RunSettings settings{
      .function = options.Text("function"),
      .threads =
          static_cast<int>(options.Integer("threads", 1, RunSettings::kMaxThreads).value_or(0)),
      .seed = static_cast<uint64_t>(
          options.Integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0)),
      .dims = options.Dims(),
      .inputs = InputsFrom(options)};
  for (const auto& [name, file] : settings.inputs) {
    if (file == "-" || file == platform::kStandardInputPath)
      throw InputError("--input cannot read standard input; give it a file");
  }
  return settings;
}

std::optional<double> SecondsFrom(const Options& options, const std::string& name) {
  if (!options.Has(name)) return std::nullopt;
  const double seconds = ParseNumber(options.Text(name)).value_or(0);
  if (!(seconds > 0) || !std::isfinite(seconds))
    throw InputError("--{} takes a positive number of seconds, not '{}'", name, options.Text(name));
  return seconds;
}

ProgressLine::ProgressLine() : is_terminal_(platform::IsTerminal(stderr)) {}

ProgressLine::~ProgressLine() {
  if (is_terminal_) std::fputs(kClearLine, stderr);
}

void ProgressLine::Show(const Message& text) const {
  if (is_terminal_) std::fputs((kClearLine + Printable(text.Text())).c_str(), stderr);
}

void ProgressLine::Show(const Activity& activity) {
  constexpr std::chrono::seconds kLogInterval(5);
  const Message text = report::ActivityText(activity);
  Show(text);
  if (is_terminal_ || activity.stage != Activity::Stage::kChecking) return;
  const auto now = std::chrono::steady_clock::now();
  if (!last_logged_) last_logged_ = now;
  if (now - *last_logged_ < kLogInterval) return;
  PrintMessage(text);
  last_logged_ = now;
}

}  // namespace loopscope::cli
