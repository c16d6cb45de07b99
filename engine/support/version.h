#pragma once

namespace loopscope::inline support {

/// Such as "0.1.0".
const char* LoopscopeVersion();

}  // namespace loopscope::inline support
