#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/perfetto/track_event.h"

namespace loopscope::inline formats {

/// Perfetto's `ChromeEventBundle` message, in which Chrome wrote events before there were track
/// events. Its views point into the packet.
struct ChromeBundle {
  struct Entry {
    int32_t pid = 0;
    int32_t tid = 0;
    TrackEvent event;  ///< A legacy event, with its time in `absolute_micros`.
  };

  ChromeBundle(std::string_view message, bool with_args);

  std::vector<Entry> entries;
  int64_t skipped = 0;  ///< Parts in other forms, such as embedded text.
};

}  // namespace loopscope::inline formats
