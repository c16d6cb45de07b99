#include "app/prompts.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QVBoxLayout>

#include "app/record_dialog.h"
#include "app/run_dialog.h"
#include "backend/loader.h"
#include "code/loop_menu.h"
#include "commands/picker.h"
#include "document/qt_text.h"
#include "report/from_english.h"
#include "report/results/recording_facts.h"

namespace loopscope::gui {
namespace {

template <typename Dialog, typename Accept>
void OpenDialog(Dialog* dialog, const Accept& accept) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QDialog::accepted, dialog->parentWidget(),
                   [dialog, accept] { accept(*dialog); });
  dialog->open();
}

QDialogButtonBox* OkAndCancel(QDialog* dialog) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  return buttons;
}

QString StartFolder(MainWindow& window) {
  const QStringList recent = window.preferences().recent_files();
  return recent.empty() ? QDir::currentPath() : QFileInfo(recent.front()).absolutePath();
}

void AskWhatToOpen(MainWindow& window, const QString& title, QFileDialog::FileMode mode) {
  // No filter, as files are told apart by content.
  auto* dialog = new QFileDialog(&window, title, StartFolder(window));
  dialog->setFileMode(mode);
  OpenDialog(dialog, [&window](const QFileDialog& chosen) {
    window.OpenFiles(ToPaths(chosen.selectedFiles()));
  });
}

QInputDialog* TextDialog(MainWindow& window, const QString& title, const QString& label) {
  auto* dialog = new QInputDialog(&window);
  dialog->setWindowTitle(title);
  dialog->setLabelText(label);
  return dialog;
}

// `name` is that of the command's argument that it gives.
QCheckBox* AddBox(QLayout& layout, const char* name, const QString& text, bool applies) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setEnabled(applies);
  layout.addWidget(box);
  return box;
}

Json TicksOf(const QDialog& dialog) {
  Json arguments;
  for (const QCheckBox* box : dialog.findChildren<QCheckBox*>())
    arguments[box->objectName().toStdString()] = box->isChecked();
  return arguments;
}

QString AnonymiseText() {
  return Prompts::tr("&Leave out host names, user paths and environment variables");
}

}  // namespace

void Prompts::Open(MainWindow& window) {
  AskWhatToOpen(window, tr("Open"), QFileDialog::ExistingFiles);
}

void Prompts::OpenFolder(MainWindow& window) {
  AskWhatToOpen(window, tr("Open a Folder of Traces"), QFileDialog::Directory);
}

void Prompts::AddCapture(MainWindow& window) {
  auto* dialog =
      new QFileDialog(&window, tr("Add the Trace of the Graphs' Capture"), StartFolder(window));
  dialog->setFileMode(QFileDialog::ExistingFiles);
  OpenDialog(dialog, [&window](const QFileDialog& chosen) {
    Json files = window.document().paths();
    for (const std::string& path : ToPaths(chosen.selectedFiles())) files.push_back(path);
    window.Do("open", {{"file", files}});
  });
}

void Prompts::AskWhereToSave(MainWindow& window, const QString& title, const QStringList& filters,
                             const QString& name_ending, const char* command,
                             const Json& arguments) {
  auto* dialog = new QFileDialog(&window, title, StartFolder(window));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  const auto follow_filter = [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.section(QStringLiteral("*."), -1).chopped(1));
  };
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow_filter);
  follow_filter(filters.front());
  const Document& document = window.document();
  dialog->selectFile(
      QFileInfo(document.paths().empty() ? document.title() : TitleOf({document.paths().front()}))
          .baseName() +
      name_ending);
  OpenDialog(dialog, [&window, command, arguments](const QFileDialog& chosen) {
    Json all = arguments;
    all["file"] = chosen.selectedFiles().front().toStdString();
    window.Do(command, all);
  });
}

void Prompts::RecordProgram(MainWindow& window) {
  OpenDialog(new RecordDialog(window.document(), &window),
             [&window](const RecordDialog& dialog) { window.Do("record", dialog.arguments()); });
}

void Prompts::RecordAgain(MainWindow& window) {
  window.document().paths().empty() ? window.Do("record_again") : RecordProgram(window);
}

void Prompts::Save(MainWindow& window) {
  const auto ask_where = [&window](const Json& arguments) {
    AskWhereToSave(window, tr("Save Run"), {tr("Saved runs (*.json)")}, {}, "save", arguments);
  };
  const std::optional<Recording>& recording = window.document().record().recording;
  if (!recording) return ask_where(Json::object());
  auto* dialog = new QDialog(&window);
  dialog->setWindowTitle(tr("Save Recording"));
  auto* source = new QCheckBox(tr("Include the &source files"));
  source->setChecked(true);
  auto* layout = new QVBoxLayout(dialog);
  layout->addWidget(new QLabel(ToQt(report::RecordingContents(*recording))));
  layout->addWidget(source);
  layout->addWidget(OkAndCancel(dialog));
  OpenDialog(dialog,
             [ask_where, source](const QDialog&) { ask_where({{"source", source->isChecked()}}); });
}

void Prompts::SaveTimeline(MainWindow& window) {
  AskWhereToSave(window, tr("Save Timeline as Picture"),
                 {tr("PNG (*.png)"), tr("SVG (*.svg)"), tr("PDF (*.pdf)")}, {}, "save_timeline",
                 Json::object());
}

void Prompts::Export(MainWindow& window) {
  auto* dialog = new QDialog(&window);
  dialog->setWindowTitle(tr("Export"));
  auto* layout = new QVBoxLayout(dialog);
  const std::vector<bool> shown = window.workspace().timeline().scene().layout.ShownTracks();
  QCheckBox* range = AddBox(*layout, "range", tr("Only the selected &range, on its tracks"),
                            window.document().selection().current().region.has_value());
  QCheckBox* filtered = AddBox(*layout, "filtered", tr("Only the tracks that pass the &filter"),
                               std::ranges::count(shown, false) > 0);
  AddBox(*layout, "anonymise", AnonymiseText(), true);
  AddBox(*layout, "marks", tr("Add my &marks and notes"), !window.document().view().marks.empty());
  range->setChecked(range->isEnabled());
  filtered->setChecked(filtered->isEnabled());
  layout->addWidget(OkAndCancel(dialog));
  OpenDialog(dialog, [&window](const QDialog& chosen) {
    QStringList filters{tr("Chrome JSON (*.json)"), tr("CSV (*.csv)"), tr("SQLite (*.sqlite)"),
                        tr("Chrome JSON, gzipped (*.json.gz)"),
                        tr("Chrome JSON, with Zstandard (*.json.zst)")};
    if (window.document().trace().tracks.empty()) filters = {filters[1]};
    AskWhereToSave(window, tr("Export"), filters, QStringLiteral("-export"), "export",
                   TicksOf(chosen));
  });
}

void Prompts::SaveReport(MainWindow& window) {
  auto* dialog = new QDialog(&window);
  dialog->setWindowTitle(tr("Save Report"));
  auto* layout = new QVBoxLayout(dialog);
  AddBox(*layout, "anonymise", AnonymiseText(), true);
  const bool can_compare = window.document().comparison().can_compare();
  AddBox(*layout, "compare", tr("&Compare with the baseline"), can_compare)
      ->setChecked(can_compare);
  layout->addWidget(OkAndCancel(dialog));
  OpenDialog(dialog, [&window](const QDialog& chosen) {
    AskWhereToSave(window, tr("Save Report"), {tr("HTML (*.html)")}, QStringLiteral("-report"),
                   "save_report", TicksOf(chosen));
  });
}

void Prompts::OfferRuntime(MainWindow& window) {
  const std::vector<Remark>& blockers = window.document().record().program.blockers;
  auto* box = new QMessageBox(
      QMessageBox::Question, tr("Run on ONNX Runtime"),
      tr("Loopscope's own kernels cannot run this model. ONNX Runtime can profile it instead.\n\n"
         "The first of %n blocker(s) is at %1",
         nullptr, static_cast<int>(blockers.size()))
          .arg(ToQt(report::FromEnglish(blockers[0].message))),
      QMessageBox::Cancel, &window);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  QPushButton* run = box->addButton(tr("&Run on ONNX Runtime"), QMessageBox::AcceptRole);
  QPushButton* settings = box->addButton(tr("Run &Settings…"), QMessageBox::ActionRole);
  box->setDefaultButton(run);
  QObject::connect(box, &QMessageBox::finished, &window, [&window, box, run, settings] {
    if (box->clickedButton() == settings) RunSettings(window);
    if (box->clickedButton() != run) return;
    loopscope::RunSettings chosen = window.document().runs().settings();
    chosen.backends = {kRuntimeBackend};
    window.document().runs().SetSettings(chosen);
    Run(window);
  });
  box->open();
}

void Prompts::Run(MainWindow& window) {
  const Document& document = window.document();
  const std::vector<std::string>& backends = document.runs().settings().backends;
  if (document.runs().is_model() && !document.record().program.blockers.empty() &&
      (backends.empty() || backends[0] != kRuntimeBackend))
    return OfferRuntime(window);
  if (RunDialog::IsNeeded(document.record().program, document.runs().settings()))
    return RunSettings(window);
  window.Do("run");
}

void Prompts::RunSettings(MainWindow& window) {
  Document& document = window.document();
  OpenDialog(new RunDialog(document.record().program, document.runs().settings(), &window),
             [&](const RunDialog& dialog) {
               document.runs().SetSettings(dialog.Settings());
               window.Do("run");
             });
}

void Prompts::CompareBackends(MainWindow& window) {
  loopscope::RunSettings settings = window.document().runs().settings();
  std::erase(settings.backends, kRuntimeBackend);  // In first place, it would run the whole model.
  for (const char* id : kCpuBackends) {
    if (std::ranges::count(settings.backends, id) +
            std::ranges::count(settings.backends, kAutoBackend) ==
        0)
      settings.backends.emplace_back(id);
  }
  if (window.document().runs().is_model()) settings.backends.emplace_back(kRuntimeBackend);
  window.document().runs().SetSettings(settings);
  Run(window);
}

void Prompts::TrySteps(MainWindow& window) {
  LoopMenu::AskForSteps(window.document(), window.document().SelectedKernel(), &window);
}

void Prompts::Tune(MainWindow& window) {
  constexpr int kLongest = 3600;
  auto* dialog = new QDialog(&window);
  const std::string kernel = window.document().SelectedKernel();
  dialog->setWindowTitle(kernel.empty() ? tr("Tune") : tr("Tune %1").arg(ToQt(kernel)));
  auto* budget = new QSpinBox;
  budget->setRange(1, kLongest);
  budget->setValue(static_cast<int>(TuneSettings().budget_seconds));
  budget->setSuffix(tr(" s"));
  auto* maths = new QCheckBox(tr("Allow &vector maths functions, whose last bits may differ"));
  maths->setChecked(true);
  auto* layout = new QFormLayout(dialog);
  layout->addRow(tr("&Search for"), budget);
  layout->addRow(maths);
  layout->addRow(OkAndCancel(dialog));
  OpenDialog(dialog, [&window, budget, maths](const QDialog&) {
    window.Do("tune", {{"budget", budget->value()}, {"vector_maths", maths->isChecked()}});
  });
}

void Prompts::ApplySteps(MainWindow& window) {
  window.document().runs().has_own_file() ? window.Do("apply_steps") : SaveScript(window);
}

void Prompts::SaveScript(MainWindow& window) {
  AskWhereToSave(window, tr("Save Script"), {tr("Python scripts (*.py)")},
                 QStringLiteral("_scheduled"), "apply_steps", Json::object());
}

void Prompts::ExportSteps(MainWindow& window) {
  AskWhereToSave(window, tr("Export Steps to TVM"), {tr("Python scripts (*.py)")},
                 QStringLiteral("_tvm"), "export_steps", Json::object());
}

void Prompts::SaveKernel(MainWindow& window) {
  const std::string kernel = window.document().SelectedKernel();
  AskWhereToSave(window, tr("Save Kernel"), {tr("Python scripts (*.py)")},
                 u'_' + (kernel.empty() ? QStringLiteral("kernel") : ToQt(kernel)), "save_kernel",
                 Json::object());
}

void Prompts::LayProfile(MainWindow& window) {
  auto* dialog = new QFileDialog(&window, tr("Choose a Profile from ONNX Runtime or TensorRT"),
                                 StartFolder(window));
  dialog->setFileMode(QFileDialog::ExistingFile);
  OpenDialog(dialog, [&window](const QFileDialog& chosen) {
    window.Do("lay_profile", {{"file", chosen.selectedFiles().front().toStdString()}});
  });
}

void Prompts::CompareWith(MainWindow& window) {
  auto* dialog =
      new QFileDialog(&window, tr("Choose the Earlier Trace or Run"), StartFolder(window));
  dialog->setFileMode(QFileDialog::ExistingFiles);
  OpenDialog(dialog, [&window](const QFileDialog& chosen) {
    Json files;
    for (const QString& file : chosen.selectedFiles()) files.push_back(file.toStdString());
    window.Do("compare_with", {{"file", files}});
  });
}

void Prompts::Steps(MainWindow& window, const QString& suggested) {
  constexpr int kMaxWarmUp = 1'000'000;
  const Document& document = window.document();
  const StepChoice& choice = document.snapshot().step_choice();
  QString marker = choice.marker.empty() ? suggested : ToQt(choice.marker);
  if (const SliceId slice = document.selection().current().slice; slice != kNoSlice)
    marker = ToQt(PlainName(document.trace().Name(slice)));
  auto* name = new QLineEdit(marker);
  name->setPlaceholderText(tr("Find them"));
  name->setClearButtonEnabled(true);
  name->setMinimumWidth(50 * name->fontMetrics().averageCharWidth());
  name->selectAll();
  auto* warm_up = new QSpinBox;
  warm_up->setRange(-1, kMaxWarmUp);
  warm_up->setSpecialValueText(tr("Those that stand out"));
  warm_up->setValue(choice.warm_up.value_or(-1));
  auto* communication =
      new QLineEdit(choice.communication.empty() ? QString() : ToQt(choice.communication[0]));
  communication->setPlaceholderText(tr("A regular expression"));
  auto* dialog = new QDialog(&window);
  dialog->setWindowTitle(tr("Choose Steps"));
  auto* layout = new QFormLayout(dialog);
  layout->addRow(tr("Steps are slices whose &name starts with:"), name);
  layout->addRow(tr("&Warm-up steps:"), warm_up);
  layout->addRow(tr("More kernels that &communicate:"), communication);
  layout->addRow(OkAndCancel(dialog));
  OpenDialog(dialog, [&window, name, warm_up, communication](const QDialog&) {
    Json arguments{{"name", name->text().toStdString()},
                   {"communication", communication->text().toStdString()}};
    if (warm_up->value() >= 0) arguments["warm_up"] = warm_up->value();
    window.Do("steps", arguments);
  });
}

void Prompts::Note(MainWindow& window) {
  OpenDialog(TextDialog(window, tr("Add Note"),
                        tr("A note on the selection, to come back with this trace:")),
             [&window](const QInputDialog& dialog) {
               window.Do("mark", {{"note", dialog.textValue().toStdString()}});
             });
}

void Prompts::GoToView(MainWindow& window) {
  std::vector<Picker::Choice> choices;
  // Those that this document's layout holds come first.
  for (const bool has_tab : {true, false}) {
    for (const ViewEntry& view : window.workspace().views()) {
      if (window.workspace().HasTab(view.name) == has_tab)
        choices.push_back({view.title, {}, [&window, name = view.name] { window.GoToView(name); }});
    }
  }
  (new Picker(tr("Go to View"), std::move(choices), &window))->open();
}

void Prompts::FindTrack(MainWindow& window) {
  std::vector<Picker::Choice> choices;
  for (const TrackNode* node : window.workspace().timeline().scene().tree.All())
    choices.push_back({node->path, {}, [&window, key = node->key] {
                         window.Do("find_track", {{"track", key}});
                       }});
  (new Picker(tr("Find Track"), std::move(choices), &window))->open();
}

void Prompts::ChooseOffset(MainWindow& window) {
  std::vector<Picker::Choice> choices;
  for (const TrackNode& file : window.workspace().timeline().scene().tree.root().members)
    choices.push_back({file.title, {}, [&window, file] { Offset(window, file); }});
  (new Picker(tr("Which File to Shift"), std::move(choices), &window))->open();
}

void Prompts::Offset(MainWindow& window, const TrackNode& node) {
  QInputDialog* dialog = TextDialog(window, tr("Shift in Time"),
                                    tr("From where its clock puts it, such as 1.5 ms or -20 us:"));
  const int64_t offset = window.document().trace().sources.at(node.source).offset;
  dialog->setTextValue(offset % 1000 == 0 ? QStringLiteral("%1 us").arg(offset / 1000)
                                          : QStringLiteral("%1 ns").arg(offset));
  OpenDialog(dialog, [&window, key = node.key](const QInputDialog& given) {
    window.Do("offset", {{"track", key}, {"by", given.textValue().trimmed().toStdString()}});
  });
}

}  // namespace loopscope::gui
