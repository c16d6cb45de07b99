#include "analysis/rank_map.h"

#include <fmt/format.h>

#include <set>

namespace loopscope {

RankMap::RankMap(const Trace& trace) {
  std::vector<std::optional<uint32_t>> launcher(trace.tracks.size());  // A process, by stream.
  for (const Link& link : trace.launches.all()) {
    if (std::optional<uint32_t>& known = launcher[trace.slices.track[link.to]]; !known)
      known = trace.tracks[trace.slices.track[link.from]].process;
  }
  std::vector<std::set<uint32_t>> launching(trace.sources.size());
  for (const std::optional<uint32_t>& process : launcher) {
    if (process) launching[trace.processes[*process].source].insert(*process);
  }

  std::vector<uint32_t> first_of_source;
  std::map<uint32_t, uint32_t> of_process;
  for (uint32_t index = 0; const Source& source : trace.sources) {
    first_of_source.push_back(static_cast<uint32_t>(ranks.size()));
    if (launching[index].size() < 2) {
      const bool has_rank = source.rank && trace.sources.size() == 1;
      ranks.push_back(
          {has_rank ? fmt::format("rank {}", source.rank.value_or(0)) : source.label, index});
      launching[index].clear();
    }
    for (const uint32_t process : launching[index]) {
      of_process[process] = static_cast<uint32_t>(ranks.size());
      ranks.push_back({trace.ProcessTitle(process), index});
    }
    ++index;
  }
  // A stream whose launches were not recorded goes with the others of its GPU.
  for (size_t track = 0; track < launcher.size(); ++track) {
    if (const auto own = of_process.find(launcher[track].value_or(-1)); own != of_process.end())
      of_process.emplace(trace.tracks[track].process, own->second);
  }
  for (size_t track = 0; track < launcher.size(); ++track) {
    const uint32_t process = launcher[track].value_or(trace.tracks[track].process);
    const auto own = of_process.find(process);
    of_track.push_back(own != of_process.end() ? own->second
                                               : first_of_source[trace.processes[process].source]);
  }
}

}  // namespace loopscope
