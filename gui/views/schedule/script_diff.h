#pragma once

#include "analysis/line_diff.h"
#include "code/code_view.h"
#include "document/document.h"

namespace loopscope::gui {

/// What the steps have changed in the script, with the heat of the new lines and each loop's
/// change.
class ScriptDiff : public CodeView {
  Q_OBJECT

 public:
  explicit ScriptDiff(Document& document);

  Look LookOf(int row) const override;

 protected:
  void Pick(int row) override;
  bool HasHeat() const override { return !shares_.empty(); }
  int NumberDigits() const override { return 1; }

 private:
  struct Row {
    DiffRow::Kind kind = DiffRow::Kind::kSame;
    int line = 0;  // In the new text, unless it was removed.
  };

  void ShowEdits();

  Document& document_;
  std::vector<Row> rows_;
  std::map<int, double> shares_;
  std::map<int, QString> changes_;  // By line.
};

}  // namespace loopscope::gui
