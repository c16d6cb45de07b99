#include "document/run_child.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>

#include "document/open_file.h"
#include "frontend/tvmscript/reader.h"
#include "profiler/compile_ahead.h"
#include "profiler/describe_program.h"
#include "profiler/profile.h"
#include "record/record_file.h"
#include "record/tensor_values.h"
#include "support/json.h"
#include "trace/trace_builder.h"

namespace loopscope::gui {
namespace {

void BecomeExpendable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // An endless loop must not outlive its window.
  std::ofstream("/proc/self/oom_score_adj") << "1000";  // If memory runs out, kill this first.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
}

Record Serve(const RunRequest& request, const Progress& progress) {
  const RunSettings& settings = request.settings;
  BackendLoader backends;
  const Bindings bindings = BindingsFor(settings, backends);
  const Program program = request.source.empty()
                              ? ReadModel(request.path, bindings)
                              : ReadTVMScript(request.source, request.path, bindings);
  if (settings.architecture.empty()) return Profile(program, settings, backends, progress).record;
  return {.program = DescribeProgram(program, Weights::kSummarise),
          .trace = TraceBuilder().Finish(),
          .ahead = CompileAhead(program, settings.architecture, backends, progress)};
}

}  // namespace

int RunChild() {
  BecomeExpendable();
  // Whatever a backend's libraries print must not land among the messages.
  std::FILE* channel = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto send = [channel](const Json& message, std::string_view payload = "") {
    fmt::print(channel, "{}\n{}", JsonText(message), payload);
    std::fflush(channel);
  };
  const auto send_error = [&](const Error& error) {
    send({{"error",
           {{"kind", error.kind()},
            {"message", error.message()},
            {"file", error.file()},
            {"line", error.position().line},
            {"column", error.position().column}}}});
  };
  const Progress progress([&](const Activity& activity) {
    send({{"activity",
           {{"stage", activity.stage},
            {"subject", activity.subject},
            {"line", activity.position.line},
            {"column", activity.position.column},
            {"done", activity.done},
            {"total", activity.total}}}});
  });
  try {
    const RunRequest request =
        DecodeRequest(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    const Record record = Serve(request, progress);
    const std::string saved = EncodeRecord(record);
    send({{"record", saved.size()}},
         record.run ? saved + EncodeValues(record.run->tensors) : saved);
  } catch (const Error& error) {
    send_error(error);
  } catch (const std::bad_alloc&) {
    send_error(RunError({}, "out of memory"));
  } catch (const std::exception& failure) {
    send_error(RunError({}, "the run failed: {}", failure.what()));
  }
  return 0;
}

}  // namespace loopscope::gui
