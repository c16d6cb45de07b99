#include "app/main_window.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>

#include "app/commands/command_set.h"
#include "app/menus.h"
#include "app/preview_page.h"
#include "app/prompts.h"
#include "app/start_page.h"
#include "app/tool_bar.h"
#include "demo/tour.h"
#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/run_facts.h"
#include "views/problems/disturbed_banner.h"
#include "views/problems/error_banner.h"

namespace loopscope::gui {
namespace {

constexpr QSize kFirstSize(1500, 940);

session::Paths DroppedFiles(const QDropEvent& event) {
  QStringList files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) files << url.toLocalFile();
  }
  return ToPaths(files);
}

}  // namespace

MainWindow::MainWindow(Preferences& preferences, const session::Paths& paths)
    : preferences_(preferences) {
  BuildStatusBar();
  if (!paths.empty()) document_.Open(paths);
  workspace_ = new Workspace(document_, preferences);
  auto* centre = new QWidget;
  auto* layout = new QVBoxLayout(centre);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new ErrorBanner(document_));
  layout->addWidget(new DisturbedBanner(document_));
  layout->addWidget(caption_bar_);
  // The start page covers the views. If they were hidden, their panels would have no sizes.
  pages_->setStackingMode(QStackedLayout::StackAll);
  layout->addLayout(pages_, 1);
  pages_->addWidget(workspace_);
  setCentralWidget(centre);
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);  // It would offer only to hide the toolbar.
  for (const auto add : {AddFileCommands, AddRecordCommands, AddScheduleCommands,
                         AddSelectionCommands, AddTimelineCommands, AddExplorerCommands,
                         AddAnalysisCommands, AddViewCommands, AddNoteCommands})
    add(*this, commands_);
  new Menus(*this);
  addToolBar(new ToolBar(*this));

  if (!restoreGeometry(preferences.geometry())) {
    const bool has_screen = QGuiApplication::platformName() != u"offscreen";
    resize(has_screen ? kFirstSize.boundedTo(screen()->availableSize()) : kFirstSize);
    // With its frame, a window of the screen's size would reach past the screen's edge.
    if (size() != kFirstSize) setWindowState(Qt::WindowMaximized);
  }

  document_.runs().SetRerunOnSave(preferences.reruns_on_save());
  connect(workspace_, &Workspace::OpenRequested, this,
          [this](const std::string& path) { OpenNew(preferences_, {path}); });
  connect(workspace_, &Workspace::StepsRequested, this,
          [this](const QString& marker) { Prompts::Steps(*this, marker); });
  connect(workspace_, &Workspace::CaptureRequested, this, [this] { Prompts::AddCapture(*this); });
  connect(&document_, &Document::StateChanged, this, &MainWindow::ShowState);
  connect(&document_.preview(), &PreviewModel::Changed, this, &MainWindow::ShowPreview);
  connect(&document_, &Document::FileUsed, this, [this](const QString& path) {
    if (!path.startsWith(u":/")) preferences_.AddRecentFile(QFileInfo(path).absoluteFilePath());
  });
  ShowState();
}

// The views refer to the document, which as a member would go before them.
MainWindow::~MainWindow() { delete takeCentralWidget(); }

MainWindow& MainWindow::OpenNew(Preferences& preferences, const session::Paths& paths) {
  auto* window = new MainWindow(preferences, paths);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->show();
  return *window;
}

void MainWindow::StartTour(const QString& name) {
  MainWindow& window =
      is_empty() && findChild<Tour*>() == nullptr ? *this : OpenNew(preferences_, {});
  new Tour(QStringLiteral(":/demos/%1.json").arg(name), window.commands_, window.document_,
           *window.caption_bar_);
}

void MainWindow::OpenFiles(const session::Paths& paths) {
  const std::vector<session::Paths> windows = session::GroupForOpening(paths);
  document_.Open(windows.front());
  for (size_t other = 1; other < windows.size(); ++other) OpenNew(preferences_, windows[other]);
}

void MainWindow::GoToView(const std::string& name) {
  workspace_->Show(name);
  focus_.Enter(*workspace_->PageOf(name).widget);
}

void MainWindow::Do(const std::string& command, const Json& arguments) {
  constexpr int kMessageMillis = 3000;
  statusBar()->clearMessage();
  try {
    commands_.Run(command, arguments);
  } catch (const Error& error) {
    // A key that finds nothing to do deserves less than a file that was not written.
    if (arguments.contains("file") || arguments.contains("by")) {
      Q_EMIT document_.Failed(ToQt(report::ErrorText(error)));
    } else {
      statusBar()->showMessage(tr("Nothing to do: %1.").arg(ToQt(report::ErrorText(error))),
                               kMessageMillis);
    }
  }
}

void MainWindow::BuildStatusBar() {
  status_->setObjectName("status");
  status_->setTextFormat(Qt::PlainText);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  status_->setIndent(6);
  progress_->setAccessibleName(tr("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedSize(180, fontMetrics().height());
  statusBar()->addWidget(status_, 1);
  statusBar()->addPermanentWidget(progress_);
  connect(&document_, &Document::Progressed, this,
          [this](const QString& activity, int done, int total) {
            status_->setText(tr("Working: %1").arg(activity));
            progress_->setRange(0, total);
            progress_->setValue(done);
          });
  connect(&document_, &Document::Cancelled, this, [this] { status_->setText(tr("Cancelled.")); });
}

void MainWindow::ShowState() {
  const QString name = document_.title();
  setWindowTitle(name.isEmpty() ? tr("Loopscope") : tr("%1[*] – Loopscope").arg(name));
  setWindowModified(document_.has_unsaved_run());
  progress_->setVisible(document_.is_busy());
  if (is_empty() && start_page_ == nullptr) {
    start_page_ = new StartPage(*this);
    pages_->setCurrentIndex(pages_->addWidget(start_page_));
  }
  if (start_page_ != nullptr) start_page_->setVisible(is_empty());
  // This keeps the focus out of what is covered.
  workspace_->setEnabled(!is_empty() && preview_page_ == nullptr);
  if (is_empty()) start_page_->setFocus();
  if (document_.is_busy()) return;
  status_->setText(name.isEmpty() ? QString() : ToQt(report::RecordHeadline(document_.record())));
  if (document_.runs().is_outdated())
    status_->setText(
        tr("The file has changed since this was shown. F5 runs it, and Ctrl+R reloads it."));
}

void MainWindow::ShowPreview() {
  delete std::exchange(preview_page_, nullptr);
  if (document_.preview().is_shown()) {
    preview_page_ = new PreviewPage(document_, workspace_->timeline(), preferences_.wheel_zooms());
    pages_->setCurrentIndex(pages_->addWidget(preview_page_));
  }
  ShowState();
  if (is_empty()) return start_page_->raise();
  (preview_page_ != nullptr ? preview_page_ : workspace_->timeline().canvas())->setFocus();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  preferences_.SetGeometry(saveGeometry());
  document_.Close();
  event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!DroppedFiles(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const session::Paths files = DroppedFiles(*event);
  if (files.empty()) return;
  OpenFiles(files);
  event->acceptProposedAction();
}

}  // namespace loopscope::gui

#include "moc_main_window.cpp"
