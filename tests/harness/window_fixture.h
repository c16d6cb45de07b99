#pragma once

#include <QTreeView>

#include "app/main_window.h"
#include "demo/script.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

using namespace gui;

/// What the tests that drive the real window have in common.
class WindowFixture : public QObject {
 protected:
  template <typename Widget>
  Widget* Find(const char* name) const {
    return window_->findChild<Widget*>(name);
  }
  Document& Doc() const { return window_->document(); }
  Workspace& Views() const { return window_->workspace(); }
  void Show(const char* view) const { Do("show", {{"view", view}}); }
  QTreeView& Tree() const { return *Find<QTreeView>("frameTree"); }
  std::string Banner() const {
    const auto* message = Find<QLabel>("errorMessage");
    return message->isVisible() ? message->text().toStdString() : "";
  }

  void ShowWindow(Preferences& preferences) {
    theme::Apply(theme::Mode::kLight);
    window_ = std::make_unique<MainWindow>(preferences);
    window_->show();
    QVERIFY(QTest::qWaitForWindowActive(window_.get()));
  }
  /// With stored preferences, as a new user has them.
  void ShowFirstWindow() {
    QSettings().clear();
    stored_preferences_ = std::make_unique<Preferences>(Preferences::Storage::kUser);
    ShowWindow(*stored_preferences_);
  }
  void Do(const std::string& command, const Json& arguments = Json::object()) const {
    RunAndWait(window_->commands(), Doc(), command, arguments);
  }
  void Wait() const {
    QVERIFY(QTest::qWaitFor([this] { return Doc().is_settled(); }, 120'000));
    QCoreApplication::processEvents();
  }

  static QModelIndex Row(const QTreeView& view, const QString& text) {
    return view.model()
        ->match(view.model()->index(0, 0), Qt::DisplayRole,
                " *" + QRegularExpression::escape(text) + ".*", 1,
                Qt::MatchRegularExpression | Qt::MatchRecursive)
        .value(0);
  }
  static void Click(QTreeView& view, const QString& text) {
    view.scrollTo(Row(view, text));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                      view.visualRect(Row(view, text)).center());
  }
  static QString Cell(const QTreeView& view, const QString& row, int column) {
    return Row(view, row).siblingAtColumn(column).data().toString();
  }

  std::unique_ptr<Preferences> stored_preferences_;
  std::unique_ptr<MainWindow> window_;
  Scratch scratch_;
};

}  // namespace loopscope::test
