#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/descriptor.h"

// Running a user's command so that it behaves as it would alone. Failures throw
// `std::system_error`.

namespace loopscope::platform {

/// A child that waits, before it executes its program, until a sampler is in place.
class UserCommand {
 public:
  struct Options {
    std::vector<std::string> arguments;  ///< The first is looked for in PATH.
    std::vector<std::string> variables;  ///< "NAME=value", in place of those of this process.
    std::string folder;                  ///< Empty for the current one.
    /// If this names a file, the command writes there, has no input, and has a process group of
    /// its own. Otherwise it shares the streams and the group of this process.
    std::string output_file;
  };
  struct Exit {
    int status = 0;
    int signal = 0;  ///< That ended it, or 0.
    int64_t user_ns = 0;
    int64_t system_ns = 0;
  };

  explicit UserCommand(const Options& options);
  UserCommand(const UserCommand&) = delete;
  UserCommand& operator=(const UserCommand&) = delete;
  /// Kills it, if it still runs.
  ~UserCommand();

  int32_t pid() const { return pid_; }
  /// It becomes readable when the command ends. It is -1 before Linux 5.3.
  int end_descriptor() const { return end_.get(); }

  /// Lets it execute its program, and throws if that fails.
  void Start();
  /// Nothing while it runs.
  std::optional<Exit> Poll();
  /// These reach its whole group, if it has its own.
  void Signal(int signal) const;
  void Interrupt() const;
  void Kill() const;

 private:
  int32_t pid_ = 0;
  bool has_own_group_;
  Descriptor channel_;
  Descriptor end_;
  std::optional<Exit> exit_;
};

/// While it lives, Ctrl+C and requests to end are held for the caller. A command in the same
/// process group gets the terminal's signals by itself, and must not get them twice. So a witness
/// process in that group tells which signals were sent to all of it. Only one may exist, and only
/// in a program that has no other threads.
class HeldSignals {
 public:
  struct Signal {
    int number = 0;
    bool reached_group = false;
  };

  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  std::optional<Signal> Take();

 private:
  Descriptor signals_;
  Descriptor testimony_;
  int32_t witness_ = 0;
};

/// Such as "Segmentation fault".
std::string SignalName(int signal);
/// Ends this process as that signal ended the command, so that a shell sees the same.
[[noreturn]] void EndBySignal(int signal);

}  // namespace loopscope::platform
