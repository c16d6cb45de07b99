#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/json.h"

namespace loopscope::inline formats {

/// The strings that a sequence of packets has sent once, and refers to by number.
struct InternedStrings {
  using Table = std::unordered_map<uint64_t, std::string>;

  void Read(std::string_view message);

  Table categories;
  Table names;
  Table annotation_names;
  Table annotation_strings;
  Table gpu_specifications;  ///< The names of queues and of stages.
  Table compute_arg_names;
  // These hold whole messages.
  Table compute_kernels;
  Table gpu_counter_descriptors;
};

/// The member `key` of an object, if it is a whole number.
std::optional<int64_t> IntegerArg(const Json& args, const char* key);

/// Perfetto's `TrackEvent` message. Its views point into the packet or the interned strings.
struct TrackEvent {
  enum class Type : uint8_t { kLegacy, kBegin, kEnd, kInstant, kCounter };

  /// An event of Chrome's JSON format, carried in a packet.
  struct Legacy {
    char phase = '\0';
    int64_t duration_micros = 0;
    uint64_t id = 0;
    bool id_is_local = false;
  };

  TrackEvent() = default;
  TrackEvent(std::string_view message, const InternedStrings& strings, bool with_args);

  Type type = Type::kLegacy;
  std::optional<uint64_t> track;
  std::string_view name;
  std::string category;
  Json args;  ///< An object, or null if there are none.
  double counter_value = 0;
  std::vector<uint64_t> flows;
  std::vector<uint64_t> ending_flows;
  std::vector<uint64_t> submitted_stages;  ///< The ids of the GPU work that it launched.
  /// Counters that are sampled along with the event: whole numbers, and doubles as their bits.
  std::vector<uint64_t> integer_tracks;
  std::vector<uint64_t> integer_values;
  std::vector<uint64_t> double_tracks;
  std::vector<uint64_t> double_values;
  /// Older producers keep the time here, and not in the packet.
  std::optional<uint64_t> delta_micros;
  std::optional<uint64_t> absolute_micros;
  Legacy legacy;
};

}  // namespace loopscope::inline formats
