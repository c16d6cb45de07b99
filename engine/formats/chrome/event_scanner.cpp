#include "formats/chrome/event_scanner.h"

#include <algorithm>
#include <array>

#include "formats/chrome/json_repair.h"
#include "formats/chrome/timestamps.h"
#include "formats/limits.h"
#include "support/json.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// A key of up to eight bytes as a number, so that a switch can tell keys apart.
constexpr uint64_t KeyCode(std::string_view key) {
  uint64_t code = 0;
  for (size_t i = 0; i < key.size(); ++i) code |= uint64_t{static_cast<uint8_t>(key[i])} << (8 * i);
  return code;
}

// The same for a key in padded text.
uint64_t ScannedKeyCode(std::string_view key) {
  uint64_t code = 0;
  std::memcpy(&code, key.data(), sizeof code);
  if (key.size() >= sizeof code) return key.size() == sizeof code ? code : 0;
  return code & ((uint64_t{1} << (8 * key.size())) - 1);
}

class EventScanner {
 public:
  EventScanner(EventBatch& batch, ChromeEvent& event) : batch_(batch), event_(event) {}

  // All in one function: a call would cost as much as most fields do.
  [[gnu::flatten]] const char* Scan(const char* at) {
    return ScanObject(
        at, [this](std::string_view key, const char* value) { return Field(key, value); });
  }

 private:
  // Producers quote numbers, and leave names as numbers, so every field is read as text.
  const char* Text(const char* at, std::string_view& text) {
    if (*at != '"') {
      const char* end = ScanValue(at, 1);
      if (end != nullptr && *at != 'n') text = {at, end};
      return end;
    }
    bool has_escapes = false;
    const char* quote = ScanString(at + 1, has_escapes);
    if (quote == nullptr) return nullptr;
    text = {at + 1, quote};
    if (has_escapes) text = batch_.texts.emplace_back(Unescape(text));
    return quote + 1;
  }

  const char* Field(std::string_view key, const char* at) {
    const uint64_t code = ScannedKeyCode(key);
    if (code == KeyCode("args") && *at == '{') return Args(at);
    if (code == KeyCode("id2") && *at == '{') return ScopedId(at);
    std::string_view text;
    const char* end = Text(at, text);
    switch (code) {
      case KeyCode("name"):
        event_.name = text;
        break;
      case KeyCode("cat"):
        event_.category = text;
        break;
      case KeyCode("pid"):
        event_.pid = text;
        break;
      case KeyCode("tid"):
        event_.tid = text;
        break;
      case KeyCode("ph"):
        event_.phase = text.size() == 1 ? text[0] : '?';
        break;
      case KeyCode("ts"):
        event_.time = MicrosToNanos(text).value_or(kNoTime);
        break;
      case KeyCode("dur"):
        event_.duration = MicrosToNanos(text).value_or(kNoTime);
        break;
      case KeyCode("id"):
        event_.id += IdHash(text);
        event_.id_text = text;
        break;
      case KeyCode("scope"):
        event_.id += 3 * IdHash(text);
        break;
      case KeyCode("bind_id"):
        event_.bind_id = IdHash(text);
        break;
      case KeyCode("bp"):
        event_.binds_to_enclosing = text == "e";
        break;
      case KeyCode("flow_in"):
        event_.flow_in = text == "true";
        break;
      case KeyCode("flow_out"):
        event_.flow_out = text == "true";
        break;
      case KeyCode("args"):
        WrapArgs(at, end);
        break;
      default:
        break;
    }
    return end;
  }

  // Arguments that are not an object, as Chrome's "__stripped__", become one.
  [[gnu::noinline]] void WrapArgs(const char* at, const char* end) {
    if (end == nullptr || *at == 'n') return;
    std::string& object =
        batch_.texts.emplace_back(fmt::format(R"({{"args":{}}})", std::string_view(at, end)));
    object.append(kScanPadding, '\0');
    event_.args = {object.data(), object.size() - kScanPadding};
  }

  const char* ScopedId(const char* at) {
    return ScanObject(at, [this](std::string_view key, const char* value) {
      std::string_view text;
      const char* end = Text(value, text);
      event_.id += IdHash(text);
      event_.id_text = text;
      event_.id_is_local = key == "local";
      return end;
    });
  }

  const char* Args(const char* at) {
    const char* end = ScanObject(at, [this](std::string_view key, const char* value) {
      const bool is_link = key == "correlation" || key == "correlation_id" || key == "parent_name";
      if (!is_link && key != "frame") return ScanValue(value, 2);
      std::string_view text;
      const char* value_end = Text(value, text);
      if (is_link) {
        event_.correlation = text == "0" ? 0 : IdHash(text);
      } else if (const std::optional<int64_t> frame = ParseInteger(text);
                 frame >= 0 && std::in_range<FrameId>(*frame)) {
        event_.frame = static_cast<FrameId>(*frame);
      }
      return value_end;
    });
    if (end != nullptr && *SkipSpace(at + 1) != '}') event_.args = {at, end};
    return end;
  }

  EventBatch& batch_;
  ChromeEvent& event_;
};

bool StartsEventAt(std::string_view text, size_t at) {
  const size_t before = at == 0 ? text.npos : text.find_last_not_of(" \t\r\n", at - 1);
  return IsEventStart(text.data() + at) && (before == text.npos || text[before] != ':');
}

// Reads the entries of a list. Each step returns where the next begins, or null to wait for more.
class EntryScanner {
 public:
  EntryScanner(EventBatch& batch, const char* end, ChunkEnd chunk_end)
      : batch_(batch), end_(end), chunk_end_(chunk_end) {}

  const char* Entry(const char* at) {
    if (*at != '{') return Other(at);
    ChromeEvent& event = batch_.events.emplace_back();
    const char* end = EventScanner(batch_, event).Scan(at);
    if (end == nullptr) {
      batch_.events.pop_back();
      return Damaged(at);
    }
    const char* next = Separator(end);
    if (next == nullptr || *SkipSpace(at + 1) == '}') batch_.events.pop_back();
    return next;
  }

 private:
  void Note(ProblemKind kind, std::string_view detail = "") {
    NoteProblem(batch_.problems, kind, 1, detail);
  }

  const char* Separator(const char* at) {
    int commas = 0;
    for (at = SkipSpace(at); *at == ','; at = SkipSpace(at + 1)) ++commas;
    if (at == end_ && chunk_end_ != ChunkEnd::kBeforeEvent)
      return chunk_end_ == ChunkEnd::kEndOfFile ? at : nullptr;
    if (commas > (*at == ']' ? 0 : 1)) Note(ProblemKind::kMisplacedCommas);
    if (commas == 0 && (at == end_ || *at == '{')) ++batch_.missing_commas;
    return at;
  }

  const char* Other(const char* at) {
    if (*at == ',') {
      Note(ProblemKind::kMisplacedCommas);
      return SkipSpace(at + 1);
    }
    const char* end = ScanValue(at);
    const char* next = end != nullptr ? SkipSpace(end) : at;
    if (end == nullptr || (*next != ',' && *next != ']')) return Unreadable(at);
    next = Separator(end);
    if (next != nullptr) Note(ProblemKind::kSkippedEvents, "entries that are not objects");
    return next;
  }

  const char* Damaged(const char* at) {
    RepairedJson repaired = RepairJson({at, end_});
    if (repaired.outcome == RepairedJson::Outcome::kCut) {
      if (chunk_end_ != ChunkEnd::kEndOfFile && std::cmp_less(end_ - at, kMaxEventBytes))
        return nullptr;
      if (chunk_end_ == ChunkEnd::kEndOfFile &&
          FindEventStart({at + 1, end_}) == std::string_view::npos)
        return nullptr;
    }
    if (repaired.outcome != RepairedJson::Outcome::kWhole) return Unreadable(at);
    const char* next = Separator(at + repaired.length);
    if (next == nullptr) return nullptr;
    for (const Problem& problem : repaired.problems) MergeProblem(batch_.problems, problem);
    const std::string& json =
        batch_.texts.emplace_back(std::move(repaired.json.append(kScanPadding, '\0')));
    EventScanner(batch_, batch_.events.emplace_back()).Scan(json.data());
    return next;
  }

  // Goes on at the next event, or at a line that closes the list.
  const char* Unreadable(const char* at) {
    const std::string_view rest(at + 1, end_);
    size_t skipped = FindEventStart(rest);
    if (skipped == rest.npos) {
      if (chunk_end_ == ChunkEnd::kUnknown && rest.size() < kMaxEventBytes) return nullptr;
      skipped = rest.find('\n');
      while (skipped != rest.npos && *SkipSpace(&rest[skipped]) != ']')
        skipped = rest.find('\n', SkipSpace(&rest[skipped]) - rest.data());
    }
    const char* next = SkipSpace(rest.data() + std::min(skipped, rest.size()));
    NoteUnreadable(batch_.problems, {at, end_}, next - at);
    return next;
  }

  EventBatch& batch_;
  const char* end_;
  ChunkEnd chunk_end_;
};

}  // namespace

size_t EventBatch::Scan(std::string_view text, ChunkEnd chunk_end, bool keep_args) {
  events.clear();
  texts.clear();
  problems.clear();
  args = {};
  missing_commas = 0;
  const char* end = text.data() + text.size();
  EntryScanner scanner(*this, end, chunk_end);
  const char* at = SkipSpace(text.data());
  while (at < end && *at != ']') {
    const char* next = scanner.Entry(at);
    if (next == nullptr) break;
    at = next;
  }
  if (keep_args) {
    for (ChromeEvent& event : events) {
      if (!event.args.empty() && event.phase != 'C' && event.phase != 'M')
        event.args_id = args.Add(event.args);
    }
    args.Seal();
  }
  return at - text.data();
}

uint64_t IdHash(std::string_view id) {
  // A number is its own hash. That is faster, and keeps a file's launches nearly sorted.
  if (const int64_t number = ParseInteger(id).value_or(-1); number >= 0)
    return static_cast<uint64_t>(number) + 1;
  return id.empty() ? 0 : std::hash<std::string_view>()(id);
}

bool IsEventKey(std::string_view key) {
  constexpr auto kKeys = std::to_array<std::string_view>(
      {"name", "ph", "cat", "pid", "tid", "ts", "dur", "args", "id", "bp"});
  return std::ranges::find(kKeys, key) != kKeys.end();
}

bool IsEventStart(const char* at) {
  if (*at != '{') return false;
  at = SkipSpace(at + 1);
  if (*at != '"') return false;
  const std::string_view head(at + 1, sizeof "name");
  return IsEventKey(head.substr(0, head.find('"')));
}

size_t FindEventStart(std::string_view text) {
  size_t at = text.find('{');
  while (at != text.npos && !StartsEventAt(text, at)) at = text.find('{', at + 1);
  return at;
}

size_t FindLastEventStart(std::string_view text) {
  size_t at = text.rfind('{');
  while (at != text.npos && !StartsEventAt(text, at))
    at = at == 0 ? text.npos : text.rfind('{', at - 1);
  return at;
}

}  // namespace loopscope::inline formats
