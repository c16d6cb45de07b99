#include <QCompleter>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>

#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"
#include "views/explorer/icicle_view.h"

namespace loopscope::test {

// Drives the real window without a mouse.
class KeyboardTest : public WindowFixture {
  Q_OBJECT

  static void Press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
  }
  static std::string FocusedView() {
    const Panel* panel = Panel::Around(QApplication::focusWidget());
    return panel != nullptr ? panel->front()->name : "";
  }
  QWidget* Ringed() const {
    const auto* ring = Find<QWidget>("focusRing");
    return ring != nullptr ? ring->parentWidget() : nullptr;
  }
  bool IsFocusShown() const {
    if (Ringed() == nullptr || !Ringed()->isAncestorOf(QApplication::focusWidget())) return false;
    const QPoint edge = Ringed()->mapTo(window_.get(), QPoint(0, Ringed()->height() / 2));
    return window_->grab({edge, QSize(1, 1)}).toImage().pixelColor(0, 0) ==
           QApplication::palette().color(QPalette::Link);
  }
  void GoTo(const std::string& view) {
    window_->GoToView(view);
    Wait();
  }
  void OpenAndRun() {
    Do("open", {{"example", "three_matmuls"}});
    Do("run", {{"repeat", 1}});
  }

  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void init() { ShowWindow(preferences_); }
  void cleanup() { window_.reset(); }

  void TabGoesThroughTheViewsInFrontInReadingOrder() {
    Do("open", {{"example", "matmul"}});
    Do("run", {{"repeat", 1}});
    Do("select_frame", {{"label", "for"}});
    Show("timeline");
    QVERIFY(Ringed() == nullptr);
    GoTo("frames");
    const QWidget* first = QApplication::focusWidget();
    Lines views;
    QWidgetList stops;
    do {
      stops << QApplication::focusWidget();
      if (!FocusedView().empty()) {
        QVERIFY(IsFocusShown());
        if (views.empty() || views.back() != FocusedView()) views.push_back(FocusedView());
      }
      Press(Qt::Key_Tab);
    } while (QApplication::focusWidget() != first && stops.size() < 100);
    QCOMPARE(views, (Lines{"frames", "source", "timeline", "inspector", "frames"}));
    while (!stops.empty()) {
      Press(Qt::Key_Backtab, Qt::ShiftModifier);
      QCOMPARE(QApplication::focusWidget(), stops.takeLast());
    }
    QTest::mouseClick(window_->workspace().timeline().canvas(), Qt::LeftButton);
    QVERIFY(Ringed() == nullptr);
  }

  void EveryViewCanBeGoneTo() {
    OpenAndRun();
    for (const ViewEntry& view : Views().views()) {
      GoTo(view.name);
      QCOMPARE(FocusedView(), view.name);
      QVERIFY2(IsFocusShown(), view.name);
    }
    Press(Qt::Key_G, Qt::ControlModifier);
    QTRY_VERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr);
    QTest::keyClicks(QApplication::focusWidget(), "icic");
    Press(Qt::Key_Return);
    QTRY_COMPARE(QApplication::focusWidget(), Find<QWidget>("icicle"));
  }

  void ArrowsReadTheRooflineAndTheHeatMap() {
    OpenAndRun();
    GoTo("roofline");
    Press(Qt::Key_Right);
    const size_t longest = Doc().selection().tree_node();
    Press(Qt::Key_Right);
    VERIFY(Doc().times()[Doc().selection().tree_node()].ns < Doc().times()[longest].ns);
    Press(Qt::Key_Left);
    QCOMPARE(Doc().selection().tree_node(), longest);
    VERIFY_CONTAINS(Ringed()->accessibleDescription().toStdString(), "FLOPs a byte");

    Do("open", {{"file", scratch_.Write("k.py", KernelText("A: T.Buffer((2, 3))", R"(
for y, x in T.grid(2, 3):
  A[y, x] = T.Cast('float32', y * 10 + x))"))}});
    Do("run", {{"repeat", 1}});
    GoTo("tensors");
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right}) Press(key);
    QCOMPARE(Ringed()->accessibleDescription(), "[1, 1] = 11");
  }

  void TheIcicleScrollsToWhereTheArrowsLead() {
    std::string nest;
    for (size_t depth = 0; depth < 30; ++depth)
      nest += fmt::format("for i{} in range(1):\n{}", depth, std::string(depth + 1, ' '));
    Do("open",
       {{"file", scratch_.Write("k.py", KernelText("A: T.Buffer(1)", nest + "A[0] = 1.0"))}});
    GoTo("icicle");
    for (int step = 0; step < 25; ++step) Press(Qt::Key_Down);
    const auto& chart = *Find<IcicleChart>("icicle");
    VERIFY(chart.y() < 0);
    QVERIFY(chart.visibleRegion().contains(chart.RectOf(Doc().selection().tree_node())));
  }

  void AnAnalysisTakesTheFocusOnceItHasAnAnswer() {
    Do("open", {{"file", scratch_.Write("t.json", PyTorchTrace())}});
    Press(Qt::Key_4, Qt::ControlModifier);
    QTRY_COMPARE(QApplication::focusWidget(), Find<QWidget>("flameChart"));
    QVERIFY(IsFocusShown());
  }

  void AFileCanBeChosenWithTheCompleterOpen_data() {
    QTest::addColumn<QString>("action");
    QTest::newRow("Open") << "open";
    QTest::newRow("Compare With") << "compareWith";
  }

  void AFileCanBeChosenWithTheCompleterOpen() {
    QFETCH(const QString, action);
    const QString other = QString::fromStdString(scratch_.Write("other.json", PyTorchTrace(1)));
    Do("open", {{"file", scratch_.Write("t.json", PyTorchTrace())}});
    Press(Qt::Key_Tab);
    window_->findChild<QAction*>(action)->trigger();
    const QPointer dialog = window_->findChild<QFileDialog*>();
    QVERIFY(dialog != nullptr);
    QVERIFY(QTest::qWaitForWindowActive(dialog.data()));
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(other);
    QCompleter* completer = name->completer();
    // The completer has nothing to offer until the dialog has listed the folder.
    QVERIFY(QTest::qWaitFor([&] {
      completer->setCompletionPrefix(other);
      return completer->completionCount() > 0;
    }));
    completer->complete();
    QVERIFY(completer->popup()->isVisible());
    QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier);
    QCoreApplication::sendEvent(completer->popup(), &enter);
    QTRY_VERIFY(dialog == nullptr);
    Wait();
    QCOMPARE(std::ranges::count(Doc().paths(), other.toStdString()) > 0, action == "open");
    QCOMPARE(Doc().comparison().can_compare(), action == "compareWith");
  }

  void TheFocusMayMoveWhileADialogIsBeingDestroyed() {
    Do("open", {{"file", scratch_.Write("t.json", PyTorchTrace())}});
    Press(Qt::Key_Tab);
    const QWidget* first = QApplication::focusWidget();
    auto dialog = std::make_unique<QDialog>(window_.get());
    connect(new QObject(dialog.get()), &QObject::destroyed, this, [] { Press(Qt::Key_Tab); });
    dialog.reset();
    VERIFY(QApplication::focusWidget() != first);
    QVERIFY(Ringed() != nullptr);
  }

  void KeysSortATable() {
    Do("open", {{"file", scratch_.Write("t.json", PyTorchTrace())}});
    Press(Qt::Key_2, Qt::ControlModifier);
    Wait();
    const auto* table = qobject_cast<QTreeView*>(QApplication::focusWidget());
    QVERIFY(table != nullptr);
    const int column = table->header()->sortIndicatorSection();
    const QString longest = table->model()->index(0, 0).data().toString();
    Press(Qt::Key_Up, Qt::AltModifier);
    QCOMPARE(table->header()->sortIndicatorOrder(), Qt::AscendingOrder);
    VERIFY(table->model()->index(0, 0).data() != longest);
    Press(Qt::Key_Right, Qt::AltModifier);
    VERIFY(table->header()->sortIndicatorSection() > column);
    Press(Qt::Key_Left, Qt::AltModifier);
    QCOMPARE(table->model()->index(0, 0).data(), longest);
  }
};
LOOPSCOPE_TEST(KeyboardTest);

}  // namespace loopscope::test

#include "keyboard_test.moc"
