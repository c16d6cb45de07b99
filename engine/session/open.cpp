#include "session/open.h"

#include <algorithm>
#include <fstream>

#include "attribution/node_profile.h"
#include "formats/limits.h"
#include "formats/perf/perf_data.h"
#include "formats/read_trace.h"
#include "formats/trace_files.h"
#include "formats/unread_kinds.h"
#include "native/open_perf_data.h"
#include "platform/files.h"
#include "platform/libraries.h"
#include "record/pipeline.h"
#include "record/record_file.h"
#include "support/file.h"
#include "support/program_files.h"

namespace loopscope::session {
namespace {

bool IsFolder(const std::filesystem::path& path) {
  std::error_code missing;
  return is_directory(path, missing);
}

bool IsPlainFile(const std::filesystem::path& path) {
  std::error_code missing;
  return is_regular_file(path, missing);
}

ByteSource BytesOf(const std::string& path) {
  return ByteSource::Open(Locate(path), kMaxTraceBytes);
}

ProgramFile ReadProgramBytes(ByteSource& bytes, const std::string& path, const Progress& progress) {
  constexpr size_t kBlockBytes = 1 << 20;
  const bool is_model = LooksLikeOnnxModel(path, bytes.Peek(2));
  const int64_t limit = is_model ? kMaxModelBytes : kMaxScriptBytes;
  ProgramFile file{path, is_model ? ProgramFile::Format::kModel : ProgramFile::Format::kScript};
  CheckFileSize(bytes.plain_file(), limit);
  // The worker reads a model itself where it can, but it has a standard input of its own.
  const bool is_shared = !IsBundled(path) && path != platform::kStandardInputPath;
  if (is_model && !bytes.plain_file().empty() && is_shared) return file;
  NamingFile(path, [&] {
    for (std::string_view block; !(block = bytes.Peek(kBlockBytes)).empty();
         bytes.Skip(block.size())) {
      if (!is_model && block.find('\0') != block.npos)
        throw InputError("this is neither a trace, an ONNX model nor TVMScript, which is text");
      file.bytes += block;
      if (std::ssize(file.bytes) > limit) throw TooLarge(limit);
      progress.ReportRead(bytes.fraction_read());
    }
    if (!bytes.damage().empty()) throw InputError("{}", bytes.damage());
    if (file.bytes.empty()) throw InputError("the file is empty");
  });
  return file;
}

Opened OpenTrace(Trace trace, const OpenOptions& options) {
  if (options.adjust) trace = options.adjust(std::move(trace));
  const std::string path = trace.sources[0].path;
  Opened opened{
      std::make_shared<Record>(NamingFile(path, [&] { return RecordOf(std::move(trace)); }))};
  const ProgramRecord& program = opened.record->program;
  if (program.source_is_whole && !program.source.empty())
    opened.program = {.path = program.path, .bytes = program.source};
  return opened;
}

Opened OpenModelWithProfile(const std::string& model, const std::string& profile,
                            const OpenOptions& options, const Progress& progress) {
  ByteSource bytes = BytesOf(profile);
  Trace trace = ReadTrace(bytes, profile, Detail::kAll, progress);
  ProgramFile file = ReadProgramFile(model);
  ProgramRecord program = options.describe(file);
  return {std::make_shared<Record>(NamingFile(
              profile, [&] { return LayProfileOver(std::move(program), std::move(trace)); })),
          std::move(file)};
}

bool IsTraceOrFolder(const std::string& path) {
  if (!IsPlainFile(Locate(path))) return true;  // A look into a pipe would use it up.
  try {
    ByteSource bytes = BytesOf(path);
    return LooksLikeTrace(bytes);
  } catch (const Error&) {
    return false;  // Opening it will say why.
  }
}

}  // namespace

std::filesystem::path Locate(const std::string& path) {
  if (!IsBundled(path)) return path;
  return platform::ResourceFolder() / path.substr(2);
}

Opened Open(const Paths& paths, const OpenOptions& options, const Progress& progress) {
  const std::string& path = paths.at(0);
  if (paths.size() == 1 && IsFolder(path)) {
    if (std::vector<Listing> dumps = ReadPipeline(path, progress); !dumps.empty())
      return {std::make_shared<Record>(Record{.pipeline = std::move(dumps)})};
  }
  if (paths.size() == 2 && IsModelFile(paths[0]) != IsModelFile(paths[1])) {
    const size_t model = IsModelFile(paths[0]) ? 0 : 1;
    return OpenModelWithProfile(paths[model], paths[1 - model], options, progress);
  }
  if (paths.size() > 1 || IsFolder(path)) {
    const std::vector<std::filesystem::path> files(paths.begin(), paths.end());
    return OpenTrace(ReadTraceFiles(files, progress), options);
  }
  ByteSource bytes = BytesOf(path);
  if (IsPerfData(bytes.Peek(kHeadBytes)))
    return {std::make_shared<Record>(native::OpenPerfData(bytes, path, progress))};
  if (LooksLikeTrace(bytes)) return OpenTrace(ReadTraceOrArchive(bytes, path, progress), options);
  ProgramFile file = ReadProgramBytes(bytes, path, progress);
  auto record = std::make_shared<Record>(Record{.program = options.describe(file)});
  progress.StopIfCancelled();
  return {std::move(record), std::move(file)};
}

ProgramFile ReadProgramFile(const std::string& path) {
  ByteSource bytes = BytesOf(path);
  const std::string_view head = bytes.Peek(kHeadBytes);
  if (!head.empty() && !LooksLikeOnnxModel(path, head) && LooksLikeTrace(bytes))
    throw InputError(
        "{}",
        AdviceOnFile(head, path)
            .value_or(
                "this is not a program; to read a trace or a saved run, use loopscope summary"))
        .InFile(path);
  return ReadProgramBytes(bytes, path, {});
}

Record ReadRecord(const std::string& path, const Progress& progress) {
  const std::filesystem::path file = path;
  if (IsFolder(file))
    return NamingFile(path, [&] { return RecordOf(ReadTraceFiles({&file, 1}, progress)); });
  ByteSource bytes = ByteSource::Open(file, kMaxTraceBytes);
  if (IsPerfData(bytes.Peek(kHeadBytes))) return native::OpenPerfData(bytes, file, progress);
  return NamingFile(path, [&] { return RecordOf(ReadTraceOrArchive(bytes, file, progress)); });
}

bool IsModelFile(const std::string& path) {
  if (!IsPlainFile(Locate(path))) return false;
  std::string head(2, '\0');
  std::ifstream file(Locate(path), std::ios::binary);
  return file.is_open() &&
         LooksLikeOnnxModel(path, head.substr(0, file.read(head.data(), 2).gcount()));
}

std::vector<Paths> GroupForOpening(const Paths& paths) {
  if (paths.size() == 2 && std::ranges::any_of(paths, IsModelFile) &&
      std::ranges::any_of(paths, IsTraceOrFolder))
    return {IsModelFile(paths[0]) ? paths : Paths{paths[1], paths[0]}};
  std::vector<Paths> groups(1);
  for (const std::string& path : paths) {
    if (IsTraceOrFolder(path)) {
      groups.front().push_back(path);
    } else {
      groups.push_back({path});
    }
  }
  if (groups.size() > 1 && groups.front().empty()) groups.erase(groups.begin());
  return groups;
}

void CheckSavePath(const std::string& output, const std::string& program,
                   const RunSettings& settings) {
  if (IsSameFile(output, program))
    throw InputError("the run would be saved over its own program").InFile(output);
  for (const auto& [name, file] : settings.inputs) {
    if (IsSameFile(output, file))
      throw InputError("the run would be saved over one of its inputs").InFile(output);
  }
  if (output.empty() || IsFolder(output) ||
      !IsFolder(std::filesystem::absolute(output).parent_path()))
    throw InputError("cannot write the file: it is a folder, or its folder does not exist")
        .InFile(output);
}

}  // namespace loopscope::session
