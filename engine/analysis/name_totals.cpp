#include "analysis/name_totals.h"

namespace loopscope::inline analysis {

NameTotals::NameTotals(const Analysis& analysis)
    : analysis_(analysis),
      trace_(analysis.trace()),
      steps_(std::max(1.0, static_cast<double>(analysis.steps().size()))),
      host_(analysis.names().size()),
      device_(analysis.names().size()) {
  AddHostSlices();
  for (const GpuDevice& device : analysis.devices()) AddDevice(device);
}

void NameTotals::AddHostSlices() {
  const std::vector<int64_t>& self = trace_.slices.self;
  const bool is_on_host_time = !analysis_.has_steps() || !analysis_.marked().end_with_work;
  for (const SliceId slice : trace_.ids()) {
    if (!analysis_.IsInStep(slice) || !IsHostWork(analysis_.Kind(slice)) || trace_.MarksStep(slice))
      continue;
    Total& total = host_[analysis_.names().IdOf(slice)];
    const TimeSpan step = analysis_.steps()[analysis_.StepOf(slice)].span;
    ++total.calls;
    total.self_ns += static_cast<double>(std::min(
        self[slice], is_on_host_time ? SpanOf(trace_, slice).Overlap(step) : step.length()));
    if (total.longest != kNoSlice) {
      const TrackId track = trace_.slices.track[slice];
      total.is_on_several_tracks |=
          track != trace_.slices.track[total.longest] || trace_.tracks[track].is_concurrent();
    }
    if (total.longest == kNoSlice || self[slice] > self[total.longest]) total.longest = slice;
  }
}

void NameTotals::AddDevice(const GpuDevice& device) {
  const NameTable& names = analysis_.names();
  for (std::vector<Total>* totals : {&host_, &device_}) {
    for (Total& total : *totals) total.covered_until = kAllTime.begin;
  }
  Link last_captured;
  for (const auto& [launch, work] : device.work) {
    const double weight = analysis_.WeightOf(work);
    if (!analysis_.IsInStep(work) || weight == 0) continue;
    TimeSpan span = SpanOf(trace_, work);
    if (analysis_.steps_are_windows())
      span = span.Within(analysis_.steps()[analysis_.StepOf(work)].span);
    const auto newly_covered = [&](Total& total) {
      const int64_t ns = span.Overlap({total.covered_until, kAllTime.end});
      total.covered_until = std::max(total.covered_until, span.end);
      return weight * static_cast<double>(ns);
    };
    const auto count_call = [&](Total& total) {
      total.calls += weight;
      if (total.longest == kNoSlice || span.length() > trace_.slices.duration[total.longest])
        total.longest = work;
    };
    Total& total = device_[names.IdOf(work)];
    count_call(total);
    total.self_ns += newly_covered(total);
    work_ns_ += weight * static_cast<double>(span.length());

    const NamedOperator* named = loopscope::RowOf(trace_.meaning.operators, work);
    const SliceId caller =
        named == nullptr ? analysis_.OperatorAround(analysis_.OriginOf({launch, work})) : kNoSlice;
    if (named == nullptr && caller == kNoSlice) continue;
    Total& owner = host_[named != nullptr ? names.IdOfString(named->name) : names.IdOf(caller)];
    if (named != nullptr) {
      // Its calls on the host, if it has any, are the same calls again.
      if (!std::exchange(owner.is_counted_on_device, true)) owner.calls = 0;
      count_call(owner);
    }
    // A captured operator is called once for each replay of its work.
    if (named == nullptr && !analysis_.IsInStep(caller) &&
        std::exchange(last_captured, Link{caller, launch}) != Link{caller, launch} &&
        trace_.PurposeOf(launch) == Purpose::kReplaying)
      owner.calls += weight;
    if (owner.longest == kNoSlice) owner.longest = caller;
    owner.gpu_ns += newly_covered(owner);
    attributed_ns_ += weight * static_cast<double>(span.length());
  }
}

// The union, within each step, of the time that the calls of a name spend outside their children.
double NameTotals::WallTimeOf(StringId name) const {
  const auto is_call = [&](SliceId slice) {
    return slice != kNoSlice && analysis_.names().IdOf(slice) == name &&
           IsHostWork(analysis_.Kind(slice)) && analysis_.IsInStep(slice);
  };
  std::vector<std::pair<int32_t, TimeSpan>> pieces;  // Each with its step.
  std::unordered_map<SliceId, size_t> last_piece;
  for (const SliceId slice : trace_.ids()) {
    const TimeSpan span = SpanOf(trace_, slice);
    if (const SliceId parent = trace_.slices.parent[slice]; is_call(parent) && span.length() > 0) {
      size_t& piece = last_piece[parent];
      const auto [step, before] = pieces[piece];
      pieces[piece].second.end = std::min(before.end, span.begin);
      piece = pieces.size();
      pieces.emplace_back(step, TimeSpan{std::max(before.begin, span.end), before.end});
    }
    if (!is_call(slice)) continue;
    if (trace_.slices.self[slice] != span.length()) last_piece[slice] = pieces.size();
    pieces.emplace_back(analysis_.StepOf(slice), span);
  }
  std::ranges::sort(pieces, {},
                    [](const auto& one) { return std::pair(one.first, one.second.begin); });
  int64_t ns = 0;
  std::pair<int32_t, int64_t> reached(-1, 0);
  for (const auto& [step, span] : pieces) {
    if (step != reached.first) reached = {step, kAllTime.begin};
    ns += span.Overlap({reached.second, kAllTime.end});
    reached.second = std::max(reached.second, span.end);
  }
  return static_cast<double>(ns);
}

std::vector<StringId> NameTotals::Ranked(const std::vector<Total>& totals, size_t count,
                                         const std::function<bool(SliceId)>& is_wanted) const {
  std::vector<StringId> names;
  for (StringId name = 0; name < totals.size(); ++name) {
    if (totals[name].longest != kNoSlice && is_wanted(totals[name].longest)) names.push_back(name);
  }
  std::ranges::stable_sort(names, std::greater(), [&](StringId name) {
    return std::pair(totals[name].gpu_ns, totals[name].self_ns);
  });
  names.resize(std::min(count, names.size()));
  return names;
}

NameCost NameTotals::RowOf(StringId name, const Total& total) const {
  return {analysis_.names()[name], total.calls / steps_, total.self_ns / steps_,
          total.gpu_ns / steps_, total.longest};
}

// A name's wall time is at most its summed time, and takes a pass over the trace to find. So names
// are tried in order of their sums, until no further one can enter the list.
std::vector<NameCost> NameTotals::OnHost(size_t count,
                                         const std::function<bool(SliceId)>& is_wanted) const {
  const auto merit = [](const NameCost& row) { return std::pair(row.gpu_ns, row.self_ns); };
  std::vector<NameCost> rows;
  for (const StringId name : Ranked(host_, count == 0 ? 0 : host_.size(), is_wanted)) {
    NameCost row = RowOf(name, host_[name]);
    if (rows.size() >= count && merit(row) <= merit(rows[count - 1])) break;
    // With a device, the host's time is not shown as a share of the step.
    if (host_[name].is_on_several_tracks && analysis_.devices().empty())
      row.self_ns = std::min(row.self_ns, WallTimeOf(name) / steps_);
    rows.insert(std::ranges::upper_bound(rows, merit(row), std::greater(), merit), row);
  }
  rows.resize(std::min(count, rows.size()));
  return rows;
}

std::vector<NameCost> NameTotals::OnDevice(size_t count,
                                           const std::function<bool(SliceId)>& is_wanted) const {
  std::vector<NameCost> rows;
  for (const StringId name : Ranked(device_, count, is_wanted))
    rows.push_back(RowOf(name, device_[name]));
  return rows;
}

std::vector<SliceId> SlicesInSteps(const Analysis& analysis, std::string_view name) {
  const NameTable& names = analysis.names();
  StringId id = 0;
  while (id < names.size() && names[id] != name) ++id;
  std::vector<SliceId> slices;
  for (const SliceId slice : analysis.trace().ids()) {
    if (names.IdOf(slice) == id && analysis.IsInStep(slice)) slices.push_back(slice);
  }
  for (const auto& [call, work] : analysis.captures().origins.all()) {
    const SliceId caller = analysis.OperatorAround(call);
    if (caller != kNoSlice && names.IdOf(caller) == id && analysis.IsInStep(work))
      slices.push_back(work);
  }
  std::ranges::sort(slices);
  if (!slices.empty()) return slices;
  for (const NamedOperator& work : analysis.trace().meaning.operators) {
    if (names.IdOfString(work.name) == id && analysis.IsInStep(work.slice))
      slices.push_back(work.slice);
  }
  return slices;
}

}  // namespace loopscope::inline analysis
