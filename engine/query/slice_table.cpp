
#include "analysis/efficiency/efficiency.h"
#include "analysis/slice_places.h"
#include "formats/exported.h"
#include "formats/rows/slice_rows.h"
#include "query/lazy.h"
#include "query/trace_tables.h"
#include "support/error.h"
#include "trace/slice_args.h"

namespace loopscope::query {
namespace {

using OfSlice = std::function<SliceId(SliceId)>;

// What several columns need. Each part is made by the first column that is read.
class SliceFacts {
 public:
  struct Work {
    std::vector<int8_t> classes;
    std::vector<SliceId> callers;
  };
  // Of the call of an operator, and by the longest piece of that call's work.
  using Costs = std::unordered_map<SliceId, OperatorCost>;

  explicit SliceFacts(AnalysisSource analysis) : analysis_(std::move(analysis)) {}

  const Analysis& analysis() const { return analysis_(); }
  const SlicePlaces& places() {
    return places_.Get([this] { return SlicePlaces(analysis()); });
  }
  const Work& work() {
    return work_.Get([this] { return ClassifyAll(); });
  }
  const Costs& costs() {
    return costs_.Get([this] { return FindCosts(); });
  }

 private:
  Work ClassifyAll() const {
    const Trace& trace = analysis().trace();
    Work all{std::vector<int8_t>(trace.size(), Labels::kNull), std::vector(trace.size(), kNoSlice)};
    WorkClassifier(analysis()).ForEach([&](const ClassifiedWork& one) {
      all.classes[one.slice] = static_cast<int8_t>(one.work_class);
      all.callers[one.slice] = one.caller;
    });
    return all;
  }

  // A call's FLOPs must be on one row, so that any sum of them is right. That is its main kernel.
  Costs FindCosts() {
    const Trace& trace = analysis().trace();
    const std::vector<SliceId>& callers = work().callers;
    Costs costs;
    for (const OperatorRow& row : MeasureEfficiency(analysis()).operators) {
      if (!row.cost.flops && !row.cost.bytes) continue;
      std::unordered_map<uint64_t, SliceId> longest;
      for (const SliceId slice : row.slices) {
        // A captured operator is called again by each replay.
        const SliceId launch = trace.LaunchOf(slice);
        const bool is_replayed =
            launch != kNoSlice && trace.PurposeOf(launch) == Purpose::kReplaying;
        SliceId& best =
            longest.try_emplace(PairKey(callers[slice], is_replayed ? launch : kNoSlice), slice)
                .first->second;
        if (trace.slices.self[slice] > trace.slices.self[best]) best = slice;
      }
      for (const auto& [call, slice] : longest) costs.emplace(slice, row.cost);
    }
    return costs;
  }

  AnalysisSource analysis_;
  Lazy<SlicePlaces> places_;
  Lazy<Work> work_;
  Lazy<Costs> costs_;
};

class SliceColumns {
 public:
  SliceColumns(const Trace& trace, const AnalysisSource& analysis)
      : trace_(trace), facts_(std::make_shared<SliceFacts>(analysis)) {}

  std::vector<Column> All() && {
    AddExported();
    AddRoleAndRank();
    AddPlaces();
    AddOwners();
    AddCost("flops", &OperatorCost::flops);
    AddCost("bytes", &OperatorCost::bytes);
    return std::move(columns_);
  }

 private:
  static std::optional<int64_t> IdOrNull(SliceId slice) {
    return slice != kNoSlice ? std::optional<int64_t>(slice) : std::nullopt;
  }
  // The slice on the host that stands for this one, which may be `kNoSlice`.
  static SliceId OnHost(const Trace& trace, SliceId slice) {
    return trace.IsOfDevice(slice) ? trace.LaunchOf(slice) : slice;
  }
  static Labels Strings(const Trace& trace, std::function<int32_t(size_t)> label_of) {
    return {trace.strings.size(),
            [&trace](int32_t label) -> std::string_view { return trace.strings[label]; },
            std::move(label_of)};
  }
  static OfSlice OperatorOf(SliceFacts& facts) {
    return [&analysis = facts.analysis(), &callers = facts.work().callers](SliceId slice) {
      const Trace& trace = analysis.trace();
      if (!trace.IsOfDevice(slice)) return analysis.OperatorAround(slice);
      return callers[slice] != kNoSlice ? callers[slice]
                                        : analysis.OperatorAround(trace.LaunchOf(slice));
    };
  }

  template <class Getter>
  void Add(const char* name, const Getter& values) {
    columns_.emplace_back(name, [values] { return values; });
  }
  // The column keeps the facts, and through them the trace.
  template <class Make>
  void AddAnalysed(const char* name, Make make) {
    columns_.emplace_back(name, [facts = facts_, make] { return make(*facts); });
  }
  void AddTime(const char* name, const std::vector<int64_t>& times, uint8_t unknown) {
    Add(name, Integers([&times, &flags = trace_.slices.flags, unknown](size_t row) {
          return (flags[row] & unknown) == 0 ? std::optional(times[row]) : std::nullopt;
        }));
  }
  void AddOfTrack(const char* name, const std::function<std::string(const Track&)>& text_of) {
    std::vector<std::string> texts;
    std::ranges::transform(trace_.tracks, std::back_inserter(texts), text_of);
    Add(name, Labels::Of(std::move(texts), [&tracks = trace_.slices.track](size_t row) {
          return static_cast<int32_t>(tracks[row]);
        }));
  }

  void AddExported() {
    using namespace slice_flag;
    const Trace& trace = trace_;
    const Trace::Slices& slices = trace.slices;
    Add("id", Integers([](size_t row) { return row; }));
    Add("name", Strings(trace, [&slices](size_t row) { return slices.name[row]; }));
    Add("category", Strings(trace, [&slices](size_t row) { return slices.category[row]; }));
    Add("kind", Labels{size_t{UINT8_MAX} + 1,
                       [](int32_t flags) { return RowKindName(static_cast<uint8_t>(flags)); },
                       [&slices](size_t row) { return slices.flags[row]; }});
    AddTime("start_ns", slices.start, kNoStart);
    AddTime("duration_ns", slices.duration, kNoDuration | kUnfinished);
    AddTime("self_ns", slices.self, kNoDuration | kUnfinished);
    Add("unfinished",
        Integers([&slices](size_t row) { return (slices.flags[row] & kUnfinished) != 0 ? 1 : 0; }));
    AddOfTrack("pid",
               [&](const Track& track) { return ExportedProcess(trace, track.process).pid; });
    AddOfTrack("process", [&](const Track& track) { return trace.ProcessTitle(track.process); });
    AddOfTrack("tid", &Track::tid);
    AddOfTrack("thread", &Track::Title);
    Add("parent_id", Integers([&slices](size_t row) { return IdOrNull(slices.parent[row]); }));
    Add("launch_id", Integers([&trace](size_t row) {
          return IdOrNull(trace.LaunchOf(static_cast<SliceId>(row)));
        }));
    columns_.emplace_back("args", [&trace] {
      return Texts([args = std::make_shared<SliceArgs>(trace)](size_t row) {
        return args->Text(static_cast<SliceId>(row));
      });
    });
  }

  void AddRoleAndRank() {
    AddAnalysed("role", [](SliceFacts& facts) {
      // In the order of `SliceKind`.
      return Labels::Of({"operator", "annotation", "python", "runtime", "compute", "copy",
                         "communication", "overhead", "wait", "repeat", "other"},
                        [&analysis = facts.analysis()](size_t row) {
                          return static_cast<int32_t>(analysis.Kind(static_cast<SliceId>(row)));
                        });
    });
    AddAnalysed("rank", [](SliceFacts& facts) {
      return Integers([&analysis = facts.analysis()](size_t row) {
        return analysis.ranks()[analysis.RankOf(static_cast<SliceId>(row))].number;
      });
    });
  }

  void AddPlaces() {
    AddAnalysed("step", [&trace = trace_](SliceFacts& facts) {
      return Integers([&trace, &places = facts.places()](size_t row) {
        const auto slice = static_cast<SliceId>(row);
        return std::optional<int64_t>(places.StepOf({OnHost(trace, slice), slice}));
      });
    });
    AddAnalysed("phase", [&trace = trace_](SliceFacts& facts) {
      // A label is a `Purpose` of training, or after those, the serving phase of a step.
      constexpr auto kFirstStep = static_cast<int32_t>(Purpose::kDataLoading) + 1;
      const std::vector<TraceStep>& steps = facts.analysis().marked().steps;
      const auto text_of = [&steps](int32_t label) -> std::string_view {
        if (label >= kFirstStep) return steps[label - kFirstStep].phase;
        const auto purpose = static_cast<Purpose>(label);
        return purpose >= Purpose::kForward ? TrainingPhaseKey(purpose) : "";
      };
      const bool has_phases = !facts.analysis().phases().empty();
      const auto label_of = [&trace, &steps, has_phases, &places = facts.places()](size_t row) {
        const Link work{OnHost(trace, static_cast<SliceId>(row)), static_cast<SliceId>(row)};
        const std::optional<size_t> step = has_phases ? places.StepOf(work) : std::nullopt;
        if (step && StepPhase::IsOfServing(steps[*step].phase))
          return kFirstStep + static_cast<int32_t>(*step);
        const Purpose phase =
            work.from != kNoSlice ? places.TrainingPhaseOf(work.from) : Purpose::kNone;
        return phase != Purpose::kNone ? static_cast<int32_t>(phase) : Labels::kNull;
      };
      return Labels{kFirstStep + steps.size(), text_of, label_of};
    });
  }

  void AddOwners() {
    AddAnalysed("class", [](SliceFacts& facts) {
      return Labels{kWorkClasses,
                    [](int32_t label) { return ClassKey(static_cast<WorkClass>(label)); },
                    [&classes = facts.work().classes](size_t row) { return classes[row]; }};
    });
    AddAnalysed("operator", [&trace = trace_](SliceFacts& facts) {
      const NameTable& names = facts.analysis().names();
      const auto label_of = [&trace, &names, operator_of = OperatorOf(facts)](size_t row) {
        const auto slice = static_cast<SliceId>(row);
        if (const NamedOperator* named = RowOf(trace.meaning.operators, slice))
          return static_cast<int32_t>(names.IdOfString(named->name));
        const SliceId call = operator_of(slice);
        return call != kNoSlice ? static_cast<int32_t>(names.IdOf(call)) : Labels::kNull;
      };
      return Labels{names.size(),
                    [&names](int32_t label) -> std::string_view { return names[label]; }, label_of};
    });
    AddAnalysed("operator_id", [](SliceFacts& facts) {
      return Integers([operator_of = OperatorOf(facts)](size_t row) {
        return IdOrNull(operator_of(static_cast<SliceId>(row)));
      });
    });
    AddAnalysed("module", [&trace = trace_](SliceFacts& facts) {
      const Analysis& analysis = facts.analysis();
      const Ownership& ownership = analysis.ownership();
      std::vector<std::string> paths;
      paths.reserve(ownership.modules().size());
      for (int32_t module = 0; module < std::ssize(ownership.modules()); ++module)
        paths.push_back(ownership.PathOf(module));
      return Labels::Of(std::move(paths), [&trace, &analysis, &ownership](size_t row) {
        const auto slice = static_cast<SliceId>(row);
        return ownership.ModuleOf(
            trace.IsOfDevice(slice) ? analysis.OriginOf({trace.LaunchOf(slice), slice}) : slice);
      });
    });
  }

  void AddCost(const char* name, std::optional<double> OperatorCost::* amount) {
    AddAnalysed(name, [amount](SliceFacts& facts) {
      return Reals([amount, &costs = facts.costs()](size_t row) {
        const auto cost = costs.find(static_cast<SliceId>(row));
        return cost != costs.end() ? cost->second.*amount : std::nullopt;
      });
    });
  }

  const Trace& trace_;
  std::shared_ptr<SliceFacts> facts_;
  std::vector<Column> columns_;
};

}  // namespace

Table SliceTable(const Trace& trace, const AnalysisSource& analysis) {
  if (trace.tracks.empty() &&
      (!trace.tables.empty() || trace.is_of_stacks() || trace.is_of_snapshots()))
    throw InputError("this file has no timeline, and so no slices. See loopscope summary");
  return {"slice", [&trace] { return static_cast<size_t>(trace.size()); },
          SliceColumns(trace, analysis).All()};
}

}  // namespace loopscope::query
