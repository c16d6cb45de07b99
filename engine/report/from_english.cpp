#include "report/from_english.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/line_diff.h"
#include "support/text.h"

namespace loopscope::report {
namespace {

// A pattern is fixed text, and then any number of placeholders that each have fixed text after
// them.
struct StoredPattern {
  enum class Holds : uint8_t { kVerbatim, kMessage, kMessageOrForeign };
  struct Slot {
    size_t argument = 0;
    Holds holds = Holds::kVerbatim;
    std::string_view after;
  };

  explicit StoredPattern(std::string_view text) {
    std::string_view* fixed = &start;
    size_t begin = 0;
    for (size_t at = text.find('%'); at != text.npos; at = text.find('%', at + 1)) {
      const std::string_view rest = text.substr(at + 1);
      const Holds holds = rest.starts_with('T')   ? Holds::kMessage
                          : rest.starts_with('E') ? Holds::kMessageOrForeign
                                                  : Holds::kVerbatim;
      const size_t digit = holds == Holds::kVerbatim ? 0 : 1;
      if (digit >= rest.size() || rest[digit] < '1' || rest[digit] > '9') continue;
      *fixed = text.substr(begin, at - begin);
      slots.push_back({.argument = static_cast<size_t>(rest[digit] - '1'), .holds = holds});
      fixed = &slots.back().after;
      begin = at + digit + 2;
    }
    *fixed = text.substr(begin);
    fixed_size = std::ssize(start);
    for (const Slot& slot : slots) fixed_size += std::ssize(slot.after);
  }

  std::string_view end() const { return slots.empty() ? start : slots.back().after; }

  std::string_view start;
  std::vector<Slot> slots;
  int64_t fixed_size = 0;
};

struct StoredEntry {
  StoredPattern english;
  StoredPattern translated;
};

// A catalogue is parsed when its first message is shown, so starting a command costs nothing.
const std::vector<StoredEntry>& StoredEntries(std::string_view catalogue) {
  static std::mutex mutex;
  static std::map<const char*, std::vector<StoredEntry>> parsed;
  const std::scoped_lock lock(mutex);
  const auto [entries, is_new] = parsed.try_emplace(catalogue.data());
  if (!is_new) return entries->second;
  for (const std::string_view line : SplitLines(catalogue)) {
    if (const size_t tab = line.find('\t'); tab != line.npos)
      entries->second.push_back(
          {StoredPattern(line.substr(0, tab)), StoredPattern(line.substr(tab + 1))});
  }
  return entries->second;
}

bool IsLowerCaseLetter(char letter) { return letter >= 'a' && letter <= 'z'; }

// `text` without what it has in quotes and brackets, or nothing if it ends inside quotes.
std::optional<std::string> OutsideQuotesAndBrackets(std::string_view text) {
  std::string outside;
  char quote = '\0';
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool is_apostrophe = letter == '\'' && at > 0 && IsLowerCaseLetter(text[at - 1]);
    if (quote != '\0') {
      if (letter == '\\') ++at;
      if (letter == quote) quote = '\0';
    } else if ((letter == '"' || letter == '\'') && !is_apostrophe) {
      quote = letter;
    } else if (letter == '(' || letter == '[' || letter == '{') {
      if (depth++ == 0) outside += letter;
    } else {
      if (depth > 0 && (letter == ')' || letter == ']' || letter == '}')) --depth;
      if (depth == 0) outside += letter;
    }
  }
  return quote == '\0' ? std::optional(outside) : std::nullopt;
}

// Whether `text` can be a name, an expression or a list of those. Otherwise it has a clause or two
// words in a row, and is likely to be a part of a sentence that the catalogue does not know.
bool IsNameLike(std::string_view text) {
  const std::optional<std::string> outside = OutsideQuotesAndBrackets(text);
  if (text.empty() || !outside) return false;
  for (const char* stop : {": ", "; ", ". ", "\n"}) {
    if (outside->find(stop) != std::string::npos) return false;
  }
  bool follows_word = false;
  for (const std::string& part : SplitList(*outside, ' ')) {
    const bool is_word = part.size() > 1 && std::ranges::all_of(part, IsLowerCaseLetter) &&
                         part != "and" && part != "or";
    if (is_word && follows_word) return false;
    follows_word = is_word;
  }
  return true;
}

// The length of a "file:line:column: " at the start of `text`, or 0. The name of a file may have
// spaces if it has a folder or an extension.
size_t PlaceLength(std::string_view text) {
  const size_t colon = text.find(": ");
  if (colon == text.npos || text.starts_with(' ')) return 0;
  const std::string_view place = text.substr(0, colon);
  const auto has = [place](const char* any) { return place.find_first_of(any) != place.npos; };
  return !has("\"\n[{") && !place.starts_with('\'') && (!has(" ") || has("/.")) ? colon + 2 : 0;
}

// Finds the translation of one message.
//
// Several patterns may match it, and each in several ways: "%1 is not supported" also matches "node
// n (Foo): the operator Foo is not supported". All are tried, and the reading that explains most of
// the text as fixed text wins. If two readings explain as much and give different translations,
// then a name has a pattern's own words in it, and the message is left in English. Each substring
// is read once, and a limit on all the work bounds the time that any text can take.
class StoredReader {
 public:
  explicit StoredReader(const std::vector<StoredEntry>& entries) : entries_(entries) {}

  std::string Translate(std::string_view english) && {
    const std::optional<Reading> reading = ReadAfterPlace(english);
    return reading && work_left_ > 0 ? reading->text : std::string(english);
  }

 private:
  struct Reading {
    int64_t explained = 0;
    std::string text;
  };
  struct Argument {
    std::string_view english;
    Reading reading;
  };
  // One pattern on its way through one text.
  struct Attempt {
    const StoredEntry& entry;
    std::string_view whole;
    std::optional<Reading>& best;
    std::array<std::optional<Argument>, 9> arguments = {};
  };

  static void KeepBetter(Reading reading, std::string_view english, std::optional<Reading>& best) {
    if (!best || reading.explained > best->explained) {
      best = std::move(reading);
    } else if (reading.explained == best->explained && reading.text != best->text) {
      best->text = english;
    }
  }

  bool Spend(size_t bytes) {
    work_left_ -= static_cast<int64_t>(bytes) + 1;
    return work_left_ > 0;
  }

  std::optional<Reading> Read(std::string_view text) {
    const std::pair key(text.data(), text.size());
    if (const auto known = readings_.find(key); known != readings_.end()) return known->second;
    std::optional<Reading> best;
    if (!Spend(text.size())) return best;
    for (const StoredEntry& entry : entries_) {
      const StoredPattern& pattern = entry.english;
      if (!text.starts_with(pattern.start) || !text.ends_with(pattern.end())) continue;
      Attempt attempt{entry, text, best};
      MatchFrom(0, text.substr(pattern.start.size()), attempt);
    }
    return readings_[key] = best;
  }

  std::optional<Reading> ReadAfterPlace(std::string_view text) {
    std::optional<Reading> best = Read(text);
    const size_t length = PlaceLength(text);
    if (length == 0 || work_left_ <= 0) return best;
    // A place costs a little, so that it is not cut out of a name that has a colon in it.
    if (const std::optional<Reading> rest = ReadAfterPlace(text.substr(length)))
      KeepBetter({rest->explained - 1, std::string(text.substr(0, length)) + rest->text}, text,
                 best);
    return best;
  }

  std::optional<Reading> ReadArgument(const StoredPattern& pattern, size_t index,
                                      std::string_view text) {
    constexpr int64_t kShortPattern = 16;
    using enum StoredPattern::Holds;
    const StoredPattern::Slot& slot = pattern.slots[index];
    // The words after a message cannot lie inside the quotes of one of its arguments.
    if (slot.holds != kVerbatim && !slot.after.empty() && !OutsideQuotesAndBrackets(text))
      return std::nullopt;
    if (slot.holds == kMessage) return Read(text);
    if (slot.holds == kMessageOrForeign) {
      if (std::optional<Reading> reading = ReadAfterPlace(text)) return reading;
    }
    // Nothing else keeps these from taking in the start or the end of some other sentence.
    const bool starts_pattern = index == 0 && pattern.start.empty();
    const bool ends_short_pattern = pattern.slots.size() == 1 && slot.after.empty() &&
                                    pattern.fixed_size < kShortPattern &&
                                    !pattern.start.ends_with(": ");
    if ((starts_pattern || ends_short_pattern) && !IsNameLike(text)) return std::nullopt;
    return Reading{0, std::string(text)};
  }

  // Tries each way in which the placeholders from `index` on can divide `rest` among them.
  void MatchFrom(size_t index, std::string_view rest, Attempt& attempt) {
    const StoredPattern& pattern = attempt.entry.english;
    if (index == pattern.slots.size()) {
      if (rest.empty()) KeepBetter(Fill(attempt), attempt.whole, attempt.best);
      return;
    }
    const StoredPattern::Slot& slot = pattern.slots[index];
    if (rest.size() < slot.after.size()) return;
    const bool is_last = index + 1 == pattern.slots.size();
    std::optional<Argument>& argument = attempt.arguments[slot.argument];
    for (size_t end = is_last ? rest.size() - slot.after.size() : rest.find(slot.after);
         end != rest.npos && Spend(end); end = rest.find(slot.after, end + 1)) {
      const std::string_view text = rest.substr(0, end);
      const std::string_view after = rest.substr(end + slot.after.size());
      if (argument) {
        if (argument->english == text) MatchFrom(index + 1, after, attempt);
      } else if (std::optional<Reading> reading = ReadArgument(pattern, index, text)) {
        argument = Argument{text, std::move(*reading)};
        MatchFrom(index + 1, after, attempt);
        argument.reset();
      }
    }
  }

  static Reading Fill(const Attempt& attempt) {
    const StoredPattern& translated = attempt.entry.translated;
    Reading filled{attempt.entry.english.fixed_size, std::string(translated.start)};
    for (const std::optional<Argument>& argument : attempt.arguments)
      filled.explained += argument ? argument->reading.explained : 0;
    for (const StoredPattern::Slot& slot : translated.slots) {
      if (const std::optional<Argument>& argument = attempt.arguments[slot.argument])
        filled.text += argument->reading.text;
      filled.text += slot.after;
    }
    return filled;
  }

  static constexpr int64_t kMostBytesRead = 500'000;

  const std::vector<StoredEntry>& entries_;
  std::map<std::pair<const char*, size_t>, std::optional<Reading>> readings_;
  int64_t work_left_ = kMostBytesRead;
};

}  // namespace

Message ErrorText(const Error& error) {
  const std::string whole = error.what();
  // A null byte in the message cuts `what()` short.
  if (error.kind() == ErrorKind::kMisuse || !whole.ends_with(error.message())) return whole;
  return Join(
      {whole.substr(0, whole.size() - error.message().size()), FromEnglish(error.message())}, "");
}

std::string TranslateStored(std::string_view english, const Language& language) {
  const std::string_view catalogue = StoredCatalogue(language.code);
  if (catalogue.empty()) return std::string(english);
  const std::vector<StoredEntry>& entries = StoredEntries(catalogue);
  // A line that starts with a place is a message of its own, as each blocker of a program is.
  std::string translated;
  size_t begin = 0;
  for (size_t end = english.find('\n'); end != english.npos;) {
    const size_t next = english.find('\n', end + 1);
    if (PlaceLength(english.substr(0, next).substr(end + 1)) > 0) {
      translated += StoredReader(entries).Translate(english.substr(begin, end - begin)) + '\n';
      begin = end + 1;
    }
    end = next;
  }
  return translated + StoredReader(entries).Translate(english.substr(begin));
}

}  // namespace loopscope::report
