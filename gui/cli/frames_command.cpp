#include "cli/commands.h"
#include "cli/table.h"
#include "document/open_file.h"
#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"

namespace loopscope {
namespace {

class FrameLister {
 public:
  explicit FrameLister(const ProgramRecord& program)
      : program_(program), children_(program.Children()) {}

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
      list.back()["children"] = ChildrenJson(index);
    }
    return list;
  }

  void AddRows(size_t parent, qsizetype depth, QList<QStringList>& rows) const {
    for (const size_t index : children_[parent]) {
      const FrameRecord& frame = program_.frames[index];
      rows.append({QString::number(frame.id), QString::number(frame.line),
                   QString(2 * depth, u' ') + ToQt(frame.label)});
      AddRows(index, depth + 1, rows);
    }
  }

 private:
  const ProgramRecord& program_;
  std::vector<std::vector<size_t>> children_;
};

}  // namespace

int FramesCommand(Usage& usage) {
  usage.AddOption("script", Cli::tr("Prints the program as TVMScript, in its own dialect."));
  usage.AddJsonOption();
  const std::string path =
      usage.Parse("PROGRAM", Cli::tr("A TVMScript file, an ONNX model or a saved run."))[0]
          .toStdString();
  const OpenedFile file = OpenFiles({ToQt(path)}, false, {});
  if (!file.record->has_program())
    throw InputError("this is a trace, which has no frames; use loopscope summary").InFile(path);
  const ProgramRecord& program = file.record->program;
  std::string script;
  if (usage.Has("script")) {
    if (file.runnable_source.empty() && !file.is_model)
      throw InputError("the saved run does not hold the whole program").InFile(path);
    const Program parsed =
        file.is_model ? ReadOnnxModel(path) : ReadTVMScript(file.runnable_source, path);
    script = PrintScript(parsed.roots, parsed.dialect);
  }

  const FrameLister lister(program);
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
    PrintJson(result);
    return kExitDone;
  }
  if (usage.Has("script")) {
    fmt::print("{}", script);
  } else {
    QList<QStringList> rows{{Cli::tr("Id"), Cli::tr("Line"), Cli::tr("Frame")}};
    lister.AddRows(lister.root(), 0, rows);
    PrintTable("rrl", rows);
  }
  std::fflush(stdout);
  for (const Remark& blocker : program.blockers)
    PrintRemark(program.path, Cli::tr("blocker"), blocker);
  return kExitDone;
}

}  // namespace loopscope
