#include "native/binary.h"

#include "platform/libraries.h"
#include "support/error.h"

namespace loopscope::native {

std::unique_ptr<BinaryTools> LoadBinaryTools() {
  try {
    void* create = platform::LoadSymbol(platform::InstallationFolder() / "libloopscope_binaries.so",
                                        kBinaryToolsSymbol);
    return std::unique_ptr<BinaryTools>(reinterpret_cast<CreateBinaryTools>(create)());
  } catch (const std::runtime_error& failure) {
    throw InputError(
        "this needs the part of Loopscope that reads binaries, which is built where LLVM 22 and "
        "libdw are installed: {}",
        failure.what());
  }
}

}  // namespace loopscope::native
