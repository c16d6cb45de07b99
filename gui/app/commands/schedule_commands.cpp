#include "app/commands/command_set.h"
#include "document/qt_text.h"
#include "report/from_english.h"
#include "support/file.h"

namespace loopscope::gui {
namespace {

std::string KernelGiven(const Document& document, const Arguments& given) {
  return given.Has("function") ? given.Text("function") : document.SelectedKernel();
}

void TryAdvice(Document& document, const Arguments& given) {
  const std::span<const Advice> all = document.record().advice();
  const auto advice =
      given.Has("number")
          ? all.begin() + given.Integer("number", 1, static_cast<int>(all.size())) - 1
          : std::ranges::find_if(all, [](const Advice& one) { return !one.steps.empty(); });
  if (advice == all.end() || advice->steps.empty())
    throw InputError("there is no advice with steps to try");
  ScheduleController& schedules = document.schedules();
  schedules.Try(schedules.FunctionOf(advice->frame), advice->steps,
                ScheduleController::Names::kOfShownText);
}

void ApplyEdits(Document& document, const Arguments& given) {
  if (given.Has("file") && !IsSameFile(given.Text("file"), document.runs().program().path))
    return WriteFile(given.Text("file"), document.schedules().edits().back().script);
  try {
    document.schedules().Apply();
  } catch (const Error& error) {
    Q_EMIT document.Failed(ToQt(report::ErrorText(error)));
  }
}

}  // namespace

void AddScheduleCommands(MainWindow& window, Commands& commands) {
  Document& document = window.document();
  ScheduleController& schedules = document.schedules();
  const auto needs_script =
      NeedsIdle(document, "a script", [&] { return schedules.is_available(); });
  const auto needs_steps = NeedsIdle(document, "steps", [&] { return !schedules.edits().empty(); });
  const auto step = [&](const Arguments& given) {
    schedules.Try(KernelGiven(document, given), given.Texts("step"),
                  ScheduleController::Names::kOfSchedule);
  };
  const auto tune = [&](const Arguments& given) {
    constexpr double kLongest = 86'400;
    TuneSettings limits{.allows_vector_maths = given.Flag("vector_maths", true)};
    if (given.Has("budget")) limits.budget_seconds = given.Number("budget", 0.1, kLongest);
    schedules.Tune(KernelGiven(document, given), limits);
  };
  const auto save_kernel = [&](const Arguments& given) {
    schedules.SaveKernel(KernelGiven(document, given), given.Text("file"));
  };
  commands.Add("try_steps", {{"step", "function"}, step, needs_script});
  commands.Add(
      "try_advice",
      {{"number"}, [&](const Arguments& given) { TryAdvice(document, given); }, needs_script});
  commands.Add("undo_steps", {{}, [&](const Arguments&) { schedules.Undo(); }, needs_steps});
  commands.Add("discard_steps", {{}, [&](const Arguments&) { schedules.Discard(); }, needs_steps});
  commands.Add(
      "apply_steps",
      {{"file"}, [&](const Arguments& given) { ApplyEdits(document, given); }, needs_steps});
  commands.Add("export_steps",
               {{"file"},
                [&](const Arguments& given) { schedules.ExportToTvm(given.Text("file")); },
                needs_steps});
  commands.Add("tune", {{"function", "budget", "vector_maths"}, tune, needs_script});
  commands.Add("stop_tuning",
               {{},
                [&](const Arguments&) { schedules.StopTuning(); },
                [&] { return schedules.is_tuning() ? nullptr : "a search in progress"; }});
  commands.Add("save_kernel",
               {{"file", "function"}, save_kernel, NeedsIdle(document, "a program", [&] {
                  return document.runs().can_run();
                })});
}

}  // namespace loopscope::gui
