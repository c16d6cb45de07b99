#include "session/run.h"

#include <array>
#include <chrono>
#include <system_error>

#include "platform/libraries.h"
#include "platform/process.h"
#include "record/record_file.h"
#include "report/results/activity.h"
#include "session/worker_protocol.h"
#include "support/missing_part.h"

namespace loopscope::session {
namespace {

using report::Tr;

class Supervisor {
 public:
  Supervisor(const RunRequest& request, const Progress& progress, TuningListener listener)
      : path_(request.path),
        time_limit_(request.settings.timeout_seconds),
        progress_(progress),
        listener_(std::move(listener)) {}

  RunOutput Watch(platform::ChildProcess& worker) {
    constexpr std::chrono::milliseconds kPatience(50);
    while (worker.Exchange(output_, kPatience)) {
      progress_.StopIfCancelled();
      ReadMessages();
      const std::chrono::duration<double> waited = Clock::now() - clock_start_;
      if (waited.count() > seconds_allowed()) throw error_.value_or(Timeout());
    }
    const platform::ChildProcess::Exit exit = worker.Wait();
    progress_.StopIfCancelled();  // Ctrl+C reaches the worker too.
    if (error_) throw Error(*error_);
    if (exit.signal || exit.status != 0 || !result_ || output_.size() < result_->record_bytes)
      throw Crash(exit);
    std::string values = output_.substr(result_->record_bytes);
    output_.resize(result_->record_bytes);
    return {std::move(output_), std::move(values)};
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool has_limit() const { return time_limit_ > 0; }
  double seconds_allowed() const { return has_limit() ? time_limit_ : kStallSeconds; }

  void ReadMessages() {
    size_t read = 0;
    for (size_t end = 0; !result_ && (end = output_.find('\n', read)) != output_.npos;
         read = end + 1) {
      const std::optional<WorkerMessage> message =
          DecodeMessage(std::string_view(output_).substr(read, end - read));
      if (!message) continue;
      if (!has_limit()) clock_start_ = Clock::now();
      if (const auto* result = std::get_if<Result>(&*message)) result_ = *result;
      if (const auto* error = std::get_if<Error>(&*message)) error_ = *error;
      if (const auto* tuning = std::get_if<Tuning>(&*message)) Pass(*tuning);
      if (const auto* activity = std::get_if<Activity>(&*message))
        progress_.Report(activity_ = *activity);
    }
    output_.erase(0, read);
  }

  // The worker sends a script only when it has changed.
  void Pass(Tuning tuning) {
    if (!tuning.script.empty()) script_ = std::move(tuning.script);
    tuning.script = script_;
    if (listener_) listener_(tuning);
  }

  Error Failure(const report::Message& message) const {
    return {ErrorKind::kRun, message.Text(), activity_.position, path_};
  }

  Error Timeout() const {
    const report::Message what =
        has_limit() ? Tr("the run timed out after %1 s while %2")
                    : Tr("the run timed out: it made no progress for %1 s while %2");
    const bool may_hang = activity_.stage == Activity::Stage::kFirstRun ||
                          activity_.stage == Activity::Stage::kComparing ||
                          (activity_.stage == Activity::Stage::kChecking && !has_limit());
    const report::Message remedy =
        may_hang ? Tr(". It may be an endless loop; if it only needs longer, raise the time "
                      "limit (--timeout)")
                 : Tr(". Raise the time limit (--timeout)");
    return Failure(
        report::Join({what.Arg(seconds_allowed(), report::ActivityText(activity_)), remedy}, ""));
  }

  Error Crash(const platform::ChildProcess::Exit& exit) const {
    const report::Message doing = report::ActivityText(activity_);
    if (!exit.signal)
      return Failure(
          Tr("the run crashed while %1: it ended with status %2").Arg(doing, exit.status));
    const report::Message cause =
        exit.was_killed ? Tr("it was killed, as happens when memory runs out") : *exit.signal;
    return Failure(Tr("the run crashed while %1: %2").Arg(doing, cause));
  }

  std::string path_;
  double time_limit_;
  const Progress& progress_;
  TuningListener listener_;
  std::string script_;
  Clock::time_point clock_start_ = Clock::now();  // Without a limit, each message restarts it.
  std::string output_;                            // What has come and is not yet understood.
  Activity activity_;
  std::optional<Error> error_;
  std::optional<Result> result_;
};

RunOutput AskWorker(const RunRequest& request, const Progress& progress,
                    const TuningListener& listener) {
  const std::array<std::string, 2> arguments{platform::InstallationFolder() / kWorkerName,
                                             std::string(kServeArgument)};
  // So that the memory of a weight goes back to the system once it has been packed.
  // mimalloc 2.1 renamed the option.
  const std::array<std::string, 2> variables{"MIMALLOC_DECOMMIT_DELAY=0", "MIMALLOC_PURGE_DELAY=0"};
  if (!std::filesystem::exists(arguments[0]))
    throw MissingPart("the part of Loopscope that runs programs", arguments[0]);
  try {
    platform::ChildProcess worker(arguments, variables, EncodeRequest(request));
    return Supervisor(request, progress, listener).Watch(worker);
  } catch (const std::system_error& failure) {
    throw Error(ErrorKind::kRun, Tr("the run could not start: %1")
                                     .Arg(arguments[0] + ": " + failure.code().message())
                                     .Text());
  }
}

}  // namespace

RunOutput RunInWorker(const ProgramFile& program, const RunSettings& settings,
                      const Progress& progress) {
  return AskWorker({program.path, program.bytes, settings}, progress, nullptr);
}

void TuneInWorker(const ProgramFile& program, const RunSettings& settings,
                  const TuneSettings& limits, const Progress& progress,
                  const TuningListener& listener) {
  AskWorker({program.path, program.bytes, settings, limits}, progress, listener);
}

}  // namespace loopscope::session
