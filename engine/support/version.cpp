#include "support/version.h"

namespace loopscope::inline support {

const char* LoopscopeVersion() { return LOOPSCOPE_VERSION; }

}  // namespace loopscope::inline support
