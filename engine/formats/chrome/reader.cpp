#include "formats/chrome/reader.h"

#include "formats/chrome/event_mapper.h"
#include "formats/chrome/json_repair.h"
#include "formats/limits.h"
#include "support/json.h"
#include "support/json_scanner.h"
#include "support/parallel.h"
#include "support/text.h"

// The file is cut into chunks where an event seems to start, and each is scanned on any thread as
// if it were all events. The chunks are then taken in order. Where the guess was wrong, as in the
// members around the list, the text is held and read again in its true context.

namespace loopscope::inline formats {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 18;
constexpr size_t kWaitingChunks = 4;  // Scanned, but not yet taken.

struct Chunk {
  std::vector<char> buffer;
  std::string_view text;
  ChunkEnd chunk_end = ChunkEnd::kUnknown;
  double fraction_read = 0;
  bool is_first = false;  // That one never starts among events.
  EventBatch batch;
  size_t scanned = 0;
};

class ChunkCutter {
 public:
  explicit ChunkCutter(ByteSource& bytes) : bytes_(bytes) {}

  bool Next(Chunk& chunk) {
    if (ended_) return false;
    chunk.buffer.resize(kChunkBytes + kScanPadding);
    char* start = chunk.buffer.data();
    const size_t held = rest_.copy(start, rest_.size());
    const size_t size = held + bytes_.Read({start + held, kChunkBytes - held});
    std::fill_n(start + size, kScanPadding, '\0');
    ended_ = size < kChunkBytes;
    const size_t half = size / 2;
    const size_t event =
        ended_ ? std::string_view::npos : FindLastEventStart({start + half, size - half});
    const size_t cut = event == std::string_view::npos ? size : half + event;
    rest_.assign(start + cut, size - cut);
    std::fill_n(start + cut, kScanPadding, '\0');
    chunk.text = {start, cut};
    chunk.is_first = !std::exchange(has_begun_, true);
    chunk.chunk_end =
        ended_ ? ChunkEnd::kEndOfFile : (cut < size ? ChunkEnd::kBeforeEvent : ChunkEnd::kUnknown);
    chunk.fraction_read = bytes_.fraction_read();
    return true;
  }

 private:
  ByteSource& bytes_;
  std::string rest_;
  bool has_begun_ = false;
  bool ended_ = false;
};

// Follows the structure around the events.
class DocumentReader {
 public:
  explicit DocumentReader(TraceBuilder& builder) : builder_(builder), mapper_(builder) {}

  void Take(const Chunk& chunk) {
    chunk_end_ = chunk.chunk_end;
    fraction_read_ = chunk.fraction_read;
    if (held_.empty() && AmongEvents()) {
      Commit(chunk.batch);
      held_ = chunk.text.substr(chunk.scanned);
    } else {
      held_ += chunk.text;
    }
    // Trying again only at twice the size keeps one huge value from taking quadratic time.
    if (held_.empty() || (held_.size() < retry_size_ && chunk_end_ != ChunkEnd::kEndOfFile)) return;
    held_.append(kScanPadding, '\0');
    std::string_view rest(held_.data(), held_.size() - kScanPadding);
    while (Step(rest)) {
    }
    held_ = std::string(rest);
    retry_size_ = std::min(2 * held_.size(), kMaxHeldBytes + 1);
    if (held_.size() > kMaxHeldBytes) {
      throw InputError("the JSON has a value of more than {}, which is the limit",
                       FormatBytes(kMaxHeldBytes));
    }
  }

  bool Finish() {
    mapper_.Finish();
    const bool is_whole = place_ == Place::kTop || (place_ == Place::kLines && held_.empty());
    if (!is_whole) {
      builder_.Note(ProblemKind::kCutShort, 1,
                    place_ == Place::kList && held_.empty() ? "its list is not closed" : "");
    }
    return mapper_.events() > 0 || (has_list_ && builder_.problems().empty());
  }

 private:
  enum class Place : uint8_t { kTop, kLines, kList, kRoot, kRootList };

  bool AmongEvents() const { return place_ != Place::kTop && place_ != Place::kRoot; }

  void Commit(const EventBatch& batch) {
    const auto slices = static_cast<double>(builder_.size() + batch.events.size());
    builder_.Reserve(batch.events.size(),
                     fraction_read_ > 0 ? static_cast<size_t>(1.1 * slices / fraction_read_) : 0);
    mapper_.Add(batch);
    if (place_ != Place::kLines) builder_.Note(ProblemKind::kMisplacedCommas, batch.missing_commas);
  }

  // Takes something off the front of `rest`. Returns false if it needs more text for that.
  bool Step(std::string_view& rest) {
    rest.remove_prefix(SkipSpace(rest.data()) - rest.data());
    if (rest.empty()) return false;
    if (place_ == Place::kTop) return StepAtTop(rest);
    if (place_ == Place::kRoot) return StepInRoot(rest);
    rest.remove_prefix(batch_.Scan(rest, chunk_end_, builder_.wants_all()));
    Commit(batch_);
    if (!rest.starts_with(']')) return false;
    return Enter(place_ == Place::kRootList ? Place::kRoot : Place::kTop, rest, 1);
  }

  bool Enter(Place place, std::string_view& rest, size_t length) {
    place_ = place;
    rest.remove_prefix(length);
    return true;
  }

  bool StepAtTop(std::string_view& rest) {
    if (rest.starts_with(kByteOrderMark)) return Enter(place_, rest, kByteOrderMark.size());
    if (rest[0] == '[') {
      has_list_ = true;
      return Enter(Place::kList, rest, 1);
    }
    if (rest[0] != '{') return Skip(rest, Place::kList);
    if (!IsEventStart(rest.data())) return Enter(Place::kRoot, rest, 1);
    // An event, unless it is a root with a "name" or an "id".
    const size_t phase = rest.find(R"("ph")");
    const bool is_event = phase < rest.substr(0, phase).find(R"("traceEvents")");
    return is_event ? Enter(Place::kLines, rest, 0) : Enter(Place::kRoot, rest, 1);
  }

  bool StepInRoot(std::string_view& rest) {
    if (rest[0] == ',' || rest[0] == '}')
      return Enter(rest[0] == '}' ? Place::kTop : Place::kRoot, rest, 1);
    bool has_escapes = false;
    const char* key_end = rest[0] == '"' ? ScanString(rest.data() + 1, has_escapes) : nullptr;
    if (key_end == nullptr || *SkipSpace(key_end + 1) != ':') return Skip(rest, Place::kRootList);
    const std::string key = Unescape({rest.data() + 1, key_end});
    const size_t value = SkipSpace(SkipSpace(key_end + 1) + 1) - rest.data();
    if (key == "traceEvents" && rest.substr(value).starts_with('[')) {
      has_list_ = true;
      return Enter(Place::kRootList, rest, value + 1);
    }
    return StepOverMember(key, rest, value);
  }

  // Of a key that is repeated the last counts, but reports that follow each other are all kept:
  // TVM's calls are joined, and onert's sessions become a list.
  void Keep(const std::string& key, std::string json) {
    std::string& kept = builder_.source().metadata[key];
    if (key == "Execution_Data" && !kept.empty()) {
      if (!kept.starts_with("[{")) kept = '[' + kept + ']';
      kept.back() = ',';
      kept.append(json).push_back(']');
      return;
    }
    const auto has_items = [](const std::string& text) {
      return text.starts_with('[') && text.find('{') != text.npos;
    };
    if (key != "calls" || !has_items(kept)) {
      kept = std::move(json);
    } else if (has_items(json)) {
      kept.back() = ',';
      kept.append(json, 1);
    }
  }

  bool StepOverMember(const std::string& key, std::string_view& rest, size_t value) {
    const char* end = ScanValue(rest.data() + value);
    if (end != nullptr && (*SkipSpace(end) == ',' || *SkipSpace(end) == '}')) {
      Keep(key, std::string(rest.data() + value, end));
      return Enter(place_, rest, end - rest.data());
    }
    // Valid text that is only incomplete is not worth repairing until there is no more of it.
    if (chunk_end_ != ChunkEnd::kEndOfFile && rest.size() > kMaxEventBytes) return false;
    RepairedJson repaired = RepairJson(rest.substr(value));
    const bool is_cut = repaired.outcome == RepairedJson::Outcome::kCut;
    if (is_cut && chunk_end_ != ChunkEnd::kEndOfFile) return false;
    if (repaired.outcome == RepairedJson::Outcome::kUnreadable) return Skip(rest, Place::kRootList);
    if (!repaired.json.empty()) Keep(key, std::move(repaired.json));
    for (const Problem& problem : repaired.problems) MergeProblem(builder_.problems(), problem);
    return Enter(place_, rest, value + repaired.length);
  }

  // Passes over what cannot be read, to the next event, which is then in a `list`.
  bool Skip(std::string_view& rest, Place list) {
    const size_t event = FindEventStart(rest);
    if (event == rest.npos) {
      const bool may_go_on = chunk_end_ != ChunkEnd::kEndOfFile && rest.size() < kMaxEventBytes;
      if (may_go_on || (chunk_end_ == ChunkEnd::kEndOfFile && place_ == Place::kRoot)) return false;
    }
    NoteUnreadable(builder_.problems(), rest, rest.size());
    return event == rest.npos ? Enter(place_, rest, rest.size()) : Enter(list, rest, event);
  }

  TraceBuilder& builder_;
  EventMapper mapper_;
  EventBatch batch_;
  Place place_ = Place::kTop;
  bool has_list_ = false;
  std::string held_;
  size_t retry_size_ = 0;
  ChunkEnd chunk_end_ = ChunkEnd::kUnknown;
  double fraction_read_ = 0;
};

}  // namespace

bool ReadChromeTrace(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  ChunkCutter cutter(bytes);
  DocumentReader document(builder);
  const bool keep_args = builder.wants_all();
  std::vector<Chunk> chunks(WorkerCount() + kWaitingChunks);
  InPipeline(
      chunks.size(), [&](size_t slot) { return cutter.Next(chunks[slot]); },
      [&](size_t slot) {
        Chunk& chunk = chunks[slot];
        if (!chunk.is_first)
          chunk.scanned = chunk.batch.Scan(chunk.text, chunk.chunk_end, keep_args);
      },
      [&](size_t slot) {
        document.Take(chunks[slot]);
        progress.ReportRead(chunks[slot].fraction_read);
      });
  return document.Finish();
}

}  // namespace loopscope::inline formats
