#pragma once

#include <QStackedLayout>
#include <QTabBar>
#include <QToolButton>
#include <string>
#include <vector>

namespace loopscope::gui {

/// A view, as the workspace holds it.
struct Page {
  std::string name;
  QString title;
  QWidget* widget = nullptr;
  bool is_offered = false;  ///< Whether the document has something for it to show.
  int badge = 0;            ///< A count after its title, and after its group's.
  int raised_at = 0;        ///< The page of a panel that was raised last is in front.
};

/// One region of the window: a row of tabs, below it a second row if the tab in front is a group,
/// and the page in front. It shows what it is given, and only reports what the user asks for.
class Panel : public QWidget {
  Q_OBJECT

 public:
  struct Tab {
    QString title;  ///< It is used only if there are several pages.
    std::vector<Page*> pages;
  };

  explicit Panel(QWidget* parent);

  /// The panel that holds `widget`, or null.
  static Panel* Around(QWidget* widget);

  void SetTabs(std::vector<Tab> tabs);
  const std::vector<Tab>& tabs() const { return tabs_; }
  /// Null if it has no tabs.
  Page* front() const { return front_; }
  void SetHasHeader(bool has_header) { header_->setVisible(has_header); }
  void SetClosable(bool is_closable) { close_->setVisible(is_closable); }

  QSize minimumSizeHint() const override { return {160, 90}; }

 Q_SIGNALS:
  void PageChosen(loopscope::gui::Page* page);
  void MenuRequested(QPoint global_position);
  void CloseRequested();

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  QToolButton* AddButton(const QString& glyph, const QString& title);
  void ShowTitles(size_t current);

  std::vector<Tab> tabs_;
  Page* front_ = nullptr;
  QWidget* header_ = new QWidget;
  QTabBar* tab_row_ = new QTabBar;
  QTabBar* group_row_ = new QTabBar;
  QToolButton* close_ = nullptr;
  QStackedLayout* pages_ = new QStackedLayout;
};

}  // namespace loopscope::gui
