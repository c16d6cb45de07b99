#include "document/record_controller.h"

#include "document/qt_text.h"
#include "record/record_file.h"
#include "report/from_english.h"

namespace loopscope::gui {
namespace {

void SampleUntilStopped(native::Recorder& recorder, const std::atomic<int>& stops,
                        const Progress& progress) {
  recorder.Start();
  for (int obeyed = 0; recorder.Continue();) {
    progress.StopIfCancelled();
    if (stops == obeyed) continue;
    if (recorder.command() == nullptr) return;
    recorder.NoteStop();
    obeyed++ == 0 ? recorder.command()->Interrupt() : recorder.command()->Kill();
  }
}

}  // namespace

QString ProgramNameOf(const std::vector<std::string>& command) {
  return command.empty() ? QString() : ToQt(std::filesystem::path(command[0]).filename().string());
}

void RecordController::Start(native::RecordSettings settings) {
  settings.keeps_output = true;
  settings_ = settings;
  stops_ = std::make_shared<std::atomic<int>>();
  const auto record = [this, settings, stops = stops_](const Progress& progress) {
    native::Recorder recorder(settings);
    SampleUntilStopped(recorder, *stops, progress);
    // It goes the way of a saved one, so that it is the same when it is opened again.
    const auto saved =
        std::make_shared<Record>(DecodeRecord(EncodeRecord(recorder.Finish()), progress));
    QString failure;
    if (saved->recording && !saved->recording->ending.empty() && *stops == 0) {
      failure = tr("The command ended with %1. %2")
                    .arg(ToQt(report::FromEnglish(saved->recording->ending)),
                         ToQt(recorder.output()).trimmed().section(u'\n', -3));
    }
    return [this, snapshot = Snapshot(saved), failure] { Q_EMIT Finished(snapshot, failure); };
  };
  const QString what =
      settings.pid ? tr("process %1").arg(*settings.pid) : ProgramNameOf(settings.command);
  task_.Start(record,
              {tr("recording %1. Stop Recording ends it and keeps the samples.").arg(what)});
}

}  // namespace loopscope::gui

#include "moc_record_controller.cpp"
