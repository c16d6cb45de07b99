#include "views/explorer/source_panel.h"

#include <QBoxLayout>

#include "attribution/recording_times.h"
#include "document/qt_text.h"

namespace loopscope::gui {

SourcePanel::SourcePanel(Document& document)
    : document_(document), source_(new SourceView(document)) {
  files_->setObjectName("sourceFiles");
  files_->setAccessibleName(tr("Source file"));
  files_->setPlaceholderText(tr("Choose a source file"));
  files_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  files_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(files_);
  layout->addWidget(source_);
  setFocusProxy(source_);
  connect(&document, &Document::RecordChanged, this, &SourcePanel::ListFiles);
  connect(files_, &QComboBox::activated, this,
          [this] { source_->ShowFile(files_->currentData().toInt()); });
  connect(source_, &SourceView::FileChanged, this,
          [this](int file) { files_->setCurrentIndex(files_->findData(file)); });
}

void SourcePanel::ListFiles() {
  files_->clear();
  const std::optional<Recording>& recording = document_.record().recording;
  if (recording) {
    for (const int id : HotFiles(*recording, *document_.times().recording())) {
      const Recording::File& file = recording->files[id];
      const std::filesystem::path path = file.path;
      const QString text =
          file.is_newer_than_code ? tr("%1 (newer than its binary)  in %2") : tr("%1  in %2");
      files_->addItem(text.arg(ToQt(path.filename().string()), ToQt(path.parent_path().string())),
                      id);
    }
  }
  files_->setCurrentIndex(files_->findData(source_->file()));
  files_->setVisible(files_->count() > 0);
}

}  // namespace loopscope::gui

#include "moc_source_panel.cpp"
