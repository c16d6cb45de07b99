#pragma once

#include <map>

#include "code/code_view.h"
#include "document/document.h"

namespace loopscope::gui {

/// The program's text, with line numbers, heat and blockers in its gutter, and advice beside its
/// loops. Moving the cursor
/// selects the frame on that line.
class SourceView : public CodeView {
  Q_OBJECT

 public:
  explicit SourceView(Document& document);

  /// Which of a recording's files is shown, or -1.
  int file() const { return file_; }
  /// At its hottest line.
  void ShowFile(int file);

  Look LookOf(int row) const override;

 Q_SIGNALS:
  void FileChanged(int file);

 protected:
  void Pick(int row) override;
  int SourceLineOf(int row) const override { return row + 1; }
  void contextMenuEvent(QContextMenuEvent* event) override;
  bool HasHeat() const override { return !shares_.empty(); }

 private:
  void ShowRecord(bool same_program);
  static QString FirstHint();
  void FindHeat();
  void RevealHottest();
  void FollowSelection();
  /// The file of the selected code; or if none is selected, of the hottest function.
  int WantedFile() const;

  Document& document_;
  bool is_measured_ = false;
  int file_ = -1;
  std::map<int, double> shares_;  // By line.
  std::map<int, QStringList> blockers_;
};

}  // namespace loopscope::gui
