#include "document/open_file.h"

#include <QFile>
#include <QFileInfo>
#include <QThreadPool>

#include "attribution/node_profile.h"
#include "document/qt_text.h"
#include "formats/limits.h"
#include "formats/read_trace.h"
#include "formats/trace_files.h"
#include "frontend/onnx/reader.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/describe_program.h"
#include "record/pipeline.h"
#include "record/record_file.h"
#include "support/file.h"
#include "trace/combine.h"

namespace loopscope::gui {
namespace {

OpenedFile OpenTrace(Trace trace, bool with_saved_view, const Progress& progress) {
  OpenedFile file;
  try {
    if (with_saved_view) file.view_path = SavedView::PathFor(trace.sources);
    file.view = SavedView::Load(file.view_path);
  } catch (const Error& error) {
    file.view_path.clear();  // What cannot be read must not be written over.
    file.view_failure = ToQt(error.what());
  }
  if (std::ranges::any_of(file.view.offsets, std::identity()))
    trace = WithOffsets(trace, file.view.offsets, progress);
  const std::string path = trace.sources[0].path;
  file.record =
      std::make_shared<Record>(NamingFile(path, [&] { return RecordOf(std::move(trace)); }));
  if (file.record->program.source_is_whole) file.runnable_source = file.record->program.source;
  return file;
}

// Freeing a large model takes a tenth as long as reading it, and nobody need wait for that.
ProgramRecord DescribeModel(const std::string& path) {
  auto program = std::make_shared<Program>(ReadModel(path));
  ProgramRecord record = DescribeProgram(*program);
  QThreadPool::globalInstance()->start([program = std::move(program)] {});
  return record;
}

std::string ReadScriptText(ByteSource& bytes, const Progress& progress) {
  constexpr size_t kBlockBytes = 1 << 20;
  CheckFileSize(bytes.plain_file(), kMaxScriptBytes);
  std::string text;
  for (std::string_view block; !(block = bytes.Peek(kBlockBytes)).empty();
       bytes.Skip(block.size())) {
    if (block.find('\0') != block.npos)
      throw InputError("this is neither a trace, an ONNX model nor TVMScript, which is text");
    text += block;
    if (std::ssize(text) > kMaxScriptBytes) throw TooLarge(kMaxScriptBytes);
    progress.ReportRead(bytes.fraction_read());
  }
  return text;
}

OpenedFile OpenProgram(ByteSource& bytes, const std::string& path, const Progress& progress) {
  if (LooksLikeOnnxModel(path, bytes.Peek(2)))
    return {.record = std::make_shared<Record>(Record{.program = DescribeModel(path)}),
            .is_model = true};
  const Program program =
      ReadTVMScript(NamingFile(path, [&] { return ReadScriptText(bytes, progress); }), path);
  progress.Report({});
  return {std::make_shared<Record>(Record{.program = DescribeProgram(program)}), program.source};
}

OpenedFile OpenModelWithProfile(const std::string& model, const std::string& profile,
                                const Progress& progress) {
  const std::string example = profile.starts_with(":/") ? ReadFileOrExample(profile) : "";
  ByteSource bytes = example.empty() ? ByteSource::Open(profile, kMaxTraceBytes)
                                     : ByteSource::InMemory(example, kMaxTraceBytes);
  Trace trace = ReadTrace(bytes, profile, Detail::kAll, progress);
  ProgramRecord program = DescribeModel(model);
  return {.record = std::make_shared<Record>(NamingFile(
              profile, [&] { return LayProfileOver(std::move(program), std::move(trace)); })),
          .is_model = true};
}

bool IsTraceOrFolder(const QString& path) {
  // A look into a pipe would use it up.
  if (!QFileInfo(path).isFile()) return true;
  try {
    ByteSource bytes = ByteSource::Open(path.toStdString(), kMaxTraceBytes);
    return LooksLikeTrace(bytes);
  } catch (const Error&) {
    return false;  // Its own window will say why.
  }
}

}  // namespace

std::string ReadFileOrExample(const std::string& path) {
  QFile example(ToQt(path));
  return path.starts_with(":/") && example.open(QIODevice::ReadOnly)
             ? example.readAll().toStdString()
             : ReadFile(path, kMaxScriptBytes);
}

bool IsModelFile(const QString& path) {
  QFile file(path);
  return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
         LooksLikeOnnxModel(path.toStdString(), file.read(2).toStdString());
}

Program ReadModel(const std::string& path, const Bindings& bindings) {
  return ReadOnnxModel(path, bindings, path.starts_with(":/") ? ReadFileOrExample(path) : "");
}

OpenedFile OpenFiles(const QStringList& paths, bool with_saved_view, const Progress& progress) {
  if (paths.size() == 1 && QFileInfo(paths[0]).isDir()) {
    if (std::vector<Listing> pipeline = ReadPipeline(paths[0].toStdString(), progress);
        !pipeline.empty())
      return {std::make_shared<Record>(Record{.pipeline = std::move(pipeline)})};
  }
  if (paths.size() == 2 && IsModelFile(paths[0]) != IsModelFile(paths[1])) {
    const int model = IsModelFile(paths[0]) ? 0 : 1;
    return OpenModelWithProfile(paths[model].toStdString(), paths[1 - model].toStdString(),
                                progress);
  }
  if (paths.size() > 1 || QFileInfo(paths[0]).isDir())
    return OpenTrace(ReadTraceFiles(ToPaths(paths), progress), with_saved_view, progress);
  const std::string path = paths[0].toStdString();
  const std::string example = path.starts_with(":/") ? ReadFileOrExample(path) : "";
  ByteSource bytes = example.empty() ? ByteSource::Open(path, kMaxTraceBytes)
                                     : ByteSource::InMemory(example, kMaxTraceBytes);
  if (!LooksLikeTrace(bytes)) return OpenProgram(bytes, path, progress);
  return OpenTrace(ReadTrace(bytes, path, Detail::kAll, progress),
                   with_saved_view && example.empty(), progress);
}

QList<QStringList> GroupIntoWindows(const QStringList& paths) {
  if (paths.size() == 2 && std::ranges::any_of(paths, IsModelFile) &&
      std::ranges::any_of(paths, IsTraceOrFolder))
    return {IsModelFile(paths[0]) ? paths : QStringList{paths[1], paths[0]}};
  QList<QStringList> windows(1);
  for (const QString& path : paths) {
    if (IsTraceOrFolder(path)) {
      windows.front() << path;
    } else {
      windows << QStringList{path};
    }
  }
  if (windows.size() > 1 && windows.front().empty()) windows.removeFirst();
  return windows;
}

void CheckSavePath(const QString& output, const QString& program) {
  const QFileInfo target(output);
  if (target.exists() && target.canonicalFilePath() == QFileInfo(program).canonicalFilePath()) {
    throw InputError("the run would be saved over its own program").InFile(output.toStdString());
  }
  if (output.isEmpty() || target.isDir() || !QFileInfo(target.absolutePath()).isDir()) {
    throw InputError("cannot write the file: it is a folder, or its folder does not exist")
        .InFile(output.toStdString());
  }
}

}  // namespace loopscope::gui
