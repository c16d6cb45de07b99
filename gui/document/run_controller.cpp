#include "document/run_controller.h"

#include <filesystem>

#include "document/qt_text.h"
#include "record/record_file.h"
#include "record/tensor_values.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

bool IsOwnFile(const std::string& path) {
  std::error_code missing;
  return !session::IsBundled(path) && std::filesystem::is_regular_file(path, missing);
}

bool HoldsText(const std::string& path, const std::string& text) {
  try {
    return session::ReadProgramFile(path).bytes == text;
  } catch (const Error&) {
    return false;  // Opening it will say why.
  }
}

// The worker sends no weights, and a program may have other frames in a run.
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

// A run that was saved by another release may have had other frames for the same text.
bool IsSameProgram(const ProgramRecord& a, const ProgramRecord& b) {
  return a.source == b.source &&
         std::ranges::equal(a.frames, b.frames, [](const FrameRecord& x, const FrameRecord& y) {
           return x.id == y.id && x.parent == y.parent;
         });
}

}  // namespace

RunController::RunController(const Snapshot& shown, TaskGroup& jobs)
    : shown_(shown), jobs_(jobs), task_(jobs) {
  connect(&watcher_, &FileWatcher::Saved, this, &RunController::FollowSave);
}

void RunController::Follow(const OpenedFiles& files, bool is_reloaded) {
  // Settings outlast a reload, so that an edit can be timed in the same way.
  if (const std::optional<RunInfo>& run = files.snapshot.record().run) {
    settings_ = run->settings;
    settings_.outputs.clear();  // A file from elsewhere must not choose where we write.
    settings_.expect.clear();   // The window has no way to name another folder.
  } else if (!is_reloaded) {
    settings_ = {};
  }
  if (!is_reloaded) has_been_run_ = false;
  program_ = files.program;
  read_ = files.snapshot.shared_record();
  file_has_changed_ = is_trying_ = false;
  const bool is_script_file =
      program_ && !is_model() && !files.snapshot.has_run() && IsOwnFile(files.paths[0]);
  watched_ = is_script_file ? files.paths[0] : "";
  watcher_.Watch(ToQt(watched_));
}

void RunController::WatchUntilOpen(const std::string& path) {
  if (!IsOwnFile(path)) return;
  watched_ = path;
  watcher_.Watch(ToQt(path));
}

void RunController::Run() {
  if (jobs_.is_busy() || !can_run()) return;
  has_been_run_ = true;
  Begin(Purpose::kRun);
}

const session::ProgramFile& RunController::program() const {
  if (!program_) throw MisuseError("there is no program");
  return *program_;
}

void RunController::RunText(std::string text, const std::string& function, bool is_a_try,
                            std::function<void()> on_success) {
  if (settings_.function.empty() && read_->program.default_entry.empty())
    settings_.function = function;
  settings_.defines.clear();  // The text has their values.
  const session::ProgramFile file{program().path, program().format, std::move(text)};
  Execute(Purpose::kQuickRun, file, [this, file, is_a_try, on_success = std::move(on_success)] {
    program_ = file;
    has_been_run_ = true;
    is_trying_ = is_a_try;
    if (!is_a_try && has_own_file()) watcher_.Repeat();  // It may have been saved meanwhile.
    on_success();
  });
}

void RunController::SaveText(const std::string& original) {
  if (!has_own_file())
    throw TranslatedError(tr("the script has no file of its own, so save it under a name"));
  if (!HoldsText(watched_, original))
    throw TranslatedError(
        tr("the file has changed since the first step was tried, so it is left as it is. Save the "
           "script under another name, or discard the steps"))
        .InFile(watched_);
  WriteFile(watched_, program().bytes);
  is_trying_ = false;
}

void RunController::CompileAhead(const std::string& architecture) {
  if (jobs_.is_busy() || !can_run()) return;
  architecture_ = architecture;
  Begin(Purpose::kCompileAhead);
}

void RunController::FollowSave() {
  if (is_trying_) return;
  // A run of the old text may be dropped at once, but any other job ends first.
  if (jobs_.is_busy() && state() != State::kRunning) return watcher_.Repeat();
  if (!program_) return Q_EMIT ReloadRequested(watched_);
  const bool was_changed = std::exchange(file_has_changed_, !HoldsText(watched_, program_->bytes));
  if (!file_has_changed_ && !was_changed) return;
  if (has_been_run_ && !reruns_on_save_) return Q_EMIT BecameOutdated();
  if (Holds<OpenedCompilation>(shown_.record())) return Read(Purpose::kCompileAhead);
  if (has_been_run_) return Read(Purpose::kQuickRun);
  Q_EMIT ReloadRequested(watched_);
}

void RunController::Begin(Purpose purpose) {
  watched_.empty() || is_trying_ ? Execute(purpose) : Read(purpose);
}

void RunController::Read(Purpose purpose) {
  const auto read = [this, purpose, path = watched_](const Progress& progress) {
    return [this, purpose, files = OpenForWindow({path}, false, progress)] {
      // The last run stays on screen until there is another.
      if (files.program && (shown_.has_run() || Holds<OpenedCompilation>(shown_.record()))) {
        Follow(files, true);
      } else {
        Q_EMIT Reread(files);
      }
      if (files.program) Execute(purpose);
    };
  };
  state_ = State::kReading;
  task_.Start(read, {tr("opening %1").arg(TitleOf({watched_}))});
}

void RunController::Execute(Purpose purpose, const session::ProgramFile& program,
                            const std::function<void()>& on_success) {
  const auto known = roofs_.find(settings_.threads);
  const std::optional<Roofs> roofs =
      known != roofs_.end() ? std::optional(known->second) : std::nullopt;
  RunSettings settings = settings_;
  settings.is_quick = purpose == Purpose::kQuickRun;
  settings.architecture = purpose == Purpose::kCompileAhead ? architecture_ : "";
  settings.measure_roofs = !roofs;
  settings.keep_values = true;
  const auto run = [this, program, settings, roofs, on_success](const Progress& progress) {
    return [this, roofs, on_success,
            output = std::make_shared<const session::RunOutput>(
                RunInWorker(program, settings, progress))] { Collect(output, roofs, on_success); };
  };
  state_ = State::kRunning;
  task_.Start(run, {.on_failure = [this](const Error& error) { Q_EMIT Failed(error); }});
}

void RunController::Collect(std::shared_ptr<const session::RunOutput> output,
                            const std::optional<Roofs>& roofs,
                            const std::function<void()>& on_success) {
  const auto decode = [this, on_success, output = std::move(output), roofs,
                       old = shown_.shared_record(), read = read_,
                       threads = settings_.threads](const Progress& progress) {
    const auto record = std::make_shared<Record>(DecodeRecord(output->saved_run, progress));
    std::optional<RunInfo>& run = record->run;
    if (!run && !record->ahead) throw MisuseError("the worker sent no run");
    if (run) DecodeValues(output->values, run->tensors);
    if (run && roofs) run->roofs = roofs;
    KeepValues(read->program, record->program);
    return [this, on_success, snapshot = Snapshot(record),
            same_program = IsSameProgram(record->program, old->program), threads,
            reached = run ? run->roofs : std::nullopt] {
      if (reached) roofs_[threads] = *reached;
      read_ = snapshot.shared_record();
      on_success();
      Q_EMIT Finished(snapshot, same_program);
    };
  };
  state_ = State::kCollecting;
  task_.Start(decode, {tr("collecting the results")});
}

}  // namespace loopscope::gui

#include "moc_run_controller.cpp"
