#include "app/record_dialog.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QIntValidator>
#include <QProcess>
#include <QPushButton>

#include "document/qt_text.h"

namespace loopscope::gui {
namespace {

// As `QProcess::splitCommand` reads it, where three quotes stand for one.
QString CommandLineOf(const std::vector<std::string>& command) {
  QStringList words;
  for (const std::string& word : command) {
    const QString text = ToQt(word).replace(u'"', QStringLiteral(R"(""")"));
    words << (text.contains(u' ') ? u'"' + text + u'"' : text);
  }
  return words.join(u' ');
}

native::RecordSettings SuggestedSettings(const Document& document) {
  const std::optional<Recording>& shown = document.record().recording;
  if (shown && !document.paths().empty() && shown->method != "perf.data")
    return {.command = shown->command, .folder = shown->folder, .trace_path = shown->trace_path};
  return document.recorder().settings().value_or(native::RecordSettings());
}

}  // namespace

RecordDialog::RecordDialog(const Document& document, QWidget* parent) : QDialog(parent) {
  constexpr int kLetters = 64;
  setObjectName("recordDialog");
  setWindowTitle(tr("Record a Program"));
  const native::RecordSettings settings = SuggestedSettings(document);
  command_->setObjectName("recordCommand");
  command_->setText(CommandLineOf(settings.command));
  command_->setPlaceholderText(tr("python3 train.py --steps 20"));
  command_->setToolTip(tr("No shell reads this. Put an argument with spaces in double quotes."));
  command_->setMinimumWidth(kLetters * fontMetrics().averageCharWidth());
  folder_->setText(settings.folder.empty() ? QDir::currentPath() : ToQt(settings.folder));
  trace_->setText(ToQt(settings.trace_path));
  trace_->setPlaceholderText(tr("Optional: where PyTorch or ONNX Runtime writes its trace"));
  process_->setValidator(new QIntValidator(1, INT32_MAX, this));
  process_->setText(settings.pid ? QString::number(*settings.pid) : QString());
  process_->setPlaceholderText(tr("Optional: the id of a running process to sample instead"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* start = buttons->addButton(tr("Record"), QDialogButtonBox::AcceptRole);
  const auto follow_text = [this, start] {
    start->setEnabled(!command_->text().trimmed().isEmpty() || process_->hasAcceptableInput());
  };
  connect(command_, &QLineEdit::textChanged, this, follow_text);
  connect(process_, &QLineEdit::textChanged, this, follow_text);
  follow_text();
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* form = new QFormLayout(this);
  form->addRow(tr("&Command"), command_);
  form->addRow(tr("&Folder"), folder_);
  form->addRow(tr("&Trace"), trace_);
  form->addRow(tr("&Process"), process_);
  form->addRow(buttons);
}

Json RecordDialog::arguments() const {
  Json given{{"folder", folder_->text().toStdString()}, {"trace", trace_->text().toStdString()}};
  for (const QString& word : QProcess::splitCommand(command_->text()))
    given["program"].push_back(word.toStdString());
  if (process_->hasAcceptableInput()) given["pid"] = process_->locale().toInt(process_->text());
  return given;
}

}  // namespace loopscope::gui

#include "moc_record_dialog.cpp"
