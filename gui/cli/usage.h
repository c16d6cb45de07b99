#pragma once

#include <QCommandLineParser>
#include <QCoreApplication>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "document/qt_text.h"

/// The translation context of the command line.
struct Cli {
  Q_DECLARE_TR_FUNCTIONS(Cli)
};

namespace loopscope::gui {

/// The options of one subcommand. Bad usage is an input error.
class Usage {
 public:
  /// Thrown by `Parse` once it has printed the help or the version.
  struct Answered {};

  Usage(std::string_view command, const QString& purpose, QStringList arguments);

  /// An option without a `value_name` is a flag.
  void AddOption(const char* name, const QString& help, const char* value_name = "");
  void AddJsonOption() { AddOption("json", Cli::tr("Prints JSON.")); }

  /// Returns the operands: none for an empty `operand`, one or more if it ends in "...", else one.
  QStringList Parse(std::string_view operand = "", const QString& help = {});

  bool Has(const char* name) const { return parser_.isSet(ToQt(name)); }
  QString Text(const char* name) const { return parser_.value(ToQt(name)); }
  /// The values of an option that may be repeated.
  std::vector<std::string> Texts(const char* name) const;
  std::optional<int64_t> Integer(const char* name, int64_t min, int64_t max) const;
  /// A number that is not negative, with or without a percent sign.
  std::optional<double> Percent(const char* name) const;
  /// A time with a unit, in nanoseconds.
  std::optional<int64_t> Duration(const char* name) const;
  /// Which "=" parts a name from its value. The side that is a path may have more.
  enum class Split : uint8_t { kAtFirst, kAtLast };
  /// The NAME=VALUE pairs of an option that may be repeated.
  std::map<std::string, std::string> Pairs(const char* name, Split split = Split::kAtFirst) const;
  /// The values of `--dim`.
  std::map<std::string, int64_t> Dims() const;

 private:
  std::string command_;
  QStringList arguments_;
  QCommandLineParser parser_;
};

/// The nanoseconds of a time with a unit, which was given to `option`.
int64_t DurationFrom(const char* option, const std::string& text);

}  // namespace loopscope::gui
