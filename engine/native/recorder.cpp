#include "native/recorder.h"

#include <fstream>
#include <system_error>

#include "native/describe_samples.h"
#include "platform/clocks.h"
#include "platform/other_processes.h"
#include "platform/target.h"
#include "support/text.h"

namespace loopscope::native {
namespace {

// They make libraries describe the code that they generate, and do not change that code. A value
// that the user has set stays.
std::vector<std::string> HelpfulVariables(const std::filesystem::path& scratch) {
  std::vector<std::string> variables;
  const auto add = [&](const char* name, const std::string& value) {
    if (std::getenv(name) == nullptr) variables.push_back(fmt::format("{}={}", name, value));
  };
  if (std::getenv("DNNL_JIT_PROFILE") == nullptr) add("ONEDNN_JIT_PROFILE", "4");  // A jitdump.
  add("JITDUMPDIR", scratch);
  add("TORCHINDUCTOR_DEBUG_SYMBOL", "1");
  return variables;
}

int64_t PeriodOf(const RecordSettings& settings) { return 1'000'000'000 / settings.rate; }

}  // namespace

Recorder::Recorder(RecordSettings settings) try : settings_(std::move(settings)) {
  if (settings_.command.empty() && !settings_.pid)
    throw InputError("there is no command to record");
  if (settings_.pid && !platform::IsRunning(*settings_.pid))
    throw InputError("there is no process {}", *settings_.pid);
  if (std::error_code missing;
      !settings_.folder.empty() && !std::filesystem::is_directory(settings_.folder, missing))
    throw InputError("there is no such folder").InFile(settings_.folder);
  recording_ = {
      .command = settings_.pid ? platform::ArgumentsOf(*settings_.pid) : settings_.command,
      .folder = std::filesystem::canonical(std::filesystem::current_path() / settings_.folder),
      .trace_path = settings_.trace_path,
      .processor = platform::HostTarget().processor};
  std::vector<std::string> variables = ChooseSampler();
  if (!settings_.command.empty()) {
    command_.emplace(
        platform::UserCommand::Options{settings_.command, std::move(variables), settings_.folder,
                                       settings_.keeps_output ? scratch_.path() / "output" : ""});
  }
} catch (const std::runtime_error& failure) {
  throw InputError("cannot record: {}", failure.what());
}

// Returns the variables that the command needs.
std::vector<std::string> Recorder::ChooseSampler() {
  const std::string& wanted = settings_.sampler;
  if (wanted != "auto" && wanted != "perf" && wanted != "timer")
    throw InputError("the sampler is auto, perf or timer, not '{}'", wanted);
  const std::optional<std::string> why_not =
      wanted == "timer" ? "the timer was asked for" : platform::WhyNoPerfEvents();
  if (why_not && (settings_.pid || wanted == "perf"))
    throw InputError("{} needs perf events: {}", settings_.pid ? "attaching" : "that sampler",
                     *why_not);
  recording_.method = why_not ? "timer" : "perf";
  recording_.why_not_perf = why_not.value_or("");
  if (settings_.pid) return {};
  std::vector<std::string> variables = HelpfulVariables(scratch_.path());
  if (why_not)
    sampler_ = platform::SampleWithPreloadedTimer(scratch_.path(), PeriodOf(settings_), variables);
  return variables;
}

void Recorder::Start() {
  platform::AllowManyOpenFiles();  // The command, which exists already, keeps its own limit.
  span_.is_from_start = !settings_.pid;
  span_.begin = platform::MonotonicNanos();
  span_.to_wall = platform::WallNanos() - platform::MonotonicNanos();
  try {
    if (settings_.pid) {
      sampler_ = platform::AttachWithPerf(*settings_.pid, PeriodOf(settings_));
    } else if (!sampler_ && command_) {
      sampler_ = platform::SampleChildWithPerf(command_->pid(), PeriodOf(settings_));
    }
    if (command_) command_->Start();
  } catch (const std::system_error& failure) {
    throw InputError("cannot start the command: {}", failure.code().message())
        .InFile(settings_.command[0]);
  } catch (const std::runtime_error& failure) {
    throw InputError("cannot record: {}", failure.what());
  }
}

bool Recorder::Continue() {
  sampler_->Wait(command_ ? command_->end_descriptor() : -1);
  sampler_->Drain(collector_, false);
  return command_ ? !command_->Poll() : platform::IsRunning(settings_.pid.value_or(0));
}

std::string Recorder::output() const {
  constexpr std::streamoff kLastBytes = 1000;
  std::ifstream file(scratch_.path() / "output", std::ios::ate);
  file.seekg(std::max<std::streamoff>(file.tellg() - kLastBytes, 0));
  return {std::istreambuf_iterator<char>(file), {}};
}

Record Recorder::Finish() {
  constexpr int64_t kLargestClockStep = 1'000'000;
  sampler_->Drain(collector_, true);
  sampler_.reset();
  span_.end = platform::MonotonicNanos();
  if (const int64_t step = platform::WallNanos() - platform::MonotonicNanos() - span_.to_wall;
      std::abs(step) > kLargestClockStep && !settings_.trace_path.empty()) {
    recording_.notes.push_back(
        fmt::format("The wall clock was set by {} during the recording, so later operators may be "
                    "that far off.",
                    FormatDuration(static_cast<double>(step))));
  }
  const std::optional<platform::UserCommand::Exit> exit =
      command_ ? command_->Poll() : std::nullopt;
  recording_.is_partial = settings_.pid || !exit || exit->signal != 0 || was_stopped_;
  if (exit && !settings_.pid) {
    recording_.user_ns = exit->user_ns;
    recording_.system_ns = exit->system_ns;
    if (exit->status != 0) recording_.ending = fmt::format("exit status {}", exit->status);
    if (exit->signal != 0)
      recording_.ending =
          fmt::format("signal {} ({})", exit->signal, platform::SignalName(exit->signal));
  }
  const std::filesystem::path traces =
      settings_.trace_path.empty() ? ""
                                   : std::filesystem::path(settings_.folder) / settings_.trace_path;
  // A process that was attached to may have listed its generated code long before.
  Record record = DescribeSamples(std::move(collector_).Finish(), images_,
                                  {.started_at = settings_.pid ? 0 : span_.begin + span_.to_wall},
                                  std::move(recording_));
  JoinTimeline(record, span_, traces);
  return record;
}

}  // namespace loopscope::native
