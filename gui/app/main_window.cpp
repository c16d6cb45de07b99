#include "app/main_window.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QVBoxLayout>

#include "app/menus.h"
#include "app/run_dialog.h"
#include "document/run_facts.h"
#include "problems/error_banner.h"

namespace loopscope {
namespace {

constexpr QSize kFirstSize(1500, 940);

QStringList DroppedFiles(const QDropEvent& event) {
  QStringList files;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) files << url.toLocalFile();
  }
  return files;
}

}  // namespace

MainWindow::MainWindow(Preferences& preferences) : preferences_(preferences) {
  auto* centre = new QWidget;
  auto* layout = new QVBoxLayout(centre);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(new ErrorBanner(document_));
  layout->addWidget(workspace_, 1);
  setCentralWidget(centre);
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);  // It would offer only to hide the toolbar.
  new Menus(*this);
  BuildStatusBar();

  if (!restoreGeometry(preferences.geometry())) {
    const bool has_screen = QGuiApplication::platformName() != u"offscreen";
    resize(has_screen ? kFirstSize.boundedTo(screen()->availableSize()) : kFirstSize);
  }
  workspace_->ResetLayout();
  workspace_->restoreState(preferences.docks());
  workspace_->timeline().canvas()->setFocus();

  connect(&document_, &Document::StateChanged, this, &MainWindow::ShowState);
  connect(&document_, &Document::FileUsed, this, [this](const QString& path) {
    if (!path.startsWith(u":/")) preferences_.AddRecentFile(QFileInfo(path).absoluteFilePath());
  });
  ShowState();
}

// The views refer to the document, which as a member would go before them.
MainWindow::~MainWindow() { delete takeCentralWidget(); }

void MainWindow::OpenNew(Preferences& preferences, const QString& path) {
  auto* window = new MainWindow(preferences);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->show();
  if (!path.isEmpty()) window->document().Open(path);
}

void MainWindow::BuildStatusBar() {
  status_->setObjectName("status");
  status_->setTextFormat(Qt::PlainText);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  status_->setIndent(6);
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
  const QString name = QFileInfo(document_.path()).fileName();
  setWindowTitle(name.isEmpty() ? tr("Loopscope") : tr("%1[*] – Loopscope").arg(name));
  setWindowModified(document_.has_unsaved_run());
  progress_->setVisible(document_.is_busy());
  if (document_.is_busy()) return;
  const Record& record = document_.record();
  if (record.run) {
    status_->setText(RunFacts::Headline(*record.run));
  } else {
    status_->setText(name.isEmpty() ? QString()
                                    : tr("%n frame(s). Nothing has run yet.", nullptr,
                                         static_cast<int>(record.program.frames.size())));
  }
}

QString MainWindow::StartFolder() const {
  const QStringList recent = preferences_.recent_files();
  return recent.empty() ? QDir::currentPath() : QFileInfo(recent.front()).absolutePath();
}

void MainWindow::ChooseFileToOpen() {
  const QString path = QFileDialog::getOpenFileName(
      this, tr("Open"), StartFolder(), tr("Programs and saved runs (*.py *.json);;All files (*)"));
  if (!path.isEmpty()) document_.Open(path);
}

void MainWindow::ChooseFileToSave() {
  QFileDialog dialog(this, tr("Save Run"), StartFolder(), tr("Saved runs (*.json)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(QStringLiteral("json"));
  dialog.selectFile(QFileInfo(document_.path()).completeBaseName() + QStringLiteral(".json"));
  if (dialog.exec() == QDialog::Accepted) document_.Save(dialog.selectedFiles().front());
}

void MainWindow::Run() {
  if (RunDialog::IsNeeded(document_.record().program, document_.settings()))
    return EditSettingsAndRun();
  document_.Run();
}

void MainWindow::EditSettingsAndRun() {
  auto* dialog = new RunDialog(document_.record().program, document_.settings(), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog] {
    document_.SetSettings(dialog->Settings());
    document_.Run();
  });
  dialog->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  preferences_.SetLayout(saveGeometry(), workspace_->saveState());
  document_.Cancel();
  event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!DroppedFiles(*event).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QStringList files = DroppedFiles(*event);
  if (files.empty()) return;
  document_.Open(files.front());
  for (const QString& file : files.mid(1)) OpenNew(preferences_, file);
  event->acceptProposedAction();
}

}  // namespace loopscope

#include "moc_main_window.cpp"
