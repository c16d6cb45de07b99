#include "cli/usage.h"

#include "cli/table.h"
#include "document/qt_text.h"
#include "profiler/machine.h"
#include "support/error.h"
#include "support/text.h"

namespace loopscope::gui {

Usage::Usage(std::string_view command, const QString& purpose, QStringList arguments)
    : command_(command), arguments_(std::move(arguments)) {
  arguments_.prepend(ToQt(command));  // The parser skips a program name.
  parser_.setApplicationDescription(purpose);
}

void Usage::AddOption(const char* name, const QString& help, const char* value_name) {
  parser_.addOption({ToQt(name), help, ToQt(value_name)});
}

QStringList Usage::Parse(std::string_view operand, const QString& help) {
  parser_.addOption({{QStringLiteral("h"), QStringLiteral("help")}, Cli::tr("Prints this help.")});
  AddOption("version", Cli::tr("Prints the version."));
  if (!operand.empty()) parser_.addPositionalArgument(ToQt(operand), help);
  const auto misuse = [this](const std::string& problem) {
    return InputError("{} See loopscope {} --help.", problem, command_);
  };
  if (!parser_.parse(arguments_)) throw misuse(parser_.errorText().toStdString());
  if (Has("help")) {
    const QString text = parser_.helpText();  // Its first line would leave out the command.
    Print(Cli::tr("Usage: loopscope %1 [options] %2").arg(ToQt(command_), ToQt(operand)).trimmed() +
          text.mid(text.indexOf(u'\n')).chopped(1));
    throw Answered();
  }
  if (Has("version")) {
    fmt::print("loopscope {}\n", LoopscopeVersion());
    throw Answered();
  }
  QStringList operands = parser_.positionalArguments();
  if (!operand.empty() && operands.empty()) throw misuse(fmt::format("{} is missing.", operand));
  const qsizetype most = operand.empty() ? 0 : 1 + std::ranges::count(operand, ' ');
  if (!operand.ends_with("...") && operands.size() > most)
    throw misuse(fmt::format("Unexpected argument '{}'.", operands[most].toStdString()));
  return operands;
}

std::vector<std::string> Usage::Texts(const char* name) const {
  std::vector<std::string> texts;
  for (const QString& value : parser_.values(ToQt(name))) texts.push_back(value.toStdString());
  return texts;
}

std::optional<int64_t> Usage::Integer(const char* name, int64_t min, int64_t max) const {
  if (!Has(name)) return std::nullopt;
  bool ok = false;
  const int64_t value = Text(name).toLongLong(&ok);
  if (!ok || value < min || value > max) {
    throw InputError("--{} takes a whole number from {} to {}, not '{}'", name, min, max,
                     Text(name).toStdString());
  }
  return value;
}

std::map<std::string, std::string> Usage::Pairs(const char* name, Split split) const {
  std::map<std::string, std::string> pairs;
  for (const std::string& pair : Texts(name)) {
    const size_t equals = split == Split::kAtFirst ? pair.find('=') : pair.rfind('=');
    if (equals == 0 || equals >= pair.size() - 1 || pair.empty())
      throw InputError("--{} takes NAME=VALUE, not '{}'", name, pair);
    if (!pairs.emplace(pair.substr(0, equals), pair.substr(equals + 1)).second) {
      throw InputError("--{} gives {} twice", name, pair.substr(0, equals));
    }
  }
  return pairs;
}

std::optional<double> Usage::Percent(const char* name) const {
  if (!Has(name)) return std::nullopt;
  const QString text = Text(name);
  const std::optional<double> number =
      ParseNumber(text.chopped(text.endsWith(u'%') ? 1 : 0).toStdString());
  if (!number || !std::isfinite(*number) || *number < 0)
    throw InputError("--{} takes a percentage, not '{}'", name, text.toStdString());
  return number;
}

std::optional<int64_t> Usage::Duration(const char* name) const {
  return Has(name) ? std::optional(DurationFrom(name, Text(name).toStdString())) : std::nullopt;
}

int64_t DurationFrom(const char* option, const std::string& text) {
  const std::optional<int64_t> nanos = ParseDuration(text);
  if (!nanos)
    throw InputError("--{} takes a time with a unit, such as 1.5ms, not '{}'", option, text);
  return *nanos;
}

std::map<std::string, int64_t> Usage::Dims() const {
  std::map<std::string, int64_t> dims;
  for (const auto& [name, text] : Pairs("dim")) {
    bool ok = false;
    dims[name] = ToQt(text).toLongLong(&ok);
    if (!ok) throw InputError("--dim {} takes a whole number, not '{}'", name, text);
  }
  return dims;
}

}  // namespace loopscope::gui
