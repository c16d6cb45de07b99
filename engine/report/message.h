#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/language.h"

namespace loopscope::report {

class Message;
using Messages = std::vector<Message>;

/// Text for a person: an English template with its arguments, which is put into a language only
/// when it is shown. So one result can be English in JSON and Korean in a table.
///
///   Tr("The costliest kernel is %1 (× %2).").Arg(name, calls)
///   Tr("%n rank(s)", ranks)
///
/// `%1` to `%9` stand for the arguments, and `%n` for the count that chooses the plural form. `%L1`
/// and `%Ln` group the digits of a whole number. An argument is never searched for placeholders, so
/// a name from a file stays as it is.
class Message {
 public:
  Message() = default;
  /// Text that is the same in every language, such as a name from a file.
  Message(std::string verbatim) : text_(std::move(verbatim)) {}  // NOLINT(*-explicit-*)

  /// Each is a message, a string or a number.
  template <class... Arguments>
  Message Arg(const Arguments&... arguments) const {
    Message filled = *this;
    (filled.parts_.push_back(Argument(arguments)), ...);
    return filled;
  }

  bool empty() const { return source_ == nullptr && text_.empty() && parts_.empty(); }
  std::string In(const Language& language) const;
  /// In the current language.
  std::string Text() const { return In(CurrentLanguage()); }

  bool operator==(const Message& other) const;

 private:
  friend Message Tr(const char* source, const char* note);
  friend Message Tr(const char* source, std::integral auto count);
  friend Message Join(Messages parts, std::string_view separator);

  static Message Argument(const Message& message) { return message; }
  static Message Argument(const std::string& text) { return text; }
  static Message Argument(std::string_view text) { return std::string(text); }
  static Message Argument(std::integral auto number) { return std::to_string(number); }
  static Message Argument(double number);

  // A message is verbatim `text_`, or a template with `text_` as its note and `parts_` as its
  // arguments, or the `parts_` of a list with `text_` between them.
  const char* source_ = nullptr;
  std::string text_;
  Messages parts_;
  std::optional<int64_t> count_;
};

/// `source` must be a literal, so that `./dev translations` finds it. `note` tells apart two
/// meanings of one English text.
Message Tr(const char* source, const char* note = "");

Message Tr(const char* source, std::integral auto count) {
  Message message = Tr(source);
  message.count_ = static_cast<int64_t>(count);
  return message;
}

/// The parts that are not empty, with `separator` between them.
Message Join(Messages parts, std::string_view separator = ", ");
inline Message Sentences(Messages sentences) { return Join(std::move(sentences), " "); }
/// In order of first appearance.
Messages WithoutRepeats(const Messages& messages);

/// "12.50", for 2 decimals.
std::string Fixed(double number, int decimals);
/// "1,234,567".
std::string GroupDigits(std::string_view digits);

}  // namespace loopscope::report
