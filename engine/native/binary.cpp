#include "native/binary.h"

#include "platform/libraries.h"
#include "support/missing_part.h"

namespace loopscope::native {

std::unique_ptr<BinaryTools> LoadBinaryTools() {
  try {
    void* create = platform::LoadSymbol(platform::InstallationFolder() / "libloopscope_binaries.so",
                                        kBinaryToolsSymbol);
    return std::unique_ptr<BinaryTools>(reinterpret_cast<CreateBinaryTools>(create)());
  } catch (const std::runtime_error& failure) {
    throw MissingPart("the part of Loopscope that reads x86-64 binaries, with LLVM 22 and libdw",
                      failure.what());
  }
}

}  // namespace loopscope::native
