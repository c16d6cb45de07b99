#include "views/explorer/source_view.h"

#include <QScrollBar>

#include "attribution/heat.h"
#include "document/qt_text.h"

namespace loopscope::gui {

SourceView::SourceView(Document& document) : document_(document) {
  setObjectName("source");
  setAccessibleName(tr("Source"));
  SetHint(
      tr("Drop a trace, a folder of traces or a TVMScript file here,\nor choose a program from "
         "File > Examples."));
  connect(&document, &Document::RecordChanged, this, &SourceView::ShowRecord);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, [this] {
    shares_ = HeatOfSource(document_.record(), document_.selection().loop_times());
    Refresh();
  });
  connect(&document.selection(), &SelectionModel::Changed, this, [this] {
    Reveal(document_.selection().current().line - 1);
    Refresh();
  });
}

void SourceView::ShowRecord(bool same_program) {
  const ProgramRecord& program = document_.record().program;
  shares_ = HeatOfSource(document_.record(), document_.selection().loop_times());
  blockers_.clear();
  for (const Remark& blocker : program.blockers) blockers_[blocker.line] << ToQt(blocker.message);
  if (same_program) return Refresh();
  int top = verticalScrollBar()->value();
  SetCode(program.source, language::kScript);
  if (!document_.is_reloaded()) {
    const FrameRecord* start = program.Find(program.StartFrame());
    if (start != nullptr) Reveal(start->line - 1);
    top = start != nullptr ? start->line - 2 : 0;  // With its decorator.
  }
  verticalScrollBar()->setValue(top);
}

CodeView::Look SourceView::LookOf(int row) const {
  const int line = row + 1;
  const Selection& selection = document_.selection().current();
  Look look{.number = QString::number(line)};
  if (const auto share = shares_.find(line); share != shares_.end()) look.heat = share->second;
  if (const auto found = blockers_.find(line); found != blockers_.end()) {
    look.is_faulty = true;
    look.tooltip = found->second.join(u'\n');
  }
  const FrameRecord* frame = document_.record().program.Find(selection.frame);
  if (frame != nullptr && line >= frame->line && line <= frame->end_line) look.background = Faint();
  if (line == selection.line) look.background = Strong();
  return look;
}

void SourceView::Pick(int row) {
  if (row + 1 != document_.selection().current().line) document_.selection().SelectLine(row + 1);
}

}  // namespace loopscope::gui

#include "moc_source_view.cpp"
