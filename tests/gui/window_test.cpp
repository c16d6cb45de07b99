#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSortFilterProxyModel>
#include <QSpinBox>
#include <QTextBlock>
#include <QToolBar>
#include <QToolTip>
#include <QTranslator>

#include "app/run_dialog.h"
#include "attribution/frame_times.h"
#include "tests/harness/program.h"
#include "tests/harness/window_fixture.h"
#include "views/explorer/frame_model.h"

namespace loopscope::test {

// Drives the real window with the mouse and the keyboard.
class WindowTest : public WindowFixture {
  Q_OBJECT

  TimelineView& Timeline() const { return window_->workspace().timeline(); }
  int SourceLine() const { return Find<QPlainTextEdit>("source")->textCursor().blockNumber() + 1; }
  void Open(const std::string& path) const {
    window_->commands().Run("open", {{"file", path}});
    Wait();
  }
  void Press(const char* action) const {
    QTest::mouseClick(window_->findChild<QToolBar*>()->widgetForAction(Find<QAction>(action)),
                      Qt::LeftButton);
  }
  void RunExample() const {
    Find<QAction>("convnet")->trigger();
    Wait();
    Doc().runs().SetSettings({.repeat = 3});
    Press("run");
    Wait();
  }

  // The first slice of this name in the step that the timeline starts on.
  SliceId SliceNamed(const std::string& name) const {
    const Trace& trace = Doc().record().trace;
    SliceId slice = TypicalStep(trace);
    while (trace.Name(slice) != name) ++slice;
    return slice;
  }
  // A stall in the step could leave it less than a pixel.
  SliceId ZoomedTo(SliceId slice) const {
    Timeline().ShowRange(Doc().trace().slices.start[slice], Doc().trace().End(slice), 1);
    QCoreApplication::processEvents();
    return slice;
  }
  QPoint PointOn(SliceId slice) const {
    return Timeline().scene().SliceRect(slice).center().toPoint();
  }
  QRgb ColourOf(SliceId slice) const {
    QCoreApplication::processEvents();
    return Timeline().canvas()->grab().toImage().pixel(
        PointOn(slice).x(), qRound(Timeline().scene().SliceRect(slice).top()) + 3);
  }

 private Q_SLOTS:
  void init() {
    ShowFirstWindow();
    for (const char* view : {"frameTree", "summary"}) {
      QAbstractItemModel* model =
          static_cast<QSortFilterProxyModel*>(Find<QTreeView>(view)->model())->sourceModel();
      new QAbstractItemModelTester(model, model);
    }
  }

  void cleanup() { window_.reset(); }

  void OpeningRunsNothing() {
    QVERIFY(!Find<QAction>("run")->isEnabled());
    Find<QAction>("convnet")->trigger();
    Wait();
    QVERIFY(Tree().visualRect(Row(Tree(), "x = normalise")).isValid());
    VERIFY(Doc().record().trace.size() == 0);
    QVERIFY(Find<QAction>("run")->isEnabled());
    QVERIFY(!Find<QAction>("save")->isEnabled());
  }

  void SliceFrameLineAndRowShareOneSelection() {
    RunExample();
    const SliceId down = SliceNamed("conv_down");
    const SliceId stem = SliceNamed("conv_stem");
    QTest::mouseClick(Timeline().canvas(), Qt::LeftButton, {}, PointOn(ZoomedTo(down)));
    QCOMPARE(Doc().selection().current().slice, down);
    QCOMPARE(Tree().currentIndex().data().toString(), "h2 = conv_down");
    QVERIFY(Find<QPlainTextEdit>("source")->textCursor().block().text().contains("cls.conv_down"));
    QCOMPARE(Find<QTreeView>("summary")->currentIndex().data().toString(), "conv_down");
    QCOMPARE(Cell(*Find<QTreeView>("inspector"), "backend", 1), "llvm");
    QVERIFY(Cell(Tree(), "h2 = conv_down", FrameModel::kShare).endsWith('%'));

    Click(Tree(), "s1 = conv_stem");
    QCOMPARE(Doc().selection().current().lit.size(), 3);
    QCOMPARE(ColourOf(ZoomedTo(stem)), theme::NameColour("conv_stem").rgb());
    VERIFY(ColourOf(ZoomedTo(down)) != theme::NameColour("conv_down").rgb());

    Click(Tree(), "prim_func conv_residual");
    QCOMPARE(Doc().selection().current().lit.size(), 12);
    Click(*Find<QTreeView>("summary"), "pad");
    QCOMPARE(Doc().selection().current().lit.size(), 15);
    QCOMPARE(Tree().currentIndex().data().toString(), "prim_func pad");

    const int line = SourceLine();
    QTest::keyClick(Find<QPlainTextEdit>("source"), Qt::Key_Down);
    QTest::keyClick(Find<QPlainTextEdit>("source"), Qt::Key_Down);
    QCOMPARE(SourceLine(), line + 2);
    QCOMPARE(Tree().currentIndex().data().toString(), "for c, y, x in 32 × 18 × 18");
  }

  void TimelineZoomsPansAndHovers() {
    RunExample();
    QWidget* canvas = Timeline().canvas();
    const SliceId slice = SliceNamed("conv_down");
    const QPoint edge(qRound(Timeline().scene().SliceRect(slice).left()), PointOn(slice).y());
    const auto width = [this] {
      return Timeline().scene().scale.end - Timeline().scene().scale.begin;
    };
    const double before = width();
    QWheelEvent wheel(edge, canvas->mapToGlobal(edge), {}, {0, 120}, Qt::NoButton,
                      Qt::ControlModifier, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(canvas, &wheel);
    VERIFY(std::abs(width() / before - 0.8) < 1e-6);
    VERIFY(std::abs(Timeline().scene().SliceRect(slice).left() - edge.x()) <= 1);

    QTest::mousePress(canvas, Qt::MiddleButton, {}, edge);
    QTest::mouseMove(canvas, edge - QPoint(40, 0));
    QTest::mouseRelease(canvas, Qt::MiddleButton, {}, edge - QPoint(40, 0));
    VERIFY(std::abs(Timeline().scene().SliceRect(slice).left() - (edge.x() - 40)) <= 1);
    VERIFY(Doc().selection().current().slice == kNoSlice);

    QMouseEvent hover(QEvent::MouseMove, PointOn(slice), canvas->mapToGlobal(PointOn(slice)),
                      Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(canvas, &hover);
    QVERIFY(QToolTip::text().contains("conv_down"));
    QToolTip::hideText();

    Tree().setFocus();  // The keys work wherever the focus is.
    QTest::keyClick(&Tree(), Qt::Key_0);
    VERIFY(width() >= static_cast<double>(Doc().trace().end_time - Doc().trace().start_time));
  }

  void FilterKeepsMatchesAndTheirAncestors() {
    Open(":/examples/convnet.py");
    QTest::keyClicks(Find<QLineEdit>("frameFilter"), "ALLOCATE_CONST stat");
    QVERIFY(Row(Tree(), "prim_func normalise").isValid());
    QVERIFY(!Row(Tree(), "function main").isValid());
    Click(Tree(), "allocate_const statistics");
    const QTreeView& inspector = *Find<QTreeView>("inspector");
    QCOMPARE(Cell(inspector, "dtype", 1), "float32");
    QCOMPARE(Cell(inspector, "extents", 1), "[2, 3]");
    QCOMPARE(Cell(inspector, "rows", 1), "\"mean, deviation\"");
    QCOMPARE(Cell(inspector, "[0]", 1), "0.491, 0.482, 0.447, 0.247");
  }

  void SummarySortsByNumberNotByText() {
    RunExample();
    Show("summary");
    QTreeView& summary = *Find<QTreeView>("summary");
    const QPoint count(summary.header()->sectionViewportPosition(1) + 20, 5);
    QTest::mouseClick(summary.header()->viewport(), Qt::LeftButton, {}, count);
    if (summary.header()->sortIndicatorOrder() != Qt::DescendingOrder)
      QTest::mouseClick(summary.header()->viewport(), Qt::LeftButton, {}, count);
    QCOMPARE(summary.model()->index(0, 1).data().toString(), "15");
    QCOMPARE(summary.model()->index(2, 1).data().toString(), "6");
  }

  void SavedRunReopensFromRecentFiles() {
    RunExample();
    const QString time = Cell(Tree(), "h2 = conv_down", FrameModel::kTime);
    QVERIFY(window_->isWindowModified());
    Doc().Save(scratch_.Path("a&b.json"));
    Wait();
    QVERIFY(!window_->isWindowModified());
    Open(":/examples/matmul.py");
    Q_EMIT Find<QMenu>("recentFiles")->aboutToShow();
    Find<QMenu>("recentFiles")->actions().at(0)->trigger();
    Wait();
    QCOMPARE(Cell(Tree(), "h2 = conv_down", FrameModel::kTime), time);
    QVERIFY(window_->windowTitle().startsWith("a&b.json"));
  }

  void DroppedFileOpens() {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(
        QString::fromStdString(ProjectFile("tests/fixtures/nested_calls.tvms")))});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window_.get(), &enter);
    QCoreApplication::sendEvent(window_.get(), &drop);
    Wait();
    QVERIFY(enter.isAccepted());
    QVERIFY(Row(Tree(), "module Nested").isValid());
  }

  void BadFileKeepsWhatWasOpen() {
    Open(ProjectFile("tests/fixtures/saved_run_v1.json"));
    Open(scratch_.Write("<b>bad.py", "def f(:\n"));
    VERIFY_CONTAINS(Banner(), "<b>bad.py:1:6: syntax error");
    QCOMPARE(Find<QLabel>("errorMessage")->textFormat(), Qt::PlainText);
    QVERIFY(Row(Tree(), "module Nested").isValid());
    VERIFY(Doc().record().trace.size() > 0);
  }

  void FailedRunShowsItsLineAndKeepsTheLastRun() {
    Open(
        scratch_.Write("k.py", KernelText("A: T.Buffer(4), n: T.int32", "A[0] = 0.0\nA[n] = 1.0")));
    for (const char* size : {"3", "4"}) {
      Press(Doc().record().run ? "runSettings" : "run");  // At first the size is missing.
      auto* dialog = window_->findChild<RunDialog*>();
      Find<QLineEdit>("size:n")->setText(size);
      Find<QSpinBox>("repeat")->setValue(2);
      Find<QComboBox>("backend")->setCurrentText("reference");
      QTest::keyClick(dialog, Qt::Key_Return);
      Wait();
      QTRY_VERIFY(window_->findChild<RunDialog*>() == nullptr);
    }
    VERIFY_CONTAINS(Banner(), "k.py:4:5: out-of-bounds access to A: index 4");
    QCOMPARE(SourceLine(), 4);
    QCOMPARE(CallSites(Doc().record()).at(0).count, 2);
    QCOMPARE(CallSites(Doc().record()).at(0).backend, "reference");
  }

  void EndlessRunCanBeCancelled() {
    Open(scratch_.Write("k.py", KernelText("A: T.Buffer(1)", "while True: A[0] += 1.0")));
    Press("run");
    QTRY_VERIFY_WITH_TIMEOUT(Find<QLabel>("status")->text().contains("first run"), 60'000);
    Press("cancel");
    QVERIFY(!Doc().is_busy());
    QVERIFY(Banner().empty());
    QVERIFY(Find<QAction>("run")->isEnabled());
    QTRY_VERIFY(ChildrenOf(QCoreApplication::applicationPid()).empty());
  }

  void BlockerIsListedAndLeadsToItsLine() {
    Open(scratch_.Write("k.py",
                        KernelText("A: T.Buffer(1)", "A[0] = 1.0\nA[0] = T.mystery('<i>')")));
    Click(*Find<QTreeView>("problems"), "Blocks a run");
    QCOMPARE(SourceLine(), 4);
    QVERIFY(Tree().currentIndex().data(Qt::ToolTipRole).toString().contains("&lt;i&gt;"));
  }

  void ThemeAndLayoutAreRemembered() {
    Find<QAction>("dark")->trigger();
    QCoreApplication::processEvents();
    QTRY_VERIFY(Timeline().canvas()->grab().toImage().pixelColor(2, 2).lightness() < 60);
    Find<QAction>("convnet")->trigger();
    Wait();
    Views().Hide("graph");
    window_->close();
    window_ = std::make_unique<MainWindow>(*stored_preferences_);
    Open(":/examples/convnet.py");
    QVERIFY(!Views().HasTab("graph"));
    QVERIFY(Find<QAction>("dark")->isChecked());
    Find<QAction>("resetLayout")->trigger();
    QVERIFY(Views().HasTab("graph"));
  }

  void EveryLabelIsTranslated() {
    struct Marking : QTranslator {
      bool isEmpty() const override { return false; }
      QString translate(const char* /*context*/, const char* text, const char* /*comment*/,
                        int /*n*/) const override {
        return QString("«%1").arg(text);
      }
    } marking;
    QCoreApplication::installTranslator(&marking);
    const MainWindow window(*stored_preferences_);
    const RunDialog dialog({}, {}, nullptr);
    QStringList texts;
    for (const QObject* object :
         window.findChildren<QObject*>() + dialog.findChildren<QObject*>()) {
      for (const char* property : {"text", "title", "windowTitle", "placeholderText",
                                   "specialValueText", "accessibleName"})
        texts << object->property(property).toString();
      const auto* view = qobject_cast<const QTreeView*>(object);
      for (int column = 0; view != nullptr && column < view->header()->count(); ++column)
        texts << view->model()->headerData(column, Qt::Horizontal).toString();
    }
    QCoreApplication::removeTranslator(&marking);
    texts = texts.filter(QRegularExpression("[a-z]{2}"));
    // What the dialog and the CUDA view start with, and a language's name for itself.
    for (const char* id : {"llvm", "sm_90", "English"}) texts.removeAll(id);
    VERIFY(texts.size() > 60);
    for (const QString& text : texts) QVERIFY2(text.trimmed().startsWith(u'«'), qPrintable(text));
  }
};
LOOPSCOPE_TEST(WindowTest);

}  // namespace loopscope::test

#include "window_test.moc"
