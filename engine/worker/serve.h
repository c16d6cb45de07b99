#pragma once

namespace loopscope::worker {

/// Does the one run that standard input asks for, as session/worker_protocol.h describes. Returns
/// the exit status, which is 0 whenever the parent has been told how the run ended.
int Serve();

}  // namespace loopscope::worker
