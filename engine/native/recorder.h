#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "native/capture/sample_collector.h"
#include "native/join_timeline.h"
#include "platform/files.h"
#include "platform/tree_sampler.h"
#include "platform/user_command.h"

namespace loopscope::native {

struct RecordSettings {
  /// In a virtual machine a sample costs about 24 us, so this adds under 2%. It is prime, so that
  /// samples do not keep in step with what the program does at round intervals.
  static constexpr int kUsualRate = 673;
  static constexpr int kMaxRate = 10'000;

  std::vector<std::string> command;
  /// A process to sample instead of the command, which then only decides for how long.
  std::optional<int32_t> pid;
  std::string folder;            ///< Empty for the current one.
  std::string trace_path;        ///< A file or a folder, in which the program leaves a trace.
  std::string sampler = "auto";  ///< Or "perf", or "timer".
  int rate = kUsualRate;         ///< Samples for each second that a thread runs.
  bool keeps_output = false;     ///< If so, the command has no terminal, and `output` has its text.
};

/// Samples a program that Loopscope did not compile. Bad settings are input errors.
///
///   Recorder recorder(settings);
///   recorder.Start();
///   while (recorder.Continue()) {}
///   const Record record = recorder.Finish();
class Recorder {
 public:
  explicit Recorder(RecordSettings settings);

  void Start();
  /// Takes samples for a moment. It returns false once the command, or else the process, has ended.
  bool Continue();
  /// Null if there is none. Destroying the recorder kills it, but never an attached process.
  platform::UserCommand* command() { return command_ ? &*command_ : nullptr; }
  /// Says that the user has asked the command to end early, which it may do without an error.
  void NoteStop() { was_stopped_ = true; }
  /// The end of what the command has written, if that is kept.
  std::string output() const;

  /// The record is ready to be saved. `DecodeRecord` then gives it a track for each thread.
  Record Finish();

 private:
  std::vector<std::string> ChooseSampler();

  RecordSettings settings_;
  std::unique_ptr<BinaryTools> tools_ = LoadBinaryTools();
  platform::TemporaryFolder scratch_;
  Recording recording_;
  RecordedSpan span_;
  bool was_stopped_ = false;
  CodeImages images_{*tools_, true};
  SampleCollector collector_{images_, [this](int64_t time) { return time + span_.to_wall; }};
  std::optional<platform::UserCommand> command_;
  std::unique_ptr<platform::TreeSampler> sampler_;
};

}  // namespace loopscope::native
