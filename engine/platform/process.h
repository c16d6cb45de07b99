#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

// Starting other programs, and being one that was started. Failures throw `std::system_error`.

namespace loopscope::platform {

/// A program whose standard input and output are joined to this process. It shares standard error.
/// Destroying this kills it, if it still runs.
class ChildProcess {
 public:
  struct Exit {
    int status = 0;
    std::optional<std::string> signal;  ///< The description of the signal that ended it, if any.
    bool was_killed = false;            ///< By the signal that a lack of memory sends.
  };

  /// `arguments` starts with the program's path. `variables` are "NAME=value" entries to add to the
  /// environment. `input` is all that the program gets on standard input.
  ChildProcess(std::span<const std::string> arguments, std::span<const std::string> variables,
               std::string input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Sends what input the program will take, and appends what it has written to `output`, waiting
  /// at most `patience` for either. Returns false once the program has closed its output.
  bool Exchange(std::string& output, std::chrono::milliseconds patience);
  /// Waits for it to end.
  Exit Wait();

 private:
  int id_ = 0;
  int channel_ = -1;
  std::string input_;
  size_t sent_ = 0;
};

/// Replaces this program with another. `arguments` starts with the other's path.
[[noreturn]] void Execute(std::span<const std::string> arguments);

/// Makes this process end with the thread that started it, be the first that is killed when memory
/// runs out, and leave no core dump.
void BecomeExpendable();

/// Returns a stream to standard output, and sends all else that is printed there to standard error.
std::FILE* ReserveStandardOutput();

int ProcessId();

}  // namespace loopscope::platform
