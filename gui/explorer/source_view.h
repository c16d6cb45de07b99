#pragma once

#include <QPlainTextEdit>
#include <map>

#include "document/document.h"
#include "explorer/script_highlighter.h"

namespace loopscope {

/// The program's text, read-only, with line numbers, heat and blockers in its gutter. Moving the
/// cursor selects the frame on that line.
class SourceView : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit SourceView(Document& document);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void ShowRecord(bool same_program);
  void ShowSelection();
  void MoveTo(int line, bool to_top);
  void LayOutGutter();
  void PaintGutter();
  int NumberWidth() const;

  Document& document_;
  QWidget* gutter_ = new QWidget(this);
  ScriptHighlighter* highlighter_ = new ScriptHighlighter(this->document());
  std::map<int, double> shares_;  // By line.
  std::map<int, QStringList> blockers_;
  bool updating_ = false;
};

}  // namespace loopscope
