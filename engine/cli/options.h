#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "report/message.h"
#include "support/error.h"

namespace CLI {  // NOLINT(readability-identifier-naming): it is CLI11's.
class App;
}

namespace loopscope::cli {

using report::Message;
using report::Tr;

/// The options of one subcommand, which CLI11 parses. A command adds its options, calls `Parse`,
/// and then asks for their values by name. Bad usage is an input error.
class Options {
 public:
  /// Thrown by `Parse` once it has printed the help or the version.
  struct Answered {};

  Options(std::string command, const Message& purpose, std::vector<std::string> arguments);
  Options(const Options&) = delete;
  Options& operator=(const Options&) = delete;
  ~Options();

  /// `name` has no dashes. An option without a `value_name` is a flag.
  void Add(const std::string& name, const Message& help, const std::string& value_name = "");

  /// Returns the operands: none for an empty `operand`, one or more if it ends in "...", and else
  /// at most one for each of its words. A "-" among them becomes the path of standard input.
  std::vector<std::string> Parse(const std::string& operand = "", const Message& help = {});

  /// Returns all that follows "--", word for word. It may be empty.
  std::vector<std::string> ParseWithCommand(const Message& help);

  bool Has(const std::string& name) const;
  /// The last value that was given, or "".
  std::string Text(const std::string& name) const;
  /// The values of an option that may be repeated.
  std::vector<std::string> Texts(const std::string& name) const;
  std::optional<int64_t> Integer(const std::string& name, int64_t min, int64_t max) const;
  /// A number that is not negative, with or without a percent sign.
  std::optional<double> Percent(const std::string& name) const;
  /// A time with a unit, in nanoseconds.
  std::optional<int64_t> Duration(const std::string& name) const;
  /// The values of `--dim`.
  std::map<std::string, int64_t> Dims() const;

 private:
  std::vector<std::string> ParseOptions(const std::string& operand, const Message& help);
  std::vector<std::string> Operands() const;
  Error Misuse(const std::string& problem) const;

  std::string command_;
  std::vector<std::string> arguments_;
  std::unique_ptr<CLI::App> app_;
};

/// Which "=" parts a name from its value. The side that is a path may have more of them.
enum class SplitAt : uint8_t { kFirst, kLast };
/// The NAME=VALUE pairs that were given to `option`.
std::map<std::string, std::string> PairsFrom(const std::string& option,
                                             const std::vector<std::string>& texts,
                                             SplitAt split = SplitAt::kFirst);

/// The nanoseconds of a time with a unit, which was given to `option`.
int64_t DurationFrom(const std::string& option, const std::string& text);

}  // namespace loopscope::cli
