#include "worker/serve.h"

#include <cstdio>
#include <iostream>
#include <sstream>

#include "frontend/tvmscript/constants.h"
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
#include "tune/search.h"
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

session::ProgramFile TakeFile(RunRequest& request) {
  using enum session::ProgramFile::Format;
  const bool is_model = request.source.empty() || LooksLikeOnnxModel(request.path, request.source);
  session::ProgramFile file{request.path, is_model ? kModel : kScript, std::move(request.source)};
  if (request.settings.defines.empty()) return file;
  if (is_model) throw InputError("a model has no constants to define; use --dim").InFile(file.path);
  file.bytes =
      NamingFile(file.path, [&] { return WithConstants(file.bytes, request.settings.defines); });
  return file;
}

void TuneRequested(RunRequest& request, const TuneSettings& limits, const Progress& progress,
                   const std::function<void(const Tuning&)>& send) {
  BackendLoader backends;
  const session::ProgramFile file = TakeFile(request);
  std::string sent;
  tune::Tune(ReadProgram(file), file.bytes, request.settings, limits, backends, progress,
             [&](Tuning tuning) {
               if (std::exchange(sent, tuning.script) == tuning.script) tuning.script.clear();
               send(tuning);
             });
}

Record RunRequested(RunRequest& request, const Progress& progress) {
  const RunSettings& settings = request.settings;
  BackendLoader backends;
  const Program program = ReadProgram(TakeFile(request), BindingsFor(settings, backends));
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
    std::ostringstream input;
    input << std::cin.rdbuf();
    RunRequest request = DecodeRequest(std::move(input).str());
    NameArchivedInputs(request.settings);
    const Progress progress([&](const Activity& activity) { send(activity); });
    if (const std::optional<TuneSettings> limits = request.tune) {
      TuneRequested(request, *limits, progress, [&](const Tuning& tuning) { send(tuning); });
      send(session::Result{});
      return 0;
    }
    const Record record = RunRequested(request, progress);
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
