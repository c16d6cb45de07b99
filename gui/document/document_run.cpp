// The document's part in the loop of editing, running and comparing.

#include "document/document.h"
#include "document/qt_text.h"
#include "frontend/python/lexer.h"
#include "record/tensor_values.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

bool HoldsText(const QString& path, const std::string& text) {
  try {
    return python::NormaliseSource(ReadFile(path.toStdString())) == text;
  } catch (const Error&) {
    return false;  // Opening it will say why.
  }
}

// The child sends no weights, and a program may have other frames in a run.
void KeepValues(const ProgramRecord& read, ProgramRecord& ran) {
  // A weight that is still in its file has no figures yet, but no other has its name.
  const auto identity = [](const TensorRecord& one, bool by_name) {
    return std::tuple(one.name, one.shape, by_name ? 0 : one.mean,
                      by_name ? std::vector<int64_t>() : one.histogram);
  };
  std::map<decltype(identity({}, true)), const TensorRecord*> known;
  for (const TensorRecord& one : read.constants) known[identity(one, !!one.read)] = &one;
  for (TensorRecord& one : ran.constants) {
    for (const bool by_name : {true, false}) {
      if (const auto found = known.find(identity(one, by_name)); found != known.end())
        std::tie(one.values, one.read) = std::tie(found->second->values, found->second->read);
    }
  }
}

}  // namespace

void Document::Run() {
  if (is_busy() || !can_run()) return;
  has_been_run_ = true;
  is_program_file_ ? Load(paths_, Then::kRun) : StartRun(Then::kRun);
}

void Document::CompileAhead(const std::string& architecture) {
  if (is_busy() || !can_run()) return;
  architecture_ = architecture;
  is_program_file_ ? Load(paths_, Then::kCompileAhead) : StartRun(Then::kCompileAhead);
}

void Document::FollowSave() {
  // A run of the old text may be dropped, but not a save or an export.
  if (jobs_.is_busy()) return watcher_.Repeat();
  if (paths_.empty()) return Load({watcher_.path()}, Then::kShow);
  const bool was_changed = std::exchange(file_has_changed_, !HoldsText(paths_[0], source_));
  if (!file_has_changed_ && !was_changed) return;
  if (has_been_run_ && !reruns_on_save_) return Q_EMIT StateChanged();
  if (record().ahead) return Load(paths_, Then::kCompileAhead);
  Load(paths_, has_been_run_ ? Then::kRunQuickly : Then::kShow);
}

void Document::StartRun(Then purpose) {
  const auto known = roofs_.find(settings_.threads);
  const std::optional<Roofs> roofs =
      known != roofs_.end() ? std::optional(known->second) : std::nullopt;
  RunSettings settings = settings_;
  settings.is_quick = purpose == Then::kRunQuickly;
  settings.architecture = purpose == Then::kCompileAhead ? architecture_ : "";
  settings.measure_roofs = !roofs;
  settings.keep_values = true;
  run_ = new RunProcess({record().program.path, source_, settings});
  run_->setParent(this);
  connect(run_, &RunProcess::Progressed, this, [this](const Activity& activity) {
    // A bar with no total would animate, and take a core from the kernels that are being timed.
    const bool counted = activity.total > 0;
    const int step = activity.stage > Activity::Stage::kCompiling ? 1 : 0;
    Q_EMIT Progressed(RunProcess::Describe(activity),
                      counted ? static_cast<int>(activity.done) : step,
                      counted ? static_cast<int>(activity.total) : 1);
  });
  connect(run_, &RunProcess::Failed, this, [this](const Error& error) {
    DropJobs();
    if (error.file() == record().program.path && error.position().line > 0 && !is_outdated())
      SelectLine(error.position().line);
    Q_EMIT RunFailed(error);
    Q_EMIT Failed(ToQt(error.what()));
    Q_EMIT StateChanged();
  });
  connect(run_, &RunProcess::Finished, this,
          [this, roofs](const QByteArray& bytes, const QByteArray& values) {
            CollectRun(bytes, values, roofs);
          });
  Q_EMIT StateChanged();
  Q_EMIT Progressed(RunProcess::Describe({}), 0, 0);
}

void Document::CollectRun(const QByteArray& bytes, const QByteArray& values,
                          const std::optional<Roofs>& roofs) {
  StartJob(tr("collecting the results"), [this, bytes, values, roofs, old = shown_.record,
                                          read = source_record_,
                                          threads = settings_.threads](const Progress& progress) {
    const auto record =
        std::make_shared<Record>(DecodeRecord({bytes.begin(), bytes.end()}, progress));
    std::optional<RunInfo>& run = record->run;
    if (!run && !record->ahead) throw MisuseError("the child process sent no run");
    if (run) DecodeValues({values.begin(), values.end()}, run->tensors);
    if (run && roofs) run->roofs = roofs;
    // A run that was saved by another release may have had other frames.
    const bool same_program = record->program.source == old->program.source &&
                              std::ranges::equal(record->program.frames, old->program.frames,
                                                 [](const auto& a, const auto& b) {
                                                   return a.id == b.id && a.parent == b.parent;
                                                 });
    KeepValues(read->program, record->program);
    return [this, measured = Measured(record), same_program, threads,
            reached = run ? run->roofs : std::nullopt] {
      if (reached) roofs_[threads] = *reached;
      unsaved_ = measured.has_run();
      is_reloaded_ = true;
      source_record_ = measured.record;
      view_ = {};  // Marks belong to the times of one run.
      view_path_.clear();
      Show(measured, same_program,
           same_program ? selection_ : selection_.MovedTo(*shown_.record, *measured.record));
    };
  });
}

void Document::PinBaseline(bool is_pinned) {
  Pin(is_pinned ? shown_ : Measured(), shown_.has_run() ? tr("the pinned run") : TitleOf(paths_));
}

void Document::Pin(const Measured& measured, const QString& title) {
  const Measured old =
      std::exchange(pinned_, measured);  // Views may look at it until they have heard.
  pinned_.Inherit(shown_.analysis->choice());
  pinned_title_ = title;
  Compare();
  Q_EMIT BaselineChanged();
}

void Document::Compare() {
  const Measured& before = baseline();
  changes_.clear();
  if (before.has_run() && shown_.has_run() && before.record != shown_.record &&
      !before.record->is_disturbed() && !record().is_disturbed())
    changes_ = CompareTimes(*before.record, *before.times, record(), times());
}

const KernelRecord* Document::kernel() const {
  const std::span<const KernelRecord> kernels = record().kernels();
  if (kernels.empty()) return nullptr;
  const auto named = std::ranges::find(kernels, kernel_name_, &KernelRecord::name);
  if (named != kernels.end()) return &*named;
  return &*std::ranges::max_element(kernels, {}, [this](const KernelRecord& one) {
    const size_t tree_node = loop_tree().IndexOf(one.frame);
    return tree_node != kNoTreeNode ? times()[tree_node].ns : 0;
  });
}

std::span<const Listing> Document::passes() const {
  const KernelRecord* chosen = kernel();
  return chosen != nullptr ? chosen->listings : record().pipeline;
}

}  // namespace loopscope::gui
