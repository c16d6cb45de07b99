#include "views/schedule/script_diff.h"

#include "attribution/heat.h"
#include "document/qt_text.h"
#include "frontend/python/lexer.h"
#include "frontend/tvmscript/reader.h"
#include "report/results/loop_text.h"
#include "theme/theme.h"

namespace loopscope::gui {

ScriptDiff::ScriptDiff(Document& document) : document_(document) {
  setObjectName("scriptDiff");
  setAccessibleName(tr("Changes to the script"));
  SetHint(tr("The changes to the script appear here."));
  connect(&document.schedules(), &ScheduleController::Changed, this, &ScriptDiff::ShowEdits);
  connect(&document, &Document::RecordChanged, this, &ScriptDiff::ShowEdits);
}

void ScriptDiff::ShowEdits() {
  rows_.clear();
  changes_.clear();
  shares_.clear();
  if (document_.schedules().edits().empty()) return SetCode("", language::kScript);
  const ProgramRecord& program = document_.record().program;
  const std::string before =
      WithoutWeights(python::NormaliseSource(document_.schedules().original()));
  std::string text;
  for (const DiffRow& row : DiffLines(before, program.source)) {
    text.append(row.text) += '\n';
    rows_.push_back(
        {row.kind, row.kind == DiffRow::Kind::kRemoved ? 0 : static_cast<int>(row.row) + 1});
  }
  shares_ = HeatOfSource(document_.record(), document_.times());
  for (size_t node = 0; node < document_.loop_tree().size(); ++node) {
    const std::optional<Change> change = document_.comparison().ChangeAt(node);
    if (change && document_.times().HasRow(node))
      changes_.try_emplace(program.frames[document_.loop_tree()[node].frame].line,
                           ToQt(report::LoopText::Long(*change)));
  }
  SetCode(text, language::kScript);
  const auto first =
      std::ranges::find_if(rows_, [](const Row& row) { return row.kind != DiffRow::Kind::kSame; });
  ScrollToTop(static_cast<int>(first - rows_.begin()) - 1);
}

CodeView::Look ScriptDiff::LookOf(int row) const {
  if (row >= std::ssize(rows_)) return {};
  const auto& [kind, line] = rows_[row];
  Look look;
  if (shares_.contains(line)) look.heat = shares_.at(line);
  if (changes_.contains(line)) look.note = changes_.at(line);
  if (kind == DiffRow::Kind::kSame) return look;
  const bool is_added = kind == DiffRow::Kind::kAdded;
  look.number = is_added ? QStringLiteral("+") : QStringLiteral("−");
  look.background = theme::Blend(palette().color(QPalette::Base),
                                 is_added ? theme::GoodText() : theme::ErrorText(), 0.16);
  return look;
}

void ScriptDiff::Pick(int row) {
  if (row < std::ssize(rows_) && rows_[row].line > 0)
    document_.selection().SelectLine(rows_[row].line);
}

}  // namespace loopscope::gui

#include "moc_script_diff.cpp"
