#include "views/timeline/timeline_view.h"

#include <QGridLayout>
#include <QScrollBar>
#include <set>

#include "analysis/ownership/graph_captures.h"
#include "attribution/frame_times.h"
#include "views/timeline/key_motion.h"
#include "views/timeline/mouse_input.h"
#include "views/timeline/overview_strip.h"
#include "views/timeline/search_bar.h"
#include "views/timeline/style_switches.h"
#include "views/timeline/timeline_canvas.h"

namespace loopscope::gui {

TimelineView::TimelineView(Document& document, Role role)
    : document_(document),
      canvas_(new TimelineCanvas(document)),
      mouse_(new MouseInput(*canvas_, document)),
      search_(new SearchBar(document)),
      switches_(new StyleSwitches) {
  const bool is_main = role == Role::kMain;
  setObjectName(
      std::array{"timeline", "baselineTimeline", "previewTimeline"}.at(static_cast<size_t>(role)));
  auto* overview = new OverviewStrip(*canvas_, document);
  auto* scroll = new QScrollBar(Qt::Vertical);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  auto* bar = new QHBoxLayout;
  bar->addWidget(search_, 5);
  bar->addWidget(overview, 4);
  bar->addWidget(switches_);
  layout->addLayout(bar, 0, 0, 1, 2);
  layout->addWidget(switches_->legend(), 1, 0, 1, 2);
  layout->addWidget(canvas_, 2, 0);
  layout->addWidget(scroll, 2, 1);
  layout->setRowStretch(2, 1);
  layout->setColumnStretch(0, 1);

  const auto follow_canvas = [this, overview, scroll, is_main] {
    const TrackLayout& rows = scene().layout;
    const QSignalBlocker blocker(scroll);
    scroll->setRange(0, rows.most_scroll());
    scroll->setPageStep(scene().area.height());
    scroll->setSingleStep(fontMetrics().height());
    scroll->setValue(rows.scroll());
    scroll->setVisible(rows.most_scroll() > 0);
    overview->setVisible(is_main && !document_.trace().tracks.empty());
    search_->setVisible(is_main && !document_.trace().tracks.empty());
    switches_->setVisible(is_main && !document_.trace().tracks.empty());
  };
  follow_canvas();
  connect(canvas_, &TimelineCanvas::Moved, this, follow_canvas);
  connect(scroll, &QScrollBar::valueChanged, canvas_, &TimelineCanvas::ScrollTo);
  connect(canvas_, &TimelineCanvas::Moved, this, &TimelineView::Moved);
  connect(canvas_, &TimelineCanvas::SceneChanged, this, [this, is_main] {
    switches_->Follow(scene());
    if (is_main) OpenOnTypicalStep();
    Q_EMIT SceneChanged();
  });
  connect(switches_, &StyleSwitches::Clicked, this, &TimelineView::SwitchClicked);
  if (role != Role::kPreview) canvas_->ShowGuides();
  if (role != Role::kFollower) {
    connect(new KeyMotion(*this), &KeyMotion::Stepped, this, [this](double zoom, double pan) {
      Zoom(zoom);
      Pan(pan);
    });
  }
  connect(mouse_, &MouseInput::FitRequested, this, &TimelineView::FitSelection);
  connect(mouse_, &MouseInput::PinRequested, this, &TimelineView::SetPinned);
  connect(mouse_, &MouseInput::FoldRequested, this, &TimelineView::SetFolded);
  connect(mouse_, &MouseInput::MenuRequested, this, &TimelineView::TrackMenuRequested);
  connect(search_, &SearchBar::StepRequested, this, &TimelineView::SelectMatch);
  connect(search_, &SearchBar::Left, canvas_, qOverload<>(&QWidget::setFocus));
  connect(&search_->filter(), &QLineEdit::textChanged, canvas_, &TimelineCanvas::SetFilter);
  connect(&document, &Document::RecordChanged, this, &TimelineView::ShowRecord);
  connect(&document.selection(), &SelectionModel::Changed, this, &TimelineView::RevealSelection);
  connect(&document.selection(), &SelectionModel::TargetFollowed, this,
          &TimelineView::FollowTarget);
}

const Scene& TimelineView::scene() const { return canvas_->scene(); }

QWidget* TimelineView::canvas() const { return canvas_; }

void TimelineView::ShowRecord(bool same_program) {
  // Someone who is aligning files keeps their place.
  if (same_program && !document_.record().run) return canvas_->Pan(0);
  SetFilter({});
  canvas_->ScrollTo(0);
  ShowTypicalStep();
  first_range_ = {scene().scale.begin, scene().scale.end};
}

// Someone who has moved while the trace was analysed stays where they are.
void TimelineView::OpenOnTypicalStep() {
  if (!scene().guides) return;
  const std::optional<TimeSpan> step = scene().guides->typical_step;
  const bool has_moved = first_range_ != std::pair(scene().scale.begin, scene().scale.end);
  first_range_.reset();
  if (step && !has_moved) ShowRange(step->begin, step->end, 0.03);
}

void TimelineView::ShowRange(int64_t begin, int64_t end, double margin) {
  const auto first = static_cast<double>(begin - scene().scale.origin);
  const auto last = static_cast<double>(end - scene().scale.origin);
  // A moment has no length to fit, and is only centred.
  const double room =
      end > begin ? margin * (last - first) : (scene().scale.end - scene().scale.begin) / 2;
  canvas_->SetRange(first - room, last + room);
}

void TimelineView::MoveLike(const TimelineView& other, int64_t offset) {
  const TimeScale& theirs = other.scene().scale;
  const TimeScale& own = scene().scale;
  // One moment lies at one x in both, whatever the widths of their headings.
  const double begin = theirs.begin + static_cast<double>(theirs.origin + offset - own.origin) +
                       (own.left - theirs.left) * theirs.NanosPerPixel();
  canvas_->SetExactRange(begin, begin + own.width * theirs.NanosPerPixel());
}

// A gap is explained by the thread that ended it, and a path by all its tracks. They are pinned
// together if they cannot all be seen.
void TimelineView::FollowTarget() {
  const Trace& trace = document_.trace();
  const SliceId slice = document_.selection().current().slice;
  std::set<TrackId, std::greater<>> tracks;  // Streams, whose ids are high, come first.
  if (document_.selection().current().span && slice != kNoSlice &&
      trace.LaunchOf(slice) != kNoSlice)
    tracks = {trace.slices.track[slice], trace.slices.track[trace.LaunchOf(slice)]};
  if (const std::shared_ptr<const StepPath>& path = document_.selection().critical_path()) {
    for (const PathPart& part : path->parts) tracks.insert(part.track);
  }
  const bool is_any_hidden = std::ranges::any_of(tracks, [this](TrackId track) {
    const TrackRow* row = scene().layout.RowOf(track);
    if (row == nullptr || !row->node->track) return true;  // It may be in a folded group.
    const QRect whole(0, scene().layout.BandOf(*row).top, 1, row->height);
    return 2 * (whole & scene().ClipOf(*row)).height() < row->height;
  });
  if (is_any_hidden) {
    canvas_->LendPins({tracks.begin(), tracks.end()});
    canvas_->ScrollTo(0);
  }
  FitSelection();
}

void TimelineView::ShowAll() { canvas_->SetRange(-1e19, 1e19); }

void TimelineView::ShowTypicalStep() {
  const Trace& trace = document_.trace();
  const SliceId step = document_.record().run ? TypicalStep(trace) : kNoSlice;
  if (step != kNoSlice) return ShowRange(trace.slices.start[step], trace.End(step), 0.03);
  // Graphs are captured long before they are replayed, and the replays are what is analysed.
  const std::vector<bool> only_captures = FindCaptureSources(trace);
  if (std::ranges::count(only_captures, true) == 0) return ShowAll();
  TimeSpan rest{trace.end_time, trace.start_time};
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (!only_captures[trace.processes[trace.ProcessOf(slice)].source] &&
        !trace.Has(slice, slice_flag::kNoStart | slice_flag::kStray))
      rest = {std::min(rest.begin, trace.slices.start[slice]),
              std::max(rest.end, trace.End(slice))};
  }
  ShowRange(rest.begin, rest.end, 0.03);
}

SliceId TimelineView::FocusSlice() const {
  const Selection& selection = document_.selection().current();
  if (selection.slice != kNoSlice || selection.lit.empty()) return selection.slice;
  const Trace& trace = document_.trace();
  const int64_t centre = scene().scale.TimeAt(scene().area.center().x());
  return std::ranges::min(selection.lit, {}, [&](SliceId slice) {
    return std::max(trace.slices.start[slice] - centre, centre - trace.End(slice));
  });
}

std::optional<std::pair<int64_t, int64_t>> TimelineView::SelectedRange() const {
  const Trace& trace = document_.trace();
  const Selection& selection = document_.selection().current();
  if (selection.span) return std::pair(selection.span->begin, selection.span->end);
  if (selection.region && selection.slice == kNoSlice)
    return std::pair(selection.region->begin, selection.region->end);
  const SliceId slice = FocusSlice();
  if (slice == kNoSlice || trace.Has(slice, slice_flag::kNoStart | slice_flag::kStray))
    return std::nullopt;
  return std::pair(trace.slices.start[slice], trace.End(slice));
}

void TimelineView::FitSelection() {
  if (const auto range = SelectedRange()) ShowRange(range->first, range->second, 0.15);
  if (document_.selection().current().slice != kNoSlice)
    RevealSlice(document_.selection().current().slice);
}

void TimelineView::FocusSelection() {
  const auto range = SelectedRange();
  if (!range) return;
  const TimeScale before = scene().scale;
  const int64_t middle = range->first + (range->second - range->first) / 2;
  ShowRange(middle, middle);
  if (std::abs(scene().scale.begin - before.begin) <= std::max(1.0, before.NanosPerPixel()))
    FitSelection();
}

void TimelineView::Uncover(const TrackNode& node, bool with_itself) {
  const std::vector<TrackId> tracks = node.Tracks();
  if (std::ranges::none_of(tracks, [this](TrackId track) { return scene().layout.RowOf(track); }))
    SetFilter({});
  const TrackRow* row = scene().layout.RowOf(node);
  if (row != nullptr && !(with_itself && row->is_folded)) return;
  SavedView view = document_.view();
  for (const TrackNode* around : scene().tree.Lineage(node.key)) {
    if (around->IsFolded(view) && (around != &node || with_itself))
      view.folded[around->key] = false;
  }
  document_.SetView(std::move(view));
}

void TimelineView::RevealTrack(const TrackNode& node) {
  Uncover(node, false);
  if (const TrackRow* row = scene().layout.RowOf(node))
    canvas_->ScrollTo(row->top - scene().layout.fixed_height());
}

void TimelineView::RevealSlice(SliceId slice) {
  const TrackId track = document_.trace().slices.track[slice];
  if (!scene().lanes->LaneOf(slice))
    SetStyle({.shows_python = true, .colours_by_class = scene().style.colours_by_class});
  const size_t lane = scene().lanes->LaneOf(slice).value_or(0);
  Uncover(scene().tree.NodeOf(track), lane > 0 && !document_.selection().current().span);
  TrackLayout& layout = canvas_->scene().layout;
  const TrackRow* row = layout.RowOf(track);
  if (row == nullptr || row->top < layout.fixed_height()) return;
  const TrackLayout::Band band = layout.LaneBand(*row, lane);
  // A row that was just clicked must not move under the pointer.
  if (band.top + band.height <= scene().ClipOf(*row).top() || band.top >= scene().area.bottom())
    layout.Reveal(band);
  canvas_->ScrollTo(layout.scroll());
}

// Pans, without zooming, if nothing that is selected can be seen.
void TimelineView::RevealSelection() {
  const auto range = SelectedRange();
  if (!range) return canvas_->LendPins({});
  if (const SliceId slice = FocusSlice();
      slice != kNoSlice && !document_.selection().current().region)
    RevealSlice(slice);
  const TimeScale& scale = scene().scale;
  if (scale.X(range->first) > scene().area.right() || scale.X(range->second) < scene().area.left())
    canvas_->Pan((scale.X(range->first) - scale.left) / scale.width - 1.0 / 3);
}

double TimelineView::AnchorX() const {
  return mouse_->pointer_x().value_or(QRectF(scene().area).center().x());
}

void TimelineView::Zoom(double factor) { canvas_->ZoomAt(factor, AnchorX()); }

void TimelineView::Pan(double fraction) { canvas_->Pan(fraction); }

int64_t TimelineView::PointedTime() const { return scene().scale.TimeAt(AnchorX()); }

void TimelineView::SelectMatch(int direction) {
  const std::vector<SliceId>& matches = *document_.search().matches();
  if (matches.empty()) return;
  const std::vector<int64_t>& starts = document_.trace().slices.start;
  const SliceId selected = document_.selection().current().slice;
  const int64_t edge =
      scene().scale.TimeAt(direction > 0 ? scene().area.left() : scene().area.right());
  const std::ptrdiff_t from = selected != kNoSlice
                                  ? selected + (direction > 0 ? 1 : 0)
                                  : std::ranges::lower_bound(starts, edge) - starts.begin();
  const std::ptrdiff_t next =
      std::ranges::lower_bound(matches, from) - matches.begin() - (direction > 0 ? 0 : 1);
  document_.selection().SelectSlice(matches[(next + std::ssize(matches)) % std::ssize(matches)]);
}

void TimelineView::SetPinned(const TrackNode& node, bool pinned) {
  if (!pinned) canvas_->LendPins({});
  SavedView view = document_.view();
  const std::vector<TrackId> tracks = node.Tracks();
  for (const TrackNode* one : scene().tree.All()) {
    if (!one->track || std::ranges::count(tracks, *one->track) == 0) continue;
    std::erase(view.pinned, one->key);
    if (pinned) view.pinned.push_back(one->key);
  }
  document_.SetView(std::move(view));
}

void TimelineView::SetFolded(const TrackNode& node, bool folded) {
  SavedView view = document_.view();
  view.folded[node.key] = folded;
  document_.SetView(std::move(view));
}

void TimelineView::SetFilter(const QString& text) { search_->filter().setText(text); }

void TimelineView::FocusSearch() { search_->FocusSearch(); }

void TimelineView::SetStyle(const TimelineStyle& style) {
  canvas_->SetStyle(style);
  Q_EMIT StyleChanged(style);
}

void TimelineView::SetShowsAllFlows(bool shows) {
  canvas_->scene().shows_all_flows = shows;
  canvas_->Refresh();
}

void TimelineView::SetWheelZooms(bool zooms) { mouse_->SetWheelZooms(zooms); }

void TimelineView::SavePicture(const QString& path) { canvas_->SavePicture(path); }

// The keys that other views need for themselves, and that so cannot be shortcuts.
void TimelineView::keyPressEvent(QKeyEvent* event) {
  const auto scroll_by = [this](int pixels) {
    canvas_->ScrollTo(scene().layout.scroll() + pixels);
  };
  switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
      return SelectMatch(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    case Qt::Key_Escape:
      return document_.selection().SelectSlice(kNoSlice);
    case Qt::Key_Left:
      return Pan(-0.1);
    case Qt::Key_Right:
      return Pan(0.1);
    case Qt::Key_Up:
      return scroll_by(-3 * fontMetrics().height());
    case Qt::Key_Down:
      return scroll_by(3 * fontMetrics().height());
    case Qt::Key_PageUp:
      return scroll_by(-scene().area.height() * 3 / 4);
    case Qt::Key_PageDown:
      return scroll_by(scene().area.height() * 3 / 4);
    default:
      QWidget::keyPressEvent(event);
  }
}

}  // namespace loopscope::gui

#include "moc_timeline_view.cpp"
