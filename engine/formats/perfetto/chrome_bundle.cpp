#include "formats/perfetto/chrome_bundle.h"

#include <fmt/format.h>

#include "formats/protobuf_fields.h"

namespace loopscope::inline formats {
namespace {

void AddBundledArg(std::string_view message, Json& args) {
  Json& value = args[std::string(FindBytes(message, 1))];
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Varint(2):
        value = field.get_uint64() != 0;
        break;
      case Varint(3):
        value = field.get_uint64();
        break;
      case Varint(4):
        value = field.get_int64();
        break;
      case Fixed64(5):
        value = field.get_double();
        break;
      case Bytes(6):
        value = GetBytes(field);
        break;
      case Varint(7):
        value = fmt::format("{:#x}", field.get_uint64());
        break;
      default:
        field.skip();
    }
  }
}

ChromeBundle::Entry ReadBundledEvent(std::string_view message, bool with_args) {
  ChromeBundle::Entry entry;
  TrackEvent& event = entry.event;
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    switch (field.tag_and_type()) {
      case Bytes(1):
        event.name = GetBytes(field);
        break;
      case Varint(2):
        event.absolute_micros = field.get_uint64();
        break;
      case Varint(3):
        event.legacy.phase = static_cast<char>(field.get_uint32());
        break;
      case Varint(4):
        entry.tid = field.get_int32();
        break;
      case Varint(5):
        event.legacy.duration_micros = field.get_int64();
        break;
      case Varint(8):
        event.legacy.id = field.get_uint64();
        break;
      case Bytes(10):
        event.category = GetBytes(field);
        break;
      case Varint(11):
        entry.pid = field.get_int32();
        break;
      case Bytes(14):
        if (const std::string_view arg = GetBytes(field); with_args) AddBundledArg(arg, event.args);
        break;
      default:
        field.skip();
    }
  }
  return entry;
}

}  // namespace

ChromeBundle::ChromeBundle(std::string_view message, bool with_args) {
  for (protozero::pbf_reader field = MessageIn(message); field.next();) {
    if (field.tag_and_type() == Bytes(1)) {
      Entry& entry = entries.emplace_back(ReadBundledEvent(GetBytes(field), with_args));
      if (entry.event.name.empty() && entry.event.legacy.phase != 'e' &&
          entry.event.legacy.phase != 'F')
        entry.event.name = "(name lost)";
      continue;
    }
    // Today's Chrome still writes a bundle, which holds only its metadata.
    if (field.tag_and_type() != Bytes(2)) ++skipped;
    field.skip();
  }
}

}  // namespace loopscope::inline formats
