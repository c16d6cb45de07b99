#pragma once

#include "attribution/backend_table.h"
#include "attribution/node_profile.h"
#include "support/json.h"

// The tables of a model's nodes: by backend for `profile`, and against a profile for `frames`.

namespace loopscope::gui {

Json BackendsJson(const BackendTable& table);
void PrintBackends(const BackendTable& table);

Json ProfileJson(const ProgramRecord& model, const NodeProfile& profile);
void PrintProfile(const ProgramRecord& model, const NodeProfile& profile);

}  // namespace loopscope::gui
