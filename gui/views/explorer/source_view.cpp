#include "views/explorer/source_view.h"

#include "attribution/heat.h"
#include "attribution/recording_times.h"
#include "code/loop_menu.h"
#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/diagnosis.h"

namespace loopscope::gui {

QString SourceView::FirstHint() {
  return tr(
      "Drop a trace, a folder of traces or a TVMScript file here,\nor choose a program from "
      "File > Examples.");
}

SourceView::SourceView(Document& document) : document_(document) {
  setObjectName("source");
  setAccessibleName(tr("Source"));
  SetHint(FirstHint());
  ScrollWithOthers(document.selection());
  connect(&document, &Document::RecordChanged, this, &SourceView::ShowRecord);
  connect(&document.selection(), &SelectionModel::LoopTimesChanged, this, [this] {
    FindHeat();
    Refresh();
  });
  connect(&document.selection(), &SelectionModel::Changed, this, &SourceView::FollowSelection);
}

void SourceView::FindHeat() {
  const Attribution& times = document_.selection().loop_times();
  shares_ = times.recording() != nullptr ? HeatOfFile(document_.record().program, times, file_)
                                         : HeatOfSource(document_.record(), times);
}

int SourceView::WantedFile() const {
  const Selection& selection = document_.selection().current();
  if (selection.id != kNoFrame || selection.file >= 0) return selection.file;
  const std::vector<size_t> hot = HotFunctions(document_.selection().loop_times());
  return hot.empty() ? -1
                     : document_.record().program.frames[document_.loop_tree()[hot[0]].frame].file;
}

void SourceView::FollowSelection() {
  if (Holds<OpenedRecording>(document_.record()) && WantedFile() != file_) ShowFile(WantedFile());
  Reveal(document_.selection().current().line - 1);
  Refresh();
}

void SourceView::ShowFile(int file) {
  const std::optional<Recording>& recording = document_.record().recording;
  if (!recording) return;
  file_ = file;
  FindHeat();
  SetHint(file >= 0
              ? tr("The recording does not hold\n%1").arg(ToQt(recording->files[file].path))
              : tr("This code has no line information.\nCompile it with -g to see its source."));
  SetCode(file >= 0 ? recording->files[file].text : std::string_view(), language::kCuda);
  const auto hottest = std::ranges::max_element(shares_, {}, [](auto& one) { return one.second; });
  if (hottest != shares_.end()) Reveal(hottest->first - 1);
  // A caller's line is hotter than any loop that it leads to, and of less interest.
  for (const size_t loop : document_.selection().loop_times().Hottest()) {
    const FrameRecord& frame = document_.record().program.frames[document_.loop_tree()[loop].frame];
    if (frame.file != file) continue;
    Reveal(frame.line - 1);
    break;
  }
  Q_EMIT FileChanged(file);
}

void SourceView::ShowRecord(bool same_program) {
  const ProgramRecord& program = document_.record().program;
  file_ = -1;
  FindHeat();
  blockers_.clear();
  for (const Remark& blocker : program.blockers)
    blockers_[blocker.line] << ToQt(report::FromEnglish(blocker.message));
  if (Holds<OpenedRecording>(document_.record())) return ShowFile(WantedFile());
  SetHint(FirstHint());
  const bool was_measured = std::exchange(is_measured_, document_.snapshot().has_run());
  if (same_program) {
    if (!was_measured) RevealHottest();
    return Refresh();
  }
  int top = TopRow();
  SetCode(program.source, language::kScript);
  if (!document_.is_reloaded()) {
    const FrameRecord* start = program.Find(program.StartFrame());
    if (start != nullptr) Reveal(start->line - 1);
    top = start != nullptr ? start->line - 2 : 0;  // With its decorator.
  }
  ScrollToTop(top);
  if (!document_.is_reloaded()) RevealHottest();
}

void SourceView::RevealHottest() {
  const std::vector<size_t> hot = document_.times().Hottest();
  if (!hot.empty())
    Reveal(document_.record().program.frames[document_.loop_tree()[hot[0]].frame].line - 1);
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
  for (const Advice& advice : document_.record().advice()) {
    const FrameRecord* advised = document_.record().program.Find(advice.frame);
    if (advice.line != line || advised == nullptr || advised->file != file_) continue;
    if (look.note.isEmpty())
      look.note =
          QStringLiteral("◀ %1: %2")
              .arg(ToQt(report::AdviceName(advice.kind)), ToQt(report::FromEnglish(advice.remedy)));
    look.tooltip += QStringLiteral("%1\n").arg(ToQt(report::FromEnglish(advice.message)));
  }
  const FrameRecord* frame = document_.record().program.Find(selection.frame);
  if (frame != nullptr && frame->file == file_ && line >= frame->line && line <= frame->end_line)
    look.background = Faint();
  if (line == selection.line && selection.file == file_) look.background = Strong();
  return look;
}

void SourceView::contextMenuEvent(QContextMenuEvent* event) {
  const bool is_by_key = event->reason() == QContextMenuEvent::Keyboard;
  const int line = 1 + (is_by_key ? textCursor() : cursorForPosition(event->pos())).blockNumber();
  const ProgramRecord& program = document_.record().program;
  const FrameRecord* frame = file_ < 0 ? program.FrameAtLine(line) : nullptr;
  while (frame != nullptr && frame->loops.empty()) frame = program.Find(frame->parent);
  std::vector<size_t> loops;
  for (size_t i = 0; frame != nullptr && i < frame->loops.size(); ++i)
    loops.push_back(document_.loop_tree().IndexOf(frame->loops[i].id));
  QMenu* usual = createStandardContextMenu();
  auto* menu = new LoopMenu(document_, loops, usual->actions(), this);
  usual->setParent(menu, usual->windowFlags());
  menu->popup(event->globalPos());
}

void SourceView::Pick(int row) {
  if (file_ >= 0) return document_.selection().SelectLineOfFile(file_, row + 1);
  if (row + 1 != document_.selection().current().line) document_.selection().SelectLine(row + 1);
}

}  // namespace loopscope::gui

#include "moc_source_view.cpp"
