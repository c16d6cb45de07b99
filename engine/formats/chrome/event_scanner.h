#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "formats/chrome/member_trie.h"
#include "platform/byte_masks.h"
#include "trace/trace_builder.h"

namespace loopscope::inline formats {

/// One entry of a Chrome trace. Its views point into the scanned text, or into its batch.
struct ChromeEvent {
  std::string_view name;
  std::string_view category;
  std::string_view pid;
  std::string_view tid;
  std::string_view id_text;
  std::string_view args;  ///< An object, or nothing.
  int64_t time = kNoTime;
  int64_t duration = kNoTime;
  // Hashes, which are 0 if the event has none.
  uint64_t id = 0;
  uint64_t bind_id = 0;
  uint64_t correlation = 0;  ///< What ties device work to its launch.
  ArgsId args_id = kNoArgs;  ///< In the batch's store.
  /// Events of a batch that have one label have the same name, category, pid and tid.
  uint32_t label = 0;
  FrameId frame = kNoFrame;
  char phase = '\0';
  bool id_is_local = false;
  bool binds_to_enclosing = false;
  bool flow_in = false;
  bool flow_out = false;
};

/// Where a chunk of a file ends. An event that is cut off at `kUnknown` may go on in the next
/// chunk.
enum class ChunkEnd : uint8_t { kUnknown, kBeforeEvent, kEndOfFile };

/// The events in a stretch of a list of events.
struct EventBatch {
  EventBatch();

  /// Reads until the list is closed, or until more text is needed, and returns how far that was.
  /// `text` must start between events, and be padded as for scanning.
  size_t Scan(std::string_view text, ChunkEnd chunk_end, bool keep_args);

  std::vector<ChromeEvent> events;
  ArgStore args;
  std::deque<std::string> texts;  ///< What had to be repaired or unescaped.
  std::vector<Problem> problems;
  int64_t missing_commas = 0;  ///< Between events. They are no fault in a file of JSON lines.
  uint32_t labels = 0;

  // These last from one scan to the next.
  platform::VectorWidth width = platform::VectorWidth::kWidest;
  ChromeEvent blank_event;
  MemberTrie event_members;
  MemberTrie arg_members;
};

/// The hash that `ChromeEvent` has of an id.
uint64_t IdHash(std::string_view id);

bool IsEventKey(std::string_view key);
/// Whether an object starts at `at`, and has the key of an event first.
bool IsEventStart(const char* at);
/// The first or last place where an event seems to start, or `npos`.
size_t FindEventStart(std::string_view text);
size_t FindLastEventStart(std::string_view text);

}  // namespace loopscope::inline formats
