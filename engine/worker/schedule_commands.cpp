#include "worker/schedule_commands.h"

#include "cli/output.h"
#include "report/from_english.h"
#include "report/results/tuning.h"
#include "schedule/legal_steps.h"
#include "schedule/script/extract.h"
#include "schedule/script/rewrite.h"
#include "schedule/script/tvm_export.h"
#include "support/file.h"
#include "support/text.h"
#include "worker/read_program.h"

namespace loopscope::cli {
namespace {

void AddOffers(const schedule::Schedule& schedule, const std::string& loop,
               report::Report& report) {
  report::Table table{.key = "offers", .layout = report::Table::Layout::kWhole};
  for (const auto& [step, refusal] : OfferSteps(schedule, schedule.draft().Resolve(loop))) {
    table.Add(
        {{"step", Tr("Step"), step},
         {"legal", Tr("Legal"), refusal.empty()},
         {"refusal", report::Value::TextOrNull(refusal)},
         {Tr("Reason"),
          report::FromEnglish(refusal.empty() ? "" : refusal.substr(refusal.find("': ") + 3))}});
  }
  report.Add(std::move(table));
}

}  // namespace

int ScheduleCommand(Options& options) {
  options.Add("function", Tr("The kernel to change. Default: main, or the only function."), "F");
  options.Add(
      "step",
      Tr("A step such as 'split i 4', or several with semicolons between them. May be repeated."),
      "TEXT");
  options.Add("list", Tr("Lists the usual steps on a loop, and says which are legal."), "LOOP");
  options.Add("o", Tr("Writes the whole program. Without it, the program is printed."), "OUT.py");
  options.Add("tvm", Tr("Writes the steps as a script for TVM's Schedule."), "OUT.py");
  AddFormatOptions(options);
  const std::string path = options.Parse("PROGRAM", Tr("A TVMScript file."))[0];
  WantsJson(options);
  if (!options.Has("step") && !options.Has("list"))
    throw InputError("give at least one --step, or --list LOOP for the steps on a loop");
  if (options.Has("o")) session::CheckSavePath(options.Text("o"), "", {});
  if (options.Has("tvm")) session::CheckSavePath(options.Text("tvm"), path, {});
  const session::ProgramFile file = session::ReadProgramFile(path);
  const Program program = worker::ReadProgram(file);
  report::Report report;
  std::string script;
  schedule::TvmScript for_tvm;
  NamingFile(path, [&] {
    const Entry entry = schedule::FindKernel(program, options.Text("function"));
    schedule::Schedule schedule(Downcast<PrimFunc>(entry.function));
    for (const std::string& text : options.Texts("step")) {
      for (const std::string& step : SplitList(text, ';')) schedule.Apply(step);
    }
    script = RewriteScript(program, file.bytes, entry, schedule).bytes;
    if (options.Has("tvm")) for_tvm = ExportToTvm(schedule);
    report.Set({{"function", entry.name}});
    std::vector<std::string> notes = schedule.Notes();
    for (const std::string& omission : for_tvm.omissions)
      notes.push_back("in the script for TVM, " + omission);
    report::AddSteps(schedule.steps(), notes, report);
    if (options.Has("list")) AddOffers(schedule, options.Text("list"), report);
  });
  if (options.Has("o")) WriteFile(options.Text("o"), script);
  if (options.Has("tvm")) WriteFile(options.Text("tvm"), for_tvm.text);
  if (!options.Has("o") && !options.Has("tvm") && !options.Has("list"))
    report.AddCode(script, "script");
  Print(report, options);
  return kExitDone;
}

int ExtractCommand(Options& options) {
  options.Add("function", Tr("The kernel, under the name that profile gives its call."), "F");
  options.Add("dim", Tr("Gives a symbolic size its value. May be repeated."), "n=4");
  options.Add("o", Tr("Writes the script. Without it, the script is printed."), "OUT.py");
  const std::string path = options.Parse("PROGRAM", Tr("A TVMScript file, or an ONNX model."))[0];
  if (options.Has("o")) session::CheckSavePath(options.Text("o"), path, {});
  const Program program =
      worker::ReadProgram(session::ReadProgramFile(path), {.dims = options.Dims()});
  const std::string script =
      NamingFile(path, [&] { return schedule::ExtractKernel(program, options.Text("function")); });
  options.Has("o") ? WriteFile(options.Text("o"), script) : Write(script);
  return kExitDone;
}

}  // namespace loopscope::cli
