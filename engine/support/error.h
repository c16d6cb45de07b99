#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include "support/source_position.h"

namespace loopscope::inline support {

/// Whose mistake an error is. The command line derives its exit status from this.
enum class ErrorKind : uint8_t {
  kInput,      ///< A file, an argument or a program that cannot be used as it is.
  kRun,        ///< The program failed while it ran.
  kMisuse,     ///< Calling code broke a contract of the engine.
  kCancelled,  ///< The user asked to stop.
};

/// The engine's one exception type. `what()` reads "file:line:column: message".
class Error : public std::exception {
 public:
  Error(ErrorKind kind, std::string message, SourcePosition position = {}, std::string file = {});

  ErrorKind kind() const { return kind_; }
  const std::string& message() const { return message_; }
  SourcePosition position() const { return position_; }
  const std::string& file() const { return file_; }
  const char* what() const noexcept override { return text_.c_str(); }

  /// This error, placed in `file` unless it already names one.
  Error InFile(const std::string& file) const;

 private:
  ErrorKind kind_;
  std::string message_;
  SourcePosition position_;
  std::string file_;
  std::string text_;
};

template <class... Args>
Error InputError(fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorKind::kInput, fmt::format(format, std::forward<Args>(args)...)};
}

template <class... Args>
Error InputError(SourcePosition position, fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorKind::kInput, fmt::format(format, std::forward<Args>(args)...), position};
}

template <class... Args>
Error RunError(SourcePosition position, fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorKind::kRun, fmt::format(format, std::forward<Args>(args)...), position};
}

template <class... Args>
Error MisuseError(fmt::format_string<Args...> format, Args&&... args) {
  return {ErrorKind::kMisuse, fmt::format(format, std::forward<Args>(args)...)};
}

/// Runs `work`, and names `file` in any error that escapes it.
template <class Work>
decltype(auto) NamingFile(const std::string& file, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    throw error.InFile(file);
  }
}

}  // namespace loopscope::inline support
