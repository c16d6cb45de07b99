#include "views/timeline/track_layout.h"

#include <algorithm>

namespace loopscope::gui {
namespace {

constexpr int kNoRow = -1;
constexpr int kRowPadding = 2;
constexpr int kThinLaneHeight = 2;
constexpr size_t kMaxTallFiles = 8;  // The loads of more ranks get one line each.
constexpr size_t kMaxFoldedLanes = 48;
// Beyond this the heights would overflow, and nobody scrolls so far.
constexpr size_t kMaxLanes = 100'000;

}  // namespace

void TrackLayout::Arrange(const Input& input) {
  area_ = input.area;
  rows_.clear();
  row_of_track_.assign(input.trace.tracks.size(), kNoRow);
  passes_filter_.assign(input.trace.tracks.size(), false);
  const QStringList words = input.filter.split(u',', Qt::SkipEmptyParts);
  const std::vector<const TrackNode*> nodes = input.tree.All();
  for (const TrackNode* node : nodes) {
    const auto has = [&](const QString& word) {
      return node->path.contains(word.trimmed(), Qt::CaseInsensitive);
    };
    if (node->track)
      passes_filter_[*node->track] = words.empty() || std::ranges::any_of(words, has);
  }
  lane_height_ = input.line_height + 3;
  if (input.trace.tracks.size() == 1) {
    // A lone track needs no heading, and its lanes grow to two lines of text when there is room.
    const auto lanes = static_cast<int>(std::clamp<size_t>(input.lanes.Of(0).size(), 1, kMaxLanes));
    lane_height_ = std::clamp((area_.height() - 3 * kRowPadding) / lanes, lane_height_,
                              2 * input.line_height + 14);
    AddRows(input, *nodes.back(), 0);
    fixed_count_ = fixed_height_ = 0;
    return ScrollTo(scroll_);
  }
  for (const std::string& key : input.view.pinned) {
    const std::vector<const TrackNode*> lineage = input.tree.Lineage(key);
    if (!lineage.empty() && lineage.back()->track) AddTrackRow(input, *lineage.back(), 0, true);
  }
  fixed_count_ = rows_.size();
  fixed_height_ = rows_.empty() ? 0 : rows_.back().top + rows_.back().height;
  // Pinned rows that would leave no room for the rest only come first.
  if (fixed_height_ > area_.height() * 3 / 4) fixed_count_ = fixed_height_ = 0;
  for (const TrackNode* node : TrackTree::Members(input.tree.root(), input.view))
    AddRows(input, *node, 0);
  ScrollTo(scroll_);
}

void TrackLayout::Push(TrackRow row) {
  row.top = rows_.empty() ? 0 : rows_.back().top + rows_.back().height;
  rows_.push_back(row);
}

void TrackLayout::AddRows(const Input& input, const TrackNode& node, int depth) {
  std::vector<TrackId> tracks = node.Tracks();
  std::erase_if(tracks, [&](TrackId track) { return !passes_filter_[track]; });
  // A device keeps the row of its load when all of its streams are pinned.
  const bool keeps_load = node.has_device && !tracks.empty();
  std::erase_if(tracks, [&](TrackId track) { return row_of_track_[track] != kNoRow; });
  if (tracks.empty() && !keeps_load) return;
  if (node.track) return AddTrackRow(input, node, depth, false);
  const bool is_folded = node.IsFolded(input.view);
  const bool shows_load = node.has_device && (node.process || is_folded);
  const bool is_tall =
      shows_load && (node.process ? !is_folded : input.trace.sources.size() <= kMaxTallFiles);
  Push({.node = &node,
        .depth = depth,
        .can_fold = true,
        .is_folded = is_folded,
        .shows_load = shows_load,
        .height = (is_tall ? 2 : 1) * input.line_height + 6});
  if (is_folded) {
    for (const TrackId track : tracks) row_of_track_[track] = static_cast<int>(rows_.size()) - 1;
    return;
  }
  for (const TrackNode* member : TrackTree::Members(node, input.view))
    AddRows(input, *member, depth + 1);
}

void TrackLayout::AddTrackRow(const Input& input, const TrackNode& node, int depth,
                              bool is_pinned) {
  const TrackId id = node.track.value_or(0);
  const Track& track = input.trace.tracks[id];
  TrackRow row{.node = &node,
               .depth = depth,
               .can_fold = input.lanes.Of(id).size() > 1 || track.counter,
               .is_pinned = is_pinned};
  row.is_folded = row.can_fold && node.IsFolded(input.view);
  row.lanes = std::min(input.lanes.Of(id).size(), row.is_folded ? kMaxFoldedLanes : kMaxLanes);
  const int more_lanes = static_cast<int>(std::max<size_t>(row.lanes, 1)) - 1;
  row.height = lane_height_ + more_lanes * (row.is_folded ? kThinLaneHeight : lane_height_) +
               2 * kRowPadding;
  if (track.counter && !row.is_folded) row.height += input.line_height + 3;
  row_of_track_[id] = static_cast<int>(rows_.size());
  Push(row);
}

std::span<const TrackRow> TrackLayout::ScrolledRows() const {
  const std::span<const TrackRow> rows = std::span(rows_).subspan(fixed_count_);
  return {std::ranges::partition_point(
              rows,
              [&](const TrackRow& row) { return row.top + row.height <= scroll_ + fixed_height_; }),
          std::ranges::partition_point(
              rows, [&](const TrackRow& row) { return row.top < scroll_ + area_.height(); })};
}

int TrackLayout::most_scroll() const {
  return rows_.empty() ? 0 : std::max(0, rows_.back().top + rows_.back().height - area_.height());
}

void TrackLayout::ScrollTo(int scroll) { scroll_ = std::clamp(scroll, 0, most_scroll()); }

void TrackLayout::Reveal(Band band) {
  const int below = band.top + band.height + lane_height_ - area_.bottom();
  const int above = band.top - lane_height_ - area_.top() - fixed_height_;
  ScrollTo(scroll_ + std::min(std::max(0, below), above));
}

TrackLayout::Band TrackLayout::BandOf(const TrackRow& row) const {
  return {area_.top() + row.top - (row.top < fixed_height_ ? 0 : scroll_), row.height};
}

TrackLayout::Band TrackLayout::LaneBand(const TrackRow& row, size_t lane) const {
  const int top = BandOf(row).top + kRowPadding;
  if (row.lanes == 0) return {top, row.height - 2 * kRowPadding};
  const auto index = static_cast<int>(std::min(lane, row.lanes - 1));
  if (!row.is_folded || index == 0) return {top + index * lane_height_, lane_height_ - 1};
  return {top + lane_height_ + (index - 1) * kThinLaneHeight, kThinLaneHeight};
}

const TrackRow* TrackLayout::RowAt(int y) const {
  if (y < area_.top()) return nullptr;
  const int offset = y - area_.top() + (y - area_.top() < fixed_height_ ? 0 : scroll_);
  const auto row = std::ranges::partition_point(
      rows_, [offset](const TrackRow& one) { return one.top + one.height <= offset; });
  return row == rows_.end() ? nullptr : &*row;
}

std::optional<size_t> TrackLayout::LaneAt(const TrackRow& row, int y) const {
  const int offset = std::max(0, y - BandOf(row).top - kRowPadding);
  const bool is_thin = row.is_folded && offset >= lane_height_;
  const auto lane = static_cast<size_t>(is_thin ? 1 + (offset - lane_height_) / kThinLaneHeight
                                                : offset / lane_height_);
  return lane < row.lanes ? std::optional(lane) : std::nullopt;
}

const TrackRow* TrackLayout::RowOf(TrackId track) const {
  return row_of_track_[track] == kNoRow ? nullptr : &rows_[row_of_track_[track]];
}

const TrackRow* TrackLayout::RowOf(const TrackNode& node) const {
  const auto row = std::ranges::find(rows_, &node, &TrackRow::node);
  return row == rows_.end() ? nullptr : &*row;
}

std::vector<bool> TrackLayout::TracksBetween(int y1, int y2) const {
  const TrackRow* first = RowAt(std::max(std::min(y1, y2), area_.top()));
  const TrackRow* last = RowAt(std::max(y1, y2));
  std::vector<bool> tracks = ShownTracks();
  // A drag that touches no track means them all.
  if (first == nullptr || (first == last && !first->node->track && !first->is_folded))
    return tracks;
  for (TrackId track = 0; track < tracks.size(); ++track)
    tracks[track] =
        tracks[track] && RowOf(track) >= first && (last == nullptr || RowOf(track) <= last);
  return tracks;
}

std::vector<bool> TrackLayout::ShownTracks() const {
  std::vector<bool> tracks;
  tracks.reserve(row_of_track_.size());
  for (const int row : row_of_track_) tracks.push_back(row != kNoRow);
  return tracks;
}

}  // namespace loopscope::gui
