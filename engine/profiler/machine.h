#pragma once

#include "record/record.h"

namespace loopscope {

Machine DescribeMachine();

const char* LoopscopeVersion();

}  // namespace loopscope
