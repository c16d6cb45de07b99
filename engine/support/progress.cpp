#include "support/progress.h"

namespace loopscope::inline support {
namespace {

thread_local const Progress* current_progress = nullptr;

}  // namespace

CancellationScope::CancellationScope(const Progress* progress)
    : outer_(std::exchange(current_progress, progress)) {}

CancellationScope::~CancellationScope() { current_progress = outer_; }

const Progress* CancellationScope::Current() { return current_progress; }

void StopIfCancelled() {
  if (current_progress != nullptr) current_progress->StopIfCancelled();
}

}  // namespace loopscope::inline support
