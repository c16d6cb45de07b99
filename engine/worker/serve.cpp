#include "worker/serve.h"

#include <cstdio>
#include <iostream>
#include <sstream>

#include "platform/process.h"
#include "profiler/compile_ahead.h"
#include "profiler/describe_program.h"
#include "profiler/profile.h"
#include "record/record_file.h"
#include "record/tensor_values.h"
#include "runtime/npz.h"
#include "session/worker_protocol.h"
#include "support/file.h"
#include "support/program_files.h"
#include "trace/trace_builder.h"
#include "worker/read_program.h"

namespace loopscope::worker {
namespace {

// An input that is given by its name wins over the array of that name in the archive.
void NameArchivedInputs(RunSettings& settings) {
  const auto archive = settings.inputs.extract(std::string(RunSettings::kAllInputs));
  if (!archive) return;
  const std::string& path = archive.mapped();
  for (const std::string& name : NamingFile(path, [&] { return NamesInNpz(ReadFile(path)); }))
    settings.inputs.emplace(name, path);
}

Record RunRequested(RunRequest request, const Progress& progress) {
  using Format = session::ProgramFile::Format;
  RunSettings& settings = request.settings;
  NameArchivedInputs(settings);
  BackendLoader backends;
  const bool is_model = request.source.empty() || LooksLikeOnnxModel(request.path, request.source);
  const Program program = ReadProgram(
      {request.path, is_model ? Format::kModel : Format::kScript, std::move(request.source)},
      BindingsFor(settings, backends));
  if (settings.architecture.empty()) return Profile(program, settings, backends, progress).record;
  return {.program = DescribeProgram(program, Weights::kSummarise),
          .trace = TraceBuilder().Finish(),
          .ahead = CompileAhead(program, settings.architecture, backends, progress)};
}

}  // namespace

int Serve() {
  platform::BecomeExpendable();  // An endless loop must not outlive its window.
  // Whatever a backend's libraries print must not land among the messages.
  std::FILE* channel = platform::ReserveStandardOutput();
  const auto send = [channel](const session::WorkerMessage& message,
                              std::string_view payload = "") {
    fmt::print(channel, "{}{}", session::EncodeMessage(message), payload);
    std::fflush(channel);
  };
  try {
    std::ostringstream request;
    request << std::cin.rdbuf();
    const Record record = RunRequested(DecodeRequest(std::move(request).str()),
                                       Progress([&](const Activity& activity) { send(activity); }));
    const std::string saved = EncodeRecord(record);
    send(session::Result{saved.size()},
         record.run ? saved + EncodeValues(record.run->tensors) : saved);
  } catch (const Error& error) {
    send(error);
  } catch (const std::bad_alloc&) {
    send(RunError({}, "out of memory"));
  } catch (const std::exception& failure) {
    send(RunError({}, "the run failed: {}", failure.what()));
  }
  return 0;
}

}  // namespace loopscope::worker
