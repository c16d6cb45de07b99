#include "trace/combine.h"

#include "trace/slice_args.h"
#include "trace/track_order.h"

namespace loopscope::inline trace {
namespace {

class Appender {
 public:
  Appender(TraceBuilder& builder, const Trace& trace, const Region& region,
           const TraceRewriter* rewriter)
      : builder_(builder),
        trace_(trace),
        region_(region),
        rewriter_(rewriter),
        tracks_(trace.tracks.size(), kNoTrack),
        shifts_(trace.tracks.size()) {}

  void AddSource(uint32_t index, const Source& source) {
    const Source& old = trace_.sources[index];
    const int64_t shift = source.offset - old.offset + old.clock_base - source.clock_base;
    builder_.AddSource(rewriter_ != nullptr ? rewriter_->Describe(source) : source);
    for (TrackId id = 0; id < trace_.tracks.size(); ++id) {
      if (region_.HasTrack(id) && trace_.processes[trace_.tracks[id].process].source == index)
        AddTrack(id, shift);
    }
    for (Table table : trace_.tables) {
      if (table.source != index) continue;
      for (Table::Row& row : table.rows) {
        for (std::string& cell : row.cells) cell = Text(cell);
      }
      builder_.AddTable(std::move(table));
    }
  }

  void AddSlices(const Retiming& retime = nullptr) {
    const Trace::Slices& slices = trace_.slices;
    std::vector<std::optional<std::string>> rewritten(trace_.strings.size());
    const auto text = [&](StringId id) -> std::string_view {
      if (rewriter_ == nullptr) return trace_.strings[id];
      std::optional<std::string>& known = rewritten[id];
      return known ? *known : known.emplace(Text(trace_.strings[id]));
    };
    std::vector<SliceId> new_ids(trace_.size(), kNoSlice);
    for (SliceId slice = 0; slice < trace_.size(); ++slice) {
      const TrackId track = slices.track[slice];
      if (!region_.Holds(trace_, slice)) continue;
      const std::optional<NewTimes> times =
          retime ? retime(slice)
                 : NewTimes{slices.start[slice] + shifts_[track], slices.duration[slice]};
      if (!times) continue;
      new_ids[slice] = builder_.Add(
          {tracks_[track], trace_.Has(slice, slice_flag::kNoStart) ? kNoTime : times->start,
           times->duration, text(slices.name[slice]), text(slices.category[slice]),
           trace_.Frame(slice), ArgsOf(slice),
           static_cast<uint8_t>(slices.flags[slice] & ~(slice_flag::kStray | slice_flag::kSuspect)),
           slices.kind[slice], slices.purpose.empty() ? Purpose::kNone : slices.purpose[slice]});
    }
    for (const Links* links : {&trace_.launches, &trace_.flows}) {
      for (const auto [from, to] : links->all()) {
        if (new_ids[from] != kNoSlice && new_ids[to] != kNoSlice)
          builder_.linker().AddLink({new_ids[from], new_ids[to]});
      }
    }
    AddMeaning(new_ids);
  }

 private:
  void AddMeaning(const std::vector<SliceId>& new_ids) {
    Meaning moved = trace_.meaning;
    moved.MoveSlices(new_ids);
    for (NamedOperator& row : moved.operators)
      row.name = builder_.Intern(Text(trace_.strings[row.name]));
    Meaning& all = builder_.meaning();
    const auto append = [](auto& table, const auto& more) {
      table.insert(table.end(), more.begin(), more.end());
    };
    append(all.devices, moved.devices);
    append(all.phases, moved.phases);
    append(all.waits, moved.waits);
    append(all.collectives, moved.collectives);
    append(all.operators, moved.operators);
    if (moved.facts != nullptr) all.facts = moved.facts;
  }

  std::string Text(const std::string& text) const {
    return rewriter_ != nullptr ? rewriter_->Text(text) : text;
  }

  ArgsId ArgsOf(SliceId slice) {
    const Trace::Slices& slices = trace_.slices;
    if (slices.args.empty()) return kNoArgs;
    if (rewriter_ == nullptr && (slices.end_args.empty() || slices.end_args[slice] == kNoArgs))
      return slices.args[slice] == kNoArgs ? kNoArgs : slices.args[slice] + args_base_;
    const std::string_view json = args_.Text(slice);
    if (json.empty()) return kNoArgs;
    return rewriter_ != nullptr ? builder_.AddArgs(rewriter_->Args(json)) : builder_.AddArgs(json);
  }

  void AddTrack(TrackId id, int64_t shift) {
    const Track& track = trace_.tracks[id];
    const Process& process = trace_.processes[track.process];
    const std::string pid = Text(process.pid);
    Process& copy = builder_.ProcessOf(pid);
    copy = {copy.source, pid, Text(process.name), Text(process.label), process.sort_index};
    shifts_[id] = shift;
    tracks_[id] = track.counter ? builder_.CounterOf(pid, Text(track.name))
                                : builder_.TrackOf(pid, Text(track.tid));
    Track& added = builder_.track(tracks_[id]);
    added.name = Text(track.name);
    added.sort_index = track.sort_index;
    added.kind = track.kind;
    added.worker = track.worker;
    if (track.device) added.device = first_device_ + *track.device;
    if (!track.counter) return;
    // The last sample before the range is the value with which it starts.
    const std::span<const Counter::Sample> samples = track.counter->samples();
    for (size_t i = track.counter->IndexAt(region_.begin);
         i < samples.size() && samples[i].time <= region_.end; ++i) {
      builder_.AddSample(tracks_[id], std::max(samples[i].time, region_.begin) + shift,
                         samples[i].value);
    }
  }

  TraceBuilder& builder_;
  const Trace& trace_;
  const Region& region_;
  const TraceRewriter* rewriter_;
  std::vector<TrackId> tracks_;
  std::vector<int64_t> shifts_;
  uint32_t first_device_ = static_cast<uint32_t>(builder_.meaning().devices.size());
  SliceArgs args_{trace_};
  ArgsId args_base_ = rewriter_ == nullptr ? builder_.AddArgs(trace_.args) : 0;
};

}  // namespace

void AppendTrace(TraceBuilder& builder, const Trace& trace, std::span<const Source> sources,
                 const Region& region, const TraceRewriter* rewriter) {
  Appender appender(builder, trace, region, rewriter);
  for (uint32_t index = 0; index < sources.size(); ++index)
    appender.AddSource(index, sources[index]);
  appender.AddSlices();
  for (const Problem& problem : trace.problems) {
    if (!problem.is_from_slices()) MergeProblem(builder.problems(), problem);
  }
}

Trace WithOffsets(const Trace& trace, std::span<const int64_t> offsets, const Progress& progress) {
  std::vector<Source> sources = trace.sources;
  for (size_t i = 0; i < std::min(sources.size(), offsets.size()); ++i)
    sources[i].offset = offsets[i];
  TraceBuilder builder;
  builder.Reserve(trace.size(), 0);
  AppendTrace(builder, trace, sources);
  return std::move(builder).Finish(progress);
}

Trace Retimed(const Trace& trace, const Retiming& retime) {
  Region without_counters;
  for (const Track& track : trace.tracks) without_counters.tracks.push_back(!track.counter);
  TraceBuilder builder;
  Appender appender(builder, trace, without_counters, nullptr);
  for (uint32_t index = 0; index < trace.sources.size(); ++index)
    appender.AddSource(index, trace.sources[index]);
  appender.AddSlices(retime);
  Trace retimed = std::move(builder).Finish();
  retimed.problems.clear();
  return retimed;
}

Trace Extracted(const Trace& trace, const Region& region, const TraceRewriter* rewriter,
                const Progress& progress) {
  TraceBuilder builder;
  AppendTrace(builder, trace, trace.sources, region, rewriter);
  return std::move(builder).Finish(progress);
}

}  // namespace loopscope::inline trace
