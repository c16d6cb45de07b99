#include "views/whatif/whatif_view.h"

#include "analysis/name_totals.h"
#include "analysis/ownership/module_times.h"
#include "charts/parts.h"
#include "charts/report_view.h"
#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/efficiency.h"
#include "report/results/whatif.h"

namespace loopscope::gui {
namespace {

constexpr size_t kMaxOffers = 200;

// The classes of modules come first, each standing for all its instances, and then the instances.
std::vector<std::pair<QString, std::string>> ModuleOffers(const Analysis& analysis) {
  const Ownership& ownership = analysis.ownership();
  const ModuleTimes times(analysis);
  std::vector<std::pair<int64_t, int32_t>> by_time;
  for (int32_t index = 0; const ModuleTime& time : times.modules())
    by_time.emplace_back(-time.forward_ns - time.backward_ns, index++);
  std::ranges::sort(by_time);
  std::vector<std::pair<QString, std::string>> offers;
  for (const auto& [ns, index] : by_time) {
    const std::string& name = ownership.modules()[index].class_name;
    if (std::ranges::count(offers, name, &std::pair<QString, std::string>::second) == 0)
      offers.emplace_back(WhatIfView::tr("every %1").arg(ToQt(name)), name);
  }
  by_time.resize(std::min(by_time.size(), kMaxOffers));
  for (const auto& [ns, index] : by_time)
    offers.emplace_back(ToQt(ownership.PathOf(index)), ownership.PathOf(index));
  return offers;
}

}  // namespace

WhatIfView::WhatIfView(Document& document)
    : AnalysisView(document, "whatif", tr("What if")),
      add_(TextButton("addChange", tr("Add"))),
      clear_(TextButton("clearChanges", tr("Clear"))),
      text_(PlainLabel("whatifText")),
      caveats_(PlainLabel("whatifCaveats")),
      change_table_(new TableView(document, "whatifChanges")),
      step_table_(new TableView(document, "whatifSteps")) {
  sort_->setObjectName("whatifSort");
  sort_->setAccessibleName(tr("What sort of thing changes"));
  sort_->addItems({tr("Kernel"), tr("Class"), tr("Module"), tr("Host function")});
  name_->setObjectName("whatifName");
  name_->setAccessibleName(tr("What changes"));
  name_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  name_->setMinimumContentsLength(12);
  factor_->setObjectName("whatifFactor");
  factor_->setAccessibleName(tr("The factor of its time"));
  factor_->setToolTip(tr("0.5 halves its time, and 0 removes it."));
  factor_->setPrefix(tr("time × "));
  factor_->setSingleStep(0.1);
  factor_->setValue(0.5);
  no_launches_->setObjectName("noLaunchOverhead");
  no_launches_->setText(tr("No launch overhead"));
  no_communication_->setObjectName("hideCommunication");
  no_communication_->setText(tr("Communication fully hidden"));
  caveats_->setForegroundRole(QPalette::PlaceholderText);
  InColumn({InRow({sort_, name_, factor_, add_, no_launches_, no_communication_, clear_}, 1),
            InRow({text_}), InSplitter(Qt::Horizontal, {{change_table_, 60}, {step_table_, 40}}),
            InRow({caveats_})},
           2, body());
  connect(sort_, &QComboBox::currentIndexChanged, this, &WhatIfView::ListOffers);
  connect(add_, &QToolButton::clicked, this, &WhatIfView::AddChosen);
  connect(clear_, &QToolButton::clicked, this, [this] { SetChanges({}); });
  connect(no_launches_, &QCheckBox::clicked, this,
          [this](bool is_on) { Toggle(WhatIf::Subject::kLaunchOverhead, is_on); });
  connect(no_communication_, &QCheckBox::clicked, this,
          [this](bool is_on) { Toggle(WhatIf::Subject::kCommunication, is_on); });
  connect(&document.selection(), &SelectionModel::Changed, this, &WhatIfView::OfferSelection);
  connect(&document, &Document::RecordChanged, this, [this] { changes_.clear(); });
  connect(&document, &Document::AnalysisChanged, this, [this] { offers_.reset(); });
}

WhatIfView::Offers WhatIfView::FindOffers(const Analysis& analysis) {
  Offers offers;
  const NameTotals totals(analysis);
  const auto add = [&](Sort sort, const std::vector<NameCost>& rows) {
    for (const NameCost& row : rows)
      offers.at(sort).emplace_back(ToQt(report::ShortName(row.name)), row.name);
  };
  add(kKernel, totals.OnDevice(kMaxOffers, [](SliceId) { return true; }));
  std::vector<NameCost> on_host = totals.OnHost(
      kMaxOffers, [&](SliceId slice) { return IsHostWork(analysis.trace().Kind(slice)); });
  std::ranges::stable_sort(on_host, std::greater(),
                           [](const NameCost& row) { return row.self_ns + row.gpu_ns; });
  add(kHostFunction, on_host);
  ClassTimes classes{};
  WorkClassifier(analysis).ForEach([&](const ClassifiedWork& work) {
    classes.at(static_cast<size_t>(work.work_class)) += work.ns;
  });
  for (auto* most = std::ranges::max_element(classes); *most > 0;
       most = std::ranges::max_element(classes)) {
    const auto work_class = static_cast<WorkClass>(most - classes.begin());
    offers[kClass].emplace_back(ToQt(report::ClassName(work_class)), ClassKey(work_class));
    *most = 0;
  }
  offers[kModule] = ModuleOffers(analysis);
  return offers;
}

void WhatIfView::ListOffers() {
  name_->clear();
  if (!offers_) return;
  for (const auto& [shown, text] : offers_->at(sort_->currentIndex()))
    name_->addItem(shown, ToQt(text));
  add_->setEnabled(name_->count() > 0);
}

// A slice that the user picks on the timeline is what they most likely want to ask about.
void WhatIfView::OfferSelection() {
  const SliceId slice = document().selection().current().slice;
  if (!offers_ || slice == kNoSlice || isAncestorOf(window()->focusWidget())) return;
  const Trace& trace = document().trace();
  if (!IsDeviceWork(trace.Kind(slice)) && !IsHostWork(trace.Kind(slice))) return;
  sort_->setCurrentIndex(IsDeviceWork(trace.Kind(slice)) ? kKernel : kHostFunction);
  const std::string name = PlainName(trace.Name(slice));
  if (name_->findData(ToQt(name)) < 0) name_->addItem(ToQt(report::ShortName(name)), ToQt(name));
  name_->setCurrentIndex(name_->findData(ToQt(name)));
  add_->setEnabled(true);
}

void WhatIfView::AddChosen() {
  using Subject = WhatIf::Subject;
  constexpr std::array kSubjects{Subject::kCalls, Subject::kClass, Subject::kModule,
                                 Subject::kCalls};
  const WhatIf change{kSubjects.at(sort_->currentIndex()),
                      name_->currentData().toString().toStdString(), factor_->value()};
  std::vector<WhatIf> changes = changes_;
  std::erase_if(changes, [&](const WhatIf& old) {
    return old.subject == change.subject && old.text == change.text;
  });
  if (change.factor != 1) changes.push_back(change);
  SetChanges(std::move(changes));
}

void WhatIfView::Toggle(WhatIf::Subject subject, bool is_on) {
  std::vector<WhatIf> changes = changes_;
  std::erase_if(changes, [subject](const WhatIf& old) { return old.subject == subject; });
  if (is_on) changes.push_back({subject});
  SetChanges(std::move(changes));
}

void WhatIfView::SetChanges(std::vector<WhatIf> changes) {
  changes_ = std::move(changes);
  AskAgain();
}

Question WhatIfView::MakeQuestion() {
  const auto has = [this](WhatIf::Subject subject) {
    return std::ranges::count(changes_, subject, &WhatIf::subject) > 0;
  };
  no_launches_->setChecked(has(WhatIf::Subject::kLaunchOverhead));
  no_communication_->setChecked(has(WhatIf::Subject::kCommunication));
  clear_->setEnabled(!changes_.empty());
  return [this, changes = changes_,
          needs_offers = !offers_](const AnalysedRecord& one) -> std::function<void()> {
    if (one.analysis.steps().empty()) return HintAnswer(tr("There is no timeline to replay."));
    const Outcome outcome(one.analysis, changes);
    return [this, outcome,
            offers = needs_offers ? std::optional(FindOffers(one.analysis)) : std::nullopt] {
      if (offers) SetOffers(*offers);
      Show(outcome);
    };
  };
}

// A change that does not fit the trace is told where the answer would be, so that it can be
// cleared.
WhatIfView::Outcome::Outcome(const Analysis& analysis, const std::vector<WhatIf>& changes)
    : has_device(!analysis.devices().empty()),
      has_communication(!analysis.trace().meaning.collectives.empty() ||
                        !analysis.choice().communication.empty()) {
  constexpr size_t kMaxSteps = 500;
  const ReplayGraph graph(analysis);
  try {
    report = report::WhatIfReport(graph, changes, {kMaxSteps});
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInput) throw;
    report.Say(report::ErrorText(error), "message");
    return;
  }
  if (changes.empty() || !report.Has("predicted_ns")) return;
  PredictedTimeline timeline = PredictTimeline(graph, changes);
  prediction = {Snapshot(std::make_shared<Record>(Record{.trace = std::move(timeline.trace)})),
                timeline.predicted_step, timeline.recorded_step};
}

void WhatIfView::SetOffers(const Offers& offers) {
  offers_ = offers;
  if (offers.at(sort_->currentIndex()).empty())
    sort_->setCurrentIndex(offers[kKernel].empty() ? kHostFunction : kKernel);
  ListOffers();
}

void WhatIfView::Show(const Outcome& outcome) {
  const report::Report& report = outcome.report;
  text_->setText(ParagraphsOf(report, "message") + u' ' + ParagraphsOf(report, ""));
  caveats_->setText(ParagraphsOf(report, "caveats[]"));
  caveats_->parentWidget()->setVisible(!caveats_->text().isEmpty());
  no_launches_->setVisible(outcome.has_device);
  no_communication_->setVisible(outcome.has_communication);
  change_table_->Show(report.TableAt("changes"));
  change_table_->SetHint(tr("Choose what to make faster, here or on the timeline, and press Add."));
  step_table_->Show(report.TableAt("steps"));
  step_table_->setVisible(report.TableAt("steps").has_shown_rows());
  ShowBody();
  document().comparison().ShowPrediction(outcome.prediction);
}

}  // namespace loopscope::gui

#include "moc_whatif_view.cpp"
