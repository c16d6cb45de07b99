#include "formats/chrome/json_repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formats/chrome/event_scanner.h"
#include "support/json.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

enum class Place : uint8_t { kKey, kMember, kElement, kAlone };

bool IsOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

// The key that starts at `at`, if one does.
std::optional<std::string_view> KeyAt(const char* at) {
  bool has_escapes = false;
  const char* end = *at == '"' ? ScanString(at + 1, has_escapes) : nullptr;
  if (end == nullptr || *SkipSpace(end + 1) != ':') return std::nullopt;
  return std::string_view(at + 1, end);
}

class Repairer {
 public:
  explicit Repairer(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  RepairedJson Run() && {
    const char* start = at_;
    if (!Value(Place::kAlone)) {
      result_.outcome =
          at_ >= end_ ? RepairedJson::Outcome::kCut : RepairedJson::Outcome::kUnreadable;
      result_.json.resize(whole_size_);
      result_.json.append(whole_depth_, *start == '[' ? ']' : '}');
    }
    result_.length = std::min(at_, end_) - start;
    return std::move(result_);
  }

 private:
  void Note(ProblemKind kind, std::string_view example = "") {
    NoteProblem(result_.problems, kind, 1,
                example.empty() ? "" : "such as " + JsonText(Abbreviate(example, 60)));
  }

  bool Value(Place place) {
    if (*at_ == '{' || *at_ == '[') return Container();
    return *at_ == '"' ? String(place) : BareValue();
  }

  bool Container() {
    result_.is_too_deep = ++depth_ > kMaxJsonDepth;
    if (result_.is_too_deep) return false;
    const char closer = *at_ == '{' ? '}' : ']';
    lists_ += closer == ']' ? 1 : 0;
    result_.json += *at_++;
    for (bool is_first = true;; is_first = false) {
      int commas = 0;
      for (at_ = SkipSpace(at_); *at_ == ','; at_ = SkipSpace(at_ + 1)) ++commas;
      if (at_ >= end_) return false;
      if (commas != (is_first || *at_ == closer ? 0 : 1)) Note(ProblemKind::kMisplacedCommas);
      if (*at_ == closer) break;
      if (!is_first) result_.json += ',';
      if (!(closer == '}' ? Member() : *at_ != '}' && Value(Place::kElement))) return false;
      // What is cut keeps its whole items, and in objects within objects, its whole records.
      if (depth_ == 1 || (lists_ == 0 && result_.json.ends_with('}'))) {
        whole_size_ = result_.json.size();
        whole_depth_ = depth_;
      }
    }
    result_.json += *at_++;
    --depth_;
    lists_ -= closer == ']' ? 1 : 0;
    return true;
  }

  bool Member() {
    if (*at_ != '"' || !String(Place::kKey)) return false;
    at_ = SkipSpace(SkipSpace(at_) + 1);
    result_.json += ':';
    return Value(Place::kMember);
  }

  bool BareValue() {
    const char* start = at_;
    while (static_cast<uint8_t>(*at_) >= ' ' && !IsOneOf(*at_, ",}]\"{[")) ++at_;
    if (at_ >= end_ || !(IsJsonSpace(*at_) || IsOneOf(*at_, ",}]\""))) return false;
    std::string_view word(start, at_);
    while (word.ends_with(' ')) word.remove_suffix(1);
    if (ScanValue(start) == start + word.size()) {
      result_.json += word;
      return true;
    }
    Note(ProblemKind::kBareValues, word);
    result_.json += JsonText(word);
    return *at_ != '"';
  }

  // Whether what follows a quote could follow a string in this place. In a name that has JSON in
  // it, only a key of an event shows that the name is over.
  bool Closes(const char* quote, Place place, bool within_braces) const {
    const char* next = SkipSpace(quote + 1);
    if (place == Place::kKey) return *next == ':';
    if (next >= end_) return place == Place::kAlone;
    const char* after = SkipSpace(next + 1);
    if (*next == (place == Place::kElement ? ']' : '}'))
      return after >= end_ || IsOneOf(*after, ",}]{") || KeyAt(after) ||
             std::count(next, after, '\n') > 0;
    if (place == Place::kElement)
      return *next == ',' ? after < end_ : next > quote + 1 && *next == '"';
    if (*next == ',' && IsOneOf(*after, ",}")) return true;
    const std::optional<std::string_view> key = KeyAt(*next == ',' ? after : next);
    return key && (*next == ',' || next > quote + 1) &&
           (!within_braces || depth_ != 1 || (IsEventKey(*key) && key != "name" && key != "id"));
  }

  struct Faults {
    bool raw_quotes = false;
    bool raw_controls = false;
    bool raw_backslashes = false;
    bool bad_utf8 = false;
  };

  // Passes over a backslash and what it escapes.
  void Backslash(Place place, Faults& faults) {
    const size_t length = EscapeLength(at_);
    // A Windows path may end in a backslash, which then seems to escape the closing quote.
    const bool ends_path = at_[1] == '"' && (faults.raw_backslashes || at_[2] == ',') &&
                           place != Place::kElement && Closes(at_ + 1, place, false);
    if (length > 0 && !ends_path) {
      at_ += length;
      return;
    }
    const bool is_half_pair = at_[1] == 'u' && std::all_of(at_ + 2, at_ + 6, [](uint8_t c) {
                                return std::isxdigit(c) != 0;
                              });
    (is_half_pair ? faults.bad_utf8 : faults.raw_backslashes) = true;
    ++at_;
  }

  bool String(Place place) {
    const char* start = ++at_;
    Faults faults;
    int braces = 0;
    while (*at_ != '"' || !Closes(at_, place, faults.raw_quotes && braces > 0)) {
      // The rest of this line was lost, and the next event is whole.
      if (at_ >= end_ || (*at_ == '\n' && IsEventStart(SkipSpace(at_)))) return false;
      if (*at_ == '\\') {
        Backslash(place, faults);
      } else if (static_cast<uint8_t>(*at_) >= 0x80) {
        const size_t length = Utf8Length(at_);
        faults.bad_utf8 = faults.bad_utf8 || length == 0;
        at_ += std::max<size_t>(length, 1);
      } else {
        faults.raw_quotes = faults.raw_quotes || *at_ == '"';
        faults.raw_controls = faults.raw_controls || *at_ < ' ';
        braces += static_cast<int>(*at_ == '{') - static_cast<int>(*at_ == '}');
        ++at_;
      }
    }
    // A producer that leaves one backslash raw leaves them all so.
    const std::string_view inside(start, at_++);
    const std::string text = faults.raw_backslashes ? std::string(inside) : Unescape(inside);
    if (faults.raw_quotes || faults.raw_controls || faults.raw_backslashes)
      Note(ProblemKind::kUnescapedText, text);
    if (faults.bad_utf8) Note(ProblemKind::kInvalidUtf8, text);
    result_.json += JsonText(text);
    return true;
  }

  const char* at_;
  const char* end_;
  int depth_ = 0;
  int lists_ = 0;
  size_t whole_size_ = 0;
  int whole_depth_ = 0;
  RepairedJson result_;
};

}  // namespace

RepairedJson RepairJson(std::string_view text) { return Repairer(text).Run(); }

void NoteUnreadable(std::vector<Problem>& problems, std::string_view text, size_t length) {
  constexpr size_t kLetters = 60;
  std::string first;
  if (FindProblem(problems, ProblemKind::kUnreadable) == nullptr) {
    first = RepairJson(text).is_too_deep
                ? fmt::format("the first is nested over {} deep, which is the limit", kMaxJsonDepth)
                : "the first is " + JsonText(Abbreviate(text.substr(0, length), kLetters));
  }
  NoteProblem(problems, ProblemKind::kUnreadable, 1, first);
}

}  // namespace loopscope::inline formats
