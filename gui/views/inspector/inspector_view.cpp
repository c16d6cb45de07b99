#include "views/inspector/inspector_view.h"

#include <QHeaderView>
#include <QTimer>
#include <ranges>

#include "charts/table_items.h"
#include "report/from_english.h"
#include "report/results/diagnosis.h"
#include "report/results/kernel_metrics.h"
#include "report/results/loop_text.h"
#include "report/results/modules.h"
#include "theme/theme.h"
#include "trace/slice_args.h"

namespace loopscope::gui {
namespace {

constexpr size_t kMaxRowsToUnfold = 16;
constexpr size_t kMaxListRows = 1000;
constexpr int kLinkRole = Qt::UserRole;
constexpr int kIsRawRole = Qt::UserRole + 2;

// The cell shows as much of the name as fits, and hovering or copying gives all of it.
QTreeWidgetItem* WithName(QTreeWidgetItem* row, int column, std::string_view name) {
  const QString full = ToQt(report::Demangled(name));
  row->setText(column, ToQt(report::ShortName(name)).simplified());
  row->setData(column, theme::kFullTextRole, full);
  row->setToolTip(column, theme::PlainTooltip(full));
  return row;
}

// A list of plain values, such as a shape, reads best on one line.
void AddArguments(QTreeWidgetItem* parent, const Json& values) {
  for (const auto& [key, value] : values.items()) {
    QTreeWidgetItem* row =
        theme::AddRow(parent, {ToQt(key), ToQt(ValueText(value)).replace(u'\n', u' ')});
    if (value.is_object() || (value.is_array() && value.size() <= kMaxListRows &&
                              std::ranges::any_of(value, &Json::is_structured)))
      AddArguments(row, value);
  }
}

void AddProperties(QTreeWidgetItem* parent, const std::vector<Property>& properties) {
  for (const Property& property : properties) {
    QTreeWidgetItem* row = theme::AddRow(
        parent,
        {ToQt(property.name), ToQt(property.value.empty() ? property.type_key : property.value)});
    if (!property.type_key.empty())
      row->setToolTip(0, theme::PlainTooltip(ToQt(property.name + "\n" + property.type_key)));
    AddProperties(row, property.children);
    // Buffers have many fields each, so only the first level of a list is unfolded.
    const bool in_list =
        !property.name.empty() && QChar::isDigit(static_cast<char32_t>(property.name[0]));
    row->setExpanded(!in_list && property.children.size() <= kMaxRowsToUnfold);
  }
}

// Not a built-in, which has no line to go to.
SliceId PythonFrameAround(const Trace& trace, SliceId slice) {
  do {
    slice = trace.slices.parent[slice];
  } while (slice != kNoSlice &&
           (trace.Kind(slice) != SliceKind::kPython || trace.Name(slice).starts_with("<built-in")));
  return slice;
}

// A step's slice is only the host's part of it, on one thread.
report::Table OwnerAndStep(const Analysis& analysis, SliceId slice) {
  report::Table table = report::OwnerTable(analysis, slice);
  const TraceStep* step = RowOf(analysis.marked().steps, slice);
  if (step == nullptr || analysis.devices().empty()) return table;
  for (const auto& [name, ns] : {std::pair(report::Tr("The whole step"), step->span.length()),
                                 {report::Tr("GPU busy in it"), step->split.busy_ns()}})
    table.Add({{report::Tr("Field"), name}, {report::Tr("Value"), report::Value::Time(ns)}});
  return table;
}

}  // namespace

InspectorView::InspectorView(Document& document) : document_(document) {
  setObjectName("inspector");
  setAccessibleName(tr("Inspector"));
  setTextElideMode(Qt::ElideMiddle);  // A path and a Python frame end in what tells most.
  setHeaderLabels({tr("Field"), tr("Value")});
  setHeaderHidden(true);
  setIndentation(10);
  header()->resizeSection(0, 18 * fontMetrics().horizontalAdvance(u'0'));
  theme::WrapLastColumn(*this);
  SetHint(tr("Select a slice, a frame or a line to see its details."));
  connect(&document.selection(), &SelectionModel::Changed, this, &InspectorView::ShowSelection);
  connect(&document.comparison(), &ComparisonModel::Changed, this, &InspectorView::ShowSelection);
  connect(this, &QTreeWidget::itemClicked, this, &InspectorView::Follow);
  connect(this, &QTreeWidget::itemActivated, this, &InspectorView::Follow);
  connect(this, &QTreeWidget::itemExpanded, this, [this](const QTreeWidgetItem* row) {
    if (row->data(0, kIsRawRole).toBool()) unfolded_ << row->text(0);
  });
  connect(this, &QTreeWidget::itemCollapsed, this,
          [this](const QTreeWidgetItem* row) { unfolded_.remove(row->text(0)); });
}

void InspectorView::changeEvent(QEvent* event) {
  Hinted::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) ShowSelection();
}

// Later, because it deletes the row that is being clicked.
void InspectorView::Follow(const QTreeWidgetItem* row) {
  const QVariant link = row->data(0, kLinkRole);
  if (!link.isValid()) return;
  QTimer::singleShot(0, this,
                     [this, slice = link.toInt(), record = document_.snapshot().shared_record()] {
                       if (record == document_.snapshot().shared_record())
                         document_.selection().SelectSlice(slice);
                     });
}

void InspectorView::ShowSelection() {
  owner_search_.Cancel();
  clear();
  const Selection& selection = document_.selection().current();
  const bool is_code = selection.frame != kNoFrame;
  if (!selection.row.empty()) AddTableRow(selection.row);
  if (!selection.lit.empty() && !is_code && (selection.slice == kNoSlice || !selection.row.empty()))
    AddCalls(selection.lit, selection.slice == kNoSlice);
  if (selection.slice != kNoSlice) AddSlice(selection.slice);
  if (document_.selection().tree_node() != kNoTreeNode) AddTimes(document_.selection().tree_node());
  if (selection.region) {
    AddRegion(*selection.region);
  } else if (selection.span && topLevelItemCount() == 0) {
    AddRegion({selection.span->begin, selection.span->end});
  }
  if (selection.slice != kNoSlice) AddLinks(selection.slice);
  if (const std::optional<size_t> index = document_.record().program.IndexOf(selection.frame))
    AddFrame(*index);
  if (selection.slice != kNoSlice) AddRawFields(selection.slice);
}

QTreeWidgetItem* InspectorView::AddSection(const QString& title) {
  QTreeWidgetItem* section = theme::AddRow(invisibleRootItem(), {title});
  QFont bold = font();
  bold.setBold(true);
  section->setFont(0, bold);
  section->setFirstColumnSpanned(true);
  section->setExpanded(true);
  return section;
}

QTreeWidgetItem* InspectorView::AddRawSection(const QString& title) {
  QTreeWidgetItem* section = theme::AddRow(invisibleRootItem(), {title});
  section->setData(0, kIsRawRole, true);
  section->setForeground(0, theme::MutedText());
  section->setFirstColumnSpanned(true);
  section->setExpanded(unfolded_.contains(title));
  return section;
}

// Its first cell is its title: "aten::mm", or for a number, "Gap: 3.12 ms".
void InspectorView::AddTableRow(std::span<const RowCell> cells) {
  const report::Value& first = cells[0].value;
  QTreeWidgetItem* section = AddSection(tr("%1: %2").arg(ToQt(cells[0].title), ToQt(first.text())));
  if (!first.is_numeric() && !first.text().empty())
    WithName(section, 0, FullText(first).toStdString());
  for (const auto& [title, value] : cells.subspan(1)) {
    if (value.text().empty()) continue;
    QTreeWidgetItem* row = theme::AddRow(section, {ToQt(title), ToQt(value.text())});
    if (value.unit() == report::Unit::kName) WithName(row, 1, FullText(value).toStdString());
  }
}

void InspectorView::AddCalls(std::span<const SliceId> slices, bool with_example) {
  const Trace& trace = document_.trace();
  const auto duration = [&](SliceId slice) { return trace.slices.duration[slice]; };
  const auto [shortest, longest] = std::ranges::minmax(slices, {}, duration);
  const bool is_one_name = std::ranges::all_of(slices, [&](SliceId slice) {
    return trace.slices.name[slice] == trace.slices.name[slices[0]];
  });
  const bool has_title = topLevelItemCount() > 0;
  QTreeWidgetItem* section = AddSection(tr("The highlighted slices"));
  if (is_one_name && !has_title) WithName(section, 0, trace.Name(longest));
  double total = 0;
  for (const SliceId slice : slices) total += static_cast<double>(duration(slice));
  theme::AddRow(section, {tr("Slices"),
                          tr("%L1, with %2 in all").arg(slices.size()).arg(DurationText(total))});
  theme::AddRow(section, {tr("Mean"), DurationText(total / static_cast<double>(slices.size()))});
  for (const auto& [title, slice] :
       {std::pair(tr("Shortest"), shortest), {tr("Longest"), longest}}) {
    QTreeWidgetItem* row = theme::AddRow(section, {title, DurationText(duration(slice))});
    row->setData(0, kLinkRole, slice);
    row->setForeground(1, palette().link());
  }
  if (!with_example) return;
  // Other calls may have other shapes and owners, so the title says whose these are.
  QTreeWidgetItem* example = AddSection(tr("The longest of them"));
  AddLink(example, tr("Name"), longest);
  AskForOwner(longest, example, 1);
}

void InspectorView::AddRegion(const Region& region) {
  const Trace& trace = document_.trace();
  QTreeWidgetItem* section = AddSection(tr("Range"));
  theme::AddRow(section, {tr("Length"), DurationText(region.end - region.begin)});
  theme::AddRow(section, {tr("Start"), tr("%L1 ns").arg(region.begin - trace.start_time)});
  theme::AddRow(section, {tr("End"), tr("%L1 ns").arg(region.end - trace.start_time)});
  const auto tracks =
      region.tracks.empty() ? std::ssize(trace.tracks) : std::ranges::count(region.tracks, true);
  theme::AddRow(section, {tr("Tracks"), tr("%1 of %2").arg(tracks).arg(trace.tracks.size())});
  QTreeWidgetItem* counters = nullptr;
  for (TrackId id = 0; id < trace.tracks.size(); ++id) {
    const Track& track = trace.tracks[id];
    if (!track.counter || !region.HasTrack(id) || track.counter->CountUntil(region.end) == 0)
      continue;
    const Counter::Extremes values = track.counter->During(region.begin, region.end);
    if (counters == nullptr) counters = AddSection(tr("Counters"));
    theme::AddRow(counters, {ToQt(track.name), tr("%1 to %2")
                                                   .arg(CounterText(track.name, values.min),
                                                        CounterText(track.name, values.max))});
  }
}

void InspectorView::AddSlice(SliceId slice) {
  using namespace slice_flag;
  const Trace& trace = document_.trace();
  QTreeWidgetItem* section = WithName(AddSection({}), 0, trace.Name(slice));
  // Under a row's totals, it must be plain that these figures are of a single call.
  if (topLevelItemCount() > 2) section->setText(0, tr("One call: %1").arg(section->text(0)));
  if (trace.Has(slice, kUnfinished | kNoDuration)) {
    theme::AddRow(section, {tr("Duration"),
                            trace.Has(slice, kUnfinished) ? tr("never ends") : tr("unknown")});
  } else if (!trace.Has(slice, kInstant)) {
    theme::AddRow(section, {tr("Duration"), DurationText(trace.slices.duration[slice])});
    if (trace.slices.self[slice] != trace.slices.duration[slice])
      theme::AddRow(section, {tr("Self time"), DurationText(trace.slices.self[slice])});
  }
  AskForOwner(slice, section, section->childCount());
  if (const SliceId launch = trace.LaunchOf(slice); launch != kNoSlice) {
    theme::AddRow(section,
                  {tr("Launch delay"), DurationText(std::max<int64_t>(
                                           0, trace.slices.start[slice] - trace.End(launch)))});
  } else if (const std::string shape(SliceArgs(trace).Shape(slice)); !shape.empty()) {
    theme::AddRow(section, {tr("Shapes"), ToQt(shape)});
  }
  if (!trace.Has(slice, kNoStart | kStray))
    theme::AddRow(section,
                  {tr("Start"), DurationText(trace.slices.start[slice] - trace.start_time)});
  if (const report::Facts metrics = report::MetricsOfKernel(trace, slice); !metrics.empty()) {
    QTreeWidgetItem* list = AddSection(tr("Nsight Compute"));
    for (const auto& [name, value] : metrics) theme::AddRow(list, {ToQt(name), ToQt(value)});
  }
}

void InspectorView::AddRawFields(SliceId slice) {
  using namespace slice_flag;
  const Trace& trace = document_.trace();
  if (const Json args = SliceArgs(trace).Object(slice); !args.empty())
    AddArguments(AddRawSection(tr("Arguments")), args);
  QTreeWidgetItem* section = AddRawSection(tr("Raw fields"));
  theme::AddRow(section, {tr("Name"), ToQt(trace.Name(slice)).simplified()});
  if (!trace.Category(slice).empty())
    theme::AddRow(section, {tr("Category"), ToQt(trace.Category(slice))});
  theme::AddRow(section, {tr("Track"), ToQt(trace.TrackPath(trace.slices.track[slice]))});
  theme::AddRow(section, {tr("Timestamp"), trace.Has(slice, kNoStart)
                                               ? tr("unknown")
                                               : tr("%1 ns").arg(trace.slices.start[slice])});
  if (!trace.Has(slice, kUnfinished | kNoDuration | kInstant))
    theme::AddRow(section, {tr("Duration"), tr("%L1 ns").arg(trace.slices.duration[slice])});
}

void InspectorView::AddLink(QTreeWidgetItem* parent, const QString& role, SliceId slice) {
  if (slice == kNoSlice) return;
  QTreeWidgetItem* row = WithName(theme::AddRow(parent, {role}), 1, document_.trace().Name(slice));
  row->setData(0, kLinkRole, slice);
  row->setForeground(1, palette().link());
}

// It needs the whole trace's analysis, so it arrives a moment after the rest.
void InspectorView::AskForOwner(SliceId slice, QTreeWidgetItem* section, int place) {
  owner_search_.Start(
      Ask(document_.snapshot(), [this, slice, section, place](const AnalysedRecord& one) {
        return [this, section, place, owner = OwnerAndStep(one.analysis, slice)] {
          for (int next = place; const report::Row& row : owner.rows) {
            QTreeWidgetItem* item =
                theme::AddRow(section, {ToQt(row[0].text()), ToQt(row[1].text()).simplified()});
            section->insertChild(next++, section->takeChild(section->childCount() - 1));
            if (row.target.slice == kNoSlice) continue;
            WithName(item, 1, row[1].text().Text())->setData(0, kLinkRole, row.target.slice);
            item->setForeground(1, palette().link());
          }
        };
      }));
}

void InspectorView::AddLinks(SliceId slice) {
  const Trace& trace = document_.trace();
  QTreeWidgetItem* section = AddSection(tr("Links"));
  AddLink(section, tr("Parent"), trace.slices.parent[slice]);
  AddLink(section, tr("Launch"), trace.LaunchOf(slice));
  if (!trace.Has(slice, slice_flag::kOnDevice))
    AddLink(section, tr("Python frame"), PythonFrameAround(trace, slice));
  for (const Link& link : trace.flows.To(slice) | std::views::take(kMaxListRows))
    AddLink(section, tr("Flow from"), link.from);
  for (const Link& link : trace.flows.From(slice) | std::views::take(kMaxListRows))
    AddLink(section, tr("Flow to"), link.to);
  if (const std::vector<SliceId> work = trace.LaunchedBy(slice); !work.empty()) {
    int64_t total = 0;
    for (const SliceId one : work) total += trace.slices.duration[one];
    QTreeWidgetItem* list = theme::AddRow(
        section, {tr("On the GPU"), tr("%1 in %Ln slice(s), launched from this thread", nullptr,
                                       static_cast<int>(work.size()))
                                        .arg(DurationText(total))});
    for (const SliceId one : work | std::views::take(kMaxListRows))
      AddLink(list, DurationText(trace.slices.duration[one]), one);
    if (work.size() > kMaxListRows)
      theme::AddRow(list, {{}, tr("and %L1 more").arg(work.size() - kMaxListRows)});
    list->setExpanded(work.size() <= kMaxRowsToUnfold);
  }
  if (section->childCount() == 0) delete section;
}

void InspectorView::AddFrame(size_t index) {
  const ProgramRecord& program = document_.record().program;
  const FrameRecord& frame = program.frames[index];
  // Until there are times, its fields are all that there is to say.
  QTreeWidgetItem* section = topLevelItemCount() == 0 ? AddSection(ToQt(frame.label))
                                                      : AddRawSection(tr("Fields of the frame"));
  const QString type_key = ToQt(frame.type_key);
  theme::AddRow(section, {tr("Type"), type_key.section(u'.', -2)})
      ->setToolTip(1, theme::PlainTooltip(type_key));
  for (const Remark& blocker : program.blockers) {
    if (program.IndexOf(blocker.frame) == index)
      theme::AddRow(section, {tr("Blocks a run"), ToQt(report::FromEnglish(blocker.message))});
  }
  AddProperties(section, frame.properties);
}

void InspectorView::AddTimes(size_t tree_node) {
  const bool is_recording = Holds<OpenedRecording>(document_.record());
  const Attribution& times = is_recording ? document_.selection().loop_times() : document_.times();
  if (!times[tree_node].is_measured()) return;
  const report::LoopText text(times, tree_node);
  QTreeWidgetItem* section =
      AddSection(ToQt(LabelOf(document_.record().program, document_.loop_tree()[tree_node])));
  const auto add = [section](const QString& name, const QString& value) {
    if (!value.isEmpty()) theme::AddRow(section, {name, value});
  };
  add(is_recording ? tr("Sampled time") : tr("Time in a step"), ToQt(text.Total()));
  add(tr("Self time"), ToQt(text.Self()));
  add(tr("Share"),
      tr("%1 %2").arg(ToQt(text.Share()), times[tree_node].source == TreeNodeTime::Source::kSampled
                                              ? ToQt(text.Margin())
                                              : QString()));
  if (const std::optional<Change> change = document_.comparison().ChangeAt(tree_node);
      change && !times.is_of_range())
    add(tr("Change"), tr("%1, %2").arg(ToQt(report::LoopText::Short(change)),
                                       ToQt(report::LoopText::Long(*change))));
  add(tr("Compiled"), ToQt(text.Fate()));
  add(tr("Thread time"), ToQt(text.Parallel()));
  add(tr("Trips"), ToQt(text.Trips()));
  add(tr("One iteration"), ToQt(text.PerIteration()));
  add(tr("Vectors"), ToQt(text.Vectors()));
  add(tr("Estimated work"), ToQt(text.Flops()));
  add(tr("Estimated rate"), ToQt(text.Rate()));
  add(tr("Loads and stores"), ToQt(text.Bytes()));
  for (const report::Fact& fact :
       report::LoopDiagnosis(document_.record(), times, tree_node).ToFacts())
    add(ToQt(fact.name), ToQt(fact.value));
  if (times[tree_node].samples > 0 || times[tree_node].source == TreeNodeTime::Source::kSampled)
    add(tr("Samples"), tr("%L1 of %L2").arg(times[tree_node].samples).arg(times.samples()));
}

}  // namespace loopscope::gui

#include "moc_inspector_view.cpp"
