#include "cli/commands.h"
#include "cli/cuda_report.h"
#include "cli/node_report.h"
#include "cli/table.h"
#include "document/loop_text.h"
#include "document/open_file.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/compile_ahead.h"

namespace loopscope::gui {
namespace {

class FrameLister {
 public:
  FrameLister(const ProgramRecord& program, const Attribution& times)
      : program_(program), times_(times), children_(program.Children()) {}

  size_t root() const { return program_.frames.size(); }

  Json ChildrenJson(size_t parent) const {
    Json list = Json::array();
    for (const size_t index : children_[parent]) {
      const FrameRecord& frame = program_.frames[index];
      Json loops = Json::array();
      for (const LoopRecord& loop : frame.loops) {
        bool constant = false;
        const qlonglong extent = ToQt(loop.extent).toLongLong(&constant);
        loops.push_back({{"id", loop.id},
                         {"var", loop.var},
                         {"extent", constant ? Json(extent) : Json(loop.extent)},
                         {"kind", loop.kind}});
      }
      list.push_back({{"id", frame.id},
                      {"type_key", frame.type_key},
                      {"label", frame.label},
                      {"line", frame.line},
                      {"loops", std::move(loops)}});
      if (!times_.profile().nodes.empty() && times_.OfFrame(index).is_measured())
        list.back()["time_ns"] = std::llround(times_.OfFrame(index).ns);
      list.back()["children"] = ChildrenJson(index);
    }
    return list;
  }

  void AddRows(size_t parent, qsizetype depth, QList<QStringList>& rows) const {
    for (const size_t index : children_[parent]) {
      const FrameRecord& frame = program_.frames[index];
      rows.append({QString::number(frame.id), QString::number(frame.line),
                   QString(2 * depth, u' ') + ToQt(frame.label)});
      if (!times_.profile().nodes.empty())
        rows.back().insert(2, LoopText(times_, times_.places().OfFrame(index)).Total());
      AddRows(index, depth + 1, rows);
    }
  }

 private:
  const ProgramRecord& program_;
  const Attribution& times_;
  std::vector<std::vector<size_t>> children_;
};

Program Reread(const OpenedFile& file, const std::string& path, const Bindings& bindings) {
  if (file.runnable_source.empty() && !file.is_model)
    throw InputError("the saved run does not hold the whole program").InFile(path);
  return file.is_model ? ReadModel(path, bindings)
                       : ReadTVMScript(file.runnable_source, path, bindings);
}

int ReportCuda(const Program& program, const Usage& usage) {
  BackendLoader loader;
  const CompiledAhead compiled = CompileAhead(program, usage.Text("cuda").toStdString(), loader);
  usage.Has("json") ? PrintJson({{"kernels", CudaJson(program, compiled)}}) : PrintCuda(compiled);
  std::fflush(stdout);
  for (const KernelRecord& kernel : compiled.kernels) {
    if (kernel.blocker) PrintRemark(program.path, Cli::tr("blocker"), *kernel.blocker);
  }
  return kExitDone;
}

}  // namespace

int FramesCommand(Usage& usage) {
  usage.AddOption("script", Cli::tr("Prints the program as TVMScript, in its own dialect."));
  usage.AddOption("profile", Cli::tr("Lays a profile from ONNX Runtime over a model."), "TRACE");
  usage.AddOption("cuda", Cli::tr("Compiles each kernel for a GPU, which need not be here."),
                  "sm_90");
  usage.AddOption("dim", Cli::tr("With --cuda, gives a symbolic size its value. May be repeated."),
                  "n=4");
  usage.AddJsonOption();
  const std::string path =
      usage.Parse("PROGRAM", Cli::tr("A TVMScript file, an ONNX model or a saved run."))[0]
          .toStdString();
  QStringList paths{ToQt(path)};
  const bool has_profile = usage.Has("profile");
  if (has_profile && !IsModelFile(paths[0]))
    throw InputError("--profile needs an ONNX model").InFile(path);
  if (has_profile) paths << usage.Text("profile");
  const OpenedFile file = OpenFiles(paths, false, {});
  if (!file.record->pipeline.empty())
    throw InputError("this is a folder of dumps; give one of its files, or use loopscope passes")
        .InFile(path);
  if (!file.record->has_program())
    throw InputError("this is a trace, which has no frames; use loopscope summary").InFile(path);
  const ProgramRecord& program = file.record->program;
  if (usage.Has("cuda"))
    return ReportCuda(Reread(file, path, {.dims = usage.Dims(), .target = ops::Target::kGpu}),
                      usage);
  std::string script;
  if (usage.Has("script")) {
    const Program parsed = Reread(file, path, {.is_for_run = file.is_model});
    script = PrintScript(parsed.roots, parsed.dialect);
  }
  const Attribution times(*file.record);
  const FrameLister lister(program, times);
  if (usage.Has("json")) {
    Json blockers = Json::array();
    for (const Remark& blocker : program.blockers) {
      blockers.push_back({{"line", blocker.line},
                          {"column", blocker.column},
                          {"frame", blocker.frame},
                          {"message", blocker.message}});
    }
    Json result{{"frames", lister.ChildrenJson(lister.root())}, {"blockers", std::move(blockers)}};
    if (usage.Has("script")) result["script"] = script;
    if (has_profile) result["profile"] = ProfileJson(program, times.profile());
    PrintJson(result);
    return kExitDone;
  }
  if (usage.Has("script")) {
    fmt::print("{}", script);
  } else {
    QList<QStringList> rows{{Cli::tr("Id"), Cli::tr("Line"), Cli::tr("Frame")}};
    if (has_profile) rows[0].insert(2, Cli::tr("Time"));
    lister.AddRows(lister.root(), 0, rows);
    PrintTable(has_profile ? "rrrl" : "rrl", rows);
    if (has_profile) PrintProfile(program, times.profile());
  }
  std::fflush(stdout);
  for (const Remark& blocker : program.blockers)
    PrintRemark(program.path, Cli::tr("blocker"), blocker);
  return kExitDone;
}

}  // namespace loopscope::gui
