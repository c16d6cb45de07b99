#include "document/open_file.h"

#include <QFile>

#include "document/qt_text.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/describe_program.h"
#include "record/record_file.h"
#include "support/file.h"

namespace loopscope {

std::string ReadFileOrExample(const std::string& path) {
  QFile example(ToQt(path));
  return path.starts_with(":/") && example.open(QIODevice::ReadOnly)
             ? example.readAll().toStdString()
             : ReadFile(path);
}

OpenedFile OpenFile(const std::string& path, const Progress& progress) {
  const std::string bytes = ReadFileOrExample(path);
  if (LooksLikeJson(bytes)) {
    auto record =
        std::make_shared<Record>(NamingFile(path, [&] { return DecodeRecord(bytes, progress); }));
    return {record, record->program.source_is_whole ? record->program.source : ""};
  }
  const Program program = ReadTVMScript(bytes, path);
  progress.Report({});
  return {std::make_shared<Record>(Record{.program = DescribeProgram(program)}), program.source};
}

}  // namespace loopscope
