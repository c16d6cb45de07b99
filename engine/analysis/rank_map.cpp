#include "analysis/rank_map.h"

#include <fmt/format.h>

#include <set>

#include "analysis/ownership/graph_captures.h"
#include "support/text.h"

namespace loopscope::inline analysis {
namespace {

// Where the importer names no workers, each process that launches work is one.
std::vector<std::string> WorkerOfEachTrack(const Trace& trace) {
  std::vector<std::string> workers;
  std::vector<bool> names_workers(trace.sources.size());
  for (const Track& track : trace.tracks) {
    workers.push_back(track.worker);
    if (!track.worker.empty()) names_workers[trace.processes[track.process].source] = true;
  }
  std::vector<std::optional<uint32_t>> launcher(trace.tracks.size());
  for (const Link& link : trace.launches.all()) {
    std::optional<uint32_t>& known = launcher[trace.slices.track[link.to]];
    if (!known) known = trace.ProcessOf(link.from);
  }
  // A stream whose launches were not recorded goes with the others of its device.
  std::map<uint32_t, uint32_t> launcher_of_process;
  for (TrackId track = 0; track < launcher.size(); ++track) {
    const std::optional<uint32_t> process = launcher[track];
    if (!process) continue;
    launcher_of_process[*process] = *process;
    launcher_of_process.emplace(trace.tracks[track].process, *process);
  }
  for (TrackId track = 0; track < launcher.size(); ++track) {
    const uint32_t process = launcher[track].value_or(trace.tracks[track].process);
    const auto known = launcher_of_process.find(process);
    if (known != launcher_of_process.end() && !names_workers[trace.processes[process].source])
      workers[track] = trace.ProcessTitle(known->second);
  }
  return workers;
}

std::vector<TimeSpan> ExtentOfEachSource(const Trace& trace) {
  if (trace.sources.size() == 1) return {{trace.traced_start(), trace.traced_end()}};
  std::vector<TimeSpan> spans(trace.sources.size(), {trace.end_time, trace.start_time});
  for (const SliceId slice : trace.ids()) {
    if (trace.Has(slice, slice_flag::kNoStart | slice_flag::kStray)) continue;
    TimeSpan& span = spans[trace.processes[trace.ProcessOf(slice)].source];
    span = {std::min(span.begin, trace.slices.start[slice]),
            std::max(span.end, SpanOf(trace, slice).end)};
  }
  return spans;
}

TraceRank WholeSourceRank(const Trace& trace, uint32_t index, TimeSpan extent) {
  const Source& source = trace.sources[index];
  const auto first = std::ranges::find(trace.processes, index, &Process::source);
  const int64_t shift = source.clock_base - source.offset;
  return {source.rank && trace.sources.size() == 1 ? fmt::format("rank {}", *source.rank)
                                                   : source.label,
          index,
          source.rank,
          source.world_size,
          source.host + ' ' + (first != trace.processes.end() ? first->pid : source.path),
          {extent.begin + shift, extent.end + shift}};
}

}  // namespace

RankMap::RankMap(const Trace& trace) : cycle_of_track(trace.tracks.size()) {
  constexpr std::string_view kNumbered = "rank ";
  const std::vector<std::string> workers = WorkerOfEachTrack(trace);
  const std::vector<TimeSpan> extents = ExtentOfEachSource(trace);
  std::vector<std::vector<TrackId>> tracks_of(trace.sources.size());
  for (TrackId track = 0; track < trace.tracks.size(); ++track)
    tracks_of[trace.processes[trace.tracks[track].process].source].push_back(track);

  const auto add_cycle = [&](const TraceRank& rank) {
    const auto known = std::ranges::find_if(
        ranks, [&](const TraceRank& other) { return other.IsContinuedBy(rank); });
    cycles.push_back({static_cast<uint32_t>(known - ranks.begin()), rank.source});
    if (known == ranks.end()) return ranks.push_back(rank);
    if (rank.number) known->label = fmt::format("rank {}", *rank.number);
  };
  const std::vector<bool> only_captures = FindCaptureSources(trace);
  for (uint32_t source = 0; source < trace.sources.size(); ++source) {
    if (only_captures[source]) continue;  // It has no work, so its tracks may stay in cycle 0.
    if (tracks_of[source].empty() && !trace.tracks.empty()) continue;  // A table is no rank.
    std::vector<std::string> names;
    for (const TrackId track : tracks_of[source]) {
      if (!workers[track].empty() && std::ranges::count(names, workers[track]) == 0)
        names.push_back(workers[track]);
    }
    if (names.size() < 2) names.clear();
    for (const TrackId track : tracks_of[source]) {
      const auto name = std::ranges::find(names, workers[track]);
      cycle_of_track[track] =
          static_cast<uint32_t>(cycles.size() + (name != names.end() ? name - names.begin() : 0));
    }
    const TraceRank whole = WholeSourceRank(trace, source, extents[source]);
    if (names.empty()) add_cycle(whole);
    for (const std::string& name : names) {
      TraceRank rank = whole;
      rank.label = name;
      rank.process += name;
      rank.number =
          name.starts_with(kNumbered) ? ParseInteger(name.substr(kNumbered.size())) : std::nullopt;
      add_cycle(rank);
    }
  }
}

}  // namespace loopscope::inline analysis
