#include "report/message.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/from_english.h"

namespace loopscope::report {
namespace {

// The template of a message whose one argument is matched against the stored catalogue. It is
// known by its address.
constexpr auto kFromEnglish = std::to_array("%1");

}  // namespace

Message Message::Argument(double number) { return fmt::format("{:g}", number); }

std::string Message::In(const Language& language) const {
  if (source_ == nullptr && parts_.empty()) return text_;
  if (source_ == kFromEnglish.data()) return TranslateStored(parts_[0].text_, language);
  std::string text;
  if (source_ == nullptr) {
    for (const Message& part : parts_) text += (text.empty() ? "" : text_) + part.In(language);
    return text;
  }
  const std::string_view pattern = language.Translate(source_, text_, count_);
  for (size_t at = 0; at < pattern.size(); ++at) {
    const bool is_grouped = pattern.substr(at).starts_with("%L");
    const size_t mark = at + (is_grouped ? 2 : 1);
    const char name = pattern[at] == '%' && mark < pattern.size() ? pattern[mark] : '\0';
    const bool is_count = name == 'n' && count_;
    if (!is_count && (name < '1' || name > '9' || name - '1' >= std::ssize(parts_))) {
      text += pattern[at];
      continue;
    }
    const std::string value =
        is_count ? std::to_string(count_.value_or(0)) : parts_[name - '1'].In(language);
    text += is_grouped ? GroupDigits(value) : value;
    at = mark;
  }
  // The last argument may be a sentence that is empty.
  if (!parts_.empty() && parts_.back().empty() && text.ends_with(' ')) text.pop_back();
  return text;
}

bool Message::operator==(const Message& other) const {
  const auto source = [](const Message& one) {
    return std::string_view(one.source_ != nullptr ? one.source_ : "");
  };
  return (source_ == other.source_ || source(*this) == source(other)) && text_ == other.text_ &&
         count_ == other.count_ && parts_ == other.parts_;
}

Message Tr(const char* source, const char* note) {
  Message message{std::string(note)};
  message.source_ = source;
  return message;
}

Message FromEnglish(std::string english) {
  return english.empty() ? Message() : Tr(kFromEnglish.data()).Arg(Message(std::move(english)));
}

Message Join(Messages parts, std::string_view separator) {
  std::erase_if(parts, [](const Message& part) { return part.empty(); });
  if (parts.size() < 2) return parts.empty() ? Message() : std::move(parts[0]);
  Message list{std::string(separator)};
  list.parts_ = std::move(parts);
  return list;
}

Messages WithoutRepeats(const Messages& messages) {
  Messages distinct;
  for (const Message& message : messages) {
    if (std::ranges::find(distinct, message) == distinct.end()) distinct.push_back(message);
  }
  return distinct;
}

std::string Fixed(double number, int decimals) {
  // People round a half away from zero, and fmt rounds it to an even digit.
  const double nudged = std::nextafter(number, std::copysign(HUGE_VAL, number));
  return fmt::format("{:.{}f}", nudged, decimals);
}

std::string GroupDigits(std::string_view digits) {
  std::string grouped;
  for (size_t left = digits.size(); const char digit : digits) {
    grouped += digit;
    --left;
    if (left > 0 && left % 3 == 0 && digit != '-') grouped += ',';
  }
  return grouped;
}

}  // namespace loopscope::report
