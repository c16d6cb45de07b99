#include "object/packed_func.h"

namespace loopscope::inline object {

void PackedFunc::ThrowNull() { throw MisuseError("a null PackedFunc was called"); }

void ThrowArgumentError(const std::string& name, std::span<const char* const> types,
                        const char* result_type, PackedArgs args, size_t wrong) {
  const std::string signature =
      fmt::format("{}({}) -> {}", name, fmt::join(types, ", "), result_type);
  if (args.size() != types.size()) {
    throw MisuseError("{} takes {} arguments, but got {}", signature, types.size(), args.size());
  }
  throw MisuseError("{}: argument {} must be {}, but is {}", signature, wrong + 1, types[wrong],
                    args[wrong].Describe());
}

}  // namespace loopscope::inline object
