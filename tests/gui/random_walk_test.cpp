#include <QAbstractItemModelTester>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSortFilterProxyModel>
#include <QTimer>
#include <filesystem>
#include <random>

#include "support/file.h"
#include "tests/harness/traces.h"
#include "tests/harness/window_fixture.h"

namespace loopscope::test {

// Uses the window as an impatient person would, with menu commands, keys, clicks and file dialogs,
// and without waiting for one job to end before the next. It looks for crashes, for work that never
// ends, and for a selection, a panel or an item model that no longer fits what is open.
//
// LOOPSCOPE_WALK_SEED and LOOPSCOPE_WALK_STEPS choose another walk. Background work ends at other
// moments each time, so a seed repeats the choices but not always their effect.
class RandomWalkTest : public WindowFixture {
  Q_OBJECT

  size_t Below(size_t limit) { return random_() % limit; }
  template <class List>
  auto OneOf(const List& list) {
    return *std::next(std::begin(list), static_cast<ptrdiff_t>(Below(std::size(list))));
  }

  // A dialog may run an event loop of its own inside a step, so each step first asks for the next.
  void Step() {
    QWidget* dialog = QApplication::activePopupWidget();
    if (dialog == nullptr) dialog = QApplication::activeModalWidget();
    if (steps_left_ <= 0 && dialog == nullptr) return;
    QTimer::singleShot(Below(10) == 0 ? 150 : 2, this, &RandomWalkTest::Step);
    if (steps_left_-- <= 0) return void(dialog->close());
    CheckSelection();
    CheckPanels();
    if (auto* files = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
      return ChooseFile(*files);
    if (dialog != nullptr) return PressInDialog(*dialog);
    window_->activateWindow();
    const size_t choice = Below(20);
    if (choice < 7) return TriggerAction();
    if (choice < 13) return PressKey();
    if (choice < 19) return ClickSomewhere();
    window_->findChild<QAction*>(OneOf(std::array{"open", "open", "compareWith"}))->trigger();
  }

  void TriggerAction() {
    QAction* action = OneOf(actions_);
    if (action->isEnabled()) action->trigger();
  }

  void PressKey() {
    static constexpr std::array kKeys{
        Qt::Key_Tab,      Qt::Key_Tab,    Qt::Key_Backtab, Qt::Key_Up,
        Qt::Key_Down,     Qt::Key_Left,   Qt::Key_Right,   Qt::Key_Return,
        Qt::Key_Space,    Qt::Key_Escape, Qt::Key_Home,    Qt::Key_End,
        Qt::Key_PageDown, Qt::Key_Delete, Qt::Key_Slash,   Qt::Key_F5};
    const auto letter = static_cast<Qt::Key>(Qt::Key_A + Below(26));
    const Qt::Key key = Below(3) == 0 ? letter : OneOf(kKeys);
    QTest::keyClick(window_->windowHandle(), key,
                    Below(6) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
  }

  // Below the menus, which have the commands that close the window.
  void ClickSomewhere() {
    const auto point = [this] {
      const QRect area = window_->centralWidget()->geometry();
      const auto x = static_cast<int>(Below(area.width()));
      return area.topLeft() + QPoint(x, static_cast<int>(Below(area.height())));
    };
    const QPoint from = point();
    const QWidget* under = window_->childAt(from);
    const bool is_timeline = under == window_->workspace().timeline().canvas();
    if (!is_timeline || Below(2) == 0)
      return QTest::mouseClick(window_->windowHandle(), Qt::LeftButton, {}, from);
    const QPoint to = point();
    QTest::mousePress(window_->windowHandle(), Qt::LeftButton, {}, from);
    QTest::mouseMove(window_->windowHandle(), to);
    QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, {}, to);
  }

  // The palette could run any command, so it is only moved about in and left.
  void PressInDialog(QWidget& dialog) {
    const bool may_accept = !dialog.inherits("loopscope::gui::Picker");
    const Qt::Key key = OneOf(std::array{Qt::Key_Tab, Qt::Key_Down, Qt::Key_Escape,
                                         may_accept ? Qt::Key_Return : Qt::Key_Escape});
    QTest::keyClick(dialog.focusWidget() != nullptr ? dialog.focusWidget() : &dialog, key);
  }

  // It types only whole paths in the scratch folder, so that no other file can be touched.
  void ChooseFile(QFileDialog& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    if (Below(8) == 0) return dialog.reject();
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    const std::string path =
        saves ? scratch_.Path(fmt::format("saved{}", steps_left_)) : OneOf(files_);
    name->setText(QString::fromStdString(path).chopped(1));
    name->setFocus();
    QTest::keyClick(name, path.back());  // A typed letter opens the completer.
    QWidget* completer = QApplication::activePopupWidget();
    QTest::keyClick(completer != nullptr ? completer : name, Qt::Key_Return);
    ++dialogs_;
  }

  void CheckSelection() {
    const Selection& selection = Doc().selection().current();
    if (selection.slice != kNoSlice) VERIFY(selection.slice < Doc().trace().size());
    if (!selection.lit.empty()) VERIFY(selection.lit.back() < Doc().trace().size());
    if (selection.frame != kNoFrame)
      QVERIFY(Doc().record().program.Find(selection.frame) != nullptr);
  }

  void CheckPanels() {
    const std::vector<Panel*> panels = Views().panels();
    VERIFY(std::ranges::count(panels, false, &Panel::isWindow) <= 4);
    for (const Panel* panel : panels) {
      VERIFY(panel->tabs().size() <= 6);
      QVERIFY2(panel->isAncestorOf(panel->front()->widget), panel->front()->name.c_str());
      QVERIFY2(panel->front()->widget->isVisible(), panel->front()->name.c_str());
    }
  }

  void MakeFiles() {
    std::filesystem::create_directory(scratch_.Path("ranks"));
    scratch_.Write("ranks/0.json", PyTorchTrace(0));
    const std::string kernel =
        KernelText("A: T.Buffer(64)", "for i, j in T.grid(64, 64):\n  A[i] += 1.0");
    files_ = {scratch_.Write("ranks/1.json", PyTorchTrace(1)),
              scratch_.Path("ranks"),
              ProjectFile("tests/fixtures/traces/small_training.json"),
              scratch_.Write("from_zero.json", PyTorchTrace(0, 0)),
              scratch_.Write("cut.json", PyTorchTrace().substr(0, 1500)),
              scratch_.Write("table.csv", "Name,Duration (us)\nconv,5\nadd,1\n"),
              scratch_.Write("kernel.py", kernel),
              scratch_.Write("broken.py", "def ("),
              scratch_.Path("missing.json")};
    for (const char* file :
         {"tests/fixtures/saved_loops_v1.json", "tests/fixtures/saved_recording_v1.json",
          "resources/demos/convnet_trace.json", "tests/fixtures/h100/training.json.gz",
          "tests/fixtures/profilers/leak.pickle"})
      files_.push_back(
          scratch_.Write(std::filesystem::path(file).filename(), ReadFile(ProjectFile(file))));
  }

  std::mt19937_64 random_;
  int steps_left_ = 0;
  int dialogs_ = 0;
  QList<QAction*> actions_;
  Lines files_;
  Preferences preferences_{Preferences::Storage::kNone};

 private Q_SLOTS:
  void NothingCrashesOrHangs() {
    const auto setting = [](const char* name, int usual) {
      return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
    };
    random_.seed(setting("LOOPSCOPE_WALK_SEED", 1));
    steps_left_ = setting("LOOPSCOPE_WALK_STEPS", 800);
    MakeFiles();
    QDir::setCurrent(scratch_.Path().c_str());
    ShowWindow(preferences_);
    const QList<QAction*> tours = Find<QMenu>("tours")->actions();
    for (const QMenu* menu : window_->findChildren<QMenu*>()) {
      for (QAction* action : menu->actions()) {
        const bool ends_the_walk =
            action->objectName() == "close" || action->objectName() == "quit";
        if (!ends_the_walk && !tours.contains(action) && action->menu() == nullptr &&
            !action->isSeparator())
          actions_ << action;
      }
    }
    for (const QAbstractItemView* view : window_->findChildren<QAbstractItemView*>()) {
      const auto* proxy = qobject_cast<QSortFilterProxyModel*>(view->model());
      if (proxy != nullptr)
        new QAbstractItemModelTester(proxy->sourceModel(), proxy->sourceModel());
    }
    int records = 0;
    connect(&Doc(), &Document::RecordChanged, &Doc(), [&] { ++records; });

    Step();
    while (steps_left_ > 0 || QApplication::activeModalWidget() != nullptr) QTest::qWait(50);
    Wait();
    CheckSelection();
    qInfo("%d file dialogs, %d records", dialogs_, records);
    VERIFY(dialogs_ > 5);
    VERIFY(records > 5);
    for (QWidget* other : QApplication::topLevelWidgets()) other->close();
    window_.reset();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
};
LOOPSCOPE_TEST(RandomWalkTest);

}  // namespace loopscope::test

#include "random_walk_test.moc"
