#pragma once

#include <cstdint>
#include <string>

#include "ir/module.h"
#include "support/listing.h"

namespace loopscope::inline ir {

/// TVMScript's two spellings: up to TVM 0.23 (`T.block`), and from 0.24 on (`T.sblock`).
enum class Dialect : uint8_t { kClassic, kCurrent };

/// A script with its imports and each of `roots`, which are modules or functions. Reading it
/// gives the same IR.
std::string PrintScript(const Array<ObjectRef>& roots, Dialect dialect);

/// The same for people, with the origin of each line. It cannot be read back.
Listing PrintListing(const Array<ObjectRef>& roots, Dialect dialect);

/// One line for people, without integer wrappers such as `T.int64(4)`. What has no short form,
/// such as a loop, gives "".
std::string BriefText(const ObjectRef& node);

}  // namespace loopscope::inline ir
