#pragma once

#include <map>

#include "code/code_view.h"
#include "document/document.h"

namespace loopscope::gui {

/// The program's text, with line numbers, heat and blockers in its gutter. Moving the cursor
/// selects the frame on that line.
class SourceView : public CodeView {
  Q_OBJECT

 public:
  explicit SourceView(Document& document);

  Look LookOf(int row) const override;

 protected:
  void Pick(int row) override;
  bool HasHeat() const override { return !shares_.empty(); }

 private:
  void ShowRecord(bool same_program);

  Document& document_;
  std::map<int, double> shares_;  // By line.
  std::map<int, QStringList> blockers_;
};

}  // namespace loopscope::gui
