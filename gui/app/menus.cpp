#include "app/menus.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

#include "document/qt_text.h"
#include "profiler/machine.h"

namespace loopscope {

Menus::Menus(MainWindow& window) : QObject(&window), window_(window) {
  BuildFileMenu();
  BuildRunMenu();
  BuildTimelineMenu();
  BuildViewMenu();
  Add(window.menuBar()->addMenu(tr("&Help")), "about", tr("&About Loopscope"), {},
      [this] { ShowAbout(); });
  BuildToolBar();
  window.installEventFilter(this);
  connect(&window.document(), &Document::StateChanged, this, &Menus::UpdateEnabled);
  UpdateEnabled();
  UpdateIcons();
}

template <typename Slot>
QAction* Menus::Add(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                    Slot slot) {
  QAction* action = menu->addAction(text);
  action->setObjectName(name);
  action->setShortcut(keys);
  if (!keys.isEmpty())
    action->setToolTip(
        tr("%1 (%2)").arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
  connect(action, &QAction::triggered, this, std::move(slot));
  return action;
}

void Menus::BuildFileMenu() {
  Document& document = window_.document();
  QMenu* file = window_.menuBar()->addMenu(tr("&File"));
  open_ =
      Add(file, "open", tr("&Open…"), QKeySequence::Open, [this] { window_.ChooseFileToOpen(); });
  QMenu* recent = file->addMenu(tr("Open &Recent"));
  recent->setObjectName("recentFiles");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { FillRecentFiles(recent); });
  QMenu* examples = file->addMenu(tr("&Examples"));
  const auto add_example = [&](const char* name, const QString& title) {
    Add(examples, name, title, {},
        [&document, name] { document.Open(QStringLiteral(":/examples/%1.py").arg(ToQt(name))); });
  };
  add_example("convnet", tr("&Convolutional Network"));
  add_example("matmul", tr("Tiled &Matrix Multiplication"));
  reload_ = Add(file, "reload", tr("Re&load"), Qt::CTRL | Qt::Key_R,
                [&document] { document.Open(document.path()); });
  file->addSeparator();
  save_ = Add(file, "save", tr("&Save Run…"), QKeySequence::Save,
              [this] { window_.ChooseFileToSave(); });
  file->addSeparator();
  Add(file, "close", tr("&Close Window"), QKeySequence::Close, [this] { window_.close(); });
  Add(file, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [] { QApplication::closeAllWindows(); });
}

void Menus::FillRecentFiles(QMenu* menu) {
  menu->clear();
  for (const QString& path : window_.preferences().recent_files()) {
    // A lone ampersand would mark a shortcut.
    Add(menu, "recentFile", QString(path).replace(u'&', QStringLiteral("&&")), {},
        [this, path] { window_.document().Open(path); });
  }
  if (menu->isEmpty()) menu->addAction(tr("No recent files"))->setEnabled(false);
}

void Menus::BuildRunMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Run"));
  run_ = Add(menu, "run", tr("&Run"), Qt::Key_F5, [this] { window_.Run(); });
  settings_ = Add(menu, "runSettings", tr("Run &Settings…"), Qt::SHIFT | Qt::Key_F5,
                  [this] { window_.EditSettingsAndRun(); });
  cancel_ =
      Add(menu, "cancel", tr("&Cancel"), Qt::Key_Escape, [this] { window_.document().Cancel(); });
}

void Menus::BuildTimelineMenu() {
  TimelineView* timeline = &window_.workspace().timeline();
  QMenu* menu = window_.menuBar()->addMenu(tr("&Timeline"));
  Add(menu, "wholeRun", tr("&Whole Run"), Qt::Key_0, [timeline] { timeline->ShowWholeRun(); });
  Add(menu, "typicalStep", tr("&Median Step"), Qt::Key_1,
      [timeline] { timeline->ShowTypicalStep(); });
  Add(menu, "fitSelection", tr("&Fit Selection"), Qt::Key_F,
      [timeline] { timeline->ShowSelectedSlice(); });
  menu->addSeparator();
  Add(menu, "zoomIn", tr("Zoom &In"), Qt::Key_W, [timeline] { timeline->Zoom(0.8); });
  Add(menu, "zoomOut", tr("Zoom &Out"), Qt::Key_S, [timeline] { timeline->Zoom(1.25); });
  Add(menu, "panLeft", tr("Pan &Left"), Qt::Key_A, [timeline] { timeline->Pan(-0.1); });
  Add(menu, "panRight", tr("Pan &Right"), Qt::Key_D, [timeline] { timeline->Pan(0.1); });
  menu->addSeparator();
  Add(menu, "previousSlice", tr("&Previous Slice"), Qt::Key_Comma,
      [timeline] { timeline->SelectNeighbour(-1); });
  Add(menu, "nextSlice", tr("&Next Slice"), Qt::Key_Period,
      [timeline] { timeline->SelectNeighbour(1); });
  timeline_actions_ = menu->actions();
}

void Menus::BuildViewMenu() {
  Workspace* workspace = &window_.workspace();
  QMenu* menu = window_.menuBar()->addMenu(tr("&View"));
  Add(menu, "filterFrames", tr("&Filter Frames"), QKeySequence::Find,
      [workspace] { workspace->FocusFrameFilter(); });
  Add(menu, "clearSelection", tr("&Clear Selection"), Qt::CTRL | Qt::SHIFT | Qt::Key_A,
      [this] { window_.document().SelectFrame(kNoFrame); });
  menu->addSeparator();
  for (QDockWidget* dock : workspace->docks()) menu->addAction(dock->toggleViewAction());
  Add(menu, "resetLayout", tr("&Reset Layout"), {}, [workspace] { workspace->ResetLayout(); });
  menu->addSeparator();
  auto* modes = new QActionGroup(this);
  const auto add_theme = [&](const char* name, const QString& text, theme::Mode mode) {
    QAction* action = modes->addAction(Add(menu, name, text, {}, [this, mode] {
      window_.preferences().SetTheme(mode);
      theme::Apply(mode);
    }));
    action->setCheckable(true);
    action->setChecked(window_.preferences().theme() == mode);
  };
  add_theme("systemTheme", tr("&System Theme"), theme::Mode::kSystem);
  add_theme("lightTheme", tr("&Light Theme"), theme::Mode::kLight);
  add_theme("darkTheme", tr("&Dark Theme"), theme::Mode::kDark);
}

void Menus::BuildToolBar() {
  QToolBar* bar = window_.addToolBar(tr("Toolbar"));
  bar->setMovable(false);
  bar->setIconSize({16, 16});
  bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar->addActions({open_, save_});
  bar->addSeparator();
  bar->addActions({run_, settings_, cancel_});
  bar->addSeparator();
  bar->addActions(timeline_actions_.first(3));
}

void Menus::ShowAbout() {
  QMessageBox::about(&window_, tr("About Loopscope"),
                     tr("Loopscope %1\nA profiler and IR explorer for tensor programs.\n\n"
                        "Free software under the GNU General Public License, version 3 or later.")
                         .arg(ToQt(LoopscopeVersion())));
}

void Menus::UpdateEnabled() {
  const Document& document = window_.document();
  const bool idle = !document.is_busy();
  reload_->setEnabled(!document.path().isEmpty());
  save_->setEnabled(idle && document.record().run.has_value());
  run_->setEnabled(idle && document.can_run());
  settings_->setEnabled(run_->isEnabled());
  cancel_->setEnabled(!idle);
  for (QAction* action : timeline_actions_) action->setEnabled(document.record().trace.size() > 0);
}

void Menus::UpdateIcons() {
  open_->setIcon(theme::GlyphIcon(theme::Glyph::kOpen));
  save_->setIcon(theme::GlyphIcon(theme::Glyph::kSave));
  run_->setIcon(theme::GlyphIcon(theme::Glyph::kRun));
  settings_->setIcon(theme::GlyphIcon(theme::Glyph::kSettings));
  cancel_->setIcon(theme::GlyphIcon(theme::Glyph::kStop));
}

bool Menus::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::PaletteChange) UpdateIcons();
  return false;
}

}  // namespace loopscope

#include "moc_menus.cpp"
