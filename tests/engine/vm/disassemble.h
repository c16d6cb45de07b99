#pragma once

#include "vm/bytecode.h"

namespace loopscope::test {

/// The bytecode as text, one instruction a line.
std::string Disassemble(const Executable& executable);

}  // namespace loopscope::test
