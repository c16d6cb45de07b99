#include "formats/pickle/memory_snapshot.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "formats/pickle/history_builder.h"
#include "formats/pickle/pickle.h"

namespace loopscope::inline formats {
namespace {

// Reads a pickle's lists and dicts by the keys that snapshots have.
class SnapshotData {
 public:
  using Value = Pickle::Value;

  template <size_t kCount>
  using Keys = std::array<Value, kCount>;

  SnapshotData(ByteSource& bytes, const Progress& progress)
      : pickle_(bytes, progress), items_left_(kItemsPerByte * bytes.bytes_read()) {}

  const Pickle& pickle() const { return pickle_; }

  template <class... Names>
  Keys<sizeof...(Names)> KeysOf(Names... names) {
    return {pickle_.StringValue(names)...};
  }

  // The value of each key, or none where the dict lacks it.
  template <size_t kCount>
  Keys<kCount> Members(Value dict, const Keys<kCount>& keys) {
    Keys<kCount> values{};
    if (!pickle_.IsDict(dict)) return values;
    const std::span<const Value> items = Items(dict, scratch_);
    for (size_t at = 0; at < items.size(); at += 2) {
      const auto key = std::ranges::find(keys, items[at]);
      if (key != keys.end()) values[key - keys.begin()] = items[at + 1];
    }
    return values;
  }

  template <class Visit>
  void ForEach(Value list, const Visit& visit) {
    std::vector<Value> scratch;
    if (!pickle_.IsList(list)) return;
    for (const Value item : Items(list, scratch)) visit(item);
  }

  // Nothing unless it could be a size. The bound keeps the sum of all sizes from overflowing.
  std::optional<int64_t> Size(Value value) const {
    constexpr int64_t kMaxBlockBytes = int64_t{1} << 42;
    const int64_t bytes = pickle_.Integer(value).value_or(-1);
    return bytes >= 0 && bytes < kMaxBlockBytes ? std::optional(bytes) : std::nullopt;
  }

  std::optional<int64_t> Nanos(Value micros) const {
    constexpr int64_t kLatestMicros = (int64_t{1} << 62) / 1000;
    const int64_t time = pickle_.Integer(micros).value_or(-1);
    return time >= 0 && time < kLatestMicros ? std::optional(time * 1000) : std::nullopt;
  }

 private:
  static constexpr int64_t kItemsPerByte = 4;

  // A few references to one long list could stand for more items than any machine can visit.
  std::span<const Value> Items(Value container, std::vector<Value>& scratch) {
    const std::span<const Value> items = pickle_.Items(container, scratch);
    items_left_ -= std::ssize(items);
    if (items_left_ < 0)
      throw InputError("the pickle repeats its own lists far more often than a snapshot does");
    return items;
  }

  Pickle pickle_;
  int64_t items_left_;
  std::vector<Value> scratch_;
};

Table SegmentTable(const MemorySnapshot& snapshot) {
  Table table{.columns = {"Device", "Address", "Stream", "Pool", "Bytes", "Used bytes",
                          "Free bytes", "Live blocks", "Largest free block"},
              .holds = Table::Holds::kNoTimes};
  for (const MemoryHistory& history : snapshot.devices) {
    for (const MemoryHistory::Segment& one : history.segments) {
      table.rows.push_back(
          {{history.device, fmt::format("{:#x}", one.address), std::to_string(one.stream), one.pool,
            std::to_string(one.bytes), std::to_string(one.used_bytes),
            std::to_string(one.free_bytes()), std::to_string(one.live_blocks),
            std::to_string(one.largest_free_bytes)},
           history.device});
    }
  }
  return table;
}

class SnapshotReader {
 public:
  SnapshotReader(ByteSource& bytes, TraceBuilder& builder, const Progress& progress)
      : data_(bytes, progress), builder_(builder), progress_(progress) {}

  MemorySnapshot Read() {
    const auto [segments, traces, annotations] = data_.Members(
        pickle_.root(), data_.KeysOf("segments", "device_traces", "external_annotations"));
    if (!pickle_.IsList(segments) && pickle_.is_cut())
      throw InputError("the pickle is cut short before the end of any snapshot's segments");
    if (!pickle_.IsList(segments))
      throw InputError(
          R"(this pickle is no memory snapshot, since it has no "segments". Write one with )"
          R"(torch.cuda.memory._dump_snapshot("snapshot.pickle"))");
    if (pickle_.is_cut())
      builder_.Note(ProblemKind::kCutShort, 1,
                    pickle_.IsList(traces) ? "" : "only the state at the dump is known");
    int64_t device = 0;
    data_.ForEach(traces, [&](Value trace) {
      data_.ForEach(trace, [&](Value event) { ReadEvent(event, devices_[device]); });
      ++device;
    });
    data_.ForEach(segments, [&](Value segment) { ReadSegment(segment); });

    MemorySnapshot snapshot;
    const std::vector<int64_t> step_times = StepTimes(annotations);
    for (auto& [number, events] : devices_) {
      MemoryHistory& history =
          snapshot.devices.emplace_back(std::move(events).Finish(step_times, builder_.problems()));
      history.device = fmt::format("GPU {}", number);
      history.calls = stacks_.calls();
    }
    return snapshot;
  }

 private:
  using Value = Pickle::Value;

  // The sum of every size that counts. It bounds all totals.
  int64_t Counted(int64_t bytes) {
    constexpr int64_t kMaxSum = int64_t{1} << 61;
    all_bytes_ += bytes;
    if (all_bytes_ > kMaxSum) throw InputError("the sizes in the snapshot are impossibly large");
    return bytes;
  }

  SnapshotStacks::Stack StackOf(Value list) {
    const auto [known, is_new] = stack_of_list_.try_emplace(pickle_.IdentityOf(list));
    if (!is_new) return known->second;
    frames_.clear();
    data_.ForEach(list, [&](Value dict) {
      const auto [frame, is_new_dict] = frame_of_dict_.try_emplace(dict);
      if (is_new_dict) frame->second = FrameOf(data_.Members(dict, frame_keys_));
      frames_.push_back(frame->second);
    });
    known->second = stacks_.StackOf(frames_);
    return known->second;
  }

  // A snapshot that was rewritten may have a dict of its own for every frame of every stack.
  SnapshotStacks::Frame FrameOf(const SnapshotData::Keys<3>& members) {
    const auto [known, is_new] = frame_of_members_.try_emplace(members);
    if (is_new)
      known->second = stacks_.FrameOf(pickle_.Text(members[0]), pickle_.Text(members[1]),
                                      pickle_.Integer(members[2]).value_or(0));
    return known->second;
  }

  void ReadEvent(Value event, HistoryBuilder& history) {
    progress_.ReportEvery(Activity::Stage::kIndexing, ++events_, 0);
    const auto [verb, place, size, micros, frames, device_free] = data_.Members(event, event_keys_);
    const std::string_view action = pickle_.Text(verb);
    // A free is listed when it is asked for, and again once the block can be used anew.
    if (action == "free_requested" || action == "snapshot") return;
    const std::optional<int64_t> time = data_.Nanos(micros);
    const std::optional<int64_t> address = pickle_.Integer(place);
    const std::optional<int64_t> bytes = data_.Size(size);
    if (action == "oom")
      return history.Fail(time, std::max<int64_t>(0, pickle_.Integer(size).value_or(0)),
                          data_.Size(device_free), StackOf(frames));
    if (!address || !bytes)
      return builder_.Note(ProblemKind::kUnreadable, 1, "an event lacks its address or its size");
    if (action == "alloc")
      return history.Allocate(time, *address, Counted(*bytes), StackOf(frames));
    if (action == "free_completed") return history.Free(time, *address, Counted(*bytes));
    if (action == "segment_alloc" || action == "segment_map")
      return history.Reserve(time, Counted(*bytes));
    if (action == "segment_free" || action == "segment_unmap")
      return history.Reserve(time, -Counted(*bytes));
    builder_.Note(ProblemKind::kSkippedEvents, 1, fmt::format("the action \"{:.40}\"", action));
  }

  void ReadSegment(Value dict) {
    const auto [device, place, size, stream, type, is_expandable, blocks] =
        data_.Members(dict, segment_keys_);
    const std::optional<int64_t> bytes = data_.Size(size);
    if (!bytes) return builder_.Note(ProblemKind::kUnreadable, 1, "a segment lacks its size");
    HistoryBuilder& history = devices_[pickle_.Integer(device).value_or(0)];
    MemoryHistory::Segment segment{
        static_cast<uint64_t>(pickle_.Integer(place).value_or(0)),
        static_cast<uint64_t>(pickle_.Integer(stream).value_or(0)), std::string(pickle_.Text(type)),
        pickle_.Integer(is_expandable).value_or(0) != 0, Counted(*bytes)};
    uint64_t next = segment.address;
    data_.ForEach(blocks, [&](Value block) {
      const auto [at, rounded, requested, state, frames] = data_.Members(block, block_keys_);
      const int64_t held = Counted(data_.Size(rounded).value_or(0));
      // Before PyTorch 2.1, a block had no address of its own.
      const int64_t address = pickle_.Integer(at).value_or(static_cast<int64_t>(next));
      next += static_cast<uint64_t>(held);
      if (!pickle_.Text(state).starts_with("active")) {
        segment.largest_free_bytes = std::max(segment.largest_free_bytes, held);
        return;
      }
      segment.used_bytes += held;
      ++segment.live_blocks;
      history.AddLiveBlock(address, Counted(data_.Size(requested).value_or(held)), StackOf(frames));
    });
    history.AddSegment(std::move(segment));
  }

  // The ends of the profiler's steps, or else of the steps of the first optimizer.
  std::vector<int64_t> StepTimes(Value annotations) {
    std::vector<int64_t> of_profiler;
    std::vector<int64_t> of_optimizer;
    std::string_view optimizer;
    const auto keys = data_.KeysOf("stage", "name", "time_us");
    data_.ForEach(annotations, [&](Value annotation) {
      const auto [stage, title, micros] = data_.Members(annotation, keys);
      const std::string_view name = pickle_.Text(title);
      const std::optional<int64_t> time = data_.Nanos(micros);
      if (!time || pickle_.Text(stage) != "END") return;
      if (name.starts_with("ProfilerStep#")) of_profiler.push_back(*time);
      if (name.starts_with("Optimizer.step#") && optimizer.empty()) optimizer = name;
      if (name == optimizer && !name.empty()) of_optimizer.push_back(*time);
    });
    std::vector<int64_t>& times =
        of_profiler.size() >= of_optimizer.size() ? of_profiler : of_optimizer;
    std::ranges::sort(times);
    return times;
  }

  SnapshotData data_;
  const Pickle& pickle_ = data_.pickle();
  TraceBuilder& builder_;
  const Progress& progress_;
  SnapshotData::Keys<6> event_keys_ =
      data_.KeysOf("action", "addr", "size", "time_us", "frames", "device_free");
  SnapshotData::Keys<3> frame_keys_ = data_.KeysOf("name", "filename", "line");
  SnapshotData::Keys<7> segment_keys_ = data_.KeysOf("device", "address", "total_size", "stream",
                                                     "segment_type", "is_expandable", "blocks");
  SnapshotData::Keys<5> block_keys_ =
      data_.KeysOf("address", "size", "requested_size", "state", "frames");
  SnapshotStacks stacks_;
  std::unordered_map<const void*, SnapshotStacks::Stack> stack_of_list_;
  std::unordered_map<Value, SnapshotStacks::Frame> frame_of_dict_;
  std::map<SnapshotData::Keys<3>, SnapshotStacks::Frame> frame_of_members_;
  std::vector<SnapshotStacks::Frame> frames_;
  std::map<int64_t, HistoryBuilder> devices_;
  int64_t events_ = 0;
  int64_t all_bytes_ = 0;
};

}  // namespace

void ReadMemorySnapshot(ByteSource& bytes, TraceBuilder& builder, const Progress& progress) {
  auto snapshot = std::make_shared<MemorySnapshot>(SnapshotReader(bytes, builder, progress).Read());
  builder.AddTable(SegmentTable(*snapshot));
  builder.source().producer = "PyTorch memory snapshot";
  builder.source().memory = std::move(snapshot);
}

}  // namespace loopscope::inline formats
