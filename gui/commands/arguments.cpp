#include "commands/arguments.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace loopscope::gui {
namespace {

Error WrongArgument(const char* name, std::string_view wanted, const Json& value) {
  return InputError(R"("{}" takes {}, not {})", name, wanted, Abbreviate(JsonText(value), 80));
}

}  // namespace

const Json& Arguments::Value(const char* name) const {
  if (!Has(name)) throw InputError(R"("{}" is missing)", name);
  return object_[name];
}

std::string Arguments::Text(const char* name) const {
  if (!Value(name).is_string()) throw WrongArgument(name, "a text", Value(name));
  return Value(name);
}

std::vector<std::string> Arguments::Texts(const char* name) const {
  const Json& value = Value(name);
  if (value.is_string()) return {Text(name)};
  if (!value.is_array() || value.empty() || !std::ranges::all_of(value, &Json::is_string))
    throw WrongArgument(name, "a text or a list of texts", value);
  return value;
}

int Arguments::Integer(const char* name, int min, int max) const {
  const Json& value = Value(name);
  if (!value.is_number_integer() || value.get<double>() < min || value.get<double>() > max)
    throw WrongArgument(name, fmt::format("a whole number from {} to {}", min, max), value);
  return value;
}

double Arguments::Number(const char* name, double min, double max) const {
  const Json& value = Value(name);
  if (!value.is_number() || value.get<double>() < min || value.get<double>() > max)
    throw WrongArgument(name, fmt::format("a number from {} to {}", min, max), value);
  return value;
}

bool Arguments::Flag(const char* name, bool otherwise) const {
  if (!Has(name)) return otherwise;
  if (!Value(name).is_boolean()) throw WrongArgument(name, "true or false", Value(name));
  return Value(name);
}

int64_t Arguments::Time(const char* name) const {
  const std::optional<int64_t> nanos =
      ParseDuration(IsText(name) ? Text(name) : JsonText(Value(name)));
  if (!nanos) throw WrongArgument(name, R"(a time with a unit, such as "1.5ms")", Value(name));
  return *nanos;
}

size_t Arguments::Choice(const char* name, std::initializer_list<std::string_view> words) const {
  const auto* found = std::ranges::find(words, Text(name));
  if (found == words.end())
    throw WrongArgument(name, fmt::format("one of {}", fmt::join(words, ", ")), Value(name));
  return found - words.begin();
}

}  // namespace loopscope::gui
