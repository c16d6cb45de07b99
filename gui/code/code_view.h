#pragma once

#include <QPlainTextEdit>
#include <QTextBlock>
#include <string>
#include <vector>

namespace loopscope::gui {

class SelectionModel;

/// Read-only code with a gutter. It colours and asks about only the rows that are in view, so the
/// length of the text costs little. Rows count from 0, and a long one wraps.
class CodeView : public QPlainTextEdit {
  Q_OBJECT

 public:
  CodeView();

  void SetCode(std::string_view text, std::string_view language);
  void SetHint(const QString& hint);
  /// Moves the cursor without picking the row. A row that is out of view is centred.
  void Reveal(int row);
  bool IsInView(int row) const;
  int TopRow() const { return firstVisibleBlock().blockNumber(); }
  void ScrollToTop(int row);
  /// To be called when `LookOf` would give other answers.
  void Refresh();

  struct Look {
    QString number;
    double heat = 0;
    bool tells_heat = true;  ///< If not, it only has the colour.
    bool is_faulty = false;
    bool is_hidden = false;
    QColor background;
    QString tooltip;
    QString note;  ///< It is drawn after the text of the row.
  };
  virtual Look LookOf(int row) const = 0;

 protected:
  /// The user has clicked a row, or moved the cursor to it.
  virtual void Pick(int row) = 0;
  /// From now on, scrolling any view that has called this scrolls the others to the same code.
  void ScrollWithOthers(SelectionModel& selection);
  /// The line of the source that a row came from, or 0.
  virtual int SourceLineOf(int /*row*/) const { return 0; }
  virtual bool HasHeat() const { return false; }
  virtual int NumberDigits() const {
    return static_cast<int>(QString::number(blockCount()).size());
  }

  /// The backgrounds of the selected line, and of the rest of the selection.
  QColor Strong() const;
  QColor Faint() const;

  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  template <class Visit>
  void ForEachVisibleRow(const Visit& visit) const;
  std::vector<int> LinesInView() const;
  void ScrollToLines(const std::vector<int>& lines);
  void PickAtCursor();
  void ColourVisibleRows();
  void PaintGutter();
  int NumberWidth() const;

  QWidget* gutter_ = new QWidget(this);
  std::string language_;
  std::vector<QChar> open_quotes_;  // At the start of each row.
  QString hint_;
  int colouring_ = 0;     // A row that has this as its state is coloured.
  int awaited_row_ = -1;  // It was revealed while the view was hidden, and so had no size.
  bool is_moving_ = false;
  bool is_picking_ = false;  // The view stays still under the user's own cursor.
};

}  // namespace loopscope::gui
