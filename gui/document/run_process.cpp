#include "document/run_process.h"

#include <QCoreApplication>
#include <QLocale>
#include <algorithm>
#include <csignal>
#include <cstring>

#include "document/qt_text.h"
#include "document/run_child.h"
#include "support/json.h"

namespace loopscope::gui {

RunProcess::RunProcess(const RunRequest& request)
    : path_(request.path), timeout_seconds_(request.settings.timeout_seconds) {
  connect(&process_, &QProcess::readyReadStandardOutput, this, &RunProcess::ReadMessages);
  connect(&process_, &QProcess::finished, this, &RunProcess::OnExit);
  // Queued, as it can come from `start` below, before anyone has connected to this object.
  connect(
      &process_, &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError failure) {
        if (failure != QProcess::FailedToStart) return;
        Q_EMIT Failed(
            Error(ErrorKind::kRun,
                  tr("the run could not start: %1").arg(process_.errorString()).toStdString()));
      },
      Qt::QueuedConnection);
  connect(&deadline_, &QTimer::timeout, this, &RunProcess::OnTimeout);

  deadline_.setSingleShot(true);
  deadline_.setTimerType(Qt::PreciseTimer);
  deadline_.start(
      qRound(1000 * std::min(timeout_seconds_ > 0 ? timeout_seconds_ : kStallSeconds, 2e6)));
  // So that the memory of a weight goes back to the system once it has been packed.
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert(QStringLiteral("MIMALLOC_DECOMMIT_DELAY"), QStringLiteral("0"));
  process_.setProcessEnvironment(environment);
  process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  process_.start(QCoreApplication::applicationFilePath(), {ToQt(kRunChildArgument)});
  process_.write(QByteArray::fromStdString(EncodeRequest(request)));
  process_.closeWriteChannel();
}

RunProcess::~RunProcess() {
  process_.disconnect(this);
  process_.kill();
  process_.waitForFinished();
}

void RunProcess::Cancel() { Stop(ErrorKind::kCancelled, tr("the run was cancelled")); }

void RunProcess::Stop(ErrorKind kind, const QString& message) {
  if (!error_) error_.emplace(kind, message.toStdString(), activity_.position, path_);
  process_.kill();
}

QString RunProcess::Describe(const Activity& activity) {
  const QString subject = ToQt(activity.subject);
  const QString current = QString::number(activity.done + 1);
  const QString total = QString::number(activity.total);
  switch (activity.stage) {
    case Activity::Stage::kReading:
      return tr("reading the program");
    case Activity::Stage::kMakingInputs:
      return tr("preparing the inputs");
    case Activity::Stage::kCompiling:
      return tr("compiling %1 (%2 of %3)").arg(subject, current, total);
    case Activity::Stage::kComparing:
      return tr("trying %1 on each backend (%2 of %3)").arg(subject, current, total);
    case Activity::Stage::kFirstRun:
      return tr("in the first run of %1").arg(subject);
    case Activity::Stage::kRepeating:
      return tr("timing %1, repeat %2").arg(subject, current);
    case Activity::Stage::kSampling:
      return tr("sampling %1").arg(subject);
    case Activity::Stage::kChecking:
      if (activity.done == 0) return tr("checking %1 on the reference backend").arg(subject);
      if (activity.total > 0)
        return tr("checking %1 on the reference backend, about %2% of the check done")
            .arg(subject, QString::number(100 * activity.done / activity.total));
      return tr("checking %1 on the reference backend, %2 iterations so far")
          .arg(subject, QLocale().toString(static_cast<qlonglong>(activity.done)));
    case Activity::Stage::kIndexing:
      return tr("sorting and linking the slices");
    case Activity::Stage::kWriting:
      break;
  }
  return tr("collecting the results");
}

void RunProcess::ReadMessages() {
  while (record_bytes_ == 0 && process_.canReadLine()) {
    const Json message = Json::parse(process_.readLine().toStdString(), nullptr, false);
    if (message.contains("record")) record_bytes_ = message["record"];
    if (message.contains("error") && !error_) {
      const Json& error = message["error"];
      error_.emplace(error["kind"], error["message"],
                     SourcePosition{error["line"], error["column"]}, error["file"]);
    } else if (message.contains("activity")) {
      const Json& activity = message["activity"];
      activity_ = {activity["stage"],
                   activity["subject"],
                   {activity["line"], activity["column"]},
                   activity["done"],
                   activity["total"]};
      if (timeout_seconds_ <= 0) deadline_.start();
      Q_EMIT Progressed(activity_);
    }
  }
}

void RunProcess::OnTimeout() {
  const bool limited = timeout_seconds_ > 0;
  const QString what = limited ? tr("the run timed out after %1 s while %2")
                               : tr("the run timed out: it made no progress for %1 s while %2");
  const bool may_hang = activity_.stage == Activity::Stage::kFirstRun ||
                        activity_.stage == Activity::Stage::kComparing ||
                        (activity_.stage == Activity::Stage::kChecking && !limited);
  Stop(ErrorKind::kRun,
       what.arg(QString::number(limited ? timeout_seconds_ : kStallSeconds), Describe(activity_)) +
           (may_hang ? tr(". It may be an endless loop; if it only needs longer, raise the time "
                          "limit (--timeout)")
                     : tr(". Raise the time limit (--timeout)")));
}

void RunProcess::OnExit() {
  deadline_.stop();
  ReadMessages();
  const bool crashed = process_.exitStatus() == QProcess::CrashExit;
  const int code = process_.exitCode();  // The signal, if it crashed.
  if (crashed) {
    const QString cause = code == SIGKILL ? tr("it was killed, as happens when memory runs out")
                                          : QString::fromLocal8Bit(strsignal(code));
    Stop(ErrorKind::kRun, tr("the run crashed while %1: %2").arg(Describe(activity_), cause));
  } else if (code != 0 || record_bytes_ == 0) {
    Stop(ErrorKind::kRun, tr("the run crashed while %1: it ended with status %2")
                              .arg(Describe(activity_), QString::number(code)));
  }
  if (error_) {
    Q_EMIT Failed(*error_);
  } else {
    const QByteArray record = process_.read(record_bytes_);
    Q_EMIT Finished(record, process_.readAllStandardOutput());
  }
}

}  // namespace loopscope::gui

#include "moc_run_process.cpp"
