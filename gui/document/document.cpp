#include "document/document.h"

#include "document/qt_text.h"
#include "record/record_file.h"
#include "report/from_english.h"
#include "report/page/page.h"
#include "support/file.h"
#include "trace/combine.h"

namespace loopscope::gui {

Document::Document(bool keep_views) : keep_views_(keep_views) {
  connect(&jobs_, &TaskGroup::Failed, this, &Document::Failed);
  connect(&queries_, &TaskGroup::Failed, this, &Document::Failed);
  connect(&jobs_, &TaskGroup::Changed, this, &Document::StateChanged);
  connect(this, &Document::StateChanged, this, [this] {
    if (!replacing_.is_running()) preview_.End();
  });
  connect(&jobs_, &TaskGroup::Progressed, this, &Document::Progressed);
  connect(&runs_, &RunController::Reread, this, &Document::Adopt);
  connect(&runs_, &RunController::ReloadRequested, this,
          [this](const std::string& path) { Open({path}); });
  connect(&runs_, &RunController::BecameOutdated, this, &Document::StateChanged);
  connect(&runs_, &RunController::Finished, this, &Document::AdoptRun);
  connect(&recorder_, &RecordController::Finished, this, &Document::AdoptRecording);
  connect(&runs_, &RunController::Failed, this, [this](const Error& error) {
    if (error.file() == record().program.path && error.position().line > 0 && !runs_.is_outdated())
      selection_.SelectLine(error.position().line);
  });
}

QString Document::title() const {
  const std::optional<Recording>& recording = record().recording;
  if (!paths_.empty() || !recording) return TitleOf(paths_);
  return recording->command.empty() ? tr("recording") : ProgramNameOf(recording->command);
}

std::string Document::SelectedKernel() const {
  const std::string selected = schedules_.FunctionOf(selection_.current().id);
  const KernelRecord* kernel = selection_.kernel();
  return selected.empty() && kernel != nullptr ? schedules_.FunctionOf(kernel->frame) : selected;
}

void Document::Cancel() {
  if (!is_busy()) return;
  jobs_.CancelAll();
  Q_EMIT StateChanged();
  Q_EMIT Cancelled();
}

void Document::Close() {
  writing_.Release();
  Cancel();
}

void Document::Open(const session::Paths& paths) {
  runs_.Cancel();
  schedules_.Cancel();
  recorder_.Cancel();
  // A file that fails to open is about to be corrected.
  if (paths_.empty() && paths.size() == 1) runs_.WatchUntilOpen(paths[0]);
  const auto open = [this, paths, keep_views = keep_views_](const Progress& progress) {
    return [this, files = OpenForWindow(paths, keep_views, progress)] { Adopt(files); };
  };
  replacing_.Start(
      open, {.description = tr("opening %1").arg(TitleOf(paths)),
             .on_report = [this](const Activity& activity) { preview_.FollowOpening(activity); }});
  // During a reload, the old trace is the better thing to look at.
  paths == paths_ ? preview_.End() : preview_.Begin(paths);
}

void Document::Adopt(const OpenedFiles& files) {
  is_reloaded_ = files.paths == paths_;
  paths_ = files.paths;
  runs_.Follow(files, is_reloaded_);
  schedules_.Forget();
  has_unsaved_run_ = false;
  view_ = saved_view_ = files.view;
  view_path_ = files.view_path;
  Show(
      files.snapshot, false,
      is_reloaded_ ? selection_.current().MovedTo(record(), files.snapshot.record()) : Selection());
  if (paths_.size() == 1) Q_EMIT FileUsed(ToQt(paths_[0]));
  if (!files.view_failure.isEmpty())
    Q_EMIT Failed(tr("Marks and pins cannot be read, and new ones will not be kept: %1")
                      .arg(files.view_failure));
}

void Document::AdoptRun(const Snapshot& snapshot, bool same_program) {
  replacing_.Cancel();  // It would bring back the record before this one.
  has_unsaved_run_ = snapshot.has_run();
  is_reloaded_ = true;
  view_ = {};  // Marks belong to the times of one run.
  view_path_.clear();
  const Selection& selected = selection_.current();
  Show(snapshot, same_program,
       same_program ? selected : selected.MovedTo(record(), snapshot.record()));
}

// It is compared with the recording before it, if that is what was shown.
void Document::AdoptRecording(const Snapshot& snapshot, const QString& failure) {
  replacing_.Cancel();
  is_reloaded_ = Holds<OpenedRecording>(record());
  paths_.clear();
  runs_.Follow({.snapshot = snapshot}, false);
  schedules_.Forget();
  has_unsaved_run_ = true;
  view_ = {};
  view_path_.clear();
  Show(snapshot, false, selection_.current().MovedTo(record(), snapshot.record()));
  if (!failure.isEmpty()) Q_EMIT Failed(failure);
}

void Document::Show(const Snapshot& snapshot, bool same_program, const Selection& kept) {
  const auto [frame, line] = std::pair(kept.id, kept.line);  // `kept` may be the selection itself.
  const bool is_same_file = is_reloaded_ || same_program;
  selection_.ForgetRecord(is_same_file);
  search_.ForgetRecord(is_same_file);
  queries_.CancelAll();
  // A view may use the old snapshot and baseline until it has had the signals.
  const std::array old{shown_, comparison_.baseline()};
  shown_ = is_same_file || comparison_.is_pinned() ? snapshot.WithSteps(old[0].step_choice(), true)
                                                   : snapshot;
  comparison_.FollowRecord(old[0], is_reloaded_);
  Q_EMIT RecordChanged(same_program);
  Q_EMIT AnalysisChanged();
  selection_.SelectFrame(frame, line);
  search_.Search(search_.text());
}

void Document::Save(const std::string& path, bool with_source) {
  const std::optional<RunInfo>& run = record().run;
  session::CheckSavePath(path, record().program.path, run ? run->settings : RunSettings());
  const auto save = [this, path, with_source,
                     record = shown_.shared_record()](const Progress& progress) {
    const std::string bytes =
        EncodeRecord(*record, with_source ? SourceText::kKept : SourceText::kLeftOut);
    progress.StopIfCancelled();
    WriteFile(path, bytes);
    return [this, path, record] {
      Q_EMIT FileUsed(ToQt(path));
      if (record != shown_.shared_record()) return;  // Another has been opened meanwhile.
      has_unsaved_run_ = false;
      if (keep_views_) view_path_ = SavedView::PathFor({{path}});
      saved_view_ = {};  // All of it is new to that file.
      if (!view_.marks.empty()) SetView(view_);
    };
  };
  writing_.Start(save, {tr("saving %1").arg(TitleOf({path}))});
}

void Document::Export(const std::string& path, const ExportOptions& options) {
  const auto write = [path, options, record = shown_.shared_record()](const Progress& progress) {
    ExportTrace(record->trace, path, options, progress);
    return [] {};
  };
  writing_.Start(write, {tr("exporting %1").arg(TitleOf({path}))});
}

void Document::SaveReport(const std::string& path, bool anonymise, bool compares) {
  report::CheckPageName(path);
  const auto baseline =
      compares && comparison_.can_compare() ? comparison_.baseline().analysis() : nullptr;
  const auto write = [path, anonymise, baseline, shown = shown_.analysis()](const Progress&) {
    std::optional<AnalysedRecord> before;
    if (baseline) before.emplace(baseline->WithRecord());
    WriteFile(path,
              report::ReportPage(shown->WithRecord(), {before ? &*before : nullptr, anonymise}));
    return [] {};
  };
  writing_.Start(write, {tr("saving %1").arg(TitleOf({path}))});
}

void Document::SetOffset(size_t source, int64_t offset) {
  std::vector<int64_t> offsets;
  for (const Source& one : trace().sources) offsets.push_back(one.offset);
  offsets.at(source) = offset;
  const auto move = [this, offsets, old = shown_.shared_record()](const Progress& progress) {
    const Snapshot moved(
        std::make_shared<Record>(Record{.program = old->program,
                                        .run = old->run,
                                        .trace = WithOffsets(old->trace, offsets, progress),
                                        .samples = old->samples}));
    return [this, moved, offsets] {
      Show(moved, true, selection_.current());
      SavedView view = view_;
      view.offsets = offsets;
      SetView(std::move(view));
    };
  };
  replacing_.Start(move, {tr("moving %1").arg(ToQt(trace().sources[source].label))});
}

void Document::SetStepChoice(const StepChoice& choice) {
  const auto analyse = [this, snapshot = shown_.WithSteps(choice, false)](const Progress&) {
    snapshot.analysis()->Get();  // A choice that does not fit fails here, and changes nothing.
    return [this, snapshot] {
      selection_.ForgetSteps();
      // A view may use the old analyses until it has had the signal.
      const std::array old{std::exchange(shown_, snapshot), comparison_.baseline()};
      comparison_.FollowSteps();
      Q_EMIT AnalysisChanged();
    };
  };
  replacing_.Start(analyse, {tr("finding steps")});
}

void Document::SetView(SavedView view) {
  view_ = std::move(view);
  QString failure;
  try {
    if (!view_path_.isEmpty()) {
      view_.SaveChangesSince(saved_view_, view_path_);
      saved_view_ = view_;
    }
  } catch (const Error& error) {
    failure = ToQt(report::ErrorText(error));
  }
  Q_EMIT ViewChanged();
  if (!failure.isEmpty()) Q_EMIT Failed(tr("Marks and pins cannot be kept: %1").arg(failure));
}

}  // namespace loopscope::gui

#include "moc_document.cpp"
