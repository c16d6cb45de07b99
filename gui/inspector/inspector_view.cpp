#include "inspector/inspector_view.h"

#include <QHeaderView>

#include "document/qt_text.h"
#include "theme/theme.h"

namespace loopscope {
namespace {

constexpr size_t kMostRowsToUnfold = 16;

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
    row->setExpanded(!in_list && property.children.size() <= kMostRowsToUnfold);
  }
}

}  // namespace

InspectorView::InspectorView(const Document& document) : document_(document) {
  setObjectName("inspector");
  setAccessibleName(tr("Inspector"));
  setHeaderLabels({tr("Field"), tr("Value")});
  header()->resizeSection(0, 17 * fontMetrics().horizontalAdvance(u'0'));
  SetHint(tr("Select a frame, a line or a slice to see its fields."));
  connect(&document, &Document::SelectionChanged, this, &InspectorView::ShowSelection);
}

void InspectorView::ShowSelection() {
  clear();
  const Selection& selection = document_.selection();
  if (selection.slice != kNoSlice) AddSlice(selection.slice);
  if (const std::optional<size_t> index = document_.record().program.IndexOf(selection.frame))
    AddFrame(*index);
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

void InspectorView::AddSlice(SliceId slice) {
  const Trace& trace = document_.record().trace;
  QTreeWidgetItem* section = AddSection(tr("Slice %1").arg(ToQt(trace.Name(slice))));
  theme::AddRow(section, {tr("Duration"), DurationText(trace.slices.duration[slice])});
  theme::AddRow(section, {tr("Start"), tr("%L1 ns").arg(trace.slices.start[slice])});
  theme::AddRow(section, {tr("Category"), ToQt(trace.Category(slice))});
  for (const SliceArg& arg : trace.Args(slice))
    theme::AddRow(section, {ToQt(trace.strings[arg.key]), ToQt(trace.strings[arg.value])});
}

void InspectorView::AddFrame(size_t index) {
  const ProgramRecord& program = document_.record().program;
  const FrameRecord& frame = program.frames[index];
  QTreeWidgetItem* section = AddSection(ToQt(frame.label));
  const QString type_key = ToQt(frame.type_key);
  theme::AddRow(section, {tr("Type"), type_key.section(u'.', -2)})
      ->setToolTip(1, theme::PlainTooltip(type_key));
  for (const Remark& blocker : program.blockers) {
    if (program.IndexOf(blocker.frame) == index)
      theme::AddRow(section, {tr("Blocks a run"), ToQt(blocker.message)});
  }
  if (const FrameTime& time = document_.times()[index]; time.measured) {
    theme::AddRow(section, {tr("Time in a step"),
                            tr("%1 (%2)").arg(DurationText(document_.NanosPerStep(time)),
                                              ShareText(time.share))});
  }
  AddProperties(section, frame.properties);
}

}  // namespace loopscope

#include "moc_inspector_view.cpp"
