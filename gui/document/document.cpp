#include "document/document.h"

#include <QFileInfo>

#include "analysis/search.h"
#include "document/qt_text.h"
#include "support/file.h"

namespace loopscope {

Document::Document(bool keep_views) : keep_views_(keep_views) {
  connect(&jobs_, &Queries::Failed, this, &Document::Failed);
  connect(&queries_, &Queries::Failed, this, &Document::Failed);
  connect(&jobs_, &Queries::Finished, this, &Document::StateChanged);
  connect(&jobs_, &Queries::Progressed, this, [this](const Activity& activity) {
    const bool indexing = activity.stage == Activity::Stage::kIndexing;
    Q_EMIT Progressed(indexing ? RunProcess::Describe(activity) : activity_,
                      static_cast<int>(activity.done), static_cast<int>(activity.total));
  });
}

double Document::NanosPerStep(const FrameTime& time) const {
  const std::optional<RunInfo>& run = record_->run;
  return static_cast<double>(time.total_ns) /
         static_cast<double>(run && !run->wall_ns.empty() ? run->wall_ns.size() : 1);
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

void Document::Open(const QStringList& paths) {
  StartJob(tr("opening %1").arg(TitleOf(paths)), [this, paths, keep_views = keep_views_](
                                                     const Progress& progress) {
    const OpenedFile file = OpenFiles(paths, keep_views, progress);
    return [this, paths, file, times = FrameTimes(*file.record)] { Adopt(paths, file, times); };
  });
}

void Document::Adopt(const QStringList& paths, const OpenedFile& file,
                     std::vector<FrameTime> times) {
  // Settings outlast a reload, so that an edit can be timed in the same way.
  if (const std::optional<RunInfo>& run = file.record->run) {
    settings_ = run->settings;
    settings_.outputs.clear();  // A file from elsewhere must not choose where we write.
  } else if (paths != paths_) {
    settings_ = {};
  }
  if (paths != paths_) search_text_.clear();
  paths_ = paths;
  source_ = file.runnable_source;
  unsaved_ = false;
  view_ = file.view;
  view_path_ = file.view_path;
  Show(file.record, std::move(times), false);
  if (paths.size() == 1) Q_EMIT FileUsed(paths[0]);
  if (!file.view_failure.isEmpty())
    Q_EMIT Failed(tr("Marks and pins cannot be read, and new ones will not be kept: %1")
                      .arg(file.view_failure));
}

void Document::Run() {
  if (is_busy() || !can_run()) return;
  run_ = new RunProcess({record_->program.path, source_, settings_});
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
    if (error.file() == record_->program.path && error.position().line > 0)
      SelectLine(error.position().line);
    Q_EMIT Failed(ToQt(error.what()));
    Q_EMIT StateChanged();
  });
  connect(run_, &RunProcess::Finished, this, [this](const QByteArray& data) {
    const std::string bytes = data.toStdString();
    StartJob(tr("collecting the results"), [this, bytes](const Progress& progress) {
      const auto record = std::make_shared<Record>(DecodeRecord(bytes, progress));
      return [this, record, times = FrameTimes(*record)] {
        unsaved_ = true;
        view_ = {};  // Marks belong to the times of one run.
        view_path_.clear();
        // A run that was saved by another release may have had other frames.
        Show(record, times,
             std::ranges::equal(record->program.frames, record_->program.frames,
                                [](const auto& a, const auto& b) {
                                  return a.id == b.id && a.parent == b.parent;
                                }));
      };
    });
  });
  Q_EMIT StateChanged();
  Q_EMIT Progressed(RunProcess::Describe({}), 0, 0);
}

void Document::Save(const QString& path) {
  StartJob(tr("saving %1").arg(TitleOf({path})),
           [this, path, record = record_](const Progress& progress) {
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
           [path, options, record = record_](const Progress& progress) {
             ExportTrace(record->trace, path.toStdString(), options, progress);
             return [] {};
           });
}

void Document::SetOffset(size_t source, int64_t offset) {
  std::vector<int64_t> offsets;
  for (const Source& one : trace().sources) offsets.push_back(one.offset);
  offsets.at(source) = offset;
  StartJob(tr("moving %1").arg(ToQt(trace().sources[source].label)),
           [this, offsets, old = record_](const Progress& progress) {
             const auto record = std::make_shared<Record>(
                 Record{old->program, old->run, WithOffsets(old->trace, offsets, progress)});
             return [this, record, offsets] {
               Show(record, times_, true);
               view_.offsets = offsets;
               SetView(view_);
             };
           });
}

void Document::Show(std::shared_ptr<const Record> record, std::vector<FrameTime> times,
                    bool same_program) {
  const FrameId kept = same_program ? selection_.frame : kNoFrame;
  selection_ = {};
  matches_ = std::make_shared<std::vector<SliceId>>();
  queries_.CancelAll();
  // Views may look at the old record until they have heard of the new one.
  const std::shared_ptr<const Record> old = std::exchange(record_, std::move(record));
  times_ = std::move(times);
  Q_EMIT RecordChanged(same_program);
  SelectFrame(kept);
  Search(search_text_);
}

void Document::Select(Selection selection) {
  selection_ = std::move(selection);
  Q_EMIT SelectionChanged();
}

void Document::Search(const QString& text) {
  search_text_ = text;
  queries_.Start(this, [this, text, record = record_](const Progress& progress) {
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

}  // namespace loopscope

#include "moc_document.cpp"
