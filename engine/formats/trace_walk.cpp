#include "formats/trace_walk.h"

#include "formats/archive.h"
#include "formats/file_names.h"
#include "formats/limits.h"
#include "formats/unread_kinds.h"

namespace loopscope::inline formats {

bool TraceWalk::Tries(bool is_required, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (is_required || error.kind() != ErrorKind::kInput) throw;
    NoteProblem(problems_, ProblemKind::kSkippedFiles, 1, error.what());
    if (first_failure_.empty()) first_failure_ = error.what();
    return false;
  }
}

void TraceWalk::AddFile(const std::filesystem::path& path, bool was_named,
                        const Progress& progress) {
  std::optional<ByteSource> bytes;
  Tries(was_named, [&] {
    NamingFile(path, [&] {
      ByteSource opened = ByteSource::Open(path, kMaxTraceBytes);
      opened.Peek(kHeadBytes);
      bytes.emplace(std::move(opened));
    });
  });
  if (bytes) AddBytes(*bytes, path, was_named, progress);
}

void TraceWalk::AddBytes(ByteSource& bytes, const std::filesystem::path& path, bool was_named,
                         const Progress& progress) {
  const std::string_view head = NamingFile(path, [&] { return bytes.Peek(kHeadBytes); });
  // An archive that lies in a folder is most often a copy of the files beside it. A checkpoint is a
  // zip archive too.
  if (was_named && IsArchive(head) && !AdviceOnFile("", path))
    return NamingFile(path, [&] { AddArchive(bytes, path, progress); });
  Read(bytes, path, "", was_named, progress);
}

// An archive cannot be listed without being unpacked, so the first form of a recording is read.
void TraceWalk::AddArchive(ByteSource& bytes, const std::filesystem::path& path,
                           const Progress& progress) {
  const int64_t read_before = files_read_;
  std::map<std::string, int> forms;
  int64_t members = 0;
  const std::string damage =
      ForEachArchived(bytes, [&](const std::string& name, ByteSource& member) {
        progress.ReportRead(bytes.fraction_read());
        if (++members > kMaxFiles)
          throw InputError("the archive has more than {} files, which is the limit", kMaxFiles);
        if (IsHiddenPath(name)) return;
        if (const std::optional<RecordingForm> form = FormOf(name);
            form &&
            forms.try_emplace(form->recording, form->preference).first->second != form->preference)
          return;
        Read(member, path, name, name.empty(), progress);
      });
  if (files_read_ == read_before) {
    if (!damage.empty()) throw InputError("{}", damage);
    throw InputError("there is no trace in the archive{}{}", first_failure_.empty() ? "" : ". ",
                     first_failure_);
  }
  if (!damage.empty()) NoteProblem(problems_, ProblemKind::kDamagedPacking, 1, damage);
}

void TraceWalk::Read(ByteSource& bytes, const std::filesystem::path& path,
                     const std::string& member, bool is_required, const Progress& progress) {
  const std::filesystem::path whole_path =
      member.empty() ? path : path / std::filesystem::path(member).relative_path();
  std::optional<Trace> trace;
  const auto read = [&] {
    if (const std::optional<std::string> set = FileSetOf(whole_path))
      return sets_.try_emplace(*set, path, member, detail_)
          .first->second.Read(bytes, whole_path, progress);
    TraceReader reader(path, member, detail_);
    reader.Read(bytes, whole_path, progress);
    trace = NamingFile(whole_path, [&] { return std::move(reader).Finish(progress); });
  };
  if (Tries(is_required, read)) ++files_read_;
  if (trace) Visit(std::move(*trace));
}

void TraceWalk::Visit(Trace trace) {
  ++traces_;
  visit_(std::move(trace));
}

std::vector<Problem> TraceWalk::Finish(const std::filesystem::path& folder,
                                       const Progress& progress) && {
  while (!sets_.empty()) {
    Trace trace = std::move(sets_.extract(sets_.begin()).mapped()).Finish(progress);
    // A process that used no GPU leaves only its list of agents, and is no rank.
    if (trace.size() > 0 || !trace.tables.empty()) Visit(std::move(trace));
  }
  if (traces_ == 0 && first_failure_.empty())
    throw InputError(
        "there are no events in these files. Open the kernel_trace.csv too, if "
        "rocprofv3 wrote one")
        .InFile(folder);
  if (traces_ == 0)
    throw InputError("there is no trace in the folder. {}", first_failure_).InFile(folder);
  return std::move(problems_);
}

}  // namespace loopscope::inline formats
