#include "app/menus.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStatusBar>

#include "app/prompts.h"
#include "commands/picker.h"
#include "document/qt_text.h"
#include "language/language.h"
#include "support/version.h"

namespace loopscope::gui {
namespace {

QString KeysText(const QAction& action) {
  QStringList keys;
  for (const QKeySequence& key : action.shortcuts()) keys << key.toString(QKeySequence::NativeText);
  return keys.join(QStringLiteral("   "));
}

void CollectChoices(const QList<QAction*>& actions, const QString& prefix, bool as_key_list,
                    std::vector<Picker::Choice>& choices) {
  for (QAction* action : actions) {
    const QString text = prefix + LabelOf(*action);
    if (const QMenu* menu = action->menu()) {
      if (menu->objectName() != u"recentFiles")
        CollectChoices(menu->actions(), text + QStringLiteral(": "), as_key_list, choices);
    } else if (as_key_list ? !action->shortcuts().empty()
                           : action->isEnabled() && !action->isSeparator()) {
      choices.push_back({text, KeysText(*action), [action] { action->trigger(); }});
    }
  }
}

}  // namespace

QString LabelOf(const QAction& action) {
  static const QRegularExpression kMark(QStringLiteral(R"(\(&\w\)|&(?!&))"));
  return action.text().remove(kMark);
}

Menus::Menus(MainWindow& window) : QObject(&window), window_(window) {
  BuildFileMenu();
  BuildRunMenu();
  BuildScheduleMenu();
  BuildSelectMenu();
  BuildTimelineMenu();
  BuildAnalyseMenu();
  BuildViewMenu();
  BuildHelpMenu();
  window.installEventFilter(this);
  connect(&window.document(), &Document::StateChanged, this, &Menus::UpdateEnabled);
  connect(&window.workspace().timeline(), &TimelineView::TrackMenuRequested, this,
          &Menus::ShowTrackMenu);
  UpdateEnabled();
  UpdateIcons();
}

QAction* Menus::Add(QMenu* menu, const char* name, const QString& text,
                    const QList<QKeySequence>& keys, Effect effect) {
  QAction* action = menu->addAction(text);
  action->setObjectName(name);
  action->setShortcuts(keys);
  action->setIconText(LabelOf(*action));
  if (!keys.isEmpty()) action->setToolTip(tr("%1 (%2)").arg(action->iconText(), KeysText(*action)));
  if (effect.command != nullptr && *name != '\0') commands_.emplace_back(action, effect.command);
  connect(action, &QAction::triggered, this, [this, effect = std::move(effect)] {
    return effect.prompt ? effect.prompt(window_) : window_.Do(effect.command, effect.arguments);
  });
  return action;
}

void Menus::AddSwitch(QMenu* menu, const char* command, const QString& text, bool is_on,
                      const QList<QKeySequence>& keys) {
  const auto pass_state = [this, command](MainWindow& window) {
    window.Do(command, {{"on", window_.Action(command)->isChecked()}});
  };
  QAction* action = Add(menu, command, text, keys, {.command = command, .prompt = pass_state});
  action->setCheckable(true);
  action->setChecked(is_on);
}

void Menus::BuildFileMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&File"));
  Add(menu, "open", tr("&Open…"), {QKeySequence::Open}, {.prompt = Prompts::Open})
      ->setStatusTip(tr("A trace, a saved run, TVMScript or ONNX"));
  Add(menu, "openFolder", tr("Open &Folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O},
      {.prompt = Prompts::OpenFolder})
      ->setStatusTip(tr("The traces of all ranks, or TVM's dumps"));
  QMenu* recent = menu->addMenu(tr("Open &Recent"));
  recent->setObjectName("recentFiles");
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { FillRecentFiles(recent); });
  BuildExamplesMenu(menu->addMenu(tr("&Examples")));
  Add(menu, "layProfile", tr("Lay a Profile over the &Model…"), {},
      {.command = "lay_profile", .prompt = Prompts::LayProfile});
  Add(menu, "compareWith", tr("&Compare With…"), {Qt::CTRL | Qt::Key_D},
      {.command = "compare_with", .prompt = Prompts::CompareWith});
  Add(menu, "reload", tr("Re&load"), {Qt::CTRL | Qt::Key_R}, {"reload"});
  menu->addSeparator();
  Add(menu, "record", tr("Recor&d a Program…"), {Qt::Key_F8},
      {.command = "record", .prompt = Prompts::RecordProgram})
      ->setStatusTip(tr("Time on the loops of any command"));
  Add(menu, "recordAgain", tr("Record &Again"), {Qt::SHIFT | Qt::Key_F8},
      {.command = "record_again", .prompt = Prompts::RecordAgain});
  Add(menu, "stopRecording", tr("S&top Recording"), {Qt::Key_F9}, {"stop_recording"});
  menu->addSeparator();
  Add(menu, "save", tr("&Save Run…"), {QKeySequence::Save},
      {.command = "save", .prompt = Prompts::Save});
  Add(menu, "export", tr("E&xport…"), {Qt::CTRL | Qt::Key_E},
      {.command = "export", .prompt = Prompts::Export});
  Add(menu, "saveReport", tr("Sa&ve Report…"), {},
      {.command = "save_report", .prompt = Prompts::SaveReport})
      ->setStatusTip(tr("One HTML file that anyone can open"));
  Add(menu, "saveTimeline", tr("Save Timeline as &Picture…"), {},
      {.command = "save_timeline", .prompt = Prompts::SaveTimeline});
  menu->addSeparator();
  Add(menu, "close", tr("Close &Window"), {QKeySequence::Close}, {.prompt = &MainWindow::close});
  Add(menu, "quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q},
      {.prompt = [](MainWindow&) { QApplication::closeAllWindows(); }});
}

void Menus::BuildExamplesMenu(QMenu* menu) {
  menu->setObjectName("examples");
  const auto add = [&](const char* name, const QString& text, const QString& tip) {
    Add(menu, name, text, {}, {"open", {{"example", name}}})->setStatusTip(tip);
  };
  add("convnet", tr("&Convolutional Network"), tr("A graph function and its kernels"));
  add("convnet_on_gpu", tr("The Same, Run on a &GPU"), tr("A saved run from an H100"));
  add("naive_matmul", tr("&Naive Matrix Multiplication"), tr("A kernel to tune"));
  add("matmul", tr("Tiled &Matrix Multiplication"), tr("One scheduled kernel"));
  add("three_matmuls", tr("&One Multiplication, Three Ways"), tr("Naive, reordered and tiled"));
  add("keywords", tr("&Keyword Spotter (ONNX)"), tr("A small model for speech"));
  add("keywords_profile", tr("The Same, with a &Profile"), tr("As ONNX Runtime measured it"));
}

void Menus::FillRecentFiles(QMenu* menu) {
  menu->clear();
  for (const QString& path : window_.preferences().recent_files()) {
    // A lone ampersand would mark a shortcut.
    Add(menu, "", QString(path).replace(u'&', QStringLiteral("&&")), {},
        {"open", {{"file", path.toStdString()}}});
  }
  if (menu->isEmpty()) menu->addAction(tr("No recent files"))->setEnabled(false);
}

void Menus::BuildRunMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Run"));
  Add(menu, "run", tr("&Run"), {Qt::Key_F5}, {.command = "run", .prompt = Prompts::Run});
  Add(menu, "runSettings", tr("Run &Settings…"), {Qt::SHIFT | Qt::Key_F5},
      {.command = "run", .prompt = Prompts::RunSettings});
  Add(menu, "compareBackends", tr("C&ompare Backends"), {Qt::Key_F6},
      {.command = "run", .prompt = Prompts::CompareBackends});
  Add(menu, "compileForGpu", tr("Compile for a &GPU"), {Qt::Key_F7}, {"compile_for_gpu"});
  Add(menu, "cancel", tr("&Cancel"), {Qt::Key_Escape}, {"cancel"});
  menu->addSeparator();
  AddSwitch(menu, "rerun_on_save", tr("Run Again on &Every Save"),
            window_.preferences().reruns_on_save());
  Add(menu, "pinBaseline", tr("Pin &Baseline"), {Qt::Key_B}, {"pin_baseline"});
  Add(menu, "unpinBaseline", tr("&Unpin Baseline"), {Qt::SHIFT | Qt::Key_B},
      {"pin_baseline", {{"on", false}}});
}

void Menus::BuildScheduleMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("S&chedule"));
  Add(menu, "tryFirstAdvice", tr("Try the First &Advice"), {Qt::Key_T}, {"try_advice"});
  Add(menu, "trySteps", tr("Try &Steps…"), {Qt::SHIFT | Qt::Key_T},
      {.command = "try_steps", .prompt = Prompts::TrySteps});
  Add(menu, "tune", tr("&Tune…"), {Qt::CTRL | Qt::Key_T},
      {.command = "tune", .prompt = Prompts::Tune})
      ->setStatusTip(tr("Search for the fastest schedule of the selected kernel"));
  Add(menu, "stopTuning", tr("Stop and Keep the &Best"), {}, {"stop_tuning"});
  menu->addSeparator();
  Add(menu, "undoSteps", tr("&Undo Steps"), {QKeySequence::Undo}, {"undo_steps"});
  Add(menu, "discardSteps", tr("&Discard All Steps"), {}, {"discard_steps"});
  Add(menu, "applySteps", tr("Apply to &File"), {},
      {.command = "apply_steps", .prompt = Prompts::ApplySteps});
  Add(menu, "saveScript", tr("Sa&ve Script As…"), {},
      {.command = "apply_steps", .prompt = Prompts::SaveScript});
  Add(menu, "exportSteps", tr("E&xport Steps to TVM…"), {},
      {.command = "export_steps", .prompt = Prompts::ExportSteps});
  menu->addSeparator();
  Add(menu, "saveKernel", tr("Save &Kernel as Script…"), {},
      {.command = "save_kernel", .prompt = Prompts::SaveKernel});
}

void Menus::BuildSelectMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Select"));
  const auto go = [&](const char* to, const QString& text, const QList<QKeySequence>& keys) {
    Add(menu, to, text, keys, {"go", {{"to", to}}});
  };
  Add(menu, "search", tr("&Search"), {Qt::Key_Slash, Qt::CTRL | Qt::Key_F},
      {.prompt = [](MainWindow& window) { window.workspace().FocusSearch(); }});
  go("next_match", tr("Next &Match"), {Qt::Key_F3});
  go("previous_match", tr("Previous M&atch"), {Qt::SHIFT | Qt::Key_F3});
  menu->addSeparator();
  Add(menu, "hottest", tr("&Hottest Loop"), {Qt::Key_H}, {"hottest"});
  go("previous", tr("&Previous Slice"), {Qt::Key_Comma});
  go("next", tr("&Next Slice"), {Qt::Key_Period});
  go("parent", tr("Paren&t"), {Qt::Key_U});
  go("cause", tr("Follow Flow &Back"), {Qt::Key_BracketLeft});
  go("effect", tr("Follow Flow &Forward"), {Qt::Key_BracketRight});
  go("operator", tr("&Operator of Kernel"), {Qt::Key_O});
  menu->addSeparator();
  Add(menu, "selectRange", tr("&Range of Slice"), {Qt::Key_R}, {"select_range"});
  Add(menu, "clearSelection", tr("&Clear Selection"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A},
      {"clear_selection"});
  menu->addSeparator();
  Add(menu, "mark", tr("Mar&k for Now"), {Qt::Key_M}, {"mark", {{"keep", false}}});
  Add(menu, "keepMark", tr("Mark and K&eep"), {Qt::SHIFT | Qt::Key_M}, {"mark"});
  Add(menu, "note", tr("A&dd Note…"), {Qt::Key_N}, {.command = "mark", .prompt = Prompts::Note});
}

void Menus::BuildTimelineMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Timeline"));
  Add(menu, "showAll", tr("Show &All"), {Qt::Key_0}, {"zoom", {{"to", "all"}}});
  Add(menu, "typicalStep", tr("&Median Step"), {Qt::Key_1}, {"zoom", {{"to", "step"}}});
  Add(menu, "focusSelection", tr("Focus &Selection"), {Qt::Key_F}, {"zoom", {{"to", "focus"}}});
  Add(menu, "zoomIn", tr("Zoom &In"), {Qt::Key_W}, {"zoom", {{"factor", 1.25}}});
  Add(menu, "zoomOut", tr("Zoom &Out"), {Qt::Key_S}, {"zoom", {{"factor", 0.8}}});
  Add(menu, "panLeft", tr("Pan &Left"), {Qt::Key_A}, {"pan", {{"by", -0.1}}});
  Add(menu, "panRight", tr("Pan &Right"), {Qt::Key_D}, {"pan", {{"by", 0.1}}});
  menu->addSeparator();
  Add(menu, "findTrack", tr("Find &Track…"), {Qt::CTRL | Qt::Key_P},
      {.command = "find_track", .prompt = Prompts::FindTrack});
  Add(menu, "pinTrack", tr("&Pin Track of Slice"), {Qt::Key_Greater}, {"pin"});
  QMenu* track = menu->addMenu(tr("Tra&ck of Slice"));
  Add(track, "foldTrack", tr("&Fold"), {}, {"fold"});
  Add(track, "unfoldTrack", tr("Un&fold"), {}, {"fold", {{"on", false}}});
  Add(track, "trackUp", tr("Move &Up"), {}, {"move_track", {{"direction", "up"}}});
  Add(track, "trackDown", tr("Move &Down"), {}, {"move_track", {{"direction", "down"}}});
  Add(menu, "foldAll", tr("&Fold All"), {}, {"fold_all"});
  Add(menu, "unfoldAll", tr("&Unfold All"), {}, {"fold_all", {{"on", false}}});
  Add(menu, "resetTracks", tr("R&eset Tracks"), {}, {"reset_tracks"});
  Add(menu, "offset", tr("S&hift a File in Time…"), {},
      {.command = "offset", .prompt = Prompts::ChooseOffset});
  menu->addSeparator();
  AddSwitch(menu, "python_frames", tr("Show P&ython Frames"), window_.preferences().shows_python(),
            {Qt::Key_Y});
  AddSwitch(menu, "colour_by_class", tr("Colour &Kernels by Class"), false, {Qt::Key_K});
  TimelineView& timeline = window_.workspace().timeline();
  connect(&timeline, &TimelineView::StyleChanged, this, [this](const TimelineStyle& style) {
    window_.Action("python_frames")->setChecked(style.shows_python);
    window_.Action("colour_by_class")->setChecked(style.colours_by_class);
  });
  connect(&timeline, &TimelineView::SwitchClicked, this,
          [this](const char* command) { window_.Action(command)->trigger(); });
  AddSwitch(menu, "flows", tr("Show All Flo&ws"), false);
  AddSwitch(menu, "wheel_zooms", tr("Wheel &Zooms Without Ctrl"),
            window_.preferences().wheel_zooms());
}

void Menus::BuildAnalyseMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Analyse"));
  int key = Qt::Key_1;
  for (const ViewEntry& entry : window_.workspace().views()) {
    if (!entry.is_in_analyse_menu) continue;
    const char* view = entry.name;
    QList<QKeySequence> keys;
    if (key <= Qt::Key_9) keys << (Qt::CTRL | static_cast<Qt::Key>(key++));
    Add(menu, view, entry.title, keys,
        {.prompt = [view](MainWindow& window) { window.GoToView(view); }})
        ->setObjectName(std::string(view) + "Action");
  }
  menu->addSeparator();
  Add(menu, "chooseSteps", tr("Choose &Steps…"), {},
      {.command = "steps", .prompt = [](MainWindow& window) { Prompts::Steps(window, {}); }});
  Add(menu, "longestGap", tr("Longest &Gap on a GPU"), {Qt::Key_G}, {"longest_gap"});
  Add(menu, "criticalPath", tr("Critical &Path of the Step"), {Qt::Key_P}, {"critical_path"});
}

void Menus::ShowTrackMenu(const TrackNode& node, QPoint position) {
  auto* menu = new QMenu(&window_);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const TrackRow* row = window_.workspace().timeline().scene().layout.RowOf(node);
  const auto add = [&](const QString& text, const char* command, const char* key,
                       const Json& value) {
    Add(menu, "", text, {}, {command, {{"track", node.key}, {key, value}}});
  };
  add(row->is_pinned ? tr("Un&pin") : tr("&Pin to Top"), "pin", "on", !row->is_pinned);
  if (row->can_fold)
    add(row->is_folded ? tr("Un&fold") : tr("&Fold"), "fold", "on", !row->is_folded);
  add(tr("Move &Up"), "move_track", "direction", "up");
  add(tr("Move &Down"), "move_track", "direction", "down");
  if (window_.commands().CanRun("offset"))
    Add(menu, "", tr("S&hift This File in Time…"), {},
        {.prompt = [node](MainWindow& window) { Prompts::Offset(window, node); }});
  menu->addSeparator();
  menu->addActions(
      {window_.Action("foldAll"), window_.Action("unfoldAll"), window_.Action("resetTracks")});
  menu->popup(position);
}

void Menus::BuildViewMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&View"));
  Add(menu, "palette", tr("Command &Palette…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
      {.prompt = [this](MainWindow&) { ShowPalette(false); }});
  Add(menu, "goToView", tr("&Go to View…"), {Qt::CTRL | Qt::Key_G}, {.prompt = Prompts::GoToView});
  Add(menu, "filterFrames", tr("&Filter Frames"), {Qt::CTRL | Qt::SHIFT | Qt::Key_F},
      {.prompt = [](MainWindow& window) { window.workspace().FocusFrameFilter(); }});
  menu->addSeparator();
  QMenu* views = menu->addMenu(tr("&Views"));
  FillViews(views);
  AddSwitch(menu, "side_by_side", tr("&Code Side by Side"), false, {Qt::Key_C});
  connect(&window_.workspace(), &Workspace::SideBySideChanged, window_.Action("side_by_side"),
          &QAction::setChecked);
  Add(menu, "toggleDetails", tr("&Timeline Alone, or with Details"), {Qt::Key_Q},
      {"toggle_details"});
  Add(menu, "resetLayout", tr("&Reset Layout"), {}, {"reset_layout"});
  menu->addSeparator();
  auto* modes = new QActionGroup(this);
  const auto add_theme = [&](const char* name, const QString& text, theme::Mode mode) {
    QAction* action = modes->addAction(Add(menu, name, text, {}, {"theme", {{"name", name}}}));
    action->setCheckable(true);
    action->setChecked(window_.preferences().theme() == mode);
  };
  add_theme("system", tr("&System Theme"), theme::Mode::kSystem);
  add_theme("light", tr("&Light Theme"), theme::Mode::kLight);
  add_theme("dark", tr("&Dark Theme"), theme::Mode::kDark);
  menu->addSeparator();
  BuildLanguageMenu(menu->addMenu(tr("L&anguage")));
}

void Menus::FillViews(QMenu* menu) {
  Workspace& workspace = window_.workspace();
  for (const ViewEntry& view : workspace.views()) {
    const auto toggle = [name = view.name, &workspace](MainWindow&) {
      workspace.IsInFront(name) ? workspace.Hide(name) : workspace.Show(name);
    };
    QAction* action = Add(menu, "", view.title, {}, {.prompt = toggle});
    action->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, action, [action, name = view.name, &workspace] {
      action->setChecked(workspace.IsInFront(name));
    });
  }
}

void Menus::BuildLanguageMenu(QMenu* menu) {
  auto* languages = new QActionGroup(this);
  const auto add = [&](const char* name, const QString& code, const QString& text) {
    const auto choose = [code](MainWindow& window) {
      window.preferences().SetLanguage(code);
      window.statusBar()->showMessage(tr("The language changes when Loopscope next starts."));
    };
    QAction* action = languages->addAction(Add(menu, name, text, {}, {.prompt = choose}));
    action->setCheckable(true);
    action->setChecked(window_.preferences().language() == code);
  };
  add("systemLanguage", {}, tr("&System Language"));
  for (const Language& language : kLanguages)
    add(language.code, ToQt(language.code), ToQt(language.name));
}

void Menus::BuildHelpMenu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&Help"));
  QMenu* tours = menu->addMenu(tr("&Tour"));
  tours->setObjectName("tours");
  const auto add_tour = [&](const char* script, const QString& text, const QString& tip) {
    Add(tours, script, text, {},
        {.prompt = [script](MainWindow& window) { window.StartTour(ToQt(script)); }})
        ->setStatusTip(tip);
  };
  add_tour("profile_a_network", tr("Profile a &Network"), tr("From a slice to its hottest loop"));
  add_tour("tune_a_matmul", tr("Tune a &Matmul"), tr("From naive loops to tuned ones"));
  add_tour("choose_a_backend", tr("Choose a &Backend"), tr("Which one wins each operator"));
  add_tour("explain_a_change", tr("Explain a &Change"), tr("What differs between two runs"));
  add_tour("explain_a_spike", tr("Explain a &Spike"), tr("Find the slow call in a trace"));
  add_tour("record_a_program", tr("Record a &Program"), tr("The loops of a small C program"));
  Add(menu, "keys", tr("&Keys and Mouse"), {Qt::Key_Question},
      {.prompt = [this](MainWindow&) { ShowPalette(true); }});
  Add(menu, "about", tr("&About Loopscope"), {}, {.prompt = [this](MainWindow&) { ShowAbout(); }});
}

void Menus::ShowPalette(bool as_key_list) {
  std::vector<Picker::Choice> choices;
  if (as_key_list) {
    choices = {
        {tr("Select a range"), tr("Drag")},
        {tr("Pan"), tr("Shift+drag, middle drag, Shift+wheel")},
        {tr("Zoom at the pointer"),
         window_.preferences().wheel_zooms() ? tr("Wheel") : tr("Ctrl+wheel")},
        {tr("Fit a slice"), tr("Double click, middle click")},
        {tr("Light all slices of a name"), tr("Ctrl+click")},
        {tr("Reorder tracks"), tr("Drag a heading")},
        {tr("Move between views"), tr("Tab, Shift+Tab")},
        {tr("Sort a table by another column, or reverse it"), tr("Alt+Left, Alt+Right, Alt+Up")}};
  }
  CollectChoices(window_.menuBar()->actions(), {}, as_key_list, choices);
  (new Picker(as_key_list ? tr("Keys and Mouse") : tr("Command Palette"), std::move(choices),
              &window_))
      ->open();
}

void Menus::ShowAbout() {
  QMessageBox::about(&window_, tr("About Loopscope"),
                     tr("Loopscope %1\nA profiler and IR explorer for tensor programs.\n\n"
                        "Free software under the GNU General Public License, version 3 or later.")
                         .arg(ToQt(LoopscopeVersion())));
}

void Menus::UpdateEnabled() {
  for (const auto& [action, command] : commands_)
    action->setEnabled(window_.commands().CanRun(command));
}

void Menus::UpdateIcons() {
  for (const auto& [name, glyph] :
       {std::pair("open", theme::Glyph::kOpen), std::pair("save", theme::Glyph::kSave),
        std::pair("export", theme::Glyph::kExport), std::pair("run", theme::Glyph::kRun),
        std::pair("runSettings", theme::Glyph::kSettings),
        std::pair("cancel", theme::Glyph::kStop)})
    window_.Action(name)->setIcon(theme::GlyphIcon(glyph));
}

bool Menus::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::PaletteChange) UpdateIcons();
  return false;
}

}  // namespace loopscope::gui

#include "moc_menus.cpp"
