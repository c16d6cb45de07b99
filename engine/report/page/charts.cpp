#include "report/page/charts.h"

#include <cmath>

#include "support/text.h"

// A track is a flat list of numbers, five for each box: its start, its length, its depth, its name,
// and one more. That is 1 for a Python frame in a timeline, and in a flame graph with a baseline
// the length that it had there.

namespace loopscope::report {
namespace {

constexpr size_t kMostBoxes = 25'000;  // Of one flame graph, or of one trace's step.

// A step's work on a device may end long after the host has gone on.
TimeSpan SpanWithWork(const Analysis& analysis, size_t step) {
  TimeSpan span = analysis.steps()[step].span;
  for (const GpuDevice& device : analysis.devices()) {
    for (const auto& [launch, work] : device.work) {
      if (std::cmp_equal(analysis.StepOf(work), step))
        span.end = std::max(span.end, SpanOf(analysis.trace(), work).end);
    }
  }
  return span;
}

std::vector<SliceId> SlicesToDraw(const Analysis& analysis, uint32_t cycle, TimeSpan span) {
  const Trace& trace = analysis.trace();
  std::vector<SliceId> slices;
  for (TrackId track = 0; track < trace.tracks.size(); ++track) {
    if (analysis.CycleOfTrack(track) != cycle) continue;
    for (const Lane& lane : trace.tracks[track].lanes) {
      for (const SliceId slice : lane.Overlapping(trace, span.begin, span.end)) {
        const SliceKind kind = analysis.Kind(slice);
        if ((IsHostWork(kind) || IsDeviceWork(kind)) && SpanOf(trace, slice).Overlap(span) > 0)
          slices.push_back(slice);
      }
    }
  }
  return slices;
}

}  // namespace

StringId Chart::NameId(const std::string& name) {
  constexpr size_t kLongestName = 300;
  const StringId id = names_.Intern(name);
  if (id == shown_names_.size()) {
    const std::string shown = Printable(ShortName(filter_ ? filter_(name) : name));
    name_bytes_ +=
        shown_names_.emplace_back(ElideMiddle(shown, kLongestName, kLongestName / 2)).size();
  }
  return id;
}

bool Chart::is_full() const {
  constexpr size_t kMostNameBytes = 600'000;
  return name_bytes_ > kMostNameBytes;
}

void Chart::AddFlameGraph(const FlameTree& tree) {
  const std::vector<FlameTree::Node>& nodes = tree.nodes();
  std::vector<double> totals;
  std::ranges::transform(nodes, std::back_inserter(totals), &FlameTree::Node::total_ns);
  std::ranges::sort(totals, std::greater());
  const double least = totals.size() > kMostBoxes ? totals[kMostBoxes] : 0;
  std::vector<std::pair<double, int>> places(nodes.size(), {0, -1});  // Each start and depth.
  Json boxes = Json::array();
  for (int32_t index = 0; index < std::ssize(nodes); ++index) {
    const FlameTree::Node& node = nodes[index];
    double next = places[index].first;
    for (const int32_t child : node.children)
      places[child] = {std::exchange(next, next + nodes[child].total_ns), places[index].second + 1};
    if (index == 0 || node.total_ns <= least || is_full()) continue;
    boxes.insert(boxes.end(),
                 {std::llround(places[index].first), std::llround(node.total_ns),
                  places[index].second, NameId(tree.NameOf(index)), std::llround(node.before_ns)});
  }
  tracks_.push_back({{"boxes", std::move(boxes)}, {"has_baseline", tree.has_baseline()}});
  unit_ = tree.quantity() == Quantity::kNanoseconds
              ? "ns"
              : (tree.quantity() == Quantity::kBytes ? "bytes" : "count");
  length_ = nodes[0].total_ns;
}

void Chart::AddMedianStep(const Analysis& analysis, const Message& side) {
  const Trace& trace = analysis.trace();
  const size_t step = analysis.MedianStep();
  const TimeSpan span = SpanWithWork(analysis, step);
  std::vector<SliceId> slices = SlicesToDraw(analysis, analysis.steps()[step].cycle, span);
  const auto length_of = [&](SliceId slice) { return SpanOf(trace, slice).Overlap(span); };
  std::ranges::stable_sort(slices, std::greater(), length_of);
  size_t kept = 0;
  while (kept < std::min(slices.size(), kMostBoxes) && !is_full())
    NameId(trace.Name(slices[kept++]));
  left_out_ += static_cast<int64_t>(slices.size() - kept);
  slices.resize(kept);
  std::ranges::sort(slices);
  std::map<std::pair<bool, TrackId>, Json> boxes;  // The devices come first.
  for (const SliceId slice : slices) {
    Json& own =
        boxes.try_emplace({!trace.IsOfDevice(slice), trace.slices.track[slice]}, Json::array())
            .first->second;
    own.insert(own.end(),
               {SpanOf(trace, slice).begin - span.begin, SpanOf(trace, slice).length(), nullptr,
                NameId(trace.Name(slice)), analysis.Kind(slice) == SliceKind::kPython ? 1 : 0});
  }
  for (auto& [track, own] : boxes) {
    const std::string title = Join({side, trace.TrackPath(track.second)}, ": ").Text();
    tracks_.push_back(
        {{"title", Printable(filter_ ? filter_(title) : title)}, {"boxes", std::move(own)}});
  }
  length_ = std::max(length_, static_cast<double>(span.length()));
}

std::string Chart::Text() const {
  std::string text;
  for (const char c : JsonText(
           {{"unit", unit_}, {"length", length_}, {"names", shown_names_}, {"tracks", tracks_}}))
    c == '<' ? text += "\\u003c" : text += c;
  return text;
}

}  // namespace loopscope::report
