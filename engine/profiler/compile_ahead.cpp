#include "profiler/compile_ahead.h"

#include <mutex>

#include "passes/blockers.h"
#include "passes/bound_loop.h"
#include "support/parallel.h"

namespace loopscope::inline profiler {
namespace {

// Of the kernels of operators, only those that run on the host have no threads.
bool PacksWeights(const PrimFunc& kernel) {
  return kernel->attrs.Get(kFromOperators) && !HasBoundLoop(kernel->body);
}

KernelRecord CompileOne(const Entry& entry, const std::string& architecture, Backend& backend) {
  const FrameId frame = entry.function->origin.frame();
  KernelRecord record{.frame = frame, .name = entry.name, .backend = backend.config().id()};
  try {
    for (const Blocker& blocker : FindBlockers(entry.module, entry.function)) {
      if (!blocker.is_of_cpu) throw InputError(blocker.position, "{}", blocker.message);
    }
    DeviceCode code = backend.CompileAhead(Downcast<PrimFunc>(entry.function), architecture);
    record.listings = std::move(code.listings);
    record.launches = std::move(code.functions);
  } catch (const Error& error) {
    // Only an architecture is refused without a line, and that stops every kernel.
    if (error.kind() == ErrorKind::kInput && error.position().line == 0) throw;
    record.blocker = {error.position().line, error.position().column, frame, error.message()};
  }
  return record;
}

}  // namespace

CompiledAhead CompileAhead(const Program& program, const std::string& architecture,
                           BackendLoader& backends, const Progress& progress) {
  const BackendStatus cuda = backends.Load("cuda");
  if (cuda.loaded == nullptr) throw InputError("{}", cuda.reason);
  std::vector<Entry> entries = program.Entries();
  std::erase_if(entries, [](const Entry& entry) {
    return entry.function.As<PrimFuncNode>() == nullptr ||
           PacksWeights(Downcast<PrimFunc>(entry.function));
  });
  CompiledAhead result{architecture, std::vector<KernelRecord>(entries.size())};
  std::mutex mutex;
  int64_t done = 0;
  InParallel(entries.size(), [&](size_t index) {
    const Entry& entry = entries[index];
    {
      const std::scoped_lock lock(mutex);
      progress.Report({Activity::Stage::kCompiling, entry.name, entry.function->origin.position,
                       done++, std::ssize(entries)});
    }
    result.kernels[index] = CompileOne(entry, architecture, *cuda.loaded);
  });
  return result;
}

}  // namespace loopscope::inline profiler
