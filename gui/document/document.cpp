#include "document/document.h"

#include <QFileInfo>
#include <QFutureWatcher>
#include <QtConcurrentRun>
#include <set>

#include "document/qt_text.h"
#include "support/file.h"

namespace loopscope {

Document::Document() = default;

Document::~Document() {
  if (job_) job_->Cancel();
}

double Document::NanosPerStep(const FrameTime& time) const {
  const std::optional<RunInfo>& run = record_->run;
  return static_cast<double>(time.total_ns) /
         static_cast<double>(run && !run->wall_ns.empty() ? run->wall_ns.size() : 1);
}

void Document::StartJob(const QString& activity, const Work& work) {
  DropJobs();
  job_ = std::make_shared<Progress>();
  auto* watcher = new QFutureWatcher<std::function<void()>>(this);
  connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, job = job_] {
    watcher->deleteLater();
    if (job != job_) return;  // It was cancelled.
    job_.reset();
    watcher->result()();
    Q_EMIT StateChanged();
  });
  // The other thread only carries `this` into the function that it returns.
  watcher->setFuture(QtConcurrent::run([this, work, job = job_]() -> std::function<void()> {
    try {
      return work(*job);
    } catch (const Error& error) {
      return [this, error] { Fail(error); };
    } catch (const std::exception& failure) {
      return [this, error = InputError("{}", failure.what())] { Fail(error); };
    }
  }));
  Q_EMIT StateChanged();
  Q_EMIT Progressed(activity, 0, 0);
}

void Document::DropJobs() {
  if (job_) std::exchange(job_, nullptr)->Cancel();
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

void Document::Fail(const Error& error) { Q_EMIT Failed(ToQt(error.what())); }

void Document::Open(const QString& path) {
  StartJob(
      tr("opening %1").arg(QFileInfo(path).fileName()), [this, path](const Progress& progress) {
        const OpenedFile file = OpenFile(path.toStdString(), progress);
        return [this, path, file, times = FrameTimes(*file.record)] {
          // Settings outlast a reload, so that an edit can be timed in the same way.
          if (file.record->run) {
            settings_ = file.record->run->settings;
            settings_.outputs.clear();  // A file from elsewhere must not choose where we write.
          } else if (path != path_) {
            settings_ = {};
          }
          path_ = path;
          source_ = file.runnable_source;
          unsaved_ = false;
          Show(file.record, times, false);
          Q_EMIT FileUsed(path);
        };
      });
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
    Fail(error);
    Q_EMIT StateChanged();
  });
  connect(run_, &RunProcess::Finished, this, [this](const std::string& bytes) {
    StartJob(tr("collecting the results"), [this, bytes](const Progress& progress) {
      const auto record = std::make_shared<Record>(DecodeRecord(bytes, progress));
      return [this, record, times = FrameTimes(*record)] {
        unsaved_ = true;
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
  StartJob(tr("saving %1").arg(QFileInfo(path).fileName()),
           [this, path, record = record_](const Progress& progress) {
             const std::string bytes = EncodeRecord(*record);
             progress.Report({});
             WriteFile(path.toStdString(), bytes);
             return [this, path] {
               unsaved_ = false;
               Q_EMIT FileUsed(path);
             };
           });
}

void Document::Show(std::shared_ptr<const Record> record, std::vector<FrameTime> times,
                    bool same_program) {
  const FrameId kept = same_program ? selection_.frame : kNoFrame;
  selection_ = {};
  // Views may look at the old record until they have heard of the new one.
  const std::shared_ptr<const Record> old = std::exchange(record_, std::move(record));
  times_ = std::move(times);
  Q_EMIT RecordChanged(same_program);
  SelectFrame(kept);
}

void Document::Select(Selection selection) {
  selection_ = std::move(selection);
  Q_EMIT SelectionChanged();
}

Selection Document::SelectionOf(FrameId frame) const {
  const FrameRecord* found = record_->program.Find(frame);
  if (found == nullptr) return {};
  return {.frame = found->id, .line = found->line, .lit = SlicesOfFrame(*record_, frame)};
}

void Document::SelectFrame(FrameId frame) { Select(SelectionOf(frame)); }

void Document::SelectSlice(SliceId slice) {
  Selection selection =
      SelectionOf(slice == kNoSlice ? kNoFrame : record_->trace.slices.frame[slice]);
  selection.slice = slice;
  Select(std::move(selection));
}

void Document::SelectLine(int line) {
  const FrameRecord* frame = record_->program.FrameAtLine(line);
  Selection selection = SelectionOf(frame != nullptr ? frame->id : kNoFrame);
  selection.line = line;
  Select(std::move(selection));
}

void Document::SelectName(const std::string& name) {
  const Trace& trace = record_->trace;
  std::vector<SliceId> named;
  std::set<FrameId> frames;
  for (SliceId slice = 0; slice < trace.size(); ++slice) {
    if (trace.Name(slice) != name) continue;
    named.push_back(slice);
    frames.insert(trace.slices.frame[slice]);
  }
  // Several call sites have their kernel in common.
  const FrameRecord* first = frames.empty() ? nullptr : record_->program.Find(*frames.begin());
  Selection selection =
      first == nullptr ? Selection() : SelectionOf(frames.size() == 1 ? first->id : first->callee);
  selection.lit = std::move(named);
  Select(std::move(selection));
}

}  // namespace loopscope

#include "moc_document.cpp"
