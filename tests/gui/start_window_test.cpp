#include <QAccessible>
#include <QCommandLinkButton>
#include <QMenu>
#include <QThreadPool>

#include "app/menus.h"
#include "app/run_dialog.h"
#include "demo/call_out.h"
#include "demo/tour.h"
#include "language/language.h"
#include "tests/harness/program.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"

namespace loopscope::test {

// What a new user meets, and how a window ends.
class StartWindowTest : public WindowFixture {
  Q_OBJECT

  QAbstractButton* Entry(const QString& text) const {
    for (QCommandLinkButton* button : window_->findChildren<QCommandLinkButton*>()) {
      if (button->text() == text) return button;
    }
    return nullptr;
  }
  bool WaitForAStop() const {
    const auto* next = Find<QPushButton>("tourNext");
    return QTest::qWaitFor(
               [&] {
                 return next->isEnabled() || Find<QPushButton>("tourEnd")->hasFocus() ||
                        !Banner().empty();
               },
               120'000) &&
           Banner().empty();
  }

  Preferences preferences_{Preferences::Storage::kUser};

 private Q_SLOTS:
  void init() { ShowWindow(preferences_); }
  void cleanup() { window_.reset(); }

  void TheStartPageOffersRecentFilesAndGivesWay() {
    const std::string trace = scratch_.Write("a&b.json", PyTorchTrace());
    QVERIFY(Find<QWidget>("startPage")->isVisible());
    QVERIFY(Entry("Open…")->hasFocus());
    VERIFY_FAILS(Do("open", {{"file", scratch_.Path("gone.json")}}), "cannot read");
    QVERIFY(Find<QWidget>("startPage")->isVisible());
    Do("open", {{"file", trace}});
    ShowWindow(preferences_);
    QTest::keyClick(Entry("a&&b.json"), Qt::Key_Return);
    Wait();
    VERIFY(Doc().trace().size() == 10);
    QVERIFY(!Find<QWidget>("startPage")->isVisible());
    QVERIFY(window_->workspace().timeline().canvas()->hasFocus());
  }

  void AWindowWhoseFileCannotBeReadShowsTheStartPage() {
    window_ = std::make_unique<MainWindow>(preferences_, session::Paths{scratch_.Path("gone")});
    window_->show();
    QVERIFY(Find<QWidget>("startPage") == nullptr);
    Wait();
    VERIFY_CONTAINS(Banner(), "cannot read");
    QTRY_VERIFY(Entry("Open…")->isVisible() && Entry("Open…")->hasFocus());
  }

  void ATourStopsAtEachCaptionAndLeavesTheWindowAsItWas() {
    const QSize size = window_->size();
    QTest::mouseClick(Entry("Explain a Spike"), Qt::LeftButton);
    QStringList captions;
    for (const size_t call_outs : {1, 1, 0}) {
      QVERIFY(WaitForAStop());
      captions << Find<QLabel>("caption")->text();
      QCOMPARE(window_->findChildren<CallOut*>().size(), call_outs);
      QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
      window_->workspace().timeline().canvas()->setFocus();
    }
    QVERIFY(captions[0].contains("overview"));
    QVERIFY(captions[2].startsWith("R selects"));
    QTRY_VERIFY(window_->findChild<Tour*>() == nullptr);
    QVERIFY(!window_->caption_bar().isVisible());
    VERIFY(window_->size() == size);
    QVERIFY(Doc().selection().current().region);
    QVERIFY(!QFile::exists("spike.png"));
  }

  void ATourEndsWhenTheUserOpensAFile() {
    window_->StartTour("profile_a_network");
    QVERIFY(WaitForAStop());
    Do("open", {{"file", ProjectFile("resources/examples/matmul.py")}});
    QVERIFY(window_->findChild<Tour*>() == nullptr);
    QVERIFY(!Doc().snapshot().has_run());
  }

  void EveryTourPlaysAsADemo() {
    const QList<QAction*> tours = Find<QMenu>("tours")->actions();
    QCOMPARE(tours.size(), QDir(ProjectFile("resources/demos").c_str(), "*_a_*.json").count());
    for (const QAction* tour : tours) {
      const std::string name = tour->objectName().toStdString();
      QCOMPARE(Loopscope({"demo", ProjectFile("resources/demos/" + name + ".json"), "--out",
                          scratch_.Path(name)})
                   .failure(),
               "0 ");
      QVERIFY(!QDir(scratch_.Path(name).c_str(), "*.png").isEmpty());
    }
  }

  void TheChosenLanguageIsKeptAndWordsTheWindow() {
    Find<QAction>("ko")->trigger();
    InstallLanguage(preferences_.language());
    ShowWindow(preferences_);
    const QString label = LabelOf(*Find<QAction>("open"));
    const bool is_ticked = Find<QAction>("ko")->isChecked();
    InstallLanguage("en");
    QVERIFY(is_ticked);
    QCOMPARE(label, "열기…");
  }

  // A button is known by its text.
  void WhatTakesTheFocusHasAnAccessibleName() {
    const RunDialog dialog({}, {}, nullptr);
    QStringList nameless;
    for (QWidget* widget : window_->findChildren<QWidget*>() + dialog.findChildren<QWidget*>()) {
      if ((widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr ||
          widget->inherits("QTabBar") || widget->window()->windowType() == Qt::Popup)
        continue;
      if (QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
        nameless << QString("%1 in %2")
                        .arg(widget->metaObject()->className(),
                             widget->parent()->metaObject()->className());
    }
    QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join(", ")));
  }

  void ClosingDuringALoadOrARunLeavesNothingRunning() {
    std::string events;
    for (int i = 0; i < 100'000; ++i)
      events += fmt::format(R"({{"ph":"X","name":"a","ts":{},"dur":1,"pid":1,"tid":1}},)", i);
    const std::string trace = scratch_.Write("long.json", "[" + events + "]");
    for (const int millis : {0, 5, 20, 60}) {
      window_->commands().Run("open", {{"file", trace}});
      QTest::qWait(millis);
      window_->close();
      ShowWindow(preferences_);
    }
    Do("open",
       {{"file", scratch_.Write("k.py", KernelText("A: T.Buffer(1)", "while True: A[0] += 1.0"))}});
    window_->commands().Run("run");
    QTRY_VERIFY_WITH_TIMEOUT(Find<QLabel>("status")->text().contains("first run"), 60'000);
    const int64_t self = QCoreApplication::applicationPid();
    QCOMPARE(ChildrenOf(self).size(), 1);
    window_->close();
    QTRY_VERIFY(ChildrenOf(self).empty());
    QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
  }
};
LOOPSCOPE_TEST(StartWindowTest);

}  // namespace loopscope::test

#include "start_window_test.moc"
