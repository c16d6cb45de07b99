#include "app/run_dialog.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGroupBox>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <algorithm>

#include "backend/loader.h"
#include "document/qt_text.h"
#include "platform/libraries.h"
#include "session/run.h"
#include "session/worker_protocol.h"
#include "support/json.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

// The lowest value, 0, is shown as `zero_means`.
template <class SpinBox, class Number>
void SetUpSpinBox(SpinBox* box, const char* name, Number most, Number value,
                  const QString& zero_means) {
  box->setObjectName(name);
  box->setRange(0, most);
  box->setValue(value);
  box->setSpecialValueText(zero_means);
}

void AcceptOnly(QLineEdit* field, const QString& pattern) {
  field->setValidator(new QRegularExpressionValidator(QRegularExpression(pattern), field));
}

// For a name from the program, which must not be read as markup.
QLabel* NameLabel(const QString& text) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  return label;
}

const std::string& ChosenFunction(const ProgramRecord& program, const RunSettings& settings) {
  const bool exists =
      std::ranges::count(program.entries, settings.function, &EntryRecord::name) > 0;
  return exists ? settings.function : program.default_entry;
}

}  // namespace

RunDialog::RunDialog(const ProgramRecord& program, RunSettings settings, QWidget* parent)
    : QDialog(parent), entries_(program.entries), initial_(std::move(settings)) {
  setWindowTitle(tr("Run Settings"));
  function_->setObjectName("function");
  for (const EntryRecord& entry : entries_) function_->addItem(ToQt(entry.name));
  function_->setCurrentText(ToQt(ChosenFunction(program, initial_)));
  ListBackends();
  SetUpSpinBox(threads_, "threads", RunSettings::kMaxThreads, initial_.threads,
               tr("One for each processor"));
  SetUpSpinBox(repeat_, "repeat", RunSettings::kMaxRepeat, initial_.repeat,
               tr("Until there are enough samples"));
  SetUpSpinBox(timeout_, "timeout", 1e6, initial_.timeout_seconds,
               tr("%1 s without progress").arg(session::kStallSeconds));
  timeout_->setDecimals(1);
  timeout_->setSuffix(tr(" s"));
  seed_->setText(QString::number(initial_.seed));
  AcceptOnly(seed_, QStringLiteral("\\d{0,19}"));
  check_->setObjectName("check");
  check_->setChecked(initial_.check);
  serialised_->setChecked(initial_.serialised);
  cuda_graph_->setChecked(initial_.cuda_graph);
  cold_cache_->setChecked(initial_.cold_cache);
  pin_threads_->setChecked(initial_.pin_threads);
  arguments_->setWidgetResizable(true);
  arguments_->setFrameShape(QFrame::NoFrame);

  auto* form = new QFormLayout;
  form->addRow(tr("&Function:"), function_);
  form->addRow(tr("&Backend:"), backend_);
  form->addRow(unavailable_);
  form->addRow(tr("&Threads:"), threads_);
  form->addRow(tr("Re&peats:"), repeat_);
  form->addRow(tr("&Seed:"), seed_);
  form->addRow(tr("Time &limit:"), timeout_);
  for (QCheckBox* option : {check_, cold_cache_, pin_threads_, serialised_, cuda_graph_})
    form->addRow(option);
  auto* group = new QGroupBox(tr("Sizes and inputs"));
  (new QVBoxLayout(group))->addWidget(arguments_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* run = buttons->addButton(tr("&Run"), QDialogButtonBox::AcceptRole);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(form);
  layout->addWidget(group, 1);
  layout->addWidget(buttons);
  run->setDefault(true);  // This takes hold only once the button is in the dialog.
  resize(540, 610);

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(function_, &QComboBox::currentIndexChanged, this, &RunDialog::ShowEntry);
  ShowEntry(function_->currentIndex());
  if (!sizes_.empty()) sizes_.begin()->second->setFocus();
}

RunDialog::~RunDialog() {
  lister_.disconnect(this);
  lister_.kill();
  lister_.waitForFinished();
}

void RunDialog::ListBackends() {
  backend_->setObjectName("backend");
  for (const std::string& id : BackendLoader().Ids()) backend_->addItem(ToQt(id));
  backend_->addItems({ToQt(kAutoBackend), ToQt(fmt::to_string(fmt::join(kCpuBackends, ",")))});
  backend_->setEditable(true);
  backend_->setToolTip(
      tr("One backend; several in order of preference; or auto, for the fastest at each operator"));
  backend_->setCurrentText(ToQt(fmt::to_string(fmt::join(initial_.backends, ","))));
  unavailable_->setObjectName("unavailable");
  unavailable_->setTextFormat(Qt::PlainText);
  unavailable_->setWordWrap(true);
  unavailable_->hide();
  connect(backend_, &QComboBox::currentTextChanged, this, &RunDialog::ShowUnavailable);
  // A plugin's code is never loaded in the window's own process.
  connect(&lister_, &QProcess::finished, this, [this] {
    const Json answer = Json::parse(lister_.readAllStandardOutput().toStdString(), nullptr, false);
    for (const Json& backend : answer.contains("backends") ? answer["backends"] : Json()) {
      if (!backend["available"]) reasons_[backend["id"]] = backend["reason"];
    }
    ShowUnavailable();
  });
  lister_.start(ToQt((platform::InstallationFolder() / session::kWorkerName).string()),
                {QStringLiteral("backends"), QStringLiteral("--json")});
}

void RunDialog::ShowUnavailable() {
  QStringList lines;
  for (const std::string& id : SplitList(backend_->currentText().toStdString(), ',')) {
    if (reasons_.contains(id))
      lines << tr("%1 will be skipped: %2").arg(ToQt(id), ToQt(reasons_[id]));
  }
  unavailable_->setText(lines.join(u'\n'));
  unavailable_->setVisible(!lines.empty());
}

bool RunDialog::IsNeeded(const ProgramRecord& program, const RunSettings& settings) {
  const auto entry = std::ranges::find(
      program.entries, settings.function.empty() ? program.default_entry : settings.function,
      &EntryRecord::name);
  if (entry == program.entries.end()) return !program.entries.empty();
  const auto is_unset = [&](const std::string& size) { return !settings.dims.contains(size); };
  return settings.inputs.empty() &&
         std::ranges::any_of(entry->sizes, is_unset);  // A file may give sizes too.
}

QLineEdit* RunDialog::FileField(const QString& path) {
  auto* field = new QLineEdit(path);
  field->setPlaceholderText(tr("Made up"));
  QAction* browse =
      field->addAction(theme::GlyphIcon(theme::Glyph::kOpen), QLineEdit::TrailingPosition);
  browse->setToolTip(tr("Choose a file"));
  connect(browse, &QAction::triggered, field, [this, field] {
    const QString chosen = QFileDialog::getOpenFileName(this, tr("Choose an Input"), field->text(),
                                                        tr("Tensors (*.npy *.pb);;All files (*)"));
    if (!chosen.isEmpty()) field->setText(chosen);
  });
  return field;
}

void RunDialog::ShowEntry(int index) {
  sizes_.clear();
  inputs_.clear();
  if (index < 0) return;
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  form->setContentsMargins({});
  for (const std::string& name : entries_[index].sizes) {
    const auto known = initial_.dims.find(name);
    auto* field =
        new QLineEdit(known == initial_.dims.end() ? QString() : QString::number(known->second));
    field->setObjectName("size:" + name);
    field->setPlaceholderText(tr("A whole number"));
    AcceptOnly(field, QStringLiteral("-?\\d{0,18}"));
    form->addRow(NameLabel(tr("Size %1").arg(ToQt(name))), sizes_[name] = field);
  }
  for (const ParameterRecord& input : entries_[index].inputs) {
    if (sizes_.contains(input.name)) continue;
    const auto known = initial_.inputs.find(input.name);
    inputs_[input.name] =
        FileField(known == initial_.inputs.end() ? QString() : ToQt(known->second));
    form->addRow(NameLabel(ToQt(input.name + ": " + input.type)), inputs_[input.name]);
  }
  arguments_->setWidget(page);
}

RunSettings RunDialog::Settings() const {
  RunSettings settings{.function = function_->currentText().toStdString(),
                       .backends = SplitList(backend_->currentText().toStdString(), ','),
                       .threads = threads_->value(),
                       .repeat = repeat_->value(),
                       .seed = seed_->text().toULongLong(),
                       .serialised = serialised_->isChecked(),
                       .cuda_graph = cuda_graph_->isChecked(),
                       .check = check_->isChecked(),
                       .cold_cache = cold_cache_->isChecked(),
                       .pin_threads = pin_threads_->isChecked(),
                       .timeout_seconds = timeout_->value()};
  for (const auto& [name, field] : sizes_) {
    if (!field->text().isEmpty()) settings.dims[name] = field->text().toLongLong();
  }
  for (const auto& [name, field] : inputs_) {
    if (!field->text().isEmpty()) settings.inputs[name] = field->text().toStdString();
  }
  return settings;
}

}  // namespace loopscope::gui

#include "moc_run_dialog.cpp"
