#pragma once

#include "backend/accelerator.h"
#include "vm/bytecode.h"

namespace loopscope::inline vm {

/// Has `device` run the kernels that `runs_there` marks, by function index.
///
/// A tensor lives where it is first written. It is copied when the other side needs it, once for
/// all its readers there; a constant, once for the life of the VM. Parameters, results and tuples
/// are on the host. The entry waits for the device before it returns.
Executable UseDevice(Executable executable, Accelerator& device,
                     const std::vector<bool>& runs_there);

/// The code of one of the copies or waits that `UseDevice` adds.
PackedFunc LinkTransfer(const VMFunction& function);

}  // namespace loopscope::inline vm
