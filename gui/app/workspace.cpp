#include "app/workspace.h"

#include <QMenu>
#include <QVBoxLayout>

#include "document/qt_text.h"
#include "views/efficiency/efficiency_view.h"
#include "views/explorer/frame_tree_view.h"
#include "views/listings/pass_list.h"
#include "views/overview/overview_view.h"
#include "views/problems/problems_view.h"
#include "views/schedule/schedule_view.h"
#include "views/summary/summary_panel.h"

namespace loopscope::gui {

Workspace::Workspace(Document& document, Preferences& preferences)
    : document_(document), preferences_(preferences), timeline_(new TimelineView(document)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(grid_);
  for (const ViewEntry& view : views_) {
    QWidget* widget = view.make({document_, *timeline_, view.name, view.title});
    widget->setParent(this);
    widget->hide();
    pages_.push_back({view.name, view.title, widget});
  }
  // After the views, so that a view has the new record by the time that it is shown.
  connect(&document, &Document::AnalysisChanged, this, &Workspace::FollowRecord);
  connect(&document, &Document::RecordChanged, this, [this] { has_new_record_ = true; });
  for (Panel* panel : grid_->panels()) ConnectPanel(*panel);
  connect(grid_, &PanelGrid::Resized, this, &Workspace::SaveChanges);
  timeline_->SetWheelZooms(preferences.wheel_zooms());
  timeline_->SetStyle({.shows_python = preferences.shows_python()});
  ConnectViews();
  UseLayout(kind_);
  OfferViews();
}

// What views ask of the window: a title, a place in front, a dialog or another window.
void Workspace::ConnectViews() {
  connect(findChild<ProblemsView*>(), &ProblemsView::CountChanged, this,
          [this](int count, bool is_urgent) {
            At("problems").badge = count;
            has_urgent_problems_ = is_urgent;
          });
  connect(&document_.selection(), &SelectionModel::Changed, this,
          [this] { Offer({"inspector", "tensors"}); });
  connect(&document_, &Document::ViewChanged, this, [this] { Offer({"marks"}); });
  connect(
      &document_.schedules(), &ScheduleController::Changed, this,
      [this] {
        Offer({"schedule"});
        Raise("schedule");
      },
      Qt::QueuedConnection);  // The run that made the change raises its own views first.
  connect(findChild<ScheduleView*>(), &ScheduleView::ActionRequested, this,
          [this](const QString& name) { window()->findChild<QAction*>(name)->trigger(); });
  connect(findChild<PassList*>(), &PassList::OpenRequested, this, &Workspace::OpenRequested);
  connect(&document_.selection(), &SelectionModel::PassChosen, this, [this](size_t pass) {
    const std::string& language = document_.selection().passes()[pass].language;
    if (language == language::kCuda || language == language::kPtx) return Show("cuda");
    Show(language == language::kLlvm || language == language::kAssembly ? language : "lowered");
  });
  connect(findChild<OverviewView*>(), &OverviewView::StepsRequested, this,
          &Workspace::StepsRequested);
  connect(&document_.comparison(), &ComparisonModel::Changed, this, &Workspace::FollowBaseline);
  connect(&document_.comparison(), &ComparisonModel::PredictionChanged, this,
          &Workspace::OfferViews);
  connect(findChild<EfficiencyView*>(), &EfficiencyView::CaptureRequested, this,
          &Workspace::CaptureRequested);
  connect(&findChild<SummaryPanel*>()->table(), &SummaryView::ScopeChanged, this,
          [this](const QString& title, bool is_range) {
            At("summary").title = title;
            if (is_range) RaiseSummaryOfRange();
            Arrange();
          });
}

void Workspace::ConnectPanel(Panel& panel) {
  connect(&panel, &Panel::PageChosen, this, [this](const Page* page) { Show(page->name); });
  connect(&panel, &Panel::MenuRequested, this,
          [this, &panel](QPoint position) { ShowPanelMenu(panel, position); });
  connect(&panel, &Panel::CloseRequested, this, [this, &panel] {
    for (const Panel::Tab& tab : panel.tabs()) {
      for (Page* page : tab.pages) {
        if (panel.isWindow()) {
          changes_.moved.erase(page->name);
        } else {
          page->is_offered = false;
          asked_for_.erase(page);
        }
      }
    }
    SaveChanges();
    Arrange();
  });
}

void Workspace::ShowPanelMenu(const Panel& panel, QPoint position) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const std::string name = panel.front()->name;
  for (size_t index = 0; const Panel* other : grid_->panels()) {
    const auto move = [this, name, to = index++] { Move(name, to); };
    if (other == &panel || (other->front() == nullptr && !other->isWindow())) continue;
    menu->addAction(other->isWindow() ? tr("Move to a Window of Its Own")
                                      : tr("Move to the Panel of %1").arg(other->front()->title),
                    this, move);
  }
  menu->addSeparator();
  menu->addAction(tr("Hide This View"), this, [this, name] { Hide(name); });
  menu->addAction(tr("Reset Layout"), this, &Workspace::ResetLayout);
  menu->popup(position);
}

size_t Workspace::IndexOf(const std::string& name) const {
  const auto page = std::ranges::find(pages_, name, &Page::name);
  if (page != pages_.end()) return page - pages_.begin();
  QStringList names;
  for (const Page& one : pages_) names << ToQt(one.name);
  throw InputError("there is no view '{}'. There are: {}", name,
                   names.join(QStringLiteral(", ")).toStdString());
}

std::vector<Panel*> Workspace::panels() const {
  std::vector<Panel*> shown;
  std::ranges::copy_if(grid_->panels(), std::back_inserter(shown), &Panel::front);
  return shown;
}

bool Workspace::HasTab(const std::string& name) const {
  return std::ranges::any_of(panels(), [page = &PageOf(name)](const Panel* panel) {
    return std::ranges::any_of(panel->tabs(), [page](const Panel::Tab& tab) {
      return std::ranges::count(tab.pages, page) > 0;
    });
  });
}

bool Workspace::IsInFront(const std::string& name) const {
  return std::ranges::count(panels(), &PageOf(name), &Panel::front) > 0;
}

void Workspace::Show(const std::string& name) {
  Page& page = At(name);
  page.raised_at = ++raisings_;
  asked_for_.insert(&page);
  if (name != "timeline") is_timeline_alone_ = false;
  if (changes_.hidden.removeAll(ToQt(name)) > 0) SaveChanges();
  Arrange();
}

void Workspace::Raise(const std::string& name) {
  if (At(name).is_offered) At(name).raised_at = ++raisings_;
  Arrange();
}

void Workspace::Hide(const std::string& name) {
  changes_.hidden << ToQt(At(name).name);
  changes_.hidden.removeDuplicates();
  SaveChanges();
  Arrange();
}

void Workspace::Move(const std::string& name, size_t panel) {
  changes_.moved[At(name).name] = panel;
  SaveChanges();
  Show(name);
}

void Workspace::FocusSearch() {
  if (document_.trace().tracks.empty()) {
    if (document_.record().has_program()) FocusFrameFilter();
    return;
  }
  Show("timeline");
  timeline_->FocusSearch();
}

void Workspace::FocusFrameFilter() {
  Show("frames");
  findChild<FrameTreeView*>()->FocusFilter();
}

void Workspace::ToggleDetails() {
  is_timeline_alone_ = !is_timeline_alone_;
  Arrange();
  timeline_->canvas()->setFocus();
}

void Workspace::SetSideBySide(bool is_on) {
  is_side_by_side_ = is_on;
  ChooseLayout();
  OfferViews();
  Q_EMIT SideBySideChanged(is_on);
}

void Workspace::ResetLayout() {
  preferences_.SetLayoutChanges(layout_.name, {});
  UseLayout(kind_);
  OfferViews();
}

void Workspace::showEvent(QShowEvent* /*event*/) { Arrange(); }

void Workspace::ChooseLayout() {
  if (const LayoutKind kind = LayoutKindFor(document_, is_side_by_side_); kind != kind_)
    UseLayout(kind);
}

void Workspace::UseLayout(LayoutKind kind) {
  kind_ = kind;
  layout_ = LayoutOf(kind);
  changes_ = LayoutChanges::Read(preferences_.layout_changes(layout_.name), layout_);
  grid_->SetLayout(layout_);
  is_timeline_alone_ = false;
  asked_for_.clear();
  for (Page& page : pages_) page.raised_at = 0;
  if (kind != LayoutKind::kSideBySide) At(FirstAnswer(document_)).raised_at = ++raisings_;
}

void Workspace::SaveChanges() { preferences_.SetLayoutChanges(layout_.name, changes_.Saved()); }

void Workspace::OfferViews() {
  for (size_t index = 0; index < pages_.size(); ++index)
    pages_[index].is_offered = views_[index].is_offered(document_);
  if (At("problems").badge == 0 && !has_urgent_problems_) At("problems").is_offered = false;
  const ComparisonModel& comparison = document_.comparison();
  At("baseline").title = comparison.prediction() ? tr("Predicted, not measured")
                                                 : tr("Baseline: %1").arg(comparison.title());
  Arrange();
}

void Workspace::Offer(const std::vector<std::string>& names) {
  bool has_changed = false;
  for (const std::string& name : names) {
    const bool is_offered = views_[IndexOf(name)].is_offered(document_);
    if (std::exchange(At(name).is_offered, is_offered) != is_offered) has_changed = true;
  }
  if (has_changed) Arrange();
}

// A view that was moved, or that the layout lacks, gets a tab at the end of its panel. Where that
// would make too many, it joins the last tab's group.
std::array<std::vector<Panel::Tab>, kMaxPanels + 1> Workspace::TabsOfPanels() {
  std::array<std::vector<Panel::Tab>, kMaxPanels + 1> tabs;
  if (is_timeline_alone_) {
    tabs[0] = {{.pages = {&At("timeline")}}};
    return tabs;
  }
  const auto is_shown = [this](Page& page) {
    return (page.is_offered || asked_for_.contains(&page)) &&
           !changes_.hidden.contains(ToQt(page.name));
  };
  std::map<std::string, size_t> guests = changes_.moved;
  std::vector<std::string> placed;
  size_t panel = 0;
  size_t guest_panel = 0;
  for (const Layout::Band& band : layout_.bands) {
    for (const Layout::Panel& plan : band.panels) {
      if (plan.takes_guests) guest_panel = panel;
      for (const Layout::Tab& group : plan.tabs) {
        Panel::Tab tab{group.title};
        for (const std::string& name : group.views) {
          placed.push_back(name);
          if (guests.contains(name) && guests[name] == panel) guests.erase(name);
          if (!guests.contains(name) && is_shown(At(name))) tab.pages.push_back(&At(name));
        }
        if (!tab.pages.empty()) tabs.at(panel).push_back(std::move(tab));
      }
      ++panel;
    }
  }
  for (const Page* page : asked_for_) {
    if (std::ranges::count(placed, page->name) == 0) guests.emplace(page->name, guest_panel);
  }
  for (Page& page : pages_) {
    if (!guests.contains(page.name) || !is_shown(page)) continue;
    std::vector<Panel::Tab>& row = tabs.at(guests[page.name]);
    if (row.size() < kMaxTabs) row.emplace_back();
    row.back().title = tr("More");
    row.back().pages.push_back(&page);
  }
  return tabs;
}

void Workspace::Arrange() {
  const auto fill = [this] {
    std::array tabs = TabsOfPanels();
    for (size_t index = 0; index < tabs.size(); ++index)
      grid_->panels()[index]->SetTabs(std::move(tabs[index]));
  };
  fill();
  const auto is_behind = [this](const Page* page) { return !IsInFront(page->name); };
  if (std::erase_if(asked_for_, is_behind) > 0) fill();
  for (Panel* panel : panels()) {
    const std::vector<Panel::Tab>& tabs = panel->tabs();
    const std::string& first = tabs[0].pages[0]->name;
    // A timeline needs no title, and has a use for every pixel.
    panel->SetHasHeader(tabs.size() > 1 || first != "timeline" || panel->isWindow());
    panel->SetClosable(first == "inspector" && !panel->isWindow());
  }
  grid_->Fit();
}

// A new file opens on its answer. After an edit, another run or an added file, the views in front
// stay there unless there is a new kind of answer.
void Workspace::FollowRecord() {
  if (!std::exchange(has_new_record_, false)) return;
  const session::Paths before = std::exchange(paths_, document_.paths());
  const bool has_added_files = !before.empty() && before.size() < paths_.size() &&
                               std::equal(before.begin(), before.end(), paths_.begin());
  document_.is_reloaded() || has_added_files
      ? ChooseLayout()
      : UseLayout(LayoutKindFor(document_, is_side_by_side_));
  OfferViews();
  // A model's profile is an answer even if Loopscope itself cannot run that model.
  const bool is_urgent = has_urgent_problems_ && !Holds<OpenedModelProfile>(document_.record());
  const std::string answer = is_urgent ? "problems" : FirstAnswer(document_);
  const bool is_new = std::exchange(answer_, answer) != answer;
  if (is_urgent || (is_new && (kind_ != LayoutKind::kSideBySide || answer == "cuda"))) {
    Raise(answer);
    if (kind_ == LayoutKind::kKernel) Raise("advice");
  }
  if (!document_.record().has_program()) timeline_->canvas()->setFocus();
}

void Workspace::FollowBaseline() {
  ChooseLayout();
  OfferViews();
  const bool compares_in_place =
      Holds<OpenedRecording>(document_.record()) || document_.snapshot().has_stacks();
  Raise(compares_in_place ? FirstAnswer(document_) : "compare");
}

// The summary stays behind if the user is looking at another view of the range, or at the marks.
void Workspace::RaiseSummaryOfRange() {
  if (Holds<OpenedRecording>(document_.record())) return;
  const bool is_followed = IsInFront("gpu") || IsInFront("flame") || IsInFront("memory") ||
                           (IsInFront("loops") && document_.selection().loop_times().is_of_range());
  if (!is_followed && !At("marks").widget->hasFocus()) Raise("summary");
}

}  // namespace loopscope::gui

#include "moc_workspace.cpp"
