#pragma once

#include <vector>

#include "attribution/attribution.h"

namespace loopscope::gui {

struct IcicleBox {
  size_t tree_node = 0;
  int depth = 0;
  double left = 0;  ///< With `width`, a fraction of the whole.
  double width = 0;
};

/// `root` and what runs inside it, a call's kernel included, each as wide as its time; or before a
/// run, as its number of frames. With `kNoTreeNode`, all that ran or the whole file. Boxes narrower
/// than `least_width` are left out, and so are scopes that only name something.
std::vector<IcicleBox> LayOutIcicle(const Record& record, const Attribution& times, size_t root,
                                    double least_width);

}  // namespace loopscope::gui
