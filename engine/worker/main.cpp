// loopscope-worker: it serves runs, and has the subcommands that need the engine's program half.

#include "cli/command_line.h"
#include "cli/output.h"
#include "profiler/compile_ahead.h"
#include "profiler/describe_program.h"
#include "report/from_english.h"
#include "report/results/program.h"
#include "session/worker_protocol.h"
#include "worker/read_program.h"
#include "worker/schedule_commands.h"
#include "worker/serve.h"

namespace loopscope::cli {
namespace {

session::Opened OpenProgram(const std::string& path, const Options& options) {
  session::Paths paths{path};
  if (options.Has("profile")) {
    if (!session::IsModelFile(path)) throw InputError("--profile needs an ONNX model").InFile(path);
    paths.push_back(options.Text("profile"));
  }
  session::Opened opened = session::Open(paths, {worker::DescribeFile});
  if (Holds<OpenedDumps>(*opened.record))
    throw InputError("this is a folder of dumps; give one of its files, or use loopscope passes")
        .InFile(path);
  if (Holds<OpenedTraces>(*opened.record))
    throw InputError("this is a trace, which has no frames; use loopscope summary").InFile(path);
  return opened;
}

const session::ProgramFile& WholeProgram(const session::Opened& opened, const std::string& path) {
  if (!opened.program)
    throw InputError("the saved run does not hold the whole program").InFile(path);
  return *opened.program;
}

void ReportCuda(const session::ProgramFile& file, const Options& options) {
  const Program program =
      worker::ReadProgram(file, {.dims = options.Dims(), .target = ops::Target::kGpu});
  BackendLoader loader;
  const CompiledAhead compiled = CompileAhead(program, options.Text("cuda"), loader);
  Print(report::CudaReport(DescribeProgram(program), compiled), options);
  for (const KernelRecord& kernel : compiled.kernels) {
    if (kernel.blocker) PrintRemark(program.path, Tr("blocker"), *kernel.blocker);
  }
}

int FramesCommand(Options& options) {
  options.Add("script", Tr("Prints the program as TVMScript, in its own dialect."));
  options.Add("profile", Tr("Lays a profile from ONNX Runtime over a model."), "TRACE");
  options.Add("cuda", Tr("Compiles each kernel for a GPU, which need not be here."), "sm_90");
  options.Add("dim", Tr("With --cuda, gives a symbolic size its value. May be repeated."), "n=4");
  AddFormatOptions(options);
  const std::string path =
      options.Parse("PROGRAM", Tr("A TVMScript file, an ONNX model or a saved run."))[0];
  const session::Opened opened = OpenProgram(path, options);
  if (options.Has("cuda")) {
    ReportCuda(WholeProgram(opened, path), options);
    return kExitDone;
  }
  std::optional<std::string> script;
  if (options.Has("script")) {
    const session::ProgramFile& file = WholeProgram(opened, path);
    const Program parsed = worker::ReadProgram(
        file, {.is_for_run = file.format == session::ProgramFile::Format::kModel});
    script = PrintScript(parsed.roots, parsed.dialect);
  }
  Print(report::FramesReport(*opened.record, script), options);
  if (WantsJson(options)) return kExitDone;
  const ProgramRecord& program = opened.record->program;
  for (const Remark& blocker : program.blockers) PrintRemark(program.path, Tr("blocker"), blocker);
  return kExitDone;
}

int BackendsCommand(Options& options) {
  AddFormatOptions(options);
  options.Parse();
  BackendLoader loader;
  report::Table table{.key = "backends", .layout = report::Table::Layout::kWhole};
  for (const std::string& id : loader.Ids()) {
    const BackendStatus status = loader.Load(id);
    BackendConfig* config = status.backend != nullptr ? &status.backend->config() : nullptr;
    table.Add({{"id", Tr("Backend"), id},
               {"available", Tr("Available"), config != nullptr},
               {"reason", status.reason},
               {"supportPermutation", Tr("Permutation"),
                config != nullptr && config->supportPermutation()},
               {"supportDynamicTensor", Tr("Dynamic shapes"),
                config != nullptr && config->supportDynamicTensor()},
               {"supportFP16", Tr("Float16"), config != nullptr && config->supportFP16()},
               {Tr("Reason"), report::FromEnglish(status.reason)}});
  }
  report::Report backends;
  backends.Add(std::move(table));
  Print(backends, options);
  return kExitDone;
}

}  // namespace
}  // namespace loopscope::cli

int main(int argc, char** argv) {
  using namespace loopscope;
  if (argc == 2 && argv[1] == session::kServeArgument) return worker::Serve();
  return cli::RunCommandLine(argc, argv,
                             {{{"frames", cli::FramesCommand},
                               {"backends", cli::BackendsCommand},
                               {"schedule", cli::ScheduleCommand},
                               {"extract", cli::ExtractCommand}}});
}
