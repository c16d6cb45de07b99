#include "demo/tour.h"

#include "document/qt_text.h"
#include "report/from_english.h"

namespace loopscope::gui {

Tour::Tour(const QString& script, const Commands& commands, Document& document, CaptionBar& bar)
    : commands_(commands), document_(document), bar_(bar), steps_(ReadScript(script, commands)) {
  constexpr int kPaceMillis = 40;  // Lets the layout settle between two steps.
  setParent(&bar);
  std::erase_if(steps_, [](const ScriptStep& step) {
    return step.writes_a_file() || step.command == "size" || step.command == "theme";
  });
  pace_.setInterval(kPaceMillis);
  connect(&pace_, &QTimer::timeout, this, &Tour::Advance);
  connect(&bar, &CaptionBar::NextRequested, this, &Tour::Resume);
  connect(&bar, &CaptionBar::EndRequested, this, &Tour::End);
  connect(&document, &Document::Failed, this, &Tour::End);
  connect(&document, &Document::Cancelled, this, &Tour::End);
  // The remaining steps would run or change a file of the user's own.
  connect(&document, &Document::RecordChanged, this, [this] {
    const bool is_own = document_.paths().empty() ? Holds<OpenedRecording>(document_.record())
                                                  : session::IsBundled(document_.paths()[0]);
    if (!is_own) End();
  });
  Resume();
}

void Tour::Resume() {
  commands_.Run("caption");
  bar_.SetTour(CaptionBar::Tour::kWorking);
  pace_.start();
}

void Tour::Advance() {
  if (!document_.is_settled()) return;
  if (next_ == steps_.size()) return End();
  const ScriptStep& step = steps_[next_++];
  try {
    commands_.Run(step.command, step.arguments);
  } catch (const Error& error) {
    Q_EMIT document_.Failed(tr("The tour cannot go on: %1.").arg(ToQt(report::ErrorText(error))));
    return;
  }
  if (step.is_note() && (next_ == steps_.size() || steps_[next_].command != "call_out")) Stop();
}

void Tour::Stop() {
  pace_.stop();
  const auto captions = [](std::span<const ScriptStep> steps) {
    return std::ranges::count(steps, "caption", &ScriptStep::command);
  };
  const auto done = captions(std::span(steps_).first(next_));
  const auto all = captions(steps_);
  bar_.SetTour(done < all ? CaptionBar::Tour::kAtAStop : CaptionBar::Tour::kAtLastStop,
               tr("%1 of %2").arg(done).arg(all));
}

void Tour::End() {
  pace_.stop();
  document_.disconnect(this);
  commands_.Run("caption");
  bar_.SetTour(CaptionBar::Tour::kNone);
  deleteLater();
}

}  // namespace loopscope::gui

#include "moc_tour.cpp"
