#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "support/progress.h"
#include "trace/linker.h"
#include "trace/trace.h"

namespace loopscope::inline trace {

inline constexpr int64_t kMaxSlices = 200'000'000;
/// A time or a duration that a file does not give.
inline constexpr int64_t kNoTime = std::numeric_limits<int64_t>::min();

/// How much of a trace is wanted. Its slices and their times are the same in both, and so are its
/// problems, apart from those that only links reveal.
enum class Detail : uint8_t {
  kTotals,  ///< Without arguments, lanes and links.
  kAll,
};

/// States what a producer's events mean, at two points of `TraceBuilder::Finish`.
class Interpreter {
 public:
  virtual ~Interpreter() = default;
  /// Sets the kinds of slices and tracks. The slices are not yet sorted, nested or linked.
  virtual void Classify(Trace& trace) = 0;
  /// Refines the kinds, and fills in the purposes and the tables. It is called only for a trace
  /// with all its detail, which is otherwise finished.
  virtual void Describe(Trace& trace) = 0;
};

/// Takes events in any order. `Finish` pairs, sorts, nests, links and indexes them. The ids that
/// it gives out hold only until then.
class TraceBuilder {
 public:
  /// A name and a category, as ids.
  struct Words {
    StringId name = 0;
    StringId category = 0;
  };

  struct Slice {
    TrackId track = 0;
    int64_t start = 0;
    int64_t duration = 0;
    std::string_view name;
    std::string_view category;
    FrameId frame = kNoFrame;
    ArgsId args = kNoArgs;
    uint8_t flags = 0;
    std::optional<SliceKind> kind;  ///< Without one it is compute on a device, or else an operator.
    Purpose purpose = Purpose::kNone;
    std::optional<Words> words;  ///< If it is set, `name` and `category` are not looked at.
  };

  explicit TraceBuilder(Detail detail = Detail::kAll) : detail_(detail) {}

  bool wants_all() const { return detail_ == Detail::kAll; }
  SliceId size() const { return trace_.size(); }
  /// Makes room for `more` slices, and if that means growing, for the `expected` total.
  void Reserve(size_t more, size_t expected);

  /// The source that new processes belong to. There is one from the start.
  Source& source() { return trace_.sources.back(); }
  void AddSource(Source source);

  // Each of these is made on first request.
  Process& ProcessOf(std::string_view pid) { return trace_.processes[ProcessIndex(pid)]; }
  TrackId TrackOf(std::string_view pid, std::string_view tid);
  TrackId CounterOf(std::string_view pid, std::string_view name);
  Track& track(TrackId id) { return trace_.tracks[id]; }
  /// Moves all that is on `from` to `to`, for a file that says late what a track is.
  void JoinTracks(TrackId from, TrackId to) { joined_.emplace_back(from, to); }

  /// `json` is the text of a valid JSON object.
  ArgsId AddArgs(std::string_view json) { return wants_all() ? trace_.args.Add(json) : kNoArgs; }
  /// Returns what to add to the ids of `store`.
  ArgsId AddArgs(const ArgStore& store) { return trace_.args.Append(store); }

  /// For a reader that knows which of its slices share them.
  Words WordsOf(std::string_view name, std::string_view category);

  SliceId Add(const Slice& slice);
  /// An end closes the latest open begin of its group, in order of time. If the end has a
  /// `name`, it prefers a begin of that name.
  SliceId Begin(uint32_t group, Slice slice);
  void End(uint32_t group, int64_t time, ArgsId args, std::string_view name = "");
  /// A group is a small number, as this makes one of any text.
  uint32_t GroupOf(std::string_view key) { return group_keys_.Intern(key); }
  uint32_t GroupOf(TrackId track) {
    return GroupOf({reinterpret_cast<char*>(&track), sizeof track});
  }

  void AddSample(TrackId counter, int64_t time, double value);
  void AddTable(Table table);
  Meaning& meaning() { return trace_.meaning; }
  StringId Intern(std::string_view text) { return trace_.strings.Intern(text); }
  Linker& linker() { return linker_; }
  std::vector<Problem>& problems() { return trace_.problems; }
  void Note(ProblemKind kind, int64_t count = 1, std::string_view detail = "") {
    NoteProblem(trace_.problems, kind, count, detail);
  }

  Trace Finish(const Progress& progress = {}, Interpreter* interpreter = nullptr) &&;

 private:
  static constexpr SliceId kTimelessEnd = -2;
  struct Edge {
    int64_t time = 0;
    SliceId begin = kNoSlice;  // For an end it is none, or `kTimelessEnd`.
    ArgsId end_args = kNoArgs;
    StringId end_name = 0;
  };

  uint32_t ProcessIndex(std::string_view pid);
  std::vector<Edge>& EdgesOf(uint32_t group);
  void Close(SliceId slice, const Edge& end);
  void PlaceZeroEdges(std::vector<Edge>& edges);
  void PairEdges();
  void MoveSlices(const std::vector<SliceId>& old_ids);

  Detail detail_;
  Trace trace_{.sources = {Source()}};
  StringId no_name_ = trace_.strings.Intern("");
  StringId last_category_ = no_name_;
  bool first_source_unused_ = true;
  // Their ids are the indices of processes, tracks and groups.
  StringTable process_keys_;
  StringTable track_keys_;
  StringTable group_keys_;
  std::string key_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<std::pair<TrackId, TrackId>> joined_;
  Linker linker_{wants_all()};
};

}  // namespace loopscope::inline trace
