#include "formats/chrome/reader.h"

#include <algorithm>

#include "formats/chrome/timestamps.h"
#include "trace/trace_builder.h"

namespace loopscope {
namespace {

constexpr size_t kMaxJsonDepth = 100;
constexpr int64_t kEventsPerReport = 16384;

// Builds the top level as a JSON value, but turns each event into a slice as soon as it ends.
// nlohmann's own tree would also lose the digits of the timestamps.
class EventReader final : public Json::json_sax_t {
 public:
  EventReader(std::string_view bytes, const Progress& progress)
      : bytes_(bytes), progress_(progress) {}

  ChromeTrace Finish() && { return {std::move(builder_).Finish(), std::move(root_)}; }

  bool null() override { return Put(nullptr); }
  bool boolean(bool value) override { return Put(value); }
  bool number_integer(int64_t value) override { return Put(value); }
  bool number_unsigned(uint64_t value) override { return Put(value); }
  bool number_float(double value, const std::string& digits) override {
    return InEvent() ? Put(digits) : Put(value);
  }
  bool string(std::string& value) override { return Put(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Json::object()); }
  bool start_array(size_t /*size*/) override { return Open(Json::array()); }
  bool end_array() override { return Close(); }
  bool end_object() override { return Close(); }

  bool key(std::string& name) override {
    if (open_.size() == 1) in_events_ = name == "traceEvents";
    key_ = std::move(name);
    return true;
  }

  bool parse_error(size_t offset, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    const std::string_view before = bytes_.substr(0, offset - 1);
    const SourcePosition position{static_cast<int>(std::ranges::count(before, '\n')) + 1,
                                  static_cast<int>(before.size() - before.rfind('\n'))};
    throw InputError(position, "{}",
                     offset > bytes_.size() ? "the JSON is cut short" : "this is not valid JSON");
  }

 private:
  bool InEvent() const { return in_events_ && open_.size() == 3 && open_[1]->is_array(); }

  Json& NextSlot() {
    if (open_.empty()) return root_;
    return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
  }

  bool Put(Json value) {
    NextSlot() = std::move(value);
    return true;
  }

  bool Open(Json container) {
    if (open_.size() == kMaxJsonDepth)
      throw InputError("the JSON is nested more than {} deep", kMaxJsonDepth);
    open_.push_back(&(NextSlot() = std::move(container)));
    return true;
  }

  bool Close() {
    if (InEvent()) {
      AddEvent(*open_.back());
      open_[1]->clear();
      if (++events_ % kEventsPerReport == 0) progress_.Report({.done = events_});
    }
    open_.pop_back();
    return true;
  }

  static std::string Text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : JsonText(value);
  }
  static std::string Field(const Json& object, const char* key) {
    return object.contains(key) ? Text(object[key]) : "";
  }
  static int64_t Id(const Json& event, const char* key) {
    return event.contains(key) && event[key].is_number_integer() ? event[key].get<int64_t>() : 0;
  }

  void AddEvent(const Json& event) {
    const std::string phase = Field(event, "ph");
    const std::string name = Field(event, "name");
    const Json args =
        event.contains("args") && event["args"].is_object() ? event["args"] : Json::object();
    const auto track = [&] { return builder_.TrackOf(Id(event, "pid"), Id(event, "tid")); };
    if (phase == "M" && name == "process_name")
      return builder_.NameProcess(Id(event, "pid"), Field(args, "name"));
    if (phase == "M" && name == "thread_name")
      return builder_.NameTrack(track(), Field(args, "name"));
    if (phase != "X")
      return builder_.NoteProblem("unread_events",
                                  "Events that are not complete slices were left out.");

    const std::optional<int64_t> start = MicrosToNanos(Field(event, "ts"));
    const std::optional<int64_t> duration = MicrosToNanos(Field(event, "dur"));
    if (!start || !duration || *duration < 0) {
      return builder_.NoteProblem("bad_times",
                                  "Slices without a usable start and duration were left out.");
    }
    const std::string category = Field(event, "cat");
    TraceBuilder::Slice slice{track(), *start, *duration, name, category};
    for (const auto& [key, value] : args.items()) {
      if (key == "frame" && value.is_number_integer()) {
        slice.frame = value.get<FrameId>();
      } else {
        slice.args.emplace_back(key, Text(value));
      }
    }
    builder_.Add(slice);
  }

  std::string_view bytes_;
  const Progress& progress_;
  TraceBuilder builder_;
  Json root_;
  std::vector<Json*> open_;
  std::string key_;
  bool in_events_ = false;
  int64_t events_ = 0;
};

}  // namespace

ChromeTrace ReadChromeTrace(std::string_view bytes, const Progress& progress) {
  EventReader reader(bytes, progress);
  Json::sax_parse(bytes, &reader);
  return std::move(reader).Finish();
}

}  // namespace loopscope
