#include "document/document.h"

#include <QFileInfo>

#include "analysis/search.h"
#include "document/qt_text.h"
#include "support/file.h"

namespace loopscope::gui {

Document::Document(bool keep_views) : keep_views_(keep_views) {
  connect(&jobs_, &Queries::Failed, this, &Document::Failed);
  connect(&queries_, &Queries::Failed, this, &Document::Failed);
  connect(&watcher_, &FileWatcher::Saved, this, &Document::FollowSave);
  connect(&jobs_, &Queries::Finished, this, &Document::StateChanged);
  connect(&jobs_, &Queries::Progressed, this, [this](const Activity& activity) {
    const bool indexing = activity.stage == Activity::Stage::kIndexing;
    Q_EMIT Progressed(indexing ? RunProcess::Describe(activity) : activity_,
                      static_cast<int>(activity.done), static_cast<int>(activity.total));
  });
}

void Document::StartJob(const QString& activity, BackgroundWork work) {
  DropJobs();
  activity_ = activity;
  jobs_.Start(this, std::move(work));
  Q_EMIT StateChanged();
  Q_EMIT Progressed(activity, 0, 0);
}

void Document::DropJobs() {
  jobs_.CancelAll();
  if (run_ == nullptr) return;
  run_->disconnect(this);
  run_->Cancel();
  std::exchange(run_, nullptr)->deleteLater();
}

void Document::Cancel() {
  if (!is_busy()) return;
  DropJobs();
  Q_EMIT StateChanged();
  Q_EMIT Cancelled();
}

void Document::Load(const QStringList& paths, Then then) {
  const bool is_again = paths == paths_;
  // A file that fails to open is about to be corrected.
  if (paths_.empty() && paths.size() == 1 && QFileInfo(paths[0]).isFile()) watcher_.Watch(paths[0]);
  const Selection selection{.id = selection_.id, .line = selection_.line};
  StartJob(tr("opening %1").arg(TitleOf(paths)),
           [=, this, keep_views = keep_views_, old = shown_.record](const Progress& progress) {
             const OpenedFile file = OpenFiles(paths, keep_views, progress);
             return [=, this, measured = Measured(file.record),
                     kept = is_again ? selection.MovedTo(*old, *file.record) : Selection()] {
               const bool runs = then != Then::kShow && !file.runnable_source.empty();
               file_has_changed_ = false;
               if (runs && (shown_.has_run() || record().ahead)) {
                 // The last run stays on screen until there is another.
                 source_ = file.runnable_source;
                 source_record_ = file.record;
                 watcher_.Watch(paths[0]);
               } else {
                 Adopt(paths, file, measured, kept);
               }
               if (runs) StartRun(then);
             };
           });
}

void Document::Adopt(const QStringList& paths, const OpenedFile& file, const Measured& measured,
                     const Selection& kept) {
  is_reloaded_ = paths == paths_;
  // Settings outlast a reload, so that an edit can be timed in the same way.
  if (const std::optional<RunInfo>& run = file.record->run) {
    settings_ = run->settings;
    settings_.outputs.clear();  // A file from elsewhere must not choose where we write.
    settings_.expect.clear();   // The window has no way to name another folder.
  } else if (!is_reloaded_) {
    settings_ = {};
  }
  if (!is_reloaded_) {
    search_text_.clear();
    kernel_name_.clear();
    has_been_run_ = false;
  }
  paths_ = paths;
  source_ = file.runnable_source;
  source_record_ = file.record;
  is_model_ = file.is_model;
  is_program_file_ = !source_.empty() && !measured.has_run() && QFileInfo(paths[0]).isFile() &&
                     !paths[0].startsWith(u":/");
  watcher_.Watch(is_program_file_ ? paths[0] : QString());
  unsaved_ = false;
  view_ = file.view;
  view_path_ = file.view_path;
  Show(measured, false, kept);
  if (paths.size() == 1) Q_EMIT FileUsed(paths[0]);
  if (!file.view_failure.isEmpty())
    Q_EMIT Failed(tr("Marks and pins cannot be read, and new ones will not be kept: %1")
                      .arg(file.view_failure));
}

void Document::Save(const QString& path) {
  CheckSavePath(path, ToQt(record().program.path));
  StartJob(tr("saving %1").arg(TitleOf({path})),
           [this, path, record = shown_.record](const Progress& progress) {
             const std::string bytes = EncodeRecord(*record);
             progress.Report({});
             WriteFile(path.toStdString(), bytes);
             return [this, path] {
               unsaved_ = false;
               if (keep_views_) view_path_ = SavedView::PathFor({{path.toStdString()}});
               if (!view_.marks.empty()) SetView(view_);
               Q_EMIT FileUsed(path);
             };
           });
}

void Document::Export(const QString& path, const ExportOptions& options) {
  StartJob(tr("exporting %1").arg(TitleOf({path})),
           [path, options, record = shown_.record](const Progress& progress) {
             ExportTrace(record->trace, path.toStdString(), options, progress);
             return [] {};
           });
}

void Document::SetOffset(size_t source, int64_t offset) {
  std::vector<int64_t> offsets;
  for (const Source& one : trace().sources) offsets.push_back(one.offset);
  offsets.at(source) = offset;
  StartJob(tr("moving %1").arg(ToQt(trace().sources[source].label)),
           [this, offsets, old = shown_.record](const Progress& progress) {
             const auto record = std::make_shared<Record>(
                 Record{.program = old->program,
                        .run = old->run,
                        .trace = WithOffsets(old->trace, offsets, progress),
                        .samples = old->samples});
             return [this, record, offsets] {
               Show(Measured(record), true, selection_);
               view_.offsets = offsets;
               SetView(view_);
             };
           });
}

void Document::Show(const Measured& measured, bool same_program, const Selection& kept) {
  const std::pair<FrameId, int> chosen(kept.id, kept.line);  // `kept` may be the selection itself.
  selection_ = {};
  range_times_.reset();
  matches_ = std::make_shared<std::vector<SliceId>>();
  queries_.CancelAll();
  shown_tracks_.clear();
  ForgetPath();
  // Views may look at the old record until they have heard of the new one.
  const Measured old = std::exchange(shown_, measured);
  if (is_reloaded_ || same_program || has_pinned_baseline()) shown_.Inherit(old.analysis->choice());
  if (!is_reloaded_ || old.has_run()) previous_ = is_reloaded_ ? old : Measured();
  Compare();
  Q_EMIT RecordChanged(same_program);
  Q_EMIT AnalysisChanged();
  SelectFrame(chosen.first, chosen.second);
  Search(search_text_);
}

void Document::Select(Selection selection) {
  queries_.Cancel(&selection_);
  const bool has_other_scope = selection.region != selection_.region;
  selection_ = std::move(selection);
  if (const KernelRecord* chosen = KernelAt(record(), loop_tree(), selected_tree_node()))
    kernel_name_ = chosen->name;
  if (has_other_scope && Attribution::CanNarrow(record())) {
    range_times_.reset();
    if (selection_.region) range_times_.emplace(record(), times(), *selection_.region);
    Q_EMIT LoopTimesChanged();
  }
  Q_EMIT SelectionChanged();
  if (has_other_scope) Q_EMIT ScopeChanged();
}

void Document::SelectCode(Selection selection) {
  if (range_times_ && selection.line > 0) selection.region = selection_.region;
  Select(std::move(selection));
}

void Document::Search(const QString& text) {
  search_text_ = text;
  queries_.Start(this, [this, text, record = shown_.record](const Progress& progress) {
    const auto matches = std::make_shared<std::vector<SliceId>>(
        loopscope::Search(record->trace, text.toStdString(), progress));
    return [this, matches] {
      matches_ = matches;
      Q_EMIT SearchChanged();
    };
  });
}

void Document::SetView(SavedView view) {
  view_ = std::move(view);
  Q_EMIT ViewChanged();
  try {
    if (!view_path_.isEmpty()) view_.Save(view_path_);
  } catch (const Error& error) {
    Q_EMIT Failed(tr("Marks and pins cannot be kept: %1").arg(ToQt(error.what())));
  }
}

}  // namespace loopscope::gui

#include "moc_document.cpp"
