#include "platform/descriptor.h"

#include <unistd.h>

namespace loopscope::platform {

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

}  // namespace loopscope::platform
