#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "cli/output.h"
#include "platform/files.h"
#include "support/text.h"
#include "support/version.h"

namespace loopscope::cli {
namespace {

class HelpFormatter final : public CLI::Formatter {
 public:
  HelpFormatter(std::string usage, std::string footer)
      : usage_(std::move(usage)), footer_(std::move(footer)) {}

  std::string make_help(const CLI::App* app, std::string /*name*/,
                        CLI::AppFormatMode /*mode*/) const override {
    return usage_ + '\n' + app->get_description() + '\n' +
           make_group(Tr("Options").Text(), false, app->get_options()) + footer_;
  }
  std::string make_option_name(const CLI::Option* option, bool /*is_positional*/) const override {
    const std::string& name = option->get_lnames().at(0);
    if (name == "help") return "-h, --help";
    return (name.size() == 1 ? "-" : "--") + name;
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() ? "" : " <" + option->get_type_name() + ">";
  }

 private:
  std::string usage_;
  std::string footer_;
};

// A script may pass on a number with a sign or with spaces around it, as `wc -l` prints it.
std::optional<int64_t> WholeNumberFrom(const std::string& text) {
  const std::string trimmed = CLI::detail::trim_copy(text);
  return ParseInteger(std::string_view(trimmed).substr(trimmed.starts_with('+') ? 1 : 0));
}

// CLI11 would take "-o=FILE" for "=FILE", and the argument after "--name=" for its value.
std::vector<std::string> WithValuesApart(const std::vector<std::string>& arguments,
                                         const CLI::App& app) {
  std::vector<std::string> apart;
  for (const std::string& argument : arguments) {
    const size_t equals = argument.find('=');
    const CLI::Option* option = argument.starts_with('-') && equals != argument.npos
                                    ? app.get_option_no_throw(argument.substr(0, equals))
                                    : nullptr;
    if (option == nullptr || option->get_type_name().empty()) {
      apart.push_back(argument);
    } else {
      apart.insert(apart.end(), {argument.substr(0, equals), argument.substr(equals + 1)});
    }
  }
  return apart;
}

// Either a flag was given a value, or the last option lacks its own.
std::string MismatchIn(const std::vector<std::string>& arguments, const CLI::App& app) {
  for (const std::string& argument : WithValuesApart(arguments, app)) {
    const std::string name = argument.substr(0, argument.find('='));
    if (name != argument && name.starts_with('-') && app.get_option_no_throw(name) != nullptr)
      return fmt::format("Unexpected value after '{}'.", name);
  }
  return fmt::format("Missing value after '{}'.", arguments.back());
}

}  // namespace

Options::Options(std::string command, const Message& purpose, std::vector<std::string> arguments)
    : command_(std::move(command)),
      arguments_(std::move(arguments)),
      app_(std::make_unique<CLI::App>(purpose.Text())) {
  app_->set_help_flag();
  // Operands are taken as extras, since CLI11 would split a file's name that looks like "[a,b]".
  app_->allow_extras();
}

Options::~Options() = default;

void Options::Add(const std::string& name, const Message& help, const std::string& value_name) {
  const std::string names =
      (name.size() == 1 || name == "help" ? "-" + name.substr(0, 1) + "," : "") + "--" + name;
  if (value_name.empty()) {
    app_->add_flag(names)->description(help.Text())->disable_flag_override();
  } else {
    app_->add_option(names)->description(help.Text())->type_name(value_name)->take_all();
  }
}

Error Options::Misuse(const std::string& problem) const {
  return InputError("{} See loopscope {} --help.", problem, command_);
}

std::vector<std::string> Options::Operands() const {
  std::vector<std::string> operands;
  bool options_have_ended = false;
  for (const std::string& extra : app_->remaining()) {
    if (extra == "--" && !std::exchange(options_have_ended, true)) continue;
    if (!options_have_ended && extra.size() > 1 && extra.starts_with('-')) {
      const std::string name = extra.substr(0, extra.find('='));
      throw Misuse(
          fmt::format("Unknown option '{}'.", name.substr(name.starts_with("--") ? 2 : 1)));
    }
    operands.push_back(extra == "-" ? platform::kStandardInputPath : extra);
  }
  return operands;
}

std::vector<std::string> Options::ParseOptions(const std::string& operand, const Message& help) {
  Add("help", Tr("Prints this help."));
  Add("version", Tr("Prints the version."));
  try {
    std::vector<std::string> reversed = WithValuesApart(arguments_, *app_);
    std::ranges::reverse(reversed);
    app_->parse(reversed);
  } catch (const CLI::ArgumentMismatch&) {
    throw Misuse(MismatchIn(arguments_, *app_));
  } catch (const CLI::ParseError& error) {
    throw Misuse(fmt::format("{}.", error.what()));
  }
  std::vector<std::string> operands = Operands();
  if (Has("help")) {
    app_->formatter(std::make_shared<HelpFormatter>(
        Tr("Usage: loopscope %1 [options] %2").Arg(command_, operand).Text(),
        operand.empty()
            ? ""
            : fmt::format("\n{}:\n  {}  {}\n", Tr("Arguments").Text(), operand, help.Text())));
    Write(app_->help());
    throw Answered();
  }
  if (Has("version")) {
    Write(fmt::format("loopscope {}\n", LoopscopeVersion()));
    throw Answered();
  }
  return operands;
}

std::vector<std::string> Options::ParseWithCommand(const Message& help) {
  const auto dashes = std::ranges::find(arguments_, "--");
  std::vector<std::string> command(dashes + (dashes == arguments_.end() ? 0 : 1), arguments_.end());
  arguments_.erase(dashes, arguments_.end());
  if (const std::vector<std::string> stray = ParseOptions("-- COMMAND...", help); !stray.empty())
    throw Misuse(fmt::format("Put -- before the command '{}'.", stray[0]));
  return command;
}

std::vector<std::string> Options::Parse(const std::string& operand, const Message& help) {
  std::vector<std::string> operands = ParseOptions(operand, help);
  if (!operand.empty() && operands.empty()) throw Misuse(fmt::format("{} is missing.", operand));
  const size_t allowed = operand.empty() ? 0 : 1 + std::ranges::count(operand, ' ');
  if (!operand.ends_with("...") && operands.size() > allowed)
    throw Misuse(fmt::format("Unexpected argument '{}'.", operands[allowed]));
  return operands;
}

bool Options::Has(const std::string& name) const { return app_->count("--" + name) > 0; }

std::string Options::Text(const std::string& name) const {
  return Has(name) ? Texts(name).back() : "";
}

std::vector<std::string> Options::Texts(const std::string& name) const {
  return app_->get_option("--" + name)->results();
}

std::optional<int64_t> Options::Integer(const std::string& name, int64_t min, int64_t max) const {
  if (!Has(name)) return std::nullopt;
  const std::optional<int64_t> value = WholeNumberFrom(Text(name));
  if (!value || *value < min || *value > max)
    throw InputError("--{} takes a whole number from {} to {}, not '{}'", name, min, max,
                     Text(name));
  return value;
}

std::optional<double> Options::Percent(const std::string& name) const {
  if (!Has(name)) return std::nullopt;
  const std::string text = Text(name);
  const std::optional<double> number =
      ParseNumber(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  if (!number || !std::isfinite(*number) || *number < 0)
    throw InputError("--{} takes a percentage, not '{}'", name, text);
  return number;
}

std::optional<int64_t> Options::Duration(const std::string& name) const {
  return Has(name) ? std::optional(DurationFrom(name, Text(name))) : std::nullopt;
}

std::map<std::string, int64_t> Options::Dims() const {
  std::map<std::string, int64_t> dims;
  for (const auto& [name, text] : PairsFrom("dim", Texts("dim"))) {
    const std::optional<int64_t> size = WholeNumberFrom(text);
    if (!size) throw InputError("--dim {} takes a whole number, not '{}'", name, text);
    dims[name] = *size;
  }
  return dims;
}

std::map<std::string, std::string> PairsFrom(const std::string& option,
                                             const std::vector<std::string>& texts, SplitAt split) {
  std::map<std::string, std::string> pairs;
  for (const std::string& pair : texts) {
    const size_t equals = split == SplitAt::kFirst ? pair.find('=') : pair.rfind('=');
    if (equals == 0 || equals >= pair.size() - 1 || pair.empty())
      throw InputError("--{} takes NAME=VALUE, not '{}'", option, pair);
    if (!pairs.emplace(pair.substr(0, equals), pair.substr(equals + 1)).second)
      throw InputError("--{} gives {} twice", option, pair.substr(0, equals));
  }
  return pairs;
}

int64_t DurationFrom(const std::string& option, const std::string& text) {
  const std::optional<int64_t> nanos = ParseDuration(text);
  if (!nanos)
    throw InputError("--{} takes a time with a unit, such as 1.5ms, not '{}'", option, text);
  return *nanos;
}

}  // namespace loopscope::cli
