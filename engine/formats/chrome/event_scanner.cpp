#include "formats/chrome/event_scanner.h"

#include <algorithm>
#include <array>

#include "formats/chrome/json_repair.h"
#include "formats/chrome/plain_values.h"
#include "formats/chrome/timestamps.h"
#include "formats/limits.h"
#include "support/json.h"
#include "support/json_scanner.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

enum EventKey : uint8_t {
  kNameKey,
  kPhaseKey,
  kCategoryKey,
  kPidKey,
  kTidKey,
  kTimeKey,
  kDurationKey,
  kArgsKey,
  kIdKey,
  kBindingKey,  // An object is known for an event by one of the keys up to here.
  kScopedIdKey,
  kScopeKey,
  kBindIdKey,
  kFlowInKey,
  kFlowOutKey,
};

uint8_t EventKeyOf(std::string_view key) {
  constexpr auto kKeys =
      std::to_array<std::string_view>({"name", "ph", "cat", "pid", "tid", "ts", "dur", "args", "id",
                                       "bp", "id2", "scope", "bind_id", "flow_in", "flow_out"});
  return static_cast<uint8_t>(std::ranges::find(kKeys, key) - kKeys.begin());
}

enum ArgKey : uint8_t { kOtherArg, kLinkArg, kFrameArg };

uint8_t ArgKeyOf(std::string_view key) {
  if (key == "correlation" || key == "correlation_id" || key == "parent_name") return kLinkArg;
  return key == "frame" ? kFrameArg : kOtherArg;
}

// Each function returns where the value that it read ends, or null if that is not valid.
class EventScanner {
 public:
  EventScanner(EventBatch& batch, ChromeEvent& event) : batch_(batch), event_(event) {}

  const char* Scan(const char* at) {
    return platform::WithMasks(batch_.width, [&]<class Masks>(Masks /*masks*/) {
      return batch_.event_members.Scan<Masks>(
          at, [this](uint8_t key, const char* value) { return Field<Masks>(key, value); });
    });
  }

 private:
  // Producers quote numbers, and leave names as numbers, so every field is read as text.
  [[gnu::noinline]] const char* AnyText(const char* at, std::string_view& text) {
    text = {};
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

  template <class Masks>
  const char* Text(const char* at, std::string_view& text) {
    if (*at == '"') {
      const char* quote = PlainStringEnd<Masks>(at + 1);
      if (quote == nullptr) return AnyText(at, text);
      text = {at + 1, quote};
      return quote + 1;
    }
    const char* end = ShortNumberAt<Masks>(at).end;
    if (end == nullptr) return AnyText(at, text);
    text = {at, end};
    return end;
  }

  template <class Masks>
  const char* Time(const char* at, int64_t& nanos) {
    constexpr std::array<int64_t, 4> kNanosOfLastDecimal{0, 100, 10, 1};
    if (const auto [end, digits, decimals] = ShortNumberAt<Masks>(at);
        end != nullptr && decimals <= 3) {
      if (const int64_t micros = ValueOfDigits(at, digits); micros < kMaxMicros) {
        nanos = 1000 * micros;
        if (decimals > 0)
          nanos += ValueOfFewDigits(end - decimals, decimals) * kNanosOfLastDecimal[decimals];
        return end;
      }
    }
    return AnyTime(at, nanos);
  }

  [[gnu::noinline]] const char* AnyTime(const char* at, int64_t& nanos) {
    std::string_view text;
    const char* end = AnyText(at, text);
    nanos = MicrosToNanos(text).value_or(kNoTime);
    return end;
  }

  template <class Masks>
  const char* Id(const char* at, std::string_view& text, uint64_t& hash) {
    if (const auto [end, digits, decimals] = ShortNumberAt<Masks>(at);
        end != nullptr && decimals == 0) {
      text = {at, end};
      hash = ValueOfDigits(at, digits) + 1;
      return end;
    }
    const char* end = AnyText(at, text);
    hash = IdHash(text);
    return end;
  }

  template <class Masks>
  const char* Field(uint8_t key, const char* at) {
    std::string_view text;
    const char* end = nullptr;
    uint64_t hash = 0;
    switch (key) {
      case kNameKey:
        return Text<Masks>(at, event_.name);
      case kCategoryKey:
        return Text<Masks>(at, event_.category);
      case kPidKey:
        return Text<Masks>(at, event_.pid);
      case kTidKey:
        return Text<Masks>(at, event_.tid);
      case kTimeKey:
        return Time<Masks>(at, event_.time);
      case kDurationKey:
        return Time<Masks>(at, event_.duration);
      case kArgsKey:
        return *at == '{' ? Args<Masks>(at) : WrappedArgs(at);
      case kPhaseKey:
        end = Text<Masks>(at, text);
        event_.phase = text.size() == 1 ? text[0] : '?';
        return end;
      case kIdKey:
        end = Id<Masks>(at, event_.id_text, hash);
        event_.id += hash;
        return end;
      case kBindingKey:
        end = Text<Masks>(at, text);
        event_.binds_to_enclosing = text == "e";
        return end;
      default:
        return RareField(key, at);
    }
  }

  [[gnu::noinline]] const char* RareField(uint8_t key, const char* at) {
    if (key == kScopedIdKey && *at == '{') return ScopedId(at);
    std::string_view text;
    const char* end = AnyText(at, text);
    if (key == kScopeKey) event_.id += 3 * IdHash(text);
    if (key == kBindIdKey) event_.bind_id = IdHash(text);
    if (key == kFlowInKey) event_.flow_in = text == "true";
    if (key == kFlowOutKey) event_.flow_out = text == "true";
    return end;
  }

  // Arguments that are not an object, as Chrome's "__stripped__", become one.
  [[gnu::noinline]] const char* WrappedArgs(const char* at) {
    const char* end = ScanValue(at, 1);
    if (end == nullptr || *at == 'n') return end;
    std::string& object =
        batch_.texts.emplace_back(fmt::format(R"({{"args":{}}})", std::string_view(at, end)));
    object.append(kScanPadding, '\0');
    event_.args = {object.data(), object.size() - kScanPadding};
    return end;
  }

  const char* ScopedId(const char* at) {
    return ScanObject(at, [this](std::string_view key, const char* value) {
      const char* end = AnyText(value, event_.id_text);
      event_.id += IdHash(event_.id_text);
      event_.id_is_local = key == "local";
      return end;
    });
  }

  [[gnu::noinline]] const char* Frame(const char* at) {
    std::string_view text;
    const char* end = AnyText(at, text);
    if (const int64_t frame = ParseInteger(text).value_or(-1);
        frame >= 0 && std::in_range<FrameId>(frame))
      event_.frame = static_cast<FrameId>(frame);
    return end;
  }

  template <class Masks>
  const char* Arg(uint8_t key, const char* at) {
    if (key == kFrameArg) return Frame(at);
    if (key == kLinkArg) {
      std::string_view text;
      const char* end = Id<Masks>(at, text, event_.correlation);
      if (text == "0") event_.correlation = 0;
      return end;
    }
    if (*at == '"') {
      if (const char* quote = PlainStringEnd<Masks>(at + 1)) return quote + 1;
    } else if (const char* end = ShortNumberAt<Masks>(at).end) {
      return end;
    }
    return ScanValue(at, 2);
  }

  template <class Masks>
  const char* Args(const char* at) {
    bool has_any = false;
    const char* end = batch_.arg_members.Scan<Masks>(at, [&](uint8_t key, const char* value) {
      has_any = true;
      return Arg<Masks>(key, value);
    });
    if (end != nullptr && has_any) event_.args = {at, end};
    return end;
  }

  EventBatch& batch_;
  ChromeEvent& event_;
};

// Up to eight bytes of a text that need not be padded: its last, or else a sample of it.
uint64_t TailOf(std::string_view text) {
  const auto word_at = [&]<class Word>(size_t at, Word word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    return uint64_t{word};
  };
  const size_t size = text.size();
  if (size >= 8) return word_at(size - 8, uint64_t{});
  if (size >= 4) return word_at(0, uint32_t{}) << 32 | word_at(size - 4, uint32_t{});
  if (size == 0) return 0;
  return word_at(0, uint8_t{}) << 16 | word_at(size / 2, uint8_t{}) << 8 |
         word_at(size - 1, uint8_t{});
}

// Each label is looked for in one place only, so two that collide may each be numbered many times.
// That costs the mapper a little, and keeps this linear whatever the names are.
[[gnu::flatten]] uint32_t NumberLabels(std::span<ChromeEvent> events) {
  constexpr int kSlotBits = 10;
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  std::array<const ChromeEvent*, 1 << kSlotBits> slots{};
  const auto is_same = [](std::string_view a, std::string_view b) {
    if (a.size() != b.size() || TailOf(a) != TailOf(b)) return false;
    return a.size() <= 8 || (a.size() <= 16 ? std::memcmp(a.data(), b.data(), 8) == 0 : a == b);
  };
  uint32_t labels = 0;
  for (ChromeEvent& event : events) {
    const uint64_t hash = ((TailOf(event.name) + event.name.size()) * kOdd + TailOf(event.tid));
    const ChromeEvent*& known = slots[hash * kOdd >> (64 - kSlotBits)];
    if (known != nullptr && is_same(known->name, event.name) && is_same(known->tid, event.tid) &&
        is_same(known->category, event.category) && is_same(known->pid, event.pid)) {
      event.label = known->label;
    } else {
      event.label = labels++;
      known = &event;
    }
  }
  return labels;
}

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
    // A copy takes a few vector moves, where clearing the memory starts a slow string instruction.
    ChromeEvent& event = batch_.events.emplace_back(batch_.blank_event);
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

EventBatch::EventBatch() : event_members(EventKeyOf), arg_members(ArgKeyOf) {}

size_t EventBatch::Scan(std::string_view text, ChunkEnd chunk_end, bool keep_args) {
  events.clear();
  texts.clear();
  problems.clear();
  args = {};
  missing_commas = 0;
  event_members.MakeRoom();
  arg_members.MakeRoom();
  const char* end = text.data() + text.size();
  EntryScanner scanner(*this, end, chunk_end);
  const char* at = SkipSpace(text.data());
  while (at < end && *at != ']') {
    const char* next = scanner.Entry(at);
    if (next == nullptr) break;
    at = next;
  }
  labels = NumberLabels(events);
  if (keep_args) {
    for (ChromeEvent& event : events) {
      if (!event.args.empty() && event.phase != 'C' && event.phase != 'M')
        event.args_id = args.Add(event.args);
    }
    args.Seal();
  }
  return at - text.data();
}

[[gnu::noinline]] uint64_t IdHash(std::string_view id) {
  // A number is its own hash. That is faster, and keeps a file's launches nearly sorted.
  if (const int64_t number = ParseInteger(id).value_or(-1); number >= 0)
    return static_cast<uint64_t>(number) + 1;
  return id.empty() ? 0 : std::hash<std::string_view>()(id);
}

bool IsEventKey(std::string_view key) { return EventKeyOf(key) <= kBindingKey; }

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
