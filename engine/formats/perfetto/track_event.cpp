#include "formats/perfetto/track_event.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/protobuf_fields.h"

namespace loopscope::inline formats {
namespace {

constexpr int kMaxAnnotationDepth = 32;

std::string_view Interned(const InternedStrings::Table& table, uint64_t id) {
  const auto found = table.find(id);
  return found == table.end() ? "(name lost)" : std::string_view(found->second);
}

void ReadInterned(protozero::pbf_reader entry, InternedStrings::Table& table) {
  uint64_t id = 0;
  std::string_view text;
  while (entry.next()) {
    switch (entry.tag_and_type()) {
      case Varint(1):
        id = entry.get_uint64();
        break;
      case Bytes(2):
        text = GetBytes(entry);
        break;
      default:
        entry.skip();
    }
  }
  table[id] = text;
}

void KeepInterned(std::string_view entry, InternedStrings::Table& table) {
  table[FindVarint(entry, 1).value_or(0)] = entry;
}

void ReadGpuCorrelation(protozero::pbf_reader message, TrackEvent& event) {
  while (message.next()) {
    if (message.tag_and_type() == Varint(1) || message.tag_and_type() == Bytes(1)) {
      GetRepeated(message, false, event.submitted_stages);
    } else {
      message.skip();
    }
  }
}

// JSON has no word for what is not finite.
Json DoubleValue(double value) {
  return std::isfinite(value) ? Json(value) : Json(fmt::format("{}", value));
}

void AddElement(Json& list, Json element) {
  if (!list.is_array()) list = Json::array();
  list.push_back(std::move(element));
}

void AddMember(Json& object, std::string_view key, Json member) {
  if (!object.is_object()) object = Json::object();
  object[std::string(key)] = std::move(member);
}

// The form of nested values that older producers write.
Json ReadNestedValue(protozero::pbf_reader message, int depth) {
  Json value;
  std::vector<std::string_view> keys;
  std::vector<Json> members;
  while (depth < kMaxAnnotationDepth && message.next()) {
    switch (message.tag_and_type()) {
      case Bytes(2):
        keys.push_back(GetBytes(message));
        break;
      case Bytes(3):
        members.push_back(ReadNestedValue(message.get_message(), depth + 1));
        break;
      case Bytes(4):
        AddElement(value, ReadNestedValue(message.get_message(), depth + 1));
        break;
      case Varint(5):
        value = message.get_int64();
        break;
      case Fixed64(6):
        value = DoubleValue(message.get_double());
        break;
      case Varint(7):
        value = message.get_uint64() != 0;
        break;
      case Bytes(8):
        value = GetBytes(message);
        break;
      default:
        message.skip();
    }
  }
  for (size_t i = 0; i < std::min(keys.size(), members.size()); ++i)
    AddMember(value, keys[i], std::move(members[i]));
  return value;
}

std::pair<std::string_view, Json> ReadAnnotation(protozero::pbf_reader message,
                                                 const InternedStrings& strings, int depth) {
  std::string_view name;
  Json value;
  const auto inner = [&] { return ReadAnnotation(message.get_message(), strings, depth + 1); };
  while (depth < kMaxAnnotationDepth && message.next()) {
    switch (message.tag_and_type()) {
      case Varint(1):
        name = Interned(strings.annotation_names, message.get_uint64());
        break;
      case Bytes(10):
        name = GetBytes(message);
        break;
      case Varint(2):
        value = message.get_uint64() != 0;
        break;
      case Varint(3):
        value = message.get_uint64();
        break;
      case Varint(4):
        value = message.get_int64();
        break;
      case Fixed64(5):
        value = DoubleValue(message.get_double());
        break;
      case Bytes(6):
      case Bytes(9):
        value = GetBytes(message);
        break;
      case Varint(7):
        value = fmt::format("{:#x}", message.get_uint64());
        break;
      case Bytes(8):
        value = ReadNestedValue(message.get_message(), depth + 1);
        break;
      case Bytes(11): {
        auto [key, member] = inner();
        AddMember(value, key, std::move(member));
        break;
      }
      case Bytes(12):
        AddElement(value, inner().second);
        break;
      case Varint(17):
        value = Interned(strings.annotation_strings, message.get_uint64());
        break;
      default:
        message.skip();
    }
  }
  return {name, std::move(value)};
}

void ReadLegacyEvent(protozero::pbf_reader message, const InternedStrings& strings,
                     TrackEvent& event) {
  while (message.next()) {
    switch (message.tag_and_type()) {
      case Varint(1):
        event.name = Interned(strings.names, message.get_uint64());
        break;
      case Varint(2):
        event.legacy.phase = static_cast<char>(message.get_uint32());
        break;
      case Varint(3):
        event.legacy.duration_micros = message.get_int64();
        break;
      case Varint(6):
      case Varint(10):
      case Varint(11):
        event.legacy.id_is_local = message.tag() == 10;
        event.legacy.id = message.get_uint64();
        break;
      default:
        message.skip();
    }
  }
}

// Returns whether the field is one of the repeated numbers.
bool ReadList(protozero::pbf_reader& message, TrackEvent& event,
              std::vector<uint64_t>& categories) {
  const auto read = [&](bool is_fixed, std::vector<uint64_t>& values) {
    const uint32_t field = message.tag_and_type();
    if (field != Bytes(message.tag()) && field != (is_fixed ? Fixed64 : Varint)(message.tag()))
      return false;
    GetRepeated(message, is_fixed, values);
    return true;
  };
  switch (message.tag()) {
    case 3:
      return read(false, categories);
    case 12:
      return read(false, event.integer_values);
    case 31:
      return read(false, event.integer_tracks);
    case 36:
      return read(false, event.flows);
    case 42:
      return read(false, event.ending_flows);
    case 45:
      return read(false, event.double_tracks);
    case 46:
      return read(true, event.double_values);
    case 47:
      return read(true, event.flows);
    case 48:
      return read(true, event.ending_flows);
    default:
      return false;
  }
}

}  // namespace

std::optional<int64_t> IntegerArg(const Json& args, const char* key) {
  const auto found = args.find(key);
  if (found == args.end() || !found->is_number_integer()) return std::nullopt;
  return found->get<int64_t>();
}

void InternedStrings::Read(std::string_view message) {
  for (protozero::pbf_reader tables = MessageIn(message); tables.next();) {
    switch (tables.tag_and_type()) {
      case Bytes(1):
        ReadInterned(tables.get_message(), categories);
        break;
      case Bytes(2):
        ReadInterned(tables.get_message(), names);
        break;
      case Bytes(3):
        ReadInterned(tables.get_message(), annotation_names);
        break;
      case Bytes(24):
        ReadInterned(tables.get_message(), gpu_specifications);
        break;
      case Bytes(29):
        ReadInterned(tables.get_message(), annotation_strings);
        break;
      case Bytes(47):
        KeepInterned(GetBytes(tables), gpu_counter_descriptors);
        break;
      case Bytes(1000):
        KeepInterned(GetBytes(tables), compute_kernels);
        break;
      case Bytes(1001):
        ReadInterned(tables.get_message(), compute_arg_names);
        break;
      default:
        tables.skip();
    }
  }
}

TrackEvent::TrackEvent(std::string_view message, const InternedStrings& strings, bool with_args) {
  std::vector<uint64_t> category_ids;
  const auto add_category = [&](std::string_view one) {
    category.append(category.empty() ? "" : ",").append(one);
  };
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Varint(1):
        delta_micros = field.get_uint64();
        break;
      case Bytes(4):
        if (const protozero::pbf_reader annotation = field.get_message(); with_args) {
          auto [key, value] = ReadAnnotation(annotation, strings, 0);
          AddMember(args, key, std::move(value));
        }
        break;
      case Bytes(6):
        ReadLegacyEvent(field.get_message(), strings, *this);
        break;
      case Varint(9):
        type = static_cast<Type>(field.get_uint32());
        break;
      case Varint(10):
        name = Interned(strings.names, field.get_uint64());
        break;
      case Varint(11):
        track = field.get_uint64();
        break;
      case Varint(16):
        absolute_micros = field.get_uint64();
        break;
      case Bytes(22):
        add_category(GetBytes(field));
        break;
      case Bytes(23):
        name = GetBytes(field);
        break;
      case Varint(30):
        counter_value = static_cast<double>(field.get_int64());
        break;
      case Fixed64(44):
        counter_value = field.get_double();
        break;
      case Bytes(3000):
        ReadGpuCorrelation(field.get_message(), *this);
        break;
      default:
        if (!ReadList(field, *this, category_ids)) field.skip();
    }
  }
  for (const uint64_t id : category_ids) add_category(Interned(strings.categories, id));
}

}  // namespace loopscope::inline formats
